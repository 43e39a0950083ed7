//! Sprites for a game that has no art yet.

use std::sync::Arc;

use glam::{IVec2, UVec2};
use gw_frame::Sheet;

/// A pawn with eyes that look to the right. It is white, to be tinted.
pub fn pawn() -> Option<Arc<Sheet>> {
    const SIZE: UVec2 = UVec2::new(16, 20);
    const INK: u32 = 0x2B24_33FF;
    const HEAD: u32 = 0xFFFF_FFFF;
    const BODY: u32 = 0xD0D0_D0FF;
    const SHADOW: u32 = 0x0000_0040;
    // In half texels, so that a ball can have its middle between two.
    let is_in = |at: IVec2, middle: [i32; 2], radius: i32| {
        (2 * at + 1).distance_squared(middle.into()) <= radius * radius
    };
    Sheet::painted(SIZE, |at| match at.into() {
        (7 | 10, 13 | 14) => INK,
        _ if is_in(at, [16, 28], 10) => HEAD,
        (_, 1..) if is_in(at, [16, 9], 11) => BODY,
        (2..14, 0 | 1) => SHADOW,
        _ => 0,
    })
    .ok()
}

/// Four squares of a mown lawn, which show how far and how fast things move.
pub fn lawn() -> Option<Arc<Sheet>> {
    const SQUARE: u32 = 32;
    const GREENS: [u32; 2] = [0x8FB8_5AFF, 0x88B2_57FF];
    let green = |at: IVec2| GREENS[(at / SQUARE as i32).element_sum() as usize % 2];
    Sheet::painted(UVec2::splat(2 * SQUARE), green).ok()
}
