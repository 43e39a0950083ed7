//! The targets for what an artist's tools save.

use std::sync::Arc;

use gw_app::App;
use gw_frame::{Model, Pose, Settings, Sheet};
use gw_sim::{Game, Input, Phase, Sim};
use serde_json::{Value as Json, json};

use crate::medley::{self, FILES};

/// Long enough to walk each way.
const WALK_TICKS: usize = 45;
/// A short file can hold hours of silence.
const MAX_BATCHES: usize = 64;

/// A glTF file as a model, at rest and in each of its clips.
pub fn model(bytes: &[u8]) {
    let Ok(model) = Model::from_gltf(bytes, |_| Err("it is missing".into())) else { return };
    model.body_triangles(Pose::REST);
    for clip in model.clips().iter().take(4) {
        model.measure(Pose::looping(clip.id(), 0.3).cross_fade(Pose::once(clip.id(), 9.0), 0.5));
    }
}

/// A glTF file as a scene's map.
pub fn level(bytes: &[u8]) {
    walk_on("maps/x.glb", bytes, "actors");
}

/// A Tiled map, from above and from the side.
pub fn tiled(bytes: &[u8]) {
    let name = if bytes.starts_with(b"{") { "maps/x.tmj" } else { "maps/x.tmx" };
    walk_on(name, bytes, "actors");
    walk_on(name, bytes, "platformer");
}

/// An Aseprite file, a picture, or the JSON that cuts a picture up.
pub fn sheet(bytes: &[u8]) {
    let sheet = match bytes.starts_with(b"{") {
        true => Sheet::from_png(&FILES["apple.png"], Some(bytes)),
        false => Sheet::from_aseprite(bytes).or_else(|_| Sheet::from_png(bytes, None)),
    };
    let Ok(sheet) = sheet else { return };
    sheet.first();
    for clip in sheet.clip_names().filter_map(|name| sheet.clip(name)) {
        for secs in [0.0, 0.3, clip.secs(), 1e9] {
            assert!(clip.cels().contains(&clip.at(secs)));
        }
    }
}

/// A scene's music, which is then decoded.
pub fn sound(bytes: &[u8]) {
    let Some(game) = game_with("x.ogg", bytes, json!({ "music": "x.ogg" })) else { return };
    let mut app = App::new(Sim::new(game, Phase::Play), Settings::default());
    app.step(Input::default()).expect("the game does nothing");
    let music = app.audio().music.take().expect("the scene has music");
    let mut samples = music.samples().expect("it was checked");
    let batches = std::iter::from_fn(|| samples.next_batch().ok()?);
    assert!(batches.take(MAX_BATCHES).flatten().all(|sample| sample.is_finite()));
}

fn walk_on(name: &str, map: &[u8], play: &str) {
    if let Some(game) = game_with(name, map, json!({ "map": name, "play": play })) {
        medley::play(Sim::new(game, Phase::Play), WALK_TICKS);
    }
}

/// The least game that has the file `name`, and whose one scene has the fields of `scene`.
fn game_with(name: &str, bytes: &[u8], mut scene: Json) -> Option<Arc<Game>> {
    let game = json!({
        "kind": "Game", "format": 2, "id": "game.x", "title": "X", "start": "scene.x",
        "kits": ["kit.core", "kit.actors", "kit.platformer", "kit.world_tiles"],
    });
    let hero =
        json!({ "kind": "Archetype", "id": "arch.hero", "player": true, "actor": {}, "body": {} });
    let thing = |id| json!({ "kind": "Archetype", "id": id, "props": { "hp": 1, "gold": 0, "locked": false } });
    (scene["kind"], scene["id"]) = ("Scene".into(), "scene.x".into());
    scene["entities"] = json!([{ "id": "hero", "arch": "arch.hero", "at": [1.5, 0, 1.5] }]);
    // The first level has a door to it.
    let field = json!({ "kind": "Scene", "id": "scene.field", "places": { "gate": [0, 0, 0] } });
    let documents = [
        ("game.json", game),
        ("archetypes/hero.arch.json", hero),
        ("archetypes/foe.arch.json", thing("arch.foe")),
        ("archetypes/chest.arch.json", thing("arch.chest")),
        ("scenes/x.scene.json", scene),
        ("scenes/field.scene.json", field),
    ];
    let documents = documents.map(|(name, json)| (name, json.to_string().into_bytes()));
    let assets = [("bush.png", FILES["bush.png"].clone()), (name, bytes.to_vec())];
    medley::load(documents.into_iter().chain(assets).map(|(name, it)| (name.into(), it)).collect())
}
