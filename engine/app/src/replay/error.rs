//! Why a replay cannot be written, read or played.

use std::io::ErrorKind;
use std::path::PathBuf;

use gw_sim::{Fault, Game, Id, SaveError, Tick};

use super::file::VERSION;

/// Why a [`Replay`](super::Replay) cannot be written, read or played to its end.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReplayError {
    /// It is not a whole replay.
    #[error("it is damaged, or is not a replay: {0}")]
    Damaged(String),
    /// A later release wrote it.
    #[error("a newer release recorded it (format version {0}; this one reads up to {VERSION})")]
    Newer(u32),
    /// It belongs to another game.
    #[error("it is a replay of {recorded}, not of {played}")]
    OtherGame {
        /// The game that was recorded.
        recorded: Id<Game>,
        /// The game that it was given to.
        played: Id<Game>,
    },
    /// It holds an action that the game no longer has.
    #[error("it presses \"{0}\", and the game has no such action")]
    ActionGone(String),
    /// It has an option on that the game no longer has.
    #[error("it has \"{0}\" on, and the game has no such option")]
    AidGone(String),
    /// The disk is full or the folder cannot be written, say.
    #[error("cannot write {}: {}", .0.display(), .1)]
    Disk(PathBuf, ErrorKind),
    /// The state cannot be hashed, or the replay has no hashes.
    #[error("{0}")]
    Unsavable(String),
    /// The save that it begins from cannot be made or loaded.
    #[error("the save that it begins from is of no use: {0}")]
    Start(#[from] SaveError),
    /// The game no longer does what it did.
    #[error(
        "the game first differs from the recording on tick {tick}, in the {} \"{}\"",
        if rows.len() == 1 { "row" } else { "rows" },
        rows.join("\" and \"")
    )]
    Differs {
        /// The first played tick after which the state is not as recorded.
        tick: Tick,
        /// The rows that differ then, by name.
        rows: Vec<String>,
    },
    /// The game went past a limit.
    #[error(transparent)]
    Game(#[from] Fault),
}

impl From<serde_json::Error> for ReplayError {
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(error.to_string())
    }
}
