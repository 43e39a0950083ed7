//! Why a press did or did not skip.

use std::fmt;

use gw_core::{NoSkip, Timeline, check_skip, holds_to_skip, runs_of};
use gw_sim::{Game, Id, InputActions, State};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum PressResult {
    /// The press is on its way to the simulation.
    Pending,
    Skips(Id<Timeline>),
    NotTheSkip,
    InMenu,
    AlreadyHeld,
    Unheard,
    NoSkip(NoSkip),
    MustBeHeld,
}

impl PressResult {
    /// What a fresh press of the skip would do on the tick after `state`. `pressed` is all that it makes.
    pub fn of_next_tick(game: &Game, state: &State, pressed: InputActions) -> Self {
        match (check_skip(game, state, pressed), runs_of(state).find(|run| run.can_be_skipped)) {
            (Err(why), _) => Self::NoSkip(why),
            (Ok(()), Some(run)) if !holds_to_skip(state) => Self::Skips(run.timeline.clone()),
            (Ok(()), _) => Self::MustBeHeld,
        }
    }

    /// Of a press that is yet to be made: whether it would count, and that in words.
    pub fn status(&self) -> (bool, String) {
        let words = match self {
            Self::Skips(_) => "A fresh press skips now",
            Self::MustBeHeld => "A hold skips now",
            Self::NoSkip(NoSkip::TooEarly(wait)) => {
                &format!("Can be skipped in {:.1} s", wait.secs())
            }
            Self::NoSkip(NoSkip::AwaitsAnswer) => "Waiting for an answer",
            Self::NoSkip(NoSkip::Unskippable) => "Cannot be skipped",
            _ => "Over, and about to start again",
        };
        (matches!(self, Self::Skips(_) | Self::MustBeHeld), words.into())
    }
}

impl fmt::Display for PressResult {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let why = match self {
            Self::Pending => return f.write_str("…"),
            Self::Skips(id) => return write!(f, "skipped {id}"),
            Self::NoSkip(NoSkip::LatePress(wait)) => {
                let secs = wait.secs();
                return write!(
                    f,
                    "no skip: for {secs:.2} s more, this button may be meant for play"
                );
            }
            Self::NoSkip(NoSkip::TooEarly(wait)) => {
                return write!(f, "no skip: {:.2} s too early for skipAfterSec", wait.secs());
            }
            Self::MustBeHeld => return f.write_str("no skip yet: it must be held"),
            Self::NotTheSkip => "it is not bound to the skip",
            Self::InMenu => "the pause menu took it",
            Self::AlreadyHeld => "another key or button holds the skip",
            Self::Unheard => "no focus, or held as the pad came back",
            Self::NoSkip(NoSkip::NoCutscene) => "no cutscene is running",
            Self::NoSkip(NoSkip::Unskippable) => "this cutscene is not skippable",
            Self::NoSkip(NoSkip::AwaitsAnswer) => "the game is waiting for an answer",
        };
        write!(f, "no skip: {why}")
    }
}
