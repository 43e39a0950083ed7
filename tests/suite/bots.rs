//! The seek bot finds its way, and the monkey finds trouble.

use crate::harness::*;

#[test]
fn the_monkey_skips_what_it_can_and_reports_a_player_held_for_ever() {
    let trap = |skippable| {
        let steps = json!([{ "id": "gate", "until": { "cond": "var.flag" } }]);
        yard()
            .entity(json!({ "id": "lever", "arch": "arch.folk", "at": [0, 0, 1] }))
            .timeline("trap", json!({ "on": "entity.used", "cutscene": true, "skippable": skippable, "steps": steps }))
    };
    assert_eq!(gw(&trap(true).on_disk(), "monkey . --ticks 50000").status, 0);
    let ran = gw(&trap(false).on_disk(), "monkey . --ticks 50000");
    assert!(ran.status == 1 && ran.err.contains("held for ever; running: tl.trap"), "{ran:?}");
    assert!(ran.err.contains("it can be had in 1 tick\n"), "{}", ran.err);
}
