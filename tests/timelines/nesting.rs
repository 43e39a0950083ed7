//! `together`, `if`, `call` and `ask`, and the fields that shape a run's life.

use gw_harness_core::*;

fn digit(id: &str, digit: u8) -> Json {
    json!({ "id": id, "do": [set("var.n", &format!("var.n * 10 + {digit}"))] })
}

fn two_lanes() -> Draft {
    let lanes = json!([
        [wait("a", 30), digit("b", 3), wait("c", 20)],
        [digit("d", 1), wait("e", 10), digit("f", 2), wait("g", 20), digit("h", 4)]
    ]);
    yard().opening(json!([wait("first", 5), { "id": "both", "together": lanes }, digit("last", 5)]))
}

#[test]
fn lanes_begin_at_once_step_in_written_order_and_end_with_the_last() {
    let play = two_lanes().after(99);
    assert_eq!(
        (play.var("n"), play.events("timeline.done")),
        (json!(12345), vec!["56 timeline.done tl.opening false"])
    );
}

#[test]
fn a_skip_runs_what_is_left_of_the_lanes_in_the_order_that_watching_would() {
    for tick in 2..56 {
        assert_eq!(
            two_lanes().play().press_at(tick, "confirm").var("n"),
            12345,
            "skipped on {tick}"
        );
    }
}

#[test]
fn a_skip_that_meets_the_budget_keeps_the_lanes_in_order() {
    let many: Vec<_> =
        (0..5000).map(|_| add("var.m", 1)).chain([set("var.n", "var.n * 10 + 1")]).collect();
    let lanes = json!([[wait("a", 30), digit("b", 2)], [wait("c", 10), { "id": "d", "do": many }]]);
    let mut play = yard().opening(json!([{ "id": "both", "together": lanes }])).play();
    assert_eq!(play.press_at(3, "confirm").reloaded().run_to(4).var("n"), 12);
}

#[test]
fn if_reads_its_condition_once_and_with_no_value_takes_else() {
    let taken = |cond| {
        let branch =
            json!({ "cond": cond, "then": [wait("a", 5), digit("b", 1)], "else": [digit("c", 2)] });
        yard().steps(json!([{ "id": "if", "if": branch }])).after(9).var("n")
    };
    assert_eq!(["game.tick == 1", "false", "self.hp > 0"].map(taken), [1, 2, 2]);
}

#[test]
fn step_ids_are_unique_through_all_nesting() {
    assert_eq!(
        yard().steps(json!([{ "id": "a", "together": [[wait("a", 1)]] }])).codes(),
        ["timeline.duplicate-step"]
    );
}

fn call(id: &str, timeline: &str) -> Json {
    json!({ "id": id, "call": { "id": timeline } })
}

#[test]
fn a_call_does_its_steps_inside_the_run_with_its_own_self_or_the_callers() {
    let steps = json!([call("a", "tl.heal"), { "id": "b", "call": { "id": "tl.heal", "self": "hero" } }, call("c", "tl.heal")]);
    let mut play = yard()
        .timeline(
            "heal",
            json!({ "steps": [wait("a", 10), { "id": "b", "do": [add("self.hp", 1)] }] }),
        )
        .timeline(
            "main",
            json!({ "on": "entity.spawned", "where": "self.id == 'maren'", "steps": steps }),
        )
        .after(15)
        .reloaded();
    assert!(!play.is_running("tl.heal"));
    assert_eq!([play.run_to(40).prop("maren", "hp"), play.prop("hero", "hp")], [7, 4]);
    assert_eq!(play.events("timeline.done"), ["31 timeline.done tl.main false @maren"]);
}

#[test]
fn a_cycle_of_calls_is_an_error_and_a_called_timeline_is_started() {
    let draft = yard()
        .steps(json!([call("a", "tl.x")]))
        .timeline("x", json!({ "steps": [call("a", "tl.y")] }));
    assert_eq!(draft.clone().timeline("y", json!({ "steps": [] })).codes(), [""; 0]);
    assert_eq!(
        draft.timeline("y", json!({ "steps": [call("a", "tl.x")] })).codes(),
        ["timeline.call-cycle"; 2]
    );
}

#[test]
fn an_endless_hold_is_found_through_a_call() {
    let draft = yard()
        .timeline("firm", json!({ "on": "ping", "cutscene": true, "skippable": false, "steps": [call("a", "tl.x")] }))
        .timeline("x", json!({ "steps": [{ "id": "a", "until": { "cond": "var.flag" } }] }));
    assert_eq!(draft.codes(), ["timeline.endless-hold"]);
}

#[test]
fn calls_that_multiply_or_go_too_deep_stop_the_game() {
    let chain = |length: u32, width: usize| {
        let link = |draft: Draft, n| {
            let calls = ["a", "b"][..width].iter().map(|id| call(id, &format!("tl.t{}", n + 1)));
            draft.timeline(&format!("t{n}"), json!({ "steps": calls.collect::<Json>() }))
        };
        (0..length)
            .fold(yard(), link)
            .timeline(&format!("t{length}"), json!({ "steps": [] }))
            .steps(json!([call("a", "tl.t0")]))
    };
    assert!(chain(40, 2).play().fault_within(1).contains("100000 steps"));
    assert!(chain(60, 1).play().fault_within(1).contains("nest deeper"));
}

