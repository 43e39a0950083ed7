//! Hearing the skip. It only marks runs; the runner does the rest on its turn.

use gw_sim::{Game, InputAction, State, Ticks};

use super::runs::{Runs, any_can_be_skipped, is_fast_forwarding};
use super::{SkipBy, Staging, patience};
use crate::is_talking;

/// A run that is still waiting this long into a fast-forward gets the ordinary skip.
const LONGEST_FAST_FORWARD: Ticks = Ticks(36_000);

pub(super) struct SkipAction(InputAction);

impl SkipAction {
    pub fn index(game: &Game) -> Self {
        Self(game.input_action("skip").unwrap_or(InputAction::CONFIRM))
    }
}

/// The action that skips: `skip` in a game that has one, and otherwise `confirm`.
pub fn skip_action(game: &Game) -> InputAction {
    game.index().map_or(InputAction::CONFIRM, |&SkipAction(action)| action)
}

/// While the player is being waited for, a press is an answer and no skip.
pub(super) fn is_heard(state: &State) -> bool {
    !is_talking(state) && !Staging::of(state).is_asking()
}

/// Comes first in the tick, so the only runs that it can mark are those that were running already.
pub(super) fn step(game: &Game, state: &mut State) {
    let (now, is_heard) = (state.tick(), is_heard(state));
    let pressed = patience::hear(game, state, is_heard);
    let mut is_spent = false;
    for run in state.row_mut::<Runs>().iter_mut() {
        let is_skipped = pressed.is_some_and(|pressed| run.can_be_skipped(pressed));
        let Some(body) = &mut run.body else { continue };
        match run.manner.skip_by {
            SkipBy::Finishing => body.scope.is_skipping |= is_skipped,
            SkipBy::FastForward if is_skipped => body.scope.hurried = Some(now),
            SkipBy::FastForward => {}
        }
        // A fast-forward takes no input, so it ends when anything at all waits for the player.
        let is_overdue = |since| now.since(since) >= LONGEST_FAST_FORWARD;
        if body.scope.hurried.take_if(|since| !is_heard || is_overdue(*since)).is_some() {
            body.scope.is_skipping = is_heard;
        }
        is_spent |= is_skipped;
    }
    if is_fast_forwarding(state) {
        state.controls_mut().ignore();
    } else if is_spent {
        state.controls_mut().spend_presses();
    }
}

/// Whether a press of the skip on the next tick would be one.
pub(super) fn can_skip(state: &State) -> bool {
    any_can_be_skipped(state, state.tick() + Ticks(1)) && is_heard(state)
}
