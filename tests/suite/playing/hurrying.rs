//! The host's half of `"skipBy": "fast-forward"`.

use gw_app::Event;

use super::player::{PAD, Player, button};
use super::sound::wav;
use crate::harness::{Draft, add, json, yard};

/// A minute in which a rule counts ticks, a bell rings and the tune changes.
fn long_scene() -> Draft {
    let steps = json!([
        { "id": "before", "wait": { "secs": 30 } },
        { "id": "bell", "sound": { "file": "bell.wav" } },
        { "id": "tune", "music": { "file": "tune.wav" } },
        { "id": "after", "wait": { "secs": 30 } },
    ]);
    let draft = yard().file("bell.wav", wav(0.5)).file("tune.wav", wav(0.25)).opening(steps);
    draft
        .edit("timelines/opening.timeline.json", |scene| scene["skipBy"] = "fast-forward".into())
        .rule(json!({ "on": "tick", "do": [add("var.n", 1)] }))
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
    assert!(audio.cues.is_empty());
    assert_eq!(audio.music.as_ref().unwrap().name().as_str(), "tune.wav");
}

#[test]
fn the_button_that_is_still_down_afterwards_is_no_press() {
    let mut player = Player::of(long_scene().play());
    player.wait(5).send(Event::ButtonDown(PAD, button("South"))).wait(5);
    assert!(player.play().has_control());
    assert_eq!(player.presses(), [""; 0]);
}
