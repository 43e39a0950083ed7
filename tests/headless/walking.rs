//! `kit.actors`: the walk and the rig.

use glam::{UVec2, Vec2, Vec3};
use gw_app::App;
use gw_sim::Input;

use gw_harness::*;

#[test]
fn the_player_walks_at_its_speed_in_each_direction_and_faces_that_way() {
    let diagonal = 8.0_f32.sqrt();
    for (held, end) in [
        ("right", [4.0, 0.0, 0.0]),
        ("key:KeyW", [0.0, 0.0, -4.0]),
        ("pad:DPadDown left", [-diagonal, 0.0, diagonal]),
    ] {
        let mut play = yard().play();
        assert_near(play.hold(held, Ticks(60)).pos("hero"), end);
        let [x, z] = play.run_to(70).facing("hero");
        assert_near([x, 0.0, z], Vec3::from(end) / 4.0);
    }
}

#[test]
fn a_stick_half_way_over_walks_at_half_speed() {
    let mut play = yard().play();
    (0..60).for_each(|_| _ = play.step(Input::default().leaning(Vec2::new(0.5, 0.0))));
    assert!((play.pos("hero").x - 2.0).abs() < 0.02);
}

#[test]
fn with_no_play_kit_nothing_moves() {
    let still = yard().edit("scenes/yard.scene.json", |scene| scene["play"] = Json::Null);
    assert_eq!(still.play().hold("right", Ticks(30)).pos("hero"), Vec3::ZERO);
}

#[test]
fn the_player_slides_round_a_solid_actor() {
    let mut play = yard()
        .arch("ox", json!({ "actor": { "solid": true, "radius": 0.7 } }))
        .entity(json!({ "id": "ox", "arch": "arch.ox", "at": [2, 0, 0.3] }))
        .play();
    for _ in 0..90 {
        assert!(play.hold("right", Ticks(1)).pos("hero").distance(play.pos("ox")) > 0.999);
    }
    assert!(play.pos("hero").x > 4.0);
}

#[test]
fn the_rig_eases_to_the_look_and_back_to_the_player() {
    let steps = json!([{ "id": "a", "wait": { "ticks": 10 } }, { "id": "b", "camera": { "at": "shrine", "secs": 3 } }]);
    let mut app = App::new(yard().steps(steps).play().sim, <_>::default());
    let xs: Vec<f32> = (0..400)
        .map(|_| {
            app.step(Input::default()).unwrap();
            app.draw(UVec2::new(160, 90)).camera.target.x
        })
        .collect();
    assert_eq!(xs[9], 0.0);
    assert!(xs[10] < 0.0 && xs[10] > -1.0, "it sets off gently");
    assert!(
        xs[10..190].is_sorted_by(|a, b| a >= b) && (xs[189] + 20.0).abs() < 0.01,
        "it arrives and never overshoots"
    );
    assert!(xs[399].abs() < 0.01);
}

#[test]
fn a_key_wins_over_a_drifting_stick_but_not_over_the_stick_that_holds_it() {
    let steering = |x, y| {
        let input = Input::default().holding(gw_sim::InputAction::RIGHT).leaning(Vec2::new(x, y));
        yard().play().step(input).state().controls().steering()
    };
    for [x, y] in [[0.0, 0.02], [0.1, 0.0], [-0.2, 0.1]] {
        assert_eq!(steering(x, y), Vec2::X);
    }
    assert!(steering(0.3, 0.1).abs_diff_eq(Vec2::new(0.3, 0.1), 0.01));
}
