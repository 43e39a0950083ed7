//! The one way in which tests build a game and play it. It needs no device.
#![expect(clippy::unwrap_used, reason = "a test's helpers fail by panicking, as the test does")]
#![allow(missing_docs, reason = "it is only for tests")]

mod draft;
pub mod patches;
pub mod platformer;
mod play;
pub mod player;
pub mod reading;
pub mod skipping;
pub mod strategies;
pub mod touring;
pub mod verifying;

use std::path::{Path, PathBuf};

pub use draft::{Draft, add, emit, only, set, start, wait, yard};
pub use gw_sim::Ticks;
pub use play::Play;
pub use serde_json::{Value as Json, json};

/// A path from the workspace's root.
pub fn in_workspace(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// What `gamewright::kits` gives. That crate would bring the window and the GPU with it.
pub fn kits() -> gw_sim::Kits {
    (gw_sim::Kits::default().always::<gw_app::AppKit>())
        .with::<gw_core::Core>()
        .with::<gw_actors::Actors>()
        .with::<gw_platformer::Platformer>()
        .with::<gw_world_tiles::WorldTiles>()
        .always::<gw_map_land::LandMaps>()
        .always::<gw_map_side::SideMaps>()
        .always::<gw_map_tiled::TiledMaps>()
        .with::<gw_vfx::Vfx>()
        .always::<gw_proof::ProofKit>()
}

/// Thornwick, as it is on disk, before its first tick.
pub fn thornwick(phase: gw_sim::Phase) -> Play {
    Play::of(&gw_sim::Files::folder(in_workspace("games/thornwick")), &kits(), phase)
}

/// A copy of Thornwick, with its assets inside it.
pub fn thornwick_to_edit() -> tempfile::TempDir {
    let original = in_workspace("games/thornwick");
    let copy = tempfile::TempDir::new().unwrap();
    for (from, to) in
        [(original, copy.path().into()), (in_workspace("assets/files"), copy.path().join("assets"))]
    {
        for file in gw_sim::Files::folder(&from).list() {
            std::fs::create_dir_all(to.join(&file).parent().unwrap()).unwrap();
            std::fs::copy(from.join(&file), to.join(&file)).unwrap();
        }
    }
    let manifest = std::fs::read_to_string(copy.path().join("game.json")).unwrap();
    std::fs::write(copy.path().join("game.json"), manifest.replace("../../assets/files", "assets"))
        .unwrap();
    copy
}

#[track_caller]
pub fn assert_near(actual: impl Into<glam::Vec3>, expected: impl Into<glam::Vec3>) {
    let (actual, expected) = (actual.into(), expected.into());
    assert!(actual.abs_diff_eq(expected, 1e-4), "{actual} is not {expected}");
}
