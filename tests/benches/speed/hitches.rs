//! The slowest frame at a door, a cut, a skip or a load in Thornwick, by the CPU time of the game's thread.
//!
//! Each frame that is over the limit is named on standard error. `gw play --profile` shows why it is.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::Duration;

use glam::{UVec2, Vec3};
use gw_app::{App, Saves, Slot};
use gw_frame::{Quality, Settings};
use gw_harness::player::Player;
use gw_render::Renderer;
use gw_sim::{Files, Game, Id, Input, Name, Phase, Sim, Ticks};
use rustix::time::{ClockId, clock_gettime};
use tempfile::TempDir;

use crate::measure::path;
use crate::row::Row;

const LIMIT: Duration = Duration::from_millis(16);
/// A frame that holds many ticks, and the limit that the `skips` subject has for it too.
const SKIP: &str = "a skip or a hurried line";
const SKIP_LIMIT: Duration = Duration::from_millis(50);
const SIZE_PX: UVec2 = UVec2::new(1280, 720);
/// Between them they enter every scene, and watch, hurry and skip cutscenes.
const TOURS: [&str; 3] = ["tour.proof", "tour.houses", "tour.mash"];
/// A camera that moves further than this in a tick has cut.
const CUT_M: f32 = 2.0;
/// How many frames are drawn from each door, cut or load on. The views see every tick.
const FRAMES: u32 = 3;

struct Stopwatch {
    frame_began: Duration,
    renderer: Renderer,
    /// For each kind of moment: its slowest frame.
    slowest: BTreeMap<&'static str, Duration>,
}

pub fn rows() -> Vec<Row> {
    let mut renderer = Renderer::offscreen(Some(Quality::Medium)).unwrap();
    // The size of the world's picture costs the game's thread nothing, and a software rasteriser much.
    renderer.set_world_scale(0.25);
    renderer.prepare(gw_frame::meshes_of(&thornwick()));
    let mut stopwatch = Stopwatch { frame_began: cpu_time(), renderer, slowest: BTreeMap::new() };

    let mut arrivals = BTreeMap::new();
    TOURS.iter().for_each(|tour| stopwatch.tour(tour, &mut arrivals));
    arrivals.values().for_each(|save| stopwatch.load(save));

    let row = |(moment, slowest): (&str, Duration)| {
        let work = format!("Thornwick's slowest frame at {moment}");
        Row::new(work, slowest, "a limit", if moment == SKIP { SKIP_LIMIT } else { LIMIT })
            .at_most(1.0)
    };
    stopwatch.slowest.into_iter().map(row).collect()
}

/// It is loaded anew each time, so that the GPU holds none of it.
fn thornwick() -> Arc<Game> {
    gw_sim::load(&Files::folder(path("games/thornwick")), &gamewright::kits()).game.unwrap()
}

impl Stopwatch {
    /// Plays a tour with autosaves, and keeps a save of its first arrival in each scene.
    fn tour(&mut self, name: &str, arrivals: &mut BTreeMap<Name, Vec<u8>>) {
        let (game, folder) = (thornwick(), TempDir::new().unwrap());
        let tour: &gamewright::proof::Tour = game.get(&Id::new(Name::new(name))).unwrap();
        let played = tour.play(&game);
        assert!(played.failure.is_none(), "{name} failed");
        let mut inputs = played.trail.inputs.iter().copied();
        let saves = Saves::in_folder(folder.path(), &game);
        let mut app = self.open(played.trail.start(&game), saves, inputs.next().unwrap());

        let (mut eye, mut moment, mut frames_left) = (None::<Vec3>, "", 0);
        for input in inputs {
            let (scene, tick) = (app.sim().state().scene().clone(), app.sim().state().tick());
            self.frame_began = cpu_time();
            app.step(input).unwrap();
            let state = app.sim().state();
            let (now_in, is_skip) = (state.scene().clone(), state.tick() > tick + Ticks(1));
            let is_hidden = state.is_cut();
            let place = format!("{name} on tick {}, in {now_in}", app.sim().played_tick());
            let frame = app.draw(SIZE_PX);
            let last_eye = eye.replace(frame.camera.eye);
            let is_cut = last_eye.is_some_and(|last| last.distance(frame.camera.eye) > CUT_M);
            if now_in != scene || is_cut || is_hidden {
                let kind = if now_in != scene { "a door" } else { "a cut" };
                (moment, frames_left) = (kind, FRAMES);
            }
            if frames_left > 0 {
                frames_left -= 1;
                self.renderer.submit(frame, SIZE_PX).unwrap();
                self.end_frame(if is_skip { SKIP } else { moment }, place);
            }
            if now_in != scene {
                arrivals.entry(now_in).or_insert_with(|| app.sim().save().unwrap());
            }
        }
    }

    /// Chooses Continue as soon as the title shows.
    fn load(&mut self, save: &[u8]) {
        let (game, folder) = (thornwick(), TempDir::new().unwrap());
        let (sim, _) = Sim::load(game.clone(), save).unwrap();
        let mut saves = Saves::in_folder(folder.path(), &game);
        saves.write(Slot::Auto, &sim, Ticks(1)).unwrap();
        let mut player =
            Player::from(self.open(Sim::new(game, Phase::Title), saves, Input::default()));

        self.frame_began = cpu_time();
        player.choose("Continue");
        assert_eq!(player.app.sim().state().scene(), sim.state().scene());
        for frame in 1..=FRAMES {
            player.app.step(Input::default()).unwrap();
            self.renderer.submit(player.app.draw(SIZE_PX), SIZE_PX).unwrap();
            self.end_frame("a load", format!("frame {frame} in {}", sim.state().scene()));
            self.frame_began = cpu_time();
        }
    }

    /// The game as a window opens it, once its first tick has been drawn.
    fn open(&mut self, sim: Sim, saves: Saves, input: Input) -> App {
        let mut app = App::new(sim, Settings::default()).with_saves(saves);
        app.prepare();
        app.step(input).unwrap();
        self.renderer.submit(app.draw(SIZE_PX), SIZE_PX).unwrap();
        self.renderer.wait().unwrap();
        app
    }

    fn end_frame(&mut self, moment: &'static str, place: String) {
        let time = cpu_time() - self.frame_began;
        if time > LIMIT && moment != SKIP {
            eprintln!("{time:.1?} at {moment}: {place}");
        }
        let slowest = self.slowest.entry(moment).or_default();
        *slowest = time.max(*slowest);
        self.renderer.wait().unwrap();
    }
}

fn cpu_time() -> Duration {
    clock_gettime(ClockId::ThreadCPUTime).try_into().unwrap()
}
