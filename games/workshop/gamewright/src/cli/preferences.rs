//! The flags by which a test plays as some player would.

use std::path::PathBuf;

use clap::Args;
use gw_app::{Preferences, SettingsFile};
use gw_sim::Game;

use super::{Failure, Result, disk, open, shell};
use crate::player::args::assignment;

#[derive(Args, Default)]
pub(super) struct PreferencesArgs {
    /// Plays with the options and controls in a player's settings.json
    #[arg(long, value_name = "FILE")]
    pub settings: Option<PathBuf>,
    /// Changes a setting, as in hold_to_skip=on; repeatable
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    pub set: Vec<(String, String)>,
}

impl PreferencesArgs {
    /// Those in the file, under those that are set.
    pub fn read(&self, game: &Game) -> Result<Preferences> {
        let in_file = self.settings.as_ref().map(|path| {
            let bytes = disk::read(path, SettingsFile::MAX_BYTES)?;
            Preferences::read(game, &bytes).map_err(|cause| Failure::about(path, cause))
        });
        let mut preferences = in_file.transpose()?.unwrap_or_default();
        preferences.settings.overlay(&open::settings(game, &self.set)?);
        Ok(preferences)
    }

    /// The flags as they are typed, each after a space.
    pub fn typed(&self) -> String {
        let file = self.settings.iter().map(|path| format!(" --settings {}", shell::path(path)));
        file.chain(self.set.iter().map(|(name, value)| set_flag(name, value))).collect()
    }
}

/// A `--set` as it is typed, after a space.
pub(super) fn set_flag(name: &str, value: &str) -> String {
    format!(" --set {}={}", shell::word(name), shell::word(value))
}
