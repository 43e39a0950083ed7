//! Dialogue documents.

use gw_harness::*;

fn talk(lines: Json) -> Draft {
    yard().entity(json!({ "id": "abe", "arch": "arch.folk", "at": [0, 0, 1] })).document(
        "dialogues/abe.dialogue.json",
        "Dialogue",
        "dlg.abe",
        json!({ "on": "entity.used", "lines": lines }),
    )
}

fn shop() -> Draft {
    talk(json!([
        { "id": "hello", "who": "self", "text": "That is {tune.price} coins.", "do": [add("var.m", 1)] },
        { "id": "rich", "when": "var.flag", "text": "For you, less.", "goto": "end" },
        { "id": "offer", "text": "Well?", "choices": [
            { "id": "buy", "text": "Pay {tune.price}", "do": [add("var.n", 7)] },
            { "id": "rob", "text": "Rob him", "when": "var.flag" },
            { "id": "again", "text": "How much?", "goto": "hello" },
        ] },
        { "id": "bye", "text": "Good day." },
    ]))
}

fn shown(play: &Play) -> String {
    let speech = play.speech().unwrap();
    speech.text[..speech.untyped_from.unwrap_or(speech.text.len())].to_owned()
}

#[test]
fn a_line_is_typed_out_with_its_values_and_waits_for_the_player() {
    let mut play = shop().play();
    assert_eq!(shown(play.press_at(5, "pad:South").run_to(8)), "That");
    assert_eq!((shown(play.run_to(900)), play.has_control()), ("That is 7 coins.".into(), false));
    assert_eq!(play.events("ui.message"), ["5 ui.message That is 7 coins. abe @abe"]);
}

#[test]
fn a_press_finishes_the_typing_and_the_next_goes_on() {
    let mut play = shop().play();
    assert_eq!(shown(play.press_at(5, "interact").press_at(7, "confirm")), "That is 7 coins.");
    assert_eq!(play.press_at(9, "confirm").speech().unwrap().text, "Well?");
}

#[test]
fn choices_are_offered_by_their_conditions_act_and_lead_on() {
    let mut play = shop().play();
    play.press_at(5, "interact").press_at(50, "confirm").run_to(99);
    assert_eq!(play.speech().unwrap().answers.unwrap().texts, ["Pay 7", "How much?"]);
    assert_eq!(play.clone().press_at(100, "down").press_at(102, "confirm").var("m"), 2);
    assert_eq!(
        (play.press_at(100, "confirm").var("n"), play.speech().unwrap().text),
        (json!(7), "Good day.".into())
    );
    assert_eq!(
        play.press_at(150, "confirm").events("dialogue"),
        ["5 dialogue.started dlg.abe @abe", "150 dialogue.done dlg.abe @abe"]
    );
    assert_eq!(play.rows(), ["world"]);
}

#[test]
fn the_press_that_opens_or_closes_it_does_nothing_else() {
    let after = json!({ "on": "dialogue.done", "cutscene": true, "steps": [{ "id": "a", "wait": { "secs": 9 } }] });
    let mut play = talk(json!([{ "id": "a", "text": "A long enough line." }]))
        .timeline("after", after)
        .after(4);
    assert_eq!(shown(play.hold("pad:South", Ticks(3))), "A l");
    play.run_to(99).hold("pad:South", Ticks(30));
    assert_eq!((play.events("entity.used").len(), play.is_running("tl.after")), (1, true));
}

#[test]
fn pressing_on_in_a_dialogue_does_not_skip_the_cutscene_round_it() {
    let steps = json!([
        { "id": "a", "do": [{ "start_dialogue": { "id": "dlg.abe", "self": "abe" } }] },
        { "id": "b", "until": { "cond": "not talking()" } }, { "id": "c", "wait": { "ticks": 9 } }]);
    let mut play = talk(json!([{ "id": "a", "text": "Hm." }])).opening(steps).play();
    assert_eq!(
        play.press_at(20, "confirm").run_to(40).events("timeline.done"),
        ["29 timeline.done tl.opening false"]
    );
}

#[test]
fn hurrying_lines_along_loses_none_of_their_actions() {
    let lines = (0..6).map(|n| json!({ "id": format!("l{n}"), "text": (n % 2 == 0).then_some("Some words to type."), "do": [set("var.n", &format!("var.n * 10 + {n}"))] }));
    let mut play = talk(lines.collect()).play();
    (1..=7).for_each(|n| _ = play.press_at(2 * n, "interact"));
    assert_eq!((play.var("n"), play.has_control()), (json!(12345), true));
}

#[test]
fn a_save_on_any_tick_of_it_goes_on_exactly() {
    let (mut play, mut twin) = (shop().play(), shop().play());
    for tick in 1..200 {
        let held = if tick % 25 == 3 { "pad:South" } else { "attack" };
        twin = twin.reloaded();
        assert_eq!(
            (twin.hold(held, Ticks(1)).hash(), twin.speech()),
            (play.hold(held, Ticks(1)).hash(), play.speech())
        );
    }
    assert_eq!(play.events("dialogue.done").len(), 2);
}

#[test]
fn lines_that_loop_without_words_do_not_hang_the_tick() {
    let mut play = talk(json!([{ "id": "a", "do": [add("var.n", 1)], "goto": "a" }])).play();
    assert_eq!(play.press_at(2, "interact").var("n"), 256);
}

#[test]
fn its_faults_are_findings() {
    let lines = json!([{ "id": "a", "text": "{var.nope}", "goto": "b" }, { "id": "a", "choices": [{ "id": "x", "text": "" }, { "id": "x", "text": "" }] }]);
    assert_eq!(
        talk(lines).codes(),
        ["var.unknown", "dialogue.unknown-line", "dialogue.duplicate-line", "choice.duplicate"]
    );
}

#[test]
fn waiting_for_the_use_of_what_is_not_usable_is_a_warning() {
    let on = |condition: &str| {
        talk(json!([{ "id": "a", "text": "Hm." }]))
            .arch("rock", json!({}))
            .entity(json!({ "id": "rock", "arch": "arch.rock", "at": [5, 0, 0] }))
            .edit("dialogues/abe.dialogue.json", |dialogue| dialogue["where"] = condition.into())
    };
    for condition in [
        "self.id == 'rock'",
        "var.word == 'é' and event.entity=='rock'",
        "self.arch == 'arch.rock'",
    ] {
        assert_eq!(on(condition).codes(), ["dialogue.unusable"], "{condition}");
    }
    for condition in ["self.id == 'abe'", "self.id != 'rock'", "var.word == 'rock'"] {
        assert_eq!(on(condition).codes(), [""; 0], "{condition}");
    }
    let wakes = json!([{ "spawn": { "arch": "arch.folk", "at": "shrine", "id": "rock" } }]);
    assert_eq!(on("self.id == 'rock'").at_tick(9, wakes).codes(), [""; 0]);
    assert_eq!(on("true").arch("folk", json!({})).codes(), ["dialogue.unusable"]);
}
