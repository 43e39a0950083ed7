//! Sun, sky and haze.

use glam::{FloatExt, Vec3};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Color;

/// The light and the air of a scene. The default is a warm late afternoon.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
#[non_exhaustive]
pub struct Atmosphere {
    /// The way to the sun, of any length: x is east, y up and z south.
    #[schemars(with = "[f32; 3]")]
    pub to_sun: Vec3,
    /// The colour of direct sunlight.
    pub sun: Color,
    /// A factor on the sun's colour.
    pub sun_strength: f32,
    /// The light from above, which is all there is in shade.
    pub sky_light: Color,
    /// The light that the ground throws back on undersides.
    pub ground_bounce: Color,
    /// The sky overhead.
    pub zenith: Color,
    /// The sky at the horizon, and so the haze.
    pub horizon: Color,
    /// How far in front of the camera the haze begins, in metres.
    pub haze_start_m: f32,
    /// How far in front of the camera the haze hides everything, in metres.
    pub haze_end_m: f32,
    /// Seen from above in 2D, the light where no glow reaches; white leaves the art as it was drawn.
    #[serde(skip_serializing_if = "is_usual")]
    pub ambient: Color,
    /// Seen from above in 2D, how much light the picture's corners lose.
    #[serde(skip_serializing_if = "is_usual")]
    #[schemars(range(min = 0, max = 1))]
    pub vignette: f32,
}

/// What only a 2D scene sets is left out of the saves of any other.
fn is_usual<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

impl Default for Atmosphere {
    fn default() -> Self {
        Self {
            to_sun: Vec3::new(-0.72, 0.56, 0.41),
            sun: Color::hex(0xFFE2B0),
            sun_strength: 1.2,
            sky_light: Color::hex(0x98ADDC),
            ground_bounce: Color::hex(0x9A8F80),
            zenith: Color::hex(0x58A6EA),
            horizon: Color::hex(0xFFE9CB),
            haze_start_m: 20.0,
            haze_end_m: 75.0,
            ambient: Color::WHITE,
            vignette: 0.0,
        }
    }
}

impl Atmosphere {
    /// The atmosphere `fraction` of the way to `other`, as between a meadow and a wood.
    pub fn lerp(&self, other: &Self, fraction: f32) -> Self {
        Self {
            to_sun: self.to_sun.lerp(other.to_sun, fraction),
            sun: self.sun.lerp(other.sun, fraction),
            sun_strength: self.sun_strength.lerp(other.sun_strength, fraction),
            sky_light: self.sky_light.lerp(other.sky_light, fraction),
            ground_bounce: self.ground_bounce.lerp(other.ground_bounce, fraction),
            zenith: self.zenith.lerp(other.zenith, fraction),
            horizon: self.horizon.lerp(other.horizon, fraction),
            haze_start_m: self.haze_start_m.lerp(other.haze_start_m, fraction),
            haze_end_m: self.haze_end_m.lerp(other.haze_end_m, fraction),
            ambient: self.ambient.lerp(other.ambient, fraction),
            vignette: self.vignette.lerp(other.vignette, fraction),
        }
    }
}
