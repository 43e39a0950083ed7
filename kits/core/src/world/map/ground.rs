//! What walkers ask of a map.

use glam::{Vec2, Vec3, Vec3Swizzles};
use gw_sim::{Entity, Game, State};

use super::Map;
use super::canvas::Canvas;
use super::detour::Detour;
use super::floors::Floors;
use super::floors::mesh::CollisionMesh;
use super::floors::walker::{Gait, Walker};
use super::plan::FloorPlan;
use super::plan::OpenField;
use super::shape::Gap;
use crate::world::hooks;
use crate::world::scene::Scene;

/// How a map answers for the [`Ground`]. A map with one floor need only be a
/// [`FloorPlan`](super::plan::FloorPlan), which is a collider already.
///
/// Points are walkers' feet, and may be any numbers. A radius is from 0.05 to 2 m.
pub trait Collider {
    /// The height of the floor that feet at `at` belong on: the one below them, or the one that they
    /// have sunk into. With `None` walkers keep to y = 0, and nothing is lifted.
    fn floor(&self, at: Vec3) -> Option<f32>;

    /// Whether a walker at `at` would be in something that blocks.
    fn is_blocked(&self, at: Vec3, radius_m: f32) -> bool;

    /// Where on the floor a walker ends who goes by `step` from `from`, sliding along what blocks.
    fn slide(&self, from: Vec3, step: Vec3, radius_m: f32) -> Vec3;

    /// How far from `from` the line to `to` meets a wall, other than one that either is set in.
    fn ray(&self, from: Vec3, to: Vec3) -> Option<f32>;

    /// The waypoints after `from` that lead to `to`, or as near as can be. There is at least one.
    fn route(&self, from: Vec3, to: Vec3, radius_m: f32) -> Vec<Vec3>;

    /// As [`route`](Self::route), and round a [`Detour`]'s obstacles too.
    fn detour(&self, from: Vec3, to: Vec3, radius_m: f32, _detour: &Detour) -> Vec<Vec3> {
        self.route(from, to, radius_m)
    }

    /// The least and greatest `[x, z]` outside which nobody walks, if there are any.
    fn limits(&self) -> Option<[Vec2; 2]> {
        None
    }

    /// Itself, if it is a floor plan.
    fn floor_plan(&self) -> Option<&dyn FloorPlan> {
        None
    }
}

/// What there is to stand on and to walk into. It answers anywhere, drawn or not.
///
/// A walker is a circle round its feet, whose radius counts as from 0.05 to 2 m.
#[derive(Clone, Copy)]
pub struct Ground<'a> {
    map: Option<&'a Map>,
    pub(super) collider: Option<&'a dyn Collider>,
    mesh: Option<&'a CollisionMesh>,
    pub(super) gait: Gait,
}

impl<'a> Ground<'a> {
    /// Something that is set in a wall can be reached through this much of it: enough for the
    /// middle of a tile from any side, and too little for its far side.
    pub const INSET_M: f32 = 0.75;

    /// A person's.
    pub(crate) const USUAL_RADIUS_M: f32 = 0.3;

    /// The ground of the present scene. With no map it is flat at y = 0, and nothing blocks.
    #[inline]
    pub fn of(game: &'a Game, state: &State) -> Self {
        let map = Scene::present(game, state).and_then(|scene| scene.map_in(game));
        let (collider, mesh) = (map.and_then(Map::collider), map.and_then(Map::mesh));
        Self { map, collider, mesh, gait: Gait::USUAL }
    }

    /// The ground as `walker` finds it, with the [`Gait`] that the scene's kit gives it.
    pub fn under(game: &'a Game, state: &State, walker: &Entity) -> Self {
        let ground = Self::of(game, state);
        match ground.mesh {
            Some(_) => ground.for_gait(hooks::of(game, state).gait(game, walker)),
            None => ground,
        }
    }

    /// This ground, for a walker with `gait`. It matters only where it [has floors](Self::has_floors).
    #[must_use]
    pub fn for_gait(self, gait: Gait) -> Self {
        Self { gait, ..self }
    }

    /// Whether floors may lie over each other, so that a point's height says which it is on.
    #[inline]
    pub fn has_floors(self) -> bool {
        self.mesh.is_some()
    }

