//! `gw play`: the player, a way straight to a cutscene, and hot reload.

use std::path::PathBuf;

use clap::Args;
use gw_director::{Reloader, Watcher};
use gw_proof::{ApproachError, Rehearsal};
use gw_sim::{Kits, Phase};

use super::args::GameFolder;
use super::failure::tell;
use super::preferences::PreferencesArgs;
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
    /// Repeats it with the options and controls in this settings.json, in place of your own
    #[arg(long, value_name = "FILE", requires = "repeat")]
    settings: Option<PathBuf>,
    /// Follows each edit of the game's files, with the player where they are; nothing is saved
    #[arg(long, conflicts_with_all = ["record", "repeat"])]
    watch: bool,
}

pub(super) fn play(game: &GameFolder, kits: &Kits, args: &WindowArgs) -> Result {
    let WindowArgs { play, at, repeat, settings: file, watch } = args;
    let phase = if at.is_some() { Phase::Play } else { Phase::Title };
    let (sim, settings) = open::start(open::game(&game.files()?, kits)?, &play.start, phase)?;
    let (cutscene, sim) = match at {
        Some(name) => gw_proof::go_to_cutscene(sim, name)
            .map(|(id, sim)| (Some(id), sim))
            .map_err(unreached)?,
        None => (None, sim),
    };
    match cutscene {
        _ if *watch => {
            let mut reloader = Reloader::new(Watcher::new(&game.folder()?, sim.game(), kits)?);
            window::show(sim, settings, play, &mut reloader)
        }
        Some(id) if *repeat => {
            let mut rehearsal = Rehearsal::new(id, sim.clone(), |line| tell(line));
            if file.is_some() {
                let flags = PreferencesArgs { settings: file.clone(), set: play.start.set.clone() };
                rehearsal.prefer(flags.read(sim.game())?);
            }
            window::show(sim, settings, play, &mut rehearsal)
        }
        Some(_) => window::record(sim, settings, play, Saves::LeftAlone),
        None => window::record(sim, settings, play, Saves::Used),
    }
}

pub(super) fn unreached(error: ApproachError) -> Failure {
    match error {
        ApproachError::Unknown { .. } => Failure::usage(error),
        _ => Failure::fault(error),
    }
}
