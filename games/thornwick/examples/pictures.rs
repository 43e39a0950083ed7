//! Plays the opening with no window, and writes pictures of it into the folder that is named.
//!
//! `games/play` runs it where there is no display. Unlike `gw shot`, it needs only the player's crates.

use std::error::Error;
use std::path::PathBuf;
use std::{env, fs};

use gamewright::app::App;
use gamewright::frame::Settings;
use gamewright::render::Renderer;
use gamewright::sim::{Files, Input, Phase, Sim, Tick};

const SIZE_PX: [u32; 2] = [1280, 720];
const TITLE: &[(&str, Tick)] = &[("1-title", Tick(1))];
const OPENING: &[(&str, Tick)] =
    &[("2-shrine", Tick(70)), ("3-maren", Tick(230)), ("4-village", Tick(420))];

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(env::args_os().nth(1).ok_or("name a folder for the pictures")?);
    fs::create_dir_all(&folder)?;
    let files = Files::folder(env!("CARGO_MANIFEST_DIR"));
    let loaded = gamewright::sim::load(&files, &gamewright::player_kits());
    loaded.findings.iter().for_each(|finding| eprintln!("{}", finding.render(false)));
    let game = loaded.game.ok_or("the game has errors")?;

    let mut renderer = Renderer::for_pictures(None)?;
    for (phase, pictures) in [(Phase::Title, TITLE), (Phase::Play, OPENING)] {
        let mut app = App::new(Sim::new(game.clone(), phase), Settings::default());
        for &(name, tick) in pictures {
            while app.sim().played_tick() < tick {
                let input = app.paced(Input::default());
                app.step(input)?;
            }
            renderer
                .capture(app.draw(SIZE_PX), SIZE_PX)?
                .save(folder.join(format!("{name}.png")))?;
        }
    }
    Ok(())
}
