//! The briar wardens: old stumps that have got up, bound in briars and crowned with antlers.

use super::body::right;
use super::clips::{blink, swell};
use crate::models::palette::*;
use crate::models::plants::{bramble, leaf};
use crate::models::toolkit::*;

const BARK: Colour = hex(0x6A4A66);
const MASK: Colour = hex(0xE6D3AE);
const HIP: Vec3 = vec3(0.34, 0.95, 0.0);
const SHOULDER: Vec3 = vec3(0.78, 2.05, 0.0);
const NECK: Vec3 = vec3(0.0, 2.2, 0.2);
const IDLE_S: f32 = 4.4;
const WALK_S: f32 = 1.2;
const ACT_S: f32 = 2.0;

/// One with a mantle of `foliage` and so many tines on each antler, by which the two are told apart.
pub fn warden(foliage: Colour, tines: usize) -> Model {
    let skull = NECK + vec3(0.0, 0.3, 0.16);
    let eye = ball(6, [0.085, 0.06, 0.04], hex(0xFF6FA0)).glowing(1.4).roll(20.0);
    let eyes = eye.at(0.17, 0.07, 0.34).paired().pitch(-14.0).moved(skull);
    Model::default()
        .part(Joint::Body, Vec3::Y * HIP.y, trunk(foliage))
        .part(Joint::Head, NECK, head(foliage, tines).pitch(-14.0).moved(skull))
        .part(Joint::Eyes, skull + vec3(0.0, 0.15, 0.32), eyes)
        .part(Joint::ArmLeft, SHOULDER, arm())
        .part(Joint::ArmRight, right(SHOULDER), arm().mirrored())
        .part(Joint::LegLeft, HIP, leg())
        .part(Joint::LegRight, right(HIP), leg().mirrored())
        .clip("idle", IDLE_S, idle)
        .clip("walk", WALK_S, plod)
        .clip("strike", ACT_S, sweep)
        .clip("slam", ACT_S, slam)
        .clip("roar", ACT_S, roar)
        .clip("rise", ACT_S, |joint, phase| sunk(joint, phase, ramp(0.85, 0.1, phase)))
        .clip("down", ACT_S, |joint, phase| sunk(joint, phase, ramp(0.25, 1.0, phase)))
}

/// A briar that winds round the line from `from` to `to`.
fn binding(from: Vec3, to: Vec3, [first, last]: [f32; 2], twists: f32, seed: usize) -> Mesh {
    let steps = (twists * 8.0) as usize;
    let point = |t: f32| from.lerp(to, t) + around(t * twists) * (first + (last - first) * t);
    let path: Vec<_> = (0..=steps).map(|step| (point(fraction(step, steps)), 0.085)).collect();
    bramble(&path, seed)
}

fn wood(mesh: Mesh, seed: usize) -> Mesh {
    mesh.lumpy(0.05, 0.4, seed).smooth().faceted(0.8).graded(BARK * 1.7)
}

fn trunk(foliage: Colour) -> Mesh {
    let outline = [(0.0, 0.75), (0.5, 0.8), (0.44, 1.2), (0.64, 1.7), (0.72, 2.1), (0.0, 2.35)];
    let clump = |i| {
        let clump = blob(1, foliage * 0.45).graded(foliage).lumpy(0.14, 0.8, i).faceted(0.8);
        let place = (around(0.2 + 0.15 * i as f32) * vec3(0.8, 0.0, 0.42)).with_y(2.2);
        clump.stretched(0.44, 0.3, 0.42).varied(0.15, i).moved(place)
    };
    let skirt = |i| leaf(0.6, 0.17, foliage).pitch(75.0).at(0.0, 1.1, 0.36).yaw(40.0 * i as f32);
    let heart =
        ball(7, [0.2, 0.26, 0.1], SOOT) + ball(6, [0.12, 0.16, 0.13], hex(0xFF6FA0)).glowing(1.1);
    wood(lathe(9, &outline, BARK), 1)
        + binding(Vec3::Y, Vec3::Y * 2.0, [0.46, 0.72], 2.0, 3)
        + Mesh::many(5, clump)
        + Mesh::many(9, skirt)
        + heart.at(0.0, 1.72, 0.6)
}

