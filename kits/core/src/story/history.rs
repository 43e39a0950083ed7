//! The lines that the player has met, skipped ones included, and the answers that they gave.
//!
//! It is on the player's side: saved, and no part of the hash.

use std::collections::VecDeque;
use std::sync::Arc;

use gw_frame::{PastLine, RegisterHistory};
use gw_sim::{FilledText, Filling, Game, LocalizedText, Name, NameMap, Registry, Restore};
use gw_sim::{Row, State};
use serde::{Deserialize, Serialize};

use crate::story::speaker::shown_as;
use crate::story::speech::{Delivery, Said};

/// The oldest give way to any more.
const MAX_LINES: usize = 200;
/// A remark in passing is left out if it is among this many of the latest, or a patrol would crowd out the story.
const RECENT_LINES: usize = 8;

pub(crate) fn register(kit: &mut Registry) {
    kit.player_row::<History>();
    kit.index(Texts::index);
    kit.history(|state| state.player_side().row().map(|History(lines)| &**lines));
}

/// Shared between clones of the state, which tools make by the thousand.
#[derive(Clone, Default)]
pub(crate) struct History(Arc<VecDeque<PastLine>>);

impl History {
    pub fn add_line(game: &Game, state: &mut State, said: &Said) {
        let History(lines) = state.player_side_mut().row_mut();
        let is_repeat = matches!(said.delivery, Delivery::Timed { in_cutscene: false, .. })
            && lines.iter().rev().take(RECENT_LINES).any(|it| it.text == said.line);
        if !is_repeat && !said.line.filling.text.is_empty() {
            let speaker = said.who.as_ref().map(|who| shown_as(game, state, who));
            Self::add(state, PastLine { speaker, text: said.line.clone(), is_answer: false });
        }
    }

    pub fn add_answer(state: &mut State, text: FilledText) {
        Self::add(state, PastLine { speaker: None, text, is_answer: true });
    }

    fn add(state: &mut State, line: PastLine) {
        let History(lines) = state.player_side_mut().row_mut();
        let lines = Arc::make_mut(lines);
        lines.drain(..(lines.len() + 1).saturating_sub(MAX_LINES));
        lines.reserve_exact(MAX_LINES - lines.len());
        lines.push_back(line);
    }
}

/// Every text of the game, by its key.
struct Texts(NameMap<LocalizedText>);

impl Texts {
    fn index(game: &Game) -> Self {
        Self(game.texts().map(|(text, ..)| (text.key().clone(), text.clone())).collect())
    }
}

#[derive(Serialize, Deserialize)]
pub(crate) struct SavedLine {
    #[serde(default, skip_serializing_if = "Option::is_none")]
    speaker: Option<SavedText>,
    text: SavedText,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_answer: bool,
}

#[derive(Serialize, Deserialize)]
struct SavedText(Name, Filling);

impl SavedText {
    fn of(text: &FilledText) -> Self {
        Self(text.text.key().clone(), text.filling.clone())
    }

    /// A line that a patch has removed keeps the words that it had.
    fn load(self, game: &Game) -> FilledText {
        let Self(key, filling) = self;
        let text = game.index().and_then(|Texts(texts)| texts.get(&key));
        text.map_or_else(|| filling.text.clone().into(), |text| text.with(Some(&filling)))
    }
}

impl Row for History {
    const NAME: &str = "history";
    type Saved = Vec<SavedLine>;

    fn save(&self, _: &Game) -> Option<Self::Saved> {
        let save = |line: &PastLine| SavedLine {
            speaker: line.speaker.as_ref().map(SavedText::of),
            text: SavedText::of(&line.text),
            is_answer: line.is_answer,
        };
        (!self.0.is_empty()).then(|| self.0.iter().map(save).collect())
    }

    fn is_saved_like(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0 == other.0
    }

    fn load(saved: Self::Saved, cx: &mut Restore<'_>) -> Self {
        let (game, excess) = (cx.game(), saved.len().saturating_sub(MAX_LINES));
        let load = |SavedLine { speaker, text, is_answer }| PastLine {
            speaker: speaker.map(|it| it.load(game)),
            text: text.load(game),
            is_answer,
        };
        Self(Arc::new(saved.into_iter().skip(excess).map(load).collect()))
    }
}
