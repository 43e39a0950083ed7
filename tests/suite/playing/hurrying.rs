//! What a skip and a hurried line look and sound like, and the last cutscene again.

use gw_app::{Event, Page};

use super::sound::wav;
use crate::harness::{Draft, add, emit, json, wait, yard};
use gw_harness::player::{PAD, Player, SCREEN, button};

/// A minute in which a rule counts ticks, a bell rings and the tune changes.
fn long_scene() -> Draft {
    let steps = json!([
        { "id": "before", "wait": { "secs": 30 } },
        { "id": "bell", "sound": { "file": "bell.wav" } },
        { "id": "tune", "music": { "file": "tune.wav" } },
        { "id": "after", "wait": { "secs": 30 } },
    ]);
    let draft = yard().file("bell.wav", wav(0.5)).file("tune.wav", wav(0.25)).opening(steps);
    draft.rule(json!({ "on": "tick", "do": [add("var.n", 1)] }))
}

#[test]
fn one_frame_lives_through_the_whole_scene_and_ends_as_watching_does() {
    let mut player = Player::of(long_scene().play());
    player.wait(5).tap("Enter").wait(1);
    assert!(player.play().has_control());
    assert_eq!(player.play().var("n"), json!(3601));
    assert_eq!(player.wait(1).play().hash(), long_scene().after(3602).hash());
}

#[test]
fn its_sounds_are_not_heard_and_its_tune_is_playing_afterwards() {
    let mut watcher = Player::of(long_scene().play());
    assert_eq!(watcher.wait(3601).app.audio().cues.len(), 1);

    let mut player = Player::of(long_scene().play());
    let audio = player.wait(5).tap("Enter").wait(1).app.audio();
    assert!(audio.cues.is_empty() && audio.is_hushed);
    assert_eq!(audio.music.as_ref().unwrap().name().as_str(), "tune.wav");
}

#[test]
fn the_button_that_is_still_down_afterwards_is_no_press() {
    let mut player = Player::of(long_scene().play());
    player.wait(5).send(Event::ButtonDown(PAD, button("South"))).wait(5);
    assert!(player.play().has_control());
    assert_eq!(player.presses(), [""; 0]);
}

#[test]
fn the_picture_cuts_to_where_watching_comes_to_rest() {
    let burst = json!({ "on": "ping", "at": "hero", "particles": {}, "shake": {} });
    let draft =
        yard().document("styles/burst.style.json", "Style", "style.burst", burst).opening(json!([
            { "id": "look", "camera": { "at": "shrine", "cut": true } },
            { "id": "walk", "move": { "who": "hero", "to": [30, 0, 0], "secs": 2 } },
            { "id": "burst", "do": [emit("ping")] },
        ]));
    let (mut skipper, mut watcher) = (Player::of(draft.play()), Player::of(draft.play()));
    let seen = skipper.wait(9).tap("Enter").wait(1).app.draw(SCREEN);
    let rested = watcher.wait(900).app.draw(SCREEN);
    assert!(seen.camera.eye.distance(rested.camera.eye) < 1e-3, "{:?}", seen.camera);
    assert!(seen.motes.is_empty() && seen.shake == glam::Vec2::ZERO);
}

#[test]
fn a_hurried_lines_sounds_still_play() {
    let lanes = json!([
        [{ "id": "line", "say": { "text": "Hark", "secs": 5 } }],
        [wait("a", 99), { "id": "bell", "sound": { "file": "bell.wav" } }],
    ]);
    let draft = yard()
        .file("bell.wav", wav(0.5))
        .opening(json!([{ "id": "both", "together": lanes }, wait("b", 99)]))
        .edit("timelines/opening.timeline.json", |opening| opening["holdToSkip"] = true.into());
    let mut player = Player::of(draft.play());
    let audio = player.wait(5).tap("Enter").wait(1).app.audio();
    assert_eq!((audio.cues.len(), audio.is_hushed), (1, false));
}

#[test]
fn a_second_tap_in_the_frame_of_a_skip_does_not_skip_the_scene_that_follows() {
    let next =
        json!({ "on": "timeline.done", "once": true, "cutscene": true, "steps": [wait("a", 99)] });
    let mut player = Player::of(long_scene().timeline("next", next).play());
    assert!(player.wait(5).tap("Enter Enter").wait(9).play().is_running("tl.next"));
}

#[test]
fn the_pause_menu_shows_the_last_cutscene_again_on_a_copy() {
    let steps = json!([{ "id": "line", "say": { "text": "Gone!", "secs": 1 } }, { "id": "gift", "do": [add("var.n", 5)] }]);
    let mut player = Player::of(yard().opening(steps).play());
    let hash = player.wait(5).tap("Enter").wait(30).tap("Escape").play().hash();
    assert!(!player.sees("Gone!"));
    assert!(player.choose("Last cutscene").wait(30).sees("Gone!") && !player.sees("Resume"));
    assert!(player.wait(31).sees("Resume"), "it ends by itself");
    for leaving in ["Escape", "Enter"] {
        assert!(player.choose("Last cutscene").wait(9).tap(leaving).wait(1).sees("Resume"));
    }
    assert_eq!(player.selection(), Some((Page::Pause, "Last cutscene")));
    assert_eq!((player.play().hash(), player.play().var("n")), (hash, json!(5)));
    assert!(!Player::of(yard().play()).wait(9).tap("Escape").wait(20).sees("Last cutscene"));
}
