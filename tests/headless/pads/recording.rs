//! A tester's session, with injected events in place of a pad, and its recording as a test.

use std::time::Duration;

use gw_app::{Mappings, Preferences};
use gw_harness::*;
use gw_proof::{Options, PadOutcome, PadRecording, PadSession, Verification};
use gw_proof::{cutscenes_reached, verify};

use super::*;

/// An opening with a question, a cutscene that no tour reaches, and two that need no skip.
fn draft() -> Draft {
    let choices = json!([{ "id": "yes", "text": "Yes" }]);
    let ask = json!({ "id": "q", "ask": { "text": "So?", "choices": choices } });
    let scene = |ticks| json!({ "on": "ping", "cutscene": true, "steps": [wait("a", ticks)] });
    let mut logo = scene(200);
    logo["skippable"] = false.into();
    let draft = yard().opening(json!([wait("a", 300), ask]));
    draft.timeline("later", scene(200)).timeline("logo", logo).timeline("short", scene(20))
}

fn session(mappings: Mappings) -> PadSession {
    let starts = cutscenes_reached(draft().play().sim.game(), &Options::idle(5));
    PadSession::new(&starts, &Preferences::default(), mappings).unwrap()
}

fn wait_for(session: &mut PadSession, frames: u32) {
    (0..frames).for_each(|_| session.advance(Duration::from_nanos(16_666_667)));
}

/// Plugs `pad` in, and taps its button `name` now and then, for as long as all could take.
fn tap_through(session: &mut PadSession, pad: &VirtualPad, name: &str) -> PadRecording {
    session.hear(&RawEvent::Plugged(PAD, pad.device().clone()));
    for _ in 0..12 {
        wait_for(session, 40);
        sends(pad, name).iter().for_each(|raw| session.hear(raw));
    }
    let bytes = session.recording().to_bytes().unwrap();
    PadRecording::read(draft().play().sim.game(), &bytes).unwrap()
}

fn verified(draft: &Draft, mut recording: PadRecording) -> Verification {
    recording.name = "sam".into();
    let (recordings, mut options) = ([recording], Options::idle(5));
    options.pad_recordings = &recordings;
    verify(draft.play().sim.game(), &options)
}

fn flaws(found: &Verification) -> Vec<String> {
    found.flaws.iter().map(ToString::to_string).collect()
}

#[test]
fn a_tester_is_led_through_each_scene_and_the_recording_passes_on_any_system() {
    let mut session = session(Mappings::default());
    let recording = tap_through(&mut session, &common("DualSense", System::MacOs), "South");
    let list =
        session.scenes().iter().map(|it| (it.timeline().as_str(), it.outcome.clone().unwrap()));
    use PadOutcome::{EndsFirst, Skips};
    let expected = [("tl.opening", Skips), ("tl.later", Skips), ("tl.short", EndsFirst)];
    assert_eq!(list.collect::<Vec<_>>(), expected);
    assert!(session.is_finished());

    let found = verified(&draft(), recording);
    found.assert_clean();
    let played = &found.pads.recordings()[0];
    assert_eq!(
        played.summary(),
        "A real pad skipped 2 of 3 cutscenes in sam, with 1 too short to skip."
    );
    assert_eq!(played.takes[0].log[0], "0.67 s: pad 0 sent b1 = 1");
    assert!(found.pads.rows().iter().any(|row| row.device == "PS5 Controller on macOS (recorded)"));
}

#[test]
fn a_recording_fails_once_its_button_no_longer_skips() {
    let pad = common("Xbox", System::Windows);
    let recording = tap_through(&mut session(Mappings::default()), &pad, "South");
    let found = verified(&draft().input(json!({ "skip": ["key:Tab", "pad:North"] })), recording);
    let expected = ["tl.opening, in sam: no pad skipped it", "tl.later, in sam: no pad skipped it"];
    assert_eq!(flaws(&found), expected);
}

#[test]
fn a_run_with_no_pad_or_with_the_wrong_button_is_no_pass() {
    let mut session = session(Mappings::default());
    wait_for(&mut session, 1000);
    assert!(session.scenes().iter().all(|scene| scene.outcome.is_none()));
    assert_eq!(flaws(&verified(&draft(), session.recording())), ["in sam: no pad was seen"]);

    let recording = tap_through(&mut session, &common("Xbox", System::Linux), "North");
    let flaws = flaws(&verified(&draft(), recording));
    assert_eq!(
        flaws[..2],
        ["tl.opening, in sam: no pad skipped it", "tl.later, in sam: it was not tried"]
    );
}

#[test]
fn a_recording_keeps_the_testers_own_mapping() {
    let (pad, mut mappings) = (common("Switch Pro", System::Windows), Mappings::default());
    mappings.add(&format!("{},Swapped,a:b1,b:b0,dpdown:h0.4,", pad.device().guid));
    let found = verified(&draft(), tap_through(&mut session(mappings), &pad, "East"));
    found.assert_clean();
    assert!(found.pads.recordings()[0].devices[0].ends_with("your mapping \"Swapped\""));
}

#[test]
fn an_injected_recording_plays_once_through_and_is_known_for_what_it_is() {
    let pad = common("Steam Deck", System::Linux);
    let mut again = session(Mappings::default());
    again.inject(tap_through(&mut session(Mappings::default()), &pad, "South"));
    wait_for(&mut again, 500);
    assert!(again.is_finished() && again.scenes().iter().all(|scene| scene.is_done()));
    let found = verified(&draft(), again.recording());
    assert!(found.pads.recordings()[0].summary().starts_with("Injected events, from no real pad,"));
}

#[test]
fn a_file_that_is_no_recording_of_this_game_is_refused() {
    let good: Json =
        serde_json::from_slice(&session(Mappings::default()).recording().to_bytes().unwrap())
            .unwrap();
    for (field, value, why) in [
        ("format", json!("gamewright.save"), "but a \"gamewright.save\""),
        ("version", json!(2), "newer version"),
        ("game", json!("game.other"), "it is of game.other"),
        ("mappings", json!(["a:b0"]), "line 1 is not used"),
        ("takes", json!({ "tl.later": [[40_000, { "unplugged": 0 }]] }), "over the limit"),
        ("takes", json!({ "tl.later": [[0, { "pressed": 0 }]] }), "unknown variant"),
    ] {
        let mut bad = good.clone();
        bad[field] = value;
        let read = PadRecording::read(draft().play().sim.game(), bad.to_string().as_bytes());
        assert!(read.as_ref().is_err_and(|said| said.contains(why)), "{read:?}");
    }
}
