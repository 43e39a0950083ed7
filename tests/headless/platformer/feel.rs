//! Running and jumping.

use super::*;

const CLIFF: &str = "
    .H..........
    ###.........
    ###.........
    ###.........
    ###.........
    ############";

#[test]
fn with_no_map_a_body_stands_runs_and_jumps_on_flat_ground() {
    let mut play = flat().after(30);
    assert_eq!((hero(&play), play.events("body.")), (Vec2::ZERO, vec![]));
    assert!(hero(hold(&mut play, "left", 60)).x < -6.0);
    assert_eq!(play.facing("hero"), [-1.0, 0.0]);
    assert!((3.2..3.4).contains(&peak(&mut play, "jump", 90)));
    assert_eq!(hero(&play).y, 0.0);
    assert_eq!((play.events("body.jumped").len(), play.events("body.landed").len()), (1, 1));
}

#[test]
fn a_run_gathers_speed_in_six_ticks_and_stops_in_five() {
    let mut play = flat().play();
    assert!(velocity(hold(&mut play, "right", 5)).x < 6.0);
    assert!((velocity(hold(&mut play, "right", 1)).x - 7.0).abs() < 1e-4);
    assert!(velocity(hold(&mut play, "", 4)).x > 0.0);
    assert_eq!(velocity(hold(&mut play, "", 1)).x, 0.0);
}

#[test]
fn steering_is_weaker_in_the_air() {
    let on_ground = velocity(hold(&mut flat().play(), "right", 1)).x;
    let in_air = velocity(hold(hold(&mut flat().play(), "jump", 1), "jump right", 1)).x;
    assert!((in_air / on_ground - 0.65).abs() < 1e-4);
}

#[test]
fn a_jump_counts_for_six_ticks_after_leaving_a_ledge() {
    let jumps_after = |ticks: u32| {
        let mut play = level(CLIFF).play();
        hold_until(&mut play, "right", |play| !stands(play));
        !hold(hold(&mut play, "", ticks - 1), "jump", 1).events("body.jumped").is_empty()
    };
    assert_eq!([1, 6, 7].map(jumps_after), [true, true, false]);
}

#[test]
fn there_is_no_second_jump_in_the_air() {
    let mut play = flat().play();
    play.press_at(1, "jump").press_at(3, "jump").run_to(60);
    assert_eq!(play.events("body.jumped").len(), 1);
}

#[test]
fn a_press_five_ticks_early_jumps_on_landing() {
    let mut falling = level(CLIFF).play();
    hold_until(&mut falling, "right", |play| !stands(play));
    let mut landed = falling.clone();
    hold_until(&mut landed, "", stands);
    let first_chance = landed.tick() + 1;
    let jumps = |early: u64| {
        let mut play = falling.clone();
        play.press_at(first_chance - early, "jump")
            .run_to(first_chance + 9)
            .events("body.jumped")
            .join("")
    };
    assert_eq!(
        [5, 6].map(jumps),
        [format!("{first_chance} body.jumped hero @hero"), String::new()]
    );
}

#[test]
fn letting_go_cuts_a_jump_short() {
    let height = |held| peak(hold(&mut flat().play(), "jump", held), "", 60);
    assert!(height(1) < 1.0 && height(1) < height(6) && height(6) < height(12) && height(12) < 3.0);
}

#[test]
fn gravity_is_halved_at_the_top_of_a_jump() {
    let mut play = flat().play();
    let pull = |play: &mut Play| (velocity(play).y - velocity(hold(play, "jump", 1)).y) * 60.0;
    assert!((pull(hold(&mut play, "jump", 3)) - 52.0).abs() < 0.01);
    hold_until(&mut play, "jump", |play| velocity(play).y < 1.0);
    assert!((pull(&mut play) - 26.0).abs() < 0.01);
}

#[test]
fn a_fall_is_capped() {
    let high =
        flat().edit("scenes/yard.scene.json", |scene| scene["entities"][0]["at"][1] = 100.into());
    assert_eq!(velocity(&high.after(120)).y, -18.0);
}

#[test]
fn a_head_is_nudged_round_a_corner_but_not_round_a_ceiling() {
    let from = |x: f32| {
        let room = level("#... .... .... H... ####");
        peak(
            &mut room
                .edit("scenes/yard.scene.json", |scene| scene["entities"][0]["at"][0] = x.into())
                .play(),
            "jump",
            30,
        )
    };
    assert!(from(1.1) > 4.0);
    assert_eq!(from(0.9), 2.75);
}

#[test]
fn feet_that_just_miss_a_block_are_lifted_onto_it() {
    let gets_over = |nudge: f32| {
        let beside = level("...... H.#### ######").edit("scenes/yard.scene.json", |scene| {
            scene["entities"][0]["at"] = json!([1.68, 1.85, 0])
        });
        let mut play = with_body(beside, json!({ "jump": { "edgeNudge": nudge } })).play();
        hero(hold(&mut play, "right", 20)).x > 2.0
    };
    assert_eq!([0.25, 0.0].map(gets_over), [true, false]);
}

#[test]
fn the_kit_has_no_row_until_it_has_a_body_to_step() {
    let elsewhere = flat().edit("scenes/yard.scene.json", |scene| scene["play"] = "actors".into());
    assert_eq!(elsewhere.after(5).rows(), ["world"]);
    assert_eq!(flat().after(5).rows(), ["world", "platformer"]);
}
