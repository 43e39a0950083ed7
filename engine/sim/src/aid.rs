//! Options that change how a game plays. They come in with each tick's input, so a replay has
//! them, and they are no part of the state.

use serde::{Serialize, Serializer};

use crate::key_set::{Key, KeySet};
use crate::{Game, Registry};

/// A help that a player can turn on, such as `assist`. Each is off until they do.
///
/// A kit keeps it in a constant, and offers it to the player as a setting.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Aid(pub(crate) Key);

impl Aid {
    /// The aid called `name`.
    pub const fn new(name: &'static str) -> Self {
        Self(Key::new(name))
    }

    /// Its name in replays.
    pub const fn name(self) -> &'static str {
        self.0.name
    }
}

impl Serialize for Aid {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl Registry {
    /// Declares an aid, so that replays can name it. A setting for an aid does this itself.
    pub fn aid(&mut self, aid: Aid) {
        self.add_named(aid.name(), aid);
    }
}

impl Game {
    /// The aids that its kits declare.
    pub fn aids(&self) -> impl Iterator<Item = Aid> {
        self.registry().all().iter().map(|entry| entry.item)
    }
}

/// A set of aids.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Aids(KeySet<{ Aids::MAX }>);

impl Aids {
    /// How many aids a game's kits may declare.
    pub(crate) const MAX: usize = 16;

    /// Whether `aid` is one of them.
    pub fn contains(self, aid: Aid) -> bool {
        self.0.contains(aid.0)
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// These and `others`.
    #[must_use]
    pub fn with(self, others: impl Into<Self>) -> Self {
        Self(self.0.union(others.into().0))
    }
}

impl From<Aid> for Aids {
    fn from(aid: Aid) -> Self {
        Self(KeySet::EMPTY.with(aid.0))
    }
}

impl FromIterator<Aid> for Aids {
    fn from_iter<I: IntoIterator<Item = Aid>>(aids: I) -> Self {
        aids.into_iter().fold(Self::default(), Self::with)
    }
}
