//! Waves, ramps and seeded irregularity, all the same on every machine.

use glam::{Vec3, vec3};
use std::f32::consts::TAU;

/// A sine wave with a period of one.
pub fn wave(turns: f32) -> f32 {
    libm::sinf(turns * TAU)
}

/// A point on the level unit circle: +z at 0, +x at a quarter turn.
pub fn around(turns: f32) -> Vec3 {
    vec3(wave(turns), 0.0, wave(turns + 0.25))
}

/// `index / count`.
pub fn fraction(index: usize, count: usize) -> f32 {
    index as f32 / count as f32
}

/// Eases from 0 to 1 as `value` goes from `from` to `to`, in either direction.
pub fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let t = ((value - from) / (to - from)).clamp(0.0, 1.0);
    t * t * (3.0 - 2.0 * t)
}

/// A number from -1 to 1 that depends on its arguments alone, so that editing one part of a model
/// never reshuffles another.
pub fn jitter(index: usize, seed: usize) -> f32 {
    let mut bits = (index as u32).wrapping_mul(0x9E37_79B9) ^ (seed as u32).rotate_left(13);
    for _ in 0..3 {
        bits = (bits ^ (bits >> 15)).wrapping_add(1).wrapping_mul(0x85EB_CA6B);
    }
    (bits >> 8) as f32 / (1 << 23) as f32 - 1.0
}

/// A smooth field from -1 to 1, with patches about a metre across.
pub fn noise(at: Vec3, seed: usize) -> f32 {
    const WAVES: usize = 4;
    let ripple = |i| {
        let heading = around(fraction(i, WAVES) * 0.5 + jitter(i, seed) * 0.1);
        wave(at.dot(heading.with_y(jitter(i, seed + 1))) * 0.5 + jitter(i, seed + 2))
    };
    ((0..WAVES).map(ripple).sum::<f32>() * 0.4).clamp(-1.0, 1.0)
}

/// A path for a tube: a Bézier curve in `steps` pieces, whose radius tapers from end to end.
pub fn curve(controls: &[Vec3], steps: usize, [first, last]: [f32; 2]) -> Vec<(Vec3, f32)> {
    let point = |t: f32| {
        let mut points = controls.to_vec();
        while points.len() > 1 {
            points = points.windows(2).map(|pair| pair[0].lerp(pair[1], t)).collect();
        }
        (points[0], first + (last - first) * t)
    };
    (0..=steps).map(|step| point(fraction(step, steps))).collect()
}
