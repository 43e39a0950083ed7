//! What can be typed after a game's own program.

use std::path::PathBuf;

use clap::{Args, Parser};

#[derive(Args)]
pub(crate) struct StartArgs {
    /// Goes on from a save
    #[arg(long, value_name = "FILE")]
    pub load: Option<PathBuf>,
    /// Changes a setting, as in screen_shake=0.5; repeatable
    #[arg(long, value_name = "NAME=VALUE", value_parser = assignment)]
    pub set: Vec<(String, String)>,
}

/// Plays the game in a window.
#[derive(Parser)]
pub(crate) struct PlayArgs {
    #[command(flatten)]
    pub start: StartArgs,
    /// Prints events as `gw run` does, and a report once a second
    #[arg(long)]
    pub log: bool,
    /// Writes a replay when the game ends, for `gw replay`
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
    /// Shows where each frame's time goes, and prints that when the game ends
    #[arg(long)]
    pub profile: bool,
}

/// `gw pack` knows a player by this, even one that it cannot run.
const PLAYER_VERSION: &str = concat!("of Gamewright ", env!("CARGO_PKG_VERSION"), " for packs");

/// Plays the game that is beside this program.
#[derive(Parser)]
#[command(name = "The player", version = PLAYER_VERSION)]
pub(super) struct PackedArgs {
    #[command(flatten)]
    pub play: PlayArgs,
    /// Only says whether the game's files are in order
    #[arg(long)]
    pub check: bool,
}

pub(crate) fn assignment(typed: &str) -> Result<(String, String), &'static str> {
    let (name, value) = typed.split_once('=').ok_or("write it like screen_shake=0.5")?;
    Ok((name.trim().into(), value.trim().into()))
}
