//! What walkers ask of a map.

use glam::{Vec2, Vec3, Vec3Swizzles};
use gw_sim::{Game, State};

use super::land::SENSED_M;
use super::obstacles::Obstacles;
use super::{Land, Map, TiledMap};
use crate::world::scene::Scene;

/// A walker is pushed this much further than it need be, so that rounding never leaves it inside.
const SKIN_M: f32 = 0.002;
/// No part of a step is longer than this, nor than the walker's radius, so nothing is jumped.
const STRIDE_M: f32 = 0.2;
const MAX_STRIDES: f32 = 1024.0;
/// How many times a walker is pushed out before it counts as wedged.
const MAX_PUSHES: usize = 4;

/// What there is to stand on and to walk into. It answers anywhere, drawn or not.
///
/// Points are `[x, z]`. A walker is a circle, whose radius counts as from 0.05 to 2 m.
#[derive(Clone, Copy)]
pub struct Ground<'a>(Option<&'a Map>);

impl<'a> Ground<'a> {
    /// The ground of the present scene. With no map it is flat at y = 0, and nothing blocks.
    #[inline]
    pub fn of(game: &'a Game, state: &State) -> Self {
        Self(Scene::present(game, state).and_then(|scene| scene.map_in(game)))
    }

    /// Its map.
    pub fn map(self) -> Option<&'a Map> {
        self.0
    }

    /// Its map's land.
    #[inline]
    #[doc(hidden)]
    pub fn land(self) -> Option<&'a Land> {
        self.0?.land()
    }

    /// Its map, if that is a Tiled file.
    #[inline]
    #[doc(hidden)]
    pub fn tiled(self) -> Option<&'a TiledMap> {
        self.0?.tiled()
    }

    /// The north-west and south-east corners outside which nobody walks, if there are any.
    pub fn limits(self) -> Option<[Vec2; 2]> {
        self.obstacles().map(Obstacles::limits)
    }

    #[inline]
    pub(super) fn obstacles(self) -> Option<Obstacles<'a>> {
        let tiled = || self.tiled().filter(|tiled| tiled.is_top_down()).map(Obstacles::Tiled);
        self.land().map(Obstacles::Land).or_else(tiled)
    }

    /// The height of a walker's feet at `[x, z]`.
    #[inline]
    pub fn height(self, at: Vec2) -> f32 {
        self.land().map_or(0.0, |land| land.height(at))
    }

    /// `point`, raised to the land of a map if it is under it.
    pub fn lift(self, point: Vec3) -> Vec3 {
        self.land().map_or(point, |land| point.with_y(point.y.max(land.height(point.xz()))))
    }

    /// Whether a walker of `radius_m` at `at` would be in something that blocks.
    pub fn is_blocked(self, at: Vec2, radius_m: f32) -> bool {
        let radius_m = counted(radius_m);
        self.obstacles().is_some_and(|obstacles| obstacles.gap(at, radius_m).m < radius_m)
    }

    /// Where a walker of `radius_m` ends who goes by `step` from `from`, sliding along what blocks.
    ///
    /// One whose middle is inside something walks freely until it is out.
    pub fn slide(self, from: Vec2, step: Vec2, radius_m: f32) -> Vec2 {
        let Some(obstacles) = self.obstacles() else { return from + step };
        let (radius_m, length_m) = (counted(radius_m), step.length());
        if !length_m.is_normal() {
            return from;
        }
        let strides = (length_m / STRIDE_M.min(radius_m)).ceil();
        let stride = step / strides;
        (0..strides.min(MAX_STRIDES) as u32)
            .fold(from, |at, _| take_stride(obstacles, at, stride, radius_m))
    }
}

/// The radius that a walker counts as having.
pub(super) fn counted(radius_m: f32) -> f32 {
    const LEAST_M: f32 = 0.05;
    const MAX_M: f32 = SENSED_M - 1.0;
    if radius_m.is_nan() { LEAST_M } else { radius_m.clamp(LEAST_M, MAX_M) }
}

fn take_stride(obstacles: Obstacles, from: Vec2, stride: Vec2, radius_m: f32) -> Vec2 {
    let mut to = from + stride;
    let mut gap = obstacles.gap(to, radius_m);
    if gap.m >= radius_m {
        return to;
    }
    // One who is too near already may stay as near, but come no nearer.
    let least_m = obstacles.gap(from, radius_m).m;
    if least_m <= 0.0 {
        let strays = obstacles.gap_to_limits(to).m < obstacles.gap_to_limits(from).m.min(0.0);
        return if strays { from } else { to };
    }
    for _ in 0..MAX_PUSHES {
        if gap.m >= least_m {
            break;
        }
        to += gap.away * (least_m - gap.m + SKIN_M);
        gap = obstacles.gap(to, radius_m);
    }
    let gains =
        (to - from).dot(stride) > 0.0 && to.distance(from) <= stride.length() + 2.0 * SKIN_M;
    if gap.m >= least_m && gains { to } else { from }
}
