//! The promise, over random Timelines: a save goes on exactly, and a skip ends where watching does.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::harness::*;

fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

fn who() -> impl Strategy<Value = Json> + Clone {
    select(&["hero", "maren", "boss", "self", "player"][..]).prop_map(Json::from)
}

fn point() -> impl Strategy<Value = Json> + Clone {
    let position =
        [-40..40, 0..9, -40..40].prop_map(|parts| json!(parts.map(|part| f64::from(part) * 0.37)));
    prop_oneof![who(), Just(json!("shrine")), position]
}

fn secs() -> impl Strategy<Value = f64> + Clone {
    (0..9).prop_map(|ticks| f64::from(ticks) / 60.0)
}

/// With `entangled`, it may read the time, and start, stop or be heard by other things.
fn condition(entangled: bool) -> impl Strategy<Value = &'static str> + Clone {
    let all = [
        "true",
        "var.flag",
        "var.n % 2 == 0",
        "exists('boss')",
        "entity('boss').hp > 5",
        "game.tick % 7 == 0",
        "cutscene()",
    ];
    select(all[..if entangled { 7 } else { 5 }].to_vec())
}

fn action(entangled: bool) -> BoxedStrategy<Json> {
    let alone = prop_oneof![
        (1..9).prop_map(|n| set("var.n", &format!("(var.n * 3 + {n} / 7) % 1009"))),
        Just(set("var.flag", "not var.flag")),
        Just(set("self.hp", "self.hp + var.n")),
        point().prop_map(|at| json!({ "spawn": { "arch": "arch.folk", "at": at, "id": "boss" } })),
        point().prop_map(|at| json!({ "spawn": { "arch": "arch.stone", "at": at } })),
        who().prop_map(|who| json!({ "despawn": { "who": who } })),
        Just(json!({ "emit": { "event": "rung", "fields": { "times": "var.n" } } })),
    ];
    let timeline = || select(&["tl.a", "tl.b", "tl.c"][..]);
    let shared = prop_oneof![
        Just(emit("ping")),
        (timeline(), who())
            .prop_map(|(id, who)| json!({ "start_timeline": { "id": id, "self": who } })),
        timeline().prop_map(|id| json!({ "stop_timeline": { "id": id } })),
    ];
    if entangled { prop_oneof![2 => alone, 1 => shared].boxed() } else { alone.boxed() }
}

fn steps(entangled: bool) -> impl Strategy<Value = Json> {
    let plain = prop_oneof![
        secs().prop_map(|secs| json!({ "wait": { "secs": secs } })),
        (condition(entangled), secs()).prop_map(|(cond, secs)| json!({ "until": { "cond": cond, "timeoutSec": secs } })),
        prop::collection::vec(action(entangled), 0..4).prop_map(|actions| json!({ "do": actions })),
        (who(), secs()).prop_map(|(who, secs)| json!({ "say": { "text": "Well!", "who": who, "secs": secs } })),
        (who(), point(), secs(), any::<bool>()).prop_map(|(who, to, secs, air)| json!({ "move": { "who": who, "to": to, "secs": secs, "air": air } })),
        (prop::option::of(point()), prop::option::of(secs())).prop_map(|(at, secs)| json!({ "camera": { "at": at, "shake": 0.3, "secs": secs } })),
    ];
    let step = plain.prop_recursive(2, 12, 3, move |inner| {
        let list = || prop::collection::vec(inner.clone(), 0..4);
        (condition(entangled), list(), list()).prop_map(|(cond, then, otherwise)| json!({ "if": { "cond": cond, "then": then, "else": otherwise } }))
    });
    prop::collection::vec(step, 1..9).prop_map(|steps| {
        let mut steps = Json::from(steps);
        give_ids(&mut steps, &mut 0);
        steps
    })
}

/// Gives an id to each step in a list, however deep.
fn give_ids(list: &mut Json, count: &mut u32) {
    for step in list.as_array_mut().unwrap() {
        *count += 1;
        step["id"] = format!("s{count}").into();
        if let Some(branch) = step.get_mut("if") {
            give_ids(&mut branch["then"], count);
            give_ids(&mut branch["else"], count);
        }
    }
}

fn stage() -> Draft {
    yard().arch("stone", json!({})).rule(json!({ "on": "pong", "do": [{ "spawn": { "arch": "arch.folk", "at": "hero", "id": "boss" } }] }))
}

fn any_timeline() -> impl Strategy<Value = Json> {
    let on = select(&["game.start", "entity.spawned", "ping", "rung", "timeline.done", "tick"][..]);
    (on, any::<[bool; 3]>(), steps(true)).prop_map(|(on, [once, cutscene, skippable], steps)| {
        json!({ "on": on, "once": once, "cutscene": cutscene, "skippable": skippable, "steps": steps })
    })
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn a_save_on_any_tick_goes_on_to_the_same_hashes(
        [a, b, c] in [any_timeline(), any_timeline(), any_timeline()],
        on_ping in prop::collection::vec(action(false), 0..3),
        presses in prop::collection::vec(select(&["attack", "attack", "attack", "right", "up left", "pad:South"][..]), 40),
    ) {
        let draft = stage().timeline("a", a).timeline("b", b).timeline("c", c).rule(json!({ "on": "ping", "do": on_ping }));
        let mut play = draft.play();
        let mut twin = play.clone();
        for held in presses {
            twin = twin.reloaded();
            prop_assert_eq!(twin.hold(held, Ticks(1)).hash(), play.hold(held, Ticks(1)).hash());
            prop_assert_eq!(twin.state().events(), play.state().events());
            prop_assert_eq!((twin.line(), twin.look(), twin.shake()), (play.line(), play.look(), play.shake()));
        }
    }

    #[test]
    fn a_skip_on_any_tick_ends_where_watching_does(steps in steps(false)) {
        let cutscene = json!({ "on": "entity.spawned", "where": "event.entity == 'maren'", "once": true, "cutscene": true, "steps": steps });
        let mut watching = stage().timeline("a", cutscene).after(1);
        let mut skips = Vec::new();
        while watching.is_running("tl.a") {
            skips.push(watching.clone());
            watching.run_to(watching.tick() + 1);
        }
        let end = watching.tick() + 1;
        let story = |play: &Play| -> Vec<String> {
            let told = ["timeline.step", "entity", "rung"].into_iter().flat_map(|kind| play.events(kind));
            told.map(|line| line.split_once(' ').unwrap().1.to_owned()).collect()
        };
        watching.run_to(end);
        for mut skipping in skips {
            prop_assert!(skipping.hold("confirm", Ticks(1)).has_control());
            prop_assert_eq!(skipping.run_to(end).sim.snapshot().unwrap(), watching.sim.snapshot().unwrap());
            prop_assert_eq!(story(&skipping), story(&watching));
        }
    }
}
