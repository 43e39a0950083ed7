//! The compiled blocks of one type, and the quick way from an entity to its archetype's.

use gw_content::{Name, NameMap};

use crate::{Archetype, Block, Entity, Game};

/// The compiled blocks of one type, by the id of their document.
pub(crate) struct BlockShelf<B> {
    by_id: NameMap<B>,
    /// At each archetype's slot, its block's place in `by_id`.
    by_slot: Vec<Option<usize>>,
}

impl<B> Default for BlockShelf<B> {
    fn default() -> Self {
        Self { by_id: NameMap::default(), by_slot: Vec::new() }
    }
}

/// Every archetype's block `B`, for a system that asks about many entities.
pub struct Blocks<'a, B>(Option<&'a BlockShelf<B>>);

impl<B> Clone for Blocks<'_, B> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<B> Copy for Blocks<'_, B> {}

impl<'a, B> Blocks<'a, B> {
    /// That of `entity`'s archetype, if it has one. This takes no search.
    #[inline]
    pub fn of(self, entity: &Entity) -> Option<&'a B> {
        let BlockShelf { by_id, by_slot } = self.0?;
        let place = (*by_slot.get(entity.arch_slot())?)?;
        by_id.as_slice().get_index(place).map(|(_, block)| block)
    }
}

impl Game {
    /// The block `B` of the document `id`, if it has one.
    #[inline]
    pub fn block<B: Block>(&self, id: &Name) -> Option<&B> {
        self.data.get::<BlockShelf<B>>()?.by_id.get(id)
    }

    /// The block `B` of `entity`'s archetype, if it has one.
    #[inline]
    pub fn block_of<B: Block<Of = Archetype>>(&self, entity: &Entity) -> Option<&B> {
        self.blocks().of(entity)
    }

    /// Every archetype's block `B`.
    #[inline]
    pub fn blocks<B: Block<Of = Archetype>>(&self) -> Blocks<'_, B> {
        Blocks(self.data.get())
    }

    pub(crate) fn add_block<B: Block>(&mut self, id: Name, block: B) {
        let slot = self.named::<Archetype>(&id).map(|archetype| archetype.slot);
        let BlockShelf { by_id, by_slot } = self.data.get_or_default::<BlockShelf<B>>();
        let (place, _) = by_id.insert_full(id, block);
        if let Some(slot) = slot {
            by_slot.resize(by_slot.len().max(slot + 1), None);
            by_slot[slot] = Some(place);
        }
    }
}
