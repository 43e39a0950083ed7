//! The cells of a unit grid.

use glam::{IVec2, Vec2};

/// A number that no other cell has.
#[inline]
pub(super) const fn key(cell: IVec2) -> u64 {
    (cell.x as u32 as u64) << 32 | cell.y as u32 as u64
}

/// The cell of a unit grid that holds `at`. Far cells are clamped, so that neighbours never overflow.
#[inline]
pub fn cell_of(at: Vec2) -> IVec2 {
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
