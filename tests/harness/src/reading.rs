//! Games to read and to record.

use gw_app::Replay;
use gw_sim::Input;

use crate::*;

/// An opening of two lines of a second each, each followed by a step that counts.
pub fn two_lines() -> Draft {
    yard().opening(json!([
        { "id": "one", "say": { "text": "One", "secs": 1 } },
        { "id": "count", "do": [add("var.n", 1)] },
        { "id": "two", "say": { "text": "Two", "secs": 1 } },
        { "id": "count_again", "do": [add("var.n", 1)] },
        { "id": "rest", "wait": { "secs": 10 } }
    ]))
}

pub fn idling(draft: &Draft, ticks: usize) -> Vec<u8> {
    Replay::of(&draft.play().sim, vec![Input::default(); ticks]).to_bytes().unwrap()
}
