//! What a take measures, and what it can say of its playhead.

use glam::{UVec2, Vec2, Vec3};
use gw_app::App;
use gw_core::{Ground, regions_of, waits_of};
use gw_director::{Session, Verdict, ground_at};
use gw_frame::{Camera2d, Frame, Ui};
use gw_sim::{Id, Input, Phase};

use super::*;

const SIZE_PX: UVec2 = UVec2::new(320, 180);

fn session(draft: &Draft) -> Session {
    Session::new(finder(draft), <_>::default(), None).unwrap()
}

fn verdicts(take: &mut Take) -> Vec<Verdict> {
    take.verify();
    eventually(|| take.verdicts().into_iter().collect())
}

#[test]
fn each_bar_is_as_long_as_its_step_really_took_and_knows_its_line() {
    let draft = scene("Gone!");
    let take = take(&draft, "tl.opening");
    let bars: Vec<_> =
        take.bars().iter().map(|it| (it.id.as_str(), it.begins..it.ends, it.lane)).collect();
    let expected = [
        ("both", 0..60, 0),
        ("line", 0..60, 1),
        ("walk", 0..30, 2),
        ("gift", 60..60, 0),
        ("rest", 60..90, 0),
    ];
    assert_eq!(bars, expected);

    let text = std::fs::read_to_string(draft.on_disk().path().join(OPENING)).unwrap();
    let brace = text.lines().position(|line| line.contains("\"gift\"")).unwrap();
    assert_eq!(take.place_of(&take.bars()[3]), format!("{OPENING}:{brace}"));
}

#[test]
fn the_camera_at_the_playhead_is_where_a_player_sees_it() {
    let sim = thornwick(Phase::Play).sim;
    let mut finder = ApproachFinder::new(sim.game().clone(), None);
    let mut take = Take::of("tl.intro", &mut finder, &<_>::default()).unwrap();
    let mut app = App::new(sim, <_>::default());
    let mut seen = |_| app.step(Input::default()).map(|()| app.draw(SIZE_PX).camera).unwrap();
    let seen: Vec<_> = (0..=take.last()).map(&mut seen).collect();
    assert_ne!(seen[10], seen[200]);

    let mut frame = Frame::default();
    for tick in [200, 10, take.last(), 0, 155, 154, 170] {
        take.seek(tick);
        take.draw(SIZE_PX, &mut frame);
        assert_eq!(frame.camera, seen[tick], "tick {tick}");
    }
}

#[test]
fn a_timeline_is_reached_by_a_tour_by_a_save_or_where_the_game_stands() {
    let on_tick = |tick: u64| json!({ "on": "tick", "where": format!("game.tick == {tick}"), "cutscene": true, "steps": [wait("a", 5)] });
    let draft = scene("Gone!").timeline("soon", on_tick(700)).timeline("later", on_tick(3700));
    let first_tick = |take: &Take| take.sim().state().tick().0;
    assert_eq!(first_tick(&take(&draft, "tl.soon")), 700, "as `gw verify` gets there");
    assert_eq!(first_tick(&take(&draft, "tl.later")), 2, "with no way to it, it is started");

    let tour = json!({ "steps": [{ "wait": { "ticks": 3800 } }] });
    let toured = draft.clone().document("tours/long.tour.json", "Tour", "tour.long", tour);
    assert_eq!(first_tick(&take(&toured, "tl.later")), 3700);

    let saved = draft.after(3650).sim;
    let mut finder = ApproachFinder::new(saved.game().clone(), saved.save().ok());
    assert_eq!(first_tick(&Take::of("tl.later", &mut finder, &<_>::default()).unwrap()), 3700);

    let mut session = session(&draft);
    session.take_mut().unwrap().seek(70);
    session.start_here(&Id::new("tl.later"));
    let here = Play::from(session.take().unwrap().sim().clone());
    assert_eq!((here.tick(), here.var("n"), here.is_running("tl.later")), (72, json!(5), true));
}

