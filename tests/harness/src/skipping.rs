//! Cutscenes to skip.

use crate::*;

pub fn opening() -> Draft {
    yard().opening(json!([
        { "id": "rumble", "camera": { "at": "shrine", "shake": 0.5, "secs": 1 } },
        { "id": "look", "camera": { "at": "maren" } },
        { "id": "news", "say": { "who": "maren", "text": "It is gone." } },
        { "id": "walk", "move": { "who": "maren", "to": "hero", "secs": 2 } },
        { "id": "hush", "until": { "cond": "var.flag", "timeoutSec": 1 } },
        { "id": "gift", "do": [add("var.n", 5)] },
    ]))
}

pub fn counting(steps: Json) -> Draft {
    yard().opening(steps).rule(json!({ "on": "tick", "do": [add("var.m", 1)] }))
}
