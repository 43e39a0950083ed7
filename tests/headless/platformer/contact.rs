//! Foes, spikes, pickups and checkpoints.

use gw_core::{ASSIST, JUMP};

use super::*;
use gw_harness::add;

fn has(play: &Play, event: &str) -> bool {
    !play.events(event).is_empty()
}

/// The least and the greatest x of the beetle in twenty seconds.
fn beat(draft: &Draft) -> [f32; 2] {
    let mut play = draft.play();
    let xs: Vec<_> = (0..1200).map(|_| hold(&mut play, "", 1).pos("beetle").x).collect();
    [f32::min, f32::max].map(|most| (xs.iter().copied().reduce(most).unwrap() * 2.0).round() / 2.0)
}

#[test]
fn a_patrol_turns_at_walls_edges_and_spikes_and_crosses_hills() {
    assert_eq!(beat(&level("#..b.... ######..")), [1.5, 5.5]);
    assert_eq!(beat(&level(".......... .....<>... .^.b<##>.# ##########")), [2.5, 8.5]);
    let ranged = level("....b..... ##########")
        .edit("archetypes/beetle.arch.json", |beetle| beetle["body"]["patrol"]["range"] = 2.into());
    assert_eq!(beat(&ranged), [2.5, 6.5]);
}

#[test]
fn a_foe_s_touch_hurts_throws_back_and_then_leaves_time_to_get_away() {
    let mut play = level("....... ...H.u. #######")
        .rule(json!({ "on": "body.hurt", "where": "target.id == 'burr'", "do": [add("var.n", 1)] }))
        .play();
    hold_until(&mut play, "right", |play| has(play, "body.hurt"));
    assert_eq!(
        (play.prop("hero", "hp"), play.var("n"), velocity(&play)),
        (json!(2), json!(1), Vec2::new(-5.0, 13.0))
    );
    assert_eq!(hold(&mut play, "right", 79).prop("hero", "hp"), 2);
}

#[test]
fn coming_down_on_a_foe_stomps_it_and_bounces() {
    let draft = level("H. .. .. u. ##");
    let bounce = |held| {
        let mut play = draft.play();
        hold_until(&mut play, held, |play| has(play, "body.stomped"));
        let height = peak(&mut play, held, 60);
        assert!(play.entity("burr").is_none() && !has(&play, "body.hurt"));
        height
    };
    assert!(bounce("") > 3.0 && bounce("jump") > bounce("") + 1.0);
    let thorny = draft
        .edit("archetypes/burr.arch.json", |burr| burr["body"]["foe"]["stompable"] = false.into());
    assert_eq!(thorny.after(40).prop("hero", "hp"), 2);
}

#[test]
fn a_pickup_is_taken_once_and_then_despawned() {
    let mut play = level("..... H.s.. #####").play();
    hold(&mut play, "right", 60);
    assert_eq!((play.prop("hero", "seeds"), play.events("pickup.taken").len()), (json!(1), 1));
    assert!(play.entity("seed").is_none());
}

#[test]
fn spikes_wear_the_player_down_who_returns_to_the_checkpoint_whole() {
    let mut play = level("......... H.l...^^^ #########").play();
    hold_until(&mut play, "right", |play| has(play, "body.defeated"));
    assert_eq!((play.events("body.hurt").len(), play.prop("hero", "hp")), (3, json!(0)));
    hold_until(&mut play, "right", |play| has(play, "body.returned"));
    assert_eq!((hero(&play), play.prop("hero", "hp")), (Vec2::new(2.5, 1.0), json!(3)));
    assert_eq!(hold(&mut play, "", 9).events("checkpoint.reached").len(), 1);
}

#[test]
fn with_the_assist_neither_spikes_nor_a_pit_defeat_the_player() {
    let right = gw_sim::Input::default().holding(gw_sim::InputAction::RIGHT);
    let assisted = |rows| {
        let mut play = level(rows).play();
        (0..600).for_each(|_| _ = play.step(right.aided_by(ASSIST)));
        assert!(!has(&play, "body.defeated"));
        play
    };
    let spiked = assisted(".....# .....# H.^^^# ######");
    assert!(spiked.events("body.hurt").len() > 3 && spiked.prop("hero", "hp") == 1);
    assert!(has(&assisted("H... #..."), "body.returned"));
}

#[test]
fn falling_out_of_the_level_returns_to_the_start() {
    let mut play = level("H... #...").play();
    hold_until(&mut play, "right", |play| has(play, "body.returned"));
    assert_eq!((hero(&play), play.events("body.defeated").len()), (Vec2::new(0.5, 1.0), 1));
}

#[test]
fn a_scene_that_is_left_keeps_its_state_and_the_player_comes_back_at_rest() {
    let travel = |scene: &str| json!([{ "travel": { "scene": scene, "place": "door" } }]);
    let draft = level(".......... ..r....... H.....b... ##########")
        .edit("scenes/yard.scene.json", |scene| scene["places"] = json!({ "door": [1, 1, 0] }))
        .scene("away", json!({ "play": "platformer", "places": { "door": [0, 0, 0] } }));
    let mut play =
        draft.clone().at_tick(10, travel("scene.away")).at_tick(50, travel("scene.yard")).play();
    hold(hold(&mut play, "jump", 10), "", 41);
    assert_eq!((hero(&play), velocity(&play)), (Vec2::new(1.0, 1.0), Vec2::ZERO));
    let (back, stayed) = (play.run_to(70), draft.after(30));
    assert_eq!(
        ["raft", "beetle"].map(|id| back.pos(id)),
        ["raft", "beetle"].map(|id| stayed.pos(id))
    );
}

#[test]
fn a_warm_tick_allocates_nothing() {
    let mut play = level(".......... ..r....... H.l..#b... ##########").after(200);
    let [idle, jump] = [gw_sim::Input::default(), gw_sim::Input::default().holding(JUMP)];
    let mut hop = || {
        (0..240).for_each(|tick| play.sim.step(if tick % 60 < 20 { jump } else { idle }).unwrap())
    };
    hop();
    assert_eq!(allocation_counter::measure(hop).count_total, 0);
}

#[test]
fn a_pickup_with_a_body_falls_and_is_taken() {
    let play = level("s . . . H #")
        .edit("archetypes/seed.arch.json", |seed| seed["body"] = json!({}))
        .after(60);
    assert_eq!((play.prop("hero", "seeds"), play.entity("seed")), (json!(1), None));
}

#[test]
fn a_ledge_with_a_spring_throws_whoever_lands_on_it() {
    let mut play = flat()
        .arch("cap", json!({ "ledge": { "by": [0, 0], "height": 1, "spring": 25 } }))
        .entity(json!({ "id": "cap", "arch": "arch.cap", "at": [0, 0, 0] }))
        .play();
    assert!(!has(hold(&mut play, "", 30), "ledge.sprung"));
    hold(&mut play, "jump", 20);
    let top = (0..70).map(|_| hero(hold(&mut play, "", 1)).y).fold(0.0, f32::max);
    assert!((6.0..8.5).contains(&top), "{top}");
    assert_eq!((play.events("ledge.sprung").len(), play.pos("cap").y), (1, 0.0));
}
