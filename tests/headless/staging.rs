//! The steps that stage a scene: walks, fades, bars, turns, sounds and framing.

use glam::{UVec2, Vec3, Vec3Swizzles};
use gw_app::App;
use gw_core::{Ground, Staging};
use gw_sim::{Input, InputAction, Phase};

use gw_harness::*;

fn app_after(draft: &Draft, ticks: u32) -> App {
    let mut app = App::new(draft.play().sim, <_>::default());
    (0..ticks).for_each(|_| app.step(Input::default()).unwrap());
    app
}

#[test]
fn a_move_at_a_speed_takes_as_long_as_its_path() {
    let play = yard().steps(json!([{ "id": "a", "move": { "who": "maren", "to": "hero", "speed": 3, "route": true } }])).after(200);
    assert_eq!(
        (play.events("timeline.done"), play.pos("maren")),
        (vec!["181 timeline.done tl.main false"], Vec3::X)
    );
}

#[test]
fn easing_bends_a_moves_time_and_not_its_end() {
    let quarter = |ease| {
        let mut play = yard().steps(json!([{ "id": "a", "move": { "who": "hero", "to": [0, 0, 8], "secs": 1, "ease": ease } }])).after(16);
        let z = play.pos("hero").z;
        assert_eq!(play.run_to(61).pos("hero").z, 8.0);
        z
    };
    let [linear, gathering, slowing, gentle] = ["linear", "in", "out", "inOut"].map(quarter);
    assert!(linear == 2.0 && gathering < gentle && gentle < linear && linear < slowing);
}

/// The yard on Thornwick's map, with the hero sent on a route from south of the well.
fn routed(to: Json) -> Play {
    let folder = yard()
        .file(
            "maps/vale.map.json",
            std::fs::read(in_workspace("games/thornwick/maps/vale.map.json")).unwrap(),
        )
        .edit("game.json", |game| game["assets"] = json!([in_workspace("assets/files")]))
        .edit("scenes/yard.scene.json", |scene| {
            (scene["map"], scene["entities"][0]["at"]) = ("map.vale".into(), json!([0, 0, 3]))
        })
        .opening(
            json!([{ "id": "a", "move": { "who": "hero", "to": to, "speed": 4, "route": true } }]),
        )
        .on_disk();
    Play::of(&gw_sim::Files::folder(folder.path()), &gw_harness::kits(), Phase::Play)
}

fn walk_out(play: &mut Play) -> Vec3 {
    play.run_to(1);
    while !play.has_control() {
        let pos = play.run_to(play.tick() + 1).pos("hero");
        let ground = Ground::of(play.sim.game(), play.state());
        assert!(
            !ground.is_blocked(pos, 0.2) && pos.y == ground.height(pos) && play.tick() < 9999,
            "at {pos}"
        );
    }
    play.pos("hero")
}

#[test]
fn a_route_goes_round_the_well_and_a_skip_ends_where_it_does() {
    let mut play = routed(json!([0, 0, -3]));
    let skipped = play.clone().press_at(9, "confirm").entity("hero").cloned();
    assert_eq!(walk_out(&mut play).xz(), [0.0, -3.0].into());
    assert_eq!(play.entity("hero").cloned(), skipped);
}

#[test]
fn a_walk_whose_destination_is_blocked_or_out_of_reach_still_ends() {
    assert!(walk_out(&mut routed(json!([0, 0, 0]))).xz().length() < 2.5);
    assert!(walk_out(&mut routed(json!([0, 0, 900]))).z > 3.0);
}

fn curtained() -> Draft {
    yard().opening(json!([
        { "id": "a", "letterbox": { "secs": 0.5 } }, { "id": "b", "fade": { "to": 1, "secs": 1 } }, { "id": "c", "wait": { "secs": 1 } }]))
}

fn curtains(play: &Play) -> [f32; 2] {
    let staging = Staging::of(play.state());
    [staging.letterbox(), staging.fade().0]
}

#[test]
fn fade_and_letterbox_take_their_time_hold_and_end_with_their_run() {
    let mut play = curtained().play();
    assert_eq!(
        [16, 61, 150, 151].map(|tick| curtains(&play.run_to(tick).reloaded())),
        [[0.5, 0.0], [1.0, 0.5], [1.0, 1.0], [0.0, 0.0]]
    );
    assert_eq!(
        curtains(
            &curtained()
                .at_tick(99, json!([{ "stop_timeline": { "id": "tl.opening" } }]))
                .after(99)
        ),
        [0.0; 2]
    );
}

