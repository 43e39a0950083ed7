//! A tick of a thousand bodies, and the making of a picture, in a level of 1,000 × 200 tiles.
#![expect(clippy::unwrap_used, reason = "a benchmark fails by panicking")]

use divan::Bencher;
use gw_app::App;
use gw_frame::Settings;
use gw_sim::{Files, Input, Phase, Sim};
use serde_json::json;

const WIDTH: usize = 1000;
const HEIGHT: usize = 200;
const STOREY: usize = 5;

/// Storeys of floors, hills and walls, on which `bodies` foes patrol.
fn warren(bodies: usize) -> Sim {
    let row = |y: usize| match y % STOREY {
        0 => "#".repeat(WIDTH),
        1 => "#.......<##>........".repeat(WIDTH / 20),
        _ => ".".repeat(WIDTH),
    };
    let rows: Vec<_> = (0..HEIGHT).rev().map(row).collect();
    let tiles =
        json!({ "#": { "is": "solid" }, "<": { "is": "slopeUp" }, ">": { "is": "slopeDown" } });
    let foes = (0..bodies).map(|index| {
        let at = [index % 50 * 20 + 2 + index % 5, (index / 50 + 1) * STOREY + 1, 0];
        json!({ "id": format!("foe{index}"), "arch": "arch.foe", "at": at })
    });
    let entities: Vec<_> =
        foes.chain([json!({ "id": "hero", "arch": "arch.hero", "at": [503, 1, 0] })]).collect();
    let kits = ["kit.core", "kit.platformer"];
    let documents = [
        (
            "game.json",
            json!({ "kind": "Game", "id": "game.warren", "title": "Warren", "kits": kits, "start": "scene.warren" }),
        ),
        (
            "maps/warren.map.json",
            json!({ "kind": "Map", "id": "map.warren", "side": { "tiles": tiles, "rows": rows } }),
        ),
        (
            "archetypes/hero.arch.json",
            json!({ "kind": "Archetype", "id": "arch.hero", "player": true, "body": {} }),
        ),
        (
            "archetypes/foe.arch.json",
            json!({ "kind": "Archetype", "id": "arch.foe", "body": { "patrol": {}, "foe": {} } }),
        ),
        (
            "scenes/warren.scene.json",
            json!({ "kind": "Scene", "id": "scene.warren", "play": "platformer", "map": "map.warren", "entities": entities }),
        ),
    ];
    let files = Files::memory(
        documents.map(|(name, json)| (name.to_owned(), json.to_string().into_bytes())),
    );
    let mut sim = Sim::new(gw_sim::load(&files, &gamewright::kits()).game.unwrap(), Phase::Play);
    (0..600).for_each(|_| sim.step(Input::default()).unwrap());
    sim
}

#[divan::bench(sample_count = 1000)]
fn a_thousand_bodies_step(bencher: Bencher) {
    let mut sim = warren(1000);
    bencher.bench_local(|| sim.step(Input::default()));
}

#[divan::bench]
fn a_frame_of_a_large_level_is_made(bencher: Bencher) {
    let mut app = App::new(warren(0), Settings::default());
    bencher.bench_local(|| app.draw((1920, 1080)).sprites.batches().len());
}

fn main() {
    divan::main();
}
