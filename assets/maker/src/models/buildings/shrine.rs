//! The shrine whose bell is gone, and the standing stones that keep it.

use super::roofs::shingled;
use crate::models::palette::*;
use crate::models::plants::{bramble, flowers, leaf};
use crate::models::props::lamp;
use crate::models::toolkit::*;

const DAIS_Y: f32 = 0.24;
const ARCH_Z: f32 = -0.7;
const POST_X: f32 = 1.15;
const BEAM_Y: f32 = 3.0;
const PALE_STONE: Colour = hex(0xC4BDB2);

pub fn shrine() -> Mesh {
    let offerings = candles(3, 1).at(-0.72, DAIS_Y, 0.0)
        + candles(2, 2).at(0.85, DAIS_Y, 0.05)
        + candles(3, 3).at(1.85, 0.12, 0.95)
        + candles(2, 4).at(-1.7, 0.12, 1.25);
    let creeper = ivy(vec3(0.35, 4.3, 0.66), vec3(1.7, 3.3, 0.66), 22)
        + ivy(vec3(1.2, 3.55, 0.64), vec3(1.15, 2.6, 0.3), 9)
        + ivy(vec3(-1.0, 3.75, 0.66), vec3(-1.75, 3.25, 0.66), 10);
    let posy = |i| {
        flowers([LINEN, CORNFLOWER][i % 2], GOLD)
            .yaw(80.0 * i as f32)
            .at(0.0, 0.05, 2.4)
            .yaw([-62.0, -38.0, 34.0, 78.0][i])
    };
    dais()
        + ruin()
        + Mesh::many(4, posy).stilled()
        + (arch() + creeper + empty_hook() + briars()).at(0.0, 0.0, ARCH_Z)
        + offerings
}

/// The bell's outline, let into the floor to say what belongs here.
fn bell_sign() -> Mesh {
    let half = [
        (0.0, -0.36),
        (0.13, -0.32),
        (0.2, -0.2),
        (0.23, 0.05),
        (0.34, 0.22),
        (0.3, 0.25),
        (0.0, 0.25),
    ];
    let outline = tube(4, &half.map(|(x, z)| (vec3(x, 0.0, z), 0.035)), RUNELIGHT).paired();
    let knobs = ball(6, [0.075; 3], RUNELIGHT).at(0.0, 0.0, 0.35)
        + ball(6, [0.06; 3], RUNELIGHT).at(0.0, 0.0, -0.42);
    (outline + knobs).stretched(1.1, 0.3, 1.1).glowing(0.9)
}

/// What is left of a wall round the back of the dais.
fn ruin() -> Mesh {
    const STONES: [(f32, f32); 11] = [
        (-66.0, 0.0),
        (-44.0, 0.0),
        (-22.0, 0.0),
        (0.0, 0.0),
        (22.0, 0.0),
        (44.0, 0.0),
        (66.0, 0.0),
        (-55.0, 1.0),
        (-33.0, 1.0),
        (11.0, 1.0),
        (33.0, 1.0),
    ];
    let stone = |i: usize| {
        let (degrees, course) = STONES[i];
        let stone = slab([0.8, 0.4, 0.42 - 0.05 * course], 0.08, STONE).varied(0.2, i);
        stone.yaw(6.0 * jitter(i, 1)).at(0.0, 0.28 + 0.36 * course, -2.17).yaw(degrees)
    };
    Mesh::many(STONES.len(), stone).patched(MOSS, 0.5)
}

/// Leaves that spill from `from` to `to`.
fn ivy(from: Vec3, to: Vec3, leaves: usize) -> Mesh {
    Mesh::many(leaves, |i| {
        let outline = [
            vec3(0.0, 0.0, -0.08),
            vec3(-0.11, 0.0, -0.03),
            vec3(0.0, 0.0, 0.16),
            vec3(0.11, 0.0, -0.03),
        ];
        let leaf =
            polygon(&outline, LEAF_DEEP.lerp(LEAF, 0.3 + 0.7 * jitter(i, 1).abs())).varied(0.25, i);
        let stray = vec3(0.13 * jitter(i, 2), 0.08 * jitter(i, 3), 0.04 * jitter(i, 4));
        leaf.yaw(50.0 * jitter(i, 5)).pitch(55.0).moved(from.lerp(to, fraction(i, leaves)) + stray)
    })
}

