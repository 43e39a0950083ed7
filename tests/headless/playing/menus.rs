//! The title, pause and options menus.

use glam::{UVec2, Vec2};
use gw_app::{Axis, Event, MUSIC_VOLUME, Page};
use gw_core::JUMP;
use gw_sim::{Input, InputAction, Phase};

use gw_harness::player::{PAD, Player, SCREEN, button, key, shaking_yard, yard_with_opening};
use gw_harness::{json, thornwick, yard};

const NONE: [&str; 0] = [];

#[test]
fn the_title_shows_the_name_the_tagline_and_a_menu_on_new_game() {
    let tagline = json!({ "tagline": "It is a yard" });
    let mut player =
        Player::of(yard().edit("game.json", |game| game["titleScreen"] = tagline).on_title());
    player.app.step(Input::default()).unwrap();
    assert_eq!(player.texts()[..5], ["Yard", "It is a yard", "New game", "Options", "Quit"]);
    assert_eq!(player.selection(), Some((Page::Title, "New game")));
}

#[test]
fn the_press_that_starts_the_game_is_no_skip_however_long_it_is_held() {
    let mut player = Player::of(yard_with_opening().on_title());
    player.wait(3).send(Event::KeyDown(key("Enter"))).wait(60);
    assert!(player.play().is_running("tl.opening"));
    assert!(player.send(Event::KeyUp(key("Enter"))).tap("Enter").wait(1).play().has_control());
}

#[test]
fn the_click_that_starts_the_game_is_no_skip() {
    let mut player = Player::of(yard_with_opening().on_title());
    let new_game = player.find("New game", SCREEN);
    assert!(
        player.click(new_game).wait(2).click(new_game).wait(30).play().is_running("tl.opening")
    );
}

#[test]
fn a_press_in_the_titles_other_items_starts_nothing() {
    let mut player = Player::of(yard().on_title());
    player.tap("Escape ArrowDown Enter").wait(5).tap("ArrowUp Enter").wait(5);
    assert_eq!(player.selection(), Some((Page::Title, "Options")));
    assert_eq!(player.play().state().phase(), Phase::Title);
    assert!(player.tap("ArrowDown Enter").app.wants_quit());
}

#[test]
fn a_new_game_that_is_paused_before_its_first_tick_still_begins() {
    let mut player = Player::of(yard_with_opening().on_title());
    assert!(
        player.tap("Enter Escape").wait(5).tap("Escape").wait(5).play().is_running("tl.opening")
    );
}

#[test]
fn play_fades_in_from_the_title_and_only_from_there() {
    let mut player = Player::of(yard().on_title());
    player.app.step(Input::default().holding(InputAction::CONFIRM)).unwrap();
    assert_eq!((player.darkness(), player.selection()), (1.0, None));
    assert!((0.1..0.9).contains(&player.wait(16).darkness()));
    assert_eq!(player.wait(16).darkness(), 0.0);
    assert_eq!(Player::of(yard().play()).wait(1).darkness(), 0.0);
}

#[test]
fn a_line_waits_while_paused_and_the_menu_is_drawn_over_it() {
    let mut player = Player::of(yard_with_opening().play());
    let before = player.wait(30).play().hash();
    player.tap("Escape").wait(1000);
    assert_eq!(player.texts()[..3], ["Gone!", "Paused", "Resume"]);
    assert!(player.app.is_at_rest());
    assert_eq!(player.play().hash(), before);
    assert_eq!(player.tap("Escape").wait(10).texts(), ["Gone!"]);
}

#[test]
fn the_press_that_closes_a_menu_does_not_jump_talk_or_skip() {
    let mut player = Player::of(yard_with_opening().play());
    player.wait(5).tap("Escape Space KeyE KeyS KeyW").wait(5);
    player.send(Event::ButtonDown(PAD, button("South"))).wait(30);
    assert_eq!(player.selection(), None);
    assert_eq!(player.presses(), NONE);
    assert!(player.play().is_running("tl.opening"));
}

#[test]
fn a_button_held_through_a_pause_is_still_held_and_not_fresh() {
    let mut player = Player::of(yard().play());
    player.send(Event::KeyDown(key("Space"))).wait(5).tap("Escape").wait(5).tap("Escape").wait(5);
    assert_eq!(player.presses(), ["jump"]);
    assert!(player.play().state().controls().is_held(JUMP));
}

