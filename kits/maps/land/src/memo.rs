//! Answers about the cells of a grid, kept because walkers and cameras ask for the same ones again and again.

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
        let entry = self.entry(cell);
        entry.answer().unwrap_or_else(|| entry.keep(work_out()))
    }

    #[inline]
    fn entry(&self, cell: IVec2) -> Entry<'_> {
        /// A tag has room for the cells up to this far from the origin.
        const FURTHEST: u32 = ACROSS << 14;
        let shifted = |part: i32| part.cast_unsigned().wrapping_add(FURTHEST);
        let (x, y) = (shifted(cell.x), shifted(cell.y));
        // No tag is zero, which an unused entry has.
        let tag = (x.max(y) < 2 * FURTHEST).then(|| 1 + ((x / ACROSS) << 15) + y / ACROSS);
        Entry { place: &self.0[(y % ACROSS * ACROSS + x % ACROSS) as usize], tag }
    }
}

struct Entry<'a> {
    place: &'a AtomicU64,
    tag: Option<u32>,
}

impl Entry<'_> {
    #[inline]
    fn answer(&self) -> Option<u32> {
        let kept = self.place.load(Relaxed);
        (self.tag == Some((kept >> 32) as u32)).then_some(kept as u32)
    }

    #[inline]
    fn keep(&self, answer: u32) -> u32 {
        if let Some(tag) = self.tag {
            self.place.store(u64::from(tag) << 32 | u64::from(answer), Relaxed);
        }
        answer
    }
}

/// A [`Memo`] of yes or no, which reaches four times as far: each entry has two bits for each cell
/// of a block of 4 by 4, to say whether the answer is known and what it is.
#[derive(Default)]
pub(crate) struct BitMemo(Memo);

impl BitMemo {
    /// What `work_out` gives, which must depend on nothing but `cell`.
    #[inline]
    pub fn recall(&self, cell: IVec2, work_out: impl FnOnce() -> bool) -> bool {
        let entry = self.0.entry(IVec2::new(cell.x >> 2, cell.y >> 2));
        let known = 1 << (2 * (4 * (cell.y & 3) + (cell.x & 3)));
        let (mut bits, yes) = (entry.answer().unwrap_or(0), known << 1);
        if bits & known == 0 {
            bits = entry.keep(bits | known | if work_out() { yes } else { 0 });
        }
        bits & yes != 0
    }
}
