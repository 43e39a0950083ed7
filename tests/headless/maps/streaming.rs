//! What `kit.world_tiles` puts in a frame.

use std::sync::{Arc, Weak};

use glam::{Vec2, Vec3, Vec3Swizzles, vec2};
use gw_app::App;
use gw_core::cells_between;
use gw_frame::{Frame, Mesh, Settings};
use gw_map_land::Land;
use gw_sim::{Input, Phase};

use super::*;

const SIZE_PX: [u32; 2] = [1280, 720];
const ASPECT: f32 = 16.0 / 9.0;

fn watch(play: &Play) -> App {
    App::new(play.sim.clone(), Settings::default())
}

fn wait(app: &mut App, ticks: u32) {
    (0..ticks).for_each(|_| app.step(Input::default()).unwrap());
}

/// The chunks' ground: dry meshes that are broader than any model.
fn grounds(frame: &Frame) -> impl Iterator<Item = &Arc<Mesh>> {
    let meshes = frame.meshes.batches().map(|batch| batch.mesh());
    meshes.filter(|mesh| {
        mesh.bounds().size().xz().min_element() > 15.0 && mesh.vertices()[0].water == 0.0
    })
}

fn ground_under(frame: &Frame, at: Vec2) -> Option<&Arc<Mesh>> {
    grounds(frame).find(|mesh| {
        mesh.bounds().min.xz().cmple(at).all() && mesh.bounds().max.xz().cmpge(at).all()
    })
}

#[track_caller]
fn assert_no_hole(frame: &Frame, land: &Land, when: &str) {
    let camera = frame.camera;
    for point in cells_between([-4, -4].into(), [4, 4].into()) {
        let ray = camera.ray(point.as_vec2() / 4.0, ASPECT);
        for y in land.height_range() {
            let depth_m = (y - camera.eye.y) / ray.y;
            let at = (camera.eye + ray * depth_m).xz();
            let is_seen = (0.0..frame.atmosphere.haze_end_m).contains(&depth_m);
            // What lies under the ray is in the picture if the ray has not yet met the ground there.
            let is_open = (land.ground_y(at) - y).abs() < 1.5;
            assert!(
                !(is_seen && is_open) || ground_under(frame, at).is_some(),
                "{when}: a hole at {at}"
            );
        }
    }
}

/// Every shadow-casting thing near enough to the picture's middle to matter must be in the frame.
#[track_caller]
fn assert_nothing_missing(frame: &Frame, land: &Land, when: &str) {
    let (middle, to_sun) = (frame.camera.target.xz(), frame.atmosphere.to_sun);
    let frustum = frame.camera.frustum(ASPECT, frame.atmosphere.haze_end_m);
    for thing in land.things(middle - 30.0, middle + 30.0, |prop| prop.casts_shadow) {
        let prop = &land.props()[thing.prop];
        let Some(model) = prop.model.as_ref() else { continue };
        let (foot, height_m) = (land.foot(&thing), model.bounds().max.y * thing.size);
        let top = foot + Vec3::Y * height_m;
        let marks = [foot, top, top - to_sun * height_m / to_sun.y];
        if marks.iter().any(|&mark| frustum.touches(&gw_frame::Bounds::around([mark]))) {
            let batch =
                frame.meshes.batches().find(|batch| Arc::ptr_eq(batch.mesh(), &model.meshes()[0]));
            let mut drawn = batch.iter().flat_map(|batch| batch.instances());
            assert!(
                drawn.any(|each| Vec3::from(each.transform.translation) == foot),
                "{when}: {foot}"
            );
        }
    }
}

#[test]
fn no_frame_of_the_title_or_the_opening_has_a_hole_or_lacks_a_tree() {
    for (phase, ticks) in [(Phase::Title, 2), (Phase::Play, 400)] {
        let play = thornwick(phase);
        let (land, mut app) = (ground(&play).map().unwrap().get::<Land>().unwrap(), watch(&play));
        for tick in 0..ticks {
            let (frame, when) = (app.draw(SIZE_PX), format!("{phase:?} {tick}"));
            assert_no_hole(frame, land, &when);
            if tick % 5 == 0 {
                assert_nothing_missing(frame, land, &when);
            }
            wait(&mut app, 1);
        }
    }
}

