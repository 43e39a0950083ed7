//! A verdict that a tester can sign: every cutscene is tried, and `strict` lets nothing by.

mod by_hand;
mod preferences;
mod strict;
mod thornwick;

use gw_proof::{Flaw, Options, Verification, verify};

use gw_harness::verifying::*;
use gw_harness::*;

/// The first line of each.
fn told(flaws: &[Flaw]) -> Vec<String> {
    flaws.iter().map(|flaw| flaw.to_string().lines().next().unwrap().to_owned()).collect()
}

fn skips_of(found: &Verification, id: &str) -> u64 {
    found.tried.iter().find(|tried| tried.timeline.as_str() == id).unwrap().skips
}

fn skip_prompt() -> Json {
    json!({ "when": "can_skip()", "elements": [{ "prompt": "skip", "text": "Skip" }] })
}

fn with_screen(draft: Draft, name: &str, fields: Json) -> Draft {
    draft.document(
        &format!("screens/{name}.screen.json"),
        "Screen",
        &format!("screen.{name}"),
        fields,
    )
}
