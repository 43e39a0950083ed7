//! `gw check`.

use std::io::{self, Write};

use gw_sim::{Files, Kits, Severity};

use super::open::{tally, wants_colour};
use super::{Failure, Result};

pub(super) fn check(files: &Files, kits: &Kits, json: bool) -> Result {
    let loaded = gw_sim::load(files, kits);
    let mut out = io::stdout().lock();
    let printed = loaded.findings.iter().try_for_each(|finding| match json {
        true => writeln!(out, "{}", serde_json::json!(finding)),
        false => writeln!(out, "{}\n", finding.render(wants_colour(&out))),
    });
    // An older game may start although it has one.
    let has_error = loaded.findings.iter().any(|finding| finding.severity == Severity::Error);
    let game = loaded
        .game
        .filter(|_| !has_error)
        .ok_or_else(|| Failure::Fault(tally(&loaded.findings)))?;
    let summary = |()| {
        if json { Ok(()) } else { writeln!(out, "{}: {}", game.id(), tally(&loaded.findings)) }
    };
    printed.and_then(summary).map_err(Failure::printing)
}
