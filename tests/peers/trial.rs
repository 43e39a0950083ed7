//! The command line and the clocks. Both programs include this file, so that they are timed alike.

use std::fs;
use std::time::{Duration, Instant};

use crate::scene::Scene;

const USAGE: &str = "give nothing, for a window, or: sprites|meshes WIDTHxHEIGHT FRAMES [PICTURE]";
/// Frames that are not timed, in which buffers grow and the last pipelines are built.
const WARMING_FRAMES: u32 = 8;
const LONGEST_START: Duration = Duration::from_secs(30);

/// An engine that draws a scene with no window.
pub trait Engine {
    fn start(scene: Scene, size_px: [u32; 2]) -> Self;
    /// Moves the crowd by a tick, submits its picture, and sleeps until that is drawn.
    fn frame(&mut self);
    /// Does the same, and reads the picture back as rows of RGBA.
    fn capture(&mut self) -> Vec<u8>;
    fn adapter_name(&self) -> String;
    fn write(path: &str, size_px: [u32; 2], rgba: &[u8]);
}

/// Runs the trial that the command line asks for, and prints its figures in microseconds.
pub fn run<E: Engine>() {
    let began = Instant::now();
    let args = Vec::from_iter(std::env::args().skip(1));
    let (scene, size_px, frames) = parse(&args).expect(USAGE);

    let mut engine = E::start(scene, size_px);
    let mut ticks = 1;
    while !shows_a_crowd(&engine.capture()) {
        assert!(began.elapsed() < LONGEST_START, "the crowd was never drawn");
        ticks += 1;
    }
    println!("start {}", began.elapsed().as_micros());
    println!("adapter {}", engine.adapter_name());

    if frames > 0 {
        (ticks..WARMING_FRAMES).for_each(|_| engine.frame());
        let before = clocks(began);
        (0..frames).for_each(|_| engine.frame());
        for ((name, after), (_, before)) in clocks(began).into_iter().zip(before) {
            println!("{name} {}", ((after - before) / frames).as_micros());
        }
    }
    if let Some(path) = args.get(3) {
        E::write(path, size_px, &engine.capture());
    }
}

fn parse(args: &[String]) -> Option<(Scene, [u32; 2], u32)> {
    let [scene, size, frames, ..] = args else { return None };
    let scene = match scene.as_str() {
        "sprites" => Scene::Sprites,
        "meshes" => Scene::Meshes,
        _ => return None,
    };
    let (width, height) = size.split_once('x')?;
    Some((scene, [width.parse().ok()?, height.parse().ok()?], frames.parse().ok()?))
}

/// An engine may draw nothing, or the ground alone, while its shaders load. Only a crowd is red.
fn shows_a_crowd(rgba: &[u8]) -> bool {
    rgba.chunks_exact(4).any(|pixel| pixel[0] > pixel[1].saturating_add(16))
}

/// The wall's clock, and the CPU time of the engine's threads and of all threads, on Linux.
fn clocks(began: Instant) -> [(&'static str, Duration); 3] {
    let [mut engine, mut all] = [Duration::ZERO; 2];
    for thread in fs::read_dir("/proc/self/task").unwrap().map(Result::unwrap) {
        let read = |file| fs::read_to_string(thread.path().join(file)).unwrap();
        let nanos = read("schedstat").split(' ').next().unwrap().parse().unwrap();
        all += Duration::from_nanos(nanos);
        // Bevy's workers are in pools. Any other thread but the first is the driver's.
        if *thread.file_name() == *std::process::id().to_string() || is_in_pool(&read("comm")) {
            engine += Duration::from_nanos(nanos);
        }
    }
    [("frame", began.elapsed()), ("engine_cpu", engine), ("all_cpu", all)]
}

fn is_in_pool(name: &str) -> bool {
    ["Compute Task", "Async Compute", "IO Task"].iter().any(|pool| name.starts_with(pool))
}
