//! Options that change how a game plays. They come in with each tick's input, so a replay has
//! them, and they are no part of the state.

use serde::{Deserialize, Serialize};

/// A help that a player can turn on. Each is off until they do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Aid {
    /// The player cannot be defeated.
    Assist,
    /// A cutscene is skipped by holding the button, and a tap ends only its line.
    HoldToSkip,
    /// As [`HoldToSkip`](Self::HoldToSkip), and a cutscene's line stays until that tap.
    LinesWait,
}

impl Aid {
    /// Every aid.
    pub const ALL: [Self; 3] = [Self::Assist, Self::HoldToSkip, Self::LinesWait];
}

/// A set of aids. It is written as a list of their names.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<Aid>", into = "Vec<Aid>")]
pub struct Aids(u8);

impl Aids {
    /// Whether `aid` is one of them.
    pub fn contains(self, aid: Aid) -> bool {
        self.0 & Self::from(aid).0 != 0
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0 == 0
    }

    /// These and `others`.
    #[must_use]
    pub fn with(self, others: impl Into<Self>) -> Self {
        Self(self.0 | others.into().0)
    }
}

impl From<Aid> for Aids {
    fn from(aid: Aid) -> Self {
        Self(1 << aid as u8)
    }
}

impl FromIterator<Aid> for Aids {
    fn from_iter<I: IntoIterator<Item = Aid>>(aids: I) -> Self {
        aids.into_iter().fold(Self::default(), Self::with)
    }
}

impl From<Vec<Aid>> for Aids {
    fn from(aids: Vec<Aid>) -> Self {
        aids.into_iter().collect()
    }
}

impl From<Aids> for Vec<Aid> {
    fn from(aids: Aids) -> Self {
        Aid::ALL.into_iter().filter(|&aid| aids.contains(aid)).collect()
    }
}
