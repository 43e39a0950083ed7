//! Thornwick's village and its last fight: a tick, a route, a frame's making and its drawing, and memory.
#![expect(clippy::unwrap_used, reason = "a benchmark fails by panicking")]

use divan::Bencher;
use divan::counter::ItemsCount;
use gamewright::proof::{Options, cutscenes_reached};
use glam::{UVec2, Vec3};
use gw_app::App;
use gw_core::{ATTACK, Ground};
use gw_frame::{Quality, Settings};
use gw_render::Renderer;
use gw_sim::{Files, Input, InputAction, Phase, Sim};

const SIZE: UVec2 = UVec2::new(1280, 720);
/// From the south lane to the shrine.
const ACROSS: [Vec3; 2] = [Vec3::new(0.0, 0.0, 16.0), Vec3::new(10.0, 0.0, -63.0)];

/// The game a little after its opening, with the villagers on their rounds.
fn village() -> Sim {
    let files = Files::folder(concat!(env!("CARGO_MANIFEST_DIR"), "/../games/thornwick"));
    let mut sim = Sim::new(gw_sim::load(&files, &gamewright::kits()).game.unwrap(), Phase::Play);
    (0..700).for_each(|_| sim.step(Input::default()).unwrap());
    sim
}

/// The busiest moment: both wardens are up, and have begun to strike.
fn fight() -> Sim {
    let reached = cutscenes_reached(village().game(), &Options::default());
    let mut sim =
        reached.into_iter().find(|start| start.timeline.as_str() == "tl.wardens").unwrap().sim;
    while !gw_core::has_control(sim.state()) {
        sim.step(Input::default()).unwrap();
    }
    sim
}

fn seen() -> App {
    watching(village())
}

fn watching(sim: Sim) -> App {
    let mut app = App::new(sim, Settings::default());
    (0..60).for_each(|_| app.step(Input::default()).unwrap());
    app.draw(SIZE);
    app
}

/// With no window, and the hero walking a square on the green.
#[divan::bench(sample_count = 30)]
fn ticks(bencher: Bencher) {
    const TICKS: usize = 6000;
    let sides = [InputAction::RIGHT, InputAction::UP, InputAction::LEFT, InputAction::DOWN];
    let mut sim = village();
    bencher.counter(ItemsCount::new(TICKS)).bench_local(|| {
        (0..TICKS)
            .for_each(|tick| sim.step(Input::default().holding(sides[tick / 30 % 4])).unwrap());
    });
}

#[divan::bench(sample_count = 30, sample_size = 1)]
fn ticks_of_the_fight(bencher: Bencher) {
    const TICKS: usize = 240;
    let sim = fight();
    let steps = |sim: &mut Sim| (0..TICKS).for_each(|_| sim.step(Input::default()).unwrap());
    bencher.counter(ItemsCount::new(TICKS)).with_inputs(|| sim.clone()).bench_local_refs(steps);
}

#[divan::bench(sample_count = 200, sample_size = 1)]
fn frame_of_the_fight_built(bencher: Bencher) {
    build_frames(bencher, watching(fight()));
}

fn route(sim: &Sim) -> Vec<Vec3> {
    Ground::of(sim.game(), sim.state()).route(ACROSS[0], ACROSS[1], 0.45)
}

#[divan::bench]
fn route_across_the_map(bencher: Bencher) {
    let sim = village();
    assert_eq!(route(&sim).last().map(|end| end.with_y(0.0)), Some(ACROSS[1]));
    bencher.bench_local(|| route(&sim));
}

/// The first over land that no route has crossed, which also works out where one can walk there.
#[divan::bench(sample_count = 10, sample_size = 1)]
fn route_across_the_map_first_time(bencher: Bencher) {
    bencher.with_inputs(village).bench_local_refs(|sim| route(sim));
}

/// A tick of the game and its views, and the frame that they make.
#[divan::bench]
fn frame_built(bencher: Bencher) {
    build_frames(bencher, seen());
}

fn build_frames(bencher: Bencher, mut app: App) {
    bencher.bench_local(|| {
        app.step(Input::default()).unwrap();
        app.draw(SIZE);
    });
}

/// Culling, uploading and recording, drawn very small so that the rasteriser takes no core away.
#[divan::bench(sample_count = 30, sample_size = 1)]
fn frame_submitted(bencher: Bencher) {
    let frame = seen().draw(SIZE).clone();
    let renderer = std::cell::RefCell::new(Renderer::offscreen(Some(Quality::Low)).unwrap());
    let idle = || renderer.borrow().wait().unwrap();
    bencher
        .with_inputs(idle)
        .bench_local_values(|()| renderer.borrow_mut().submit(&frame, SIZE / 20).unwrap());
}

#[divan::bench(sample_count = 10, sample_size = 1)]
fn frame_drawn_at_high_quality(bencher: Bencher) {
    let (frame, mut renderer) =
        (seen().draw(SIZE).clone(), Renderer::offscreen(Some(Quality::High)).unwrap());
    let mut draw = || renderer.submit(&frame, SIZE).and_then(|()| renderer.wait()).unwrap();
    draw();
    bencher.bench_local(draw);
}

fn memory(field: &str) -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    status
        .lines()
        .find_map(|line| line.strip_prefix(field))
        .map_or("not known on this system", str::trim)
        .into()
}

/// Plays the walk from the green to the wood first, so that the peak is the game's and no benchmark's.
fn main() {
    let (mut app, mut renderer) = (seen(), Renderer::offscreen(None).unwrap());
    renderer.capture(app.draw(SIZE), SIZE).unwrap();
    let stats = renderer.stats();
    println!("{}, {} quality", renderer.adapter_name(), renderer.quality());
    println!("the green: {} draw calls, {} triangles", stats.draw_calls, stats.triangles);
    for _ in 0..10 {
        (0..90).for_each(|_| app.step(Input::default().holding(InputAction::UP)).unwrap());
        renderer.capture(app.draw(SIZE), SIZE).unwrap();
    }
    println!("peak memory: {}", memory("VmHWM:"));
    drop((app, renderer));

    let mut app = watching(fight());
    for minute in 1..=60 {
        for tick in 0..3600 {
            let held = [InputAction::UP, ATTACK, InputAction::CONFIRM][tick / 20 % 3];
            app.step(Input::default().holding(held)).unwrap();
            app.draw(SIZE);
        }
        if minute % 20 == 0 {
            println!("memory after {minute} minutes at the shrine: {}", memory("VmRSS:"));
        }
    }
    divan::main();
}
