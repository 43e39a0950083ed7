//! The skip.

use crate::harness::*;

pub fn opening() -> Draft {
    yard().opening(json!([
        { "id": "rumble", "camera": { "at": "shrine", "shake": 0.5, "secs": 1 } },
        { "id": "look", "camera": { "at": "maren" } },
        { "id": "news", "say": { "who": "maren", "text": "It is gone." } },
        { "id": "walk", "move": { "who": "maren", "to": "hero", "secs": 2 } },
        { "id": "hush", "until": { "cond": "var.flag", "timeoutSec": 1 } },
        { "id": "gift", "do": [add("var.n", 5)] },
    ]))
}

#[test]
fn a_skip_raises_each_step_left_does_the_dos_ends_the_moves_and_says_nothing() {
    let mut play = opening().play();
    play.press_at(10, "confirm");
    let steps = ["look", "news", "walk", "hush", "gift"]
        .map(|step| format!("10 timeline.step tl.opening {step}"));
    assert_eq!(play.events("timeline.step")[1..], steps);
    assert_eq!(play.events("timeline.done"), ["10 timeline.done tl.opening true"]);
    assert_eq!(
        (play.var("n"), play.pos("maren").to_array(), play.facing("maren")),
        (json!(5), [1.0, 0.0, 0.0], [-1.0, 0.0])
    );
    assert_eq!(
        (play.events("ui.message").len(), play.line(), play.look(), play.shake()),
        (0, None, None, 0.0)
    );
    assert!(play.has_control());
}

#[test]
fn a_skip_on_any_tick_leaves_the_game_where_watching_does() {
    let draft = opening();
    let watched = draft.after(400).hash();
    let mut before = draft.after(1);
    while before.is_running("tl.opening") {
        assert_eq!(
            before.clone().hold("confirm", Ticks(1)).run_to(400).hash(),
            watched,
            "skipped after tick {}",
            before.tick()
        );
        before.run_to(before.tick() + 1);
    }
    assert_eq!(before.tick(), 375);
}

#[test]
fn the_skip_is_confirm_only_in_a_game_with_no_skip_action() {
    assert!(opening().play().press_at(5, "pad:South").has_control());
    let mut play = opening().input(json!({ "skip": ["key:Tab", "pad:East"] })).play();
    assert!(!play.press_at(5, "confirm").has_control());
    assert!(play.clone().press_at(9, "key:Tab").has_control());
    assert!(play.press_at(9, "pad:East").has_control());
}

#[test]
fn it_ends_every_skippable_cutscene_and_nothing_else() {
    let long = |cutscene, skippable| json!({ "on": "game.start", "cutscene": cutscene, "skippable": skippable, "steps": [{ "id": "a", "wait": { "secs": 9 } }] });
    let mut play = opening()
        .timeline("also", long(true, true))
        .timeline("firm", long(true, false))
        .timeline("round", long(false, true))
        .play();
    play.press_at(5, "confirm");
    assert_eq!(
        ["tl.opening", "tl.also", "tl.firm", "tl.round"].map(|id| play.is_running(id)),
        [false, false, true, true]
    );
}

#[test]
fn the_press_that_leaves_the_title_is_no_skip() {
    let mut play = opening().on_title();
    play.run_to(4).hold("confirm", Ticks(30));
    assert_eq!(
        (play.events("game.start"), play.is_running("tl.opening")),
        (vec!["5 game.start"], true)
    );
    assert!(play.press_at(36, "confirm").has_control());
}

fn beside_abe(draft: Draft) -> Draft {
    draft.entity(json!({ "id": "abe", "arch": "arch.folk", "at": [0, 0, 1] }))
}

#[test]
fn the_press_that_starts_a_cutscene_is_no_skip() {
    let talk = json!({ "on": "entity.used", "cutscene": true, "steps": [{ "id": "a", "wait": { "secs": 1 } }] });
    assert!(
        beside_abe(yard())
            .timeline("talk", talk)
            .after(2)
            .hold("pad:South", Ticks(20))
            .is_running("tl.talk")
    );
    assert!(opening().play().hold("confirm", Ticks(20)).is_running("tl.opening"));
}

