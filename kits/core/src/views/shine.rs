//! The glow of a look or a tile.

use glam::Vec2;
use gw_frame::{Color, Glow};
use schemars::JsonSchema;
use serde::Deserialize;

/// The light that something gives in a 2D picture.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
pub struct Shine {
    /// Its colour; the opacity is its strength.
    color: Color,
    /// Where it has faded to nothing, in metres.
    #[schemars(range(min = 0.1, max = 12))]
    radius: f32,
    /// How far its middle is above the thing's feet, in metres.
    #[serde(default)]
    #[schemars(range(min = -4, max = 4))]
    height: f32,
}

impl Shine {
    /// As a soft light in the air of a 3D scene.
    pub(crate) fn halo(self, feet: glam::Vec3) -> gw_frame::Mote {
        gw_frame::Mote::spark(feet.with_y(feet.y + self.height), self.radius, self.color)
    }

    /// The light of a thing whose feet are at `feet`.
    pub fn at(self, feet: Vec2) -> Glow {
        Glow::new(feet + Vec2::Y * self.height, self.radius, self.color)
    }
}
