//! `gw explore`.

mod bounds;
mod ground;
mod kits;
mod levels;
mod mazes;
mod story;
mod thornwick;

use gw_harness::exploring::*;
use gw_harness::*;
use serde_json::{Value as Json, json};

/// A yard on foot that is won when `var.flag` is set. `things` are usable, and stand 5 m apart.
fn yard_with(things: &[&str]) -> Draft {
    let things = things
        .iter()
        .zip(1..)
        .map(|(id, place)| json!({ "id": id, "arch": "arch.folk", "at": [5 * place, 0, 0] }));
    let entities: Json =
        things.chain([json!({ "id": "hero", "arch": "arch.hero", "at": [0, 0, 0] })]).collect();
    ending(yard(), "var.flag")
        .edit("game.json", |game| game["kits"] = json!(["kit.core", "kit.actors"]))
        .arch("hero", json!({ "player": true, "props": { "hp": 3 }, "actor": { "speed": 10 }, "fighter": { "blows": [{}] } }))
        .document("items/key.item.json", "Item", "item.key", json!({ "name": "Key" }))
        .scene("yard", json!({ "play": "actors", "entities": entities }))
}

/// A rule for using the entity `id` while `condition` holds.
fn using(id: &str, condition: &str, actions: Json) -> Json {
    json!({ "on": "entity.used", "where": format!("self.id == '{id}' and {condition}"), "do": actions })
}

fn win() -> Json {
    set("var.flag", "true")
}

fn with_region(draft: Draft, name: &str, region: Json) -> Draft {
    draft.edit("scenes/yard.scene.json", |scene| scene["regions"][name] = region)
}
