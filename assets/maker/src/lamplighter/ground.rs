//! The ground's tiles, eight to a row. `maps/ground.tsx` knows them by their places.

use crate::sprites::canvas::{Canvas, chance, wander};
use crate::sprites::palette::{Rgb, mix};

const SIDE: i32 = 16;
const COLUMNS: i32 = 8;
/// Ramps run from dark to light.
pub const STONE: [Rgb; 4] = [0x4F4C58, 0x77727A, 0x8E8887, 0xB5ADA0];
pub const LEAF: [Rgb; 4] = [0x24483A, 0x35663F, 0x4C8248, 0x74A458];
pub const WOOD: [Rgb; 4] = [0x422A26, 0x6B4630, 0x9A6A40, 0xB98A55];
const SEA: [Rgb; 4] = [0x1C4466, 0x245578, 0x3F7FA0, 0xC4E6EE];

pub fn atlas() -> Canvas {
    let land =
        [cobbles(0), cobbles(1), cobbles(2), flags(), grass(0), grass(1), flowers(), planks()];
    let edges = [fringe(), kerb(), hedge(false), hedge(true), piles()];
    let water = (0..8).map(|frame| sea(frame / 4, frame % 4));
    let tiles = land.into_iter().chain(water).chain((0..4).map(quay_wall)).chain(edges);
    (0..).zip(tiles).fold(Canvas::clear(COLUMNS * SIDE, 4 * SIDE), |all, (index, tile)| {
        all.with(&tile, index % COLUMNS * SIDE, index / COLUMNS * SIDE)
    })
}

fn tile(color: impl Fn(i32, i32) -> Option<Rgb>) -> Canvas {
    Canvas::from_fn(SIDE, SIDE, color)
}

/// A texel of blocks laid in courses, each with its own shade and a lit upper edge.
pub fn coursed(x: i32, y: i32, [wide, high]: [i32; 2], ramp: [Rgb; 4], seed: i32) -> Rgb {
    let x = x + y / high % 2 * wide / 2;
    let face = mix(ramp[1], ramp[2], chance(x / wide, y / high, seed));
    match (x % wide, y % high) {
        (across, down) if across == 0 || down == high - 1 => mix(ramp[0], face, 0.4),
        (_, 0) => mix(face, ramp[3], 0.35),
        _ => face,
    }
}

fn cobbles(seed: i32) -> Canvas {
    tile(|x, y| {
        let stone = coursed(x, y, [8, 4], STONE, seed);
        let is_mossy = seed == 2 && y % 4 == 3 && chance(x / 2, y, seed) < 0.35;
        Some(if is_mossy { LEAF[2] } else { mix(stone, STONE[0], 0.15 * chance(x, y, seed)) })
    })
}

fn flags() -> Canvas {
    const SAND: [Rgb; 4] = [0x6E6258, 0x9C8E7C, 0xAB9D88, 0xC9BBA2];
    tile(|x, y| Some(mix(coursed(x, y, [16, 8], SAND, 3), SAND[0], 0.15 * chance(x, y, 3))))
}

fn grass(seed: i32) -> Canvas {
    tile(|x, y| {
        let is_root = |y| chance(x, y, seed) < 0.05;
        Some(match (is_root(y), is_root(y + 1)) {
            (true, _) => LEAF[1],
            (_, true) => mix(LEAF[2], LEAF[3], 0.6),
            _ => mix(LEAF[1], LEAF[2], 0.7),
        })
    })
}

fn flowers() -> Canvas {
    let (white, pink) = (Canvas::grid(".w. wOw .w. .b."), Canvas::grid(".N. NLN .N. .b."));
    grass(2).with(&white, 2, 2).with(&pink, 10, 5).with(&white, 5, 11)
}

fn planks() -> Canvas {
    tile(|x, y| {
        let board = mix(WOOD[2], WOOD[3], chance(0, y / 4, 4) * 0.7 + chance(x / 5, y, 4) * 0.3);
        let is_nail = y % 4 == 1 && matches!(x, 1 | 14);
        Some(if y % 4 == 3 || is_nail { WOOD[1] } else { board })
    })
}

/// Grass that hangs over the tile's top edge.
fn fringe() -> Canvas {
    tile(|x, y| match y - 1 - (3.0 * wander(x, SIDE, 8, 5)) as i32 {
        ..0 => Some(mix(LEAF[1], LEAF[2], 0.7)),
        0 => Some(LEAF[0]),
        _ => None,
    })
}

/// Dressed stone along the tile's top edge.
fn kerb() -> Canvas {
    tile(|x, y| match (x % 8, y) {
        (_, 5..) => None,
        (_, 4) | (0, _) => Some(STONE[0]),
        _ => Some(STONE[3]),
    })
}

fn hedge(shows_face: bool) -> Canvas {
    tile(|x, y| {
        let leaf = (chance((x + y / 2) / 2, y / 2, 6) * 2.4) as usize;
        Some(match y {
            14.. if shows_face => 0x16281F,
            8.. if shows_face => mix(LEAF[leaf.min(1)], 0x16281F, 0.35),
            _ => LEAF[leaf],
        })
    })
}

/// Ripples grow and shrink over four frames.
fn sea(seed: i32, frame: i32) -> Canvas {
    tile(|x, y| {
        let start = (chance(0, y, seed + 7) * 10.0) as i32;
        let length = [2, 4, 6, 3][((frame + y / 2 + seed) % 4) as usize];
        let is_ripple = y % 5 == 1 + 2 * seed && (start..start + length).contains(&(x - frame % 2));
        let swell = if y % 8 < 4 { 0.6 } else { 0.9 };
        Some(match (is_ripple, length) {
            (true, 6) if seed == 1 && y < 5 => mix(SEA[2], SEA[3], 0.6),
            (true, _) => SEA[2],
            _ => mix(SEA[0], SEA[1], swell),
        })
    })
}

/// The quay's face, with the sea lapping at its weed.
fn quay_wall(frame: i32) -> Canvas {
    tile(|x, y| {
        let lap = [0, 1, 2, 1][frame as usize] + (2.0 * wander(x + 4 * frame, SIDE, 4, 8)) as i32;
        let wall = mix(coursed(x, y, [8, 4], STONE, 9), 0x1B1F33, 0.45);
        Some(match y + lap - 13 {
            ..-3 => wall,
            -3..0 => mix(wall, LEAF[0], 0.7),
            0 => SEA[3],
            _ => SEA[0],
        })
    })
}

/// What holds up the end of a jetty.
fn piles() -> Canvas {
    tile(|x, y| match (x, y) {
        (_, ..3) => Some(WOOD[1]),
        (2..5 | 11..14, ..10) => Some(WOOD[0]),
        (1..6 | 10..15, 10) => Some(SEA[2]),
        _ => None,
    })
}
