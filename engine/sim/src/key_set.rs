//! Names that kits declare as constants, and small sets of them.
//!
//! A key comes from its name alone, as an event's does. So an [`Input`](crate::Input) stays plain
//! data that needs no game to be made, and kits need not agree on numbers.

use gw_content::Name;

/// A name, and its hash. The loader refuses kits that declare two names with one hash.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Key {
    pub name: &'static str,
    pub hash: u16,
}

impl Key {
    pub const fn new(name: &'static str) -> Self {
        Self { name, hash: (Name::hash_of(name) % u16::MAX as u64) as u16 + 1 }
    }
}

/// The hashes of up to `MAX` keys, from the greatest down, and then zeros.
///
/// The loader refuses kits that declare more than `MAX`, so every declared key has room.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct KeySet<const MAX: usize>([u16; MAX]);

impl<const MAX: usize> KeySet<MAX> {
    pub const EMPTY: Self = Self([0; MAX]);

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0[0] == 0
    }

    pub fn contains(self, key: Key) -> bool {
        self.0.contains(&key.hash)
    }

    pub const fn with(self, key: Key) -> Self {
        self.with_hash(key.hash)
    }

    pub fn union(self, others: Self) -> Self {
        others.hashes().fold(self, Self::with_hash)
    }

    #[inline]
    pub fn intersection(self, others: Self) -> Self {
        if self.is_empty() { self } else { self.keeping(|hash| others.0.contains(hash)) }
    }

    #[inline]
    pub fn difference(self, others: Self) -> Self {
        if self.is_empty() { self } else { self.keeping(|hash| !others.0.contains(hash)) }
    }

    #[inline(never)] // Nearly every set of a tick is empty.
    fn keeping(self, is_kept: impl Fn(&u16) -> bool) -> Self {
        let mut kept = Self::EMPTY;
        kept.0.iter_mut().zip(self.hashes().filter(is_kept)).for_each(|(to, hash)| *to = hash);
        kept
    }

    fn hashes(self) -> impl Iterator<Item = u16> {
        self.0.into_iter().take_while(|&hash| hash != 0)
    }

    const fn with_hash(mut self, mut hash: u16) -> Self {
        let mut at = 0;
        while at < MAX && hash != self.0[at] {
            if hash > self.0[at] {
                std::mem::swap(&mut hash, &mut self.0[at]);
            }
            at += 1;
        }
        self
    }
}

impl<const MAX: usize> Default for KeySet<MAX> {
    fn default() -> Self {
        Self::EMPTY
    }
}