#[test]
fn no_frame_after_a_skip_has_a_hole() {
    let play = thornwick(Phase::Play);
    let land = ground(&play).map().unwrap().get::<Land>().unwrap();
    let confirm = gw_app::Presses::parse(play.sim.game(), &["1=confirm".to_owned()]).unwrap();
    for skip in [2, 5, 12, 30, 149, 153, 160, 175, 250, 320, 359] {
        let mut app = watch(&play);
        wait(&mut app, skip - 1);
        app.step(confirm.input_at(gw_sim::Tick(1))).unwrap();
        assert!(gw_core::has_control(app.sim().state()));
        for after in 0..45 {
            assert_no_hole(app.draw(SIZE_PX), land, &format!("{after} after a skip at {skip}"));
            wait(&mut app, 1);
        }
    }
}

#[test]
fn a_small_land_keeps_its_chunks_but_draws_only_those_in_view() {
    let mut app = watch(&thornwick(Phase::Play));
    wait(&mut app, 100);
    let shrine = Arc::downgrade(ground_under(app.draw(SIZE_PX), vec2(10.0, -68.0)).unwrap());
    assert!(ground_under(app.draw(SIZE_PX), Vec2::ZERO).is_none());
    wait(&mut app, 40);
    assert!(
        shrine.ptr_eq(&Arc::downgrade(ground_under(app.draw(SIZE_PX), vec2(10.0, -68.0)).unwrap()))
    );
    wait(&mut app, 300);
    // A frame holds its meshes until the one after it.
    app.draw(SIZE_PX);
    assert!(ground_under(app.draw(SIZE_PX), Vec2::ZERO).is_some());
    assert!(ground_under(app.draw(SIZE_PX), vec2(10.0, -68.0)).is_none());
    assert!(shrine.upgrade().is_some());
}

#[test]
fn a_small_land_is_built_whole_and_kept_indoors_so_that_a_door_to_its_far_side_builds_nothing() {
    let go = |scene: &str| json!([{ "travel": { "scene": scene, "place": "door" } }]);
    let draft = field(json!({ "origin": [-60, -150], "rows": vec![".".repeat(120); 160] }))
        .edit("game.json", |game| {
            game["kits"].as_array_mut().unwrap().push("kit.world_tiles".into())
        })
        .edit("scenes/yard.scene.json", |yard| yard["places"]["door"] = json!([0, 0, -80]))
        .scene("room", json!({ "places": { "door": [0, 0, 0] }, "entities": [] }))
        .at_tick(600, go("scene.room"))
        .at_tick(610, go("scene.yard"));
    let mut app = watch(&draft.after(1));
    let chunk_bytes = size_of_val(grounds(app.draw(SIZE_PX)).next().unwrap().vertices());
    while app.sim().played_tick().0 < 605 {
        wait(&mut app, 1);
        app.draw(SIZE_PX);
    }
    assert_eq!(app.sim().state().scene().as_str(), "scene.room");
    wait(&mut app, 10);
    let allocated = allocation_counter::measure(|| _ = app.draw(SIZE_PX)).bytes_total as usize;
    assert!(ground_under(app.draw(SIZE_PX), vec2(0.0, -80.0)).is_some());
    assert!(allocated < chunk_bytes, "{allocated} bytes");
}

#[test]
fn a_prepared_land_shows_the_same_and_leaves_the_first_cut_nothing_to_build() {
    let [mut plain, mut prepared] = [(); 2].map(|()| watch(&thornwick(Phase::Play)));
    prepared.prepare();
    for app in [&mut plain, &mut prepared] {
        wait(app, 100);
        app.draw(SIZE_PX);
        wait(app, 300);
    }
    let chunk_bytes = size_of_val(grounds(plain.draw(SIZE_PX)).next().unwrap().vertices());
    let allocated = allocation_counter::measure(|| _ = prepared.draw(SIZE_PX)).bytes_total;
    assert!((allocated as usize) < 2 * chunk_bytes, "{allocated} bytes");
    let [plain, prepared] = [&mut plain, &mut prepared]
        .map(|app| ground_under(app.draw(SIZE_PX), Vec2::ZERO).unwrap().vertices());
    assert!(plain == prepared);
}

/// The field under a camera that flies off at half a metre a tick.
fn flight() -> App {
    let steps = json!([
        { "id": "start", "camera": { "at": [0, 0, 0], "secs": 0.1, "cut": true } },
        { "id": "north", "camera": { "at": [0, 0, -60], "secs": 2, "ease": "linear" } },
        { "id": "aslant", "camera": { "at": [48, 0, -96], "secs": 2, "ease": "linear" } },
    ]);
    let draft = bridged().edit("game.json", |game| {
        game["kits"].as_array_mut().unwrap().push("kit.world_tiles".into())
    });
    watch(&draft.opening(steps).after(1))
}

