//! An analogue stick.

use glam::Vec2;
use gw_sim::{InputAction, InputActions};

use super::Axis;

/// A worn stick rests this far from the middle.
const DEAD_ZONE: f32 = 0.2;
/// Many never lean further than this.
const FULL_LEAN: f32 = 0.95;
/// A direction is held from the first of these until it falls below the second, so that a stick
/// which trembles on the line does not press again and again.
const PRESS_LEAN: f32 = 0.6;
const RELEASE_LEAN: f32 = 0.4;

pub(super) const DIRECTIONS: [(InputAction, Vec2); 4] = [
    (InputAction::UP, Vec2::Y),
    (InputAction::DOWN, Vec2::NEG_Y),
    (InputAction::LEFT, Vec2::NEG_X),
    (InputAction::RIGHT, Vec2::X),
];

#[derive(Clone, Copy, Default)]
pub(super) struct Stick {
    raw: Vec2,
    pub held: InputActions,
}

impl Stick {
    pub fn set(&mut self, axis: Axis, value: f32) {
        self.raw[axis as usize] = if value.is_nan() { 0.0 } else { value.clamp(-1.0, 1.0) };
        let is_held = |&(action, way): &(InputAction, Vec2)| {
            self.raw.dot(way) > if self.held.contains(action) { RELEASE_LEAN } else { PRESS_LEAN }
        };
        self.held = DIRECTIONS.into_iter().filter(is_held).map(|(action, _)| action).collect();
    }

    /// Its lean, which grows from nothing at the dead zone's edge, and keeps its direction.
    pub fn lean(self) -> Vec2 {
        let strength = (self.raw.length() - DEAD_ZONE) / (FULL_LEAN - DEAD_ZONE);
        self.raw.normalize_or_zero() * strength.clamp(0.0, 1.0)
    }
}
