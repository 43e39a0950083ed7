//! The words on the screen, whether a Timeline or a Dialogue put them there.

use gw_sim::{Game, Name, State, Tick};

use crate::{Answers, Staging, dialogue};

/// What is being said.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Speech {
    /// The words.
    pub text: String,
    /// The id of who says them.
    pub who: Option<Name>,
    /// When they began.
    pub since: Tick,
    /// The byte of `text` that the typewriter has got to, until it has finished.
    pub untyped_from: Option<usize>,
    /// Whether they stay until the player presses on.
    pub awaits_press: bool,
    /// What the player may answer.
    pub answers: Option<Answers>,
    pub(crate) is_dialogue: bool,
}

impl Speech {
    pub(crate) fn new(text: String, who: Option<Name>, since: Tick) -> Self {
        Self {
            text,
            who,
            since,
            untyped_from: None,
            awaits_press: false,
            answers: None,
            is_dialogue: false,
        }
    }

    /// What is shown now. Whatever hears the player's presses comes first: a Dialogue, then a question, then a line.
    pub fn of(game: &Game, state: &State) -> Option<Self> {
        dialogue::speech(game, state).or_else(|| {
            let staging = Staging::of(state);
            let line = || {
                staging.line().map(|line| Self {
                    awaits_press: crate::timeline::do_lines_wait(state),
                    ..Self::new(line.text.to_string(), line.who.cloned(), line.since)
                })
            };
            staging.question(game).or_else(line)
        })
    }
}
