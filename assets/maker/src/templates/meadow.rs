//! The ground's tileset, eight tiles across: a row of grass, and then two each of path and of pond.
//!
//! The sixteen tiles of a path or a pond are one for each set of corners that it covers: 1 for the
//! top left, 2 the top right, 4 the bottom left and 8 the bottom right.

use crate::sprites::canvas::{Canvas, chance};
use crate::sprites::palette::Rgb;

const TILE: i32 = 16;
const ACROSS: i32 = 8;
const CORNER_SETS: i32 = 16;

pub const GRASS: [Rgb; 4] = [0x4C8A4A, 0x62A050, 0x72B056, 0x92C866];
const SAND: [Rgb; 3] = [0xC8A86E, 0xD8BC84, 0xE8D4A0];
const WATER: [Rgb; 4] = [0x3878A8, 0x4896C0, 0x78C0D8, 0xD8F0F0];
const BANK: Rgb = 0x7A5C3C;
const POLLEN: Rgb = 0xE89838;
/// The last tiles of grass are each in flower.
const PETALS: [Rgb; 3] = [0xFFF8E8, 0xF8D858, 0xF4A0B8];

pub fn tiles() -> Canvas {
    Canvas::from_fn(ACROSS * TILE, (1 + 2 * CORNER_SETS / ACROSS) * TILE, |x, y| {
        let (tile, x, y) = (y / TILE * ACROSS + x / TILE, x % TILE, y % TILE);
        Some(match tile - ACROSS {
            ..0 => grass(tile, x, y),
            corners @ ..CORNER_SETS => path(corners, x, y),
            corners => pond(corners - CORNER_SETS, x, y),
        })
    })
}

fn grass(variant: i32, x: i32, y: i32) -> Rgb {
    let root = |x: i32, y: i32, fraction: f32| {
        let inside = 2..TILE - 2;
        inside.contains(&x) && inside.contains(&y) && chance(x, y, variant) < fraction
    };
    let in_flower = usize::try_from(variant - (ACROSS - PETALS.len() as i32));
    if let Ok(petal) = in_flower.map(|kind| PETALS[kind]) {
        let flower = |x, y| [(4, 5), (11, 3 + variant % 3 * 2), (7, 12)].contains(&(x, y));
        if flower(x, y) {
            return POLLEN;
        } else if flower(x - 1, y) || flower(x + 1, y) || flower(x, y - 1) || flower(x, y + 1) {
            return petal;
        } else if flower(x, y - 2) {
            return GRASS[0];
        }
    }
    let tufts = 0.004 * variant.min(4) as f32;
    if root(x, y, tufts) || root(x - 1, y + 1, tufts) || root(x + 1, y + 1, tufts) {
        GRASS[1]
    } else if chance(x, y, variant + ACROSS) < 0.012 {
        GRASS[3]
    } else {
        GRASS[2]
    }
}

/// How far a texel is inside what covers `corners`: 0 is its edge, which is a little ragged.
fn depth(corners: i32, x: i32, y: i32) -> f32 {
    let [across, down] = [x, y].map(|at| (at as f32 + 0.5) / TILE as f32);
    let corner = |bit: i32| f32::from(corners & bit != 0);
    let along = |left, right| corner(left) + (corner(right) - corner(left)) * across;
    let covered = along(1, 2) + (along(4, 8) - along(1, 2)) * down;
    covered - 0.48 + 0.07 * chance(x / 2, y / 2, 0)
}

fn path(corners: i32, x: i32, y: i32) -> Rgb {
    let grit = chance(x / 2, y, corners);
    match depth(corners, x, y) {
        ..-0.06 => grass(0, x, y),
        ..0.0 => GRASS[1],
        ..0.09 => SAND[0],
        _ if grit < 0.025 => SAND[0],
        _ if grit > 0.975 => SAND[2],
        _ => SAND[1],
    }
}

fn pond(corners: i32, x: i32, y: i32) -> Rgb {
    // The far bank is seen, and shades the water under it.
    let is_under_bank = |by: i32| depth(corners, x, (y - by).max(0)) < 0.0;
    match depth(corners, x, y) {
        ..-0.08 => grass(0, x, y),
        ..0.0 => GRASS[0],
        _ if is_under_bank(2) => BANK,
        _ if is_under_bank(4) => WATER[0],
        ..0.07 => WATER[3],
        ..0.17 => WATER[2],
        _ if chance(x / 4, y, corners) < 0.04 => WATER[2],
        _ => WATER[1],
    }
}
