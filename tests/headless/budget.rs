//! The tick's budget, and the limits that stop a runaway game.

use gw_harness::*;

fn counts(path: &str, times: usize) -> Json {
    vec![add(path, 1); times].into()
}

#[test]
fn a_do_step_that_finds_the_budget_spent_goes_on_next_tick() {
    let mut play = yard().steps(json!([{ "id": "a", "do": counts("var.n", 9000) }])).play();
    assert_eq!([1, 2, 3].map(|tick| play.run_to(tick).var("n")), [4096, 8192, 9000]);
    assert_eq!(
        play.events("timeline")[1..],
        ["1 timeline.step tl.main a", "3 timeline.done tl.main false"]
    );
}

#[test]
fn steps_and_rules_share_the_budget_and_nothing_is_dropped() {
    let draft = yard()
        .steps(json!([{ "id": "a", "do": counts("var.n", 4000) }]))
        .rule(json!({ "on": "game.start", "where": "var.m == 0", "once": true, "do": counts("var.m", 200) }))
        .rule(json!({ "on": "tick", "do": [add("player.hp", 1)] }));
    let mut play = draft.after(1);
    assert_eq!([play.var("n"), play.var("m"), play.prop("hero", "hp")], [4000, 96, 3]);
    assert_eq!(play.rows(), ["world", "rules"]);
    let mut loaded = play.reloaded();
    assert_eq!([loaded.run_to(2).var("m"), loaded.prop("hero", "hp")], [200, 5]);
    assert_eq!(loaded.hash(), play.run_to(2).hash());
}

#[test]
fn a_skip_that_meets_the_budget_loses_nothing() {
    let steps = json!([
        { "id": "a", "wait": { "secs": 5 } }, { "id": "b", "do": counts("var.n", 5000) },
        { "id": "c", "say": { "text": "Unheard" } }, { "id": "d", "do": [add("var.m", 1)] }]);
    let mut play = yard().opening(steps).play();
    assert_eq!([play.press_at(5, "confirm").var("n"), play.var("m")], [5000, 1]);
    assert_eq!(play.events("timeline.done"), ["5 timeline.done tl.opening true"]);
}

#[test]
fn a_rule_that_feeds_itself_takes_its_budget_each_tick_and_no_more() {
    let draft = yard()
        .at_tick(1, json!([emit("ping")]))
        .rule(json!({ "on": "ping", "do": [add("var.n", 1), emit("ping")] }));
    assert_eq!(draft.after(3).var("n"), 3 * 2048);
}

#[test]
fn too_many_waiting_events_stop_the_game_and_name_the_rule() {
    let draft = yard()
        .at_tick(1, json!([emit("ping")]))
        .rule(json!({ "id": "echo", "on": "ping", "do": [emit("ping"), emit("ping")] }));
    let fault = draft.play().fault_within(60);
    assert!(fault.contains("100000 events") && fault.contains("rules.main/echo"), "{fault}");
}

#[test]
fn a_timeline_that_floods_the_rules_is_named_too() {
    let draft = yard()
        .timeline(
            "flood",
            json!({ "on": "tick", "steps": [{ "id": "a", "do": vec![emit("ping"); 4096] }] }),
        )
        .rule(json!({ "on": "ping", "do": [add("var.n", 1)] }));
    assert!(draft.play().fault_within(30).contains("tl.flood"));
}

#[test]
fn too_many_steps_in_one_tick_stop_the_game_and_name_the_timeline() {
    let steps: Json = (0..3200).map(|n| json!({ "id": format!("s{n}"), "do": [] })).collect();
    let crowd = (0..30).fold(yard(), |draft, n| {
        draft.entity(json!({ "id": format!("e{n}"), "arch": "arch.folk", "at": [0, 0, 0] }))
    });
    let fault = crowd
        .timeline("long", json!({ "on": "entity.spawned", "steps": steps }))
        .play()
        .fault_within(1);
    assert!(fault.contains("100000 steps") && fault.contains("tl.long"), "{fault}");
}
