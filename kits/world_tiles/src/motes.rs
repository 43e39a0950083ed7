//! Smoke, lamplight and fireflies, each a function of its place and the time.

use std::f32::consts::TAU;

use glam::{Affine3A, FloatExt, Vec3};
use gw_core::{NoiseSeed, ease};
use gw_frame::{Bounds, Mote};
use gw_map_land::{Emitter, EmitterKind};

/// Puffs in the air over one chimney, and how long each lasts.
const PUFFS: u64 = 12;
const PUFF_SECS: f32 = 6.0;
/// Where a puff ends, from where it began; it rises first and is blown later.
const RISE_M: f32 = 2.6;
const DRIFT_M: Vec3 = Vec3::new(1.7, 0.0, -0.7);
const CURL_M: f32 = 0.3;
/// How many times its first size a puff grows to, and the fraction of its life in which it fades in.
const SWELL: f32 = 3.0;
const PUFF_ENTRY: f32 = 0.08;

const FLICKER: f32 = 0.12;
const FLICKER_SECS: [f32; 2] = [0.9, 0.375];

const ROAM_M: Vec3 = Vec3::new(1.1, 0.4, 1.1);
const ROAM_SECS: Vec3 = Vec3::new(12.0, 5.0, 9.0);
const BLINK_SECS: f32 = 4.0;
/// A firefly's halo, beside its spark.
const HALO_SIZE: f32 = 3.6;
const HALO_OPACITY: f32 = 0.22;

/// What holds an emitter's motes, whichever way its model is turned.
pub(crate) fn bounds(emitter: &Emitter) -> Bounds {
    let reach_m = match emitter.motion {
        EmitterKind::Smoke => RISE_M + emitter.radius_m * SWELL,
        EmitterKind::Glow => emitter.radius_m,
        EmitterKind::Firefly => ROAM_M.length() + emitter.radius_m * HALO_SIZE,
    };
    Bounds::around([emitter.at]).padded(reach_m)
}

/// An emitter in its place on the land.
#[derive(Clone)]
pub(crate) struct Source {
    emitter: Emitter,
    seed: NoiseSeed,
}

impl Source {
    pub fn new(emitter: &Emitter, transform: &Affine3A) -> Self {
        let mut emitter = *emitter;
        emitter.at = transform.transform_point3(emitter.at);
        let seed =
            NoiseSeed::new(emitter.at.x.to_bits().into()).with(emitter.at.z.to_bits().into());
        Self { emitter, seed }
    }

    pub fn emit(&self, secs: f32, motes: &mut Vec<Mote>) {
        let Emitter { motion, at, color, radius_m, .. } = self.emitter;
        let phases = self.seed.throw();
        let wave = |period_secs: f32, phase: usize| sine(secs / period_secs + phases[phase]);
        match motion {
            EmitterKind::Smoke => motes.extend((0..PUFFS).map(|puff| {
                let [east, south, size, _] = self.seed.with(puff).throw();
                let age = (secs / PUFF_SECS + phases[0] + puff as f32 / PUFFS as f32).fract();
                let curl = Vec3::new(sine(age + east), 0.0, sine(age + south)) * CURL_M;
                let gone = (Vec3::Y * RISE_M + DRIFT_M * age + curl) * age;
                let opacity = ease(age / PUFF_ENTRY) * ease(1.0 - age);
                let swell = 1.0.lerp(SWELL, age * size.midpoint(1.0));
                Mote::puff(at + gone, radius_m * swell, color.faded(opacity))
            })),
            EmitterKind::Glow => {
                let flicker = wave(FLICKER_SECS[0], 0) * wave(FLICKER_SECS[1], 1);
                motes.push(Mote::spark(at, radius_m, color.faded(1.0 + FLICKER * flicker)));
            }
            EmitterKind::Firefly => {
                let roam = Vec3::from([0, 1, 2].map(|axis| wave(ROAM_SECS[axis], axis)));
                let (at, color) =
                    (at + roam * ROAM_M, color.faded(ease(0.75 + wave(BLINK_SECS, 3))));
                motes.push(Mote::spark(at, radius_m * HALO_SIZE, color.faded(HALO_OPACITY)));
                motes.push(Mote::spark(at, radius_m, color));
            }
        }
    }
}

fn sine(turns: f32) -> f32 {
    libm::sinf(turns.fract() * TAU)
}
