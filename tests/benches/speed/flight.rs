//! The same flight of the camera over the largest map, and over one a hundredth of that.

use std::time::{Duration, Instant};

use base64::Engine;
use glam::{IVec2, UVec2};
use gw_app::App;
use gw_core::{NoiseSeed, cells_between};
use gw_frame::{Quality, Settings};
use gw_render::Renderer;
use gw_sim::{Files, Input, Phase, Sim};
use serde_json::{Value, json};

use crate::measure::{median, path};
use crate::row::Row;

/// In tiles. The small map is the large one's corner.
const LARGE: i32 = 4096;
const SMALL: i32 = 410;
/// In tiles from that corner: first along the rows, where whole ranks of chunks come into view
/// together, and then aslant. That is 30 tiles a second.
const WAY: [[i32; 2]; 3] = [[100, 220], [100, 130], [172, 76]];
const LEG_SECS: u32 = 3;
const FRAMES: u32 = 2 * LEG_SECS * gw_sim::TICKS_PER_SECOND;
/// A frame's work is the same in each, so its least time is the one that nothing disturbed.
const FLIGHTS: usize = 3;
const SIZE_PX: UVec2 = UVec2::new(1280, 720);
/// Drawn very small, so that the rasteriser takes no core away.
const DRAWN_PX: UVec2 = UVec2::new(64, 36);
const MAX_STREAMING: Duration = Duration::from_millis(2);

pub fn rows() -> Vec<Row> {
    let maps = [("land", land as fn(i32) -> Files), ("a Tiled map", tiled)];
    let rows = maps.map(|(name, map)| {
        let [large, small] = [LARGE, SMALL].map(|side| frames(&map(side)));
        let work = format!("a flight over {name} of 4,096² tiles");
        // Even the quickest frame does all that is not streaming.
        let streaming = *large.iter().max().unwrap() - *large.iter().min().unwrap();
        [
            Row::new(format!("{work}: a frame"), median(large), "410² tiles", median(small))
                .at_most(1.1),
            Row::new(
                format!("{work}: most streaming"),
                streaming,
                "a frame's limit",
                MAX_STREAMING,
            )
            .at_most(1.0),
        ]
    });
    rows.into_iter().flatten().collect()
}

/// The CPU's time for each frame after the first, from the views to the submit. Streaming is part
/// of that: building chunks, uploading them and letting them go.
fn frames(files: &Files) -> Vec<Duration> {
    let loaded = gw_sim::load(files, &gamewright::kits());
    let game = loaded.game.unwrap_or_else(|| panic!("{:?}", loaded.findings));
    let mut renderer = Renderer::offscreen(Some(Quality::Low)).unwrap();
    let mut least = vec![Duration::MAX; FRAMES as usize];
    for _ in 0..FLIGHTS {
        let mut app = App::new(Sim::new(game.clone(), Phase::Play), Settings::default());
        for least in &mut least {
            app.step(Input::default()).unwrap();
            #[expect(clippy::disallowed_methods, reason = "a benchmark reads the clock")]
            let start = Instant::now();
            renderer.submit(app.draw(SIZE_PX), DRAWN_PX).unwrap();
            *least = start.elapsed().min(*least);
            renderer.wait().unwrap();
        }
    }
    least.split_off(1)
}

/// One of `kinds` for each tile, in patches.
fn patches<T: Copy>(side: i32, kinds: &[T]) -> impl Iterator<Item = T> {
    const ACROSS_TILES: f32 = 14.0;
    cells_between(IVec2::ZERO, IVec2::splat(side - 1)).map(|tile| {
        kinds
            [(NoiseSeed::new(1).noise(tile.as_vec2() / ACROSS_TILES) * kinds.len() as f32) as usize]
    })
}

