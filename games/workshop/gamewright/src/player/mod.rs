//! What a game's own program holds: the way from its files to a window. It knows no tool.

pub(crate) mod args;
pub(crate) mod disk;
pub(crate) mod failure;
mod file_kind;
pub(crate) mod open;
pub(crate) mod output;
pub(crate) mod terminal;
mod unproved;
pub(crate) mod window;

use std::process::ExitCode;

use clap::Parser;
use gw_sim::{Files, Kits};

use args::{PackedArgs, PlayArgs};
pub(crate) use failure::{Failure, exit};
pub(crate) use file_kind::FileKind;
pub(crate) use unproved::Unproved;

pub(crate) type Result<T = (), E = Failure> = std::result::Result<T, E>;

/// Where a pack keeps its game, beside its program.
pub(crate) const PACKED_GAME: &str = "game";

/// Plays the game in `files` in a window, taking the player's flags from the command line.
pub fn play(files: &Files, kits: &Kits) -> ExitCode {
    exit(window::play(files, kits, &PlayArgs::parse()))
}

/// Does as [`play`] does, for the game that `gw pack` put beside this program.
///
/// `gw pack` copies the program that has its own name and `-player` after it.
pub fn play_packed(kits: &Kits) -> ExitCode {
    let args = PackedArgs::parse();
    exit(packed_game().and_then(|files| match args.check {
        true => open::game(&files, kits).map(drop),
        false => window::play(&files, kits, &args.play),
    }))
}

fn packed_game() -> Result<Files> {
    let folder = this_program()?.with_file_name(PACKED_GAME);
    if !folder.is_dir() {
        let cause = "there is no such folder; keep this program with all that was packed beside it";
        return Err(Failure::about(&folder, cause));
    }
    Ok(Files::folder(folder))
}

/// The running program's own file, even if it was started through a link.
pub(crate) fn this_program() -> Result<std::path::PathBuf> {
    let program = std::env::current_exe().and_then(std::fs::canonicalize);
    program.map_err(|error| Failure::fault(format_args!("cannot find this program: {error}")))
}
