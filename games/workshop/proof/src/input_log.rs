//! The inputs that lead to a moment.

use std::sync::Arc;

use gw_app::Replay;
use gw_sim::{Game, Input, Phase, Sim, Tick};

use crate::mishap::unless_panic;

/// One input for each played tick, from the game's first.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct InputLog {
    /// Whether the game begins on its title or in play.
    pub phase: Phase,
    /// The input of tick 1, then of tick 2, and so on.
    pub inputs: Vec<Input>,
}

impl InputLog {
    /// A trail that has not left the start.
    pub fn new(phase: Phase) -> Self {
        Self { phase, inputs: Vec::new() }
    }

    /// The game before the first of these inputs.
    pub fn start(&self, game: &Arc<Game>) -> Sim {
        Sim::new(Arc::clone(game), self.phase)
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
        let before = self.inputs.iter().take(tick as usize);
        Self { phase: self.phase, inputs: before.chain(more).copied().collect() }
    }

    /// It as `--press` takes it, such as `1-60=right`, unless it leans on a stick.
    pub fn presses(&self, game: &Game) -> Option<Vec<String>> {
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
