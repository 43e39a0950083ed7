//! Why a press did or did not skip.

use std::fmt;

use gw_core::{Staging, Timeline, is_talking, runs_of, skip_hold};
use gw_sim::{Game, Id, State, Ticks};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Verdict {
    /// The press is on its way to the simulation.
    Pending,
    Skips(Id<Timeline>),
    NotTheSkip,
    InMenu,
    AlreadyHeld,
    Unheard,
    NoCutscene,
    Unskippable,
    /// With how long there is still to go.
    TooEarly(Ticks),
    AwaitsAnswer,
    MustBeHeld,
}

impl Verdict {
    /// What a fresh press of the skip would do on the tick after `state`.
    pub fn of_next_tick(game: &Game, state: &State) -> Self {
        if let Some(run) = runs_of(state).find(|run| run.can_be_skipped) {
            let is_by_holding = skip_hold(state).is_some();
            return if is_by_holding {
                Self::MustBeHeld
            } else {
                Self::Skips(run.timeline.clone())
            };
        }
        if Staging::of(state).is_asking() || is_talking(state) {
            return Self::AwaitsAnswer;
        }
        let next = state.tick() + Ticks(1);
        let waits = runs_of(state).filter_map(|run| {
            let timeline = game.get(run.timeline).filter(|timeline| timeline.is_skippable())?;
            Some((run.started + timeline.skip_after()).since(next))
        });
        match waits.min() {
            Some(wait) => Self::TooEarly(wait),
            None if gw_core::in_cutscene(state) => Self::Unskippable,
            None => Self::NoCutscene,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let why = match self {
            Self::Pending => return f.write_str("…"),
            Self::Skips(id) => return write!(f, "skipped {id}"),
            Self::TooEarly(wait) => {
                return write!(f, "no skip: {:.2} s too early for skipAfterSec", wait.secs());
            }
            Self::MustBeHeld => return f.write_str("no skip yet: the options ask for a hold"),
            Self::NotTheSkip => "it is not bound to the skip",
            Self::InMenu => "the pause menu took it",
            Self::AlreadyHeld => "another key or button holds the skip",
            Self::Unheard => "no focus, or held as the pad came back",
            Self::NoCutscene => "no cutscene is running",
            Self::Unskippable => "this cutscene is not skippable",
            Self::AwaitsAnswer => "the game is waiting for an answer",
        };
        write!(f, "no skip: {why}")
    }
}
