//! A game that nobody is playing does no work.

use gw_app::{Axis, Event};

use gw_harness::player::{PAD, Player, button, shaking_yard};

#[test]
fn a_paused_game_draws_until_its_menu_is_still_and_again_at_a_key() {
    let mut player = Player::of(shaking_yard().play());
    assert_eq!(player.pictures_alone(), 60);
    for key in ["Escape", "ArrowDown"] {
        assert!((1..30).contains(&player.tap(key).pictures_alone()));
        assert_eq!((player.pictures_alone(), player.play().tick()), (0, 60));
    }
    assert_eq!(player.tap("Escape").pictures_alone(), 60);
}

#[test]
fn a_title_that_is_left_stands_still_until_the_player_is_back() {
    let mut player = Player::of(shaking_yard().on_title());
    assert_eq!(player.pictures_alone(), 60);
    player.send(Event::FocusLost).pictures_alone();
    assert_eq!((player.pictures_alone(), player.play().tick()), (0, 60));
    assert_eq!((player.send(Event::FocusGained).pictures_alone(), player.play().tick()), (60, 120));
}

#[test]
fn neither_a_worn_stick_nor_a_pad_in_another_game_wakes_it() {
    let mut player = Player::of(shaking_yard().play());
    player.tap("Escape").pictures_alone();
    let tremble = |frame| Some(Event::Stick(PAD, Axis::X, (frame % 7) as f32 / 100.0));
    assert_eq!(player.pictures_in(60, tremble), 0);
    assert_ne!(player.pictures_in(1, |_| Some(Event::Stick(PAD, Axis::Y, -1.0))), 0);

    player.send(Event::FocusLost).pictures_alone();
    assert_eq!(player.pictures_in(60, |_| Some(Event::ButtonDown(PAD, button("South")))), 0);
}
