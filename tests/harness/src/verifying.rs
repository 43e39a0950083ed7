//! Games that are sound or broken, and what `verify` says of them.

use gw_proof::{Flaw, FlawKind, LikelyCause, Options, Verification, verify};

use crate::*;

pub fn idle(draft: &Draft, ticks: u64) -> Verification {
    verify(draft.play().sim.game(), &Options::idle(ticks))
}

pub fn strict(mut options: Options<'_>) -> Options<'_> {
    options.strict = true;
    options
}

#[track_caller]
pub fn only_flaw(draft: &Draft) -> Flaw {
    let mut flaws = idle(draft, 130).flaws;
    assert_eq!(flaws.len(), 1, "{flaws:#?}");
    flaws.remove(0)
}

/// The path, the values when watched and skipped, and the cause.
#[track_caller]
pub fn difference(draft: &Draft) -> (String, [Json; 2], LikelyCause) {
    match only_flaw(draft).kind {
        FlawKind::Skip { path, watched, skipped, cause, .. } => (path, [watched, skipped], cause),
        other => panic!("{other:?}"),
    }
}

pub fn sound_game() -> Draft {
    yard().opening(json!([
        { "id": "look", "camera": { "at": "shrine", "shake": 0.5, "secs": 0.5 } },
        { "id": "walk", "move": { "who": "maren", "to": "hero", "secs": 1 } },
        { "id": "gift", "do": [add("var.n", 5)] },
    ]))
}

pub fn telling_apart() -> Draft {
    sound_game()
        .rule(json!({ "on": "timeline.done", "where": "event.skipped", "do": [add("var.m", 1)] }))
}
