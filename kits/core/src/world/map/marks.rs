//! Dots that show what blocks, on any kind of map.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use gw_frame::Color;
use gw_sim::{Game, State};

use super::cells::{cell_of, cells_between};
use super::detour::Obstacle;
use super::floors::tree::Among;
use super::ground::{Collider, Ground};
use super::level::{Level, TileShape};
use super::shape::Gap;

/// Dots are this far apart along a wall, and reach this far from the middle of the picture.
const SPACING_M: f32 = 0.25;
const REACH_M: f32 = 16.0;
const WALL: Color = Color::hex(0xFF2848);
const FLOOR: Color = Color::hex(0x30F070);
const HAZARD: Color = Color::hex(0xFFB020);

/// Amber dots round each solid entity within reach of `near`, such as a gate or a block.
pub fn obstacle_marks(game: &Game, state: &State, near: Vec3) -> Vec<(Vec3, Color)> {
    const DOTS: u8 = 24;
    let (mut marks, obstacles) = (Vec::new(), Obstacle::all(game, state));
    for obstacle in obstacles.iter().filter(|it| it.shape.distance_m(near.xz()) < REACH_M) {
        let shape = obstacle.shape;
        let rim = (0..DOTS).map(|dot| {
            let way = Vec2::from_angle(std::f32::consts::TAU * f32::from(dot) / f32::from(DOTS));
            shape.nearest(shape.center + way * (shape.half.length() + shape.round_m))
        });
        marks.extend(rim.map(|at| (Vec3::new(at.x, obstacle.feet_m + 0.1, at.y), HAZARD)));
    }
    marks
}

impl Ground<'_> {
    /// Dots round `near`: red ones along what blocks, and green ones on the floors of a mesh or a ledge.
    pub fn collision_marks(self, near: Vec3) -> Vec<(Vec3, Color)> {
        if let Some(level) = self.map().and_then(|map| map.level()) {
            return from_the_side(level, near.xy());
        }
        let [first, last] = [-REACH_M, REACH_M].map(|arm| cell_of((near.xz() + arm) / SPACING_M));
        let mut marks = Vec::new();
        for cell in cells_between(first, last) {
            let at = (cell.as_vec2() + 0.5) * SPACING_M;
            // A step above the feet, so that a stair is followed to its top.
            let level = Vec3::new(at.x, near.y + 1.0, at.y);
            let floor = self.snap(level);
            let is_dotted = self.has_floors() && (cell.x | cell.y) & 1 == 0;
            if is_dotted && self.move_vertically(floor, -0.01, 0.0).1 && floor.y <= level.y + 0.5 {
                marks.push((floor + Vec3::Y * 0.05, FLOOR));
            }
            if let Some(gap) = self.gap(floor.with_y(floor.y.min(level.y))) {
                let wall = at - gap.away * (gap.m - 0.05);
                let heights = if self.canvas().is_some() { &[0.0][..] } else { &[0.1, 0.4, 0.7] };
                marks.extend(
                    heights.iter().map(|up| (Vec3::new(wall.x, floor.y + up, wall.y), WALL)),
                );
            }
        }
        marks
    }

    /// The gap from `feet` to what blocks, if that is less than the spacing of dots.
    fn gap(self, feet: Vec3) -> Option<Gap> {
        let span = [feet.y + self.gait.step_m + 0.01, feet.y + self.gait.height_m];
        let in_mesh = self.mesh().map(|mesh| mesh.gap(Among::Solid, feet.xz(), span, SPACING_M));
        let other = |collider: &dyn Collider| match collider.floor_plan() {
            Some(plan) => plan.gap(feet.xz(), SPACING_M),
            None if collider.is_blocked(feet, SPACING_M / 2.0) => Gap::clear(SPACING_M / 2.0),
            None => Gap::clear(SPACING_M),
        };
        let gaps = in_mesh.into_iter().chain(self.collider.map(other));
        gaps.reduce(Gap::nearer).filter(|gap| gap.m > 0.0 && gap.m < SPACING_M)
    }
}

fn from_the_side(level: &Level, near: Vec2) -> Vec<(Vec3, Color)> {
    const CORNERS: [Vec2; 4] = [Vec2::ZERO, Vec2::X, Vec2::ONE, Vec2::Y];
    /// What lies beyond the side that begins at each corner.
    const BEYOND: [IVec2; 4] = [IVec2::NEG_Y, IVec2::X, IVec2::Y, IVec2::NEG_X];
    let mut marks = Vec::new();
    for cell in cells_between(cell_of(near - 2.0 * REACH_M), cell_of(near + 2.0 * REACH_M)) {
        let mut line = |from: Vec2, to: Vec2, color| {
            let dots = (0..4_u8).map(|dot| cell.as_vec2() + from.lerp(to, f32::from(dot) / 4.0));
            marks.extend(dots.map(|dot| (dot.extend(0.0), color)));
        };
        match level.shape(cell) {
            TileShape::Solid => (0..4)
                .filter(|&side| level.shape(cell + BEYOND[side]) != TileShape::Solid)
                .for_each(|side| line(CORNERS[side], CORNERS[(side + 1) % 4], WALL)),
            TileShape::SlopeUp => line(Vec2::ZERO, Vec2::ONE, WALL),
            TileShape::SlopeDown => line(Vec2::Y, Vec2::X, WALL),
            TileShape::Ledge => line(Vec2::Y, Vec2::ONE, FLOOR),
            TileShape::Open => {}
            _ => line(Vec2::Y / 2.0, Vec2::new(1.0, 0.5), HAZARD),
        }
    }
    marks
}
