//! Generated games, for properties.

use gw_sim::{Aids, Input, InputAction};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use crate::*;

/// The same `cases` on every run, unless `PROPTEST_CASES` or `PROPTEST_SEED` asks for others.
pub fn seeded(cases: u32) -> Config {
    let number = |name| std::env::var(name).ok().map(|text| text.parse::<u64>().unwrap());
    Config {
        cases: number("PROPTEST_CASES").map_or(cases, |cases| cases as u32),
        rng_seed: RngSeed::Fixed(number("PROPTEST_SEED").unwrap_or(1)),
        failure_persistence: None,
        ..Config::default()
    }
}

pub fn who() -> impl Strategy<Value = Json> + Clone {
    select(&["hero", "maren", "boss", "self", "player"][..]).prop_map(Json::from)
}

pub fn point() -> impl Strategy<Value = Json> + Clone {
    let position =
        [-40..40, 0..9, -40..40].prop_map(|parts| json!(parts.map(|part| f64::from(part) * 0.37)));
    prop_oneof![who(), Just(json!("shrine")), position]
}

pub fn secs() -> impl Strategy<Value = f64> + Clone {
    (0..9).prop_map(|ticks| f64::from(ticks) / 60.0)
}

pub fn condition() -> impl Strategy<Value = &'static str> + Clone {
    let all = [
        "true",
        "var.flag",
        "var.n % 2 == 0",
        "exists('boss')",
        "entity('boss').hp > 5",
        "game.tick % 7 == 0",
        "cutscene()",
        "can_skip() and not holds_to_skip()",
        "line_shown()",
    ];
    select(all.to_vec())
}

pub fn action() -> impl Strategy<Value = Json> {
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
        Just(set("var.m", "(var.m + game.tick) % 1009")),
        select(&["scene.yard", "scene.cellar"][..])
            .prop_map(|scene| json!({ "travel": { "scene": scene, "place": "shrine" } })),
        Just(json!({ "start_dialogue": { "id": "dlg.d" } })),
    ];
    prop_oneof![2 => alone, 1 => shared]
}

