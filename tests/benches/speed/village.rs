//! Thornwick's village at 1280×720 and low quality, on the adapter that there is.

use std::time::Duration;

use glam::UVec2;
use gw_app::App;
use gw_frame::{Quality, Settings};
use gw_render::Renderer;
use gw_sim::{Files, Input, InputAction, Phase, Sim};

use crate::measure::{REAL_GPU_SIZES_PX, TICK, path, timed};
use crate::row::Row;

const SIZE_PX: UVec2 = UVec2::new(1280, 720);
const FRAMES_A_SECOND: u32 = 30;
const TICKS_A_FRAME: u32 = gw_sim::TICKS_PER_SECOND / FRAMES_A_SECOND;
/// By then the opening is over, and the villagers are on their rounds.
const FIRST_TICK: u32 = 700;
/// The hero walks a square on the green, with this many frames to a side.
const SIDES: [InputAction; 4] =
    [InputAction::RIGHT, InputAction::UP, InputAction::LEFT, InputAction::DOWN];
const FRAMES_A_SIDE: usize = 15;
/// Some of the sizes at which a window draws the world. The aim is for the second.
const SCALES: [f32; 3] = [1.0, 2.0 / 3.0, 0.5];

pub fn rows() -> Vec<Row> {
    let rows = SCALES.map(|scale| {
        let mut renderer = Renderer::offscreen(Some(Quality::Low)).unwrap();
        renderer.set_world_scale(scale);
        let (adapter, percent) = (renderer.adapter_name(), (scale * 100.0).round());
        let work = format!("the village on {adapter}: a frame, with the world at {percent}%");
        let aim = Duration::from_secs(1) / FRAMES_A_SECOND;
        Row::new(work, frame(&mut renderer, SIZE_PX), "30 frames a second", aim)
    });
    let [full, smaller, half] = rows;
    let mut rows = vec![full, smaller.at_most(1.0), half];

    let mut renderer = Renderer::offscreen(None).unwrap();
    // Only a real GPU begins above low.
    if renderer.quality() > Quality::Low {
        renderer.set_quality(Quality::High);
        rows.extend(REAL_GPU_SIZES_PX.map(|size_px| {
            let (adapter, UVec2 { x, y }) = (renderer.adapter_name(), size_px);
            let work = format!("the village on {adapter}: a frame at {x}×{y}, on high");
            Row::new(work, frame(&mut renderer, size_px), "a tick", TICK)
        }));
    }
    rows
}

/// From a frame's ticks to its last pixel, with nothing of the next begun meanwhile.
fn frame(renderer: &mut Renderer, size_px: UVec2) -> Duration {
    let game = gw_sim::load(&Files::folder(path("games/thornwick")), &gamewright::kits()).game;
    let mut app = App::new(Sim::new(game.unwrap(), Phase::Play), Settings::default());
    (0..FIRST_TICK).for_each(|_| app.step(Input::default()).unwrap());
    let mut walk = SIDES.into_iter().flat_map(|side| [side; FRAMES_A_SIDE]);
    timed(SIDES.len() * FRAMES_A_SIDE, || {
        let input = Input::default().holding(walk.next().unwrap());
        (0..TICKS_A_FRAME).for_each(|_| app.step(input).unwrap());
        renderer.submit(app.draw(size_px), size_px).and_then(|()| renderer.wait()).unwrap();
    })
}
