//! Tilesets, in a map or in a file of their own, and the gids that count through them.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::{UVec2, Vec2};
use gw_sim::{Loc, Located};

use super::element::Element;
use super::files::Reader;
use super::image::{Cut, Cutting, Image};
use super::object::Object;
use super::property::{self, Properties};
use crate::limits::{Fault, damaged};

/// From a tile object's position to the bottom left of its box, as a fraction of its size.
const ALIGNMENTS: [(&str, [f32; 2]); 10] = [
    ("unspecified", [0.0, 0.0]),
    ("topleft", [0.0, 1.0]),
    ("top", [-0.5, 1.0]),
    ("topright", [-1.0, 1.0]),
    ("left", [0.0, 0.5]),
    ("center", [-0.5, 0.5]),
    ("right", [-1.0, 0.5]),
    ("bottomleft", [0.0, 0.0]),
    ("bottom", [-0.5, 0.0]),
    ("bottomright", [-1.0, 0.0]),
];

/// Those of a map or a template: the first gid of each, and where it is named.
pub(crate) struct Tilesets(pub Vec<(u32, Located<Rc<Tileset>>)>);

#[derive(Default)]
pub(crate) struct Tileset {
    pub name: String,
    pub class: String,
    pub properties: Properties,
    pub offset_px: Vec2,
    /// One of the [`ALIGNMENTS`].
    pub object_corner: Vec2,
    /// Whether its tiles are drawn at the size of the map's cells.
    pub fills_cells: bool,
    pub keeps_aspect: bool,
    /// The tiles that have anything of their own, by id.
    pub tiles: BTreeMap<u32, Tile>,
    /// Without one, each tile has a picture of its own.
    atlas: Option<Cutting>,
}

#[derive(Default)]
pub(crate) struct Tile {
    pub class: String,
    pub properties: Properties,
    /// What is drawn in the collision editor.
    pub shapes: Vec<Object>,
    /// The id of each frame's tile, and how many milliseconds it shows for.
    pub animation: Vec<(u32, u32)>,
    picture: Option<Cutting>,
}

/// What a gid stands for.
#[derive(Clone)]
pub(crate) struct TileRef {
    pub tileset: Rc<Tileset>,
    pub id: u32,
    pub flips: Flips,
}

/// How a tile is mirrored. The diagonal comes first.
#[derive(Clone, Copy)]
pub(crate) struct Flips {
    pub across: bool,
    pub up: bool,
    pub diagonal: bool,
}

impl Flips {
    /// A cell's flips and its plain gid. The fourth bit turns a hexagon.
    fn of_gid(gid: u32) -> (Self, u32) {
        let has = |bit: u32| gid & 1 << bit != 0;
        (Self { across: has(31), up: has(30), diagonal: has(29) }, gid & (u32::MAX >> 4))
    }
}

impl Tilesets {
    /// The tile of a `gid` that is used at `at`.
    pub fn find(&self, gid: u32, at: Loc) -> Result<TileRef, Fault> {
        let (flips, gid) = Flips::of_gid(gid);
        let earlier = self.0.iter().filter(|&&(first, _)| first <= gid);
        let (first, tileset) = (earlier.max_by_key(|&&(first, _)| first))
            .ok_or_else(|| damaged(at, format!("no tileset has the tile {gid}")))?;
        Ok(TileRef { tileset: Rc::clone(&tileset.value), id: gid - first, flips })
    }
}

impl TileRef {
    /// What the tile has of its own, if anything.
    pub fn tile(&self) -> Option<&Tile> {
        self.tileset.tiles.get(&self.id)
    }
}

impl Tileset {
    /// How the picture of the tile `id` is got, unless this is a collection without it.
    pub fn cutting(&self, id: u32) -> Option<&Cutting> {
        self.tiles.get(&id).and_then(|tile| tile.picture.as_ref()).or(self.atlas.as_ref())
    }
}

