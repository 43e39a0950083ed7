//! How a moment was got to. Many moments share the most of their way, and few need it spelt out.

use std::sync::Arc;

use gw_core::Timeline;
use gw_sim::{Id, Input, Phase, Sim, Tick};

use super::{Flaw, FlawKind, Route};
use crate::InputLog;

/// A route, and the inputs from the game's start: so many of each of some lists.
#[derive(Clone)]
pub(super) struct Lead {
    pub route: Route,
    phase: Phase,
    /// The played tick that its inputs follow: 0, unless the way there is not known.
    first: Tick,
    parts: Vec<(Arc<[Input]>, usize)>,
}

impl Lead {
    pub fn new(route: Route, phase: Phase) -> Self {
        Self { route, phase, first: Tick(0), parts: Vec::new() }
    }

    /// For a tool that has come to `sim` by itself.
    pub fn from_nowhere(sim: &Sim) -> Self {
        Self { first: sim.played_tick(), ..Self::new(Route::Idle(0), sim.state().phase()) }
    }

    /// This, and then the first `count` of `inputs`.
    pub fn then(&self, inputs: &Arc<[Input]>, count: usize) -> Self {
        let mut longer = self.clone();
        longer.parts.push((Arc::clone(inputs), count));
        longer
    }

    /// This, and then `more`.
    pub fn trail(&self, more: &[Input]) -> InputLog {
        let inputs = self.parts.iter().flat_map(|(inputs, count)| inputs.iter().take(*count));
        InputLog { phase: self.phase, inputs: inputs.chain(more).copied().collect() }
    }

    /// A flaw that shows after this, and then `more`.
    pub fn flaw(&self, timeline: Option<Id<Timeline>>, kind: FlawKind, more: &[Input]) -> Flaw {
        let trail = self.trail(more);
        let tick = Tick(self.first.0.saturating_add(trail.inputs.len() as u64));
        Flaw { kind, timeline, tick, route: self.route.clone(), trail }
    }
}
