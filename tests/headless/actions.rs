//! The six actions.

use gw_harness::*;

fn on_maren(actions: Json) -> Draft {
    yard().rule(json!({ "on": "entity.spawned", "where": "self.id == 'maren'", "do": actions }))
}

#[test]
fn set_sets_a_var_or_a_prop_of_self_or_target() {
    let play = on_maren(json!([set("var.n", "tune.price"), add("self.hp", 1), { "emit": { "event": "ping", "target": "hero" } }]))
        .rule(json!({ "on": "ping", "do": [set("target.hp", "self.hp * 2")] }))
        .after(1);
    assert_eq!([play.var("n"), play.prop("maren", "hp"), play.prop("hero", "hp")], [7, 6, 12]);
}

#[test]
fn emit_raises_an_event_with_its_fields_and_the_emitters_self() {
    let rung = |fields| json!({ "emit": { "event": "rung", "fields": fields } });
    let play = on_maren(json!([
        rung(json!({ "bell": "'big'", "times": "1 + 2" })),
        rung(json!({ "bell": "'small'" }))
    ]))
    .after(1);
    assert_eq!(play.events("rung"), ["1 rung 3 big @maren", "1 rung - small @maren"]);
}

#[test]
fn an_action_that_reads_no_value_does_nothing_and_the_next_goes_on() {
    let actions = json!([
        set("var.n", "1 / 0"),
        set("target.hp", "1"),
        { "emit": { "event": "rung", "fields": { "times": "target.hp" } } },
        { "emit": { "event": "ping", "target": "target" } },
        { "spawn": { "arch": "arch.folk", "at": "target" } },
        { "despawn": { "who": "target" } },
        set("var.m", "1"),
    ]);
    let play = on_maren(actions).after(1);
    assert_eq!([play.var("n"), play.var("m")], [0, 1]);
    assert_eq!(play.events("").len(), 3, "only the two spawns and the start");
}

#[test]
fn spawn_takes_any_point_and_does_nothing_if_its_id_is_alive() {
    let spawn =
        |id: &str, at: Json| json!({ "spawn": { "arch": "arch.folk", "at": at, "id": id } });
    let actions = [
        spawn("a", json!("shrine")),
        spawn("b", json!("maren")),
        spawn("c", json!([1, 2, 3])),
        spawn("a", json!("hero")),
    ];
    let play = yard().at_tick(2, json!(actions)).after(2);
    assert_eq!(
        ["a", "b", "c"].map(|id| play.pos(id).to_array()),
        [[-20.0, 0.0, 8.0], [10.0, 0.0, 0.0], [1.0, 2.0, 3.0]]
    );
    assert_eq!(play.events("entity.spawned").len(), 2 + 3);
}

#[test]
fn each_spawn_without_an_id_gets_a_new_one_even_after_a_save() {
    let play = yard()
        .rule(json!({ "on": "tick", "do": [{ "spawn": { "arch": "arch.folk", "at": "hero" } }] }))
        .after(2);
    assert_eq!(
        play.reloaded().run_to(3).events("entity.spawned"),
        ["3 entity.spawned folk#3 arch.folk @folk#3"]
    );
}

#[test]
fn despawn_removes_an_entity_once() {
    let play =
        on_maren(json!([{ "despawn": { "who": "self" } }, { "despawn": { "who": "maren" } }]))
            .after(1);
    assert_eq!(
        (play.entity("maren"), play.events("entity.despawned")),
        (None, vec!["1 entity.despawned maren arch.folk @maren"])
    );
}

#[test]
fn a_spawn_past_the_limit_stops_the_game_and_names_the_rule() {
    let spawns = vec![json!({ "spawn": { "arch": "arch.folk", "at": "hero" } }); 1000];
    let fault =
        yard().rule(json!({ "id": "flood", "on": "tick", "do": spawns })).play().fault_within(11);
    assert!(fault.contains("10000 entities") && fault.contains("rules.main/flood"), "{fault}");
}

fn with_idler() -> Draft {
    let steps =
        json!([{ "id": "a", "wait": { "ticks": 50 } }, { "id": "b", "do": [add("var.n", 1)] }]);
    yard().timeline("idle", json!({ "on": "entity.spawned", "steps": steps }))
}

#[test]
fn stop_timeline_ends_one_run_without_its_other_steps() {
    let play = with_idler()
        .at_tick(5, json!([{ "stop_timeline": { "id": "tl.idle", "self": "maren" } }]))
        .after(60);
    assert_eq!(play.events("timeline.stopped"), ["5 timeline.stopped tl.idle @maren"]);
    assert_eq!(
        (play.events("timeline.done"), play.var("n")),
        (vec!["51 timeline.done tl.idle false @hero"], json!(1))
    );
}

#[test]
fn stop_timeline_with_no_self_ends_every_run() {
    let play = with_idler().at_tick(5, json!([{ "stop_timeline": { "id": "tl.idle" } }])).after(60);
    assert_eq!(
        play.events("timeline.stopped"),
        ["5 timeline.stopped tl.idle @hero", "5 timeline.stopped tl.idle @maren"]
    );
    assert!(play.events("timeline.done").is_empty());
}

#[test]
fn a_run_whose_self_is_gone_can_still_be_stopped_by_name() {
    let actions = json!([{ "despawn": { "who": "maren" } }, { "stop_timeline": { "id": "tl.idle", "self": "maren" } }]);
    assert_eq!(
        with_idler().at_tick(5, actions).after(5).events("timeline.stopped"),
        ["5 timeline.stopped tl.idle @maren"]
    );
}

#[test]
fn a_run_can_stop_itself_or_its_neighbours_while_they_step() {
    let steps = |victim: &str| json!([{ "id": "a", "do": [{ "stop_timeline": { "id": victim } }] }, { "id": "b", "wait": { "ticks": 1 } }]);
    let play = yard()
        .timeline("a", json!({ "on": "game.start", "steps": steps("tl.c") }))
        .timeline("b", json!({ "on": "game.start", "steps": steps("tl.a") }))
        .timeline("c", json!({ "on": "game.start", "steps": steps("tl.e") }))
        .timeline("d", json!({ "on": "game.start", "steps": steps("tl.d") }))
        .timeline("e", json!({ "on": "game.start", "steps": [] }))
        .after(3);
    assert_eq!(
        play.events("timeline.stopped"),
        ["1 timeline.stopped tl.c", "1 timeline.stopped tl.a", "1 timeline.stopped tl.d"]
    );
    assert_eq!(
        play.events("timeline.done"),
        ["1 timeline.done tl.e false", "2 timeline.done tl.b false"]
    );
    assert_eq!(play.events("timeline.step tl.d"), ["1 timeline.step tl.d a"]);
}
