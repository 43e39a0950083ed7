//! `gw check`.

use std::io::{self, IsTerminal, Write};

use gw_sim::{Files, Finding, Kits, Severity};

use super::{Failure, Result};

pub(super) fn check(files: &Files, kits: &Kits, json: bool) -> Result {
    let loaded = gw_sim::load(files, kits);
    let mut out = io::stdout().lock();
    let printed = loaded.findings.iter().try_for_each(|finding| match json {
        true => writeln!(out, "{}", serde_json::json!(finding)),
        false => writeln!(out, "{}\n", finding.render(wants_colour(&out))),
    });
    let game = loaded.game.ok_or_else(|| Failure::Fault(tally(&loaded.findings)))?;
    let summary = |()| {
        if json { Ok(()) } else { writeln!(out, "{}: {}", game.id(), tally(&loaded.findings)) }
    };
    printed.and_then(summary).map_err(Failure::printing)
}

pub(super) fn wants_colour(stream: &impl IsTerminal) -> bool {
    stream.is_terminal() && std::env::var_os("NO_COLOR").is_none()
}

pub(super) fn tally(findings: &[Finding]) -> String {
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
