//! Thornwick's first cave, played through.

use gw_sim::Phase;

use super::*;
use gw_harness::thornwick;

/// Past the opening, over to the well, and a press of `interact`.
fn at_the_well() -> Play {
    let mut play = thornwick(Phase::Play);
    play.press_at(2, "confirm");
    let is_near = |play: &Play| {
        gw_core::within_reach(play.sim.game(), play.state())
            .is_some_and(|near| near.id().as_str() == "well")
    };
    hold_until(&mut play, "up left", |play| hero(play).x < 0.6);
    hold_until(&mut play, "up", is_near);
    hold(&mut play, "interact", 1);
    play
}

fn steering(play: &Play, x: f32) -> &'static str {
    // It lets go early enough to stop there.
    match x - hero(play).x - velocity(play).x * 0.06 {
        ..-0.15 => "left",
        0.15.. => "right",
        _ => "",
    }
}

#[track_caller]
fn steer(play: &mut Play, x: f32, also: &str, is_done: impl Fn(&Play) -> bool) {
    let is_done =
        (0..600).any(|_| is_done(hold(play, format!("{} {also}", steering(play, x)).trim(), 1)));
    assert!(is_done, "on the way to {x}, the hero is stuck at {}", hero(play));
}

#[track_caller]
fn run(play: &mut Play, x: f32) {
    steer(play, x, "", |play| stands(play) && (hero(play).x - x).abs() < 0.3);
}

#[track_caller]
fn leap(play: &mut Play, x: f32) {
    steer(play, x, "jump", |play| stands(play) || !play.has_control());
    hold(play, "", 1);
}

fn wait_for(play: &mut Play, id: &str, is_there: impl Fn(Vec2) -> bool) {
    hold_until(play, "", |play| is_there(play.pos(id).xy()));
}

/// Waits for a beetle to come close, and comes down on it.
fn stomp(play: &mut Play, id: &str) {
    let gap = |play: &Play| (play.pos(id) - play.pos("hero")).abs();
    hold_until(play, "", |play| gap(play).x < 3.0);
    let stomps = play.events("body.stomped").len();
    while play.events("body.stomped").len() == stomps {
        let x = play.pos(id).x;
        steer(play, x, "jump", |_| true);
        assert!(!stands(play), "missed {id} at {}", hero(play));
    }
    hold_until(play, "", stands);
}

/// From the foot of the well to the last lantern.
fn before_the_cave_in() -> Play {
    let mut game = at_the_well();
    let play = &mut game;
    hold_until(play, "", Play::has_control);
    let hops = |play: &mut Play, hops: &[(f32, f32)]| {
        for &(from, to) in hops {
            run(play, from);
            leap(play, to);
        }
    };
    hops(play, &[(21.0, 24.0), (24.5, 28.0), (29.5, 34.0), (42.3, 47.0)]);
    run(play, 48.0);
    stomp(play, "beetle1");
    hops(play, &[(66.3, 70.5), (71.3, 75.5), (76.3, 80.0), (80.3, 84.0)]);
    run(play, 87.3);
    wait_for(play, "ferry", |at| at.x > 91.0);
    wait_for(play, "ferry", |at| at.x < 90.1);
    leap(play, 90.0);
    wait_for(play, "ferry", |at| at.x > 98.9);
    leap(play, 102.5);
    run(play, 107.5);
    stomp(play, "beetle2");
    hops(play, &[(114.5, 115.0), (114.3, 111.0), (111.7, 116.0)]);
    run(play, 115.5);
    wait_for(play, "lift", |at| at.y > 15.0);
    wait_for(play, "lift", |at| at.y < 14.1);
    leap(play, 111.5);
    wait_for(play, "lift", |at| at.y > 21.9);
    leap(play, 107.5);
    run(play, 97.5);
    stomp(play, "beetle3");
    hops(play, &[(88.4, 83.0), (81.4, 76.5)]);
    run(play, 63.0);
    game
}

#[test]
fn the_descent_ends_the_same_watched_or_skipped() {
    let (mut watched, mut skipped) = (at_the_well(), at_the_well());
    hold_until(&mut watched, "", Play::has_control);
    hold(&mut skipped, "confirm", 1);
    for play in [&watched, &skipped] {
        assert_eq!(play.state().scene().as_str(), "scene.cave");
        assert!(play.has_control() && stands(play) && hero(play) == Vec2::new(10.5, 6.0));
    }
}

#[test]
fn the_room_can_be_finished_unhurt_and_the_bucket_leads_home() {
    let play = &mut before_the_cave_in();
    leap(play, 59.0);
    hold_until(play, "", |play| play.has_control() && stands(play));
    leap(play, 59.3);
    stomp(play, "sentry");
    run(play, 36.4);
    leap(play, 32.5);
    wait_for(play, "skiff", |at| at.x < 28.0);
    wait_for(play, "skiff", |at| at.x > 28.4);
    leap(play, 28.5);
    wait_for(play, "skiff", |at| at.x < 25.1);
    leap(play, 22.0);
    leap(play, 18.5);
    run(play, 9.3);
    assert_eq!(
        (hero(play).y, play.events("body.hurt"), play.events("checkpoint.").len()),
        (6.0, vec![], 4)
    );

    let seeds = play.prop("hero", "seeds");
    hold_until(hold(play, "interact", 1), "", Play::has_control);
    assert_eq!(
        (play.state().scene().as_str(), play.prop("hero", "seeds")),
        ("scene.village", seeds)
    );
    assert!(play.events("pickup.taken").len() > 15);
}

#[test]
fn the_cave_in_catches_a_jump_and_whoever_lets_go_lands_unhurt() {
    let approach = before_the_cave_in();
    // Every part of the beetle's round, and jumps from near and far.
    for (wait, run_up) in
        (0..240).step_by(16).flat_map(|wait| [1, 6, 12, 30].map(|run_up| (wait, run_up)))
    {
        let mut play = approach.clone();
        hold(hold(&mut play, "", wait), "left", run_up);
        hold_until(&mut play, "left jump", |play| !play.has_control());
        let (hung, speed) = (["hero", "sentry", "skiff"].map(|id| play.pos(id)), velocity(&play));
        assert!(!stands(&play) && hung[0].distance(hung[1]) < 6.0);

        assert!(
            !hold(hold(&mut play, "", 1), "pad:South", 1).has_control(),
            "an early press is no skip"
        );
        hold_until(&mut play, "", |play| play.shake() > 0.5);
        assert_eq!(play.look(), Some([51.0, 26.5, 0.0]));
        hold_until(&mut play, "", Play::has_control);
        assert_eq!(
            (["hero", "sentry", "skiff"].map(|id| play.pos(id)), velocity(&play)),
            (hung, speed)
        );
        assert!(play.pos("boulder").y < 24.0);
        assert!(stands(hold(&mut play, "", 300)) && play.events("body.hurt").is_empty());
    }
}
