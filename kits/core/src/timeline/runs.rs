//! The Timelines' row of the state: the runs, in the order that they started.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use gw_sim::{Cause, Controls, Entities, Id, Name, State, Tick};

use super::Timeline;
use super::document::Manner;
use super::lane::Lane;
use super::step::Spares;
use super::turn::RunScope;
use crate::Land;

#[derive(Clone, Default)]
pub(super) struct Runs {
    list: Vec<Run>,
    /// How many of them are cutscenes.
    cutscenes: usize,
    /// The runs that wait in each scene that the player has left.
    pub left_behind: BTreeMap<Name, Vec<Run>>,
    /// The `once` Timelines that have started.
    pub used: BTreeSet<Name>,
    /// While the system has its turn: the runs that have yet to finish stepping.
    due: Range<usize>,
    /// Whether the first of `due` is out being stepped, and has not been stopped meanwhile.
    is_stepping: bool,
    /// This tick's controls, from its start until the system's turn, if they are for an open question.
    pub answering: Option<Controls>,
    pub cache: Cache,
}

/// The part of a run that its own steps can ask about, such as by `cutscene()`.
#[derive(Clone)]
pub(super) struct Run {
    pub timeline: Id<Timeline>,
    pub this: Option<Name>,
    pub manner: Manner,
    /// It is taken out while the run steps, which frees the state for the steps to change.
    pub body: Option<Box<Body>>,
}

#[derive(Clone)]
pub(super) struct Body {
    pub cause: Cause,
    pub lane: Lane,
    pub started: Tick,
    pub scope: RunScope,
}

impl Body {
    /// A run of `timeline` that is at `lane`, and has yet to be stepped.
    pub fn new(timeline: &Timeline, lane: Lane, cause: Cause, started: Tick) -> Self {
        Self { scope: RunScope::new(timeline.manner, cause.this.clone()), cause, lane, started }
    }
}

/// Memory to use again. It is no part of the state, so a clone begins without.
#[derive(Default)]
pub(super) struct Cache {
    #[expect(clippy::vec_box, reason = "the boxes are what is kept")]
    bodies: Vec<Box<Body>>,
    pub spares: Spares,
}

impl Clone for Cache {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Run {
    /// Whether a press of the skip on the tick `now` is a skip of this run.
    pub fn can_be_skipped(&self, now: Tick) -> bool {
        self.manner.skippable && self.hears_presses(now)
    }

    /// Whether it is a cutscene that began long enough before `now` for a press to be meant for it.
    pub fn hears_presses(&self, now: Tick) -> bool {
        let Manner { cutscene, skip_after, .. } = self.manner;
        let is_old_enough = |started| started < now && now.since(started) >= skip_after;
        cutscene && self.body.as_ref().is_some_and(|body| is_old_enough(body.started))
    }

    pub fn new(timeline: &Timeline, body: Box<Body>) -> Self {
        let (manner, timeline) = (timeline.manner, timeline.script.timeline.clone());
        Self { timeline, this: body.cause.this.clone(), manner, body: Some(body) }
    }
}

impl Runs {
    pub const MOST: usize = 32;

    pub fn list(&self) -> &[Run] {
        &self.list
    }

    pub fn cutscenes(&self) -> impl Iterator<Item = &Run> {
        self.list.iter().filter(|run| run.manner.cutscene).take(self.cutscenes)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Run> {
        self.list.iter_mut()
    }

    pub fn has(&self, timeline: &Id<Timeline>, this: Option<&Name>) -> bool {
        self.list.iter().any(|run| run.this.as_ref() == this && run.timeline == *timeline)
    }

    pub fn start(&mut self, timeline: &Timeline, cause: Cause, now: Tick) {
        let lane = Lane::new(&timeline.script, timeline.script.top);
        let body = Body::new(timeline, lane, cause, now);
        let body = match self.cache.bodies.pop() {
            Some(mut spare) => {
                *spare = body;
                spare
            }
            None => Box::new(body),
        };
        self.put_in(Run::new(timeline, body));
    }

    pub fn put_in(&mut self, run: Run) {
        self.cutscenes += usize::from(run.manner.cutscene);
        self.list.push(run);
    }

    pub fn take_out(&mut self, index: usize) -> Run {
        self.is_stepping &= index != self.due.start;
        self.due.start -= usize::from(index < self.due.start);
        self.due.end -= usize::from(index < self.due.end);
        self.cutscenes -= usize::from(self.list[index].manner.cutscene);
        self.list.remove(index)
    }

    /// Ends a run, and gives what is left of it.
    pub fn remove(&mut self, index: usize) -> Run {
        let mut run = self.take_out(index);
        self.cache.bodies.extend(run.body.take());
        run
    }

    /// Begins the system's turn. Runs that start after this step from the next tick.
    pub fn begin_turn(&mut self) {
        self.due = 0..self.list.len();
    }

    /// Takes out the body of the next run to step, after all before it have coasted.
    #[inline(never)] // Its loop needs every register.
    pub fn take_next(&mut self, land: Option<&Land>, entities: &mut Entities) -> Option<Box<Body>> {
        let has_coasted =
            |run: &mut Run| run.body.as_mut()?.scope.coast(|coast| coast.pass(land, entities));
        self.due.start += self.list[self.due.clone()].iter_mut().map_while(has_coasted).count();
        self.is_stepping = !self.due.is_empty();
        self.list[self.due.clone()].first_mut()?.body.take()
    }

    /// Takes back the body that is out, and gives its run's index unless that was stopped meanwhile.
    #[inline]
    pub fn put_back(&mut self, body: Box<Body>) -> Option<usize> {
        if !self.is_stepping {
            self.cache.bodies.push(body);
            return None;
        }
        let index = self.due.start;
        self.list[index].body = Some(body);
        self.due.start += 1;
        Some(index)
    }
}

pub(super) fn runs(state: &State) -> &[Run] {
    state.row::<Runs>().map_or(&[], Runs::list)
}

/// Whether a cutscene is running.
pub fn in_cutscene(state: &State) -> bool {
    state.row::<Runs>().is_some_and(|runs| runs.cutscenes > 0)
}

/// Whether the Timeline `id` is running, for any `self`.
pub fn is_running(state: &State, id: &Id<Timeline>) -> bool {
    runs(state).iter().any(|run| run.timeline == *id)
}

/// Whether the stepping run may do more: neither it nor the game has been stopped.
pub(super) fn may_go_on(state: &State) -> bool {
    !state.has_failed() && state.row::<Runs>().is_some_and(|runs| runs.is_stepping)
}

/// Whether a press of the skip on the tick `pressed` would end any run.
pub(super) fn any_can_be_skipped(state: &State, pressed: Tick) -> bool {
    runs(state).iter().any(|run| run.can_be_skipped(pressed))
}

pub(super) fn is_fast_forwarding(state: &State) -> bool {
    let is_hurried = |run: &Run| run.body.as_ref().is_some_and(|body| body.scope.hurried.is_some());
    state.row::<Runs>().is_some_and(|runs| runs.cutscenes().any(is_hurried))
}
