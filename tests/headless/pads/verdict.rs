//! Games that keys alone or a common pad alone cannot get through, and some that look so but are sound.

use std::fs;

use gw_harness::player::yard_with_opening;
use gw_harness::verifying::idle;
use gw_harness::*;
use gw_proof::{FlawKind, Options, PadCase, PadOutcome, Verification, verify};
use gw_sim::Files;

const EVERY_PAD: &str = "Xbox, DualShock 4, DualSense, Switch Pro, Steam Deck";

/// A copy of Thornwick with `actions` for its InputMap, and with its opening changed by `edit`.
fn load_thornwick(actions: Json, edit: impl FnOnce(&mut Json)) -> gw_sim::Loaded {
    let copy = thornwick_to_edit();
    let file = copy.path().join("timelines/intro.timeline.json");
    let mut opening = serde_json::from_slice(&fs::read(&file).unwrap()).unwrap();
    edit(&mut opening);
    fs::write(file, opening.to_string()).unwrap();
    let map = json!({ "kind": "InputMap", "id": "input.broken", "actions": actions });
    fs::create_dir_all(copy.path().join("input")).unwrap();
    fs::write(copy.path().join("input/broken.input.json"), map.to_string()).unwrap();
    gw_sim::load(&Files::folder(copy.path()), &kits())
}

fn thornwick_with(actions: Json, edit: impl FnOnce(&mut Json)) -> Verification {
    let mut options = Options::idle(5);
    options.reached_only = true;
    verify(&load_thornwick(actions, edit).game.unwrap(), &options)
}

/// Each flaw of the opening, as its devices and its message.
fn faults(found: &Verification) -> Vec<String> {
    let is_opening = |id: &str| ["tl.intro", "tl.opening"].contains(&id);
    let flaws =
        found.flaws.iter().filter(|it| it.timeline.as_deref().is_some_and(|id| is_opening(id)));
    let words = flaws.map(|flaw| match &flaw.kind {
        FlawKind::Pad { devices, message, .. } => format!("{}: {message}", devices.join(", ")),
        other => panic!("{other:?}"),
    });
    words.collect()
}

fn ask(id: &str, count: usize) -> Json {
    let choices: Vec<_> =
        (0..count).map(|n| json!({ "id": format!("{id}{n}"), "text": n.to_string() })).collect();
    json!({ "id": id, "ask": { "text": "So?", "choices": choices } })
}

fn with_question(opening: &mut Json) {
    opening["steps"].as_array_mut().unwrap().push(ask("q", 3));
}

#[test]
fn thornwick_does_not_even_load_with_no_binding_for_the_skip() {
    for skip in [json!([]), json!(["key:Tab"]), json!(["pad:East"])] {
        let loaded = load_thornwick(json!({ "skip": skip }), |_| ());
        assert!(loaded.game.is_none() && loaded.findings[0].code == "input.lock-out");
    }
}

#[test]
fn thornwick_fails_with_the_skip_on_what_a_common_device_lacks() {
    let why = "the device lacks it, and has nothing else that skips";
    let found = thornwick_with(json!({ "skip": ["key:F13", "pad:C"] }), |_| ());
    assert_eq!(faults(&found), [format!("keyboard: {why}"), format!("{EVERY_PAD}: {why}")]);
    assert_eq!(found.pads.census().fit, 0);
    let found = thornwick_with(json!({ "skip": ["key:F12", "pad:Mode"] }), |_| ());
    assert_eq!(faults(&found), [format!("Xbox on Windows: {why}")]);
}

#[test]
fn thornwick_fails_when_no_pad_can_answer() {
    let actions = json!({ "skip": ["key:Tab", "pad:North"], "confirm": ["key:Enter", "pad:Z"] });
    let why = "nothing gives `confirm`, so the player is held at \"So?\"";
    assert_eq!(faults(&thornwick_with(actions, with_question)), [format!("{EVERY_PAD}: {why}")]);
}

#[test]
fn thornwick_fails_with_80_seconds_for_0_8() {
    let found = thornwick_with(json!({}), |opening| opening["skipAfterSec"] = 80.into());
    let why = "it ends 74.0 s before \"skipAfterSec\" lets a press skip it";
    assert_eq!(faults(&found), [format!("keyboard, {EVERY_PAD}: {why}")]);
    assert_eq!(found.pads.census().fit, 0);
}

fn opening(fields: Json, steps: Json) -> Draft {
    yard().opening(steps).edit("timelines/opening.timeline.json", |scene| {
        scene.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    })
}

#[test]
fn a_choice_that_keys_cannot_come_to_fails_even_behind_another_question() {
    let mut first = ask("first", 1);
    first["ask"]["choices"][0]["steps"] = json!([wait("pause", 60), ask("second", 2)]);
    let draft = yard().opening(json!([first]));
    // The selection goes round, so one direction is enough.
    idle(&draft.clone().input(json!({ "down": ["key:Fn"] })), 5).assert_clean();
    let found = idle(&draft.input(json!({ "down": ["key:Fn"], "up": ["key:F20"] })), 5);
    assert_eq!(
        faults(&found),
        ["keyboard: `up`, `down` and `confirm` cannot answer \"So?\" with \"1\""]
    );
}

#[test]
fn a_confirm_that_the_pause_menu_takes_answers_nothing() {
    let actions = json!({ "skip": ["key:Tab", "pad:North"], "confirm": ["key:Escape", "key:F13", "pad:South"] });
    let found = idle(&yard().opening(json!([ask("q", 2)])).input(actions), 5);
    assert_eq!(
        faults(&found),
        ["keyboard: nothing gives `confirm`, so the player is held at \"So?\""]
    );
}