#[test]
fn a_flight_meets_only_chunks_that_were_built_before_and_lets_them_go() {
    let (mut app, mut known) = (flight(), Vec::<Weak<Mesh>>::new());
    for tick in 0..240 {
        let frame = app.draw(SIZE_PX);
        let frustum = frame.camera.frustum(ASPECT, frame.atmosphere.haze_end_m);
        for mesh in grounds(frame) {
            if !known.iter().any(|known| known.as_ptr() == Arc::as_ptr(mesh)) {
                assert!(tick == 0 || !frustum.touches(&mesh.bounds()), "late at {tick}");
                known.push(Arc::downgrade(mesh));
            }
        }
        wait(&mut app, 1);
    }
    assert!(app.draw(SIZE_PX).camera.target.z < -80.0);
    let freed = known.iter().filter(|mesh| mesh.strong_count() == 0).count();
    assert!(freed > known.len() / 5, "{freed} of {}", known.len());
}

#[test]
fn no_frame_of_a_flight_builds_as_much_as_a_whole_chunk_and_a_half() {
    let mut app = flight();
    let chunk_bytes = size_of_val(grounds(app.draw(SIZE_PX)).next().unwrap().vertices());
    let kept_bytes = |_| {
        wait(&mut app, 1);
        allocation_counter::measure(|| _ = app.draw(SIZE_PX)).bytes_current
    };
    let most = (0..240).map(kept_bytes).max().unwrap() as usize;
    assert!((chunk_bytes / 2..chunk_bytes * 3 / 2).contains(&most), "{most} of {chunk_bytes}");
}

#[test]
fn the_height_underfoot_is_that_of_the_triangles_drawn() {
    let play = field(json!({ "rolling": { "height": 2, "across": 4 } }))
        .edit("game.json", |game| {
            game["kits"].as_array_mut().unwrap().push("kit.world_tiles".into())
        })
        .after(1);
    let mut app = watch(&play);
    let mesh = ground_under(app.draw(SIZE_PX), vec2(-3.0, -3.0)).unwrap();
    for corners in mesh.indices().chunks(3) {
        let middle =
            corners.iter().map(|&index| mesh.vertices()[index as usize].position).sum::<Vec3>()
                / 3.0;
        assert!((ground(&play).height(middle) - middle.y).abs() < 1e-4, "{middle}");
    }
}

#[test]
fn scattered_trunks_block_where_they_stand_and_nowhere_else() {
    let scatter = json!([{ "props": ["post"], "every": 4, "share": 0.6, "size": [0.5, 1] }]);
    let play = field(json!({}))
        .edit(MAP, |map| map["land"]["grounds"]["grass"]["scatter"] = scatter)
        .play();
    let ground = ground(&play);
    let trunks: Vec<_> = ground
        .map()
        .unwrap()
        .get::<Land>()
        .unwrap()
        .things(Vec2::splat(-12.0), Vec2::splat(12.0), |_| true)
        .collect();
    assert!(trunks.len() > 10);
    for at in cells_between([-36, -36].into(), [36, 36].into()).map(|cell| cell.as_vec2() / 4.0) {
        let touches = trunks.iter().any(|trunk| trunk.at.distance(at) < trunk.size + RADIUS_M);
        assert_eq!(ground.is_blocked(flat(at), RADIUS_M), touches, "{at}");
    }
}

#[test]
fn the_wood_is_darker_and_closer_than_the_village() {
    let mut app = watch(&thornwick(Phase::Play));
    let [wood, village] = [100, 300].map(|ticks| {
        wait(&mut app, ticks);
        app.draw(SIZE_PX).atmosphere
    });
    assert!(wood.sun.g < village.sun.g && wood.haze_end_m < village.haze_end_m);
}

#[test]
fn the_hash_does_not_depend_on_the_kit_or_on_drawing() {
    let drawn = bridged().edit("game.json", |game| {
        game["kits"].as_array_mut().unwrap().push("kit.world_tiles".into())
    });
    let mut app = watch(drawn.play().hold("right", Ticks(60)));
    for _ in 0..10 {
        assert!(grounds(app.draw(SIZE_PX)).count() > 0);
        wait(&mut app, 1);
    }
    assert_eq!(
        app.sim().snapshot().unwrap().hash(),
        bridged().play().hold("right", Ticks(60)).run_to(70).hash()
    );
}
