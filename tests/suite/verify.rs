//! `verify` passes sound games, and catches and names each of these broken games and kits.

use gamewright::proof::{Options, Route, verify};

use crate::harness::*;
use gw_harness::verifying::*;

#[test]
fn an_author_can_declare_what_may_differ() {
    let allowing = |path: &str| {
        telling_apart().edit("game.json", |game| game["verify"] = json!({ "mayDiffer": [path] }))
    };
    let ran = gw(&allowing("var.m").on_disk(), "verify . --ticks 100");
    assert_eq!(ran.status, 0, "{ran:?}");
    assert!(ran.out.contains("var.m differs, as game.json allows"), "{}", ran.out);
    assert_eq!(difference(&allowing("var.n")).0, "var.m");
    assert_eq!(allowing("var.q").findings().len(), 1);
}

#[test]
fn a_game_with_no_tours_is_left_idle_and_cutscenes_not_reached_are_named() {
    let later = json!({ "on": "entity.used", "cutscene": true, "steps": [wait("a", 3)] });
    let draft = sound_game().timeline("later", later);
    assert_eq!(verify(draft.play().sim.game(), &Options::default()).routes, [Route::Idle(3600)]);
    let ran = gw(&draft.on_disk(), "verify .");
    let lines: Vec<_> = ran.out.lines().collect();
    assert!(
        ["tried tl.later", "  started by hand", "not reached: tl.later"]
            .iter()
            .all(|it| lines.contains(it)),
        "{ran:?}"
    );
    assert_eq!(ran.status, 0);
}

#[test]
fn a_difference_exits_1_with_commands_that_show_it() {
    let folder = telling_apart().on_disk();
    let ran = gw(&folder, "verify . --ticks 100 --json");
    let flaw = ran.lines().into_iter().find(|line| line["flaw"] == "skip").unwrap();
    assert_eq!(
        (ran.status, &flaw["timeline"], &flaw["path"]),
        (1, &json!("tl.opening"), &json!("var.m"))
    );
    for side in ["watched", "skipped"] {
        let command = flaw["commands"][side].as_str().unwrap().strip_prefix("gw ").unwrap();
        assert_eq!(gw(&folder, command).report()["vars"]["m"], flaw[side], "{command}");
    }
}

#[test]
fn a_difference_that_a_tour_leads_to_is_shown_by_replays() {
    let steps = json!([{ "id": "a", "wait": { "ticks": 20 } }]);
    let draft = yard()
        .rule(json!({ "on": "timeline.done", "where": "event.skipped", "do": [add("var.n", 1)] }))
        .timeline("talk", json!({ "on": "entity.used", "cutscene": true, "steps": steps }));
    let tour = json!({ "steps": [{ "seek": "maren" }, { "press": "interact" }] });
    let folder = gw_harness::touring::touring(draft, tour).on_disk();
    let flaw = gw(&folder, "verify . --json")
        .lines()
        .into_iter()
        .find(|line| line["flaw"] == "skip")
        .unwrap();
    for side in ["watched", "skipped"] {
        let command = flaw["commands"][side].as_str().unwrap().strip_prefix("gw ").unwrap();
        assert!(command.contains("--replay"), "{command}");
        assert_eq!(gw(&folder, command).report()["vars"]["n"], flaw[side], "{command}");
    }
}
