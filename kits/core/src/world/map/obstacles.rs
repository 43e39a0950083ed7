//! What blocks walkers, whichever form a map has.

use glam::Vec2;

use super::land::{Gap, Shape};
use super::{Land, TiledMap};

/// Its points are `[x, z]`.
#[derive(Clone, Copy)]
pub(super) enum Obstacles<'a> {
    Land(&'a Land),
    Tiled(&'a TiledMap),
}

impl Obstacles<'_> {
    /// The north-west and south-east corners, outside which nobody walks.
    pub fn limits(self) -> [Vec2; 2] {
        match self {
            Self::Land(land) => land.limits(),
            Self::Tiled(tiled) => {
                let size = tiled.size().as_vec2();
                [Vec2::new(0.0, -size.y), Vec2::new(size.x, 0.0)]
            }
        }
    }

    /// The gap to the nearest thing that blocks, or `reach_m`, which is at most `SENSED_M`.
    #[inline]
    pub fn gap(self, at: Vec2, reach_m: f32) -> Gap {
        match self {
            Self::Land(land) => land.gap(at, reach_m),
            Self::Tiled(tiled) => tiled.gap(at, reach_m).nearer(self.gap_to_limits(at)),
        }
    }

    /// As [`gap`](Self::gap), in metres, to what also stops a blow: neither water nor the limits do.
    pub fn gap_to_walls(self, at: Vec2, reach_m: f32) -> f32 {
        match self {
            Self::Land(land) => land.gap_to_walls(at, reach_m),
            Self::Tiled(tiled) => tiled.gap(at, reach_m).m,
        }
    }

    pub fn gap_to_limits(self, at: Vec2) -> Gap {
        Shape::between(self.limits()).gap(at).inverse()
    }
}
