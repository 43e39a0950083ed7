//! The options that let more people play.

use gw_app::Replay;
use gw_core::{ASSIST, HOLD_TO_SKIP, LINES_WAIT};
use gw_sim::{Input, Phase};

use gw_harness::player::{Player, SCREEN};
use gw_harness::reading::*;
use gw_harness::{Play, Ticks, json, start, wait, yard};

const HOLD_TICKS: u32 = 49;

#[test]
fn an_aid_that_has_changed_nothing_is_not_in_the_hash() {
    for aid in [ASSIST, HOLD_TO_SKIP, LINES_WAIT] {
        assert_eq!(two_lines().play().idle_with(aid, 30).hash(), two_lines().after(30).hash());
    }
}

#[test]
fn a_tap_ends_only_the_line_and_a_hold_skips() {
    for aid in [HOLD_TO_SKIP, LINES_WAIT] {
        let mut play = two_lines().play();
        play.idle_with(aid, 5).confirm_with(aid, 3).idle_with(aid, 5);
        assert_eq!((play.line(), play.var("n")), (Some("Two"), json!(1)));
        assert!(!play.confirm_with(aid, HOLD_TICKS - 1).has_control());
        assert!(play.confirm_with(aid, 1).has_control());
        assert_eq!(play.var("n"), json!(2));
        assert_eq!(play.idle_with(aid, 1).rows(), ["world"]);
    }
}

#[test]
fn a_hold_that_is_let_go_begins_again() {
    let (mut play, aid) = (two_lines().play(), HOLD_TO_SKIP);
    for _ in 0..4 {
        play.idle_with(aid, 1).confirm_with(aid, HOLD_TICKS - 1);
        assert!(gw_core::skip_hold(play.state()).unwrap() > 0.9);
    }
    assert_eq!(gw_core::skip_hold(play.idle_with(aid, 1).state()), Some(0.0));
}

#[test]
fn a_button_held_from_before_skips_nothing_and_ends_no_line() {
    let mut play = two_lines().on_title();
    assert_eq!(play.confirm_with(LINES_WAIT, 300).line(), Some("One"));
}

#[test]
fn a_hold_does_not_skip_a_cutscene_that_began_during_it() {
    let next = json!({ "cutscene": true, "steps": [{ "id": "rest", "wait": { "secs": 9 } }] });
    let steps = json!([wait("one", 20), { "id": "on", "do": [start("tl.next")] }]);
    let mut play = yard().timeline("next", next).opening(steps).play();
    play.idle_with(HOLD_TO_SKIP, 5).confirm_with(HOLD_TO_SKIP, 200);
    assert!(play.is_running("tl.next") && !play.is_running("tl.opening"));
}

#[test]
fn a_cutscenes_lines_wait_only_for_who_asked_and_those_in_play_never() {
    assert_eq!(two_lines().play().idle_with(HOLD_TO_SKIP, 70).line(), Some("Two"));
    let mut play = two_lines().play();
    assert_eq!(play.idle_with(LINES_WAIT, 1000).line(), Some("One"));
    assert!(play.speech().unwrap().awaits_press);

    let aside = yard().steps(json!([{ "id": "one", "say": { "text": "One", "secs": 1 } }]));
    assert_eq!(aside.play().idle_with(LINES_WAIT, 70).line(), None);
}

#[test]
fn a_skip_does_not_wait_at_a_line() {
    let mut play = two_lines().play();
    play.idle_with(LINES_WAIT, 1).confirm_with(LINES_WAIT, HOLD_TICKS);
    assert_eq!(play.hash(), two_lines().after(721).hash());
}

#[test]
fn while_a_line_waits_the_world_stands_still_and_views_go_on() {
    let mut play = two_lines().play();
    play.idle_with(LINES_WAIT, 500);
    assert_eq!((play.hash(), play.state().view_tick().0), (two_lines().after(60).hash(), 500));
    assert_eq!(play.confirm_with(LINES_WAIT, 1).hash(), two_lines().after(61).hash());
}

#[test]
fn a_tap_lives_through_its_line_as_far_as_the_next_of_any_lane() {
    let say = |id: &str, secs| json!({ "id": id, "say": { "text": id, "secs": secs } });
    let lanes = json!([[say("long", 4), wait("rest", 60)], [wait("a", 60), say("short", 1)]]);
    let draft = yard()
        .opening(json!([{ "id": "both", "together": lanes }]))
        .edit("timelines/opening.timeline.json", |opening| opening["holdToSkip"] = true.into());
    let mut play = draft.play();
    for (tap, lived) in [(5, 61), (7, 121), (9, 241), (11, 243)] {
        assert_eq!(play.press_at(tap, "confirm").hash(), draft.after(lived).hash(), "tick {tap}");
    }
    assert!(play.run_to(12).hold("confirm", Ticks(HOLD_TICKS)).has_control());
    assert_eq!(play.events("timeline.done"), ["61 timeline.done tl.opening true"]);
}

#[test]
fn a_save_at_any_tick_of_a_hold_goes_on_exactly() {
    let (mut play, aid) = (two_lines().play(), LINES_WAIT);
    play.idle_with(aid, 100);
    for _ in 0..=HOLD_TICKS {
        let mut twin = play.reloaded();
        assert_eq!(twin.confirm_with(aid, 1).hash(), play.confirm_with(aid, 1).hash());
    }
    assert!(play.has_control());
}

#[test]
fn a_replay_holds_the_aids_as_they_change() {
    let start = two_lines().play().sim;
    let waiting = std::iter::repeat_n(Input::default().aided_by(LINES_WAIT), 200);
    let bytes = Replay::of(&start, waiting.chain([Input::default()])).to_bytes().unwrap();
    let end = Replay::from_bytes(start.game().clone(), &bytes).unwrap().play().unwrap();
    assert_eq!((end.state().tick().0, Play::from(end).line()), (61, Some("Two")));
}

#[test]
fn a_switch_in_the_options_reaches_the_game_and_the_picture_says_what_to_hold() {
    let mut player = Player::of(two_lines().on_title());
    player.choose("Options").choose("Accessibility").choose("Lines wait").tap("Escape Escape");
    player.choose("New game").wait(300);
    assert_eq!(player.play().state().phase(), Phase::Play);
    assert!(player.sees("One") && player.sees("Hold to skip"));
}

#[test]
fn flashes_and_rumble_can_be_turned_off() {
    let style = json!({ "on": "tick", "flash": {}, "rumble": {} });
    let draft = yard().document("styles/boom.style.json", "Style", "style.boom", style);
    let felt = |player: &mut Player| {
        player.wait(40).app.audio().rumble = None;
        let mut layout = gw_frame::UiLayout::default();
        layout.arrange(&player.wait(1).app.draw(SCREEN).ui, SCREEN);
        (!layout.panels().is_empty(), player.app.audio().rumble.is_some())
    };
    let mut player = Player::of(draft.play());
    assert_eq!(felt(&mut player), (true, true));
    player.tap("Escape").choose("Options").choose("Accessibility").choose("Flashes");
    assert_eq!(felt(player.choose("Rumble").tap("Escape Escape Escape")), (false, false));
}
