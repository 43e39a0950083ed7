//! How a moment was got to. Many moments share the most of their way, and few need it spelt out.

use std::sync::Arc;

use gw_core::Timeline;
use gw_sim::{Id, Input, Phase, Sim};

use super::{Flaw, FlawKind, Route};
use crate::InputLog;

/// A route, and the inputs from its start: so many of each of some lists.
#[derive(Clone)]
pub(super) struct Lead {
    pub route: Route,
    /// It has no inputs of its own.
    start: InputLog,
    parts: Vec<(Arc<[Input]>, usize)>,
}

impl Lead {
    pub fn new(route: Route, phase: Phase) -> Self {
        Self { route, start: InputLog::new(phase), parts: Vec::new() }
    }

    /// For a tool that has come to `sim` by itself.
    pub fn from_midway(route: Route, sim: &Sim) -> Self {
        Self { route, start: InputLog::from_midway(sim), parts: Vec::new() }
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
        let mut trail = self.start.clone();
        trail.inputs.extend(inputs.chain(more));
        trail
    }

    /// A flaw that shows after this, and then `more`.
    pub fn flaw(&self, timeline: Option<Id<Timeline>>, kind: FlawKind, more: &[Input]) -> Flaw {
        let trail = self.trail(more);
        Flaw { kind, timeline, tick: trail.last_tick(), route: self.route.clone(), trail }
    }
}