fn head(foliage: Colour, tines: usize) -> Mesh {
    let mask =
        lathe(7, &[(0.0, -0.48), (0.26, -0.26), (0.41, 0.1), (0.37, 0.36), (0.0, 0.42)], MASK)
            .stretched(1.0, 1.0, 0.85)
            .faceted(0.8);
    let socket = ball(6, [0.15, 0.11, 0.06], SOOT).roll(20.0).yaw(20.0).at(0.17, 0.07, 0.29);
    let beam = [vec3(0.2, 0.3, 0.0), vec3(0.85, 0.4, 0.0), vec3(0.8, 1.25, -0.1)];
    let beam = curve(&beam, 6, [0.11, 0.0]);
    let tine = |i: usize| {
        let (root, side) = (beam[2 + i].0, [-1.0, 1.0][i % 2]);
        spike(root, root + vec3(0.28 * side, 0.42, 0.08), 0.075, PLANK_PALE).graded(THORN)
    };
    let antler = tube(5, &beam, PLANK).graded(MASK) + Mesh::many(tines, tine);
    let beard = |i| {
        let x = 0.12 * (i as f32 - 2.0);
        spike(vec3(x, -0.22, 0.17), vec3(x * 1.2, -0.85 + x.abs() * 1.3, 0.32), 0.11, foliage * 0.8)
    };
    let nose = spike(vec3(0.0, 0.0, 0.28), vec3(0.0, -0.16, 0.52), 0.09, MASK * 0.85);
    mask + nose + (socket + antler).paired() + Mesh::many(5, beard)
}

fn arm() -> Mesh {
    let fist = vec3(1.15, 0.75, 0.25);
    let bough = curve(&[SHOULDER, vec3(1.25, 1.6, -0.1), fist], 4, [0.2, 0.26]);
    let knuckle = |i| {
        let out = around(fraction(i, 7)).with_y(0.7 * jitter(i, 1) - 0.1).normalize();
        spike(out * 0.28, out * 0.62, 0.12, THORN).graded(PINK)
    };
    wood(tube(6, &bough, BARK), 2)
        + binding(fist, vec3(1.1, 1.65, 0.0), [0.3, 0.24], 1.5, 5)
        + (wood(blob(1, BARK).scaled(0.38), 3) + Mesh::many(7, knuckle)).moved(fist)
}

fn leg() -> Mesh {
    let toe =
        |i| spike(Vec3::Y * 0.2, vec3(0.0, -0.03, 0.6), 0.17, BARK).yaw(55.0 * i as f32 - 40.0);
    let stump = wood(lathe(7, &[(0.33, -0.1), (0.23, 0.35), (0.25, 1.0)], BARK), 4);
    (stump + Mesh::many(4, toe)).grounded(0.5).at(HIP.x + 0.04, 0.0, 0.0)
}

fn idle(joint: Joint, phase: f32) -> Pose {
    let breath = wave(phase * 2.0);
    match joint {
        Joint::Body => Pose::turn(4.0 + 2.0 * breath, 0.0, 2.0 * wave(phase)),
        Joint::Head => Pose::turn(-4.0 - 3.0 * breath, 10.0 * wave(phase), 0.0),
        Joint::Eyes => blink(0.6, phase),
        Joint::ArmLeft => Pose::turn(-4.0, 0.0, 3.0 * breath),
        Joint::ArmRight => Pose::turn(-4.0, 0.0, -3.0 * breath),
        _ => joint.rest(),
    }
}

