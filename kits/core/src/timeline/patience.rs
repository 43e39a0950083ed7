//! Cutscenes for a player who has asked to skip by holding, or for lines that wait.
//!
//! With either aid on, a tap of `confirm` ends only the line that is shown, and the skip must be
//! held. Like a press, a hold counts only for the runs that could be skipped when it began.

use gw_frame::Setting;
use gw_sim::{Aid, Game, InputAction, PlainRow, State, Tick, Ticks};
use serde::{Deserialize, Serialize};

use super::runs::{any_can_be_skipped, runs};
use super::skip::can_skip;
use super::{Staging, Timeline, in_cutscene, skip_action};

/// How long the skip must be held.
const HOLD: Ticks = Ticks(48);

pub(super) const SETTINGS: [Setting; 2] = [
    Setting::for_aid("hold_to_skip", "Hold to skip", Aid::HoldToSkip)
        .explained("A tap ends only the line. Hold to skip the scene.")
        .offered_when(has_cutscenes),
    Setting::for_aid("lines_wait", "Lines wait", Aid::LinesWait)
        .explained("A scene's lines stay until you tap. Hold to skip it.")
        .offered_when(has_cutscenes),
];

fn has_cutscenes(game: &Game) -> bool {
    game.all::<Timeline>().any(|(_, timeline)| timeline.is_cutscene())
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Patience {
    /// When the skip that is being held was pressed.
    held_since: Option<Tick>,
    /// When the line that this tick's tap ends began.
    tapped_line: Option<Tick>,
}

impl PlainRow for Patience {
    const NAME: &str = "patience";
}

impl Patience {
    fn of(state: &State) -> Self {
        state.row().copied().unwrap_or_default()
    }
}

pub(super) fn is_on(state: &State) -> bool {
    state.controls().has_aid(Aid::HoldToSkip) || state.controls().has_aid(Aid::LinesWait)
}

/// Whether there is a hold or a tap to go on with, or to forget.
pub(super) fn is_pending(state: &State) -> bool {
    Patience::of(state) != Patience::default()
}

/// Hears this tick's input. If it completes a skip, gives the tick on which that was pressed.
pub(super) fn hear(game: &Game, state: &mut State, is_heard: bool) -> Option<Tick> {
    let (now, skip, controls) = (state.tick(), skip_action(game), *state.controls());
    let pressed = controls.is_pressed(skip).then_some(now);
    if !is_heard || !is_on(state) {
        if is_pending(state) {
            *state.row_mut() = Patience::default();
        }
        return pressed.filter(|_| is_heard);
    }

    let mut held_since = pressed
        .or(Patience::of(state).held_since)
        .filter(|&since| controls.is_held(skip) && any_can_be_skipped(state, since));
    let completed = held_since.take_if(|since| now.since(*since) >= HOLD);
    let is_tapped = controls.is_pressed(InputAction::CONFIRM)
        && runs(state).iter().any(|run| run.hears_presses(now));
    let tapped_line = Staging::of(state).line().filter(|_| is_tapped).map(|line| line.since);
    if tapped_line.is_some() || held_since == Some(now) {
        state.controls_mut().spend_presses();
    }
    *state.row_mut() = Patience { held_since, tapped_line };
    completed
}

/// Whether the player has just ended the line that began on `since`.
pub(super) fn is_line_ended(state: &State, since: Tick) -> bool {
    Patience::of(state).tapped_line == Some(since)
}

/// Whether lines stay until the player ends them. Those said during play never do.
pub(crate) fn do_lines_wait(state: &State) -> bool {
    state.controls().has_aid(Aid::LinesWait) && in_cutscene(state)
}

/// How much of a skip has been held, from 0 to 1, while there is a cutscene to skip by holding.
pub fn skip_hold(state: &State) -> Option<f32> {
    let now = state.tick();
    let held = Patience::of(state).held_since.map_or(Ticks(0), |since| now.since(since));
    (is_on(state) && can_skip(state)).then(|| (held.0 as f32 / HOLD.0 as f32).min(1.0))
}
