//! No game hangs a tick: what feeds itself either waits its turn or stops the game, by name.

use gw_harness::*;

fn crowd(draft: Draft, count: usize, states: Json) -> Draft {
    let machine = json!({ "initial": "a", "states": states });
    let draft = (draft.arch("drone", json!({ "machine": "sm.x" }))).document(
        "machines/x.machine.json",
        "StateMachine",
        "sm.x",
        machine,
    );
    let drone = |at| json!({ "id": format!("d{at}"), "arch": "arch.drone", "at": [at, 0, 9] });
    (0..count).map(drone).fold(draft, Draft::entity)
}

/// `tl.main` calls a Timeline that takes `steps` to the next, and so on for `depth`.
fn calling(depth: u32, steps: impl Fn(Json) -> Json) -> Draft {
    let call = |at: u32| json!({ "id": format!("tl.t{at}") });
    let last = json!({ "steps": [{ "id": "a", "do": [] }] });
    let draft = yard().steps(steps(call(0))).timeline(&format!("t{depth}"), last);
    (0..depth).fold(draft, |draft, at| {
        draft.timeline(&format!("t{at}"), json!({ "steps": steps(call(at + 1)) }))
    })
}

#[test]
fn a_rule_that_feeds_itself_among_many_that_listen_stops_the_game() {
    let idle = |at| json!({ "id": format!("r{at}"), "on": "ping", "where": "var.flag", "do": [] });
    let draft = (yard().at_tick(1, json!([emit("ping")])))
        .rule(json!({ "id": "echo", "on": "ping", "do": [emit("ping")] }))
        .rule_set("others", (0..300).map(idle).collect());
    let fault = draft.play().fault_within(1);
    assert!(fault.contains("in one tick") && fault.contains("rules.main/echo"), "{fault}");
}

#[test]
fn a_spawn_that_feeds_itself_stops_the_game() {
    let spawn = json!({ "spawn": { "arch": "arch.folk", "at": [1, 0, 1] } });
    let rule = json!({ "id": "breed", "on": "entity.spawned", "do": [spawn, spawn] });
    let fault = yard().rule(rule).play().fault_within(9);
    assert!(fault.contains("10000 entities") && fault.contains("rules.main/breed"), "{fault}");
}

#[test]
fn a_flood_of_events_waits_for_a_crowd_of_machines() {
    let deaf =
        json!({ "a": { "transitions": [{ "on": "ping", "where": "var.flag", "to": "a" }] } });
    let flood = yard().at_tick(1, vec![emit("ping"); 1100].into());
    let waiting = |play: &Play| {
        play.sim.snapshot().unwrap().rows().unwrap()["machines"]["unheard"]
            .as_array()
            .unwrap()
            .len()
    };
    let mut play = crowd(flood, 1000, deaf).after(1);
    let counts = [waiting(&play), waiting(play.run_to(2)), waiting(play.run_to(3))];
    assert!(counts.contains(&100) && counts[2] == 0, "{counts:?}");
}

#[test]
fn each_of_a_crowd_of_machines_hears_its_own_event_at_once() {
    let own = json!({ "on": "entity.spawned", "to": "b" });
    let anyones = json!({ "on": "entity.spawned", "anyones": true, "to": "a" });
    let states =
        json!({ "a": { "transitions": [own] }, "b": {}, "c": { "transitions": [anyones] } });
    assert_eq!(crowd(yard(), 2000, states).after(1).events("state.entered b").len(), 2000);
}

#[test]
fn calls_that_multiply_load_and_then_stop_the_game() {
    let lanes = |call: Json| {
        let lane = |id: &str| json!([{ "id": id, "call": call }]);
        json!([{ "id": "all", "together": [lane("a"), lane("b"), lane("c")] }])
    };
    let fault = calling(20, lanes).play().fault_within(1);
    assert!(fault.contains("steps began in one tick") && fault.contains("tl.t"), "{fault}");
}

#[test]
fn timelines_that_start_each_other_or_repeat_with_no_wait_take_a_tick_each_time() {
    let steps = |actions: Json| json!([{ "id": "a", "do": actions }]);
    let spin =
        json!({ "on": "game.start", "repeat": true, "steps": steps(json!([add("var.m", 1)])) });
    let play = (yard().steps(steps(json!([add("var.n", 1), start("tl.other")]))))
        .timeline("other", json!({ "steps": steps(json!([start("tl.main")])) }))
        .timeline("spin", spin)
        .after(20);
    for var in ["n", "m"] {
        assert!((2.0..=20.0).contains(&play.var(var).as_f64().unwrap()), "{}", play.var(var));
    }
}
