//! The inputs that lead to a moment.

use std::fmt;
use std::sync::Arc;

use gw_app::Replay;
use gw_sim::{Game, Input, Phase, Sim, Tick};

use crate::mishap::unless_panic;

/// One input for each played tick, from the game's first or from a cutscene that was started by hand.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct InputLog {
    /// Whether the game begins on its title or in play.
    pub phase: Phase,
    /// The input of the first tick after its [start](Self::start), then of the second, and so on.
    pub inputs: Vec<Input>,
    origin: Option<Origin>,
}

/// A game that no inputs are known to lead to.
#[derive(Clone)]
struct Origin(Arc<Sim>);

impl PartialEq for Origin {
    fn eq(&self, other: &Self) -> bool {
        self.0.agrees_with(&other.0).unwrap_or(false)
    }
}

impl fmt::Debug for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a game at tick {}", self.0.played_tick())
    }
}

impl InputLog {
    /// A trail that has not left the start.
    pub fn new(phase: Phase) -> Self {
        Self { phase, inputs: Vec::new(), origin: None }
    }

    /// A trail that begins where `sim` stands.
    pub(crate) fn from_midway(sim: &Sim) -> Self {
        Self { origin: Some(Origin(sim.clone().into())), ..Self::new(sim.state().phase()) }
    }

    /// The game before the first of these inputs.
    pub fn start(&self, game: &Arc<Game>) -> Sim {
        let origin = self.origin.as_ref().map(|Origin(sim)| Sim::clone(sim));
        origin.unwrap_or_else(|| Sim::new(Arc::clone(game), self.phase))
    }

    /// The played tick of the last of them.
    pub fn last_tick(&self) -> Tick {
        Tick(self.tick_before().saturating_add(self.inputs.len() as u64))
    }

    fn tick_before(&self) -> u64 {
        self.origin.as_ref().map_or(0, |Origin(sim)| sim.played_tick().0)
    }

    /// This trail as far as `tick`.
    pub fn until(&self, tick: Tick) -> Self {
        self.fork(tick.0, &[])
    }

    /// It as a replay, which ends with any tick that fails or panics.
    pub fn replay(&self, game: &Arc<Game>) -> Replay {
        let mut sim = self.start(game);
        let mut replay = Replay::new(&sim);
        _ = unless_panic(|| self.inputs.iter().try_for_each(|&input| replay.step(&mut sim, input)));
        replay
    }

    /// This trail as far as `tick`, and then `more`.
    pub(crate) fn fork(&self, tick: u64, more: &[Input]) -> Self {
        let before = self.inputs.iter().take(tick.saturating_sub(self.tick_before()) as usize);
        let inputs = before.chain(more).copied().collect();
        Self { phase: self.phase, inputs, origin: self.origin.clone() }
    }

    /// It as `--press` takes it, such as `1-60=right`, unless it needs more than buttons.
    pub fn presses(&self, game: &Game) -> Option<Vec<String>> {
        if self.origin.is_some() {
            return None;
        }
        let (mut presses, mut tick) = (Vec::new(), 1);
        for stretch in self.inputs.chunk_by(PartialEq::eq) {
            let input = stretch[0];
            if Input::default().holding(input.held()) != input {
                return None;
            }
            let ticks = match stretch.len() {
                1 => tick.to_string(),
                length => format!("{tick}-{}", tick + length - 1),
            };
            let held = game.input_actions().filter(|&(action, _)| input.held().contains(action));
            presses.extend(held.map(|(_, name)| format!("{ticks}={name}")));
            tick += stretch.len();
        }
        Some(presses)
    }
}
