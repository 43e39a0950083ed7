//! Skipping by holding the button, which leaves a tap free to mean "next line".
//!
//! A Timeline asks for it with `holdToSkip`, and a player with either of two options.

use gw_frame::Setting;
use gw_sim::{Aid, Game, InputActions, PlainRow, State, Tick, Ticks};
use serde::{Deserialize, Serialize};

use super::Timeline;
use super::runs::cutscenes;
use super::skip::{self, can_skip, is_shared, skip_action};

/// How many played ticks after its press a hold skips.
pub const SKIP_HOLD_TIME: Ticks = Ticks(48);

/// With `hold_to_skip` on, a cutscene is skipped by holding the button, and a tap ends only its line.
pub const HOLD_TO_SKIP: Aid = Aid::new("hold_to_skip");
/// `lines_wait` is as [`HOLD_TO_SKIP`], and a cutscene's line stays until that tap.
pub const LINES_WAIT: Aid = Aid::new("lines_wait");

pub(super) const SETTINGS: [Setting; 2] = [
    Setting::for_aid("hold_to_skip", "Hold to skip", HOLD_TO_SKIP)
        .explained("A tap ends only the line. Hold to skip the scene.")
        .offered_when(has_cutscenes),
    Setting::for_aid("lines_wait", "Lines wait", LINES_WAIT)
        .explained("A scene's lines stay until you tap. Hold to skip it.")
        .offered_when(has_cutscenes),
];

fn has_cutscenes(game: &Game) -> bool {
    game.all::<Timeline>().any(|(_, timeline)| timeline.is_cutscene())
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct HoldToSkip {
    /// The played tick on which the skip that is being held was pressed.
    held_since: Option<Tick>,
}

impl PlainRow for HoldToSkip {
    const NAME: &str = "patience";
}

fn held_since(state: &State) -> Option<Tick> {
    state.player_side().row::<HoldToSkip>()?.held_since
}

/// Whether a hold has begun that may yet be a skip.
pub fn is_holding_skip(state: &State) -> bool {
    held_since(state).is_some()
}

/// Whether the skip must be held just now.
pub fn holds_to_skip(state: &State) -> bool {
    let side = state.player_side();
    side.has_aid(HOLD_TO_SKIP)
        || side.has_aid(LINES_WAIT)
        || cutscenes(state).any(|run| run.flags.hold_to_skip)
}

/// Hears a tick of a cutscene with its fresh presses, and says whether the player skips on it.
pub(super) fn is_skip(game: &Game, state: &mut State, pressed: InputActions) -> bool {
    let (now, skip) = (state.player_side().tick(), skip_action(game));
    let is_press =
        pressed.contains(skip) && skip::check(state, now, is_shared(game, pressed)).is_ok();
    if !holds_to_skip(state) {
        let_go(state);
        return is_press;
    }
    // Like a press, a hold counts only for the cutscenes that could be skipped when it began.
    let goes_on = |&since: &Tick| {
        state.player_side().held().contains(skip) && skip::check(state, since, false).is_ok()
    };
    let mut held_since = is_press.then_some(now).or(held_since(state).filter(goes_on));
    let is_complete = held_since.take_if(|since| now.since(*since) >= SKIP_HOLD_TIME).is_some();
    *state.player_side_mut().row_mut() = HoldToSkip { held_since };
    is_complete
}

pub(super) fn let_go(state: &mut State) {
    if is_holding_skip(state) {
        *state.player_side_mut().row_mut() = HoldToSkip::default();
    }
}

/// How much of a skip has been held, from 0 to 1, while there is a cutscene to skip by holding.
pub fn skip_hold(state: &State) -> Option<f32> {
    let held = held_since(state).map_or(Ticks(0), |since| state.player_side().tick().since(since));
    (holds_to_skip(state) && can_skip(state))
        .then(|| (held.0 as f32 / SKIP_HOLD_TIME.0 as f32).min(1.0))
}
