//! Mistakes in a sequence's code, as values.

use std::fmt;
use std::panic::Location;

/// The first mistake of a tick.
///
/// The call that made it did nothing and returned `false` or zero; the rest of the tick ran.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fault {
    /// What went wrong.
    pub kind: FaultKind,
    /// The keys from the base down to the sequence at fault, joined by `/`.
    pub path: String,
    /// The call that went wrong.
    pub at: &'static Location<'static>,
}

/// What can go wrong in a tick.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum FaultKind {
    /// One key was used twice under one parent in one tick, most often by a loop with no key.
    #[error("opened twice in one tick; give each its own key with `s.key(..)`")]
    DuplicateKey,
    /// The key holds something else: another type of state, or a save that does not fit.
    #[error("the key holds something else: {0}")]
    StateMismatch(String),
    /// A cue, `once`, `latch` or `timestamp` was used where no sequence is open.
    #[error("no sequence is open here; put this inside `s.open(..)`")]
    NothingOpen,
    /// Sequences nest deeper than [`MAX_DEPTH`](crate::MAX_DEPTH).
    #[error("sequences nest more than {} deep", crate::MAX_DEPTH)]
    TooDeep,
    /// The store already holds [`MAX_LEN`](crate::MAX_LEN) entries.
    #[error("the store is full at {} entries; cancel the bases that never end", crate::MAX_LEN)]
    Full,
    /// A [skip](crate::Sequences::skip) reached its limit, given here in ticks.
    #[error("it has not ended after {0} skipped ticks")]
    Endless(u32),
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { kind, path, at } = self;
        if path.is_empty() {
            write!(f, "{at}: {kind}")
        } else {
            write!(f, "{at}: sequence `{path}`: {kind}")
        }
    }
}

impl std::error::Error for Fault {}
