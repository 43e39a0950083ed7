//! The village well.

use super::roofs::shingled;
use crate::models::palette::*;
use crate::models::toolkit::*;

const AXLE_Y: f32 = 1.6;
const EAVES_Y: f32 = 2.25;

pub fn well() -> Mesh {
    let post = beam(vec3(0.86, 0.5, 0.0), vec3(0.84, EAVES_Y + 0.55, 0.0), 0.18, TIMBER * 1.2)
        + batten(vec3(0.84, EAVES_Y + 0.02, -0.5), vec3(0.84, EAVES_Y + 0.02, 0.5), 0.11, TIMBER);
    let roof = shingled([2.1, 1.3], 0.6, [6, 3], BLUE);
    kerb() + post.paired() + windlass().at(0.0, AXLE_Y, 0.0) + roof.roll(2.0).at(0.0, EAVES_Y, 0.0)
}

fn kerb() -> Mesh {
    const STONES: usize = 9;
    let place = |stone: Mesh, i: usize, radius: f32, y: f32| {
        let wedge = stone.warp(|at| at.with_x(at.x * (1.0 + at.z / radius))).varied(0.22, i);
        let turns = fraction(i, STONES) + 0.5 * fraction(i / STONES, STONES);
        wedge.at(0.0, y + 0.015 * jitter(i, 2), radius).yaw(360.0 * turns)
    };
    let stone = |i: usize| match i / STONES {
        0 => place(slab([0.6, 0.6, 0.32], 0.06, STONE * 0.75), i, 0.86, 0.0),
        1 => place(slab([0.57, 0.3, 0.28], 0.05, STONE * 0.85), i, 0.82, 0.42),
        _ => place(block([0.6, 0.22, 0.38], 0.06, STONE * 1.1), i, 0.84, 0.66),
    };
    let water = lathe(9, &[(0.8, 0.33), (0.4, 0.33), (0.0, 0.33)], hex(0x1B2F4A));
    Mesh::many(STONES * 3, stone).patched(MOSS, 0.15)
        + water.tinted(WATER * 0.5, |at, _| 1.0 - at.with_y(0.0).length() * 1.6)
}

fn windlass() -> Mesh {
    let coil = |i: usize| (if i.is_multiple_of(2) { 0.12 } else { 0.155 }, 0.06 * i as f32 - 0.24);
    let drum = lathe(6, &[(0.09, -0.85), (0.09, 0.85)], PLANK)
        + lathe(7, &(0..9).map(coil).collect::<Vec<_>>(), ROPE).flat();
    let (elbow, wrist) = (vec3(1.1, 0.0, 0.0), vec3(1.1, -0.24, 0.18));
    drum.roll(90.0)
        + batten(Vec3::X * 0.8, elbow, 0.06, IRON)
        + batten(elbow, wrist, 0.06, IRON)
        + beam(wrist, wrist + Vec3::X * 0.26, 0.09, PLANK_PALE)
        + tube(4, &[(vec3(0.0, -0.25, 0.15), 0.025), (vec3(0.0, 0.0, 0.14), 0.025)], ROPE)
        + bucket().roll(5.0).at(0.0, -0.72, 0.15)
}

fn bucket() -> Mesh {
    let staves = [(0.0, 0.0), (0.16, 0.0), (0.21, 0.3), (0.17, 0.3), (0.16, 0.22)];
    let bail = [vec3(-0.2, 0.28, 0.0), vec3(0.0, 0.68, 0.0), vec3(0.2, 0.28, 0.0)];
    lathe(8, &staves, PLANK_PALE).flat()
        + lathe(8, &[(0.19, 0.12), (0.2, 0.18)], IRON)
        + disc(8, 0.17, WATER).at(0.0, 0.24, 0.0)
        + tube(3, &curve(&bail, 4, [0.018; 2]), IRON)
}
