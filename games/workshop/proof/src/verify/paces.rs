//! A viewing again, at each pace that a player can read at.

use gw_core::{HOLD_TO_SKIP, LINES_WAIT, Staging, is_line_waiting, is_watching};
use gw_sim::{Aid, InputAction};

use super::Viewing;
use super::compare::{Detour, Tally};

/// With the first, every line is hurried. With the second, every line is kept waiting.
pub(super) const PACES: [Aid; 2] = [HOLD_TO_SKIP, LINES_WAIT];

pub(super) fn try_pace(viewing: &Viewing, pace: Aid) -> Tally {
    let Some(start) = viewing.legs.first() else { return Tally::default() };
    let mut reader = Detour::new(viewing, (0, start), Some(pace));
    let mut has_waited = false;
    loop {
        let state = reader.sim.state();
        let lived = state.tick().since(start.state().tick()).0 as usize;
        let Some(&viewers) = viewing.inputs.get(lived) else { break };
        let input = if is_watching(state) {
            let wants_next = match pace {
                HOLD_TO_SKIP => Staging::of(state).line().is_some(),
                _ => std::mem::replace(&mut has_waited, is_line_waiting(state)),
            };
            let is_tap = wants_next && !state.player_side().held().contains(InputAction::CONFIRM);
            if is_tap { viewing.idle().holding(InputAction::CONFIRM) } else { viewing.idle() }
        } else {
            // Answers are given on the very game ticks that the viewer gave them on.
            let last = lived.checked_sub(1).map(|last| viewing.inputs[last].held());
            last.into_iter().for_each(|held| reader.sim.assume_held(held));
            viewers
        };
        if !reader.step(input) {
            break;
        }
    }
    reader.compare()
}
