//! A copy of the game, played by someone who only watches and answers what is asked.

use std::collections::BTreeSet;
use std::sync::Arc;

use gw_core::{CHOSEN, RunInfo, STARTED, STEP, Speech, Staging, Timeline, is_talking, runs_of};
use gw_sim::{Event, Game, Id, Input, Name, Sim, State, Tick, Value};

use super::outcome::{Outcome, run_name};
use crate::bots::answer;
use crate::mishap;

/// Tells a run from every other, even from a later one of its Timeline and `self`.
#[derive(Clone, PartialEq)]
pub struct RunKey {
    /// Its Timeline.
    pub timeline: Id<Timeline>,
    /// Its `self`.
    pub this: Option<Name>,
    /// When it started.
    pub started: Tick,
}

impl RunKey {
    /// The run, unless it is over.
    pub fn find<'a>(&self, state: &'a State) -> Option<RunInfo<'a>> {
        runs_of(state).find(|run| {
            run.started == self.started
                && *run.timeline == self.timeline
                && run.this == self.this.as_ref()
        })
    }

    /// Whether it is not over.
    pub fn is_running(&self, state: &State) -> bool {
        self.find(state).is_some()
    }

    /// The run that `event` tells the start of, if that is a cutscene's.
    pub fn started_by(game: &Game, now: Tick, event: &Event) -> Option<Self> {
        let Some(Value::Text(id)) = event.field(0).filter(|_| event.is(&STARTED)) else {
            return None;
        };
        let timeline: Id<Timeline> = Id::new(id.clone());
        game.get(&timeline)?.is_cutscene().then(|| Self {
            timeline,
            this: event.this.clone(),
            started: now,
        })
    }
}

/// A question that was put, and the answer given.
#[derive(Clone)]
pub(super) struct Question {
    pub text: String,
    /// How many answers it had.
    pub count: usize,
    pub answer: usize,
}

#[derive(Clone)]
pub(super) struct Viewer {
    pub sim: Sim,
    /// The answers to give to the first questions.
    way: Arc<[usize]>,
    pub questions: Vec<Question>,
    /// The cutscenes that have started since the one that is being verified did.
    started: BTreeSet<String>,
}

impl Viewer {
    /// A viewer of `sim`, on whose last tick `timeline` started.
    pub fn new(sim: Sim, timeline: &Name, way: Arc<[usize]>) -> Self {
        let its_id = Value::Text(timeline.clone());
        let is_its_step = |event: &Event| event.is(&STEP) && event.field(0) == Some(&its_id);
        let first_step = sim.state().events().iter().position(is_its_step);
        let mut viewer = Self { sim, way, questions: Vec::new(), started: BTreeSet::new() };
        first_step.into_iter().for_each(|first| viewer.note_starts(first));
        viewer
    }

    pub fn state(&self) -> &State {
        self.sim.state()
    }

    /// What the player is being waited for about, if anything.
    pub fn prompt(&self) -> Option<Speech> {
        let state = self.state();
        let is_waiting = is_talking(state) || Staging::of(state).is_asking();
        is_waiting.then(|| Speech::of(self.sim.game(), state)).flatten()
    }

    /// Steps a tick, touching nothing unless the game waits for it. Gives the input.
    pub fn watch(&mut self) -> (Input, Result<(), String>) {
        let prompt = self.prompt();
        let question = prompt.as_ref().and_then(|prompt| {
            let count = prompt.answers.as_ref()?.ids.len();
            // Past the end of its way, a question that comes round again gets the next answer.
            let times = self.questions.iter().filter(|asked| asked.text == prompt.text).count();
            let answer =
                self.way.get(self.questions.len()).copied().unwrap_or(times) % count.max(1);
            Some(Question { text: prompt.text.clone(), count, answer })
        });
        let index = question.as_ref().map_or(0, |question| question.answer);
        let input = answer(self.state(), prompt.as_ref(), index);
        let stepped = self.step(input);
        let is_answered = self.state().events().iter().any(|event| event.is(&CHOSEN));
        self.questions.extend(question.filter(|_| is_answered));
        (input, stepped)
    }

    pub fn step(&mut self, input: Input) -> Result<(), String> {
        mishap::step(&mut self.sim, input)?;
        self.note_starts(0);
        Ok(())
    }

    fn note_starts(&mut self, first_event: usize) {
        let (game, state) = (self.sim.game(), self.sim.state());
        let events = state.events().iter().skip(first_event);
        let runs = events.filter_map(|event| RunKey::started_by(game, state.tick(), event));
        self.started
            .extend(runs.map(|run| run_name(&run.timeline, run.this.as_ref().map(Name::as_str))));
    }

    /// The runs that a press of the skip on the next tick would end.
    pub fn skippable(&self) -> Vec<RunKey> {
        let state = self.state();
        let is_stale = state.controls().is_held(gw_core::skip_action(self.sim.game()));
        let is_heard = !is_stale && !self.sim.is_fast_forwarding();
        let runs = runs_of(state).filter(|run| is_heard && run.can_be_skipped);
        runs.map(|run| RunKey {
            timeline: run.timeline.clone(),
            this: run.this.cloned(),
            started: run.started,
        })
        .collect()
    }

    pub fn outcome(&self) -> Result<Outcome, String> {
        Outcome::timeless(&self.sim, &self.started)
    }
}
