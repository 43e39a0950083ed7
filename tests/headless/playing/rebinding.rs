//! A player's own keys and buttons.

use std::fs;

use gw_app::{App, Page, SettingsFile};
use gw_core::JUMP;
use gw_frame::Settings;
use gw_sim::InputAction;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tempfile::TempDir;

use gw_harness::player::Player;
use gw_harness::yard;

/// Rows of the Controls page.
const UP: usize = 0;
const CONFIRM: usize = 4;
const JUMP_ROW: usize = 6;

fn start(home: &TempDir) -> Player {
    let sim = yard().play().sim;
    let file = SettingsFile::in_folder(home.path(), sim.game());
    App::with_file(sim, file, &Settings::default()).into()
}

#[test]
fn a_new_key_takes_the_place_of_the_old_and_is_there_at_the_next_start() {
    let home = TempDir::new().unwrap();
    let mut first = start(&home);
    first.rebind(JUMP_ROW, |player| player.tap("KeyK"));
    for mut player in [first, start(&home)] {
        assert!(player.tap("Space").wait(3).presses().is_empty());
        assert_eq!(player.tap("KeyK").wait(3).presses(), ["jump"]);
        assert_eq!(player.prompt(JUMP).unwrap(), "K");
        assert_eq!(player.push("West").prompt(JUMP).unwrap(), "A");
    }
}

#[test]
fn a_button_that_is_taken_is_swapped_and_the_press_does_nothing_else() {
    let mut player = Player::of(yard().play());
    player.rebind(CONFIRM, |player| {
        assert!(player.push("East").sees("Cancel is now A."));
        assert_eq!(player.selection(), Some((Page::Controls, "Rebind")));
        player
    });
    assert_eq!(player.push("East").wait(3).presses(), ["confirm"]);
}

#[test]
fn actions_that_share_a_button_do_not_come_to_share_a_key() {
    let mut player = Player::of(yard().play());
    player.rebind(JUMP_ROW, |player| player.tap("KeyE"));
    assert_eq!(player.tap("KeyE").wait(3).tap("Space").wait(3).presses(), ["jump", "interact"]);
}

#[test]
fn pause_calls_the_change_off() {
    let mut player = Player::of(yard().play());
    player.rebind(UP, |player| player.tap("Escape"));
    assert_eq!((player.selection(), player.prompt(InputAction::UP)), (None, Some("W".into())));
}

#[test]
fn reset_brings_back_the_games_own_for_good() {
    let home = TempDir::new().unwrap();
    let mut first = start(&home);
    first.rebind(JUMP_ROW, |player| player.tap("KeyK"));
    first.tap("Escape").choose("Options").choose("Controls").choose("Reset to defaults");
    for player in [first, start(&home)] {
        assert_eq!(player.prompt(JUMP).unwrap(), "Space");
    }
}

#[test]
fn a_file_that_would_lock_the_player_out_is_not_obeyed() {
    let cases = [
        r#"{"confirm": []}"#,
        r#"{"pause": ["key:KeyP", "pad:Z"]}"#,
        r#"{"up": ["key:Enter", "pad:Z"]}"#,
        r#"{"up": ["w"]}"#,
        "7",
    ];
    for bindings in cases {
        let home = TempDir::new().unwrap();
        fs::create_dir(home.path().join("game.yard")).unwrap();
        let text = format!(r#"{{ "version": 1, "bindings": {bindings} }}"#);
        fs::write(home.path().join("game.yard/settings.json"), text).unwrap();
        let mut player = start(&home);
        assert!(player.sees("cannot be used"), "{bindings}");
        assert_eq!(player.tap("Escape").choose("Options").selection().unwrap().0, Page::Options);
    }
}

#[test]
fn keys_that_were_chosen_before_an_action_had_a_pad_button_still_hold() {
    let home = TempDir::new().unwrap();
    fs::create_dir(home.path().join("game.yard")).unwrap();
    let text = r#"{ "version": 1, "bindings": { "jump": ["key:KeyK"] } }"#;
    fs::write(home.path().join("game.yard/settings.json"), text).unwrap();
    let mut player = start(&home);
    assert!(!player.sees("cannot be used"));
    assert_eq!(player.tap("Space KeyK").wait(3).presses(), ["jump"]);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 24, rng_seed: RngSeed::Fixed(7), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn after_any_changes_each_of_the_menus_actions_has_a_key_of_its_own(
        changes in prop::collection::vec(
            (0..9usize, prop::sample::select(&["KeyW", "KeyS", "ArrowUp", "Enter", "Backspace", "Space", "KeyJ"])),
            1..20,
        )
    ) {
        use InputAction as A;
        let mut player = Player::of(yard().play());
        for (row, key) in changes {
            player.rebind(row, |player| player.tap(key));
        }
        let actions = [A::UP, A::DOWN, A::LEFT, A::RIGHT, A::CONFIRM, A::CANCEL, A::PAUSE];
        let keys = actions.map(|action| player.prompt(action).unwrap());
        prop_assert_eq!(std::collections::BTreeSet::from(keys).len(), actions.len());
    }
}

#[test]
fn two_copies_of_a_game_keep_each_others_keys() {
    let home = TempDir::new().unwrap();
    let [mut one, mut other] = [start(&home), start(&home)];
    one.rebind(JUMP_ROW, |player| player.tap("KeyK"));
    other.rebind(UP, |player| player.tap("KeyI"));
    one.rebind(JUMP_ROW, |player| player.tap("KeyL"));
    let next = start(&home);
    assert_eq!([JUMP, InputAction::UP].map(|action| next.prompt(action).unwrap()), ["L", "I"]);
}
