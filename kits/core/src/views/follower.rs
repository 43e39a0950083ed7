//! The easing that cameras share.

use glam::Vec3;
use gw_frame::{Moment, Tween};
use gw_sim::{State, Tick, Ticks};

use crate::story::timeline::{Look, Staging};

/// A point that follows a goal on a critically damped spring: it sets off and arrives gently, and
/// never overshoots. It begins on its first goal.
#[derive(Clone, Copy, Debug, Default)]
pub struct Follower {
    position: Option<Tween<Vec3>>,
    velocity: Vec3,
    /// When the look that it follows began, and where it was then.
    shot: Option<(Tick, Vec3)>,
}

impl Follower {
    /// Goes on by one tick. A goal that moves steadily is trailed by `lag_secs`.
    pub fn follow(&mut self, goal: Vec3, lag_secs: f32) {
        const TICK_SECS: f32 = Ticks(1).secs();
        let position = self.position.get_or_insert(Tween::new(goal));
        let rate = 2.0 / lag_secs.max(TICK_SECS / 16.0);
        let offset = position.now() - goal;
        let push = (self.velocity + rate * offset) * TICK_SECS;
        let decay = libm::expf(-rate * TICK_SECS);
        self.velocity = (self.velocity - rate * push) * decay;
        position.push(goal + (offset + push) * decay);
    }

    /// As [`follow`](Self::follow), unless `look` asks for a cut or a glide.
    pub fn follow_look(&mut self, goal: Vec3, lag_secs: f32, look: Option<&Look>, now: Tick) {
        let Some(look) = look else {
            self.shot = None;
            return self.follow(goal, lag_secs);
        };
        if look.lens.cut && self.shot.is_none_or(|(since, _)| since != look.since) {
            self.cut();
        }
        let from = self
            .shot
            .filter(|&(since, _)| since == look.since)
            .map(|(_, from)| from)
            .or(self.now())
            .unwrap_or(goal);
        self.shot = Some((look.since, from));
        match (look.lens.glide, &mut self.position) {
            (Some((ease, length)), Some(position)) if now.since(look.since) <= length => {
                position.push(from.lerp(goal, ease.fraction(now.since(look.since), length)));
                self.velocity = Vec3::ZERO;
            }
            _ => self.follow(goal, lag_secs),
        }
    }

    /// Has it begin again on its next goal, as in a cut.
    pub fn cut(&mut self) {
        *self = Self::default();
    }

    /// Where it was on the last tick, if it has had a goal.
    pub fn now(&self) -> Option<Vec3> {
        self.position.map(|position| position.now())
    }

    /// Where it is at `moment`, if it has had a goal.
    pub fn at(&self, moment: Moment) -> Option<Vec3> {
        self.position.map(|position| position.at(moment))
    }
}

/// Notices the player being put somewhere else, as by a return or by travel within a scene.
/// A camera cuts then: easing there would leave the player out of the picture.
#[derive(Clone, Copy, Debug, Default)]
pub struct Teleports {
    last: Option<Vec3>,
}

impl Teleports {
    /// Whether a camera should cut on this tick. Ask once on each. No Timeline's look is cut short.
    pub fn needs_cut(&mut self, state: &State) -> bool {
        /// Further than anyone runs or falls in a tick.
        const MAX_STRIDE_M: f32 = 3.0;
        let player = state.entities().player();
        let last = std::mem::replace(&mut self.last, player.map(|player| player.pos));
        last.zip(player).is_some_and(|(last, player)| {
            last.distance(player.pos) > MAX_STRIDE_M
                && Staging::of(state).look().is_none_or(|(look, _)| look.at.is(player))
        })
    }
}
