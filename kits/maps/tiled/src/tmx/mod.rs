//! Parses a map, and the tilesets and templates that it names, into plain data.
//!
//! Each file is XML or JSON. Both become the same `Element`s, so one reader gives them meaning.
//!
//! Lengths are in pixels, with y down. No file can make it panic or run long.

pub(crate) mod cells;
mod element;
mod files;
pub(crate) mod image;
mod json;
pub(crate) mod layer;
pub(crate) mod object;
pub(crate) mod property;
pub(crate) mod tileset;
mod xml;

use glam::{IVec2, Vec2};
use gw_sim::{Compiler, Loc, Located, Name};

use crate::limits::{Fault, Quota};
use element::Element;
use files::Reader;
use layer::Layer;
use property::{Properties, Rgba};
use tileset::Tilesets;

/// Which way across, and which way up, later tiles lie.
const RENDER_ORDERS: [(&str, IVec2); 4] = [
    ("right-down", IVec2::new(1, -1)),
    ("right-up", IVec2::ONE),
    ("left-down", IVec2::NEG_ONE),
    ("left-up", IVec2::new(-1, 1)),
];

pub(crate) struct Map {
    pub at: Loc,
    pub class: String,
    pub properties: Properties,
    pub orientation: String,
    /// In tiles.
    pub size: IVec2,
    pub is_infinite: bool,
    pub tile_px: Vec2,
    pub render_order: IVec2,
    pub parallax_origin_px: Vec2,
    pub background: Option<Rgba>,
    pub tilesets: Tilesets,
    pub layers: Vec<Layer>,
    /// Each gid that a cell holds, flips and all, and where it first does. Cells count through them from 1.
    pub palette: Vec<(u32, Loc)>,
}

pub(crate) fn read(file: &Located<Name>, cx: &mut Compiler) -> Result<Map, Fault> {
    Reader::new(cx).open(file, "map", Reader::map)
}

impl Reader<'_> {
    fn map(&mut self, map: Element<'_>) -> Result<Map, Fault> {
        self.check_bulk(map)?;
        self.next_object_id = map.get("nextobjectid")?.unwrap_or(0).max(1);
        let tilesets = self.tilesets_of(map)?;
        Ok(Map {
            at: self.locate(map),
            class: map.class().unwrap_or_default().into(),
            properties: property::all_of(map)?,
            orientation: map.need("orientation")?,
            size: IVec2::new(map.need("width")?, map.need("height")?),
            is_infinite: map.flag("infinite")? == Some(true),
            tile_px: IVec2::new(map.need("tilewidth")?, map.need("tileheight")?).as_vec2(),
            render_order: map.choice("renderorder", &RENDER_ORDERS)?,
            parallax_origin_px: map.pair(["parallaxoriginx", "parallaxoriginy"], Vec2::ZERO)?,
            background: map.get("backgroundcolor")?,
            layers: self.layers_in(map, &tilesets, 0)?,
            palette: std::mem::take(&mut self.palette.gids),
            tilesets,
        })
    }

    /// Refuses a map whose tilesets or cells are too many, before time goes into any of them.
    fn check_bulk(&mut self, map: Element<'_>) -> Result<(), Fault> {
        let (mut bytes, mut cells) = (Quota::BYTES, Quota::CELLS);
        for tileset in map.all("tileset") {
            let length = self.file(tileset, "source").and_then(|file| self.cx.file_length(&file));
            bytes.take(length.unwrap_or(0), tileset)?;
        }
        let mut parents = vec![map];
        while let Some(parent) = parents.pop() {
            parents.extend(parent.all("group"));
            for packed in parent.all("layer").flat_map(cells::packed_in) {
                cells.take(packed.size()?.element_product() as u64, packed.frame)?;
            }
        }
        Ok(())
    }
}