#[test]
fn a_stick_moves_one_item_however_it_trembles_and_goes_on_when_held() {
    let mut player = Player::of(yard().on_title());
    for lean in [-0.7, -0.55, -0.7, -0.5, -0.9] {
        player.send(Event::Stick(PAD, Axis::Y, lean)).wait(1);
    }
    assert_eq!(player.selection(), Some((Page::Title, "Options")));
    assert_eq!(player.wait(22).selection(), Some((Page::Title, "Quit")));
}

#[test]
fn screen_shake_is_offered_exactly_when_the_game_shakes_and_applies_at_once() {
    let mut still = Player::of(yard().play());
    assert!(
        !still
            .tap("Escape")
            .choose("Options")
            .choose("Accessibility")
            .texts()
            .contains(&"Screen shake")
    );

    let mut player = Player::of(shaking_yard().play());
    player.wait(1).tap("Escape").choose("Options").choose("Accessibility").select("Screen shake");
    assert_eq!(player.tap("KeyA KeyA KeyA KeyA KeyA").report("shake"), json!(0.02));
    player.tap("KeyA KeyA KeyA KeyA KeyA KeyA").wait(1);
    assert!(player.texts().contains(&"0%"));
    assert_eq!(player.app.draw(SCREEN).shake, Vec2::ZERO);
}

#[test]
fn the_mouse_and_the_picture_agree_at_any_size_and_after_none() {
    for size_px in [SCREEN, SCREEN * 2, UVec2::new(500, 900)] {
        let mut player = Player::of(yard().on_title());
        player.app.draw(UVec2::ZERO);
        player.click(Vec2::splat(300.0));
        let options = player.find("Options", size_px);
        assert_eq!(
            player.send(Event::PointerMoved(options)).selection(),
            Some((Page::Title, "Options"))
        );
        let back = player.click(options).wait(20).find("Full screen", size_px);
        assert!(gw_app::is_full_screen(player.click(back).app.settings()), "at {size_px}");
    }
}

#[test]
fn a_bar_follows_the_mouse_until_its_button_is_let_go() {
    let mut player = Player::of(yard().on_title());
    let on_bar = player.tap("KeyS Enter").wait(20).find("80%", SCREEN) - Vec2::X * 155.0;
    let volume = |player: &mut Player| player.app.settings().fraction(&MUSIC_VOLUME);
    assert_eq!(volume(player.send(Event::PointerMoved(on_bar)).send(Event::PointerDown)), 0.5);
    assert_eq!(volume(player.send(Event::PointerMoved(Vec2::ZERO))), 0.0);
    assert_eq!(volume(player.send(Event::PointerUp).send(Event::PointerMoved(on_bar))), 0.0);
}

#[test]
fn every_option_can_be_brought_into_sight_at_the_largest_text() {
    let mut player = Player::of(thornwick(Phase::Title));
    let heading = |player: &mut Player| {
        player.wait(20).find("Text size", SCREEN).y - player.find("Accessibility", SCREEN).y
    };
    let normal = heading(player.choose("Options").choose("Accessibility"));
    assert!(heading(player.tap("KeyA")) > normal * 1.25);

    for page in ["Accessibility", "Controls"] {
        player.tap("Escape").choose(page).wait(20);
        while let Some((_, item)) = player.selection().filter(|&(_, item)| item != "Back") {
            let words = if item == "Rebind" { page } else { item }.to_owned();
            for words in [&words, page] {
                let y = player.find(words, SCREEN).y;
                assert!((40.0..600.0).contains(&y), "{words} is at {y}");
            }
            player.tap("KeyS");
        }
    }
}

#[test]
fn the_mouse_scrolls_a_long_page_by_what_says_there_is_more() {
    let mut player = Player::of(yard().on_title());
    player.choose("Options").choose("Controls").wait(20);
    while let Some(more) = player.texts().iter().find(|text| text.ends_with("more below")) {
        let more = more.to_string();
        let at_px = player.find(&more, SCREEN);
        assert!(!player.click(at_px).texts().contains(&&*more));
    }
    assert!(player.texts().contains(&"Reset to defaults"));
}
