//! The skip.

use gw_core::{ATTACK, HOLD_TO_SKIP, JUMP};
use gw_sim::Input;

use gw_harness::skipping::*;
use gw_harness::*;

#[test]
fn a_skip_raises_each_step_left_does_the_dos_ends_the_moves_and_lets_rules_hear_the_lines() {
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
        (1, None, None, 0.0)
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
            before.clone().hold("confirm", Ticks(1)).live_to(400).hash(),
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
    let draft = opening().timeline("also", long(true, true)).timeline("round", long(false, true));
    let mut play =
        draft.clone().edit("timelines/round.timeline.json", |it| it["repeat"] = true.into()).play();
    play.press_at(5, "confirm");
    assert_eq!(
        ["tl.opening", "tl.also", "tl.round"].map(|id| play.is_running(id)),
        [false, false, true]
    );

    let mut play = draft.timeline("firm", long(true, false)).play();
    assert_eq!(
        play.press_at(5, "confirm").state().tick().0,
        5,
        "beside an unskippable one there is no skip"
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

fn breaking_in(fields: Json) -> Draft {
    let mut timeline = json!({ "on": "ping", "cutscene": true, "steps": [wait("a", 600)] });
    timeline.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    yard().timeline("x", timeline).at_tick(10, json!([emit("ping")]))
}

#[test]
fn a_late_jump_does_not_skip_a_cutscene_that_breaks_into_play() {
    let skips = |draft: &Draft, tick, what| {
        let play = draft.after(11).reloaded().press_at(tick, what).clone();
        play.has_control()
    };
    let draft = breaking_in(json!({}));
    assert_eq!([13, 39, 40].map(|tick| skips(&draft, tick, "pad:South")), [false, false, true]);
    assert!(skips(&draft, 13, "key:Enter"), "a key that only confirms is never a late jump");
    assert!(skips(&breaking_in(json!({ "skipAfterSec": 0 })), 13, "pad:South"));
    let own = draft.input(json!({ "skip": ["pad:West", "pad:North"] }));
    assert_eq!(["pad:West", "pad:North"].map(|button| skips(&own, 13, button)), [false, true]);
}

#[test]
fn a_cutscene_that_follows_another_does_not_break_into_play() {
    let next =
        json!({ "on": "timeline.done", "once": true, "cutscene": true, "steps": [wait("a", 60)] });
    let mut play = opening().timeline("next", next).play();
    assert!(play.press_at(5, "pad:South").press_at(7, "pad:South").has_control());
}

#[test]
fn a_skip_is_one_played_tick_and_every_game_tick() {
    let draft = counting(json!([{ "id": "a", "say": { "text": "Hm", "secs": 1 } }]));
    let mut play = draft.play();
    assert_eq!(
        play.press_at(5, "confirm").events("timeline.done"),
        ["5 timeline.done tl.opening true"]
    );
    assert_eq!((play.state().tick().0, play.var("m")), (61, json!(61)));
    assert_eq!((play.hash(), play.reloaded().tick()), (draft.after(61).hash(), 5));
}

#[test]
fn a_button_held_through_a_skip_counts_again_only_once_it_is_let_go_but_a_direction_steers() {
    let mut play = beside_abe(counting(json!([wait("a", 20)]))).after(4);
    let mut play = play.hold("pad:South right", Ticks(3)).reloaded();
    assert!(!play.hold("pad:South right", Ticks(1)).state().controls().is_held(JUMP));
    assert!(play.pos("hero").x > 0.0 && play.events("entity.used").is_empty());
    assert_eq!(play.press_at(10, "pad:South").events("entity.used").len(), 1);
}

#[test]
fn a_cutscene_hears_no_input() {
    let controls = *opening().after(4).hold("attack left", Ticks(1)).state().controls();
    assert!(!controls.is_held(ATTACK) && controls.steering() == glam::Vec2::ZERO);
}

#[test]
fn a_cutscene_that_never_ends_is_finished_after_36000_ticks() {
    let mut play = counting(json!([
        { "id": "a", "until": { "cond": "false" } },
        { "id": "both", "together": [
            [{ "id": "walk", "move": { "who": "maren", "to": [5, 0, 5], "secs": 9 } }],
            [wait("b", 90), { "id": "gift", "do": [add("var.n", 5)] }],
        ] },
    ]))
    .play();
    assert_eq!(
        play.press_at(5, "confirm").events("timeline.done"),
        ["5 timeline.done tl.opening true"]
    );
    assert_eq!([play.var("m"), play.var("n")], [36_005, 5]);
    assert_near(play.pos("maren"), [5.0, 0.0, 5.0]);
}

fn ask(id: &str) -> Json {
    json!({ "id": id, "ask": { "text": "So?", "choices": [{ "id": "x", "text": "Yes" }] } })
}

#[test]
fn a_skip_stops_at_its_scenes_question_and_a_held_button_does_not_show_in_the_hash() {
    let draft = counting(json!([wait("a", 20), ask("b"), wait("c", 9)]));
    let mut play = draft.after(4);
    assert_eq!(play.hold("confirm", Ticks(11)).hash(), draft.after(31).hash());
    play.press_at(60, "confirm").run_to(80);
    assert_eq!(play.events("timeline.done"), ["69 timeline.done tl.opening false"]);
}

#[test]
fn a_skip_stops_at_a_dialogue_and_at_a_cutscene_that_it_did_not_mark() {
    let lines = json!({ "on": "ping", "lines": [{ "id": "a", "text": "Well met." }] });
    let scene =
        counting(json!([wait("a", 20), { "id": "b", "do": [emit("ping")] }, wait("c", 90)]));
    let other = json!({ "on": "ping", "cutscene": true, "steps": [wait("a", 9)] });
    for draft in [
        scene.clone().document("dialogues/d.dialogue.json", "Dialogue", "dlg.d", lines),
        scene.timeline("other", other),
    ] {
        let mut play = draft.play();
        assert_eq!(play.press_at(5, "confirm").hash(), draft.after(21).hash());
        assert!(play.is_running("tl.opening"));
    }
}

#[test]
fn a_question_that_waits_out_the_cutscene_does_not_stop_its_skip() {
    let draft = counting(json!([wait("a", 60)])).steps(json!([wait("a", 20), ask("b")]));
    assert_eq!(draft.play().press_at(5, "confirm").hash(), draft.after(61).hash());
}

#[test]
fn what_waits_on_a_cutscenes_end_keeps_no_word_of_the_skip_unless_it_reads_it() {
    let after = |text: &str| {
        let lines = json!({ "on": "timeline.done", "lines": [{ "id": "a", "text": text }] });
        let next = json!({ "on": "timeline.done", "once": true, "steps": [{ "id": "a", "say": { "text": text } }] });
        let draft = counting(json!([wait("a", 60)])).timeline("next", next);
        let draft = draft.document("dialogues/d.dialogue.json", "Dialogue", "dlg.d", lines);
        let mut play = draft.play();
        play.press_at(5, "confirm").live_to(65);
        (play.hash() == draft.after(65).hash(), play.line().map(String::from))
    };
    assert_eq!(after("{event.id}"), (true, Some("tl.opening".into())));
    assert_eq!(after("{event.skipped}"), (false, Some("true".into())));
}

#[test]
fn no_rule_can_tell_a_skip_or_an_option_by_asking_after_the_skip() {
    let guarded = counting(json!([wait("a", 90)]))
        .edit("timelines/opening.timeline.json", |opening| opening["skipAfterSec"] = 0.1.into())
        .rule(json!({ "on": "tick", "where": "can_skip() and not holds_to_skip()", "do": [add("var.n", 1)] }));
    let (mut skipper, mut holder) = (guarded.play(), guarded.play());
    (0..100).for_each(|_| _ = holder.step(Input::default().aided_by(HOLD_TO_SKIP)));
    let hashes = [skipper.press_at(9, "confirm").live_to(100).hash(), holder.hash()];
    assert_eq!(hashes, [guarded.after(100).hash(); 2]);
}
