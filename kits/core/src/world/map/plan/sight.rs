//! Straight lines over the ground, which walls stop and water does not.

use glam::Vec2;

use super::FloorPlan;
use crate::world::map::ground::Ground;
use crate::world::map::shape::Gap;

/// A line that comes this near to a wall has met it. It is also the shortest step along a line.
const TOUCH_M: f32 = 0.01;
const MAX_STEPS: usize = 4096;
/// Walls are looked for this far round each point; further costs more than the steps that it saves.
const SEARCH_M: f32 = 1.0;

/// How far from `from` the line to `to` meets a wall. It steps by the room that it finds.
pub(super) fn distance_to_wall(plan: &impl FloorPlan, from: Vec2, to: Vec2) -> Option<f32> {
    /// A corner of a square is √2 times as far from its middle as a side is.
    const DIAGONAL: f32 = 1.5;
    // A look costs more the further it goes, so none goes further than it must.
    let gap_m = |at: Vec2, reach_m: f32| plan.gap_to_walls(at, reach_m).m;
    let inset_m = |end: Vec2| match gap_m(end, 2.0 * TOUCH_M) {
        TOUCH_M.. => 0.0,
        _ => Ground::INSET_M.max(-gap_m(end, Gap::MAX_REACH_M) * DIAGONAL),
    };
    let (way, length_m) = (to - from).normalize_and_length();
    // Most lines are short and in the open, and one look from the middle shows it.
    let around_m = length_m / 2.0 + 2.0 * TOUCH_M;
    if around_m <= SEARCH_M && gap_m(from.midpoint(to), around_m) >= around_m {
        return None;
    }
    let (mut gone_m, end_m) = (inset_m(from), length_m - inset_m(to));
    for _ in 0..MAX_STEPS {
        if gone_m >= end_m {
            return None;
        }
        match gap_m(from + way * gone_m, SEARCH_M.min(end_m - gone_m + TOUCH_M)) {
            gap_m @ TOUCH_M.. => gone_m += gap_m,
            _ => break,
        }
    }
    Some(gone_m)
}