    /// The triangles of those floors.
    pub fn mesh(self) -> Option<&'a CollisionMesh> {
        self.mesh
    }

    #[inline]
    fn floors(self) -> Option<Floors<'a>> {
        Some(Floors { mesh: self.mesh?, plan: self.collider.and_then(|it| it.floor_plan()) })
    }

    #[inline]
    fn walker(self, radius_m: f32) -> Option<Walker<'a>> {
        Some(Walker::new(self.floors()?, self.gait, counted(radius_m)))
    }

    /// Its map.
    pub fn map(self) -> Option<&'a Map> {
        self.map
    }

    /// Its map's 2D picture, if it has one.
    pub fn canvas(self) -> Option<Canvas> {
        self.map?.canvas()
    }

    /// The north-west and south-east corners outside which nobody walks, if there are any.
    pub fn limits(self) -> Option<[Vec2; 2]> {
        self.collider?.limits()
    }

    /// The height of the floor below `at`, or of the one that it has sunk into.
    #[inline]
    pub fn height(self, at: Vec3) -> f32 {
        self.floor(at).unwrap_or(0.0)
    }

    /// `point`, put on the floor below it.
    #[inline]
    pub fn snap(self, point: Vec3) -> Vec3 {
        point.with_y(self.height(point))
    }

    /// `point`, raised to a map's floor if it has sunk into it.
    pub fn lift(self, point: Vec3) -> Vec3 {
        match self.walker(Self::USUAL_RADIUS_M) {
            Some(walker) => walker.lift(point),
            None => self.floor(point).map_or(point, |floor_m| point.with_y(point.y.max(floor_m))),
        }
    }

    #[inline]
    fn floor(self, at: Vec3) -> Option<f32> {
        if self.has_floors() { self.floor_among_several(at) } else { self.collider?.floor(at) }
    }

    #[inline(never)] // It would crowd the loops that move many entities over plain ground.
    fn floor_among_several(self, at: Vec3) -> Option<f32> {
        Some(self.walker(Self::USUAL_RADIUS_M)?.floor(at))
    }

    /// The height at `at` of the land itself, under any floors that stand on it.
    pub(crate) fn land_height(self, at: Vec3) -> f32 {
        self.land_floor(at).unwrap_or(0.0)
    }

    /// The same, if there is any land.
    pub(crate) fn land_floor(self, at: Vec3) -> Option<f32> {
        self.collider?.floor(at)
    }

    /// Whether a walker of `radius_m` at `at` would be in something that blocks.
    pub fn is_blocked(self, at: Vec3, radius_m: f32) -> bool {
        match self.walker(radius_m) {
            Some(walker) => walker.is_blocked(at),
            None => self.collider.is_some_and(|it| it.is_blocked(at, counted(radius_m))),
        }
    }

    /// Where on the floor a walker of `radius_m` ends who goes by `step` from `from`, sliding along
    /// what blocks. One whose middle is inside something walks freely until it is out.
    ///
    /// One who walks off the edge of a floor keeps its height, and has yet to [fall](Self::move_vertically).
    pub fn slide(self, from: Vec3, step: Vec3, radius_m: f32) -> Vec3 {
        match (self.walker(radius_m), self.collider) {
            (Some(walker), _) => walker.slide(from, step.xz(), false),
            (None, Some(collider)) => collider.slide(from, step, counted(radius_m)),
            (None, None) => (from + step).with_y(0.0),
        }
    }

    /// As [`slide`](Self::slide), for a walker in the air, whom a floor may raise but never lowers.
    pub fn drift(self, from: Vec3, step: Vec3, radius_m: f32) -> Vec3 {
        if let Some(walker) = self.walker(radius_m) {
            return walker.slide(from, step.xz(), true);
        }
        let to = self.slide(from, step, radius_m);
        to.with_y(to.y.max(from.y))
    }

    /// Where a walker ends who rises by `rise_m`, or falls if that is negative, and whether a
    /// ceiling or a floor stopped it. It slips down a slope that is too steep to stand on.
    pub fn move_vertically(self, from: Vec3, rise_m: f32, radius_m: f32) -> (Vec3, bool) {
        if let Some(walker) = self.walker(radius_m) {
            return walker.rise(from, rise_m);
        }
        let (y, floor_y) = (from.y + rise_m, self.height(from));
        (from.with_y(y.max(floor_y)), rise_m <= 0.0 && y <= floor_y)
    }

    /// Whether a walker at `at` has fallen out of the map, with nothing left to land on.
    pub fn is_below_all(self, at: Vec3) -> bool {
        self.floors().is_some_and(|floors| floors.is_below_all(at))
    }

    /// The floor that is nearest to `at`, where a walker who fell from there can be put back.
    pub fn foothold(self, at: Vec3, radius_m: f32) -> Option<Vec3> {
        self.walker(radius_m).map_or_else(|| Some(self.snap(at)), |walker| walker.foothold(at))
    }

    /// How far from `from` the line to `to` meets a wall. One that either is set in does not count.
    ///
    /// The points are feet. Among floors the line runs 0.6 m above them, and a floor stops it too.
    pub fn ray(self, from: Vec3, to: Vec3) -> Option<f32> {
        let among_floors = self.floors().and_then(|floors| floors.ray(from, to));
        self.collider
            .and_then(|it| it.ray(from, to))
            .into_iter()
            .chain(among_floors)
            .reduce(f32::min)
    }

    /// Whether no wall or floor is between two points. A table is seen over.
    pub fn is_clear(self, from: Vec3, to: Vec3) -> bool {
        self.collider.is_none_or(|it| it.ray(from, to).is_none())
            && self.floors().is_none_or(|floors| floors.is_clear(from, to))
    }

    /// Whether two points are near enough in height for an arm's reach. With one floor, all are.
    pub fn is_level(self, one: Vec3, other: Vec3) -> bool {
        const REACH_M: f32 = 1.8;
        !self.has_floors() || (one.y - other.y).abs() <= REACH_M
    }

    /// Whether `upper` is on a floor that has another under it, within reach of `lower`'s. A hill has none.
    pub fn is_storey_above(self, upper: Vec3, lower: Vec3) -> bool {
        let [upper, lower] = [upper, lower].map(|point| self.snap(point));
        let under = self.floor(upper.with_y(lower.y + self.gait.step_m));
        under.map(|floor_m| upper.with_y(floor_m)).is_some_and(|under| {
            under.y < upper.y && !self.is_level(upper, under) && self.is_level(lower, under)
        })
    }

    /// Whether `feet` have yet to climb to a route's `waypoint`, however near they are to it. One who
    /// turned now, a step too low, might not get up onto the next leg.
    pub fn is_short_of(self, feet: Vec3, waypoint: Vec3) -> bool {
        const SAME_STEP_M: f32 = 0.1;
        self.has_floors() && waypoint.y - feet.y > SAME_STEP_M
    }

    /// Whether no wall stands between two entities.
    pub fn is_clear_between(self, one: &Entity, other: &Entity) -> bool {
        self.is_clear(one.pos, other.pos)
    }

    /// Where something stops that is thrown `from` one point `to` another: there, or at the first wall.
    pub fn throw(self, from: Vec3, to: Vec3) -> Vec3 {
        const REBOUND_M: f32 = 0.1;
        self.ray(from, to).map_or(to, |hit_m| from.move_towards(to, (hit_m - REBOUND_M).max(0.0)))
    }

    /// How far from `from` something that flies `to` a point meets a wall or the floor.
    pub fn shot(self, from: Vec3, to: Vec3) -> Option<f32> {
        /// A ray passes over a wall that it ends in, so this one ends well past any that matters.
        const BEYOND_M: f32 = 2.0 * Gap::MAX_REACH_M;
        /// To stop nearer to a wall than this would be to begin the next step in it.
        const TOUCH_M: f32 = 0.03;
        const STEP_M: f32 = 0.25;
        let (way, length_m) = (to - from).normalize_and_length();
        let on_plan = self.collider.and_then(|it| it.ray(from, to + way * BEYOND_M));
        let in_mesh = self.floors().and_then(|it| it.cast(from, way, length_m + TOUCH_M));
        let walls_m = on_plan.into_iter().chain(in_mesh.map(|it| it.distance_m));
        let wall_m = walls_m.reduce(f32::min).filter(|&it| it <= length_m + TOUCH_M);
        let open_m = wall_m.unwrap_or(length_m);
        let steps = (1..=(open_m / STEP_M).ceil() as u32).map(|step| step as f32 * STEP_M);
        let has_land = self.collider.is_some() || !self.has_floors();
        let is_sunk = |at: Vec3| has_land && at.y < self.land_height(at);
        steps.map(|gone_m| gone_m.min(open_m)).find(|&it| is_sunk(from + way * it)).or(wall_m)
    }

    /// The points on the floor that take a walker of `radius_m` from `from` to `to`, round what blocks.
    ///
    /// It leaves out `from`, and is never empty. If `to` is blocked, cut off or too far away, it
    /// ends at the nearest point that was reached. Walk it with [`slide`](Self::slide).
    pub fn route(self, from: Vec3, to: Vec3, radius_m: f32) -> Vec<Vec3> {
        match (self.walker(radius_m), self.collider) {
            (Some(walker), _) => walker.route(from, to, &Detour::default()),
            (None, Some(collider)) => collider.route(from, to, counted(radius_m)),
            (None, None) => vec![to.with_y(0.0)],
        }
    }

    /// As [`route`](Self::route), and round a [`Detour`]'s obstacles too.
    pub fn detour(self, from: Vec3, to: Vec3, radius_m: f32, detour: &Detour) -> Vec<Vec3> {
        if let Some(walker) = self.walker(radius_m) {
            return walker.route(from, to, detour);
        }
        match self.collider {
            Some(collider) => collider.detour(from, to, counted(radius_m), detour),
            None if detour.is_empty() => self.route(from, to, radius_m),
            None => OpenField::round(from).detour(from, to, counted(radius_m), detour),
        }
    }
}

/// The radius that a walker counts as having.
fn counted(radius_m: f32) -> f32 {
    const MIN_M: f32 = 0.05;
    const MAX_M: f32 = Gap::MAX_REACH_M - 1.0;
    if radius_m.is_nan() { MIN_M } else { radius_m.clamp(MIN_M, MAX_M) }
}
