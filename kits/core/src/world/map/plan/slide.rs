//! Steps over a floor plan, which slide along what blocks.

use glam::Vec2;

use super::{FloorPlan, gap_to_bounds};

/// A walker is pushed this much further than it need be, so that rounding never leaves it inside.
const SKIN_M: f32 = 0.002;
/// No part of a step is longer than this, nor than the walker's radius, so nothing is jumped.
const STRIDE_M: f32 = 0.2;
const MAX_STRIDES: f32 = 1024.0;
/// How many times a walker is pushed out before it counts as wedged.
const MAX_PUSHES: usize = 4;

pub(super) fn slide(plan: &impl FloorPlan, from: Vec2, step: Vec2, radius_m: f32) -> Vec2 {
    let length_m = step.length();
    if !length_m.is_normal() {
        return from;
    }
    let strides = (length_m / STRIDE_M.min(radius_m)).ceil();
    let stride = step / strides;
    (0..strides.min(MAX_STRIDES) as u32).fold(from, |at, _| take_stride(plan, at, stride, radius_m))
}

fn take_stride(plan: &impl FloorPlan, from: Vec2, stride: Vec2, radius_m: f32) -> Vec2 {
    let mut to = from + stride;
    let mut gap = plan.gap(to, radius_m);
    if gap.m >= radius_m {
        return to;
    }
    // One who is too near already may stay as near, but come no nearer.
    let least_m = plan.gap(from, radius_m).m;
    if least_m <= 0.0 {
        let strays = gap_to_bounds(plan, to).m < gap_to_bounds(plan, from).m.min(0.0);
        return if strays { from } else { to };
    }
    for _ in 0..MAX_PUSHES {
        if gap.m >= least_m {
            break;
        }
        to += gap.away * (least_m - gap.m + SKIN_M);
        gap = plan.gap(to, radius_m);
    }
    let gains =
        (to - from).dot(stride) > 0.0 && to.distance(from) <= stride.length() + 2.0 * SKIN_M;
    if gap.m >= least_m && gains { to } else { from }
}
