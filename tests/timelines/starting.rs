//! How runs start, and in what order they step.

use gw_harness_core::*;

fn waits(ticks: u32) -> Json {
    json!([{ "id": "a", "wait": { "ticks": ticks } }])
}

#[test]
fn a_run_takes_self_target_and_event_from_the_event_that_starts_it() {
    let rung = json!({ "emit": { "event": "rung", "fields": { "times": "4" }, "target": "hero" } });
    let steps = json!([{ "id": "a", "wait": { "ticks": 5 } }, { "id": "b", "do": [set("var.n", "self.hp * 100 + target.hp * 10 + event.times")] }]);
    let play = yard()
        .rule(json!({ "on": "entity.spawned", "where": "self.id == 'maren'", "do": [rung] }))
        .timeline("x", json!({ "on": "rung", "steps": steps }))
        .after(3);
    assert_eq!(play.reloaded().run_to(9).var("n"), 534);
}

#[test]
fn a_run_starts_in_the_tick_of_its_cause_and_the_rules_hear_it_then() {
    let play = yard()
        .at_tick(4, json!([emit("ping")]))
        .timeline("x", json!({ "on": "ping", "steps": waits(1) }))
        .rule(json!({ "on": "timeline.started", "do": [set("var.n", "game.tick")] }))
        .after(4);
    assert_eq!((play.is_running("tl.x"), play.var("n")), (true, json!(4)));
}

#[test]
fn timelines_that_hear_one_event_start_in_id_order_and_step_in_that_order() {
    let digit = |digit: u8| json!({ "on": "game.start", "steps": [{ "id": "a", "do": [set("var.n", &format!("var.n * 10 + {digit}"))] }] });
    let play = yard()
        .document("timelines/a.timeline.json", "Timeline", "tl.z", digit(2))
        .document("timelines/z.timeline.json", "Timeline", "tl.a", digit(1))
        .after(1);
    assert_eq!(
        (play.events("timeline.started"), play.var("n")),
        (vec!["1 timeline.started tl.a", "1 timeline.started tl.z"], json!(12))
    );
}

#[test]
fn runs_step_in_the_order_that_they_started() {
    let timeline = |on: &str, digit: u8| {
        json!({ "on": on, "steps": [
        { "id": "a", "until": { "cond": "game.tick == 9" } }, { "id": "b", "do": [set("var.n", &format!("var.n * 10 + {digit}"))] }] })
    };
    let draft = yard()
        .timeline("z", timeline("game.start", 1))
        .timeline("a", timeline("ping", 2))
        .at_tick(3, json!([emit("ping")]));
    assert_eq!(draft.after(9).var("n"), 12);
}

#[test]
fn there_is_one_run_for_each_timeline_and_self() {
    let again = json!([{ "start_timeline": { "id": "tl.x", "self": "maren" } }, start("tl.x"), start("tl.x")]);
    let play = yard()
        .timeline("x", json!({ "on": "entity.spawned", "steps": waits(9) }))
        .at_tick(2, again)
        .after(3);
    assert_eq!(
        play.events("timeline.started"),
        [
            "1 timeline.started tl.x @hero",
            "1 timeline.started tl.x @maren",
            "2 timeline.started tl.x"
        ]
    );
    assert!(play.events("timeline.refused").is_empty());
}

#[test]
fn an_entity_spawned_again_under_its_id_is_the_same_self() {
    let play = yard()
        .timeline(
            "x",
            json!({ "on": "entity.spawned", "where": "event.entity == 'maren'", "steps": [
            { "id": "a", "wait": { "ticks": 9 } }, { "id": "b", "do": [add("self.hp", 1)] }] }),
        )
        .at_tick(2, json!([{ "despawn": { "who": "maren" } }]))
        .at_tick(4, json!([{ "spawn": { "arch": "arch.folk", "at": "shrine", "id": "maren" } }]))
        .after(20);
    assert_eq!((play.events("timeline.started").len(), play.prop("maren", "hp")), (1, json!(6)));
}

#[test]
fn a_once_timeline_starts_one_time_for_any_self() {
    let play = yard()
        .timeline("x", json!({ "on": "entity.spawned", "once": true, "steps": [] }))
        .at_tick(9, json!([start("tl.x")]))
        .after(5);
    assert_eq!(play.events("timeline.started"), ["1 timeline.started tl.x @hero"]);
    assert!(play.reloaded().run_to(10).events("timeline").is_empty());
}

