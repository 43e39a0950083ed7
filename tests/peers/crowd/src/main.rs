//! The crowd in Gamewright. `trial.rs` has its command line.

mod kit;
#[path = "../../scene.rs"]
mod scene;
#[path = "../../trial.rs"]
mod trial;

use std::process::ExitCode;

use gamewright::app::App;
use gamewright::frame::{Quality, Settings};
use gamewright::render::Renderer;
use gamewright::sim::{Files, Input, Kits, Phase, Sim};

use scene::Scene;

fn main() -> ExitCode {
    if std::env::args().len() == 1 {
        return gamewright::play(&files(Scene::Meshes), &kits());
    }
    trial::run::<Offscreen>();
    ExitCode::SUCCESS
}

fn kits() -> Kits {
    gamewright::player_kits().with::<kit::Sprites>().with::<kit::Meshes>()
}

fn files(scene: Scene) -> Files {
    let kit = if scene == Scene::Sprites { "kit.sprites" } else { "kit.meshes" };
    let game = format!(
        r#"{{ "kind": "Game", "id": "game.crowd", "title": "Crowd",
              "kits": ["kit.core", "{kit}"], "start": "scene.field" }}"#
    );
    let field = r#"{ "kind": "Scene", "id": "scene.field" }"#;
    Files::memory([("game.json", game.as_str()), ("scenes/field.scene.json", field)])
}

struct Offscreen {
    app: App,
    renderer: Renderer,
    size_px: [u32; 2],
}

impl trial::Engine for Offscreen {
    fn start(scene: Scene, size_px: [u32; 2]) -> Self {
        let loaded = gamewright::sim::load(&files(scene), &kits());
        loaded.findings.iter().for_each(|finding| eprintln!("{}", finding.render(false)));
        let app = App::new(Sim::new(loaded.game.unwrap(), Phase::Play), Settings::default());
        // The level that is nearest to Bevy's defaults: 4 samples, and a shadow map of 2,048 pixels.
        Self { app, renderer: Renderer::offscreen(Some(Quality::Medium)).unwrap(), size_px }
    }

    fn frame(&mut self) {
        self.app.step(Input::default()).unwrap();
        self.renderer.submit(self.app.draw(self.size_px), self.size_px).unwrap();
        self.renderer.wait().unwrap();
    }

    fn capture(&mut self) -> Vec<u8> {
        self.app.step(Input::default()).unwrap();
        self.renderer.capture(self.app.draw(self.size_px), self.size_px).unwrap().into_raw()
    }

    fn adapter_name(&self) -> String {
        self.renderer.adapter_name()
    }

    fn write(path: &str, [width, height]: [u32; 2], rgba: &[u8]) {
        let mut png = png::Encoder::new(std::fs::File::create(path).unwrap(), width, height);
        png.set_color(png::ColorType::Rgba);
        png.write_header().unwrap().write_image_data(rgba).unwrap();
    }
}
