//! The words on the screen, whether a Timeline or a Dialogue put them there.

use gw_sim::{Game, Name, State, Tick};

use crate::story::choice::Answers;
use crate::story::dialogue;
use crate::story::timeline::holds_to_skip;
use crate::story::timeline::{LINES_WAIT, Line, Staging};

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
    /// Whether a press would end them sooner.
    pub can_be_hurried: bool,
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
            can_be_hurried: false,
            answers: None,
            is_dialogue: false,
        }
    }

    /// What is shown now. Whatever hears the player's presses comes first: a Dialogue, then a question, then a line.
    pub fn of(game: &Game, state: &State) -> Option<Self> {
        dialogue::speech(game, state).or_else(|| {
            let staging = Staging::of(state);
            let line = || {
                let is_paced = Staging::of_cutscenes(state).line().is_some();
                staging.line().map(|line| Self {
                    awaits_press: is_paced && state.player_side().has_aid(LINES_WAIT),
                    can_be_hurried: is_paced && holds_to_skip(state),
                    ..Self::from(line)
                })
            };
            staging.question().or_else(line)
        })
    }

    /// The other lines that are being said meanwhile, in the order that they began.
    pub fn others(&self, state: &State) -> Vec<Self> {
        let staging = Staging::of(state);
        let is_latest_line = !self.is_dialogue && self.answers.is_none();
        let count = staging.lines().len().saturating_sub(is_latest_line.into());
        staging.lines()[..count].iter().copied().map(Self::from).collect()
    }
}

impl From<Line<'_>> for Speech {
    fn from(line: Line<'_>) -> Self {
        Self::new(line.text.to_string(), line.who.cloned(), line.since)
    }
}