impl Reader<'_> {
    pub(super) fn tilesets_of(&mut self, owner: Element<'_>) -> Result<Tilesets, Fault> {
        let named = owner.all("tileset").map(|element| {
            let (first_gid, at) = (element.need("firstgid")?, self.locate(element));
            // Tiled has the tiles of its automapping rules inside itself.
            let is_built_in = |source: &str| source.starts_with(":/") || source.starts_with("qrc:");
            let value = match self.file(element, "source") {
                _ if let Some(name) = element.text("source").filter(|it| is_built_in(it)) => {
                    Rc::new(Tileset { name: name.into(), ..Tileset::default() })
                }
                None => self.tileset(element)?,
                Some(file) if let Some(known) = self.tilesets.get(&file) => Rc::clone(known),
                Some(value) => {
                    let file = Located { at, value };
                    let tileset = self.open(&file, "tileset", Self::tileset)?;
                    Rc::clone(self.tilesets.entry(file.value).or_insert(tileset))
                }
            };
            Ok((first_gid, Located { at, value }))
        });
        named.collect::<Result<_, _>>().map(Tilesets)
    }

    fn tileset(&mut self, set: Element<'_>) -> Result<Rc<Tileset>, Fault> {
        let atlas = Image::element_in(set).map(|image| self.atlas(set, image)).transpose()?;
        self.tiles.take(set.all("tile").count() as u64, set)?;
        let offset_px = match set.child("tileoffset") {
            Some(offset) => offset.pair(["x", "y"], Vec2::ZERO)?,
            None => Vec2::ZERO,
        };
        let mut tiles = BTreeMap::new();
        for tile in set.all("tile") {
            self.describe(tiles.entry(tile.need("id")?).or_default(), tile)?;
        }
        Ok(Rc::new(Tileset {
            name: set.text("name").unwrap_or_default().into(),
            class: set.class().unwrap_or_default().into(),
            properties: property::all_of(set)?,
            offset_px,
            object_corner: set.choice("objectalignment", &ALIGNMENTS)?.into(),
            fills_cells: set.choice("tilerendersize", &[("tile", false), ("grid", true)])?,
            keeps_aspect: set
                .choice("fillmode", &[("stretch", false), ("preserve-aspect-fit", true)])?,
            tiles,
            atlas,
        }))
    }

    fn atlas(&mut self, set: Element<'_>, image: Element<'_>) -> Result<Cutting, Fault> {
        let tile_px = UVec2::new(set.need("tilewidth")?, set.need("tileheight")?);
        if tile_px.min_element() == 0 {
            return Err(damaged(set, "its tiles have no width or no height"));
        }
        let cut = Cut::Grid {
            tile_px,
            margin_px: set.get("margin")?.unwrap_or(0),
            spacing_px: set.get("spacing")?.unwrap_or(0),
        };
        Ok(Cutting { image: self.image(image)?, cut })
    }

    /// Adds what an `element` says of a `tile`. Older JSON describes one in two places.
    fn describe(&mut self, tile: &mut Tile, element: Element<'_>) -> Result<(), Fault> {
        if let Some(image) = Image::element_in(element) {
            let corner_px = element.pair(["x", "y"], Vec2::ZERO)?.as_uvec2();
            let size_px = element.pair(["width", "height"], Vec2::ZERO)?.as_uvec2();
            let cut = Cut::Part { corner_px, size_px };
            tile.picture = Some(Cutting { image: self.image(image)?, cut });
        }
        if let Some(class) = element.class() {
            tile.class = class.into();
        }
        for group in element.all("objectgroup") {
            // Before Tiled 1.1, the collision editor could hold a tile's properties.
            for (name, value) in property::all_of(group)? {
                tile.properties.entry(name).or_insert(value);
            }
            for shape in group.all("object") {
                tile.shapes.push(self.object(shape, None)?);
            }
        }
        tile.properties.extend(property::all_of(element)?);
        for frame in element.all("animation").flat_map(|animation| animation.all("frame")) {
            tile.animation.push((frame.need("tileid")?, frame.get("duration")?.unwrap_or(0)));
        }
        Ok(())
    }
}
