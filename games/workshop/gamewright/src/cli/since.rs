//! `gw verify --since`.

use std::io::{self, Write};

use gw_proof::PatchVerification;
use serde_json::json;

use super::output::{self, counted};
use super::{Failure, Result, terminal};

pub(super) fn report(found: &PatchVerification, is_json: bool) -> Result {
    let flaws: Vec<_> = found.findings.iter().filter(|finding| finding.is_flaw).collect();
    let (out, count) = (&mut terminal::stdout(), counted(flaws.len() as u64, "flaw"));
    let printed = if is_json {
        print_json(out, found, flaws.len())
    } else {
        print(out, found, &count).map_err(Failure::printing)
    };
    let Some(first) = flaws.first() else { return printed };
    Err(Failure::Fault(format!("the patch has {count}; the first: {}", first.message)))
}

fn print(out: &mut impl Write, found: &PatchVerification, flaws: &str) -> io::Result<()> {
    for finding in &found.findings {
        writeln!(out, "{}: {finding}\n", if finding.is_flaw { "flaw" } else { "note" })?;
    }
    let routes: Vec<_> = found.routes.iter().map(ToString::to_string).collect();
    writeln!(
        out,
        "played {} of the old game: {}, {flaws}",
        routes.join(", "),
        counted(found.saves, "save")
    )
}

fn print_json(out: &mut impl Write, found: &PatchVerification, flaws: usize) -> Result {
    for finding in &found.findings {
        let mut line = json!({ if finding.is_flaw { "flaw" } else { "note" }: "patch" });
        (line["message"], line["tick"]) = (json!(finding.message), json!(finding.tick));
        line["route"] = json!(finding.route);
        line["renamed"] =
            finding.renamed.iter().map(|(old, new)| (old.as_str(), json!(new))).collect();
        output::line(out, &line)?;
    }
    output::line(
        out,
        &json!({ "summary": { "routes": found.routes, "saves": found.saves, "flaws": flaws } }),
    )
}
