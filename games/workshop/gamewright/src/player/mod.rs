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

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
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
///
/// Call it first thing in `main`: on a Linux machine with no desktop session, it may start the
/// program again. Begin that file with `#![windows_subsystem = "windows"]`, or Windows opens a
/// console beside the game.
pub fn play(files: &Files, kits: &Kits) -> ExitCode {
    gw_host::prepare_terminal();
    let args = PlayArgs::parse();
    for_a_player(|| window::play(files, kits, &args))
}

/// Does as [`play`] does, for the game that `gw pack` put beside this program.
///
/// `gw pack` copies the program that has its own name and `-player` after it.
pub fn play_packed(kits: &Kits) -> ExitCode {
    gw_host::prepare_terminal();
    let args = PackedArgs::parse();
    match args.check {
        true => exit(packed_game().and_then(|files| open::game(&files, kits).map(drop))),
        false => for_a_player(|| window::play(&packed_game()?, kits, &args.play)),
    }
}

/// Does `play` for someone who may have no terminal.
fn for_a_player(play: impl FnOnce() -> Result) -> ExitCode {
    gw_host::keep_log();
    let played = catch_unwind(AssertUnwindSafe(play)).unwrap_or_else(|panic| {
        gw_host::show_failure("it panicked");
        resume_unwind(panic)
    });
    let cause = played.as_ref().err().map(Failure::to_string);
    let status = exit(played);
    cause.into_iter().for_each(gw_host::show_failure);
    status
}

fn packed_game() -> Result<Files> {
    let beside = this_program()?.with_file_name("");
    // A macOS app keeps its programs and its data apart.
    let is_app = beside.ends_with("Contents/MacOS");
    let folder = if is_app { beside.with_file_name("Resources") } else { beside }.join(PACKED_GAME);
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
