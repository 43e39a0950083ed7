//! The promise, over random Timelines: a save goes on exactly, and a skip ends where watching does.

use gw_sim::{Input, InputAction};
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

fn plain_step(entangled: bool) -> impl Strategy<Value = Json> {
    let ease = || select(&["linear", "in", "out", "inOut"][..]);
    let pace = prop_oneof![secs().prop_map(|secs| ("secs", secs)), Just(("speed", 300.0))];
    let moves = (who(), point(), pace, select(&["air", "route"][..]), any::<bool>(), ease());
    prop_oneof![
        2 => secs().prop_map(|secs| json!({ "wait": { "secs": secs } })),
        4 => prop::collection::vec(action(entangled), 0..4).prop_map(|actions| json!({ "do": actions })),
        1 => (who(), secs()).prop_map(|(who, secs)| json!({ "say": { "text": "Well!", "who": who, "secs": secs } })),
        4 => moves.prop_map(|(who, to, (pace, amount), way, is_so, ease)| json!({ "move": { "who": who, "to": to, pace: amount, way: is_so, "ease": ease } })),
        1 => (prop::option::of(point()), prop::option::of(secs())).prop_map(|(at, secs)| json!({ "camera": { "at": at, "shake": 0.3, "secs": secs } })),
        1 => (point(), ease()).prop_map(|(at, ease)| json!({ "camera": { "at": at, "ease": ease, "zoom": 1.3, "angle": 20 } })),
        1 => (select(&["fade", "letterbox"][..]), 0.0..1.0, secs()).prop_map(|(kind, to, secs)| json!({ kind: { "to": to, "secs": secs } })),
        2 => (who(), point(), secs(), any::<bool>()).prop_map(|(who, to, secs, air)| json!({ "carry": { "who": who, "to": to, "secs": secs, "arc": 1, "air": air } })),
        1 => select(vec![json!({ "light": { "to": { "sunStrength": 0.3 }, "secs": 1 } }), json!({ "light": {} })]),
        1 => (who(), point()).prop_map(|(who, to)| json!({ "face": { "who": who, "to": to } })),
        1 => (who(), secs()).prop_map(|(who, secs)| json!({ "animate": { "who": who, "clip": "wave", "secs": secs } })),
        1 => select(vec![json!({ "sound": { "file": "a.wav" } }), json!({ "music": { "file": "a.wav" } }), json!({ "music": { "silence": true } }), json!({ "music": {} })]),
    ]
}

/// Steps of every kind, nested. `calls` is whether they may call `tl.part`.
///
/// A skip counts an `until` as 0, so unless they are `entangled` there is none where another lane could tell.
fn step(entangled: bool, calls: bool, in_lane: bool, depth: u32) -> BoxedStrategy<Json> {
    let mut kinds = vec![(10, plain_step(entangled).boxed())];
    if entangled || !in_lane {
        let until = (condition(entangled), secs());
        kinds.push((
            1,
            until
                .prop_map(|(cond, secs)| json!({ "until": { "cond": cond, "timeoutSec": secs } }))
                .boxed(),
        ));
    }
    if calls {
        kinds.push((
            1,
            prop::option::of(who())
                .prop_map(|who| json!({ "call": { "id": "tl.part", "self": who } }))
                .boxed(),
        ));
    }
    if depth > 0 {
        let list =
            |in_lane| prop::collection::vec(step(entangled, calls, in_lane, depth - 1), 0..4);
        let branch = (condition(entangled), list(in_lane), list(in_lane));
        kinds.push((2, branch.prop_map(|(cond, then, otherwise)| json!({ "if": { "cond": cond, "then": then, "else": otherwise } })).boxed()));
        kinds.push((
            4,
            prop::collection::vec(list(true), 0..4)
                .prop_map(|lanes| json!({ "together": lanes }))
                .boxed(),
        ));
        if entangled || !in_lane {
            let choices = |steps| json!([{ "id": "a", "text": "Aye", "steps": steps }, { "id": "b", "text": "Nay", "when": "var.flag" }]);
            kinds.push((
                1,
                list(in_lane)
                    .prop_map(
                        move |steps| json!({ "ask": { "text": "So?", "choices": choices(steps) } }),
                    )
                    .boxed(),
            ));
        }
    }
    prop::strategy::Union::new_weighted(kinds).boxed()
}

