//! Commands that show what a tour, a monkey or a verification found.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;
use gw_proof::Trail;
use gw_sim::{Game, Phase};

use super::args::GameFolder;
use super::{Failure, Result, fenced};

/// More presses than this make too long a command.
const MOST_PRESSES: usize = 12;

#[derive(Args)]
pub(super) struct EvidenceArgs {
    /// The folder for the replays of what goes wrong
    #[arg(long, value_name = "DIR", default_value = "target/replays")]
    replays: PathBuf,
}

pub(super) struct Evidence<'a> {
    pub game: &'a Arc<Game>,
    pub folder: &'a GameFolder,
    pub args: &'a EvidenceArgs,
}

impl Evidence<'_> {
    /// Where the file called `name` goes. Ids are free text, so only their plain letters are kept.
    pub fn file(&self, name: &str, extension: &str) -> PathBuf {
        let name = name.replace(|letter: char| !letter.is_alphanumeric() && letter != '_', "-");
        self.args.replays.join(format!("{name}.{extension}"))
    }

    /// Writes `trail` as the replay `name`, and gives the command that plays it.
    pub fn replay(&self, trail: &Trail, name: &str) -> Result<String> {
        let path = self.file(name, "replay.json");
        let replay = trail.replay(self.game).to_bytes().map_err(Failure::fault)?;
        fenced::write(self.folder, &path, &replay)?;
        let (folder, ticks) = (quoted(self.folder.typed()), trail.inputs.len());
        Ok(format!("gw run {folder} --ticks {ticks} --replay {} --quiet", quoted(&path)))
    }

    /// The command that plays `trail` by `--press`, if a short one can.
    pub fn presses(&self, trail: &Trail) -> Option<String> {
        let presses = trail.presses(self.game).filter(|presses| presses.len() <= MOST_PRESSES)?;
        let presses: String = presses.iter().map(|press| format!(" --press {press}")).collect();
        let title = if trail.phase == Phase::Title { " --title" } else { "" };
        let (folder, ticks) = (quoted(self.folder.typed()), trail.inputs.len());
        Some(format!("gw run {folder} --ticks {ticks}{title}{presses} --quiet"))
    }

    /// A command that plays `trail`: by its presses, or else by a replay called `name`.
    pub fn command(&self, trail: &Trail, name: &str) -> Result<String> {
        self.presses(trail).map_or_else(|| self.replay(trail, name), Ok)
    }
}

/// `path` as a shell takes it.
pub(super) fn quoted(path: &Path) -> String {
    let text = path.display().to_string();
    let is_plain =
        text.chars().all(|letter| letter.is_alphanumeric() || "/\\:._-".contains(letter));
    if is_plain { text } else { format!("'{}'", text.replace('\'', r"'\''")) }
}

/// Has only the first panic printed. Proof catches a kit's panic, and then meets it again and again.
pub(super) fn tell_one_panic() {
    let (tell, once) = (std::panic::take_hook(), std::sync::Once::new());
    std::panic::set_hook(Box::new(move |panic| once.call_once(|| tell(panic))));
}