#[test]
fn a_scene_skipped_while_faded_and_letterboxed_leaves_the_picture_clear() {
    let mut app = app_after(&curtained(), 120);
    let clear = app_after(&yard(), 121).draw(UVec2::new(160, 90)).ui.clone();
    assert_ne!(app.draw(UVec2::new(160, 90)).ui, clear);
    app.step(Input::default().holding(InputAction::CONFIRM)).unwrap();
    assert_eq!(app.draw(UVec2::new(160, 90)).ui, clear);
}

#[test]
fn face_turns_at_once_and_animate_lasts_its_secs() {
    let steps = json!([{ "id": "a", "face": { "who": "maren", "to": "hero" } }, { "id": "b", "animate": { "who": "maren", "clip": "wave", "secs": 1 } }]);
    let play = yard().steps(steps).after(61);
    assert_eq!(
        (play.facing("maren"), play.events("entity.animated")),
        ([-1.0, 0.0], vec!["1 entity.animated wave 60 @maren"])
    );
    assert_eq!(play.events("timeline.done"), ["61 timeline.done tl.main false"]);
}

#[test]
fn a_skip_sets_off_no_sound_and_leaves_the_right_music_playing() {
    let wav = std::fs::read(in_workspace("assets/files/sounds/step1.wav")).unwrap();
    let steps = json!([{ "id": "a", "wait": { "ticks": 9 } }, { "id": "b", "sound": { "file": "bell.wav", "volume": 0.5 } }, { "id": "c", "music": { "file": "tune.wav" } }]);
    let draft = yard().file("bell.wav", wav.clone()).file("tune.wav", wav).opening(steps);
    let heard = |app: &mut App| {
        let audio = app.audio();
        (
            audio.cues.iter().map(|cue| (cue.sound.name().to_string(), cue.volume)).collect(),
            audio.music.as_ref().map(|tune| tune.name().to_string()),
        )
    };
    assert_eq!(
        heard(&mut app_after(&draft, 10)),
        (vec![("bell.wav".to_owned(), 0.5)], Some("tune.wav".into()))
    );
    let mut skipped = app_after(&draft, 3);
    skipped.step(Input::default().holding(InputAction::CONFIRM)).unwrap();
    assert_eq!(heard(&mut skipped), (vec![], Some("tune.wav".into())));
}

fn camera_after(ticks: u32, camera: Json) -> gw_frame::Camera {
    let steps = json!([{ "id": "a", "wait": { "ticks": 9 } }, { "id": "b", "camera": camera }, { "id": "c", "wait": { "secs": 9 } }]);
    app_after(&yard().steps(steps), 10 + ticks).draw(UVec2::new(160, 90)).camera
}

#[test]
fn a_cut_is_there_at_once_at_its_distance_angle_and_zoom() {
    let camera = camera_after(
        0,
        json!({ "at": "maren", "cut": true, "distance": 12, "zoom": 2, "angle": 30 }),
    );
    assert_eq!(camera.target.x, 10.0);
    assert_near(camera.eye - camera.target, [0.0, 3.0, 27.0_f32.sqrt()]);
}

#[test]
fn a_glide_follows_its_curve_and_arrives_on_time() {
    let xs = [30, 60, 120].map(|ticks| {
        camera_after(ticks, json!({ "at": "maren", "ease": "linear", "easeSecs": 2 })).target.x
    });
    assert_near(xs, [2.5, 5.0, 10.0]);
}

#[test]
fn a_clip_that_the_entitys_model_lacks_is_an_error() {
    let codes = |clip| {
        yard()
            .file("hero.glb", std::fs::read(in_workspace("assets/files/models/hero.glb")).unwrap())
            .edit("archetypes/hero.arch.json", |hero| hero["look"] = json!({ "model": "hero.glb" }))
            .steps(json!([{ "id": "a", "animate": { "who": "hero", "clip": clip } }]))
            .codes()
    };
    assert_eq!([codes("strike"), codes("strke")], [vec![], vec!["clip.unknown"]]);
}