fn steps(step: BoxedStrategy<Json>) -> impl Strategy<Value = Json> {
    prop::collection::vec(step, 1..7).prop_map(|steps| {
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
        for inner in [
            "/if/then",
            "/if/else",
            "/ask/choices/0/steps",
            "/together/0",
            "/together/1",
            "/together/2",
        ] {
            step.pointer_mut(inner).into_iter().for_each(|inner| give_ids(inner, count));
        }
    }
}

fn stage(entangled: bool) -> impl Strategy<Value = Draft> {
    (select(&["actors", "platformer"][..]), steps(step(entangled, false, true, 1))).prop_map(|(play, part)| {
        yard()
            .edit("game.json", |game| game["kits"].as_array_mut().unwrap().push("kit.platformer".into()))
            .edit("scenes/yard.scene.json", |scene| scene["play"] = play.into())
            .edit("archetypes/hero.arch.json", |hero| hero["body"] = json!({}))
            .file("a.wav", std::fs::read(in_workspace("assets/files/sounds/step1.wav")).unwrap())
            .arch("stone", json!({}))
            .timeline("part", json!({ "steps": part }))
            .rule(json!({ "on": "pong", "do": [{ "spawn": { "arch": "arch.folk", "at": "hero", "id": "boss" } }] }))
    })
}

fn any_timeline() -> impl Strategy<Value = Json> {
    let on = select(&["game.start", "entity.spawned", "ping", "rung", "timeline.done", "tick"][..]);
    let skip = (select(&["finishing", "fast-forward"][..]), secs());
    (on, any::<[bool; 6]>(), skip, steps(step(true, true, false, 2))).prop_map(|(on, flags, (skip_by, after), steps)| {
        let [once, cutscene, skippable, repeat, ends, waits] = flags;
        json!({
            "on": on, "once": once, "cutscene": cutscene, "skippable": skippable, "skipBy": skip_by, "skipAfterSec": after,
            "repeat": repeat, "endsWithSelf": ends, "waitsInCutscene": waits && !cutscene, "steps": steps,
        })
    })
}

/// One tick of watching. It takes the first answer to any question, as soon as it may.
fn watch(play: &mut Play) {
    let answers = play.speech().and_then(|speech| speech.answers);
    let answer = answers
        .filter(|answers| answers.is_ready)
        .map(|_| Input::default().holding(InputAction::CONFIRM));
    play.step(answer.unwrap_or_default());
}

proptest! {
#![proptest_config(seeded(24))]

#[test]
fn any_order_of_seeks_gives_the_hash_of_playing_straight_to_that_tick(
    stage in stage(true),
    others in [any_timeline(), any_timeline()],
    lanes in steps(step(true, true, false, 2)),
    seeks in prop::collection::vec(0..200_usize, 1..24),
) {
    let [a, b] = others;
    let subject = json!([{ "id": "all", "together": [[wait("long", 100)], lanes] }]);
    let draft = stage.timeline("a", a).timeline("b", b).timeline("c", json!({ "steps": [] })).opening(subject);
    prop_assume!(draft.findings().iter().all(|finding| finding.severity != gw_sim::Severity::Error));
    let mut play = draft.play();
    let mut scout = gw_director::Scout::new(play.sim.game().clone(), None);
    let mut take = gw_director::Take::of("tl.opening", &mut scout, &<_>::default())?;
    let mut straight = vec![play.run_to(1).hash()];
    for &input in take.inputs().iter().take(200) {
        straight.push(play.step(input).hash());
    }
    for tick in seeks {
        take.seek(tick);
        prop_assert_eq!(take.playhead(), tick.min(take.last()));
        prop_assert_eq!(take.sim().snapshot()?.hash(), straight[take.playhead()]);
    }
}

}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn a_save_on_any_tick_goes_on_to_the_same_hashes(
        stage in stage(true),
        [a, b, c] in [any_timeline(), any_timeline(), any_timeline()],
        on_ping in prop::collection::vec(action(false), 0..3),
        presses in prop::collection::vec(prop_oneof![12 => select(&["attack", "right", "up left"][..]), 1 => Just("pad:South")], 50),
    ) {
        let draft = stage.timeline("a", a).timeline("b", b).timeline("c", c).rule(json!({ "on": "ping", "do": on_ping }));
        let mut play = draft.play();
        let mut twin = play.clone();
        for held in presses {
            twin = twin.reloaded();
            prop_assert_eq!(twin.hold(held, Ticks(1)).hash(), play.hold(held, Ticks(1)).hash());
            prop_assert_eq!(twin.state().events(), play.state().events());
            prop_assert_eq!((twin.speech(), twin.look(), twin.shake()), (play.speech(), play.look(), play.shake()));
        }
    }

    #[test]
    fn a_skip_on_any_tick_ends_where_watching_does(stage in stage(false), steps in steps(step(false, true, false, 2))) {
        let cutscene = json!({ "on": "entity.spawned", "where": "event.entity == 'maren'", "once": true, "cutscene": true, "steps": steps });
        let mut watching = stage.timeline("a", cutscene).after(1);
        let mut skips = Vec::new();
        while watching.is_running("tl.a") {
            let can_skip = gw_core::runs_of(watching.state()).all(|run| run.can_be_skipped);
            skips.extend((can_skip && !watching.state().controls().is_held(InputAction::CONFIRM)).then(|| watching.clone()));
            watch(&mut watching);
        }
        let end = watching.tick() + 30;
        let story = |play: &Play| -> Vec<String> {
            let told = ["timeline.step", "entity.spawned", "entity.despawned", "rung", "choice"].into_iter().flat_map(|kind| play.events(kind));
            told.map(|line| line.split_once(' ').unwrap().1.to_owned()).collect()
        };
        watching.run_to(end);
        for mut skipping in skips {
            skipping.hold("confirm", Ticks(1));
            prop_assert!(skipping.has_control() || skipping.speech().is_some_and(|speech| speech.answers.is_some()));
            while skipping.tick() < end {
                watch(&mut skipping);
            }
            prop_assert_eq!(skipping.sim.snapshot().unwrap(), watching.sim.snapshot().unwrap());
            prop_assert_eq!(story(&skipping), story(&watching));
        }
    }
}
