//! StateMachine documents.

use gw_harness::*;

fn with_states(states: Json) -> Draft {
    yard()
        .document(
            "machines/mood.machine.json",
            "StateMachine",
            "sm.mood",
            json!({ "initial": "calm", "states": states }),
        )
        .edit("archetypes/folk.arch.json", |folk| folk["machine"] = "sm.mood".into())
        .entity(json!({ "id": "abe", "arch": "arch.folk", "at": [0, 0, 1] }))
}

fn digit(digit: u8) -> Json {
    json!([set("var.n", &format!("var.n * 10 + {digit}"))])
}

fn moods() -> Draft {
    with_states(json!({
        "calm": { "leave": digit(1), "transitions": [
            { "on": "entity.used", "to": "cross" },
            { "on": "rung", "anyones": true, "where": "event.times > self.hp", "to": "scared" },
        ] },
        "cross": { "enter": digit(2), "transitions": [{ "where": "game.tick >= 20", "to": "calm" }] },
        "scared": {},
    }))
}

#[test]
fn each_entity_has_its_own_state_and_leaves_before_it_enters() {
    let mut play = moods().at_tick(5, json!([set("var.word", "state('abe')")])).play();
    assert_eq!(
        [play.press_at(5, "interact").var("n"), play.var("word")],
        [json!(12), json!("cross")]
    );
    let expected = [
        "1 state.entered calm @abe",
        "1 state.entered calm @maren",
        "5 state.entered cross @abe",
        "20 state.entered calm @abe",
    ];
    assert_eq!(play.run_to(30).events("state"), expected);
}

#[test]
fn an_event_raised_after_the_machines_turn_is_heard_on_the_next_even_through_a_save() {
    let ring = json!([set("entity('maren').hp", "9"), { "emit": { "event": "rung", "fields": { "times": "6" } } }]);
    let play = moods()
        .rule(json!({ "on": "entity.spawned", "where": "self.id == 'hero'", "do": ring }))
        .after(1);
    assert_eq!(play.reloaded().run_to(3).events("state"), ["2 state.entered scared @abe"]);
}

#[test]
fn machines_step_after_timelines_and_before_rules() {
    let play = with_states(json!({ "calm": { "transitions": [{ "where": "var.flag", "to": "done" }] }, "done": {} }))
        .steps(json!([{ "id": "a", "wait": { "ticks": 6 } }, { "id": "b", "do": [set("var.flag", "true")] }]))
        .rule(json!({ "on": "state.entered", "do": [set("var.n", "game.tick")] }))
        .after(20);
    assert_eq!(play.var("n"), 7);
}

#[test]
fn a_machine_that_loops_takes_one_turn_a_tick() {
    let play = with_states(
        json!({ "calm": { "enter": [add("self.hp", 1)], "transitions": [{ "to": "calm" }] } }),
    )
    .after(10);
    assert_eq!(play.prop("abe", "hp"), 5 + 11);
}

#[test]
fn its_actions_wait_for_the_budget_and_none_is_dropped() {
    let mut play =
        with_states(json!({ "calm": { "enter": vec![add("var.n", 1); 3000] } })).after(1);
    assert_eq!(play.var("n"), 4096);
    assert_eq!(play.reloaded().run_to(2).hash(), play.run_to(2).hash());
    assert_eq!(play.var("n"), 6000);
}

#[test]
fn an_entity_spawned_again_begins_again() {
    let again = json!([{ "despawn": { "who": "abe" } }, { "spawn": { "arch": "arch.folk", "at": "hero", "id": "abe" } }]);
    let mut play = moods().at_tick(8, again).play();
    assert_eq!(
        play.press_at(5, "interact").run_to(10).events("state").last(),
        Some(&"9 state.entered calm @abe")
    );
}

#[test]
fn an_unknown_state_is_an_error() {
    assert_eq!(
        with_states(json!({ "calm": { "transitions": [{ "to": "clam" }] } })).codes(),
        ["machine.unknown-state"]
    );
}

#[test]
fn one_that_begins_to_listen_in_mid_turn_hears_the_events_that_follow() {
    let ping = |to: &str| json!({ "transitions": [{ "on": "ping", "to": to }] });
    let pong = json!({ "transitions": [{ "on": "pong", "to": "b" }] });
    let draft = with_states(json!({ "calm": ping("a"), "a": pong, "b": ping("c"), "c": {} }));
    let play = draft.at_tick(1, json!(["ping", "ping", "pong", "ping"].map(emit))).after(2);
    assert_eq!(
        play.events("state.entered c "),
        ["2 state.entered c @abe", "2 state.entered c @maren"]
    );
}

#[test]
fn one_despawned_on_the_way_out_is_forgotten_in_its_own_scene_and_not_in_the_next() {
    let travel = |scene: &str| json!({ "travel": { "scene": scene, "place": "shrine" } });
    let abe = json!({ "id": "abe", "arch": "arch.folk", "at": [0, 0, 1] });
    let mut play = moods()
        .scene("lane", json!({ "places": { "shrine": [0, 0, 0] }, "entities": [abe] }))
        .at_tick(2, json!([travel("scene.lane")]))
        .at_tick(4, json!([{ "emit": { "event": "rung", "fields": { "times": "9" } } }]))
        .at_tick(6, json!([travel("scene.yard")]))
        .at_tick(8, json!([{ "despawn": { "who": "abe" } }, travel("scene.lane")]))
        .at_tick(10, json!([set("var.word", "state('abe')")]))
        .play();
    assert_eq!(play.run_to(10).var("word"), "scared");
}
