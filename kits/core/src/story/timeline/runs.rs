//! The Timelines' row of the state: the runs, in the order that they started.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use gw_sim::{Cause, Game, Id, Name, PlainBlock, Span, State, Tick};
use schemars::JsonSchema;
use serde::Deserialize;

use super::Timeline;
use super::document::RunFlags;
use super::lane::Lane;
use super::step::Spares;
use super::turn::RunScope;

/// How many cutscenes may run at once, and how many other runs unless the game says otherwise.
const MAX_RUNS: usize = 32;

/// How many runs there may be at once, cutscenes apart; 32 if this is left out.
#[derive(Deserialize, JsonSchema)]
pub(super) struct MaxRuns(#[schemars(range(min = 32, max = 4096))] u16);

impl PlainBlock for MaxRuns {
    type Of = Game;
}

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
    pub cache: Cache,
}

/// The part of a run that its own steps can ask about, such as by `cutscene()`.
#[derive(Clone)]
pub(super) struct Run {
    pub timeline: Id<Timeline>,
    pub this: Option<Name>,
    pub flags: RunFlags,
    pub started: Tick,
    /// It lasts for one played tick, and so is in no save.
    pub mark: Option<Mark>,
    /// It is taken out while the run steps, which frees the state for the steps to change.
    pub body: Option<Box<Body>>,
}

/// What a press of the skip has done to a run.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Mark {
    /// It goes on as if watched. Only its `timeline.done` tells.
    Skipped,
    /// It has been skipped for so long that it waits for nothing more.
    Finishing,
}

#[derive(Clone)]
pub(super) struct Body {
    pub cause: Cause,
    pub lane: Lane,
    pub scope: RunScope,
}

impl Body {
    /// A run of `timeline` that is at `lane`, and has yet to be stepped.
    pub fn new(timeline: &Timeline, lane: Lane, cause: Cause) -> Self {
        Self { scope: RunScope::new(timeline.flags, cause.this.clone()), cause, lane }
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
    pub fn new(timeline: &Timeline, body: Box<Body>, started: Tick) -> Self {
        let (flags, timeline) = (timeline.flags, timeline.script.timeline.clone());
        Self {
            timeline,
            this: body.cause.this.clone(),
            flags,
            started,
            mark: None,
            body: Some(body),
        }
    }
}

impl Runs {
    /// The limit that keeps another run of `timeline` from starting, if one does.
    ///
    /// Cutscenes have places of their own, so that no crowd can keep the story from going on.
    pub fn limit_met(&self, game: &Game, timeline: &Timeline) -> Option<usize> {
        let (count, limit) = if timeline.flags.cutscene {
            (self.cutscenes, MAX_RUNS)
        } else {
            let raised = game.block(game.id()).map(|&MaxRuns(limit)| limit.into());
            (self.list.len() - self.cutscenes, raised.unwrap_or(MAX_RUNS))
        };
        (count >= limit).then_some(limit)
    }

    pub fn list(&self) -> &[Run] {
        &self.list
    }

    pub fn mark_cutscenes(&mut self, mark: Option<Mark>) {
        self.list.iter_mut().filter(|run| run.flags.cutscene).for_each(|run| run.mark = mark);
        if mark == Some(Mark::Finishing) {
            self.leave_fast_paths();
        }
    }

    /// The run whose body is out being stepped, unless it has been stopped meanwhile.
    pub fn stepping(&self) -> Option<&Run> {
        self.list.get(self.due.start).filter(|_| self.is_stepping)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Run> {
        self.list.iter_mut()
    }

    pub fn has(&self, timeline: &Id<Timeline>, this: Option<&Name>) -> bool {
        self.list.iter().any(|run| run.this.as_ref() == this && run.timeline == *timeline)
    }

    pub fn start(&mut self, timeline: &Timeline, cause: Cause, now: Tick) {
        let lane = Lane::new(&timeline.script, timeline.script.top);
        let body = Body::new(timeline, lane, cause);
        let body = match self.cache.bodies.pop() {
            Some(mut spare) => {
                *spare = body;
                spare
            }
            None => Box::new(body),
        };
        self.put_in(Run::new(timeline, body, now));
    }

    pub fn put_in(&mut self, run: Run) {
        self.cutscenes += usize::from(run.flags.cutscene);
        self.list.push(run);
    }

    pub fn take_out(&mut self, index: usize) -> Run {
        self.is_stepping &= index != self.due.start;
        self.due.start -= usize::from(index < self.due.start);
        self.due.end -= usize::from(index < self.due.end);
        self.cutscenes -= usize::from(self.list[index].flags.cutscene);
        self.list.remove(index)
    }

    /// Ends a run, and gives what is left of it.
    pub fn remove(&mut self, index: usize) -> Run {
        let mut run = self.take_out(index);
        self.cache.bodies.extend(run.body.take());
        run
    }

    /// Has every run's steps asked on this tick.
    pub fn leave_fast_paths(&mut self) {
        self.list
            .iter_mut()
            .flat_map(|run| &mut run.body)
            .for_each(|body| body.scope.fast_path = None);
    }

    /// Begins the system's turn. Runs that start after this step from the next tick.
    pub fn begin_turn(&mut self) {
        self.due = 0..self.list.len();
    }

    /// Takes out the body of the next run to step, which is the first that `pass` cannot take through the tick.
    #[inline(always)]
    pub fn take_next(
        &mut self,
        mut pass: impl FnMut(&mut RunScope) -> Option<()>,
    ) -> Option<Box<Body>> {
        for (index, run) in self.due.clone().zip(&mut self.list[self.due.clone()]) {
            if run.body.as_mut().and_then(|body| pass(&mut body.scope)).is_none() {
                (self.due.start, self.is_stepping) = (index, true);
                return run.body.take();
            }
        }
        (self.due.start, self.is_stepping) = (self.due.end, false);
        None
    }

    /// Takes back the body that is out, and gives its run's index unless that was stopped meanwhile.
    #[inline(always)]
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

pub(super) fn cutscenes(state: &State) -> impl Iterator<Item = &Run> {
    let count = state.row::<Runs>().map_or(0, |runs| runs.cutscenes);
    runs(state).iter().filter(|run| run.flags.cutscene).take(count)
}

/// When the latest of the running cutscenes started.
pub(crate) fn latest_cutscene(state: &State) -> Option<Tick> {
    cutscenes(state).map(|run| run.started).max()
}

/// Whether a cutscene is running.
pub fn in_cutscene(state: &State) -> bool {
    state.row::<Runs>().is_some_and(|runs| runs.cutscenes > 0)
}

/// Whether the Timeline `id` is running, for any `self`.
pub fn is_running(state: &State, id: &Id<Timeline>) -> bool {
    runs(state).iter().any(|run| run.timeline == *id)
}

/// Names the stepping run's work, for a profile.
#[inline]
pub(super) fn span_of_stepping(state: &State) -> Span {
    Span::enter(|| state.row().and_then(Runs::stepping).map_or("", |run| run.timeline.name()))
}

/// Whether the stepping run may do more: neither it nor the game has been stopped.
pub(super) fn may_go_on(state: &State) -> bool {
    !state.has_failed() && state.row::<Runs>().is_some_and(|runs| runs.is_stepping)
}
