//! Builds a game and plays it, with no kit but core. `gw-harness` adds the others.
#![expect(clippy::unwrap_used, reason = "a test's helpers fail by panicking, as the test does")]
#![allow(missing_docs, reason = "it is only for tests")]

mod draft;
mod play;

pub use draft::{Draft, add, emit, only, set, start, wait, yard};
pub use gw_sim::Ticks;
pub use play::Play;
pub use serde_json::{Value as Json, json};

#[track_caller]
pub fn assert_near(actual: impl Into<glam::Vec3>, expected: impl Into<glam::Vec3>) {
    let (actual, expected) = (actual.into(), expected.into());
    assert!(actual.abs_diff_eq(expected, 1e-4), "{actual} is not {expected}");
}
