//! The example kit, which is no member of the workspace, does all that ours do.

use gamewright::proof::{Options, verify};
use glam::Vec3;
use gw_app::App;
use gw_core::Ground;
use gw_core::{AnimationState, Animator, Follower, ShotResolver};
use gw_frame::{Audio, Camera, Frame, Layer, Moment, RegisterViews, Settings, Sight, View};
use gw_sim::{Files, Input, Kit, Kits, Phase, Registry};
use tides::Tides;

use crate::harness::*;

fn kits() -> Kits {
    gamewright::kits().with::<Tides>()
}

fn flats() -> Play {
    Play::of(&Files::folder(in_workspace("docs/tides/game")), &kits(), Phase::Play)
}

#[test]
fn its_step_raises_its_event_and_a_rule_calls_its_function() {
    let mut play = flats();
    assert_eq!(play.run_to(121).pos("buoy").y, 0.0);
    assert_eq!(play.run_to(181).events("tide"), ["181 tide.turned 1"]);
    assert_eq!((play.pos("buoy").y, play.var("wet")), (0.5, json!(true)));
}

#[test]
fn its_action_changes_its_row() {
    let mut play = flats();
    assert!(play.run_to(200).rows().contains(&"tide".into()));
    play.press_at(201, "interact");
    assert_eq!((play.var("wet"), play.rows()), (json!(false), vec!["world".to_owned()]));
}

#[test]
fn its_map_format_stops_a_walker_and_has_routes_round_its_rocks() {
    let mut play = flats();
    let hero = play.run_to(200).hold("left", Ticks(90)).pos("hero");
    assert!((hero.x + 2.2).abs() < 0.01, "{hero}");
    let (ground, beyond) = (Ground::of(play.sim.game(), play.state()), hero.with_x(-8.0));
    let route = ground.route(hero, beyond, 0.3);
    assert!(!ground.is_clear(hero, beyond) && route.len() > 1 && route.last() == Some(&beyond));
}

#[test]
fn its_map_format_is_checked_and_needs_its_kit() {
    let with =
        |flats| yard().document("maps/x.map.json", "Map", "map.x", json!({ "flats": flats }));
    let draft = with(json!({ "size": 9, "rocks": [] })).kit::<Tides>();
    assert!(draft.codes().is_empty());
    let unlisted = draft.edit("game.json", |game| game["kits"] = json!(["kit.core", "kit.actors"]));
    assert!(only(&unlisted).fix.unwrap().contains("kit.tides"));
    assert_eq!(with(json!({ "size": 9 })).kit::<Tides>().codes(), ["field.missing"]);
}

/// The yard, on a sea that is at 1 m now and at 3 m at high tide.
fn bay() -> Draft {
    let sea = json!({ "low": 1, "high": 3, "color": "#123456" });
    (yard().kit::<Tides>().document("seas/bay.sea.json", "Sea", "sea.bay", sea))
        .edit("scenes/yard.scene.json", |scene| scene["sea"] = "sea.bay".into())
        .arch("raft", json!({ "floats": { "draft": 0 } }))
}

#[test]
fn its_listener_floats_a_thing_on_the_tick_that_it_is_spawned() {
    let spawn = json!({ "spawn": { "arch": "arch.raft", "at": [5, 0, 5], "id": "raft" } });
    assert_eq!(bay().at_tick(5, json!([spawn])).after(5).pos("raft").y, 1.0);
}

#[test]
fn its_sequence_runs_the_water_up_and_back_across_a_save() {
    let raft = json!({ "id": "raft", "arch": "arch.raft", "at": [5, 0, 5] });
    let steps = json!([{ "id": "break", "wave": { "to": 1 } }]);
    let mut play = bay().entity(raft).opening(steps).after(31).reloaded();
    assert!(play.pos("raft").y > 2.9);
    assert_eq!(play.run_to(70).pos("raft").y, 1.0);
}

#[test]
fn it_is_verified_like_any_other() {
    let found = verify(flats().sim.game(), &Options::idle(200));
    found.assert_clean();
    assert_eq!(found.tried[0].skips, 180);
}

#[test]
fn its_view_draws_the_water_and_its_option_stills_it() {
    let has_water_at_rest = |swell| {
        let (sim, mut settings) = (flats().run_to(200).sim.clone(), Settings::default());
        settings.set(sim.game(), "swell", swell).unwrap();
        let mut app = App::new(sim, settings);
        let mut water = app.draw([160, 90]).meshes.batches();
        let water = water.find(|batch| batch.mesh().vertices()[0].water > 0.0).unwrap();
        water.instances()[0].transform.translation.y == 0.75
    };
    assert_eq!([has_water_at_rest("off"), has_water_at_rest("on")], [true, false]);
}

