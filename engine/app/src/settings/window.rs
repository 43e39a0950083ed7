//! Remembers how large the player made a window.

use std::fs::File;
use std::io::Read;
use std::path::PathBuf;

use glam::UVec2;
use gw_sim::Game;
use serde::{Deserialize, Serialize};

use crate::disk;

const MAX_BYTES: u64 = 1 << 10;

/// How large a window is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WindowSize {
    /// Its inside while it is not maximised, in pixels at a scale of 100%.
    pub size: UVec2,
    /// Whether it is maximised.
    pub maximised: bool,
}

/// A file beside the settings. Nothing in it is worth a message, so its faults are passed over.
pub struct WindowFile(PathBuf);

impl WindowFile {
    /// The file `<name>.json` of `game`, if the platform has a config folder.
    pub fn for_game(game: &Game, name: &str) -> Option<Self> {
        let folder = disk::game_folder(disk::player_folders()?.config_dir(), game);
        Some(Self(folder.join(format!("{name}.json"))))
    }

    /// The size that it holds.
    pub fn read(&self) -> Option<WindowSize> {
        let mut bytes = Vec::new();
        File::open(&self.0).ok()?.take(MAX_BYTES).read_to_end(&mut bytes).ok()?;
        gw_sim::decode_json(&bytes).ok()
    }

    /// Has it hold `size`.
    pub fn write(&self, size: WindowSize) {
        _ = disk::lock(&self.0.with_file_name(""))
            .and_then(|_lock| disk::write_whole(&self.0, &serde_json::to_vec(&size)?));
    }
}
