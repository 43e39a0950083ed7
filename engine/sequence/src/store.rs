//! The store, and the tick that lends it to sequences.

use std::cell::RefCell;
use std::fmt;
use std::panic::Location;

use crate::tree::{Tree, show};
use crate::{Close, Fault, FaultKind, Key, Seq};

/// How deep sequences may nest. A base is at depth 1.
pub const MAX_DEPTH: usize = 64;

/// How many entries a store may hold: see [`Sequences::len`].
pub const MAX_LEN: usize = 1 << 20;

/// The key under which [`Sequences::play`] and [`Sequences::skip`] open their base.
const MAIN: &str = "main";

/// All that sequences remember between ticks. A clone goes on exactly as the original does.
///
/// With the `serde` feature it can be saved in a self-describing format such as JSON, provided that
/// every key in it is [given](Seq::key) and all its state comes from `Seq::open_saved`; otherwise
/// saving is an error that names the sequence. Stores that hold the same sequences save the same
/// bytes, whatever their history.
#[derive(Clone, Default)]
pub struct Sequences {
    pub(crate) tree: Tree,
}

impl Sequences {
    /// Runs one tick of any number of sequences. Each that `run` opens directly is a *base*.
    ///
    /// A base that is not opened in a tick keeps its time. If `run` panics, the store is left empty.
    ///
    /// # Errors
    /// The tick's first [`Fault`], once `run` has returned.
    pub fn tick<R>(&mut self, run: impl FnOnce(Seq) -> R) -> Result<R, Fault> {
        self.tree.begin_tick();
        let lent = RefCell::new(std::mem::take(&mut self.tree));
        let result = run(Seq::outermost(&lent));
        self.tree = lent.into_inner();
        self.tree.end_tick().map_or(Ok(result), Err)
    }

    /// Runs one tick of a store with a single base, keyed `"main"`, and tells whether that ended.
    ///
    /// # Errors
    /// The tick's first [`Fault`].
    pub fn play<C: Into<Close>>(&mut self, body: impl FnOnce(Seq) -> C) -> Result<bool, Fault> {
        self.tick(|s| s.key(MAIN).open(body))
    }

    /// [Plays](Self::play) `body` from where it stands to its end, and returns the ticks that took.
    ///
    /// ```
    /// use gw_sequence::{Seq, Sequences, curve};
    ///
    /// fn fade(s: Seq, alpha: &mut f32) -> bool {
    ///     *alpha = s.progress(0..=30).map(1.0, 0.0, curve::smooth);
    ///     s.cue(30)
    /// }
    ///
    /// let (mut store, mut alpha) = (Sequences::default(), 1.0);
    /// store.play(|s| fade(s, &mut alpha))?;
    /// assert_eq!(store.skip(600, |s| fade(s, &mut alpha))?, 30);
    /// assert_eq!(alpha, 0.0);
    /// # Ok::<(), gw_sequence::Fault>(())
    /// ```
    ///
    /// # Errors
    /// The first [`Fault`] on the way, or [`FaultKind::Endless`] after `limit_ticks`. The sequence
    /// stays where it got to.
    #[track_caller]
    pub fn skip<C: Into<Close>>(
        &mut self,
        limit_ticks: u32,
        mut body: impl FnMut(Seq) -> C,
    ) -> Result<u32, Fault> {
        for ticks in 1..=limit_ticks {
            if self.play(&mut body)? {
                return Ok(ticks);
            }
        }
        let kind = FaultKind::Endless(limit_ticks);
        Err(Fault { kind, path: MAIN.into(), at: Location::caller() })
    }

    /// Whether a base with this key has begun and not ended.
    pub fn is_running<'k>(&self, key: impl Into<Key<'k>>) -> bool {
        self.tree.find(None, key.into().0).is_some()
    }

    /// Frees a base before its end, as when its owner is gone. Tells whether it was running.
    pub fn cancel<'k>(&mut self, key: impl Into<Key<'k>>) -> bool {
        self.tree.find(None, key.into().0).map(|base| self.tree.remove(base)).is_some()
    }

    /// Cancels every sequence. The store stays warm.
    pub fn clear(&mut self) {
        self.tree.clear();
    }

    /// How many entries it holds: sequences, running or done, with their latches and timestamps.
    pub fn len(&self) -> usize {
        self.tree.len()
    }

    /// Whether nothing is running.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }
}

impl fmt::Debug for Sequences {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut map = f.debug_map();
        for (path, node) in self.tree.sorted() {
            match &node.state {
                Some(slot) => map.entry(&show(&path), &(node.phase, slot.value())),
                None => map.entry(&show(&path), &node.phase),
            };
        }
        map.finish()
    }
}
