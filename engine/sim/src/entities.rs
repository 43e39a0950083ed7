//! The entities of one scene, and the ways to find them.

use std::hash::{BuildHasher, BuildHasherDefault};

use glam::{Vec2, Vec3Swizzles};
use gw_content::{Name, Prehashed};
use hashbrown::HashTable;
use smallvec::SmallVec;

use crate::Entity;
use crate::grid::Grid;

/// The entities of one scene, in the order of their ids: an order that owes nothing to history.
#[derive(Clone, Debug, Default)]
pub struct Entities {
    by_id: Vec<Entity>,
    /// Each entity's rank, which is its place in `by_id`, under the hash of its id.
    ranks: HashTable<u32>,
    /// The player's rank.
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
        self.by_id.get(self.rank_of(id)?)
    }

    /// The entity `id`, if it is alive.
    #[inline]
    pub fn get_mut(&mut self, id: &Name) -> Option<&mut Entity> {
        self.lend(self.rank_of(id)?)
    }

    /// As [`get_mut`](Self::get_mut), and quicker for one who keeps `rank`: where it was found last.
    #[inline(always)]
    pub fn get_mut_again(&mut self, id: &Name, rank: &mut usize) -> Option<&mut Entity> {
        if self.by_id.get(*rank).is_none_or(|found| found.id() != id) {
            *rank = self.new_rank_of(id)?;
        }
        self.lend(*rank)
    }

    /// The player. If several entities could be, it is the first by id.
    #[inline]
    pub fn player(&self) -> Option<&Entity> {
        self.by_id.get(self.player?)
    }

    /// Every entity, by id.
    #[inline]
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Entity> {
        self.by_id.iter()
    }

    /// Every entity, by id.
    #[inline]
    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Entity> {
        self.grid.clear();
        self.by_id.iter_mut()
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
        let (hash, is_player) = (hash_of(entity.id()), entity.is_player());
        match self.by_id.binary_search_by(|other| other.id().cmp(entity.id())) {
            Ok(rank) => {
                self.by_id[rank] = entity;
                self.find_player();
            }
            Err(rank) => {
                if rank < self.by_id.len() {
                    self.ranks.iter_mut().for_each(|it| *it += u32::from(*it as usize >= rank));
                }
                self.by_id.insert(rank, entity);
                let hash_at = |&rank: &u32| hash_of(self.by_id[rank as usize].id());
                self.ranks.insert_unique(hash, rank as u32, hash_at);
                self.player = self.player.map(|player| player + usize::from(rank <= player));
                if is_player {
                    self.find_player();
                }
            }
        }
        self.renew_grid();
    }

    pub(crate) fn remove(&mut self, id: &Name) -> Option<Entity> {
        let is_its = |&rank: &u32| self.by_id[rank as usize].id() == id;
        let rank = self.ranks.find_entry(hash_of(id), is_its).ok()?.remove().0 as usize;
        self.ranks.iter_mut().for_each(|other| *other -= u32::from(*other as usize > rank));
        let entity = self.by_id.remove(rank);
        if self.player == Some(rank) {
            self.find_player();
        } else {
            self.player = self.player.map(|player| player - usize::from(rank < player));
        }
        self.renew_grid();
        Some(entity)
    }

    fn find_player(&mut self) {
        self.player = self.by_id.iter().position(Entity::is_player);
    }

    #[inline]
    fn rank_of(&self, id: &Name) -> Option<usize> {
        let is_its = |&rank: &u32| self.by_id.get(rank as usize).is_some_and(|it| it.id() == id);
        self.ranks.find(hash_of(id), is_its).map(|&rank| rank as usize)
    }

    #[cold]
    fn new_rank_of(&self, id: &Name) -> Option<usize> {
        self.rank_of(id)
    }

    #[inline(always)]
    fn lend(&mut self, rank: usize) -> Option<&mut Entity> {
        if self.grid.is_in_use() {
            self.note_lent(rank);
        }
        self.by_id.get_mut(rank)
    }

    #[inline(never)]
    fn note_lent(&mut self, rank: usize) {
        if let Some(returned) = self.lent.replace(rank) {
            self.grid.follow(returned, self.by_id[returned].pos.xz());
        }
    }

    /// After the ranks have changed.
    fn renew_grid(&mut self) {
        if self.grid.is_in_use() {
            self.fill_grid();
        }
    }

    fn fill_grid(&mut self) {
        self.lent = None;
        self.grid.fill(self.by_id.iter().map(|entity| entity.pos.xz()));
    }
}

#[inline]
fn hash_of(id: &Name) -> u64 {
    BuildHasherDefault::<Prehashed>::new().hash_one(id)
}
