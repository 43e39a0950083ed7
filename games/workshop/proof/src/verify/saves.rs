//! A twin that is saved and loaded again and again, beside a game that never is.

use std::sync::Arc;

use gw_core::in_cutscene;
use gw_sim::{Game, Input, SaveError, Sim, Tick};

use super::compare::{Tally, agree};
use super::lead::Lead;
use super::outcome::Outcome;
use super::reach::Played;
use super::{FlawKind, Viewing};
use crate::mishap::{step, unless_panic};
use crate::run_key::oldest_cutscene;

/// Where the twin is not saved and compared on every tick, it is on one in this many.
const EVERY: u64 = 60;

const LEFT_OUT: &str = "state left out of the save. The two were alike when the twin was loaded \
    and have drifted since, so a kit keeps something that its row or its step does not save";

/// The twin joins where `played` parts from the `earlier` routes, which have had twins of their own.
pub(super) fn beside_route(
    game: &Arc<Game>,
    played: &Played,
    earlier: &[Played],
    is_thorough: bool,
) -> Tally {
    let in_common = |other: &Played| {
        other.inputs.iter().zip(&*played.inputs).take_while(|(a, b)| a == b).count()
    };
    let shared = earlier.iter().filter(|other| other.phase == played.phase).map(in_common).max();
    let (shared, own) = played.inputs.split_at(shared.unwrap_or_default());
    let start = Sim::new(Arc::clone(game), played.phase);
    let mut parting = start.clone();
    shared.iter().for_each(|&input| _ = step(&mut parting, input));
    let mut twins = Twins::new(parting);
    // A cutscene that is only watched is left to its viewings.
    let is_due = |sim: &Sim, input: Input| {
        is_thorough || in_cutscene(sim.state()) && !input.held().is_empty() || is_periodic(sim)
    };
    let mut result = twins.run(own.iter().copied(), is_due);
    if result.is_ok() {
        // The last save leaves nothing out.
        twins.count -= u64::from(twins.count > 0 && twins.saved_on == twins.game.played_tick());
        twins.checked = start;
        result = twins.reload();
    }
    twins.tally(result, |ticks| played.lead_to(shared.len() + ticks))
}

pub(super) fn is_periodic(sim: &Sim) -> bool {
    sim.played_tick().0.is_multiple_of(EVERY)
}

pub(super) fn beside_leg(viewing: &Viewing, leg: usize, is_thorough: bool) -> Tally {
    let (start, ticks) = viewing.leg(leg);
    let mut ticks = ticks.peekable();
    let first = ticks.peek().map_or(0, |&(index, _)| index);
    let mut twins = Twins::new(start);
    let result = twins.reload().and_then(|()| {
        // That moment is counted where it was come to.
        twins.count = 0;
        twins.run(ticks.map(|(_, input)| input), |sim, _| is_thorough || is_periodic(sim))
    });
    twins.tally(result, |ticks| viewing.lead_to(first + ticks))
}

struct Twins {
    game: Sim,
    twin: Sim,
    /// A state whose entities are known to come through a save whole.
    checked: Sim,
    /// The played tick on which the twin was last loaded.
    saved_on: Tick,
    stepped: usize,
    count: u64,
}

type Checked = Result<(), Box<FlawKind>>;

impl Twins {
    fn new(game: Sim) -> Self {
        let (twin, checked, saved_on) = (game.clone(), game.clone(), game.played_tick());
        Self { game, twin, checked, saved_on, stepped: 0, count: 0 }
    }

    fn run(
        &mut self,
        inputs: impl Iterator<Item = Input>,
        is_due: impl Fn(&Sim, Input) -> bool,
    ) -> Checked {
        for input in inputs {
            self.stepped += 1;
            // The game has been this way before, so if it stops now, that shows as a difference.
            _ = step(&mut self.game, input);
            step(&mut self.twin, input)
                .map_err(|why| unsavable(format!("the loaded game stopped: {why}")))?;
            if is_due(&self.game, input) {
                self.reload()?;
            }
        }
        Ok(())
    }

    /// Saves the twin, loads it, and compares it with the game.
    fn reload(&mut self) -> Checked {
        let reloaded = unless_panic(|| {
            let (loaded, warnings) = self.twin.reload_since(&self.checked)?;
            let is_same = loaded.agrees_with(&self.game)?;
            Ok::<_, SaveError>((loaded, warnings, is_same))
        });
        let reloaded = reloaded.map_err(|panic| unsavable(format!("a panic: {panic}")))?;
        let (loaded, warnings, is_same) = reloaded.map_err(|error| unsavable(error.to_string()))?;
        self.count += 1;
        if !is_same {
            return Err(self.difference(&loaded, warnings).into());
        }
        self.checked = std::mem::replace(&mut self.twin, loaded);
        self.saved_on = self.game.played_tick();
        Ok(())
    }

    fn difference(&self, loaded: &Sim, warnings: Vec<String>) -> FlawKind {
        let (other, saved_on, cause) = if agree(&self.game, &self.twin) {
            let lossy = || "a row that does not load what it saved".into();
            (loaded, self.game.played_tick(), warnings.into_iter().next().unwrap_or_else(lossy))
        } else {
            (&self.twin, self.saved_on, LEFT_OUT.into())
        };
        let first = Outcome::differences(&self.game, other).into_iter().next();
        let (path, [played, loaded]) = first.unwrap_or_default();
        FlawKind::Save { path, played, loaded, saved_on, cause }
    }

    /// `lead_to` gives the way to where the game stood after so many of its ticks.
    fn tally(self, result: Checked, lead_to: impl Fn(usize) -> Lead) -> Tally {
        let flaw =
            |kind: Box<_>| lead_to(self.stepped).flaw(oldest_cutscene(&self.game), *kind, &[]);
        let flaws = result.err().map(flaw).into_iter().collect();
        Tally { saves: self.count, flaws, ..Tally::default() }
    }
}

fn unsavable(message: String) -> FlawKind {
    FlawKind::Unsavable { message }
}
