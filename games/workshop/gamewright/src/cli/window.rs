//! `gw play`: the player, and a way straight to a cutscene.

use clap::Args;
use gw_proof::{Rehearsal, StageError};
use gw_sim::{Files, Kits, Phase};

use super::failure::tell;
use super::{Failure, Result, open};
use crate::player::args::PlayArgs;
use crate::player::window::{self, Saves};

#[derive(Args)]
pub(super) struct WindowArgs {
    #[command(flatten)]
    play: PlayArgs,
    /// Goes straight to a cutscene
    #[arg(long, value_name = "tl.NAME")]
    at: Option<String>,
    /// Plays that cutscene again and again, showing why each press did or did not skip it
    #[arg(long, requires = "at", conflicts_with = "record")]
    repeat: bool,
}

pub(super) fn play(files: &Files, kits: &Kits, args: &WindowArgs) -> Result {
    let WindowArgs { play, at, repeat } = args;
    let Some(name) = at else { return window::play(files, kits, play) };
    let (sim, settings) = open::start(open::game(files, kits)?, &play.start, Phase::Play)?;
    let (id, sim) = gw_proof::stage(sim, name).map_err(unstaged)?;
    if !repeat {
        return window::record(sim, settings, play, Saves::LeftAlone);
    }
    let mut rehearsal = Rehearsal::new(id, sim.clone(), |line| tell(line));
    window::show(sim, settings, play, &mut rehearsal)
}

pub(super) fn unstaged(error: StageError) -> Failure {
    match error {
        StageError::Unknown { .. } => Failure::usage(error),
        _ => Failure::fault(error),
    }
}