fn gift() -> Draft {
    let choices = json!([
        { "id": "take", "text": "Take it", "steps": [digit("t", 1)] },
        { "id": "steal", "text": "Steal it", "when": "var.flag", "steps": [digit("s", 2)] },
        { "id": "leave", "text": "Leave it", "steps": [wait("l1", 10), digit("l2", 3)] },
    ]);
    yard().opening(json!([wait("a", 60), { "id": "q", "ask": { "text": "Well?", "choices": choices } }, wait("b", 60), digit("c", 9)]))
}

#[test]
fn an_ask_waits_for_a_choice_among_those_offered_and_does_its_steps() {
    let mut play = gift().after(500);
    assert_eq!(play.speech().unwrap().answers.unwrap().texts, ["Take it", "Leave it"]);
    assert_eq!(play.clone().press_at(510, "confirm").run_to(999).var("n"), 19);
    assert_eq!(
        play.clone()
            .press_at(505, "down")
            .press_at(507, "up")
            .press_at(510, "confirm")
            .run_to(999)
            .var("n"),
        19
    );
    let mut play = play.press_at(505, "down").reloaded();
    assert_eq!(play.press_at(510, "pad:South").run_to(999).var("n"), 39);
    assert_eq!(play.events("choice"), ["510 choice.made tl.opening q leave"]);
}

#[test]
fn a_skip_stops_at_an_ask_and_after_the_answer_the_run_is_watched() {
    let mut play = gift().play();
    assert_eq!(play.press_at(10, "confirm").speech().unwrap().text, "Well?");
    assert_eq!(
        play.press_at(31, "confirm").run_to(99).events("timeline.done"),
        ["91 timeline.done tl.opening false"]
    );
}

#[test]
fn mashing_chooses_nothing() {
    let mut play = gift().play();
    (1..20).for_each(|n| _ = play.press_at(19 * n, "confirm"));
    assert_eq!((play.events("choice").len(), play.has_control()), (0, false));
}

fn round(fields: Json) -> Draft {
    let timeline = json!({ "on": "entity.spawned", "where": "self.id == 'maren'", "steps": [wait("a", 10), { "id": "b", "do": [add("var.n", 1)] }] });
    yard().timeline("round", timeline).edit("timelines/round.timeline.json", |round| {
        round.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone())
    })
}

#[test]
fn a_repeating_run_starts_again_and_steps_from_the_next_tick() {
    let play = round(json!({ "repeat": true, "once": true })).after(25);
    assert_eq!(
        play.events("timeline.done"),
        ["11 timeline.done tl.round false @maren", "22 timeline.done tl.round false @maren"]
    );
    assert_eq!(
        play.events("timeline.step tl.round a").last(),
        Some(&"23 timeline.step tl.round a @maren")
    );
}

#[test]
fn a_run_that_ends_with_its_self_is_stopped_when_that_is_despawned() {
    let play = round(json!({ "endsWithSelf": true }))
        .at_tick(5, json!([{ "despawn": { "who": "maren" } }]))
        .after(20);
    assert_eq!(
        (play.events("timeline.stopped"), play.var("n")),
        (vec!["5 timeline.stopped tl.round @maren"], json!(0))
    );
}

#[test]
fn a_run_that_waits_in_cutscenes_holds_still_deadlines_and_all() {
    let cutscene = json!({ "on": "tick", "where": "game.tick == 4", "cutscene": true, "steps": [wait("a", 99)] });
    let play = round(json!({ "waitsInCutscene": true })).timeline("x", cutscene).after(200);
    assert_eq!(play.events("timeline.done tl.round"), ["111 timeline.done tl.round false @maren"]);
}

fn asked_in_play() -> Draft {
    let ask =
        json!({ "id": "q", "ask": { "text": "So?", "choices": [{ "id": "yes", "text": "Yes" }] } });
    yard().entity(json!({ "id": "abe", "arch": "arch.folk", "at": [0, 0, 1] })).steps(json!([ask]))
}

#[test]
fn the_press_that_answers_a_question_during_play_does_nothing_else() {
    let mut play = asked_in_play().play();
    assert_eq!(play.press_at(40, "pad:South").events("choice"), ["40 choice.made tl.main q yes"]);
    assert!(play.events("entity.used").is_empty());
}

#[test]
fn a_question_from_play_waits_out_a_cutscene_and_does_not_take_its_skip() {
    let cutscene = json!({ "on": "tick", "where": "game.tick == 5", "cutscene": true, "steps": [wait("a", 600)] });
    let mut play = asked_in_play().timeline("x", cutscene).after(39);
    assert_eq!(play.speech(), None);
    assert!(play.press_at(40, "confirm").has_control() && play.events("choice").is_empty());
    assert_eq!(play.press_at(80, "confirm").events("choice").len(), 1);
}

#[test]
fn a_waiting_run_that_a_cutscene_starts_steps_once_that_has_ended() {
    let draft = yard()
        .opening(json!([wait("a", 5), { "id": "b", "do": [start("tl.round")] }, wait("c", 20)]))
        .timeline("round", json!({ "waitsInCutscene": true, "steps": [digit("a", 1)] }));
    assert_eq!([25, 26].map(|tick| draft.after(tick).var("n")), [0, 1]);
}
