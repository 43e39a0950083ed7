//! Whether a press is a skip. No scene may be lost by accident.

use gw_sim::{Game, Id, InputAction, InputActions, Name, PlainRow, State, Tick, Ticks};
use serde::{Deserialize, Serialize};

use super::Timeline;
use super::pace::is_watching;
use super::runs::{Run, cutscenes, in_cutscene};

/// For this long after a cutscene breaks into play, a press may well be a late jump.
const LATE_PRESS: Ticks = Ticks(30);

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

/// Why a press of the skip would be none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoSkip {
    /// There is nothing to skip.
    NoCutscene,
    /// A question, a Dialogue or another claim has the player's presses.
    AwaitsAnswer,
    /// One of the running cutscenes is not skippable.
    Unskippable,
    /// One has this much of its `skipAfterSec` still to go.
    TooEarly(Ticks),
    /// One has just broken into play, and for this long yet the button may have been meant for play.
    LatePress(Ticks),
}

/// Whether a fresh press of the skip on the next tick would be one, or begin the hold for one.
///
/// `pressed` is all that its button makes.
///
/// # Errors
/// Why it would not.
pub fn check_skip(game: &Game, state: &State, pressed: InputActions) -> Result<(), NoSkip> {
    check(state, state.player_side().tick() + Ticks(1), is_shared(game, pressed))
}

/// As [`check_skip`], for a button that does nothing else.
pub(super) fn can_skip(state: &State) -> bool {
    check(state, state.player_side().tick() + Ticks(1), false).is_ok()
}

/// Whether the button of `pressed` also does something in play.
pub(super) fn is_shared(game: &Game, pressed: InputActions) -> bool {
    !pressed.without(skip_action(game)).without(InputAction::CONFIRM).is_empty()
}

/// For a press on the played tick `pressed`.
pub(super) fn check(state: &State, pressed: Tick, is_shared: bool) -> Result<(), NoSkip> {
    if !in_cutscene(state) {
        Err(NoSkip::NoCutscene)
    } else if !is_watching(state) {
        Err(NoSkip::AwaitsAnswer)
    } else if cutscenes(state).any(|run| !run.flags.skippable) {
        Err(NoSkip::Unskippable)
    } else {
        check_age(state, pressed, is_shared)
    }
}

/// Whether this tick's press comes too soon to be meant for the cutscenes.
pub(super) fn is_too_early(game: &Game, state: &State, pressed: InputActions) -> bool {
    check_age(state, state.player_side().tick(), is_shared(game, pressed)).is_err()
}

fn check_age(state: &State, pressed: Tick, is_shared: bool) -> Result<(), NoSkip> {
    cutscenes(state).try_for_each(|run| {
        let arrival = Arrivals::of(state).iter().find(|arrival| arrival.is_of(run));
        let (began, broke_in) = arrival.map_or((run.started, false), |it| (it.played, it.broke_in));
        let (wait, why): (_, fn(_) -> _) = match run.flags.skip_after {
            None if broke_in && is_shared => (LATE_PRESS, NoSkip::LatePress),
            own => (own.unwrap_or_default().max(Ticks(1)), NoSkip::TooEarly),
        };
        match (began + wait).since(pressed) {
            Ticks(0) => Ok(()),
            left => Err(why(left)),
        }
    })
}

/// How each running cutscene came upon the player. One that is not here began on its game tick.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Arrivals(Vec<Arrival>);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Arrival {
    timeline: Id<Timeline>,
    #[serde(rename = "self")]
    this: Option<Name>,
    /// The played tick on which it started.
    played: Tick,
    /// Whether the player had control on the tick before.
    broke_in: bool,
}

impl PlainRow for Arrivals {
    const NAME: &str = "arrivals";
}

impl Arrivals {
    fn of(state: &State) -> &[Arrival] {
        state.player_side().row().map_or(&[], |Self(arrivals)| arrivals)
    }
}

impl Arrival {
    fn is_of(&self, run: &Run) -> bool {
        self.timeline == run.timeline && self.this == run.this
    }
}

/// Notes the cutscenes that have started since the game tick `before`, and forgets those that have ended.
pub(super) fn note_arrivals(state: &mut State, before: Tick, broke_in: bool) {
    if !in_cutscene(state) && Arrivals::of(state).is_empty() {
        return;
    }
    let Arrivals(mut arrivals) = std::mem::take(state.player_side_mut().row_mut());
    arrivals.retain(|it| cutscenes(state).any(|run| run.started <= before && it.is_of(run)));
    let played = state.player_side().tick();
    arrivals.extend(cutscenes(state).filter(|run| run.started > before).map(|run| Arrival {
        timeline: run.timeline.clone(),
        this: run.this.clone(),
        played,
        broke_in,
    }));
    *state.player_side_mut().row_mut() = Arrivals(arrivals);
}
