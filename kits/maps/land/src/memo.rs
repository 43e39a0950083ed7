//! Answers about the cells of a grid, kept because walkers ask for the same few on every tick.

use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use glam::IVec2;

/// Cells that are this many apart share a place, and the one that was asked about last has it.
const ACROSS: u32 = 64;

/// It only ever holds what would be worked out anyway, takes the same room on any land, and may be
/// shared between threads. An entry is an answer, below a tag that says whose it is.
pub(crate) struct Memo(Box<[AtomicU64]>);

impl Default for Memo {
    fn default() -> Self {
        Self((0..ACROSS * ACROSS).map(|_| AtomicU64::new(0)).collect())
    }
}

impl Memo {
    /// What `work_out` gives, which must depend on nothing but `cell`.
    #[inline]
    pub fn recall(&self, cell: IVec2, work_out: impl FnOnce() -> u32) -> u32 {
        /// A tag has room for the cells up to this far from the origin.
        const FURTHEST: u32 = ACROSS << 14;
        let shifted = |part: i32| part.cast_unsigned().wrapping_add(FURTHEST);
        let (x, y) = (shifted(cell.x), shifted(cell.y));
        // No tag is zero, which an unused entry has.
        let tag = (x.max(y) < 2 * FURTHEST).then(|| 1 + ((x / ACROSS) << 15) + y / ACROSS);
        let entry = &self.0[(y % ACROSS * ACROSS + x % ACROSS) as usize];
        let kept = entry.load(Relaxed);
        if tag == Some((kept >> 32) as u32) {
            return kept as u32;
        }
        let answer = work_out();
        if let Some(tag) = tag {
            entry.store(u64::from(tag) << 32 | u64::from(answer), Relaxed);
        }
        answer
    }
}