#[test]
fn its_documents_are_checked_by_their_types_and_by_its_own_check() {
    let sea = json!({ "low": 0, "high": 1, "color": "#123456" });
    let draft = yard().kit::<Tides>().document("seas/bay.sea.json", "Sea", "sea.bay", sea);
    let ship = |floats| draft.clone().arch("ship", json!({ "floats": floats })).codes();
    assert!(ship(json!({ "draft": 0.5 })).is_empty());
    assert_eq!(ship(json!({ "draft": 4 })), ["tides.stranded"]);
    assert_eq!(ship(json!({ "draff": 0.5 })), ["field.unknown"]);
    let lost = draft.edit("scenes/yard.scene.json", |scene| scene["sea"] = "sea.bya".into());
    assert_eq!(lost.codes(), ["document.unknown"]);
}

#[test]
fn all_that_it_adds_is_in_the_schemas() {
    let schemas = kits().schemas();
    let of = |name| &schemas.iter().find(|(kind, _)| kind.name == name).unwrap().1;
    assert_eq!(of("Sea")["required"], json!(["kind", "id", "low", "high", "color"]));
    for (kind, field) in [
        ("Scene", "/properties/sea"),
        ("Map", "/properties/flats"),
        ("Archetype", "/properties/floats"),
        ("Timeline", "/$defs/Step/properties/surge"),
        ("Timeline", "/$defs/Action/properties/set_tide"),
    ] {
        assert_eq!(of(kind).pointer(field).unwrap()["x-kit"], "kit.tides");
    }
}

#[test]
fn each_of_our_kits_works_with_core_alone() {
    let parts = [
        ("kit.actors", json!("actors"), "actor"),
        ("kit.platformer", json!("platformer"), "body"),
        ("kit.world_tiles", Json::Null, "props"),
        ("kit.vfx", Json::Null, "props"),
    ];
    for (kit, plays, block) in parts {
        let draft = yard()
            .edit("game.json", |game| game["kits"] = json!(["kit.core", kit]))
            .edit("scenes/yard.scene.json", |scene| scene["play"] = plays.clone())
            .arch("hero", json!({ "player": true, block: {} }))
            .opening(json!([{ "id": "look", "camera": { "shake": 1, "secs": 0.1 } }]));
        let mut play = draft.play();
        let shaken = gw(&draft.on_disk(), "run . --ticks 2").report()["shake"].as_f64() > Some(0.0);
        assert_eq!(shaken, kit == "kit.vfx");
        play.run_to(10).hold("right", Ticks(30));
        assert_eq!(play.pos("hero").x > 0.5, !plays.is_null(), "{kit}");

        let mut app = App::new(play.sim, Settings::default());
        let frame = app.draw([160, 90]);
        assert!(frame.camera_2d.is_some() || frame.meshes.batches().count() > 0, "{kit}");
    }
}

/// A camera that looks straight down, and an animated player that is drawn as the point to reveal.
#[derive(Clone, Default)]
struct Overhead {
    shots: ShotResolver,
    target: Follower,
    player: Option<Animator>,
}

impl Kit for Overhead {
    const ID: &str = "kit.overhead";

    fn register(kit: &mut Registry) {
        kit.view(Self::default);
    }
}

impl View for Overhead {
    const LAYER: Layer = Layer::Effects;

    fn tick(&mut self, sight: &Sight<'_>, _: &mut Audio) {
        let shot = self.shots.resolve(sight);
        self.target.follow_shot(&shot, shot.target().or_else(|| Some(shot.stand_in()?.pos)), 5.0);
        let Some(player) = shot.player else { return };
        let animator = self.player.get_or_insert_with(|| Animator::new(player.id(), player.pos));
        animator.move_to(player.pos, 1.0);
        animator.play(AnimationState::Idle);
    }

    fn draw(&mut self, _: &Sight<'_>, moment: Moment, frame: &mut Frame) {
        frame.camera = Camera::orbiting(self.target.at(moment).unwrap(), 0.0, 90.0, 10.0);
        frame.reveal = self.player.as_ref().map(|player| player.feet(moment));
    }
}

#[test]
fn a_kits_own_camera_obeys_a_camera_step_as_ours_do() {
    let seen = |cut| {
        let look = json!({ "id": "look", "camera": { "at": [20, 0, 0], "cut": cut, "secs": 2 } });
        let play = yard().kit::<Overhead>().opening(json!([look])).play();
        let mut app = App::new(play.sim, Settings::default());
        (0..5).for_each(|_| app.step(Input::default()).unwrap());
        let frame = app.draw([160, 90]);
        assert_eq!(frame.reveal, Some(Vec3::ZERO), "the hero is at the origin");
        frame.camera.target
    };
    assert_eq!(seen(true), Vec3::X * 20.0);
    assert!(seen(false).x < 5.0, "without a cut, it eases there");
}
