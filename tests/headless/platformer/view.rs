//! The side view.

use std::time::Duration;

use gw_app::{App, Event, Key};
use gw_frame::Camera2d;
use gw_sim::{Input, InputAction};

use super::*;
use gw_harness::platformer::*;
use gw_harness::set;

fn camera_after(app: &mut App, input: Input, ticks: u32) -> Camera2d {
    (0..ticks).for_each(|_| app.step(input).unwrap());
    app.draw(SIZE).camera_2d.unwrap()
}

#[test]
fn the_view_looks_ahead_of_a_runner_and_stays_inside_the_level() {
    let (mut app, right) = (watch(&hall(80, 30)), Input::default().holding(InputAction::RIGHT));
    let corner = Vec2::new(640.0 / 360.0, 1.0) * 7.5;
    assert!(camera_after(&mut app, Input::default(), 1).center.abs_diff_eq(corner, 1e-4));
    let middle = camera_after(&mut app, right, 300).center;
    assert!(
        (1.0..3.5).contains(&(middle.x - app.sim().state().entities().player().unwrap().pos.x))
    );
    assert!((camera_after(&mut app, right, 600).center.x - (80.0 - corner.x)).abs() < 1e-4);
}

#[test]
fn at_any_frame_rate_the_run_is_the_same_and_the_view_is_smooth() {
    let run_at = |rate: u32| {
        let mut app = watch(&hall(200, 30));
        app.handle(Event::KeyDown(Key::named("KeyD").unwrap()));
        let middle = |_| {
            app.advance(Duration::from_nanos(1_000_000_000_u64.div_ceil(rate.into())), App::step)
                .unwrap();
            app.draw(SIZE).camera_2d.unwrap().center.x
        };
        let middles: Vec<_> = (0..8 * rate).map(middle).collect();
        let last_second = &middles[7 * rate as usize - 1..];
        let speed = last_second[rate as usize] - last_second[0];
        for &[before, after] in last_second.array_windows() {
            let fraction = (after - before) * rate as f32 / speed;
            assert!((fraction - 1.0).abs() < 0.02, "{fraction} of {speed} m/s at {rate} Hz");
        }
        app.sim().snapshot().unwrap().hash()
    };
    let [first, others @ ..] = [60, 30, 144, 240].map(run_at);
    assert_eq!(others, [first; 3]);
}

#[test]
fn the_view_eases_to_a_look_unless_that_is_a_cut() {
    let looking = |cut: bool| {
        let step = json!({ "id": "far", "camera": { "at": [50, 20, 0], "zoom": 2, "cut": cut, "secs": 5 } });
        watch(&hall(80, 30).steps(json!([step])))
    };
    let is_there = |camera: Camera2d| {
        camera.center.abs_diff_eq(Vec2::new(50.0, 20.0), 0.01)
            && (camera.view_height_m - 7.5).abs() < 0.01
    };
    assert!(is_there(camera_after(&mut looking(true), Input::default(), 2)));
    let mut easing = looking(false);
    assert!(!is_there(camera_after(&mut easing, Input::default(), 10)));
    assert!(is_there(camera_after(&mut easing, Input::default(), 200)));
}

#[test]
fn a_change_of_scene_is_a_cut() {
    let away = json!({ "play": "platformer", "places": { "door": [500, 0, 0] } });
    let draft = flat()
        .scene("away", away)
        .at_tick(5, json!([{ "travel": { "scene": "scene.away", "place": "door" } }]));
    assert_eq!(camera_after(&mut watch(&draft), Input::default(), 5).center.x, 500.0);
}

#[test]
fn the_view_cuts_to_a_player_who_returns_far_away() {
    let mut app = watch(&flat().at_tick(300, json!([set("player.hp", "0")])));
    assert!(
        camera_after(&mut app, Input::default().holding(InputAction::RIGHT), 345).center.x > 30.0
    );
    assert_eq!(camera_after(&mut app, Input::default(), 1).center.x, 0.0);
}

#[test]
fn a_game_with_no_art_shows_placeholders_and_no_meshes() {
    let mut app = watch(&flat());
    camera_after(&mut app, Input::default(), 1);
    let frame = app.draw(SIZE);
    assert_eq!((frame.sprites.singles().len(), frame.meshes.batches().count()), (1, 0));
    assert!(!frame.sprites.batches().is_empty());
}

#[test]
fn in_a_3d_scene_a_sprite_stands_as_a_card() {
    let meshes = |look: Json| {
        let draft = with_sprites(yard(), &["hero.png", "hero.json"])
            .edit("archetypes/folk.arch.json", |folk| folk["look"] = look);
        let mut app = watch(&draft);
        app.step(Input::default()).unwrap();
        app.draw(SIZE).meshes.batches().count()
    };
    assert_eq!(meshes(json!({ "sprite": "hero.png" })), meshes(json!({})) + 1);
}
