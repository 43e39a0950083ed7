//! What a step has to hand while it is stepped.

use std::sync::Arc;

use gw_sim::{Cause, Env, Game, Id, State, Ticks};

use super::lane::Lane;
use super::script::Script;
use super::step::Spares;
use super::{Flow, Held, Steps, Timeline};

const MOST_STEPS_PER_TICK: u32 = 100_000;

/// One step's turn to act.
pub struct Turn<'a> {
    /// The documents.
    pub game: &'a Game,
    /// The state.
    pub state: &'a mut State,
    /// The run's `self`, `target` and `event`.
    pub cause: &'a Cause,
    pub(super) run: &'a mut RunScope,
    pub(super) script: &'a Arc<Script>,
    pub(super) lanes: &'a mut Vec<Lane>,
    pub(super) began: u64,
}

/// What all the lanes of the stepping run share. The last two last through the system's whole turn.
#[derive(Default)]
pub(super) struct RunScope {
    pub clock: u64,
    pub is_skipping: bool,
    pub held: Held,
    pub spares: Spares,
    pub steps_begun: u32,
}

impl RunScope {
    /// Counts a step against the tick's limit, and says whether it may begin.
    pub fn count_step(&mut self, state: &mut State, timeline: &Id<Timeline>) -> bool {
        self.steps_begun += 1;
        if self.steps_begun > MOST_STEPS_PER_TICK {
            state.fail(format!(
                "over {MOST_STEPS_PER_TICK} steps began in one tick, the last in {timeline}"
            ));
        }
        !state.has_failed()
    }
}

impl Turn<'_> {
    /// How long ago the step began, by its run's clock.
    #[inline]
    pub fn elapsed(&self) -> Ticks {
        Ticks(self.run.clock.saturating_sub(self.began).try_into().unwrap_or(u32::MAX))
    }

    /// The flow of a step that lasts `length`.
    #[inline]
    pub fn after(&self, length: Ticks) -> Flow {
        match length.0.saturating_sub(self.elapsed().0) {
            0 => Flow::Done,
            left => Flow::Wait(Ticks(left)),
        }
    }

    /// Whether the run is being skipped.
    #[inline]
    pub fn is_skipping(&self) -> bool {
        self.run.is_skipping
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

    /// Steps or skips the open lanes in the order opened. They are done when the last is.
    pub fn step_lanes(&mut self) -> Flow {
        let mut all = Flow::Done;
        for lane in self.lanes.iter_mut() {
            all = match (all, lane.advance(self.game, self.state, self.cause, self.run)) {
                (_, Flow::Hold) | (Flow::Hold, _) => return Flow::Hold,
                (Flow::Wait(this), Flow::Wait(that)) => Flow::Wait(this.min(that)),
                (Flow::Done, flow) | (flow, Flow::Done) => flow,
            };
        }
        all
    }
}
