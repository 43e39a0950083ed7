//! Changes to documents. One description of each serves both to read a file and to rewrite it.

use std::collections::BTreeMap;
use std::fmt;
use std::ops::Range;

use serde_json::Value;

use crate::documents::Json;
use crate::source::{Patch, Source, Splice};
use crate::{Documents, Loc, layout};

/// One change to a game's documents, made whole or not at all. One with no edits is the author's to make.
#[derive(Clone, Debug)]
#[must_use]
pub struct Mend {
    pub(crate) what: String,
    pub(crate) changes_play: bool,
    edits: Vec<(Loc, Edit)>,
}

#[derive(Clone, Debug)]
enum Edit {
    RemoveField {
        key: Loc,
    },
    RemoveItem,
    AddField(String, Value),
    Push(Vec<Value>),
    Replace(Value),
    /// In bytes of a text, as it reads without its escapes.
    Rewrite(Vec<Splice>),
    /// In bytes of the file, whatever they are part of.
    Splice(Vec<Splice>),
    Move(String),
}

impl Mend {
    /// A change that an older game is read with. `what` tells of it, as in `remove "skipBy"`.
    pub fn new(what: impl Into<String>) -> Self {
        Self { what: what.into(), changes_play: true, edits: Vec::new() }
    }

    /// A change that an older game plays the same without, and so is only ever written.
    pub fn tidy(what: impl Into<String>) -> Self {
        Self { changes_play: false, ..Self::new(what) }
    }

    /// It takes out the field whose name is at `key`, and whose value is at `value`.
    pub fn remove_field(self, key: Loc, value: Loc) -> Self {
        self.edit(value, Edit::RemoveField { key })
    }

    /// It takes `item` out of its list.
    pub fn remove_item(self, item: Loc) -> Self {
        self.edit(item, Edit::RemoveItem)
    }

    /// It gives `object` a new field: its first, but for `$schema`, `kind` and `id`.
    pub fn add_field(self, object: Loc, name: &str, value: impl Into<Value>) -> Self {
        self.edit(object, Edit::AddField(name.into(), value.into()))
    }

    /// It adds `items` to the end of `list`.
    pub fn push(self, list: Loc, items: impl IntoIterator<Item = impl Into<Value>>) -> Self {
        self.edit(list, Edit::Push(items.into_iter().map(Into::into).collect()))
    }

    /// It puts `value` in place of the one at `at`.
    pub fn replace(self, at: Loc, value: impl Into<Value>) -> Self {
        self.edit(at, Edit::Replace(value.into()))
    }

    /// It replaces some bytes of the text at `text`, for each of `parts`.
    pub fn rewrite(
        self,
        text: Loc,
        parts: impl IntoIterator<Item = (Range<usize>, impl Into<String>)>,
    ) -> Self {
        let parts = parts.into_iter().map(|(part, with)| (part, with.into()));
        self.edit(text, Edit::Rewrite(parts.collect()))
    }

    /// It gives the file that `at` is in another name within the game's folder.
    pub fn move_file(self, at: Loc, to: impl Into<String>) -> Self {
        self.edit(at, Edit::Move(to.into()))
    }

    /// It puts `text` before the byte `before` of the file that `at` is in.
    pub fn insert(self, at: Loc, before: usize, text: String) -> Self {
        self.splice(at, vec![(before..before, text)])
    }

    pub(crate) fn splice(self, at: Loc, splices: Vec<Splice>) -> Self {
        self.edit(at, Edit::Splice(splices))
    }

    fn edit(mut self, at: Loc, edit: Edit) -> Self {
        self.edits.push((at, edit));
        self
    }

    pub(crate) fn has_edits(&self) -> bool {
        !self.edits.is_empty()
    }

    /// Whether it is a [`new`](Self::new) one, and not a [`tidy`](Self::tidy) one.
    pub fn changes_play(&self) -> bool {
        self.changes_play
    }
}

/// A [`Mend`] that was made.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub struct Change {
    /// The file, by the name that its author gave it.
    pub file: String,
    /// The author's line, from 1.
    pub line: usize,
    /// What was done.
    pub what: String,
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:{}: {}", self.file, self.line, self.what)
    }
}

/// A file as mends have left it.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct MendedFile {
    /// Its name in the game's folder.
    pub file: String,
    /// The name that it should have, if that is another.
    pub moved_to: Option<String>,
    /// Its content.
    pub bytes: Vec<u8>,
}