#[test]
fn the_strip_is_red_just_where_a_skip_differs_and_skip_here_says_how() {
    let mut sound = take(&scene("Gone!"), "tl.opening");
    assert_eq!((verdicts(&mut sound), sound.skip_here()), (vec![Verdict::Sound; 90], Some(vec![])));

    let asks = json!({ "on": "timeline.done", "where": "event.skipped", "do": [add("var.m", 1)] });
    let mut take = take(&scene("Gone!").rule(asks), "tl.opening");
    assert_eq!(verdicts(&mut take), vec![Verdict::Flawed; 90]);
    take.seek(9);
    let told = format!("{:#}", take.skip_here().unwrap()[0]);
    assert!(told.contains("var.m is 0 when watched and 1 when skipped"), "{told}");
    take.seek(100);
    assert_eq!(take.skip_here(), None);
}

#[test]
fn an_until_says_what_it_read_and_a_timeline_why_it_did_not_start() {
    let cond = "abs(var.n) > entity('maren').hp or exists('hero') and var.word == 'x'";
    let rich = json!({ "on": "ping", "where": "var.n >= tune.price", "steps": [] });
    let draft = yard()
        .opening(json!([wait("a", 3), { "id": "b", "do": [emit("ping")] }, { "id": "c", "until": { "cond": cond, "timeoutSec": 1 } }]))
        .timeline("rich", rich)
        .timeline("deaf", json!({ "on": "pong", "steps": [] }));
    let mut take = take(&draft, "tl.opening");
    take.seek(20);
    let [(step, why)] = &waits_of(take.sim().game(), take.sim().state())[..] else { panic!() };
    let read =
        "var.n is 0 and entity('maren').hp is 5 and exists('hero') is true and var.word is ''";
    assert_eq!((step.id.as_str(), why), ("c", &format!("`{cond}`, where {read}")));

    let needs = "ping did not start it: it needs `var.n >= tune.price`, where var.n is 0 and tune.price is 7";
    let expected = [
        (Id::new("tl.rich"), Some(3), needs.into()),
        (Id::new("tl.deaf"), None, "it waits for pong".into()),
    ];
    assert_eq!(take.unstarted(), expected);
}

#[test]
fn another_answer_takes_the_scene_again() {
    let choice = |id, amount| json!({ "id": id, "text": id, "steps": [{ "id": format!("on_{id}"), "do": [add("var.n", amount)] }] });
    let ask = json!({ "id": "ask", "ask": { "text": "Well?", "choices": [choice("yes", 1), choice("no", 2)] } });
    let mut session = session(&yard().opening(json!([ask])));
    let mut ends = Vec::new();
    for answer in [0, 1] {
        session.answer(0, answer);
        let take = session.take_mut().unwrap();
        take.seek(usize::MAX);
        assert_eq!(Vec::from_iter(take.questions()), [("Well?", 2, answer)]);
        ends.push(Play::from(take.sim().clone()).var("n"));
    }
    assert_eq!(ends, [1, 2]);
}

#[test]
fn a_click_finds_the_ground_that_is_shown_there() {
    let play = { thornwick(Phase::Play).run_to(400).sim.clone() };
    let ground = Ground::of(play.game(), play.state());
    let mut frame = App::new(play.clone(), <_>::default()).draw(SIZE_PX).clone();
    frame.shake = Vec2::new(0.02, -0.01);
    let clicked = |frame: &Frame, point: Vec3| {
        let fraction = frame.project(point, SIZE_PX).unwrap() / Ui::screen_size(SIZE_PX);
        ground_at(frame, ground, (fraction * 2.0 - 1.0) * Vec2::new(1.0, -1.0), 16.0 / 9.0).unwrap()
    };
    let near = frame.camera.target + Vec3::new(3.0, -50.0, 1.0);
    assert!(clicked(&frame, ground.lift(near)).distance(ground.lift(near)) < 0.01);

    for (is_above, point) in [(false, Vec3::new(3.0, 2.0, 0.0)), (true, Vec3::new(3.0, 0.0, 2.0))] {
        frame.camera_2d.insert(Camera2d::default()).is_above = is_above;
        assert_near(clicked(&frame, point), point);
    }
}

#[test]
fn a_region_is_drawn_by_the_twelve_edges_of_its_box() {
    let regions = json!({ "pen": { "min": [0, 0, 0], "max": [1, 2, 3] } });
    let play = yard().edit("scenes/yard.scene.json", |scene| scene["regions"] = regions).after(1);
    let [(name, edges)] = &regions_of(play.sim.game(), play.state())[..] else { panic!() };
    let length_m: f32 = edges.iter().map(|[from, to]| from.distance(*to)).sum();
    assert_eq!((name.as_str(), edges.len(), length_m), ("pen", 12, 24.0));
}
