//! The open Dialogue in a save, and its place in a document that has been patched.

use gw_sim::{Game, Id, Name, Restore, Row, SavedCause, State, Tick, verbatim};
use serde::{Deserialize, Serialize};

use super::document::{Dialogue, Next};
use super::talk::{Beat, Talk, Talking};

pub(super) const OUTLINE: &str = "dialogue";

#[derive(Serialize, Deserialize)]
pub(super) struct SavedTalk {
    dialogue: Id<Dialogue>,
    cause: SavedCause,
    #[serde(default)]
    opened: Tick,
    #[serde(deserialize_with = "verbatim")]
    line: Name,
    at: Beat,
    #[serde(default, skip_serializing_if = "Vec::is_empty", deserialize_with = "verbatim")]
    order: Vec<Name>,
    /// The Dialogues that wait for this one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    waiting: Vec<SavedTalk>,
}

/// The open Dialogue as it was written.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct Outline {
    #[serde(deserialize_with = "verbatim")]
    lines: Vec<Name>,
    /// The line that was to come after the present one.
    #[serde(deserialize_with = "verbatim")]
    next: Option<Name>,
    /// The present line's, by which it can be known under another id.
    words: Option<String>,
}

pub(super) fn outline(game: &Game, state: &State) -> Option<Outline> {
    let talk = state.row::<Talking>()?.talk.as_ref()?;
    let written = &game.get(&talk.dialogue)?.lines;
    let line = written.get(&talk.line)?;
    let lines =
        if talk.order.is_empty() { written.keys().cloned().collect() } else { talk.order.clone() };
    let next = match &line.next {
        Next::Onward => lines.iter().skip_while(|&id| *id != talk.line).nth(1).cloned(),
        Next::Line(id) => Some(id.clone()),
        Next::End => None,
    };
    Some(Outline { lines, next, words: line.written().map(String::from) })
}

impl Row for Talking {
    const NAME: &str = "dialogue";
    type Saved = SavedTalk;

    fn save(&self, game: &Game) -> Option<SavedTalk> {
        let save = |talk: &Talk| {
            let Talk { dialogue, cause, opened, line, at, order } = talk.clone();
            SavedTalk {
                dialogue,
                cause: cause.save(game),
                opened,
                line,
                at,
                order,
                waiting: Vec::new(),
            }
        };
        Some(SavedTalk {
            waiting: self.waiting.iter().map(save).collect(),
            ..save(self.talk.as_ref()?)
        })
    }

    fn load(mut open: SavedTalk, cx: &mut Restore<'_>) -> Self {
        let waiting = std::mem::take(&mut open.waiting);
        let outline = cx.is_patched().then(|| cx.outline(OUTLINE)).flatten();
        let mut talking = Self::default();
        talking.waiting.extend(open.load(outline, cx));
        for mut talk in waiting {
            let first = cx.game().get(&talk.dialogue).and_then(|dialogue| dialogue.lines.first());
            talk.line = first.map_or(talk.line, |(id, _)| id.clone());
            talking.waiting.extend(talk.load(None, cx));
        }
        talking.talk = talking.waiting.pop_front();
        talking
    }
}

impl SavedTalk {
    fn load(self, outline: Option<Outline>, cx: &mut Restore<'_>) -> Option<Talk> {
        let Self { dialogue: id, cause, opened, line, mut at, mut order, .. } = self;
        let Some(dialogue) = cx.game().get(&id) else {
            cx.vanished(&id, "a Dialogue is closed");
            return None;
        };
        let mut line = cx.renamed_in(&id, &line);
        let Outline { lines: ids, next, words } = outline.unwrap_or_default();
        let mut ids: Vec<_> = ids.iter().map(|line| cx.renamed_in(&id, line)).collect();
        if !dialogue.lines.contains_key(&line) {
            let path = format!("{id}/{line}");
            let next = next
                .map(|line| cx.renamed_in(&id, &line))
                .filter(|it| dialogue.lines.contains_key(it));
            if let Some(heir) = heir(&line, words.as_deref(), &ids, dialogue) {
                ids.iter_mut().filter(|id| **id == line).for_each(|id| *id = heir.clone());
                line = heir.clone();
            } else if let Some(next) = next {
                (line, at) = (next, Beat::Reached);
            } else {
                let loss = cx.vanished(&path, format_args!("{id} is closed"));
                loss.into_iter().for_each(|loss| loss.is_progress = ids.last() != Some(&line));
                return None;
            }
            let loss = cx.vanished(&path, format_args!("{id} goes on from another line"));
            let is_heir = !matches!(at, Beat::Reached);
            loss.into_iter()
                .for_each(|it| it.successor = is_heir.then(|| Name::new(&format!("{id}/{line}"))));
        }
        if !ids.is_empty() {
            order = kept_order(ids, dialogue);
        }
        // A question whose choices have changed is put again.
        let choices = dialogue.lines.get(&line)?.choices.iter().map(|reply| &reply.choice);
        if let Beat::Waiting { since, chooser: Some(chooser) } = &at
            && !chooser.is_among(choices)
        {
            at = Beat::Typing { since: *since };
        }
        let cause = cause.load(cx.game()).keeping(&dialogue.fields_read);
        Some(Talk { dialogue: id, cause, opened, line, at, order })
    }
}

/// The lines of `dialogue` in their `old` order, so that none is met twice or missed, with each new one
/// after the line that it follows. It is empty if that is the order in which they are written.
fn kept_order(mut old: Vec<Name>, dialogue: &Dialogue) -> Vec<Name> {
    old.retain(|id| dialogue.lines.contains_key(id));
    let mut place = 0;
    for id in dialogue.lines.keys() {
        place = 1 + old.iter().position(|known| known == id).unwrap_or_else(|| {
            old.insert(place, id.clone());
            place
        });
    }
    if dialogue.lines.keys().eq(&old) { Vec::new() } else { old }
}

/// The new line that is `gone` under another id: it has its `words`, or else its place among the `old` ones.
fn heir<'a>(
    gone: &Name,
    words: Option<&str>,
    old: &[Name],
    dialogue: &'a Dialogue,
) -> Option<&'a Name> {
    let mut new = dialogue.lines.iter().filter(|(id, _)| !old.contains(id));
    if let Some((id, _)) = new.find(|(_, line)| words.is_some() && line.written() == words) {
        return Some(id);
    }
    let before = &old[..old.iter().position(|id| id == gone)?];
    let after = before
        .iter()
        .rev()
        .enumerate()
        .find_map(|(back, id)| Some(dialogue.lines.get_index_of(id)? + back + 1));
    let (id, _) = dialogue.lines.get_index(after.unwrap_or(before.len()))?;
    Some(id).filter(|id| !old.contains(id))
}
