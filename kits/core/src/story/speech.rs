//! The words on the screen, whether a Timeline or a Dialogue put them there.

use gw_sim::{FilledText, Game, Name, State, Tick, Ticks};

use crate::story::choice::Answers;
use crate::story::dialogue;
use crate::story::timeline::holds_to_skip;
use crate::story::timeline::{LINES_WAIT, Line, Staging};

/// What is being said.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Speech {
    /// The words in the source language, less markup.
    pub text: String,
    /// The line with its key and its values, for a view to read.
    pub line: FilledText,
    /// The id of who says them.
    pub who: Option<Name>,
    /// When they began.
    pub since: Tick,
    /// For how long they have been typed, until the typewriter has finished.
    pub typed_for: Option<Ticks>,
    /// The byte of `text` that it has got to.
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
    pub(crate) fn new(line: FilledText, who: Option<Name>, since: Tick) -> Self {
        Self {
            text: line.to_string(),
            line,
            who,
            since,
            typed_for: None,
            untyped_from: None,
            awaits_press: false,
            can_be_hurried: false,
            answers: None,
            is_dialogue: false,
        }
    }

    /// The same, as far as it is typed on the tick `now`.
    pub(crate) fn typed(self, now: Tick) -> Self {
        let ticks = Ticks(now.since(self.since).0.saturating_add(1));
        let untyped_from = self.line.rich().untyped_from(ticks);
        Self { typed_for: untyped_from.map(|_| ticks), untyped_from, ..self }
    }

    /// A Timeline's line, which is typed only if its markup sets a pace.
    fn said(line: Line<'_>, state: &State) -> Self {
        let speech = Self::from(line);
        if speech.line.rich().is_paced() { speech.typed(state.tick()) } else { speech }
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
                    ..Self::said(line, state)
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
        staging.lines()[..count].iter().map(|&line| Self::said(line, state)).collect()
    }
}

impl From<Line<'_>> for Speech {
    fn from(line: Line<'_>) -> Self {
        let text = line.source.map_or_else(|| line.text.clone().into(), |(it, kept)| it.with(kept));
        Self::new(text, line.who.cloned(), line.since)
    }
}
