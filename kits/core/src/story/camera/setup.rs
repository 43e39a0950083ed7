//! One shot on the track, and how it is come to.

use gw_sim::{State, Tick, Ticks};
use serde::{Deserialize, Serialize};

use super::marks::{Change, Mark, Subject};
use super::plan::{Plan, ShotSize};
use crate::world::easing::Ease;

/// How the picture changes from one shot to the next.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub(crate) enum Transition {
    Cut,
    Blend(Ease, Ticks),
    /// Between play and a conversation: a blend, unless the camera would have to swing right round.
    Gentle,
    /// A cut in 3D. In 2D the angle is the same, and a cut would be a jolt, so it is a short blend.
    Brisk,
}

impl Transition {
    /// Its curve and its length, if it is ever a blend.
    pub fn blend(self) -> Option<(Ease, Ticks)> {
        match self {
            Self::Cut => None,
            Self::Blend(ease, length) => Some((ease, length)),
            Self::Gentle => Some((Ease::InOut, Ticks(54))),
            Self::Brisk => Some((Ease::InOut, Ticks(30))),
        }
    }
}

/// A shot, with all that its picture depends on. Its times are [view ticks](State::view_tick).
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Setup {
    pub plan: Plan,
    pub began: Tick,
    /// When its transition began. That is later, if it has been set up again for new marks.
    pub entered: Tick,
    pub transition: Transition,
    /// The subject and any other, if it takes the camera over.
    pub subjects: Vec<Subject>,
    /// Where those two stood when they were first shown together. That settles the camera's side.
    pub line: Option<[Mark; 2]>,
    pub bystanders: Vec<Mark>,
}

impl Setup {
    pub(super) fn new(plan: Plan, transition: Transition, state: &State) -> Self {
        let spots = plan.spots().filter(|_| plan.takes_over());
        let subjects = spots.map_while(|spot| Subject::new(spot, state)).collect();
        let (now, bystanders) = (state.view_tick(), Vec::new());
        Self { plan, began: now, entered: now, transition, subjects, line: None, bystanders }
            .among_bystanders(state)
    }

    fn among_bystanders(self, state: &State) -> Self {
        let subject = self.subjects.first().filter(|_| self.plan.size.is_some());
        let at_rest = |entity: &_| Mark::of_entity(entity).at_rest(state);
        let bystanders = subject.map(|it| it.mark.bystanders(state, at_rest)).unwrap_or_default();
        Self { bystanders, ..self }
    }

    /// Whether nothing of the shot before it is left.
    pub fn has_arrived(&self, now: Tick) -> bool {
        self.transition.blend().is_none_or(|(_, length)| now.since(self.entered) > length)
    }

    /// Keeps up with its subjects, and says what has become of them, if it has any.
    pub(super) fn follow(&mut self, state: &State) -> Option<Change> {
        // A face would soon be out of a tight shot.
        let fraction = match self.plan.size {
            Some(ShotSize::Close) => 0.35,
            Some(ShotSize::Medium | ShotSize::Over) => 0.22,
            _ => 0.14,
        };
        let changes = self.subjects.iter_mut().zip(self.plan.spots());
        let change = changes.map(|(subject, spot)| subject.follow(spot, fraction, state)).max()?;
        // In a single, a turned back is the author's meaning. A pair may yet be taking their places.
        let is_pair = self.plan.size == Some(ShotSize::Two);
        let has_turned = is_pair && self.subjects.iter().any(|it| it.has_turned(state));
        Some(if has_turned { change.max(Change::Turned) } else { change })
    }

    /// The setup that suits its subjects after `change`, unless this one still does.
    pub(super) fn reframed(&self, change: Change, state: &State) -> Option<Self> {
        const REFRAME: Transition = Transition::Blend(Ease::InOut, Ticks(80));
        let transition = match change {
            Change::Teleported => Transition::Cut,
            Change::Strayed | Change::Turned if self.plan.size.is_some() => REFRAME,
            _ => return None,
        };
        let mut next = Self { entered: state.view_tick(), transition, ..self.clone() };
        for (subject, spot) in next.subjects.iter_mut().zip(self.plan.spots()) {
            subject.mark_anew(spot, change, state);
        }
        next.line.take_if(|_| change != Change::Strayed);
        Some(next.among_bystanders(state))
    }
}