/// Two steps of flagstones round a plain centre stone.
fn dais() -> Mesh {
    let ring = |count: usize, inner: f32, outer: f32, top: f32| {
        Mesh::many(count, |i| {
            let (middle, seed) = (inner.midpoint(outer), i + count * count);
            let width = std::f32::consts::TAU * middle / count as f32;
            let stone = slab([width, 0.55, outer - inner], 0.05, PALE_STONE).varied(0.2, seed);
            let wedge = stone.warp(|at| at.with_x(at.x * (1.0 + at.z / middle)));
            let sunk = 0.012 * (1.0 + jitter(seed, 1));
            wedge
                .at(0.0, top - 0.275 - sunk, middle + 0.02 * jitter(seed, 2))
                .yaw(360.0 * fraction(i, count))
        })
    };
    let flags =
        ring(17, 1.85, 2.45, 0.13) + ring(13, 1.25, 1.88, DAIS_Y) + ring(9, 0.62, 1.25, DAIS_Y);
    let centre = lathe(12, &[(0.62, 0.15), (0.57, DAIS_Y), (0.0, DAIS_Y)], STONE_DARK).flat();

    let cushion = |i| {
        let place =
            around(fraction(i, 9) + 0.04 * jitter(i, 3) + 0.06) * (2.2 + 0.25 * jitter(i, 4));
        let moss =
            ball(7, [0.36, 0.15, 0.26], LEAF_DEEP * 0.6).graded(MOSS).without(|at| at.y < -0.01);
        moss.lumpy(0.03, 0.2, i).yaw(70.0 * i as f32).moved(place.with_y(0.09))
    };
    flags
        .patched(MOSS, 0.3)
        .tinted(MOSS * 0.7, |at, _| 0.7 * ramp(2.0, 2.6, at.length()))
        .shaded(|at| 0.6 * ramp(0.9, 0.3, vec3(at.x.abs() - POST_X, 0.0, at.z - ARCH_Z).length()))
        + disc(13, 1.85, LEAF_DEEP).at(0.0, 0.18, 0.0)
        + disc(17, 2.4, LEAF_DEEP).at(0.0, 0.07, 0.0)
        + centre
        + bell_sign().at(0.0, DAIS_Y, 0.0)
        + Mesh::many(9, cushion)
}

/// The gable faces front, so that the roof does not hide the hook from a high camera.
fn arch() -> Mesh {
    let pier = |i| {
        let side = [0.78, 0.62, 0.7][i];
        let stone = block([side, [0.5, 0.46, 0.22][i], side], 0.07, PALE_STONE).varied(0.15, i);
        stone.yaw(7.0 * jitter(i, 5)).at(POST_X, [0.42, 0.88, 1.2][i], 0.0)
    };
    let oak = TIMBER * 1.5;
    let brace = [vec3(POST_X, 1.8, 0.0), vec3(POST_X - 0.1, 2.75, 0.0), vec3(0.3, BEAM_Y, 0.0)];
    let half = Mesh::many(3, pier).grounded(0.8).patched(MOSS, 0.35)
        + beam(vec3(POST_X, 1.25, 0.0), vec3(POST_X - 0.05, BEAM_Y + 0.1, 0.0), 0.3, oak)
        + tube(4, &curve(&brace, 4, [0.11; 2]), oak).faceted(0.6)
        + lamp().scaled(0.8).at(1.62, BEAM_Y - 0.12, 0.1);
    let roof = shingled([1.15, 3.7], 1.25, [3, 5], TEAL).patched(MOSS, 0.25).yaw(90.0);
    let swept = roof.warp(|at| at + Vec3::Y * 0.1 * at.x.abs() * (at.x.abs() - 1.85));

    half.paired()
        + beam(vec3(-1.8, BEAM_Y, 0.0), vec3(1.8, BEAM_Y, 0.0), 0.32, oak)
        + pediment().at(0.0, BEAM_Y + 0.1, 0.14).front_and_back()
        + swept.at(0.0, BEAM_Y + 0.2, 0.0)
}

/// The painted triangle under the roof, with a brass sun.
fn pediment() -> Mesh {
    const RAYS: usize = 8;
    let panel = polygon(&[vec3(-1.75, 0.0, 0.0), vec3(1.75, 0.0, 0.0), Vec3::Y * 1.3], BLUE);
    let ray = |i| spike(Vec3::Y * 0.3, Vec3::Y * 0.62, 0.13, BRASS).roll(360.0 * fraction(i, RAYS));
    let sun = ball(10, [0.26; 3], BRASS) + Mesh::many(RAYS, ray);
    panel.graded(BLUE * 0.6) + sun.stretched(0.55, 0.55, 0.2).at(0.0, 0.45, 0.01)
}

