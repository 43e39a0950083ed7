//! Commands that show what a tour, a monkey or a verification found.

use std::path::PathBuf;
use std::sync::Arc;

use clap::Args;
use gw_proof::InputLog;
use gw_sim::{Game, Phase, Sim};

use super::args::GameFolder;
use super::fenced::Fenced;
use super::{Failure, FileKind, Result, shell};

/// More presses than this make too long a command.
const MAX_PRESSES: usize = 12;

#[derive(Args)]
pub(super) struct EvidenceArgs {
    /// The folder for the replays of what goes wrong [default: target/replays]
    #[arg(long, value_name = "DIR")]
    replays: Option<PathBuf>,
}

pub(super) struct Evidence<'a> {
    pub game: &'a Arc<Game>,
    pub folder: &'a GameFolder,
    pub args: &'a EvidenceArgs,
}

impl Evidence<'_> {
    fn replays(&self) -> Fenced<'_> {
        Fenced::named_or(self.game.sources(), self.args.replays.as_deref(), "target/replays")
    }

    /// Where the file called `name` goes.
    pub fn file(&self, name: &str, extension: &str) -> PathBuf {
        self.replays().path(&file_name(name, extension))
    }

    /// Writes `trail` as the replay `name`, and gives the command that plays it.
    pub fn replay(&self, trail: &InputLog, name: &str) -> Result<String> {
        let replay = trail.replay(self.game).to_bytes().map_err(Failure::fault)?;
        let path =
            self.replays().write(&file_name(name, "replay.json"), FileKind::REPLAY, &replay)?;
        let (folder, ticks) = (shell::path(self.folder.typed()), trail.last_tick());
        Ok(format!("gw run {folder} --ticks {ticks} --replay {} --quiet", shell::path(&path)))
    }

    /// Writes `sim` as the save `name`, and says where it is.
    pub fn save(&self, sim: &Sim, name: &str) -> Result<PathBuf> {
        let save = sim.save().map_err(Failure::fault)?;
        self.replays().write(&file_name(name, "save.json"), FileKind::SAVE, &save)
    }

    /// The command that plays `trail` by `--press`, if a short one can.
    pub fn presses(&self, trail: &InputLog) -> Option<String> {
        let presses = trail.presses(self.game).filter(|presses| presses.len() <= MAX_PRESSES)?;
        let presses = presses.iter().filter_map(|press| press.split_once('='));
        let presses: String = presses
            .map(|(ticks, action)| format!(" --press {ticks}={}", shell::word(action)))
            .collect();
        let title = if trail.phase == Phase::Title { " --title" } else { "" };
        let (folder, ticks) = (shell::path(self.folder.typed()), trail.inputs.len());
        Some(format!("gw run {folder} --ticks {ticks}{title}{presses} --quiet"))
    }

    /// A command that plays `trail`: by its presses, or else by a replay called `name`.
    pub fn command(&self, trail: &InputLog, name: &str) -> Result<String> {
        self.presses(trail).map_or_else(|| self.replay(trail, name), Ok)
    }
}

/// Ids are free text, so only their plain letters are kept.
fn file_name(name: &str, extension: &str) -> String {
    let name = name.replace(|letter: char| !letter.is_alphanumeric() && letter != '_', "-");
    format!("{name}.{extension}")
}

/// Has only the first panic printed. Proof catches a kit's panic, and then meets it again and again.
pub(super) fn tell_one_panic() {
    let (tell, once) = (std::panic::take_hook(), std::sync::Once::new());
    std::panic::set_hook(Box::new(move |panic| once.call_once(|| tell(panic))));
}
