//! The order of a tick, and how rules hear it.

use gw_harness::*;

#[test]
fn the_first_tick_spawns_in_written_order_and_then_starts_the_game() {
    let play = yard().entity(json!({ "id": "abe", "arch": "arch.folk", "at": [0, 0, 5] })).after(2);
    let expected = [
        "1 entity.spawned hero arch.hero @hero",
        "1 entity.spawned maren arch.folk @maren",
        "1 entity.spawned abe arch.folk @abe",
        "1 game.start",
    ];
    assert_eq!(play.events(""), expected);
}

#[test]
fn an_entity_starts_facing_z_with_its_archetypes_props_under_its_own() {
    let play = yard()
        .entity(json!({ "id": "abe", "arch": "arch.folk", "at": [1, 2, 3], "props": { "hp": 9 } }))
        .after(1);
    assert_eq!((play.facing("abe"), play.pos("abe").to_array()), ([0.0, 1.0], [1.0, 2.0, 3.0]));
    assert_eq!((play.prop("abe", "hp"), play.prop("maren", "hp")), (json!(9), json!(5)));
}

#[test]
fn every_tick_of_play_raises_tick_and_none_of_the_title_does() {
    let mut play = yard().rule(json!({ "on": "tick", "do": [add("var.n", 1)] })).on_title();
    play.run_to(9);
    assert_eq!((play.var("n"), play.events("").len()), (json!(0), 0));
    play.press_at(10, "confirm").run_to(14);
    assert_eq!((play.var("n"), play.events("game.start")), (json!(5), vec!["10 game.start"]));
}

#[test]
fn rule_sets_go_by_id_and_rules_in_written_order() {
    let digit = |id: &str, digit: u8| json!({ "id": id, "on": "game.start", "do": [set("var.n", &format!("var.n * 10 + {digit}"))] });
    let draft = yard()
        .document(
            "rules/a.rules.json",
            "RuleSet",
            "rules.z",
            json!({ "rules": [digit("only", 3)] }),
        )
        .document(
            "rules/z.rules.json",
            "RuleSet",
            "rules.a",
            json!({ "rules": [digit("z", 1), digit("a", 2)] }),
        );
    assert_eq!(draft.after(1).var("n"), 123);
}

#[test]
fn rules_hear_events_in_the_order_raised_their_own_included() {
    let draft = yard()
        .rule(json!({ "on": "pong", "do": [set("var.n", "var.n * 10 + 3")] }))
        .rule(json!({ "on": "ping", "do": [set("var.n", "var.n * 10 + 2")] }))
        .rule(json!({ "on": "game.start", "do": [emit("ping"), emit("pong")] }))
        .rule(json!({ "on": "tick", "do": [set("var.n", "var.n * 10 + 1")] }));
    assert_eq!(draft.after(1).var("n"), 123);
}

#[test]
fn a_once_rule_acts_the_first_time_that_its_where_holds() {
    let play = yard().rule(json!({ "on": "tick", "where": "game.tick > 3", "once": true, "do": [set("var.n", "var.n + game.tick")] })).after(9);
    assert_eq!(play.var("n"), 4);
    assert_eq!(play.reloaded().run_to(20).var("n"), 4);
}

#[test]
fn play_kits_step_before_timelines_and_timelines_before_rules() {
    let draft = yard()
        .entity(json!({ "id": "abe", "arch": "arch.folk", "at": [1, 0, 0] }))
        .timeline("used", json!({ "on": "entity.used", "steps": [{ "id": "a", "do": [set("var.n", "var.n * 10 + 1")] }] }))
        .rule(json!({ "on": "entity.used", "do": [set("var.n", "var.n * 10 + 2")] }));
    assert_eq!(draft.play().press_at(5, "interact").var("n"), 12);
}

#[test]
fn interact_uses_the_nearest_usable_entity_with_the_player_as_target() {
    let draft = yard()
        .arch("stone", json!({}))
        .entity(json!({ "id": "a_stone", "arch": "arch.stone", "at": [0.2, 0, 0] }))
        .entity(json!({ "id": "far", "arch": "arch.folk", "at": [1.4, 0, 0] }))
        .entity(json!({ "id": "near", "arch": "arch.folk", "at": [0, 0, -1] }))
        .rule(json!({ "on": "entity.used", "do": [set("var.word", "target.id")] }));
    let mut play = draft.play();
    play.run_to(2).hold("key:KeyE", Ticks(10));
    assert_eq!(
        (play.events("entity.used"), play.var("word")),
        (vec!["3 entity.used near arch.folk @near"], json!("hero"))
    );
    assert!(yard().play().press_at(3, "interact").events("entity.used").is_empty());
}

#[test]
fn a_press_is_fresh_only_when_none_of_its_bindings_was_held() {
    let mut play =
        yard().entity(json!({ "id": "abe", "arch": "arch.folk", "at": [1, 0, 0] })).after(1);
    play.hold("key:KeyE", Ticks(1)).hold("pad:South", Ticks(1)).press_at(5, "pad:South");
    assert_eq!(
        play.events("entity.used"),
        ["2 entity.used abe arch.folk @abe", "5 entity.used abe arch.folk @abe"]
    );
}

#[test]
fn seconds_round_to_the_nearest_tick() {
    for (secs, done) in [(0.008, 1), (0.009, 2), (0.024, 2), (0.026, 3), (0.7, 43)] {
        let play = yard().steps(json!([{ "id": "a", "wait": { "secs": secs } }])).after(50);
        assert_eq!(
            play.events("timeline.done"),
            [format!("{done} timeline.done tl.main false")],
            "{secs} s"
        );
    }
}
