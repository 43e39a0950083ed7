//! Recording and playing back.

use crate::harness::{add, gw, json, start, yard};
use gw_harness::reading::*;

#[test]
fn a_difference_exits_1_and_names_its_first_tick_and_row() {
    let chore =
        yard().timeline("chore", json!({ "steps": [{ "id": "a", "wait": { "secs": 9 } }] }));
    let recorded = idling(&chore, 90);
    for (action, row) in [(add("var.n", 1), "world"), (start("tl.chore"), "timelines")] {
        let edited = chore.clone().at_tick(37, json!([action])).on_disk();
        std::fs::write(edited.path().join("walk.replay"), &recorded).unwrap();
        let ran = gw(&edited, "replay . walk.replay");
        assert_eq!(ran.status, 1);
        assert!(ran.err.contains(&format!("on tick 37, in the row \"{row}\"\n")), "{ran:?}");
    }
}
