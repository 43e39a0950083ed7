//! Colours: linear inside, `#RRGGBB` in documents.

use std::{borrow::Cow, fmt, str::FromStr};

use glam::{Vec3, Vec4};
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

/// A colour in linear light, with straight alpha.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Color {
    /// Red.
    pub r: f32,
    /// Green.
    pub g: f32,
    /// Blue.
    pub b: f32,
    /// Opacity, from 0 to 1.
    pub a: f32,
}

impl Color {
    /// Opaque white, which tints nothing.
    pub const WHITE: Self = Self::linear(1.0, 1.0, 1.0);
    /// Opaque black.
    pub const BLACK: Self = Self::linear(0.0, 0.0, 0.0);
    /// Nothing at all.
    pub const CLEAR: Self = Self::BLACK.with_alpha(0.0);

    /// An opaque colour from linear channels.
    pub const fn linear(r: f32, g: f32, b: f32) -> Self {
        Self { r, g, b, a: 1.0 }
    }

    /// An opaque colour as a palette gives it: `Color::hex(0x8FB85A)`.
    #[inline]
    pub const fn hex(rgb: u32) -> Self {
        let [_, r, g, b] = rgb.to_be_bytes();
        Self::from_srgb8([r, g, b, u8::MAX])
    }

    /// A colour from sRGB bytes and alpha.
    #[inline]
    pub const fn from_srgb8([r, g, b, a]: [u8; 4]) -> Self {
        let table = &LINEAR_OF_SRGB;
        Self::linear(table[r as usize], table[g as usize], table[b as usize])
            .with_alpha(a as f32 / 255.0)
    }

    /// The nearest sRGB bytes and alpha.
    #[inline]
    pub fn to_srgb8(self) -> [u8; 4] {
        let encode = |linear: f32| {
            let least = SRGB_OF_BAND[usize::from((linear * BANDS as f32) as u16).min(BANDS - 1)];
            least + u8::from(linear >= HALFWAY_UP[usize::from(least)])
        };
        [encode(self.r), encode(self.g), encode(self.b), (self.a * 255.0 + 0.5) as u8]
    }

    /// The same colour at another opacity.
    pub const fn with_alpha(self, a: f32) -> Self {
        Self { a, ..self }
    }

    /// The same colour with its opacity multiplied.
    pub const fn faded(self, opacity: f32) -> Self {
        self.with_alpha(self.a * opacity)
    }

    /// Brighter or darker by a factor, at the same opacity.
    pub const fn scaled(self, factor: f32) -> Self {
        Self { r: self.r * factor, g: self.g * factor, b: self.b * factor, a: self.a }
    }

    /// The colour `fraction` of the way to `other`.
    pub fn lerp(self, other: Self, fraction: f32) -> Self {
        Vec4::from(self).lerp(other.into(), fraction).into()
    }

    /// The linear channels, without alpha.
    pub const fn rgb(self) -> Vec3 {
        Vec3::new(self.r, self.g, self.b)
    }
}

/// The sRGB curve, worked out while compiling so that palettes can be constants.
const LINEAR_OF_SRGB: [f32; 256] = {
    let mut table = [0.0; 256];
    let mut byte = 0;
    while byte < 256 {
        let encoded = byte as f64 / 255.0;
        let base = (encoded + 0.055) / 1.055;
        // x^2.4 is x² times the fifth root of x², which Newton's method finds without `powf`.
        let (square, mut root, mut step) = (base * base, 1.0, 0);
        while step < 24 {
            root = (4.0 * root + square / (root * root * root * root)) / 5.0;
            step += 1;
        }
        table[byte] = if encoded <= 0.04045 { encoded / 12.92 } else { square * root } as f32;
        byte += 1;
    }
    table
};

/// From each byte to the next, in linear light. Nothing reaches the last.
static HALFWAY_UP: [f32; 256] = {
    let mut table = [f32::NAN; 256];
    let mut byte = 0;
    while byte < 255 {
        table[byte] = f32::midpoint(LINEAR_OF_SRGB[byte], LINEAR_OF_SRGB[byte + 1]);
        byte += 1;
    }
    table
};

/// Linear light is cut into bands so thin that none spans more than two bytes.
const BANDS: usize = 4096;

/// The byte at the bottom of each band.
static SRGB_OF_BAND: [u8; BANDS] = {
    let mut table = [0; BANDS];
    let mut band = 1;
    while band < BANDS {
        let below = table[band - 1];
        table[band] = below + (band as f32 / BANDS as f32 >= HALFWAY_UP[below as usize]) as u8;
        band += 1;
    }
    table
};

impl Default for Color {
    fn default() -> Self {
        Self::WHITE
    }
}

impl From<Color> for Vec4 {
    fn from(color: Color) -> Self {
        color.rgb().extend(color.a)
    }
}

impl From<Vec4> for Color {
    fn from(linear: Vec4) -> Self {
        Self { r: linear.x, g: linear.y, b: linear.z, a: linear.w }
    }
}

/// Text that is not a colour.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a colour; write \"#RRGGBB\" or \"#RRGGBBAA\", such as \"#8FB85A\"")]
pub struct ParseColorError(String);

impl FromStr for Color {
    type Err = ParseColorError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        text.strip_prefix('#')
            .filter(|digits| digits.bytes().all(|digit| digit.is_ascii_hexdigit()))
            .and_then(|digits| match (digits.len(), u32::from_str_radix(digits, 16)) {
                (6, Ok(rgb)) => Some(Self::hex(rgb)),
                (8, Ok(rgba)) => Some(Self::from_srgb8(rgba.to_be_bytes())),
                _ => None,
            })
            .ok_or_else(|| ParseColorError(text.to_owned()))
    }
}

impl fmt::Display for Color {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [r, g, b, a] = self.to_srgb8();
        write!(out, "#{r:02X}{g:02X}{b:02X}")?;
        if a == u8::MAX { Ok(()) } else { write!(out, "{a:02X}") }
    }
}

impl TryFrom<String> for Color {
    type Error = ParseColorError;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<Color> for String {
    fn from(color: Color) -> Self {
        color.to_string()
    }
}

impl JsonSchema for Color {
    fn schema_name() -> Cow<'static, str> {
        "Color".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "type": "string",
            "description": "An sRGB colour: \"#RRGGBB\", or \"#RRGGBBAA\" with opacity.",
            "pattern": "^#([0-9A-Fa-f]{6}|[0-9A-Fa-f]{8})$",
        })
    }
}
