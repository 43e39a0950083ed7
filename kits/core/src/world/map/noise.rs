//! Random numbers that are a function of place, so that nothing need be stored or visited in order.

use glam::{FloatExt, IVec2, Vec2};

use super::cells::{cell_of, key};

/// A seed, which gives the same numbers on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NoiseSeed(u64);

impl NoiseSeed {
    /// The seed that `seed` stands for.
    pub const fn new(seed: u64) -> Self {
        Self(0).with(seed)
    }

    /// Another seed, unrelated to this, for each `salt`.
    #[inline]
    pub const fn with(self, salt: u64) -> Self {
        let bits = (self.0 ^ salt).wrapping_add(0x9E37_79B9_7F4A_7C15);
        let bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        Self(bits ^ (bits >> 31))
    }

    /// The seed of one cell of a grid.
    #[inline]
    pub const fn at(self, cell: IVec2) -> Self {
        self.with(key(cell))
    }

    /// Four unrelated numbers, each from 0 up to 1.
    #[inline]
    pub fn throw(self) -> [f32; 4] {
        let fraction = |shift: u32| f32::from((self.0 >> shift) as u16) / 65_536.0;
        [fraction(0), fraction(16), fraction(32), fraction(48)]
    }

    /// Smooth noise from 0 to 1, with features about 1 across.
    #[inline]
    pub fn noise(self, at: Vec2) -> f32 {
        // Turned, so that its features do not line up with the rows.
        const TURN: Vec2 = Vec2::new(0.8, 0.6);
        eased(TURN.rotate(at), |cell| self.at(cell).throw()[0])
    }

    /// One of `items`, by a `fraction` from 0 up to 1.
    pub fn pick<T>(items: &[T], fraction: f32) -> Option<&T> {
        items.get((fraction * items.len() as f32) as usize)
    }
}

/// The value at `at`, eased between the four whole points round it.
#[inline]
pub fn eased(at: Vec2, value: impl Fn(IVec2) -> f32) -> f32 {
    let cell = cell_of(at);
    let fraction = (at - cell.as_vec2()).map(ease);
    let along = |cell| value(cell).lerp(value(cell + IVec2::X), fraction.x);
    along(cell).lerp(along(cell + IVec2::Y), fraction.y)
}

/// From 0 to 1 as `fraction` is, but level at both ends.
#[inline]
pub fn ease(fraction: f32) -> f32 {
    gw_sequence::curve::smooth(fraction.clamp(0.0, 1.0))
}
