//! Keys, pads, focus and frame rates.

use std::time::Duration;

use glam::Vec2;
use gw_app::{Axis, Event, PadId, Page};

use crate::harness::yard;
use gw_harness::player::{PAD, Player, SCREEN, button, key, yard_with_opening};

const NONE: [&str; 0] = [];

trait Steering {
    fn steering(&self) -> Vec2;
}

impl Steering for Player {
    fn steering(&self) -> Vec2 {
        self.app.sim().state().controls().steering()
    }
}

#[test]
fn a_tap_shorter_than_a_tick_counts_once() {
    assert_eq!(Player::of(yard().play()).tap("Space").wait(10).presses(), ["jump"]);
}

#[test]
fn every_tap_in_a_slow_frame_counts() {
    let mut player = Player::of(yard().play());
    player.tap("Space Space KeyJ Space").frame(Duration::from_millis(170));
    assert_eq!(player.presses(), ["jump", "jump", "attack", "jump"]);
    assert_eq!(player.play().tick(), 10);
}

#[test]
fn a_key_that_repeats_is_one_press() {
    let mut player = Player::of(yard().play());
    for _ in 0..5 {
        player.send(Event::KeyDown(key("Space"))).wait(3);
    }
    assert_eq!(player.presses(), ["jump"]);
}

#[test]
fn two_pads_and_a_key_on_one_action_are_one_press_until_all_let_go() {
    let (mut player, west) = (Player::of(yard().play()), button("West"));
    player.send(Event::ButtonDown(PAD, west)).wait(2).send(Event::ButtonDown(PadId(1), west));
    player.wait(2).send(Event::ButtonUp(PAD, west)).wait(2).tap("KeyJ").wait(2);
    assert_eq!(player.presses(), ["attack"]);
}

#[test]
fn a_stick_has_a_round_dead_zone_and_grows_evenly_from_its_edge() {
    let steering = |x, y| {
        let mut player = Player::of(yard().play());
        player.send(Event::Stick(PAD, Axis::X, x)).send(Event::Stick(PAD, Axis::Y, y));
        player.wait(1).steering()
    };
    assert_eq!(steering(0.13, -0.13), Vec2::ZERO);
    assert_eq!(steering(f32::NAN, 0.0), Vec2::ZERO);
    assert!((0.01..0.05).contains(&steering(0.22, 0.0).x));
    assert!(steering(0.575, 0.0).abs_diff_eq(Vec2::new(0.5, 0.0), 0.01));
    assert!(steering(1.0, 0.1).abs_diff_eq(Vec2::new(1.0, 0.1).normalize(), 0.01));
}

#[test]
fn losing_the_focus_pauses_and_nothing_stays_held() {
    let mut player = Player::of(yard().play());
    player.send(Event::KeyDown(key("KeyD"))).send(Event::Stick(PAD, Axis::Y, 1.0)).wait(5);
    assert!(player.send(Event::FocusLost).wait(5).app.is_paused());
    player.send(Event::FocusGained).tap("Enter").wait(1);
    assert_eq!((player.play().tick(), player.steering()), (6, Vec2::ZERO));
}

#[test]
fn a_pad_does_nothing_while_another_window_has_the_focus() {
    let mut player = Player::of(yard().play());
    player.send(Event::FocusLost).push("South");
    assert!(player.app.is_paused());
}

#[test]
fn a_pad_that_is_pulled_out_pauses_and_its_held_button_is_no_press_when_it_is_back() {
    let mut player = Player::of(yard_with_opening().play());
    let south = button("South");
    player.send(Event::ButtonDown(PAD, south)).wait(5).send(Event::PadUnplugged(PAD));
    assert!(player.texts().contains(&"A pad was unplugged."));

    let again = PadId(7);
    player.send(Event::PadPlugged(again)).send(Event::ButtonDown(again, south)).wait(5);
    assert_eq!(player.selection(), Some((Page::Pause, "Resume")));
    player.send(Event::ButtonUp(again, south)).send(Event::ButtonDown(again, south)).wait(5);
    assert!(!player.app.is_paused() && player.play().is_running("tl.opening"));
    player.send(Event::ButtonUp(again, south)).send(Event::ButtonDown(again, south)).wait(5);
    assert!(player.play().has_control());
}

#[test]
fn at_any_frame_rate_the_game_is_the_same_and_the_camera_is_smooth() {
    let play_at = |rate: u32| {
        let mut player = Player::of(yard().play());
        player.send(Event::KeyDown(key("KeyD")));
        let frame = Duration::from_nanos(1_000_000_000_u64.div_ceil(rate.into()));
        let eye = |_| player.frame(frame).app.draw(SCREEN).camera.eye.x;
        let eyes: Vec<_> = (0..4 * rate).map(eye).collect();
        // By the last second it has caught up with the hero, who walks at 4 m/s.
        for &[before, after] in eyes[3 * rate as usize..].array_windows() {
            let speed = (after - before) * rate as f32;
            assert!((speed - 4.0).abs() < 0.1, "{speed} m/s at {rate} Hz");
        }
        (player.play().tick(), player.play().hash())
    };
    let [first, others @ ..] = [60, 30, 144, 240].map(play_at);
    assert_eq!((first.0, others), (240, [first; 3]));
}

#[test]
fn a_long_stall_is_not_caught_up() {
    let mut player = Player::of(yard().play());
    player.frame(Duration::from_secs(60)).wait(1);
    assert_eq!(player.play().tick(), 31);
    assert_eq!(player.presses(), NONE);
}
