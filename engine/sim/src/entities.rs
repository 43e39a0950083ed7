//! The entities of one scene, and the ways to find them.

use glam::{Vec2, Vec3Swizzles};
use gw_content::{Name, NameMap};
use smallvec::SmallVec;

use crate::Entity;
use crate::grid::Grid;

/// The entities of one scene, in the order of their ids: an order that owes nothing to history.
#[derive(Clone, Debug, Default)]
pub struct Entities {
    by_id: NameMap<Entity>,
    /// The player's rank: its place in `by_id`.
    player: Option<usize>,
    grid: Grid,
    /// The rank of the one that was last lent out to be changed. Only it can be where `grid` does not have it.
    lent: Option<usize>,
}

impl PartialEq for Entities {
    fn eq(&self, other: &Self) -> bool {
        self.iter().eq(other.iter())
    }
}

impl Entities {
    /// How many entities a scene may hold.
    pub const MAX: usize = 10_000;

    /// The entity `id`, if it is alive.
    #[inline]
    pub fn get(&self, id: &Name) -> Option<&Entity> {
        self.by_id.get(id)
    }

    /// The entity `id`, if it is alive.
    #[inline]
    pub fn get_mut(&mut self, id: &Name) -> Option<&mut Entity> {
        self.lend(self.by_id.get_index_of(id)?)
    }

    /// As [`get_mut`](Self::get_mut), and quicker for one who keeps `rank`: where it was found last.
    #[inline]
    pub fn get_mut_again(&mut self, id: &Name, rank: &mut usize) -> Option<&mut Entity> {
        if self.by_id.get_index(*rank).is_none_or(|(found, _)| found != id) {
            *rank = self.by_id.get_index_of(id)?;
        }
        self.lend(*rank)
    }

    /// The player. If several entities could be, it is the first by id.
    #[inline]
    pub fn player(&self) -> Option<&Entity> {
        self.by_id.get_index(self.player?).map(|(_, player)| player)
    }

    /// Every entity, by id.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Entity> {
        self.by_id.values()
    }

    /// Every entity, by id.
    #[inline]
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Entity> {
        self.grid.clear();
        self.by_id.values_mut()
    }

    /// Those that are `wanted` and at most `radius_m` from the point `[x, z]`, at any height, by id.
    ///
    /// `is_wanted` is asked in no fixed order.
    #[inline]
    pub fn near<F: Fn(&Entity) -> bool>(
        &self,
        at: Vec2,
        radius_m: f32,
        is_wanted: F,
    ) -> impl Iterator<Item = &Entity> {
        let mut ranks = SmallVec::<[u32; 32]>::new();
        let mut offer = |rank: usize, entity: &Entity| {
            if entity.pos.xz().distance_squared(at) <= radius_m * radius_m && is_wanted(entity) {
                ranks.push(rank as u32);
            }
        };
        let listed = self.grid.visit(at, radius_m, |rank| {
            if Some(rank) != self.lent {
                offer(rank, &self.by_id[rank]);
            }
        });
        match listed {
            Some(()) => self.lent.into_iter().for_each(|rank| offer(rank, &self.by_id[rank])),
            None => self.iter().enumerate().for_each(|(rank, entity)| offer(rank, entity)),
        }
        ranks.sort_unstable();
        ranks.into_iter().map(|rank| &self.by_id[rank as usize])
    }

    /// Has [`near`](Self::near) use a grid, so that its time does not grow with the scene.
    ///
    /// No answer changes. Call it on each tick on which many will ask, since [`iter_mut`](Self::iter_mut)
    /// and a clone both drop the grid.
    pub fn use_grid(&mut self) {
        if !self.grid.is_in_use() {
            self.fill_grid();
        }
    }

    pub(crate) fn insert(&mut self, entity: Entity) {
        let is_player = entity.is_player();
        let (rank, replaced) = self.by_id.insert_sorted(entity.id().clone(), entity);
        if is_player || replaced.is_some() {
            self.player = self.by_id.values().position(Entity::is_player);
        } else {
            self.player = self.player.map(|player| player + usize::from(rank <= player));
        }
        self.renew_grid();
    }

    pub(crate) fn remove(&mut self, id: &Name) -> Option<Entity> {
        let (rank, _, entity) = self.by_id.shift_remove_full(id)?;
        if self.player == Some(rank) {
            self.player = self.by_id.values().position(Entity::is_player);
        } else {
            self.player = self.player.map(|player| player - usize::from(rank < player));
        }
        self.renew_grid();
        Some(entity)
    }

    #[inline]
    fn lend(&mut self, rank: usize) -> Option<&mut Entity> {
        if self.grid.is_in_use()
            && let Some(returned) = self.lent.replace(rank)
        {
            self.grid.follow(returned, self.by_id[returned].pos.xz());
        }
        self.by_id.get_index_mut(rank).map(|(_, entity)| entity)
    }

    /// After the ranks have changed.
    fn renew_grid(&mut self) {
        if self.grid.is_in_use() {
            self.fill_grid();
        }
    }

    fn fill_grid(&mut self) {
        self.lent = None;
        self.grid.fill(self.by_id.values().map(|entity| entity.pos.xz()));
    }
}
