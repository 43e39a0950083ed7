//! A twin that is saved and loaded again and again, beside a game that never is.

use std::sync::Arc;

use gw_core::{in_cutscene, runs_of};
use gw_sim::{Game, Input, Sim, Tick};

use super::outcome::Outcome;
use super::reach::Played;
use super::watch::Watch;
use super::{Flaw, FlawKind};
use crate::mishap::{step, unless_panic};

/// Outside cutscenes, the twin is saved and compared on one tick in this many.
const EVERY: u64 = 60;

const LEFT_OUT: &str = "state left out of the save. The two were alike when the twin was loaded \
    and have drifted since, so a kit keeps something that its row or its step does not save";

/// What came of one twin.
pub(super) struct Saved {
    pub count: u64,
    pub flaw: Option<Flaw>,
}

pub(super) fn beside_route(game: &Arc<Game>, played: &Played, is_thorough: bool) -> Saved {
    let mut twins = Twins::new(played.trail.start(game));
    let flaw = twins.run(&played.trail.inputs, is_thorough).err().map(|kind| {
        let state = twins.game.state();
        let is_cutscene = |id: &_| game.get(id).is_some_and(gw_core::Timeline::is_cutscene);
        let timeline = runs_of(state).map(|run| run.timeline.clone()).find(is_cutscene);
        let (tick, route) = (state.tick(), played.route.clone());
        Flaw { timeline, route, tick, kind: *kind, trail: played.trail.fork(tick.0, &[]) }
    });
    Saved { count: twins.count, flaw }
}

pub(super) fn beside_copy(watch: &Watch) -> Saved {
    let mut twins = Twins::new(watch.start.sim.clone());
    let kind = twins.reload().and_then(|()| twins.run(&watch.inputs, true)).err();
    let flaw = kind.map(|kind| watch.flaw(twins.game.state().tick(), *kind, &[]));
    Saved { count: twins.count, flaw }
}

struct Twins {
    game: Sim,
    twin: Sim,
    /// When the twin was last loaded.
    saved_on: Tick,
    count: u64,
}

impl Twins {
    fn new(game: Sim) -> Self {
        Self { twin: game.clone(), saved_on: game.state().tick(), game, count: 0 }
    }

    fn run(&mut self, inputs: &[Input], is_thorough: bool) -> Result<(), Box<FlawKind>> {
        for (index, &input) in inputs.iter().enumerate() {
            // A game that stops by itself has been reported already.
            if step(&mut self.game, input).is_err() {
                break;
            }
            step(&mut self.twin, input)
                .map_err(|why| unsavable(format!("the loaded game stopped: {why}")))?;
            let state = self.game.state();
            let is_due = in_cutscene(state) || state.tick().0.is_multiple_of(EVERY);
            if is_thorough || is_due || index + 1 == inputs.len() {
                self.reload()?;
            }
        }
        Ok(())
    }

    /// Saves the twin, loads it, and compares it with the game.
    fn reload(&mut self) -> Result<(), Box<FlawKind>> {
        let reloaded = unless_panic(|| {
            let (loaded, warnings) = Sim::load(Arc::clone(self.game.game()), &self.twin.save()?)?;
            // The hash is made from the snapshot alone, and costs more than comparing two.
            let is_same = loaded.snapshot()? == self.game.snapshot()?;
            Ok::<_, gw_sim::SaveError>((loaded, warnings, is_same))
        });
        let reloaded = reloaded.map_err(|panic| unsavable(format!("a panic: {panic}")))?;
        let (loaded, warnings, is_same) = reloaded.map_err(|error| unsavable(error.to_string()))?;
        self.count += 1;
        if !is_same {
            return Err(self.difference(&loaded, warnings).unwrap_or_else(unsavable).into());
        }
        (self.twin, self.saved_on) = (loaded, self.game.state().tick());
        Ok(())
    }

    fn difference(&self, loaded: &Sim, warnings: Vec<String>) -> Result<FlawKind, String> {
        let game = Outcome::whole(&self.game)?;
        let drift = game.differences(&Outcome::whole(&self.twin)?).into_iter().next();
        let (saved_on, cause) = match (&drift, warnings.into_iter().next()) {
            (Some(_), _) => (self.saved_on, LEFT_OUT.into()),
            (None, Some(warning)) => (self.game.state().tick(), warning),
            (None, None) => {
                (self.game.state().tick(), "a row that does not load what it saved".into())
            }
        };
        let at_once = game.differences(&Outcome::whole(loaded)?).into_iter().next();
        let (path, [played, loaded]) =
            drift.or(at_once).ok_or("a row is saved in one and not in the other")?;
        Ok(FlawKind::Save { path: path.join("."), played, loaded, saved_on, cause })
    }
}

fn unsavable(message: String) -> FlawKind {
    FlawKind::Unsavable { message }
}
