//! From a folder and flags to a game that is ready to step.

use std::io;
use std::sync::Arc;

use gw_frame::Settings;
use gw_sim::{Files, Finding, Game, Kits, Phase, Severity, Sim};

use super::args::StartArgs;
use super::failure::tell;
use super::output::counted;
use super::terminal::Printer;
use super::{Failure, Result, disk};

/// The game, unless it has errors. Its findings go to standard error.
pub(crate) fn game(files: &Files, kits: &Kits) -> Result<Arc<Game>> {
    let loaded = gw_sim::load(files, kits);
    tell_findings(&loaded.findings);
    loaded.game.ok_or_else(|| Failure::Fault(tally(&loaded.findings)))
}

pub(crate) fn tell_findings(findings: &[Finding]) {
    findings.iter().for_each(|finding| gw_host::log(finding.render(false)));
    let mut out = Printer::new(io::stderr());
    _ = findings.iter().try_for_each(|finding| out.finding(finding));
}

pub(crate) fn tally(findings: &[Finding]) -> String {
    let count = |severity| findings.iter().filter(|finding| finding.severity == severity).count();
    let [errors, warnings] = [Severity::Error, Severity::Warning].map(count);
    format!(
        "the game has {} and {}",
        counted(errors as u64, "error"),
        counted(warnings as u64, "warning")
    )
}

pub(crate) fn start(game: Arc<Game>, args: &StartArgs, phase: Phase) -> Result<(Sim, Settings)> {
    let settings = settings(&game, &args.set)?;
    let Some(path) = &args.load else { return Ok((Sim::new(game, phase), settings)) };

    let bytes = disk::read(path, Sim::MAX_SAVE_BYTES)?;
    let (sim, warnings) = Sim::load(game, &bytes).map_err(|error| Failure::about(path, error))?;
    warnings
        .iter()
        .for_each(|warning| tell(format_args!("warning: {}: {warning}", path.display())));
    Ok((sim, settings))
}

/// The default settings, less those that `--set` changes.
pub(crate) fn settings(game: &Game, set: &[(String, String)]) -> Result<Settings> {
    let mut settings = Settings::default();
    for (name, value) in set {
        settings.set(game, name, value).map_err(Failure::usage)?;
    }
    Ok(settings)
}