#[test]
fn a_timeline_with_a_scene_starts_only_there() {
    let play = yard()
        .scene("cave", json!({}))
        .timeline("here", json!({ "on": "game.start", "scene": "scene.yard", "steps": [] }))
        .timeline("there", json!({ "on": "game.start", "scene": "scene.cave", "steps": [] }))
        .at_tick(2, json!([start("tl.there")]))
        .after(3);
    assert_eq!(play.events("timeline.started"), ["1 timeline.started tl.here"]);
}

#[test]
fn start_timeline_gives_only_the_self_and_target_that_it_names() {
    let note = json!([{ "id": "a", "do": [set("var.flag", "exists(self) or exists(target)"), set("var.word", "target.id")] }]);
    let draft = |action: Json| {
        yard()
            .timeline("x", json!({ "steps": note }))
            .rule(json!({ "on": "entity.spawned", "once": true, "do": [action] }))
    };
    assert_eq!(draft(start("tl.x")).after(2).var("flag"), false);
    assert_eq!(
        draft(json!({ "start_timeline": { "id": "tl.x", "target": "maren" } }))
            .after(2)
            .var("word"),
        "maren"
    );
}

#[test]
fn naming_a_missing_entity_starts_nothing() {
    let actions = json!([
        { "despawn": { "who": "maren" } },
        { "start_timeline": { "id": "tl.x", "self": "maren" } },
        { "start_timeline": { "id": "tl.x", "target": "maren" } },
    ]);
    assert!(
        yard()
            .timeline("x", json!({ "steps": [] }))
            .at_tick(1, actions)
            .after(2)
            .events("timeline")
            .is_empty()
    );
}

fn crowded() -> Draft {
    let crowd = (0..30).fold(yard(), |draft, n| {
        draft.entity(json!({ "id": format!("e{n}"), "arch": "arch.folk", "at": [n, 0, 9] }))
    });
    crowd.timeline("busy", json!({ "on": "entity.spawned", "steps": waits(5) }))
}

#[test]
fn a_33rd_run_is_refused_and_does_not_use_up_its_once() {
    let play = crowded()
        .timeline("late", json!({ "on": "game.start", "once": true, "steps": [] }))
        .at_tick(8, json!([start("tl.late")]))
        .after(9);
    assert_eq!(play.events("timeline.started tl.busy").len(), 32);
    assert_eq!(play.events("timeline.refused"), ["1 timeline.refused tl.late"]);
    assert_eq!(play.events("timeline.started tl.late"), ["8 timeline.started tl.late"]);
}

#[test]
fn a_refusal_raises_no_refusal_of_what_it_caused() {
    let play = crowded()
        .timeline("late", json!({ "on": "game.start", "steps": [] }))
        .timeline("sorry", json!({ "on": "timeline.refused", "steps": [] }))
        .rule(json!({ "on": "timeline.refused", "do": [start("tl.late")] }))
        .after(2);
    assert_eq!(play.events("timeline.refused"), ["1 timeline.refused tl.late"]);
}

#[test]
fn only_a_run_that_started_before_the_systems_turn_steps_in_that_tick() {
    let play = yard()
        .steps(json!([{ "id": "a", "do": [start("tl.by_step")] }]))
        .timeline("by_step", json!({ "steps": waits(0) }))
        .timeline("by_rule", json!({ "steps": waits(0) }))
        .at_tick(1, json!([start("tl.by_rule")]))
        .after(2);
    assert_eq!(
        play.events("timeline.step"),
        [
            "1 timeline.step tl.main a",
            "2 timeline.step tl.by_step a",
            "2 timeline.step tl.by_rule a"
        ]
    );
}

#[test]
fn a_run_has_ended_by_the_time_that_its_done_is_heard() {
    let play = yard()
        .steps(waits(2))
        .rule(json!({ "on": "timeline.done", "where": "not timeline_running('tl.main')", "once": true, "do": [start("tl.main")] }))
        .after(9);
    assert_eq!(
        play.events("timeline.done"),
        ["3 timeline.done tl.main false", "6 timeline.done tl.main false"]
    );
}

#[test]
fn a_timeline_that_starts_on_its_own_done_goes_round_once_a_tick() {
    let play = yard()
        .timeline("x", json!({ "on": "timeline.done", "steps": [] }))
        .at_tick(1, json!([start("tl.x")]))
        .after(4);
    assert_eq!(play.events("timeline.done").len(), 3);
}
