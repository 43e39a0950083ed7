//! Runs, as `gw explore` sees them.
//!
//! A run that is no cutscene takes no time of its own: it stays at a timed step until the player
//! makes the move of waiting for it. So a race against it goes either way.

use std::hash::{DefaultHasher, Hash, Hasher};

use gw_sim::{Digest, Fact, FactKind, FactRef, Game, Id, Name, Registry, State, Usage};

use super::lane::Lane;
use super::runs::{Body, Run, Runs, runs};
use super::scenes::stays_behind;
use super::steps::{Ask, Until};
use super::{Timeline, Turn};
use crate::world::explore::moves::{Errand, Move, Site};
use crate::world::explore::{Clocks, Exploring, FactList, RegisterExplore, copy_member};

/// Whether a `once` Timeline has started.
pub(super) const USED: FactKind = FactKind::new("once");
/// Which step a run is at. Its `part` is the run's `self`.
pub(super) const RUN: FactKind = FactKind::new("run");
/// How many runs a Timeline has.
pub(super) const RUNNING: FactKind = FactKind::new("runs");
/// Has no value, and is written when a Timeline's runs are stopped or, with no id, hurried.
pub(super) const STOPPING: FactKind = FactKind::new("stopping");

pub(super) fn register(kit: &mut Registry) {
    kit.facts(USED, list_used, |_, fact, from, to| {
        let used = from.row::<Runs>().map(|runs| runs.used.clone()).unwrap_or_default();
        copy_member(fact, &used, &mut to.row_mut::<Runs>().used);
    });
    kit.facts(RUN, list_runs, copy_run).offering(wait);
    kit.facts(RUNNING, list_counts, |_, _, _, _| {});
}

fn list_used(_: &Game, state: &State, list: &mut FactList<'_>) {
    let used = state.row().into_iter().flat_map(|runs: &Runs| &runs.used);
    used.for_each(|id| list(USED.of(id), Digest::of(())));
}

impl Run {
    fn fact(&self) -> FactRef<'_> {
        RUN.of(self.timeline.name()).part(self.this.as_ref())
    }

    /// Whether it has the player's attention, and so is a part of the hold.
    fn holds_player(&self) -> bool {
        self.flags.cutscene || self.body.as_ref().is_some_and(|body| body.lane.any_leaf(&is::<Ask>))
    }

    fn digest(&self) -> Digest {
        let mut hasher = DefaultHasher::new();
        self.timeline.name().hash(&mut hasher);
        if let Some(body) = &self.body {
            format!("{:?}", body.cause).hash(&mut hasher);
            body.lane.hash_place(&mut hasher);
        }
        Digest::of(hasher.finish())
    }
}

fn is<S: super::Step>(lane: &Lane) -> bool {
    lane.step().is_some_and(|step| step.as_a::<S>().is_some())
}

impl Lane {
    /// Whether any of the innermost lanes that have a step left is as `test` wants.
    fn any_leaf(&self, test: &dyn Fn(&Self) -> bool) -> bool {
        match &self.lanes[..] {
            [] => self.at.is_some() && test(self),
            lanes => lanes.iter().any(|lane| lane.any_leaf(test)),
        }
    }

    fn hash_place(&self, hasher: &mut DefaultHasher) {
        (self.script.timeline.name(), self.at, self.lanes.len()).hash(hasher);
        self.lanes.iter().for_each(|lane| lane.hash_place(hasher));
    }
}

/// Every run that is no part of the hold, with the scene that it is in if it stays there.
fn in_background<'a>(
    game: &'a Game,
    state: &'a State,
) -> impl Iterator<Item = (Option<&'a Name>, &'a Run)> {
    let here = runs(state).iter().filter(|run| !run.holds_player());
    let left = state.row().into_iter().flat_map(|runs: &Runs| &runs.left_behind);
    here.map(|run| (stays_behind(game, state.entities(), run).then(|| state.scene()), run))
        .chain(left.flat_map(|(scene, runs)| runs.iter().map(move |run| (Some(scene), run))))
}

/// Entities of two scenes may share an id, and their runs then share a fact.
fn list_runs(game: &Game, state: &State, list: &mut FactList<'_>) {
    let mut all = Vec::from_iter(in_background(game, state));
    all.sort_by_key(|(scene, run)| (run.fact().key(), *scene));
    for alike in all.chunk_by(|a, b| a.1.fact() == b.1.fact()) {
        let values = Vec::from_iter(alike.iter().map(|(scene, run)| (scene, run.digest())));
        list(alike[0].1.fact(), Digest::of(values));
    }
}

fn list_counts(game: &Game, state: &State, list: &mut FactList<'_>) {
    let all = in_background(game, state).map(|(_, run)| run).chain(holding(state));
    let mut ids = Vec::from_iter(all.map(|run| run.timeline.name()));
    ids.sort();
    ids.chunk_by(|a, b| a == b)
        .for_each(|alike| list(RUNNING.of(alike[0]), Digest::of(alike.len())));
}