impl Documents {
    /// Makes `mends`, and says which. One that clashes with an earlier one is left for another round.
    ///
    /// The trees no longer match their text then: read the files [`again`](Self::again).
    pub fn mend<'a>(&mut self, mends: impl IntoIterator<Item = &'a Mend>) -> Vec<Change> {
        let (mut patches, mut changes) = (BTreeMap::<usize, Patch>::new(), Vec::new());
        for mend in mends {
            let Some(&(first, _)) = mend.edits.first() else { continue };
            let splices = mend.edits.iter().map(|(at, edit)| {
                let splices = self.splices(*at, edit)?.into_iter();
                Some(splices.map(|splice| (self.node(*at).source, splice)).collect::<Vec<_>>())
            });
            let Some(splices) = splices.collect::<Option<Vec<_>>>() else { continue };
            let has_room = |(source, splice): &(usize, Splice)| {
                patches.get(source).is_none_or(|patch| patch.has_room_for(splice))
            };
            if !splices.iter().flatten().all(has_room) {
                continue;
            }
            for (source, splice) in splices.into_iter().flatten() {
                let patch = patches.entry(source).or_default();
                // A mend may name one spot twice.
                if patch.has_room_for(&splice) {
                    patch.add(splice);
                }
            }
            for (at, edit) in &mend.edits {
                if let Edit::Move(to) = edit {
                    let source = self.node(*at).source;
                    self.sources[source].moved_to = Some(to.clone());
                }
            }
            let (file, line) = (self.file_of(first).to_owned(), self.line_of(first));
            changes.push(Change { file, line, what: mend.what.clone() });
        }
        patches.into_iter().for_each(|(source, patch)| self.sources[source].patch(patch));
        changes
    }

    /// A fresh start, in which each file that has been mended is parsed as it now reads.
    #[must_use]
    pub fn again(self) -> Self {
        let mended = self.sources.into_iter().filter(Source::is_mended);
        let mut fresh = Self::default();
        fresh.mended = self.mended;
        fresh.mended.extend(mended.map(|source| (source.file.clone(), source)));
        fresh
    }

    /// Each file that has been mended.
    pub fn mended_files(&self) -> Vec<MendedFile> {
        let mended = self.sources.iter().filter(|source| source.is_mended());
        let as_file = |source: &Source| MendedFile {
            file: source.file.clone(),
            moved_to: source.moved_to.clone(),
            bytes: source.to_bytes(),
        };
        mended.map(as_file).collect()
    }

    /// The name that the file which `at` is in has, or is given by a mend.
    pub fn destination_of(&self, at: Loc) -> &str {
        let source = &self.sources[self.node(at).source];
        source.moved_to.as_ref().unwrap_or(&source.file)
    }

    /// What makes `edit` at `at`, unless what is there is of another shape.
    fn splices(&self, at: Loc, edit: &Edit) -> Option<Vec<Splice>> {
        let (json, bytes) = (self.text_of(at), self.node(at).bytes.clone());
        let start = |member: Loc| self.node(member).bytes.start;
        let splice = match (edit, self.json(at)) {
            (Edit::Splice(splices), _) => return Some(splices.clone()),
            _ if self.is_imported(at) => return None,
            (Edit::Move(_), _) => return Some(Vec::new()),
            (Edit::Rewrite(parts), Json::Text(_)) => {
                let written = parts.iter().map(|(part, with)| {
                    Some((self.bytes_within(at, part.clone())?, layout::escape(with)))
                });
                return written.collect();
            }
            (Edit::RemoveField { key }, _) => layout::remove(json, start(*key)..bytes.end),
            (Edit::RemoveItem, _) => layout::remove(json, bytes),
            (Edit::Replace(value), _) => (bytes, value.to_string()),
            (Edit::Push(more), Json::List(items)) => {
                let more: Vec<_> = more.iter().map(Value::to_string).collect();
                layout::append(json, bytes, items.last().copied().map(start), &more.join(", "))
            }
            (Edit::AddField(name, value), Json::Object(fields)) => {
                let field = format!("\"{}\": {value}", layout::escape(name));
                // The hole for a missing field is written nowhere.
                let mut keys =
                    fields.iter().map(|(key, _)| key).filter(|key| start(key.at) > bytes.start);
                let last = keys.clone().next_back().map(|key| start(key.at));
                match keys.find(|key| !["$schema", "kind", "id"].contains(&key.as_str())) {
                    Some(next) => layout::insert(json, start(next.at), &field),
                    None => layout::append(json, bytes, last, &field),
                }
            }
            _ => return None,
        };
        Some(vec![splice])
    }

    /// Where the bytes `part` of the text at `at` are written in its file.
    pub(crate) fn bytes_within(&self, at: Loc, part: Range<usize>) -> Option<Range<usize>> {
        let bytes = self.node(at).bytes.clone();
        if self.is_imported(at) {
            let within = bytes.start + part.start..bytes.start + part.end;
            return (within.end <= bytes.end).then_some(within);
        }
        let Json::Text(text) = self.json(at) else { return None };
        let literal = self.text_of(at).get(bytes.clone())?;
        let place = |byte| bytes.start + layout::offset_in(literal, text, byte);
        Some(place(part.start)..place(part.end))
    }
}
