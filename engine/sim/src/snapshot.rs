//! The state as JSON text, and its hash.

use std::collections::BTreeMap;
use std::fmt;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Map, Value as Json};
use xxhash_rust::xxh3::xxh3_64;

use crate::row_text::RowText;

/// A digest of a game's state. It prints as sixteen hex digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StateHash(u64);

impl StateHash {
    /// The hash of a row whose text is `row`.
    pub fn of(row: &str) -> Self {
        Self(xxh3_64(row.as_bytes()))
    }
}

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl From<StateHash> for u64 {
    fn from(hash: StateHash) -> Self {
        hash.0
    }
}

/// The whole state by names, as JSON: the world, and each kit's row that is not empty.
///
/// A row is kept as text with no blanks and with each object's fields in the order of their names,
/// so two are equal when their bytes are.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Map<String, Json>")]
pub struct Snapshot(pub(crate) IndexMap<String, Box<RawValue>>);

impl Snapshot {
    /// Each row's name.
    pub fn row_names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str)
    }

    /// The row `name`, as text.
    pub fn row_text(&self, name: &str) -> Option<&str> {
        self.0.get(name).map(|row| row.get())
    }

    /// Each row, by name, as a tree.
    ///
    /// # Errors
    /// If a row nests too deeply to be read.
    pub fn rows(&self) -> serde_json::Result<Map<String, Json>> {
        self.0
            .iter()
            .map(|(name, row)| Ok((name.clone(), serde_json::from_str(row.get())?)))
            .collect()
    }

    /// The hash, which owes nothing to the order of any object's fields.
    pub fn hash(&self) -> StateHash {
        let rows = serde_json::to_vec(&BTreeMap::from_iter(&self.0));
        StateHash(xxh3_64(&rows.expect("JSON can be written as JSON")))
    }

    /// Each row's name and a hash of that row alone, for finding where two states part.
    pub fn into_row_hashes(self) -> impl Iterator<Item = (String, StateHash)> {
        self.0.into_iter().map(|(name, row)| (name, StateHash::of(row.get())))
    }
}

impl PartialEq for Snapshot {
    fn eq(&self, other: &Self) -> bool {
        let is_there = |name, text| other.0.get(name).is_some_and(|row| row.get() == text);
        self.0.len() == other.0.len() && self.0.iter().all(|(name, row)| is_there(name, row.get()))
    }
}

impl TryFrom<Map<String, Json>> for Snapshot {
    type Error = serde_json::Error;

    fn try_from(rows: Map<String, Json>) -> serde_json::Result<Self> {
        let sorted = |row| RowText::of(&row)?.sorted().into_raw();
        let rows = rows.into_iter().map(|(name, row)| Ok((name, sorted(row)?)));
        rows.collect::<Result<_, _>>().map(Self)
    }
}
