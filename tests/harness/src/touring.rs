//! Games with a tour.

use gw_proof::{Tour, TourResult};
use gw_sim::Id;

use crate::*;

pub fn touring(draft: Draft, fields: Json) -> Draft {
    draft.document("tours/main.tour.json", "Tour", "tour.main", fields)
}

pub fn play(draft: &Draft) -> TourResult {
    let game = draft.play().sim.game().clone();
    game.get::<Tour>(&Id::new("tour.main")).unwrap().play(&game)
}

/// The game at the end of a tour that passes.
#[track_caller]
pub fn after(draft: Draft, steps: Json) -> Play {
    let toured = play(&touring(draft, json!({ "steps": steps })));
    assert_eq!(toured.failure.map(|failure| failure.to_string()), None);
    toured.sim.into()
}

#[track_caller]
pub fn failure(draft: Draft, steps: Json) -> String {
    play(&touring(draft, json!({ "steps": steps }))).failure.unwrap().to_string()
}

pub fn opening() -> Draft {
    yard().opening(json!([
        { "id": "a", "wait": { "ticks": 30 } },
        { "id": "b", "do": [add("var.n", 1)] },
        { "id": "c", "wait": { "ticks": 30 } },
    ]))
}
