//! A cutscene watched to its end, down one way through its choices.

use std::sync::Arc;

use gw_core::in_cutscene;
use gw_sim::{Input, Tick};

use super::outcome::Outcome;
use super::viewer::{Question, RunKey, Viewer};
use super::{Flaw, FlawKind, Reached};
use crate::mishap::running;
use crate::{LONGEST_HOLD, Trail};

/// How many ticks' skips make one piece of work.
pub(super) const LEG_TICKS: u32 = 32;

pub(super) struct Watch {
    pub start: Arc<Reached>,
    /// What the viewer did on each tick after the start.
    pub inputs: Vec<Input>,
    /// The cutscene's ticks, in pieces. A copy that went wrong has none.
    pub legs: Vec<Leg>,
    /// Each run that a skip could have ended, and how things stood as it did end.
    ends: Vec<(RunKey, Tick, Arc<Outcome>)>,
    pub questions: Vec<Question>,
    /// The cutscenes that started while this one ran.
    pub sequels: Vec<Reached>,
    pub flaw: Option<Flaw>,
}

/// Some ticks to skip from: that which `from` has just stepped, and those after it.
pub(super) struct Leg {
    pub from: Viewer,
    pub ticks: u32,
}

impl Watch {
    /// Watches the cutscene of `start`, giving the answers in `way`.
    pub fn of(start: &Arc<Reached>, way: Arc<[usize]>) -> Self {
        let mut viewer = Viewer::new(start.sim.clone(), &start.timeline, way);
        let mut watch = Self {
            start: Arc::clone(start),
            inputs: Vec::new(),
            legs: Vec::new(),
            ends: Vec::new(),
            questions: Vec::new(),
            sequels: Vec::new(),
            flaw: None,
        };
        if let Err(kind) = watch.follow(&mut viewer) {
            watch.flaw = Some(watch.flaw(viewer.state().tick(), *kind, &[]));
            watch.legs.clear();
        }
        watch
    }

    fn follow(&mut self, viewer: &mut Viewer) -> Result<(), Box<FlawKind>> {
        let (timeline, this) = (self.start.timeline.clone(), self.start.this.clone());
        let subject = RunKey { timeline, this, started: viewer.state().tick() };
        let mut awaited = Vec::new();
        for _ in 0..=LONGEST_HOLD.0 {
            let is_on = subject.is_running(viewer.state());
            if is_on {
                match self.legs.last_mut().filter(|leg| leg.ticks < LEG_TICKS) {
                    Some(leg) => leg.ticks += 1,
                    None => self.legs.push(Leg { from: viewer.clone(), ticks: 1 }),
                }
                let mut skippable = viewer.skippable();
                skippable.retain(|run| !awaited.contains(run));
                awaited.extend(skippable);
            } else if awaited.is_empty()
                && (!in_cutscene(viewer.state()) || viewer.prompt().is_some())
            {
                // Cutscenes that follow are watched too, until the player has a say again: they may never end.
                return Ok(());
            }
            if self.inputs.len() == LONGEST_HOLD.0 as usize {
                break;
            }

            let (input, stepped) = viewer.watch();
            self.inputs.push(input);
            stepped.map_err(|message| FlawKind::Stopped { message })?;
            let state = viewer.state();
            let ended: Vec<_> = awaited.extract_if(.., |run| !run.is_running(state)).collect();
            if !ended.is_empty() {
                let outcome =
                    Arc::new(viewer.outcome().map_err(|message| FlawKind::Stopped { message })?);
                self.ends
                    .extend(ended.into_iter().map(|run| (run, state.tick(), Arc::clone(&outcome))));
            }
            if is_on {
                self.questions.extend_from_slice(&viewer.questions[self.questions.len()..]);
                let trail = || self.trail(state.tick(), &[]);
                let sequels = Reached::on_last_tick(&viewer.sim, &self.start.route, trail);
                self.sequels.extend(sequels);
            }
        }
        Err(FlawKind::Held { running: running(viewer.state()) }.into())
    }

    /// When the last of `runs` ended, and how things stood.
    pub fn end_of(&self, runs: &[RunKey]) -> Option<(Tick, &Outcome)> {
        let (_, tick, outcome) = self.ends.iter().rfind(|(run, ..)| runs.contains(run))?;
        Some((*tick, outcome))
    }

    /// The inputs from the game's start as far as `tick` of this copy, and then `more`.
    pub fn trail(&self, tick: Tick, more: &[Input]) -> Trail {
        self.start.trail.fork(u64::MAX, &self.inputs).fork(tick.0, more)
    }

    /// A flaw that shows after `tick` of this copy, and then `more`.
    pub fn flaw(&self, tick: Tick, kind: FlawKind, more: &[Input]) -> Flaw {
        let Reached { timeline, route, .. } = &*self.start;
        Flaw {
            timeline: Some(timeline.clone()),
            route: route.clone(),
            tick: Tick(tick.0 + u64::from(!more.is_empty())),
            kind,
            trail: self.trail(tick, more),
        }
    }
}
