//! Where a move puts its entity. The `move` step and its fast path both go by this, and so agree.

use glam::{Vec3, Vec3A};
use gw_sim::{Entities, Entity, Name};

use crate::world::map::ground::Ground;

/// A straight part of a path.
#[derive(Clone, Copy)]
pub(super) struct Leg {
    from: Vec3A,
    by: Vec3A,
}

impl Leg {
    pub fn new(from: Vec3, to: Vec3) -> Self {
        Self { from: from.into(), by: (to - from).into() }
    }

    /// The point `fraction` of the way along.
    #[inline]
    pub fn at(self, fraction: f32) -> Vec3 {
        (self.from + self.by * fraction).into()
    }
}

/// Where the height of a moving entity comes from.
#[derive(Clone, Copy)]
pub(super) enum Height {
    /// The path's own.
    Path,
    /// The floor under its feet, which may not be the one that they began on.
    Floor,
    /// The floor that the path is on.
    PathsFloor,
}

/// An entity that is being moved.
#[derive(Clone)]
pub(super) struct Mover {
    who: Name,
    /// For [`Entities::get_mut_again`].
    rank: usize,
    height: Height,
}

impl Mover {
    pub fn new(who: Name, height: Height) -> Self {
        Self { who, rank: 0, height }
    }

    /// Puts it at `point`, or on the ground there. `None` if it is gone.
    #[inline(always)]
    pub fn put<'a>(
        &mut self,
        point: Vec3,
        ground: &Ground<'_>,
        entities: &'a mut Entities,
    ) -> Option<&'a mut Entity> {
        let entity = entities.get_mut_again(&self.who, &mut self.rank)?;
        entity.pos = match self.height {
            Height::Path => point,
            Height::Floor => ground.snap(point.with_y(entity.pos.y)),
            Height::PathsFloor => ground.snap(point),
        };
        Some(entity)
    }
}
