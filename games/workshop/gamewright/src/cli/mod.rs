//! The `gw` command.

mod args;
mod check;
mod evidence;
mod failure;
mod open;
mod output;
mod pads;
mod replay;
mod run;
mod tour;
mod verify;
mod window;

use std::process::ExitCode;

use clap::Parser;
use gw_sim::{Files, Kits};

use args::{Command, Gw, PlayArgs};
use failure::{Failure, exit};

/// Runs the `gw` command line, for games that may use any of `kits`.
pub fn gw(kits: &Kits) -> ExitCode {
    exit(match Gw::parse().command {
        Command::Play { game, args } => {
            game.files().and_then(|files| window::play(&files, kits, &args))
        }
        Command::Check { game, json } => {
            game.files().and_then(|files| check::check(&files, kits, json))
        }
        Command::Run { game, args } => game.files().and_then(|files| run::run(&files, kits, &args)),
        Command::Verify(args) => verify::verify(kits, &args),
        Command::Tour(args) => tour::tour(kits, &args),
        Command::Monkey(args) => tour::monkey(kits, &args),
        Command::Replay { game, args } => {
            game.files().and_then(|files| replay::replay(&files, kits, &args))
        }
        Command::Pads(args) => pads::pads(kits, &args),
        Command::Shot { game, args, picture } => {
            game.files().and_then(|files| run::shot(&files, kits, &args, &picture))
        }
    })
}

/// Plays the game in `files` in a window, taking the flags of `gw play` from the command line.
pub fn play(files: &Files, kits: &Kits) -> ExitCode {
    exit(window::play(files, kits, &PlayArgs::parse()))
}

type Result<T = ()> = std::result::Result<T, Failure>;
