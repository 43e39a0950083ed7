//! The one way in which tests build a game and play it.

mod command;
pub mod desktop;
mod draft;
mod play;

use std::path::{Path, PathBuf};

pub use command::{GW, Ran, gw};
pub use draft::{Draft, add, emit, only, set, start, wait, yard};
pub use gw_sim::Ticks;
pub use play::Play;
pub use serde_json::{Value as Json, json};

/// A path from the workspace's root.
pub fn in_workspace(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("..").join(path)
}

/// Thornwick, as it is on disk, before its first tick.
pub fn thornwick(phase: gw_sim::Phase) -> Play {
    Play::of(&gw_sim::Files::folder(in_workspace("games/thornwick")), &gamewright::kits(), phase)
}

#[track_caller]
pub fn assert_near(actual: impl Into<glam::Vec3>, expected: impl Into<glam::Vec3>) {
    let (actual, expected) = (actual.into(), expected.into());
    assert!(actual.abs_diff_eq(expected, 1e-4), "{actual} is not {expected}");
}