#[test]
fn a_cutscene_that_a_skipped_one_starts_is_not_skipped_by_the_same_press() {
    let next = json!({ "on": "timeline.done", "once": true, "cutscene": true, "steps": [{ "id": "a", "wait": { "secs": 1 } }] });
    let mut play = opening().timeline("next", next).after(4);
    assert!(play.hold("confirm", Ticks(20)).is_running("tl.next"));
}

#[test]
fn a_button_held_from_before_is_no_skip_even_through_a_save() {
    let mut play = yard().timeline("x", json!({ "on": "ping", "cutscene": true, "steps": [{ "id": "a", "wait": { "secs": 1 } }] })).at_tick(5, json!([emit("ping")])).play();
    play.hold("confirm", Ticks(10));
    assert!(play.reloaded().hold("confirm", Ticks(10)).is_running("tl.x"));
}

#[test]
fn the_press_does_nothing_else() {
    assert!(
        beside_abe(opening())
            .after(4)
            .hold("pad:South", Ticks(20))
            .events("entity.used")
            .is_empty()
    );
    assert!(
        beside_abe(yard()).on_title().hold("pad:South", Ticks(20)).events("entity.used").is_empty()
    );
}

#[test]
fn what_a_step_starts_reads_the_same_state_skipped_or_watched() {
    let draft = yard()
        .opening(json!([{ "id": "a", "wait": { "secs": 1 } }, { "id": "b", "do": [emit("ping")] }, { "id": "c", "wait": { "secs": 1 } }, { "id": "d", "do": [set("var.flag", "true")] }]))
        .timeline("echo", json!({ "on": "ping", "where": "not var.flag", "steps": [{ "id": "a", "do": [add("var.n", 1)] }] }));
    assert_eq!(
        [draft.after(200).var("n"), draft.play().press_at(2, "confirm").run_to(200).var("n")],
        [1, 1]
    );
}

#[test]
fn a_press_before_skip_after_sec_is_no_skip() {
    let guarded = opening()
        .edit("timelines/opening.timeline.json", |opening| opening["skipAfterSec"] = 0.5.into());
    assert!(!guarded.play().press_at(30, "confirm").run_to(40).has_control());
    assert!(guarded.play().press_at(31, "confirm").has_control());
}

fn hurried(steps: Json) -> Draft {
    yard()
        .opening(steps)
        .edit("timelines/opening.timeline.json", |opening| {
            opening["skipBy"] = "fast-forward".into()
        })
        .rule(json!({ "on": "tick", "where": "cutscene()", "do": [add("var.m", 1)] }))
}

#[test]
fn a_fast_forward_lives_through_every_tick_and_its_mark_is_saved() {
    let draft = hurried(json!([{ "id": "a", "say": { "text": "Hm", "secs": 1 } }]));
    let mut play = draft.play().press_at(5, "confirm").reloaded();
    assert!(play.sim.is_fast_forwarding());
    assert_eq!(play.run_to(61).events("timeline.done"), ["61 timeline.done tl.opening true"]);
    assert_eq!((play.sim.is_fast_forwarding(), play.hash()), (false, draft.after(61).hash()));
}

#[test]
fn its_ticks_take_no_input_and_a_button_held_through_them_is_not_fresh_afterwards() {
    let mut play = beside_abe(hurried(json!([{ "id": "a", "wait": { "ticks": 20 } }]))).after(4);
    play.hold("pad:South", Ticks(5));
    assert!(!play.state().controls().is_held(gw_sim::InputAction::CONFIRM));
    assert!(play.reloaded().hold("pad:South", Ticks(30)).events("entity.used").is_empty());
}

#[test]
fn a_fast_forward_that_never_ends_becomes_the_ordinary_skip() {
    let mut play = hurried(json!([{ "id": "a", "until": { "cond": "false" } }])).play();
    assert_eq!(
        play.press_at(5, "confirm").run_to(36_010).events("timeline.done"),
        ["36005 timeline.done tl.opening true"]
    );
}

#[test]
fn a_fast_forward_stops_at_a_question() {
    let ask =
        json!({ "id": "b", "ask": { "text": "So?", "choices": [{ "id": "x", "text": "Yes" }] } });
    let mut play = hurried(json!([{ "id": "a", "wait": { "ticks": 20 } }, ask])).play();
    assert!(!play.press_at(5, "confirm").run_to(21).sim.is_fast_forwarding());
    assert_eq!(
        play.press_at(60, "confirm").events("timeline.done"),
        ["60 timeline.done tl.opening false"]
    );
}
