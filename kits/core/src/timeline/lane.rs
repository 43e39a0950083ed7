//! A lane: one place in a list of steps.

use std::sync::Arc;

use gw_sim::{Cause, Game, State};

use super::runs::may_go_on;
use super::script::{Script, Steps, Written};
use super::step::Progress;
use super::turn::{RunScope, TickScope};
use super::{Flow, STEP, Staging, Turn};

#[derive(Clone)]
pub(super) struct Lane {
    pub script: Arc<Script>,
    /// The step that it is at; `None` once it has done the last.
    pub at: Option<usize>,
    /// What the run's clock said when that step began, and its progress; `None` until it has.
    pub begun: Option<(u64, Progress)>,
    /// The lanes that the step has opened.
    pub lanes: Vec<Lane>,
}

impl Lane {
    pub fn new(script: &Arc<Script>, steps: Steps) -> Self {
        Self { script: Arc::clone(script), at: steps.first, begun: None, lanes: Vec::new() }
    }

    pub fn step(&self) -> Option<&Written> {
        self.script.steps.get(self.at?)
    }

    /// Does steps until one must wait, or none is left.
    pub fn advance(
        &mut self,
        game: &Game,
        state: &mut State,
        cause: &Cause,
        run: &mut RunScope,
        tick: &mut TickScope,
    ) -> Flow {
        let Self { script, at, begun, lanes } = self;
        while let Some(step) = at.and_then(|at| script.steps.get(at)) {
            let began = begun.as_ref().map_or(run.clock, |&(began, _)| began);
            let events = state.events().len();
            let mut turn =
                Turn { game, state, cause, run, tick, script, step: &step.id, lanes, began };
            if begun.is_none() {
                if !turn.tick.count_step(turn.state, &script.timeline) {
                    return Flow::Hold;
                }
                turn.raise(STEP.with((script.timeline.name().clone(), step.id.clone())));
                *begun = step.code.begin(&mut turn).map(|progress| (began, progress));
            }
            let flow = begun
                .as_mut()
                .map_or(Flow::Done, |(_, progress)| step.code.go_on(&mut **progress, &mut turn));

            // Timelines hear each step's events before the next begins, so that what starts, and
            // what its `where` reads, is the same whether the next is a moment or a minute later.
            if state.events().len() > events {
                state.announce(game);
                if !may_go_on(state) {
                    return Flow::Hold;
                }
            }
            if flow != Flow::Done {
                return flow;
            }
            begun.take().into_iter().for_each(|(_, progress)| tick.spares.keep(progress));
            lanes.clear();
            (*at, tick.has_moved_on) = (step.next, true);
        }
        Flow::Done
    }

    pub fn show<'a>(&'a self, staging: &mut Staging<'a>) {
        if let Some((step, (_, progress))) = self.step().zip(self.begun.as_ref()) {
            step.code.show(&**progress, staging);
        }
        self.lanes.iter().for_each(|lane| lane.show(staging));
    }
}
