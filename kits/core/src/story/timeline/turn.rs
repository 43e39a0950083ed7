//! What a step has to hand while it is stepped.

use std::collections::BTreeSet;
use std::sync::Arc;

use gw_sim::{Cause, Env, Event, Game, Id, Name, State, Ticks, Value};

use super::document::RunFlags;
use super::fast_path::{FastPath, FastPathKind};
use super::lane::Lane;
use super::listeners::Listeners;
use super::runs::may_go_on;
use super::script::Script;
use super::step::Spares;
use super::{Flow, Held, MESSAGE, Steps, Timeline};
use crate::world::travel::changes_scene;

const MAX_STEPS_PER_TICK: u32 = 100_000;
/// How deep lanes may nest, through calls. A save of any more would be too deep to read back.
pub(super) const MAX_DEPTH: u32 = 48;

/// One step's turn to act.
pub struct Turn<'a> {
    /// The documents.
    pub game: &'a Game,
    /// The state.
    pub state: &'a mut State,
    /// The run's `self`, `target` and `event`.
    pub cause: &'a Cause,
    pub(super) run: &'a mut RunScope,
    pub(super) tick: &'a mut TickScope,
    pub(super) script: &'a Arc<Script>,
    pub(super) step: &'a Name,
    pub(super) lanes: &'a mut Vec<Lane>,
    pub(super) began: u64,
}

/// What all the lanes of one run share.
#[derive(Clone)]
pub(super) struct RunScope {
    /// How many ticks it has been through.
    pub clock: u64,
    pub fast_path: Option<FastPath>,
    /// The run's own `self`, which a call does not change.
    pub this: Option<Name>,
    pub flags: RunFlags,
    pub held: Held,
    /// Steps that it has done, and that a patch has put ahead of it again; each after its Timeline.
    pub passed: BTreeSet<(Name, Name)>,
}

impl RunScope {
    pub fn new(flags: RunFlags, this: Option<Name>) -> Self {
        Self {
            clock: 0,
            fast_path: None,
            this,
            flags,
            held: Held::default(),
            passed: BTreeSet::new(),
        }
    }

    #[inline]
    pub fn count_tick(&mut self) {
        self.clock = self.clock.saturating_add(1);
    }
}

/// What all runs share through the system's turn.
pub(super) struct TickScope {
    /// Whether the stepping run is to be finished at once: see [`Mark`](super::runs::Mark).
    pub is_finishing: bool,
    pub listeners: Listeners,
    /// Whether the stepping run must not move `listeners`.
    pub spares_listeners: bool,
    /// How many lanes the stepping one is inside.
    pub depth: u32,
    pub spares: Spares,
    pub steps_begun: u32,
    /// What a `return` step is ending. Each lane closes until that has.
    pub leaving: Option<Leaving>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Leaving {
    Timeline,
    Run,
}

impl TickScope {
    pub fn new(listeners: Listeners, spares: Spares) -> Self {
        let (is_finishing, spares_listeners, depth, steps_begun, leaving) = Default::default();
        Self { is_finishing, listeners, spares_listeners, depth, spares, steps_begun, leaving }
    }

    /// Counts a step against the tick's limit, and says whether it may begin.
    pub fn count_step(&mut self, state: &mut State, timeline: &Id<Timeline>) -> bool {
        self.steps_begun += 1;
        if self.steps_begun > MAX_STEPS_PER_TICK {
            state.fail(format!(
                "over {MAX_STEPS_PER_TICK} steps began in one tick, the last in {timeline}"
            ));
        }
        !state.has_failed()
    }
}

impl Turn<'_> {
    /// How long ago the step began, by its run's clock.
    ///
    /// In a cutscene that has been skipped for ten minutes and still goes on, it is as long as can be.
    #[inline]
    pub fn elapsed(&self) -> Ticks {
        if self.tick.is_finishing {
            return Ticks(u32::MAX);
        }
        Ticks(self.run.clock.saturating_sub(self.began).try_into().unwrap_or(u32::MAX))
    }

    /// The flow of a step that lasts `length`.
    #[inline]
    pub fn after(&self, length: Ticks) -> Flow {
        if self.elapsed() < length { Flow::Wait } else { Flow::Done }
    }

    /// As [`after`](Self::after), for a step that until then would do nothing but its `kind`.
    #[inline]
    pub(super) fn after_on_fast_path(
        &mut self,
        length: Ticks,
        kind: impl FnOnce() -> FastPathKind,
    ) -> Flow {
        let flow = self.after(length);
        // A step within another has that one to answer to, and some runs the player's control.
        if flow != Flow::Done && self.tick.depth == 0 && !self.run.flags.waits_in_cutscene {
            self.run.fast_path = Some(FastPath { began: self.began, length, kind: kind() });
        }
        flow
    }

    /// Raises an event whose `self` is the run's.
    #[inline]
    pub fn raise(&mut self, event: Event) {
        self.state.raise(event.about(self.run.this.clone()));
    }

    /// Raises `ui.message`.
    pub fn tell(&mut self, text: &Name, who: Option<&Name>) {
        let fields = [Some(text), who].map(|field| field.cloned().map(Value::Text));
        self.raise(Event::new(MESSAGE.key(), fields));
    }

    /// What the step's expressions read.
    #[inline]
    pub fn env(&self) -> Env<'_> {
        Env::new(self.game, self.state, self.cause)
    }

    /// What the run shows until it ends, or a step changes it.
    pub fn held(&mut self) -> &mut Held {
        &mut self.run.held
    }

    /// Opens a lane on `steps`, which the step compiled. It closes when the step ends.
    pub fn open_lane(&mut self, steps: Steps) {
        self.lanes.push(Lane::new(self.script, steps));
    }

    /// Opens a lane on all of `timeline`'s steps.
    pub(super) fn open_timeline(&mut self, timeline: &Timeline) {
        self.lanes.push(Lane::new(&timeline.script, timeline.script.top));
    }

    /// Steps the open lanes in the order opened. They are done when the last is.
    pub fn step_lanes(&mut self) -> Flow {
        self.step_lanes_as(self.cause)
    }

    pub(super) fn step_lanes_as(&mut self, cause: &Cause) -> Flow {
        if self.tick.depth >= MAX_DEPTH {
            self.state.fail(format!(
                "steps nest deeper than the limit of {MAX_DEPTH}, in {}",
                self.script.timeline
            ));
            return Flow::Hold;
        }
        self.tick.depth += 1;
        let mut all = Flow::Done;
        for index in 0..self.lanes.len() {
            let (lane, events) = (&mut self.lanes[index], self.state.events().len());
            all = all.max(lane.advance(self.game, self.state, cause, self.run, self.tick));
            if self.state.events()[events..].iter().any(changes_scene) {
                let others = self.lanes.iter_mut().enumerate().filter(|(other, _)| *other != index);
                others.for_each(|(_, lane)| lane.drop_looks());
            }
            if self.tick.leaving.is_some() || all == Flow::Hold && !may_go_on(self.state) {
                break;
            }
        }
        self.tick.depth -= 1;
        all
    }
}
