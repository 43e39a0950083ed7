//! Maps: their findings, the ground that they make, routes over it, and their chunks.

mod findings;
mod ground;
mod reach;
mod routes;
mod streaming;

use glam::{Vec2, Vec3, Vec3Swizzles};
use gw_core::Ground;

use gw_harness::*;

const MAP: &str = "maps/field.map.json";
const RADIUS_M: f32 = 0.3;

/// The yard on 20 m of grass, from -10 to 10, with `fields` laid over its land.
fn field(fields: Json) -> Draft {
    let mut land = json!({
        "origin": [-10, -10],
        "rows": vec![".".repeat(20); 20],
        "beyond": "grass",
        "grounds": {
            "grass": { "sign": ".", "colors": ["#8FB85A"] },
            "rock": { "sign": "#", "colors": ["#AAA7A4"], "blocks": true },
            "brook": { "sign": "~", "colors": ["#C9A36B"], "water": "#5FB0C4" },
        },
        "props": {
            "post": { "blocks": [{ "radius": 1 }] },
            "wall": { "blocks": [{ "box": [2, 0.02] }] },
            "bridge": { "decks": [{ "shape": { "box": [6, 2] }, "height": 0.6, "arch": 0.5 }] },
        },
    });
    land.as_object_mut().unwrap().extend(fields.as_object().unwrap().clone());
    yard()
        .document(MAP, "Map", "map.field", json!({ "land": land }))
        .edit("scenes/yard.scene.json", |scene| scene["map"] = "map.field".into())
}

/// A brook from north to south along x = 4, with a bridge at z = 5.
fn bridged() -> Draft {
    field(json!({
        "strokes": [{ "widths": { "brook": 3 }, "through": [[4, -20], [4, 20]] }],
        "placed": [{ "prop": "bridge", "at": [4, 5] }],
    }))
}

fn walls(through: Json) -> Draft {
    field(json!({ "runs": [{ "prop": "wall", "every": 2, "through": through }] }))
}

fn ground(play: &Play) -> Ground<'_> {
    Ground::of(play.sim.game(), play.state())
}

/// Where `count` equal steps end.
fn walk(ground: Ground<'_>, from: [f32; 2], step: [f32; 2], count: usize) -> Vec2 {
    (0..count).fold(flat(from), |at, _| ground.slide(at, flat(step), RADIUS_M)).xz()
}

/// The point `[x, z]`, at y = 0.
fn flat(at: impl Into<Vec2>) -> Vec3 {
    at.into().extend(0.0).xzy()
}

/// A walker's route, as `[x, z]`.
fn route_on(play: &Play, from: Vec2, to: Vec2, radius_m: f32) -> Vec<Vec2> {
    ground(play).route(flat(from), flat(to), radius_m).into_iter().map(Vec3::xz).collect()
}

/// Points spread evenly over Thornwick's map, the same each time.
fn points_in_the_vale(count: u64) -> impl Iterator<Item = Vec2> {
    (0..count).map(|seed| {
        let [east, south, ..] = gw_core::NoiseSeed::new(seed).throw();
        Vec2::new(-30.0 + 64.0 * east, -84.0 + 108.0 * south)
    })
}
