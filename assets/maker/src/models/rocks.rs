//! Stones and fallen wood.

use super::palette::*;
use super::toolkit::*;

/// A weathered lump with a flattish top, sunk into the ground.
fn rock(splits: u32, [x, y, z]: [f32; 3], seed: usize) -> Mesh {
    let lump = blob(splits, STONE_DARK).lumpy(0.17, 0.8, seed).warp(|at| at.with_y(at.y.min(0.75)));
    lump.stretched(x, y, z).at(0.0, y * 0.25, 0.0).smooth().faceted(0.7).graded(STONE * 1.15)
}

pub fn stone() -> Mesh {
    rock(1, [0.36, 0.3, 0.3], 1).without(|at| at.y < -0.02)
        + rock(0, [0.17, 0.17, 0.15], 2).at(0.38, 0.0, 0.2)
}

pub fn boulder() -> Mesh {
    (rock(1, [1.0, 1.1, 0.85], 7) + rock(1, [0.5, 0.5, 0.5], 11).at(0.8, 0.0, 0.5))
        .without(|at| at.y < -0.3)
        .patched(MOSS, 0.5)
        .grounded(0.4)
}

/// A mossy trunk that lies along x.
pub fn log() -> Mesh {
    let bark =
        lathe(8, &[(0.33, -1.0), (0.3, -0.4), (0.31, 0.3), (0.28, 1.0)], TIMBER * 1.2).faceted(0.6);
    let rings = [(0.33, TIMBER), (0.26, PLANK_PALE * 1.2), (0.15, PLANK), (0.0, PLANK_PALE)];
    let end = loft(rings.len(), 8, |ring, side| {
        (around(fraction(side, 8)) * rings[ring].0, rings[ring].1)
    });
    let whole =
        bark + end.clone().scaled(0.85).at(0.0, 1.0, 0.0) + end.at(0.0, 1.0, 0.0).roll(180.0);
    let tip = vec3(0.45, 0.72, 0.12);
    let snag = tube(5, &[(vec3(0.25, 0.3, 0.0), 0.12), (tip, 0.08), (tip * 1.02, 0.0)], TIMBER)
        .graded(PLANK);
    whole.roll(90.0).at(0.0, 0.2, 0.0).patched(MOSS, 0.3).grounded(0.25) + snag
}
