//! One cutscene's share of a verification, a tick at a time, for tools that show it.

use std::sync::Arc;

use gw_core::Timeline;
use gw_sim::{Id, Input, Name, Sim};

use super::watch::{LEG_TICKS, Leg, Watch};
use super::{Flaw, Reached, Route, saves, skips};
use crate::Trail;

/// A cutscene that has been watched to its end, as [`verify`](super::verify) watches it.
pub struct Viewing(Watch);

impl Viewing {
    /// Watches the run of `timeline` for `this`, which started on `sim`'s last tick.
    /// `answers` has the number of the answer to each of its first questions.
    pub fn of(sim: Sim, timeline: Id<Timeline>, this: Option<Name>, answers: &[usize]) -> Self {
        let (route, trail) = (Route::Idle(0), Trail::new(sim.state().phase()));
        Self(Watch::of(&Arc::new(Reached { timeline, this, sim, route, trail }), answers.into()))
    }

    /// What the viewer did on each tick after the start.
    pub fn inputs(&self) -> &[Input] {
        &self.0.inputs
    }

    /// Each question that was put: its words, how many answers it has, and which was given.
    pub fn questions(&self) -> impl Iterator<Item = (&str, usize, usize)> {
        self.0.questions.iter().map(|asked| (asked.text.as_str(), asked.count, asked.answer))
    }

    /// What kept it from being watched to its end, if anything did.
    pub fn flaw(&self) -> Option<&Flaw> {
        self.0.flaw.as_ref()
    }

    /// What is wrong with a skip once `ticks` have been watched; `None` if a press is no skip there.
    pub fn skip_after(&self, ticks: u32) -> Option<Vec<Flaw>> {
        let leg = self.0.legs.get((ticks / LEG_TICKS) as usize)?;
        let further = Some(ticks % LEG_TICKS).filter(|&further| further < leg.ticks)?;
        let mut from = leg.from.clone();
        (0..further).for_each(|_| _ = from.watch());
        let tally = skips::try_leg(&self.0, &Leg { from, ticks: 1 });
        (tally.skips > 0).then(|| tally.flaws(&self.0, &[]))
    }

    /// The first save that does not go on exactly.
    pub fn first_bad_save(&self) -> Option<Flaw> {
        saves::beside_copy(&self.0).flaw
    }
}
