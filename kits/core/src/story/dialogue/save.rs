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
    /// The Dialogues that wait for this one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    waiting: Vec<SavedTalk>,
}

/// The ids of the open Dialogue's lines, and of the one that was to come next.
#[derive(Serialize, Deserialize)]
pub(super) struct Outline(#[serde(deserialize_with = "verbatim")] (Vec<Name>, Option<Name>));

pub(super) fn outline(game: &Game, state: &State) -> Option<Outline> {
    let talk = state.row::<Talking>()?.talk.as_ref()?;
    let lines = &game.get(&talk.dialogue)?.lines;
    let (index, _, line) = lines.get_full(&talk.line)?;
    let next = match &line.next {
        Next::Onward => lines.get_index(index + 1).map(|(id, _)| id.clone()),
        Next::Line(id) => Some(id.clone()),
        Next::End => None,
    };
    Some(Outline((lines.keys().cloned().collect(), next)))
}

impl Row for Talking {
    const NAME: &str = "dialogue";
    type Saved = SavedTalk;

    fn save(&self, game: &Game) -> Option<SavedTalk> {
        let save = |talk: &Talk| {
            let Talk { dialogue, cause, opened, line, at } = talk.clone();
            SavedTalk { dialogue, cause: cause.save(game), opened, line, at, waiting: Vec::new() }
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
        let Self { dialogue: id, cause, opened, line, mut at, .. } = self;
        let Some(dialogue) = cx.game().get(&id) else {
            cx.vanished(&id, "a Dialogue is closed");
            return None;
        };
        let mut line = cx.renamed_in(&id, &line);
        if !dialogue.lines.contains_key(&line) {
            let path = format!("{id}/{line}");
            let (ids, next) = outline.map_or_else(<_>::default, |Outline(outline)| outline);
            let ids: Vec<_> = ids.iter().map(|line| cx.renamed_in(&id, line)).collect();
            let next = next
                .map(|line| cx.renamed_in(&id, &line))
                .filter(|it| dialogue.lines.contains_key(it));
            if let Some(heir) = heir(&line, &ids, dialogue) {
                line = heir.clone();
            } else if let Some(next) = next {
                (line, at) = (next, Beat::Reached);
            } else {
                let loss = cx.vanished(&path, format_args!("{id} is closed"));
                loss.into_iter().for_each(|loss| loss.is_progress = ids.last() != Some(&line));
                return None;
            }
            cx.vanished(&path, format_args!("{id} goes on from another line"));
        }
        // A question whose choices have changed is put again.
        let choices = dialogue.lines.get(&line)?.choices.iter().map(|reply| &reply.choice);
        if let Beat::Waiting { since, chooser: Some(chooser) } = &at
            && !chooser.is_among(choices)
        {
            at = Beat::Typing { since: *since };
        }
        let cause = cause.load(cx.game()).keeping(&dialogue.fields_read);
        Some(Talk { dialogue: id, cause, opened, line, at })
    }
}

/// The new line that stands where `gone` did among the `old` ones, and so is that line under another id.
fn heir<'a>(gone: &Name, old: &[Name], dialogue: &'a Dialogue) -> Option<&'a Name> {
    let before = &old[..old.iter().position(|id| id == gone)?];
    let after = before
        .iter()
        .rev()
        .enumerate()
        .find_map(|(back, id)| Some(dialogue.lines.get_index_of(id)? + back + 1));
    let (id, _) = dialogue.lines.get_index(after.unwrap_or(before.len()))?;
    Some(id).filter(|id| !old.contains(id))
}
