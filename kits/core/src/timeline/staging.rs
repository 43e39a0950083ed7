//! What the runs ask views to show: a line, a look and a shake.

use glam::Vec3;
use gw_sim::{Name, State, Tick};
use serde::{Deserialize, Serialize};

use super::runs::runs;
use crate::Spot;

/// A line that is being said.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Line<'a> {
    /// The words.
    pub text: &'a Name,
    /// The id of who says them.
    pub who: Option<&'a Name>,
    /// When they began.
    pub since: Tick,
}

/// Where a run points the camera.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Look {
    /// At what.
    pub at: Spot,
    /// When it began to.
    pub since: Tick,
}

/// A look and a shake. A run holds one from step to step, and it ends with the run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Held {
    /// Where the camera points.
    pub look: Option<Look>,
    /// How hard the view shakes, where 1 is a blast.
    pub shake: f64,
}

/// What wins among all the runs: the line and the look that began last, and the strongest shake.
///
/// Of two that began on one tick, the later run's or lane's is the last.
pub struct Staging<'a> {
    state: &'a State,
    line: Option<Line<'a>>,
    look: Option<(&'a Look, Vec3)>,
    shake: f64,
}

impl<'a> Staging<'a> {
    /// What the runs of `state` show.
    pub fn of(state: &'a State) -> Self {
        let mut staging = Self { state, line: None, look: None, shake: 0.0 };
        for body in runs(state)
            .iter()
            .filter_map(|run| run.body.as_deref())
            .filter(|body| !body.is_skipping)
        {
            staging.offer(&body.held);
            body.lane.show(&mut staging);
        }
        staging
    }

    /// Offers a line.
    pub fn say(&mut self, text: &'a Name, who: Option<&'a Name>, since: Tick) {
        if self.line.is_none_or(|shown| shown.since <= since) {
            self.line = Some(Line { text, who, since });
        }
    }

    /// Offers a look and a shake. A look at an entity that has gone missing is no look.
    pub fn offer(&mut self, held: &'a Held) {
        self.shake = self.shake.max(held.shake);
        if let Some(look) = &held.look
            && self.look.is_none_or(|(shown, _)| shown.since <= look.since)
            && let Some(point) = look.at.position(self.state)
        {
            self.look = Some((look, point));
        }
    }

    /// The line to show.
    pub fn line(&self) -> Option<Line<'a>> {
        self.line
    }

    /// The look to follow, and where it points now.
    pub fn look(&self) -> Option<(&'a Look, Vec3)> {
        self.look
    }

    /// The strongest shake, where 1 is a blast.
    pub fn shake(&self) -> f64 {
        self.shake
    }
}

/// The point that a camera step looks at, if one does.
pub fn look_of(state: &State) -> Option<Vec3> {
    Staging::of(state).look().map(|(_, point)| point)
}

/// What cameras follow and maps stream round: [`look_of`], or else the player.
pub fn focus(state: &State) -> Option<Vec3> {
    look_of(state).or_else(|| Some(state.entities().player()?.pos))
}
