//! Shapes for [`Progress::map`](crate::Progress::map). Any `Fn(f32) -> f32` will do as well.
//!
//! These are polynomials, so they give the same bits on every platform. Each is exactly 0 at 0,
//! and all but [`there_and_back`] are exactly 1 at 1.

/// A steady pace.
#[inline]
pub fn linear(t: f32) -> f32 {
    t
}

/// Starts slowly.
#[inline]
pub fn ease_in(t: f32) -> f32 {
    t * t * t
}

/// Stops slowly.
#[inline]
pub fn ease_out(t: f32) -> f32 {
    1.0 - ease_in(1.0 - t)
}

/// Starts and stops slowly.
#[inline]
pub fn smooth(t: f32) -> f32 {
    t * t * (3.0 - 2.0 * t)
}

/// Goes about a tenth too far, and settles.
#[inline]
pub fn overshoot(t: f32) -> f32 {
    const PULL: f32 = 1.75;
    let left = 1.0 - t;
    1.0 - left * left * (left - PULL * t)
}

/// Arrives halfway through and returns, as a thrown ball does.
#[inline]
pub fn there_and_back(t: f32) -> f32 {
    4.0 * t * (1.0 - t)
}