/// Thornwick's grounds, with all that they scatter: ponds, meadows, copses and forest.
fn land(side: i32) -> Files {
    let vale = std::fs::read(path("games/thornwick/maps/vale.map.json")).unwrap();
    let mut vale = serde_json::from_slice::<Value>(&vale).unwrap()["land"].take();
    vale["grounds"]["stream"]["sign"] = "~".into();
    let tiles = Vec::from_iter(patches(side, b"~~.,*o##"));
    let rows = Vec::from_iter(tiles.chunks(side as usize).map(String::from_utf8_lossy));
    let land = json!({
        "origin": [0, 0], "rows": rows, "beyond": "forest",
        "rolling": vale["rolling"], "grounds": vale["grounds"], "props": vale["props"],
    });
    let map = json!({ "kind": "Map", "id": "map.wide", "land": land }).to_string();
    game("map.wide", ("maps/wide.map.json", map), 1, "assets/files")
}

/// Three full layers of Lamplighter's tiles, and one more as an object in every 20 × 20.
fn tiled(side: i32) -> Files {
    const APART: i32 = 20;
    const TILE_PX: i32 = 16;
    let size = format!(r#"width="{side}" height="{side}""#);
    let mut tiles = Vec::from_iter(patches(side, &[5_u32, 6, 7, 23, 24].map(u32::to_le_bytes)));
    // Tiled's rows run from the top, and the map's corner is at the bottom.
    tiles = tiles.rchunks(side as usize).flatten().copied().collect();
    let packed = zstd::encode_all(tiles.as_flattened(), 1).unwrap();
    let data = base64::engine::general_purpose::STANDARD.encode(packed);
    let layer = format!(
        r#"<layer {size}><data encoding="base64" compression="zstd">{data}</data></layer>"#
    );
    let spots = cells_between(IVec2::ZERO, IVec2::splat(side / APART - 1));
    let objects = String::from_iter(spots.zip(1..).map(|(spot, id)| {
        let [x, y] = [spot.x * APART, side - spot.y * APART].map(|tiles| tiles * TILE_PX);
        format!(r#"<object id="{id}" gid="5" x="{x}" y="{y}" width="16" height="16"/>"#)
    }));
    let map = format!(
        r#"<map version="1.10" orientation="orthogonal" {size} tilewidth="16" tileheight="16">
        <tileset firstgid="1" source="ground.tsx"/>
        {layer}{layer}{layer}<objectgroup>{objects}</objectgroup></map>"#
    );
    game("maps/wide.tmx", ("maps/wide.tmx", map), -1, "games/lamplighter")
}

/// A game that is nothing but the flight. `south` is the sign of z on its map.
fn game(map: &str, map_file: (&str, String), south: i32, art: &str) -> Files {
    let [first, legs @ ..] = WAY.map(|[x, z]| [x, 0, z * south]);
    let glides = legs.iter().zip(["along", "aslant"]).map(
        |(at, id)| json!({ "id": id, "camera": { "at": at, "secs": LEG_SECS, "ease": "linear" } }),
    );
    let start = json!({ "id": "start", "camera": { "at": first, "secs": 0.1, "cut": true } });
    let documents = [
        json!({
            "kind": "Game", "id": "game.flight", "title": "Flight", "start": "scene.wide",
            "kits": ["kit.core", "kit.actors", "kit.world_tiles"], "assets": ["art"],
        }),
        json!({
            "kind": "Scene", "id": "scene.wide", "play": "actors", "map": map,
            "entities": [{ "id": "hero", "arch": "arch.hero", "at": first }],
        }),
        json!({ "kind": "Archetype", "id": "arch.hero", "player": true, "actor": {} }),
        json!({
            "kind": "Timeline", "id": "tl.flight", "on": "game.start", "cutscene": true,
            "steps": Vec::from_iter(std::iter::once(start).chain(glides)),
        }),
    ];
    let names = [
        "game.json",
        "scenes/wide.scene.json",
        "archetypes/hero.arch.json",
        "timelines/flight.timeline.json",
    ];
    let files = names.into_iter().zip(documents.map(|document| document.to_string()));
    Files::memory(files.chain([map_file])).mount("art", Files::folder(path(art)))
}
