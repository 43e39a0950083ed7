//! The Timelines' row of the state: the runs, in the order that they started.

use std::collections::BTreeSet;
use std::ops::Range;

use gw_sim::{Cause, Id, Name, State};

use super::document::Manner;
use super::lane::Lane;
use super::step::Spares;
use super::{Held, Timeline};

#[derive(Clone, Default)]
pub(super) struct Runs {
    list: Vec<Run>,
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
    pub manner: Manner,
    /// It is taken out while the run steps, which frees the state for the steps to change.
    pub body: Option<Box<Body>>,
}

#[derive(Clone)]
pub(super) struct Body {
    pub cause: Cause,
    pub lane: Lane,
    /// How many ticks it has been through, skipped ones included.
    pub clock: u64,
    pub is_skipping: bool,
    pub held: Held,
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

impl Runs {
    pub const MOST: usize = 32;

    pub fn list(&self) -> &[Run] {
        &self.list
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Run> {
        self.list.iter_mut()
    }

    pub fn push(&mut self, timeline: &Timeline, body: Body) {
        let this = body.cause.this.clone();
        let body = match self.cache.bodies.pop() {
            Some(mut spare) => {
                *spare = body;
                spare
            }
            None => Box::new(body),
        };
        let (manner, timeline) = (timeline.manner, timeline.script.timeline.clone());
        self.list.push(Run { timeline, this, manner, body: Some(body) });
    }

    pub fn remove(&mut self, index: usize) -> Run {
        let mut run = self.list.remove(index);
        self.is_stepping &= index != self.due.start;
        self.due.start -= usize::from(index < self.due.start);
        self.due.end -= usize::from(index < self.due.end);
        self.cache.bodies.extend(run.body.take());
        run
    }

    /// Begins the system's turn. Runs that start after this step from the next tick.
    pub fn begin_turn(&mut self) {
        self.due = 0..self.list.len();
    }

    /// Takes out the body of the next run to step.
    pub fn take_next(&mut self) -> Option<Box<Body>> {
        self.is_stepping = !self.due.is_empty();
        self.list[self.due.clone()].first_mut()?.body.take()
    }

    /// Whether the run whose body is out is still running.
    pub fn is_stepping(&self) -> bool {
        self.is_stepping
    }

    /// Takes back the body that is out. If `is_done`, its run ends and is given, unless it was stopped already.
    pub fn put_back(&mut self, body: Box<Body>, is_done: bool) -> Option<Run> {
        if !self.is_stepping {
            self.cache.bodies.push(body);
            return None;
        }
        let index = self.due.start;
        self.list[index].body = Some(body);
        self.due.start += 1;
        is_done.then(|| self.remove(index))
    }
}

pub(super) fn runs(state: &State) -> &[Run] {
    state.row::<Runs>().map_or(&[], Runs::list)
}

/// Whether a cutscene is running.
pub fn in_cutscene(state: &State) -> bool {
    runs(state).iter().any(|run| run.manner.cutscene)
}

/// Whether play kits may apply the player's input, and move what could harm the player.
pub fn has_control(state: &State) -> bool {
    !in_cutscene(state)
}

/// Whether the Timeline `id` is running, for any `self`.
pub fn is_running(state: &State, id: &Id<Timeline>) -> bool {
    runs(state).iter().any(|run| run.timeline == *id)
}
