//! From a folder and flags to a game that is ready to step, and back to a save.

use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::path::Path;
use std::sync::Arc;

use gw_frame::Settings;
use gw_sim::{Files, Finding, Game, Kits, Phase, Severity, Sim};

use super::args::StartArgs;
use super::failure::tell;
use super::{Failure, Result};

/// The game, unless it has errors. Its findings go to standard error.
pub(crate) fn game(files: &Files, kits: &Kits) -> Result<Arc<Game>> {
    let loaded = gw_sim::load(files, kits);
    for finding in &loaded.findings {
        tell(format_args!("{}\n", finding.render(wants_colour(&io::stderr()))));
    }
    loaded.game.ok_or_else(|| Failure::Fault(tally(&loaded.findings)))
}

pub(crate) fn wants_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("NO_COLOR").is_none()
}

pub(crate) fn tally(findings: &[Finding]) -> String {
    let count = |severity, noun| match findings
        .iter()
        .filter(|finding| finding.severity == severity)
        .count()
    {
        0 => format!("no {noun}s"),
        1 => format!("1 {noun}"),
        count => format!("{count} {noun}s"),
    };
    format!(
        "the game has {} and {}",
        count(Severity::Error, "error"),
        count(Severity::Warning, "warning")
    )
}

pub(crate) fn start(game: Arc<Game>, args: &StartArgs, phase: Phase) -> Result<(Sim, Settings)> {
    let mut settings = Settings::default();
    for (name, value) in &args.set {
        settings.set(&game, name, value).map_err(Failure::usage)?;
    }
    let Some(path) = &args.load else { return Ok((Sim::new(game, phase), settings)) };

    let mut bytes = Vec::new();
    let read = File::open(path)
        .and_then(|file| file.take(Sim::MOST_SAVE_BYTES + 1).read_to_end(&mut bytes));
    read.map_err(|error| Failure::about(path, error))?;
    let (sim, warnings) = Sim::load(game, &bytes).map_err(|error| Failure::about(path, error))?;
    warnings
        .iter()
        .for_each(|warning| tell(format_args!("warning: {}: {warning}", path.display())));
    Ok((sim, settings))
}

/// Writes a file whole or not at all, so that a failure leaves what was there.
pub(crate) fn write(path: &Path, bytes: &[u8]) -> Result {
    let write = || {
        // Renaming over something like /dev/stdout would replace it.
        if path.metadata().is_ok_and(|there| !there.is_file()) {
            return std::fs::write(path, bytes);
        }
        let folder = std::path::absolute(path)?.with_file_name("");
        std::fs::create_dir_all(&folder)?;
        let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        file.write_all(bytes)?;
        file.persist(path).map(drop).map_err(|error| error.error)
    };
    write().map_err(|error| Failure::about(path, format_args!("cannot write it: {error}")))
}
