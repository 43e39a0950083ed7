//! Trying the skip with every key and button, and telling a person what their presses did.

use std::cell::RefCell;
use std::time::Duration;

use gamewright::proof::{Options, PadOutcome, Rehearsal, Verification};
use gamewright::proof::{go_to_cutscene, verify};
use gw_app::{App, AppHooks, Event, PadId, PadInfo};
use gw_frame::Settings;
use gw_sim::{Game, Kit, Registry, Stage, State};

use crate::harness::{Draft, Json, Play, gw, json, yard};
use gw_harness::player::{PAD, SCREEN, button, key, yard_with_opening};

fn opening_with(field: &str, value: Json) -> Draft {
    yard_with_opening().edit("timelines/opening.timeline.json", |scene| scene[field] = value)
}

fn verified(draft: &Draft) -> Verification {
    verify(draft.play().sim.game(), &Options::idle(5))
}

/// The one outcome of every case with every binding.
#[track_caller]
fn outcome(draft: &Draft) -> PadOutcome {
    let found = verified(draft);
    found.assert_clean();
    let mut all: Vec<_> = found.pads.rows().iter().flat_map(|row| row.cases.values()).collect();
    all.retain(|&it| *it != PadOutcome::Answers);
    all.dedup();
    assert_eq!(all.len(), 1, "{}", found.pads);
    all[0].clone()
}

#[test]
fn verify_prints_each_cutscene_and_binding_against_each_case() {
    let game = yard_with_opening().on_disk();
    let ran = gw(&game, "verify . --ticks 5");
    let table = "\
cutscene    device     skip       tap    held   mash   two pads  replug  paused  answer
tl.opening  keyboard   key:Enter  skips  skips  skips  -         -       skips   -
tl.opening  every pad  pad:South  skips  skips  skips  skips     skips   skips   -
";
    assert!(ran.status == 0 && ran.out.contains(table), "{}", ran.out);

    let lines = gw(&game, "verify . --ticks 5 --json").lines();
    let row = lines.iter().find(|line| line["binding"] == "pad:South").unwrap();
    assert_eq!((&row["pads"], &row["cases"]["twoPads"]), (&json!("tl.opening"), &json!("skips")));
    let census = &lines.iter().find(|line| line.get("census").is_some()).unwrap()["census"];
    assert!(ran.out.contains(&format!("skipped on {} of 1889 known pads", census["fit"])));
    assert!(census["unfit"]["nothing gives `pause`"][0]["name"].is_string());
}

#[test]
fn what_is_expected_follows_from_the_cutscene() {
    let ask =
        json!({ "id": "b", "ask": { "text": "So?", "choices": [{ "id": "x", "text": "Yes" }] } });
    let asking = yard().opening(json!([{ "id": "a", "wait": { "secs": 1 } }, ask]));
    assert_eq!(outcome(&asking), PadOutcome::Asks);
    assert_eq!(outcome(&yard().opening(json!([ask]))), PadOutcome::Asks);
    assert_eq!(outcome(&opening_with("skipAfterSec", json!(9))), PadOutcome::Skips);
    assert_eq!(outcome(&opening_with("skippable", json!(false))), PadOutcome::PlaysOn);
    let own_skip = json!({ "skip": ["key:Tab", "pad:East", "pad:DPadDown", "pad:South"] });
    assert_eq!(outcome(&yard_with_opening().input(own_skip)), PadOutcome::Skips);
}

#[test]
fn a_skip_on_the_pause_button_fails_verify() {
    let draft = yard_with_opening().input(json!({ "skip": ["key:Tab", "pad:Start"] }));
    let ran = gw(&draft.on_disk(), "verify . --ticks 5");
    assert!(ran.status == 1 && ran.out.contains("pad:Start  WRONG"), "{ran:?}");
    assert!(ran.out.contains("key:Tab    skips"), "{ran:?}");
    assert!(
        ran.err.contains("tl.opening, with pad:Start (tap): it opens the pause menu"),
        "{ran:?}"
    );
}

/// Ends the opening whenever `confirm` is down, freshly or not.
struct Careless;

impl Kit for Careless {
    const ID: &str = "kit.careless";

    fn register(kit: &mut Registry) {
        kit.system(Stage::Flow, |_: &Game, state: &mut State| {
            if state.controls().is_held(gw_sim::InputAction::CONFIRM) {
                gw_core::stop_timeline(state, &gw_sim::Id::new("tl.opening"), None);
            }
        });
    }
}

