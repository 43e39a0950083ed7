//! The skip from each tick of a viewing.
//!
//! Playing each one out would take the square of the cutscene's length. But a skip whose first game
//! tick leaves the viewer's state goes on just as the next tick's skip does. So only the first of a
//! stretch is played out, and of each other only that one tick.

use gw_core::{SKIP_HOLD_TIME, holds_to_skip, is_watching, skip_action, skip_now};
use gw_sim::{Input, Sim, Ticks};

use super::Viewing;
use super::compare::{Detour, Tally, agree};
use super::viewing::Press;
use crate::mishap::{step, unless_panic};

/// For each tick of a leg, what came of its skip, if that had to be played out.
pub(super) fn try_leg(viewing: &Viewing, leg: usize) -> impl Iterator<Item = Option<Tally>> {
    let (mut watcher, ticks) = viewing.leg(leg);
    let mut is_flawed = false;
    ticks.map(move |(index, input)| {
        // One flaw is enough for a leg, and a kit that makes every tick differ must not take for ever.
        let press = if is_flawed { Press::NoSkip } else { viewing.presses[index] };
        let before = (press != Press::NoSkip).then(|| watcher.clone());
        // The viewer has been this way before, and did not fail.
        _ = step(&mut watcher, input);
        let before =
            before.filter(|it| press == Press::First || !begins_alike(viewing, it, &watcher))?;
        let tally = play_out(viewing, index, &before);
        is_flawed = press == Press::Later && !tally.flaws.is_empty();
        Some(tally)
    })
}

fn press(viewing: &Viewing) -> Input {
    viewing.idle().holding(skip_action(viewing.end.game()))
}

/// Whether the first game tick of a skip from `before` leaves what the `watcher`'s did.
fn begins_alike(viewing: &Viewing, before: &Sim, watcher: &Sim) -> bool {
    let mut skipper = before.clone();
    let stepped = unless_panic(|| {
        skipper.step_with(press(viewing), |tick| {
            tick.stop_after(Ticks(1));
            // A hold can come to its end on any tick.
            if holds_to_skip(tick.state) { skip_now(tick) } else { tick.pace() }
        })
    });
    matches!(stepped, Ok(Ok(()))) && agree(watcher, &skipper)
}

/// Skips as a player would after `ticks` of `viewing`, which leave `before`, and compares.
pub(super) fn play_out(viewing: &Viewing, ticks: usize, before: &Sim) -> Tally {
    let mut skipper = Detour::new(viewing, (ticks, before), None);
    for _ in 0..=SKIP_HOLD_TIME.0 {
        let is_on = skipper.step(press(viewing));
        if !is_on || skipper.sim.state().is_cut() || !is_watching(skipper.sim.state()) {
            break;
        }
    }
    skipper.compare()
}
