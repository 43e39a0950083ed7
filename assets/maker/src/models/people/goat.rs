//! The goat, who borrows the people's joints: her arms are forelegs.

use super::body::right;
use super::clips::{WALK_S, blink, swell};
use super::head::lock;
use crate::models::palette::*;
use crate::models::toolkit::*;

const PATCH: Colour = hex(0xB98A5C);
const IDLE_S: f32 = 4.8;

pub fn goat() -> Model {
    let (fore, hind) = (vec3(0.12, 0.4, 0.2), vec3(0.12, 0.4, -0.22));
    let (neck, skull) = (vec3(0.0, 0.55, 0.25), vec3(0.0, 0.82, 0.4));
    let rump = vec3(0.0, 0.6, -0.34);
    let body = ball(11, [0.24, 0.23, 0.4], PLASTER * 0.8)
        .graded(LINEN)
        .tinted(PATCH, |at, _| ramp(0.26, 0.16, at.distance(vec3(0.08, 0.18, -0.14))))
        .at(0.0, 0.48, 0.0);
    let collar = tube(7, &[(neck.lerp(skull, 0.4), 0.135), (neck.lerp(skull, 0.55), 0.125)], TEAL);
    let bell = lathe(6, &[(0.0, 0.0), (0.055, 0.0), (0.035, 0.07), (0.0, 0.1)], BRASS);
    let throat = tube(7, &[(neck, 0.14), (skull, 0.09)], LINEN) + collar + bell.at(0.0, 0.5, 0.45);
    let glint = ball(4, [0.012; 3], LINEN).at(0.008, 0.018, 0.02);
    let eye = (ball(6, [0.03, 0.042, 0.028], SOOT) + glint).at(0.095, 0.055, 0.115);
    let tail =
        lock([rump, rump + vec3(0.0, 0.04, -0.12), rump + vec3(0.0, 0.19, -0.12)], 0.05, PATCH);
    Model::default()
        .part(Joint::Body, vec3(0.0, 0.45, 0.0), body)
        .part(Joint::Head, neck, throat + head().moved(skull))
        .part(Joint::Eyes, skull + vec3(0.0, 0.055, 0.115), eye.paired().moved(skull))
        .part(Joint::Tail, rump, tail)
        .part(Joint::ArmLeft, fore, leg(fore))
        .part(Joint::ArmRight, right(fore), leg(right(fore)))
        .part(Joint::LegLeft, hind, leg(hind))
        .part(Joint::LegRight, right(hind), leg(right(hind)))
        .clip("idle", IDLE_S, idle)
        .clip("walk", WALK_S, trot)
}

fn head() -> Mesh {
    let horn = [vec3(0.06, 0.11, 0.02), vec3(0.08, 0.34, 0.0), vec3(0.14, 0.28, -0.2)];
    let beard = [vec3(0.0, -0.1, 0.17), vec3(0.0, -0.19, 0.21), vec3(0.0, -0.28, 0.17)];
    let ear = ball(6, [0.11, 0.03, 0.055], PATCH).roll(-18.0).at(0.22, 0.03, -0.01);
    ball(10, [0.16, 0.15, 0.165], LINEN)
        + ball(8, [0.095, 0.08, 0.12], LINEN).at(0.0, -0.05, 0.14)
        + ball(5, [0.04, 0.028, 0.025], PINK).at(0.0, -0.015, 0.25)
        + lock(beard, 0.04, PLASTER)
        + (lock(horn, 0.042, PLANK) + ear).paired()
}

fn leg(top: Vec3) -> Mesh {
    let hoof = lathe(6, &[(0.058, -0.02), (0.046, 0.08)], TIMBER);
    (lathe(6, &[(0.044, 0.07), (0.05, 0.22), (0.085, 0.44)], PLASTER) + hoof).moved(top.with_y(0.0))
}

/// She grazes, looks up, and wags.
fn idle(joint: Joint, phase: f32) -> Pose {
    let graze = swell([0.3, 0.42, 0.7, 0.82], phase);
    let chew = wave(phase * 12.0);
    match joint {
        Joint::Body => Pose::STILL.stretch(1.0 + 0.02 * wave(phase * 3.0), 1.0, 1.0),
        Joint::Head => Pose::turn((72.0 + 4.0 * chew) * graze - 8.0, 14.0 * wave(phase), 0.0)
            .shift(0.0, -0.1 * graze, 0.03 * graze),
        Joint::Eyes => blink(0.15, phase),
        Joint::Tail => Pose::turn(0.0, 0.0, 30.0 * chew * swell([0.75, 0.8, 0.95, 1.0], phase)),
        _ => joint.rest(),
    }
}

fn trot(joint: Joint, phase: f32) -> Pose {
    let swing = 34.0 * wave(phase + 0.25);
    let bounce = 0.05 * wave(phase).abs() - 0.02;
    match joint {
        Joint::Body => Pose::turn(2.0 * wave(phase * 2.0), 0.0, 0.0).shift(0.0, bounce, 0.0),
        Joint::Head => Pose::turn(6.0 * wave(phase * 2.0 - 0.2) - 6.0, 0.0, 0.0),
        Joint::Tail => Pose::turn(0.0, 0.0, 22.0 * wave(phase)),
        Joint::ArmLeft => Pose::turn(-swing, 0.0, 0.0),
        Joint::ArmRight => Pose::turn(swing, 0.0, 0.0),
        Joint::LegLeft => Pose::turn(swing, 0.0, 0.0).shift(0.0, bounce, 0.0),
        Joint::LegRight => Pose::turn(-swing, 0.0, 0.0).shift(0.0, bounce, 0.0),
        _ => joint.rest(),
    }
}
