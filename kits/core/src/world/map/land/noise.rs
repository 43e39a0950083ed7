//! Chance that is a function of place, so that nothing need be stored or visited in order.

use glam::{FloatExt, IVec2, Vec2};

/// A stream of chances. Equal dice give equal throws on every machine.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NoiseSeed(u64);

impl NoiseSeed {
    /// The dice for `seed`.
    pub const fn new(seed: u64) -> Self {
        Self(0).with(seed)
    }

    /// Other dice, unrelated to these, for each `salt`.
    #[inline]
    pub const fn with(self, salt: u64) -> Self {
        let bits = (self.0 ^ salt).wrapping_add(0x9E37_79B9_7F4A_7C15);
        let bits = (bits ^ (bits >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        Self(bits ^ (bits >> 31))
    }

    /// The dice of one cell of a grid.
    #[inline]
    pub const fn at(self, cell: IVec2) -> Self {
        self.with(key(cell))
    }

    /// Four unrelated numbers, each from 0 up to 1.
    #[inline]
    pub fn throw(self) -> [f32; 4] {
        let share = |shift: u32| f32::from((self.0 >> shift) as u16) / 65_536.0;
        [share(0), share(16), share(32), share(48)]
    }

    /// Smooth noise from 0 to 1, with features about 1 across.
    #[inline]
    pub fn noise(self, at: Vec2) -> f32 {
        // Turned, so that its features do not line up with the rows.
        const TURN: Vec2 = Vec2::new(0.8, 0.6);
        eased(TURN.rotate(at), |cell| self.at(cell).throw()[0])
    }

    /// One of `items`, by a throw of `share`.
    pub fn pick<T>(items: &[T], share: f32) -> Option<&T> {
        items.get((share * items.len() as f32) as usize)
    }
}

/// A number that no other cell has.
#[inline]
pub(super) const fn key(cell: IVec2) -> u64 {
    (cell.x as u32 as u64) << 32 | cell.y as u32 as u64
}

/// The cell of a unit grid that holds `at`. Far cells are clamped, so that neighbours never overflow.
#[inline]
pub(in crate::world::map) fn cell_of(at: Vec2) -> IVec2 {
    const FURTHEST: f32 = 1e9;
    // Faster than `floor`, which is a call on some targets.
    let floor = |part: f32| {
        let whole = part.clamp(-FURTHEST, FURTHEST) as i32;
        whole - i32::from(whole as f32 > part)
    };
    IVec2::new(floor(at.x), floor(at.y))
}

/// Every cell from `min` to `max`, both included, row by row.
#[inline]
pub fn cells_between(min: IVec2, max: IVec2) -> impl Iterator<Item = IVec2> {
    (min.y..max.y + 1).flat_map(move |y| (min.x..max.x + 1).map(move |x| IVec2::new(x, y)))
}

/// The value at `at`, eased between the four whole points round it.
#[inline]
pub(super) fn eased(at: Vec2, value: impl Fn(IVec2) -> f32) -> f32 {
    let cell = cell_of(at);
    let share = (at - cell.as_vec2()).map(ease);
    let along = |cell| value(cell).lerp(value(cell + IVec2::X), share.x);
    along(cell).lerp(along(cell + IVec2::Y), share.y)
}

/// From 0 to 1 as `share` is, but level at both ends.
#[inline]
pub fn ease(share: f32) -> f32 {
    gw_sequence::curve::smooth(share.clamp(0.0, 1.0))
}
