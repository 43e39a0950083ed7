//! Which entities stand in each square of the ground, so that one in a crowd need not look at all the rest.

use std::iter::successors;

use glam::{IVec2, Vec2};

const SIDE_M: f32 = 2.0;
/// The grid repeats after this many squares, so it covers any ground in the same room.
const ACROSS: i32 = 64;
/// A look that is broader than this many squares is no quicker than a look at every entity.
const MAX_SPAN: u32 = 24;

/// Entities by their ranks, in a linked list for each square. An empty one is not in use.
#[derive(Debug, Default)]
pub(crate) struct Grid {
    /// The first entity of each square.
    firsts: Vec<Option<u32>>,
    links: Vec<Link>,
}

/// An entity's square, and the next entity in it.
#[derive(Clone, Copy, Debug)]
struct Link {
    square: usize,
    next: Option<u32>,
}

/// It only holds what the entities would say anyway, so a clone begins without.
impl Clone for Grid {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl Grid {
    #[inline]
    pub fn is_in_use(&self) -> bool {
        !self.firsts.is_empty()
    }

    #[inline]
    pub fn clear(&mut self) {
        self.firsts.clear();
        self.links.clear();
    }

    /// Lists the entities afresh, which are at `places` in the order of their ranks.
    pub fn fill(&mut self, places: impl Iterator<Item = Vec2>) {
        self.clear();
        self.firsts.resize((ACROSS * ACROSS) as usize, None);
        for (rank, at) in (0..).zip(places) {
            let square = square_of(cell_of(at));
            self.links.push(Link { square, next: self.firsts[square].replace(rank) });
        }
    }

    /// Takes note that the entity of this rank is now `at` a place.
    pub fn follow(&mut self, rank: usize, at: Vec2) {
        let (old, square) = (self.links[rank], square_of(cell_of(at)));
        if square == old.square {
            return;
        }
        let before = self.listed(old.square).take_while(|&other| other != rank).last();
        match before {
            Some(before) => self.links[before].next = old.next,
            None => self.firsts[old.square] = old.next,
        }
        self.links[rank] = Link { square, next: self.firsts[square].replace(rank as u32) };
    }

    /// Visits once the rank of each entity within `radius_m` of `at`, and perhaps of more. With
    /// `None` it has visited none, and every entity must be looked at.
    #[inline]
    pub fn visit(&self, at: Vec2, radius_m: f32, mut visit: impl FnMut(usize)) -> Option<()> {
        /// Makes up for the rounding in the caller's own measure.
        const SLACK: f32 = 1.001;
        let reach_m = self.is_in_use().then_some(radius_m.abs() * SLACK)?;
        let [min, max] = [cell_of(at - reach_m), cell_of(at + reach_m)];
        (min.chebyshev_distance(max) < MAX_SPAN).then(|| {
            for y in min.y..=max.y {
                for x in min.x..=max.x {
                    self.listed(square_of(IVec2::new(x, y))).for_each(&mut visit);
                }
            }
        })
    }

    #[inline]
    fn listed(&self, square: usize) -> impl Iterator<Item = usize> {
        let ranks = successors(self.firsts[square], |&rank| self.links[rank as usize].next);
        ranks.map(|rank| rank as usize)
    }
}

/// It rounds towards zero, which only makes the middle squares larger.
#[inline]
fn cell_of(at: Vec2) -> IVec2 {
    (at / SIDE_M).as_ivec2()
}

#[inline]
fn square_of(cell: IVec2) -> usize {
    (cell.y.rem_euclid(ACROSS) * ACROSS + cell.x.rem_euclid(ACROSS)) as usize
}