fn plod(joint: Joint, phase: f32) -> Pose {
    let (reach, pass) = (wave(phase + 0.25), wave(phase));
    let leg = |side: f32| {
        Pose::turn(-26.0 * reach * side, 0.0, 0.0).shift(0.0, 0.16 * (-pass * side).max(0.0), 0.0)
    };
    match joint {
        Joint::Body => Pose::turn(8.0, 9.0 * reach, -6.0 * pass).shift(0.0, 0.08 * pass.abs(), 0.0),
        Joint::Head => Pose::turn(-8.0, -8.0 * reach, 4.0 * pass),
        Joint::ArmLeft => Pose::turn(24.0 * reach, 0.0, 0.0),
        Joint::ArmRight => Pose::turn(-24.0 * reach, 0.0, 0.0),
        Joint::LegLeft => leg(1.0),
        Joint::LegRight => leg(-1.0),
        _ => joint.rest(),
    }
}

/// It draws its right arm far back, and brings it round.
fn sweep(joint: Joint, phase: f32) -> Pose {
    let raised = swell([0.0, 0.12, 0.7, 1.0], phase);
    let follow = swell([0.2, 0.42, 0.72, 1.0], phase);
    let round = follow - swell([0.0, 0.16, 0.2, 0.42], phase);
    match joint {
        Joint::Body => Pose::turn(20.0 * follow - 6.0 * raised, 55.0 * round, 0.0),
        Joint::Head => Pose::turn(-10.0 * follow, -40.0 * round, 0.0),
        Joint::ArmRight => Pose::turn(-75.0 * raised, 50.0 * round, 0.0),
        Joint::ArmLeft => Pose::turn(20.0 * round, 0.0, 20.0 * raised),
        _ => joint.rest(),
    }
}

/// Both fists go up over its head, and come down on the ground.
fn slam(joint: Joint, phase: f32) -> Pose {
    let (up, down) = (swell([0.0, 0.15, 0.2, 0.32], phase), swell([0.2, 0.32, 0.75, 1.0], phase));
    match joint {
        Joint::Body => {
            Pose::turn(40.0 * down - 14.0 * up, 0.0, 0.0).shift(0.0, 0.12 * up - 0.25 * down, 0.0)
        }
        Joint::Head => Pose::turn(-26.0 * down, 0.0, 0.0),
        Joint::ArmLeft | Joint::ArmRight => Pose::turn(-160.0 * up - 65.0 * down, 0.0, 0.0),
        _ => joint.rest(),
    }
}

fn roar(joint: Joint, phase: f32) -> Pose {
    let wide = swell([0.0, 0.18, 0.75, 1.0], phase);
    match joint {
        Joint::Body => Pose::turn(-10.0 * wide, 0.0, 2.0 * wide * wave(phase * 9.0)),
        Joint::Head => Pose::turn(-8.0 * wide, 9.0 * wide * wave(phase * 6.0), 0.0),
        Joint::Eyes => Pose::STILL.stretch(1.0, 1.0 + wide, 1.0),
        Joint::ArmLeft => Pose::turn(-25.0 * wide, 0.0, 95.0 * wide),
        Joint::ArmRight => Pose::turn(-25.0 * wide, 0.0, -95.0 * wide),
        _ => joint.rest(),
    }
}

/// Shuddering, `depth` of the way into the ground.
fn sunk(joint: Joint, phase: f32, depth: f32) -> Pose {
    const BURIED_M: f32 = 4.0;
    let strain = swell([0.0, 0.1, 0.7, 1.0], phase);
    let shudder = 4.0 * strain * wave(phase * 9.0);
    match joint {
        Joint::Body => Pose::turn(0.0, 0.0, shudder).shift(0.0, -BURIED_M * depth, 0.0),
        Joint::LegLeft | Joint::LegRight => Pose::STILL.shift(0.0, -BURIED_M * depth, 0.0),
        Joint::ArmLeft => Pose::turn(0.0, 0.0, 120.0 * strain),
        Joint::ArmRight => Pose::turn(0.0, 0.0, -120.0 * strain),
        _ => joint.rest(),
    }
}
