//! Straight lines over the ground, which walls stop and water does not.

use glam::{Vec2, Vec3Swizzles};
use gw_sim::Entity;

use super::Ground;
use super::land::SENSED_M;
use super::obstacles::Obstacles;

/// A line that comes this near to a wall has met it. It is also the shortest step along a line.
const TOUCH_M: f32 = 0.01;
const MAX_STEPS: usize = 4096;
/// Walls are looked for this far round each point; further costs more than the steps that it saves.
const SEARCH_M: f32 = 1.0;
/// Something thrown falls this far short of a wall.
const REBOUND_M: f32 = 0.1;

impl Ground<'_> {
    /// Something that is set in a wall can be reached through this much of it: enough for the
    /// middle of a tile from any side, and too little for its far side.
    pub const INSET_M: f32 = 0.75;

    /// Whether no wall stands between two points. The wall that either is set in does not count.
    pub fn is_clear(self, from: Vec2, to: Vec2) -> bool {
        self.obstacles().is_none_or(|walls| distance_to_wall(walls, from, to).is_none())
    }

    /// Whether no wall stands between two entities.
    pub fn is_clear_between(self, one: &Entity, other: &Entity) -> bool {
        self.is_clear(one.pos.xz(), other.pos.xz())
    }

    /// Where something falls that is thrown `from` one point `to` another: there, or at the first wall.
    pub fn throw(self, from: Vec2, to: Vec2) -> Vec2 {
        let hit_m = self.obstacles().and_then(|walls| distance_to_wall(walls, from, to));
        hit_m.map_or(to, |hit_m| from.move_towards(to, (hit_m - REBOUND_M).max(0.0)))
    }
}

/// How far from `from` the line to `to` meets a wall. It steps by the room that it finds.
fn distance_to_wall(walls: Obstacles<'_>, from: Vec2, to: Vec2) -> Option<f32> {
    /// A corner of a square is √2 times as far from its middle as a side is.
    const DIAGONAL: f32 = 1.5;
    let inset_m = |end: Vec2| match walls.gap_to_walls(end, SENSED_M) {
        TOUCH_M.. => 0.0,
        gap_m => Ground::INSET_M.max(-gap_m * DIAGONAL),
    };
    let (way, length_m) = (to - from).normalize_and_length();
    let (mut gone_m, end_m) = (inset_m(from), length_m - inset_m(to));
    for _ in 0..MAX_STEPS {
        if gone_m >= end_m {
            return None;
        }
        match walls.gap_to_walls(from + way * gone_m, SEARCH_M) {
            gap_m @ TOUCH_M.. => gone_m += gap_m,
            _ => break,
        }
    }
    Some(gone_m)
}
