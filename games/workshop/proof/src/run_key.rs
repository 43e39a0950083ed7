//! Telling one run of a Timeline from another.

use gw_core::{RunInfo, STARTED, Timeline, runs_of};
use gw_sim::{Id, Name, Sim, State, Tick, Value};

/// Tells a run from every other, even from a later one of its Timeline and `self`.
#[derive(Clone, PartialEq)]
pub struct RunKey {
    /// Its Timeline.
    pub timeline: Id<Timeline>,
    /// Its `self`.
    pub this: Option<Name>,
    /// The game tick on which it started.
    pub started: Tick,
}

impl RunKey {
    pub(crate) fn of(run: &RunInfo<'_>) -> Self {
        Self { timeline: run.timeline.clone(), this: run.this.cloned(), started: run.started }
    }

    /// The run, unless it is over.
    pub fn find<'a>(&self, state: &'a State) -> Option<RunInfo<'a>> {
        runs_of(state).find(|run| *self == Self::of(run))
    }

    /// Whether it is not over.
    pub fn is_running(&self, state: &State) -> bool {
        self.find(state).is_some()
    }

    /// The cutscenes that started on `sim`'s last played tick, which a cutscene's start always ends.
    pub(crate) fn started_in(sim: &Sim) -> impl Iterator<Item = Self> {
        sim.events().iter().filter(|event| event.is(&STARTED)).filter_map(|event| {
            let Value::Text(id) = event.field(0)? else { return None };
            let (timeline, this) = (Id::<Timeline>::new(id.clone()), event.this.clone());
            let is_cutscene = sim.game().get(&timeline)?.is_cutscene();
            is_cutscene.then(|| Self { timeline, this, started: sim.state().tick() })
        })
    }
}

/// The Timeline of the oldest cutscene that is running.
pub(crate) fn oldest_cutscene(sim: &Sim) -> Option<Id<Timeline>> {
    let is_cutscene = |id: &&Id<Timeline>| sim.game().get(id).is_some_and(Timeline::is_cutscene);
    runs_of(sim.state()).map(|run| run.timeline).find(is_cutscene).cloned()
}
