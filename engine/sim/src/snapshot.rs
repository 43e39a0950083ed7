//! The state as JSON, and its hash.

use std::fmt;

use serde::{Deserialize, Serialize, Serializer};
use serde_json::{Map, Value as Json};
use smallvec::SmallVec;
use xxhash_rust::xxh3::xxh3_64;

/// A digest of a game's state. It prints as sixteen hex digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct StateHash(u64);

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
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Snapshot(pub(crate) Map<String, Json>);

impl Snapshot {
    /// Each row, by name.
    pub fn rows(&self) -> &Map<String, Json> {
        &self.0
    }

    /// Each row, by name.
    pub fn into_rows(self) -> Map<String, Json> {
        self.0
    }

    /// The hash, which owes nothing to the order of any object's fields.
    pub fn hash(&self) -> StateHash {
        StateHash::of(&SortedFields(&self.0))
    }

    /// Each row's name and a hash of that row alone, for finding where two states part.
    pub fn into_row_hashes(self) -> impl Iterator<Item = (String, StateHash)> {
        self.0.into_iter().map(|(name, row)| (name, StateHash::of(&Sorted(&row))))
    }
}

impl StateHash {
    fn of(json: &impl Serialize) -> Self {
        Self(xxh3_64(&serde_json::to_vec(json).expect("JSON can be written as JSON")))
    }
}

/// JSON that is written with each object's fields in the order of their names.
struct Sorted<'a>(&'a Json);
struct SortedFields<'a>(&'a Map<String, Json>);

impl Serialize for Sorted<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            Json::Array(items) => serializer.collect_seq(items.iter().map(Sorted)),
            Json::Object(fields) => SortedFields(fields).serialize(serializer),
            plain => plain.serialize(serializer),
        }
    }
}

impl Serialize for SortedFields<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields: SmallVec<[_; 8]> =
            self.0.iter().map(|(name, value)| (name, Sorted(value))).collect();
        fields.sort_unstable_by_key(|&(name, _)| name);
        serializer.collect_map(fields)
    }
}