#[test]
fn a_wait_that_outlasts_the_scene_fails_whatever_else_the_scene_does() {
    for (fields, steps, why) in [
        (
            json!({ "skipAfterSec": 80 }),
            json!([ask("q", 2), wait("a", 300)]),
            "before \"skipAfterSec\"",
        ),
        (json!({ "skipAfterSec": 1 }), json!([wait("a", 20)]), "before \"skipAfterSec\""),
        (json!({ "skipAfterSec": 4.5, "holdToSkip": true }), json!([wait("a", 300)]), "too little"),
    ] {
        let faults = faults(&idle(&opening(fields, steps), 5));
        assert!(faults.len() == 1 && faults[0].contains(why), "{faults:?}");
    }
}

#[test]
fn a_long_wait_fails_even_if_the_scene_outlasts_it_unless_it_is_waived() {
    let draft = opening(json!({ "skipAfterSec": 11 }), json!([wait("a", 720)]));
    assert!(faults(&idle(&draft, 5))[0].contains("from skipping it for 11 s"));
    let waiver = json!({ "unskippable": { "tl.opening": "The notice must be read." } });
    let waived = draft.edit("game.json", |game| game["verify"] = waiver);
    assert_eq!(waived.codes(), [""; 0]);
    idle(&waived, 5).assert_clean();
}

#[test]
fn a_dialogue_that_a_device_cannot_answer_fails_even_if_no_tour_opens_it() {
    let choices = ["a", "b"].map(|id| json!({ "id": id, "text": id }));
    let talk =
        json!({ "on": "entity.used", "lines": [{ "id": "q", "text": "So?", "choices": choices }] });
    let draft = yard().document("dialogues/a.dialogue.json", "Dialogue", "dlg.a", talk);
    idle(&draft, 5).assert_clean();
    for (actions, why, device) in [
        (json!({ "confirm": ["key:Enter", "pad:C"] }), "gives `confirm`", "DualSense on macOS"),
        (json!({ "up": ["key:F13"], "down": ["key:F14"] }), "`up` or `down`", "keyboard"),
    ] {
        let flaw = gw_harness::verifying::only_flaw(&draft.clone().input(actions)).to_string();
        assert!(flaw.contains(why) && flaw.contains(device), "{flaw}");
    }
}

#[test]
fn a_call_that_overrules_a_cutscenes_own_skippable_is_warned_of() {
    let calling = |outer: bool, inner: bool| {
        let inner = json!({ "cutscene": true, "skippable": inner, "steps": [wait("a", 60)] });
        let call = json!([{ "id": "in", "call": { "id": "tl.inner" } }]);
        opening(json!({ "skippable": outer }), call).timeline("inner", inner).codes()
    };
    assert_eq!([calling(true, false), calling(false, true)], [["timeline.called-skip"]; 2]);
    assert_eq!([calling(true, true), calling(false, false)], [[""; 0]; 2]);
}

#[test]
fn an_unskippable_scene_may_hold_up_the_skip_of_another_but_not_to_its_end() {
    let beside = |ticks| {
        let steps = json!([wait("a", ticks)]);
        let logo =
            json!({ "on": "game.start", "cutscene": true, "skippable": false, "steps": steps });
        idle(&yard_with_opening().timeline("logo", logo), 5)
    };
    let found = beside(60);
    found.assert_clean();
    let row = found.pads.rows().iter().find(|row| row.timeline.as_str() == "tl.opening").unwrap();
    assert_eq!(row.cases[&PadCase::Tap], PadOutcome::Skips);
    assert!(faults(&beside(700))[0].ends_with("is not skippable runs for as long as it does"));
}

#[test]
fn what_no_player_would_miss_is_no_flaw() {
    let rare_too = json!({ "skip": ["key:Tab", "pad:C", "pad:East"] });
    let found = idle(&yard_with_opening().input(rare_too), 5);
    found.assert_clean();
    assert!(found.pads.to_string().contains("every pad  pad:C     lacks it"), "{}", found.pads);

    let line = json!([{ "id": "line", "say": { "text": "Gone!", "secs": 10 } }]);
    for draft in [
        opening(json!({ "skippable": false }), line.clone())
            .input(json!({ "skip": ["key:F13", "pad:C"] })),
        opening(json!({ "holdToSkip": true }), json!([wait("a", 20)])),
        opening(json!({ "holdToSkip": true, "skipAfterSec": 2 }), line),
    ] {
        idle(&draft, 5).assert_clean();
    }
}

#[test]
fn the_players_own_controls_and_options_are_what_is_tried() {
    let game = yard_with_opening().play().sim.game().clone();
    let with = |file: Json| {
        let preferences = gw_app::Preferences::read(&game, file.to_string().as_bytes()).unwrap();
        let mut options = Options::idle(5);
        options.preferences = Some(&preferences);
        verify(&game, &options)
    };
    let found = with(json!({ "version": 1, "bindings": { "confirm": ["key:Enter", "pad:C"] } }));
    assert!(faults(&found)[0].starts_with(&format!("{EVERY_PAD}: the device lacks it")));
    with(json!({ "version": 1, "settings": { "hold_to_skip": "on" } })).assert_clean();
    with(json!({ "version": 1, "settings": { "lines_wait": "on" } })).assert_clean();
}
