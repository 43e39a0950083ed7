//! Tiled maps: how they are read and drawn, what blocks in them, and what their objects stand for.

mod as_tiled;
mod collision;
mod faults;
mod json;
mod objects;
mod picture;

use std::io::{Cursor, Write};

use base64::Engine;
use glam::{Vec2, vec2};
use gw_app::App;
use gw_frame::{Settings, Sprite};
use image::{ImageFormat, RgbaImage};

use gw_harness::*;

const MAP: &str = "maps/town.tmx";
const SCENE: &str = "scenes/yard.scene.json";
const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const FLIP_DIAGONAL: u32 = 1 << 29;

/// Eight tiles of 16 pixels. By gid: 1 is plain, 2 solid, 3 blocks in its left half, 4 is one-way,
/// 5 a slope that rises to the right, and 6 shows 7 for 0.1 s and then 8 for 0.2 s.
const TILESET: &str = r#"<tileset name="town" tilewidth="16" tileheight="16" tilecount="8" columns="4">
 <image source="../art/town.png" width="64" height="32"/>
 <tile id="1"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="2"><objectgroup><object id="1" x="0" y="0" width="8" height="16"/></objectgroup></tile>
 <tile id="3"><properties><property name="oneway" type="bool" value="true"/></properties></tile>
 <tile id="4"><objectgroup><object id="1" x="0" y="16"><polygon points="0,0 16,-16 16,0"/></object></objectgroup></tile>
 <tile id="5"><animation><frame tileid="6" duration="100"/><frame tileid="7" duration="200"/></animation></tile>
</tileset>"#;

fn png(width: u32, height: u32) -> Vec<u8> {
    let mut bytes = Cursor::new(Vec::new());
    let picture = RgbaImage::from_pixel(width, height, [200, 100, 50, 255].into());
    picture.write_to(&mut bytes, ImageFormat::Png).unwrap();
    bytes.into_inner()
}

/// A map of 4 × 3 tiles, whose `body` begins on line 3.
fn tmx(body: &str) -> String {
    format!(
        r#"<map version="1.10" orientation="orthogonal" width="4" height="3" tilewidth="16" tileheight="16">
<tileset firstgid="1" source="town.tsx"/>
{body}
</map>"#
    )
}

/// The yard, emptied and laid on the map `text`.
fn on_map(text: impl Into<Vec<u8>>) -> Draft {
    let kits = json!(["kit.core", "kit.actors", "kit.platformer", "kit.world_tiles"]);
    yard()
        .edit("game.json", |game| game["kits"] = kits)
        .scene("yard", json!({ "play": "actors", "map": MAP, "entities": [] }))
        .file(MAP, text)
        .file("maps/town.tsx", TILESET)
        .file("art/town.png", png(64, 32))
}

fn town(body: &str) -> Draft {
    on_map(tmx(body))
}

fn from_the_side(draft: Draft) -> Draft {
    draft
        .edit(SCENE, |scene| scene["play"] = "platformer".into())
        .arch("hero", json!({ "player": true, "body": {} }))
}

/// A tile layer with `inside` before its data, which is in rows from the top.
fn layer_with(inside: &str, gids: [u32; 12]) -> String {
    let csv = gids.map(|gid| gid.to_string()).join(",");
    format!(r#"<layer width="4" height="3">{inside}<data encoding="csv">{csv}</data></layer>"#)
}

fn layer(gids: [u32; 12]) -> String {
    layer_with("", gids)
}

/// One tile, in the bottom left cell.
fn corner(gid: u32) -> [u32; 12] {
    [0, 0, 0, 0, 0, 0, 0, 0, gid, 0, 0, 0]
}

fn objects(inside: &str) -> String {
    format!("<objectgroup>{inside}</objectgroup>")
}

fn flag(name: &str, value: bool) -> String {
    format!(r#"<properties><property name="{name}" type="bool" value="{value}"/></properties>"#)
}

/// A `<data>` in base64.
fn packed(compression: &str, gids: &[u32]) -> String {
    let bytes: Vec<_> = gids.iter().map(|gid| gid.to_le_bytes()).collect();
    let (bytes, level) = (bytes.as_flattened(), flate2::Compression::fast());
    let mut packed = Vec::new();
    match compression {
        "zlib" => flate2::write::ZlibEncoder::new(&mut packed, level).write_all(bytes),
        "gzip" => flate2::write::GzEncoder::new(&mut packed, level).write_all(bytes),
        "zstd" => zstd::stream::copy_encode(bytes, &mut packed, 1),
        _ => packed.write_all(bytes),
    }
    .unwrap();
    let text = base64::engine::general_purpose::STANDARD.encode(packed);
    format!(r#"<data encoding="base64" compression="{compression}">{text}</data>"#)
}

/// Each finding, as `code file:line`.
fn findings(draft: &Draft) -> Vec<String> {
    draft.findings().iter().map(|it| format!("{} {}:{}", it.code, it.file, it.line)).collect()
}

/// All that is drawn after `tick`, from the back.
fn drawn_at(draft: &Draft, tick: u64) -> Vec<Sprite> {
    let mut app = App::new(draft.play().sim, Settings::default());
    (0..tick).for_each(|_| app.step(Default::default()).unwrap());
    let sprites = &app.draw([640, 360]).sprites;
    let batched = sprites.batches().iter().flat_map(|batch| batch.sprites().iter().copied());
    let mut all: Vec<_> = (sprites.backdrops().iter().map(|(_, backdrop)| backdrop.sprite))
        .chain(batched)
        .chain(sprites.singles().map(|(_, &sprite)| sprite))
        .collect();
    all.sort_by(|one, other| one.layer.cmp(&other.layer).then(one.rank.total_cmp(&other.rank)));
    all
}

fn drawn(draft: &Draft) -> Vec<Sprite> {
    drawn_at(draft, 1)
}

/// Where the top left and top right corners of a sprite's cel are drawn, to a thousandth of a metre.
fn top_edge(sprite: &Sprite) -> [[f32; 2]; 2] {
    [0.0, sprite.cel.size.x as f32].map(|x| {
        let arm = (vec2(x, 0.0) - sprite.cel.pivot) * vec2(1.0, -1.0) * sprite.scale / 16.0;
        let at = sprite.position + Vec2::from_angle(sprite.turn_radians).rotate(arm);
        ((at * 1000.0).round() / 1000.0).into()
    })
}

#[test]
#[ignore = "reads other people's files, which are kept beside the workspace, not in it"]
fn other_peoples_maps_load_and_are_drawn_from_above_and_from_the_side() {
    let files = gw_sim::Files::folder(in_workspace("../shared/outside/tiled"));
    let read = |name: &str| files.read(name, u64::MAX).unwrap().into_owned();
    let all = files.list().iter().fold(town(""), |draft, name| draft.file(name, read(name)));
    for map in
        ["orthogonal-outside.tmx", "sticker-knight/sandbox.tmx", "sticker-knight/sandbox2.tmx"]
    {
        let draft = all.clone().edit(SCENE, |scene| scene["map"] = map.into());
        assert!(draft.codes().contains(&"map.class"), "{map}");
        for draft in [draft.clone(), from_the_side(draft)] {
            assert!(drawn(&draft).len() > 5, "{map}");
        }
    }
}