#[test]
fn a_kit_cannot_take_a_held_button_for_a_press_since_a_cutscene_hears_none() {
    verified(&yard_with_opening().kit::<Careless>()).assert_clean();
}

#[test]
fn a_rehearsal_says_why_each_press_did_or_did_not_skip_and_begins_again() {
    let (id, sim) =
        go_to_cutscene(opening_with("skipAfterSec", json!(1)).play().sim, "tl.opening").unwrap();
    let (lines, mut app) = (RefCell::new(Vec::new()), App::new(sim.clone(), Settings::default()));
    let mut rehearsal = Rehearsal::new(id, sim, |line| lines.borrow_mut().push(line.to_owned()));
    rehearsal.begin(&mut app);
    rehearsal.meet(PadInfo::new(PAD, "Acme", "no mapping"));
    let (south, enter, escape) = (button("South"), key("Enter"), key("Escape"));
    let (down, up) = (Event::ButtonDown(PAD, south), Event::ButtonUp(PAD, south));
    let script: [(&[Event], u32); 6] = [
        (&[down], 90),
        (&[Event::ButtonDown(PadId(1), south), Event::ButtonUp(PadId(1), south), up], 1),
        (&[Event::KeyDown(escape), Event::KeyUp(escape), Event::KeyDown(enter)], 1),
        (&[Event::KeyUp(enter), down, up], 5),
        // Held into the next take, which it must not skip.
        (&[down], 200),
        (&[], 1),
    ];
    for (events, frames) in script {
        events.iter().for_each(|&event| rehearsal.handle(&mut app, event));
        for _ in 0..frames {
            app.advance(Duration::from_nanos(16_666_667), |app, input| rehearsal.step(app, input))
                .unwrap();
        }
    }
    assert!(gw_core::in_cutscene(app.sim().state()));
    let texts: Vec<_> =
        app.draw_with(SCREEN, |sight, ui| rehearsal.draw(sight, ui)).ui.texts().collect();
    for shown in ["take 2", "A fresh press skips now", "Pad 0: Acme", "skipped tl.opening"] {
        assert!(texts.contains(&shown), "{texts:?}");
    }
    let south = "pad:South makes confirm, jump, interact";
    assert_eq!(
        *lines.borrow(),
        [
            "tl.opening, take 1",
            "pad 0: Acme, with no mapping",
            &format!("pad 0: {south}; no skip: 0.98 s too early for skipAfterSec"),
            &format!("pad 1: {south}; no skip: another key or button holds the skip"),
            "key:Escape makes pause; no skip: it is not bound to the skip",
            "paused",
            "key:Enter makes confirm; no skip: the pause menu took it",
            "resumed",
            &format!("pad 0: {south}; skipped tl.opening"),
            &format!("pad 0: {south}; no skip: no cutscene is running"),
            "tl.opening, take 2",
        ]
    );
}

#[test]
fn a_cutscene_that_nothing_reaches_is_started_where_the_game_stands() {
    let late = |scene: &str| {
        let steps = json!([{ "id": "a", "wait": { "secs": 1 } }]);
        let late = json!({ "on": "ping", "cutscene": true, "scene": scene, "steps": steps });
        yard_with_opening().scene("cellar", json!({})).timeline("late", late).play().sim
    };
    let play = Play::from(go_to_cutscene(late("scene.yard"), "tl.late").unwrap().1);
    assert!(play.is_running("tl.late") && !play.is_running("tl.opening"));

    let complaint = |scene, name| go_to_cutscene(late(scene), name).err().unwrap().to_string();
    assert!(complaint("scene.cellar", "tl.late").contains("starts only in scene.cellar"));
    assert!(complaint("scene.yard", "tl.lat").ends_with("the game has tl.late, tl.opening"));
}

#[test]
fn gw_pads_refuses_a_game_with_nothing_to_skip_and_a_cutscene_that_is_not_there() {
    let ran = gw(&yard().on_disk(), "pads .");
    assert!(ran.status == 1 && ran.err.contains("no cutscene that can be skipped"), "{ran:?}");
    assert_eq!(gw(&yard_with_opening().on_disk(), "pads . --at tl.none").status, 2);
}