fn copy_run(game: &Game, fact: &Fact, from: &State, to: &mut State) {
    let is_meant = |run: &Run| run.fact() == fact.borrowed() && !run.holds_player();
    let here = to.scene().clone();
    let runs = to.row_mut::<Runs>();
    runs.remove_all(is_meant);
    runs.left_behind.values_mut().for_each(|left| left.retain(|run| !is_meant(run)));
    for (scene, run) in in_background(game, from).filter(|(_, run)| is_meant(run)) {
        match scene.filter(|scene| **scene != here) {
            Some(scene) => runs.left_behind.entry(scene.clone()).or_default().push(run.clone()),
            None => runs.put_in(run.clone()),
        }
    }
}

impl Runs {
    fn remove_all(&mut self, is_meant: impl Fn(&Run) -> bool) {
        while let Some(index) = self.list().iter().position(&is_meant) {
            self.remove(index);
        }
    }
}

fn holding(state: &State) -> impl Iterator<Item = &Run> {
    runs(state).iter().filter(|run| run.holds_player())
}

/// Tells apart what the runs that hold the player are at.
pub(crate) fn hold_digest(state: &State) -> Digest {
    Digest::of(Vec::from_iter(holding(state).map(Run::digest)))
}

pub(crate) fn copy_hold(from: &State, to: &mut State) {
    let runs = to.row_mut::<Runs>();
    runs.remove_all(Run::holds_player);
    holding(from).for_each(|run| runs.put_in(run.clone()));
}

fn wait(game: &Game, fact: &Fact, state: &State) -> Vec<Move> {
    let is_timed = |lane: &Lane| {
        lane.step().and_then(|step| step.as_a::<Until>()).is_none_or(|it| it.timeout.is_some())
    };
    let mut its = in_background(game, state).filter(|(_, run)| run.fact() == fact.borrowed());
    let timed =
        its.find(|(_, run)| run.body.as_ref().is_some_and(|body| body.lane.any_leaf(&is_timed)));
    let waits = timed.map(|(_, run)| {
        let (id, this) = (run.timeline.clone(), run.this.clone());
        let words = format!("waiting for {id}");
        let act = move |_: &Game, state: &mut State| {
            state.row::<Runs>().filter(|runs| runs.has(&id, this.as_ref()))?;
            state.row_mut::<Exploring>().clocks = Clocks::One(id.name().clone(), this.clone());
            Some(())
        };
        Move::new(words, Site::Anywhere, act).by(Errand::Wait)
    });
    waits.into_iter().collect()
}

/// Whether the player is waiting for a run that has yet to come to its next step.
pub(crate) fn is_awaited(state: &State) -> bool {
    let is_running = |id: &Name, this: &Option<Name>| {
        state
            .row::<Runs>()
            .is_some_and(|runs| runs.has(&Id::<Timeline>::new(id.clone()), this.as_ref()))
    };
    matches!(state.row(), Some(Exploring { clocks: Clocks::One(id, this), .. }) if is_running(id, this))
}

/// Lets time pass for every run, since a cutscene may be waiting for one.
pub(crate) fn start_all_clocks(state: &mut State) {
    state.note(Usage::Write, || STOPPING.whole());
    state.row_mut::<Exploring>().clocks = Clocks::All;
}

/// How the run that is out being stepped takes its turn.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Pace {
    Usual,
    /// As usual, until it comes to another step.
    OneStep,
    /// Its steps are asked, but no time passes.
    Timeless,
    Paused,
}

impl Pace {
    pub fn of(state: &State, body: &Body) -> Self {
        let run = state.row().and_then(Runs::stepping).filter(|_| state.is_explored());
        let Some(run) = run.filter(|run| !run.flags.cutscene) else { return Self::Usual };
        state.poll(
            || run.fact(),
            || {
                for fact in [STOPPING.whole(), STOPPING.of(run.timeline.name())] {
                    state.note(Usage::Read, || fact);
                }
                let this = run.this.iter().filter(|_| run.flags.ends_with_self);
                this.for_each(|id| state.note_about(Usage::Read, FactKind::ENTITY, id));
                None::<()>
            },
        );
        let is_asked = |lane: &Lane| lane.begun.is_none() || is::<Until>(lane) || is::<Ask>(lane);
        match state.row::<Exploring>().map(|it| &it.clocks) {
            Some(Clocks::All) => Self::Usual,
            Some(Clocks::One(id, this)) if id == run.timeline.name() && *this == run.this => {
                Self::OneStep
            }
            _ if body.lane.at.is_none() || body.lane.any_leaf(&is_asked) => Self::Timeless,
            _ => Self::Paused,
        }
    }

    /// Follows the run's turn, before which there were `events` events.
    pub fn after_turn(self, state: &mut State, body: &mut Body, events: usize, is_done: bool) {
        if self == Self::Timeless {
            body.scope.clock -= 1;
        } else if self == Self::OneStep
            && (is_done || state.events()[events..].iter().any(|event| event.is(&super::STEP)))
        {
            state.row_mut::<Exploring>().clocks = Clocks::None;
        }
    }
}

/// What `ask` gives, which an `until` asks on every tick.
pub(super) fn poll(turn: &Turn<'_>, ask: impl FnOnce() -> Option<()>) -> Option<()> {
    let state = &*turn.state;
    let run = state.row().and_then(Runs::stepping).filter(|run| !run.flags.cutscene);
    let Some(run) = run.filter(|_| state.is_explored()) else { return ask() };
    state.poll(
        || run.fact(),
        || {
            state.note(Usage::Read, || FactKind::HERE.whole());
            ask()
        },
    )
}
