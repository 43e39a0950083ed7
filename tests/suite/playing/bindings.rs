//! InputMaps, `--press`, and the names of keys and buttons.

use gw_app::{Event, Key, Presses};
use gw_core::JUMP;
use gw_sim::{Input, InputAction, Tick};
use serde::de::DeserializeOwned;

use crate::harness::{json, yard};
use gw_harness::player::{PAD, Player, button, yard_with_opening};

/// Serde lists an enum's variants when it is given none of them.
fn variants<T: DeserializeOwned>() -> Vec<String> {
    let complaint = serde_json::from_value::<T>(json!("?")).err().unwrap().to_string();
    complaint.split('`').skip(3).step_by(2).map(str::to_owned).collect()
}

#[test]
fn keys_have_the_names_that_winit_gives_them() {
    let ours: Vec<_> = Key::all().map(Key::name).collect();
    assert_eq!(ours, variants::<winit::keyboard::KeyCode>());
    for key in Key::all() {
        assert_eq!(gw_host::key(serde_json::from_value(json!(key.name())).unwrap()), Some(key));
    }
}

#[test]
fn an_action_in_an_input_map_loses_its_default_bindings() {
    let mut player = Player::of(yard().input(json!({ "jump": ["key:KeyK"] })).play());
    assert_eq!(player.tap("Space KeyJ").wait(3).presses(), ["attack"]);
    assert_eq!(player.tap("KeyK").wait(3).presses(), ["attack", "jump"]);
}

#[test]
fn a_new_action_can_be_bound_to_a_key() {
    let mut player = Player::of(yard_with_opening().input(json!({ "skip": ["key:Tab"] })).play());
    assert!(!player.wait(5).tap("Enter").wait(5).play().has_control());
    assert!(player.tap("Tab").wait(1).play().has_control());
}

#[test]
fn an_unknown_binding_is_an_error_that_suggests_a_real_one() {
    let draft =
        yard().input(json!({ "skip": ["key:W", "pad:A", "key:Entre", "Tab", "mouse:wheel"] }));
    let fixes: Vec<_> = draft.findings().into_iter().map(|found| found.fix.unwrap()).collect();
    let meant = ["key:KeyW", "pad:South", "key:Enter", "key:Tab"];
    assert_eq!(fixes[..4], meant.map(|meant| format!("did you mean \"{meant}\"?")));
    assert!(fixes[4].contains("key:KeyW"), "{}", fixes[4]);
    assert_eq!(draft.codes(), ["binding.unknown"; 5]);
}

#[test]
fn presses_hold_what_they_name_on_their_ticks_but_never_pause() {
    let written = ["2-3=right", "3=key:Space", "4=pause", "4=pad:Start"];
    let presses = Presses::parse(yard().play().sim.game(), &written).unwrap();
    let (none, right) = (Input::default(), Input::default().holding(InputAction::RIGHT));
    let inputs = [1, 2, 3, 4].map(|tick| presses.input_at(Tick(tick)));
    assert_eq!(inputs, [none, right, right.holding(JUMP), none]);
}

#[test]
fn a_bad_press_says_how_to_mend_it() {
    let play = yard().play();
    for (written, advice) in [
        ("confirm", "as in 30=confirm"),
        ("0=jump", "the first tick is 1"),
        ("9-3=jump", "did you mean 3-9?"),
        ("soon=jump", "neither a tick"),
        ("3=confrim", "did you mean \"confirm\"?"),
        ("3=skip", "there are up, down"),
        ("3=pad:Sout", "did you mean \"pad:South\"?"),
    ] {
        let error = Presses::parse(play.sim.game(), &[written]).unwrap_err().to_string();
        assert!(error.contains(written) && error.contains(advice), "{error}");
    }
}

#[test]
fn prompts_name_the_key_or_button_of_the_device_used_last() {
    let labels = |player: &Player| {
        let actions = [InputAction::CONFIRM, InputAction::UP, InputAction::PAUSE];
        actions.map(|action| player.app.sight().prompts.label(action).unwrap().to_owned())
    };
    let mut player = Player::of(yard().play());
    assert_eq!(labels(&player), ["Enter", "W", "Esc"]);
    assert_eq!(
        labels(player.send(Event::ButtonDown(PAD, button("North")))),
        ["A", "Stick", "Start"]
    );
    assert_eq!(labels(player.tap("KeyQ")), ["Enter", "W", "Esc"]);
}
