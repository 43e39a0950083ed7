//! What stands in a route's way and is no part of the map, such as a shut gate.

use glam::{Vec2, Vec3, Vec3Swizzles};
use gw_sim::{Game, Name, State};

use super::buckets::Buckets;
use super::shape::{Gap, RoundedBox};
use crate::world::hooks;

/// An entity that must be walked round.
#[derive(Clone, Debug)]
pub struct Obstacle {
    /// Its id.
    pub id: Name,
    /// The ground that it covers.
    pub shape: RoundedBox,
    /// The height of its feet, which says what floor it is on.
    pub feet_m: f32,
}

impl Obstacle {
    /// Feet that are further than this above or below its own pass it by.
    pub const HEIGHT_M: f32 = 1.8;

    /// Those of the present scene, as its kit [gives them](crate::PlayHooks::obstacle).
    pub fn all(game: &Game, state: &State) -> Vec<Self> {
        let hooks = hooks::of(game, state);
        state.entities().iter().filter_map(|entity| hooks.obstacle(game, state, entity)).collect()
    }

    fn is_level_with(&self, feet: Vec3) -> bool {
        (feet.y - self.feet_m).abs() < Self::HEIGHT_M
    }
}

/// What a route must go round, and how far it may look for a way.
pub struct Detour {
    obstacles: Buckets<Obstacle>,
    /// The search keeps within this many metres of its start.
    pub reach_m: f32,
}

impl Default for Detour {
    fn default() -> Self {
        Self { obstacles: Buckets::default(), reach_m: Self::MAX_REACH_M }
    }
}

impl Detour {
    pub(super) const MAX_REACH_M: f32 = 128.0;

    /// One for a walker at `from`, who is not held by an obstacle that it stands in.
    pub fn new(obstacles: impl IntoIterator<Item = Obstacle>, from: Vec3, reach_m: f32) -> Self {
        let mut detour = Self { reach_m: reach_m.min(Self::MAX_REACH_M), ..Self::default() };
        for obstacle in obstacles {
            let RoundedBox { center, half, round_m, .. } = obstacle.shape;
            let distance_m = obstacle.shape.distance_m(from.xz());
            if distance_m < 2.0 * detour.reach_m
                && (distance_m > 0.0 || !obstacle.is_level_with(from))
            {
                detour.obstacles.add(obstacle, center, half.length() + round_m);
            }
        }
        detour
    }

    /// One round [all](Obstacle::all) the present scene's obstacles.
    pub fn of(game: &Game, state: &State, from: Vec3) -> Self {
        Self::new(Obstacle::all(game, state), from, Self::MAX_REACH_M)
    }

    /// Whether there is nothing to go round.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.obstacles.count() == 0
    }

    /// Whether an obstacle is within `room_m` of `feet`, and on their floor.
    #[inline]
    pub fn blocks(&self, feet: Vec3, room_m: f32) -> bool {
        let is_near = |it: &Obstacle| it.shape.distance_m(feet.xz()) < room_m;
        !self.is_empty()
            && self.obstacles.near(feet.xz()).any(|it| it.is_level_with(feet) && is_near(it))
    }

    /// How far `at` is from any obstacle, on a map with one floor.
    #[inline]
    pub(super) fn room_m(&self, at: Vec2) -> f32 {
        if self.is_empty() {
            return f32::INFINITY;
        }
        let distances = self.obstacles.near(at).map(|it| it.shape.distance_m(at));
        distances.fold(Gap::MAX_REACH_M, f32::min)
    }
}