/// A bright hook with nothing on it, and the bell rope cut short beside it.
fn empty_hook() -> Mesh {
    let bend = [
        vec3(0.0, -0.42, 0.0),
        vec3(-0.36, -0.62, 0.0),
        vec3(-0.1, -1.02, 0.0),
        vec3(0.3, -0.86, 0.0),
        vec3(0.2, -0.56, 0.0),
    ];
    let mut hook = vec![(Vec3::ZERO, 0.05), (vec3(0.0, -0.32, 0.0), 0.05)];
    hook.extend(curve(&bend, 8, [0.06, 0.03]));
    hook.push((vec3(0.18, -0.48, 0.0), 0.0));
    let end = vec3(0.52, -1.05, 0.12);
    let hang = [vec3(0.42, 0.1, 0.18), vec3(0.56, -0.4, 0.2), vec3(0.44, -0.7, 0.1), end];
    let strand = |i| {
        spike(
            end,
            end + around(fraction(i, 6)) * 0.17 - Vec3::Y * (0.26 + 0.08 * jitter(i, 1)),
            0.04,
            ROPE,
        )
    };
    let turn = |i| block([0.08, 0.39, 0.39], 0.035, ROPE).at(0.34 + 0.08 * i as f32, 0.0, 0.0);
    let stripe = |i: usize| {
        ball(6, [0.085, 0.08, 0.085], [BLUE, LINEN][i % 2]).at(0.5, -0.5 - 0.1 * i as f32, 0.14)
    };
    let fittings = Mesh::many(4, stripe)
        + tube(6, &hook, BRASS).scaled(1.15)
        + block([0.2, 0.38, 0.38], 0.04, IRON)
        + tube(5, &curve(&hang, 6, [0.04; 2]), ROPE)
        + Mesh::many(2, turn)
        + Mesh::many(6, strand);
    fittings.at(0.0, BEAM_Y, 0.0)
}

fn briars() -> Mesh {
    let climber = |x: f32, top: f32, twists: f32, seed: usize| {
        let steps = (twists * 8.0) as usize;
        let path: Vec<_> = (0..=steps)
            .map(|step| fraction(step, steps))
            .map(|t| {
                let girth = 0.22 + 0.26 * ramp(1.7, 1.25, top * t);
                (around(t * twists + 0.6) * girth + vec3(x, 0.1 + top * t, 0.0), 0.1 - 0.06 * t)
            })
            .collect();
        bramble(&path, seed)
    };
    let creeper = |i| {
        let out = around([0.27, 0.34, 0.41, 0.6, 0.68, 0.76][i]);
        let (root, side) = (out * 2.7 - Vec3::Z * ARCH_Z, out.cross(Vec3::Y) * jitter(i, 8));
        let bow = [
            root.with_y(-0.2),
            root.with_y(1.3) + side,
            (root * 0.6).with_y(0.9) - side,
            (root * 0.5).with_y(0.25),
        ];
        bramble(&curve(&bow, 7, [0.09, 0.03]), i)
    };
    climber(-POST_X, 2.9, 3.2, 1) + climber(POST_X, 1.9, 2.1, 2) + Mesh::many(6, creeper)
}

fn candles(count: usize, seed: usize) -> Mesh {
    Mesh::many(count, |i| {
        let height = 0.38 - 0.11 * i as f32;
        let wax = lathe(
            6,
            &[(0.11, -0.02), (0.075, 0.03), (0.075, height), (0.0, height)],
            PLASTER * 0.8,
        )
        .graded(ROPE * 1.2);
        let flame = lathe(4, &[(0.0, 0.0), (0.07, 0.08), (0.0, 0.25)], LAMPLIGHT).glowing(1.0);
        (wax + flame.at(0.0, height, 0.0))
            .moved(around(fraction(i, 3) + 0.5 + 0.1 * jitter(0, seed)) * 0.13)
    })
}

/// A leaning monolith with a spiral rune.
pub fn standing_stone() -> Mesh {
    const FACE_Z: f32 = 0.27;
    let outline = [(0.66, -0.3), (0.6, 0.3), (0.66, 1.0), (0.58, 1.7), (0.4, 2.2), (0.0, 2.35)];
    let stone = lathe(7, &outline, STONE_DARK)
        .stretched(1.0, 1.0, 0.75)
        .lumpy(0.08, 0.5, 4)
        .warp(|at| at.with_z(at.z.min(FACE_Z)))
        .smooth()
        .faceted(0.7)
        .graded(STONE.lerp(STONE_DARK, 0.5))
        .patched(MOSS, 0.5)
        .tinted(MOSS * 0.6, |at, _| ramp(0.5, -0.2, at.y));
    let spiral: Vec<_> =
        (0..=15).map(|i| (around(fraction(i, 8)) * (0.04 + 0.017 * i as f32), 0.035)).collect();
    let rune = tube(3, &spiral, RUNELIGHT).pitch(90.0).at(0.0, 1.35, 0.0)
        + Mesh::many(2, |i| {
            ball(4, [0.06, 0.08, 0.03], RUNELIGHT).at(0.0, 0.9 - 0.22 * i as f32, 0.0)
        });
    let fern = |i| leaf(0.55, 0.11, LEAF * 0.7).at(0.0, 0.0, 0.4).yaw(55.0 * i as f32 + 30.0);
    (stone + rune.at(0.0, 0.0, FACE_Z).glowing(0.7)).pitch(-6.0).roll(3.0) + Mesh::many(6, fern)
}