pub fn plain_step() -> impl Strategy<Value = Json> {
    let ease = || select(&["linear", "in", "out", "inOut"][..]);
    let pace = prop_oneof![secs().prop_map(|secs| ("secs", secs)), Just(("speed", 300.0))];
    let moves = (who(), point(), pace, select(&["air", "route"][..]), any::<bool>(), ease());
    prop_oneof![
        2 => secs().prop_map(|secs| json!({ "wait": { "secs": secs } })),
        4 => prop::collection::vec(action(), 0..4).prop_map(|actions| json!({ "do": actions })),
        3 => (who(), secs()).prop_map(|(who, secs)| json!({ "say": { "text": "Well, {var.n}!", "who": who, "secs": secs } })),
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
pub fn step(calls: bool, depth: u32) -> BoxedStrategy<Json> {
    let until = (condition(), secs())
        .prop_map(|(cond, secs)| json!({ "until": { "cond": cond, "timeoutSec": secs } }));
    let mut kinds = vec![(10, plain_step().boxed()), (1, until.boxed())];
    if calls {
        kinds.push((
            1,
            prop::option::of(who())
                .prop_map(|who| json!({ "call": { "id": "tl.part", "self": who } }))
                .boxed(),
        ));
    }
    if depth > 0 {
        let list = || prop::collection::vec(step(calls, depth - 1), 0..4);
        let branch = (condition(), list(), list());
        kinds.push((2, branch.prop_map(|(cond, then, otherwise)| json!({ "if": { "cond": cond, "then": then, "else": otherwise } })).boxed()));
        let lanes = prop::collection::vec(list(), 0..4);
        kinds.push((4, lanes.prop_map(|lanes| json!({ "together": lanes })).boxed()));
        let choices = |steps| json!([{ "id": "a", "text": "Aye", "steps": steps }, { "id": "b", "text": "Nay", "when": "var.flag" }]);
        let ask = move |steps| json!({ "ask": { "text": "So?", "choices": choices(steps) } });
        kinds.push((1, list().prop_map(ask).boxed()));
    }
    prop::strategy::Union::new_weighted(kinds).boxed()
}

pub fn steps(step: BoxedStrategy<Json>) -> impl Strategy<Value = Json> {
    prop::collection::vec(step, 1..7).prop_map(|steps| {
        let mut steps = Json::from(steps);
        give_ids(&mut steps, &mut 0);
        steps
    })
}

/// Gives an id to each step in a list, however deep.
pub fn give_ids(list: &mut Json, count: &mut u32) {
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

pub fn actions() -> impl Strategy<Value = Vec<Json>> {
    prop::collection::vec(action(), 0..3)
}

/// It raises nothing that would have it go round for ever.
pub fn any_rule() -> impl Strategy<Value = Json> {
    let on = select(
        &[
            "tick",
            "ping",
            "timeline.step",
            "timeline.done",
            "ui.message",
            "choice.made",
            "state.entered",
        ][..],
    );
    (on, condition(), actions()).prop_map(|(on, holds, mut actions)| {
        actions.retain(|action| on != "ping" || *action != emit("ping"));
        // Questions and Dialogues would leave no tick to skip on.
        let holds =
            if on == "tick" { format!("game.tick % 5 == 0 and {holds}") } else { holds.into() };
        json!({ "on": on, "where": holds, "do": actions })
    })
}

pub fn any_machine() -> impl Strategy<Value = Json> {
    (select(&["rung", "timeline.step", "timeline.done"][..]), condition(), actions()).prop_map(
        |(on, holds, enter)| {
            json!({ "initial": "calm", "states": {
            "calm": { "transitions": [{ "on": on, "anyones": true, "to": "roused" }] },
            "roused": { "enter": enter, "transitions": [{ "where": holds, "to": "calm" }] },
        } })
        },
    )
}

pub fn stage() -> impl Strategy<Value = Draft> {
    let play = || select(&["actors", "platformer"][..]);
    let rules = prop::collection::vec(any_rule(), 0..4);
    ([play(), play()], steps(step(false, 1)), rules, any_machine()).prop_map(|([play, below], part, rules, machine)| {
        let cellar = json!({ "play": below, "places": { "shrine": [3, 0, 0] }, "entities": [{ "id": "maren", "arch": "arch.folk", "at": [1, 0, 0] }] });
        let lines = json!([{ "id": "a", "who": "maren", "text": "Hm", "do": [add("var.m", 1)] }]);
        let draft = yard()
            .edit("game.json", |game| game["kits"].as_array_mut().unwrap().push("kit.platformer".into()))
            .edit("scenes/yard.scene.json", |scene| scene["play"] = play.into())
            .edit("archetypes/hero.arch.json", |hero| hero["body"] = json!({}))
            .edit("archetypes/folk.arch.json", |folk| folk["machine"] = "sm.mood".into())
            .document("machines/mood.machine.json", "StateMachine", "sm.mood", machine)
            .document("dialogues/d.dialogue.json", "Dialogue", "dlg.d", json!({ "lines": lines }))
            .scene("cellar", cellar)
            .file("a.wav", std::fs::read(in_workspace("assets/files/sounds/step1.wav")).unwrap())
            .arch("stone", json!({}))
            .timeline("part", json!({ "steps": part }))
            .rule(json!({ "on": "pong", "do": [{ "spawn": { "arch": "arch.folk", "at": "hero", "id": "boss" } }] }));
        rules.into_iter().fold(draft, Draft::rule)
    })
}

pub fn any_timeline() -> impl Strategy<Value = Json> {
    let on = select(&["game.start", "entity.spawned", "ping", "rung", "timeline.done", "tick"][..]);
    let [seldom, mostly] = [0.25, 0.9].map(prop::bool::weighted);
    let after = prop::option::of(secs());
    (on, any::<[bool; 4]>(), [seldom, seldom, mostly], after, steps(step(true, 2))).prop_map(|(on, flags, rare, after, steps)| {
        let ([once, repeat, ends, waits], [cutscene, holds, skippable]) = (flags, rare);
        json!({
            "on": on, "once": once, "cutscene": cutscene, "skippable": skippable, "holdToSkip": holds, "skipAfterSec": after,
            "repeat": repeat, "endsWithSelf": ends, "waitsInCutscene": waits && !cutscene, "steps": steps,
        })
    })
}

/// What a player does on the game tick after `play`'s when no cutscene is just being watched: they
/// answer as soon as they may, and otherwise walk. It owes nothing to how they read or skip.
pub fn playing(play: &Play) -> Input {
    let (input, tick) = (Input::default(), play.state().tick().0);
    match play.speech().filter(|_| !play.has_control()) {
        Some(speech)
            if speech.answers.as_ref().is_some_and(|it| !it.is_ready) && tick % 32 == 3 =>
        {
            input.holding(InputAction::DOWN)
        }
        Some(speech)
            if speech
                .answers
                .as_ref()
                .map_or(gw_core::is_talking(play.state()), |it| it.is_ready)
                && tick % 2 == 0 =>
        {
            input.holding(InputAction::CONFIRM)
        }
        Some(_) => input,
        None => input.holding(InputAction::RIGHT),
    }
}

/// One played tick of someone with `aids` on, who holds `confirm` in a cutscene if `is_down`.
pub fn read(play: &mut Play, aids: Aids, is_down: bool) -> Result<(), gw_sim::Fault> {
    let input = if gw_core::is_watching(play.state()) {
        if is_down { Input::default().holding(InputAction::CONFIRM) } else { Input::default() }
    } else {
        play.sim.assume_held(<_>::default());
        playing(play)
    };
    play.sim.step(input.aided_by(aids))
}
