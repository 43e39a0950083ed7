//! Tilesets, in a map or in a `.tsx` file, and the gids that count through them.

use std::collections::BTreeMap;
use std::rc::Rc;

use glam::{IVec2, UVec2, Vec2};
use gw_sim::{Loc, Located, Name};

use super::files::Reader;
use super::object::Object;
use super::property::{self, Properties, Rgba};
use super::xml::Element;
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
    atlas: Option<Atlas>,
}

/// One picture that is cut into tiles.
struct Atlas {
    image: Image,
    tile_px: UVec2,
    margin_px: u32,
    spacing_px: u32,
    columns: u32,
    count: u32,
}

pub(crate) struct Tile {
    pub class: String,
    pub properties: Properties,
    /// What is drawn in the collision editor.
    pub shapes: Vec<Object>,
    /// The id of each frame's tile, and how many milliseconds it shows for.
    pub animation: Vec<(u32, u32)>,
    /// Its own picture, and the corner and size of its part of that.
    picture: Option<(Image, [UVec2; 2])>,
}

pub(crate) struct Image {
    pub file: Located<Name>,
    /// The colour that is clear in it.
    pub color_key: Option<Rgba>,
    size_px: UVec2,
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
    /// The picture of the tile `id`, if there is such a tile, and the corner and size of its part.
    pub fn picture(&self, id: u32) -> Option<(&Image, [UVec2; 2])> {
        let tile = self.tiles.get(&id);
        if let Some((image, part)) = tile.and_then(|tile| tile.picture.as_ref()) {
            return Some((image, *part));
        }
        let atlas = self.atlas.as_ref().filter(|atlas| id < atlas.count || tile.is_some())?;
        let cell = UVec2::new(id.checked_rem(atlas.columns)?, id / atlas.columns);
        let corner = cell.saturating_mul(atlas.tile_px + atlas.spacing_px);
        Some((&atlas.image, [corner.saturating_add(UVec2::splat(atlas.margin_px)), atlas.tile_px]))
    }
}

impl Reader<'_> {
    pub(super) fn tilesets_of(&mut self, owner: Element<'_>) -> Result<Tilesets, Fault> {
        let named = owner.all("tileset").map(|element| {
            let (first_gid, at) = (element.need("firstgid")?, self.locate(element));
            let value = match element.file("source") {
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
        let atlas = set.child("image").map(|image| self.atlas(set, image)).transpose()?;
        let count = atlas.as_ref().map_or(0, |atlas| atlas.count.into());
        self.tiles.take(count.max(set.all("tile").count() as u64), set)?;
        let offset_px = match set.child("tileoffset") {
            Some(offset) => IVec2::new(offset.need("x")?, offset.need("y")?).as_vec2(),
            None => Vec2::ZERO,
        };
        let tiles = set.all("tile").map(|tile| Ok((tile.need("id")?, self.tile(tile)?)));
        Ok(Rc::new(Tileset {
            name: set.text("name").unwrap_or_default().into(),
            class: set.class().unwrap_or_default().into(),
            properties: property::all_of(set)?,
            offset_px,
            object_corner: set.choice("objectalignment", &ALIGNMENTS)?.into(),
            fills_cells: set.choice("tilerendersize", &[("tile", false), ("grid", true)])?,
            keeps_aspect: set
                .choice("fillmode", &[("stretch", false), ("preserve-aspect-fit", true)])?,
            tiles: tiles.collect::<Result<_, _>>()?,
            atlas,
        }))
    }

    fn atlas(&mut self, set: Element<'_>, image: Element<'_>) -> Result<Atlas, Fault> {
        let image = self.image(image)?;
        let tile_px = UVec2::new(set.need("tilewidth")?, set.need("tileheight")?);
        let margin_px = set.get("margin")?.unwrap_or(0);
        let spacing_px = set.get("spacing")?.unwrap_or(0);
        if tile_px.min_element() == 0 {
            return Err(damaged(set, "its tiles have no width or no height"));
        }
        if margin_px > image.size_px.x {
            return Err(damaged(image.file.at, "its tileset's margin is wider than this picture"));
        }
        // Older versions of Tiled leave the counts out.
        let room_px = (image.size_px + spacing_px).saturating_sub(UVec2::splat(margin_px));
        let fitting = room_px / (tile_px + spacing_px);
        let columns = set.get("columns")?.unwrap_or(fitting.x);
        let count = set.get("tilecount")?.unwrap_or(columns.saturating_mul(fitting.y));
        Ok(Atlas { image, tile_px, margin_px, spacing_px, columns, count })
    }

    fn tile(&mut self, tile: Element<'_>) -> Result<Tile, Fault> {
        let picture = tile.child("image").map(|image| {
            let image = self.image(image)?;
            let corner = tile.pair(["x", "y"], Vec2::ZERO)?.as_ivec2();
            let size = tile.pair(["width", "height"], image.size_px.as_vec2())?;
            Ok((image, [corner.as_uvec2(), size.as_uvec2()]))
        });
        let shapes = tile.all("objectgroup").flat_map(|group| group.all("object"));
        let frames = tile.all("animation").flat_map(|animation| animation.all("frame"));
        let frames = frames.map(|frame| Ok((frame.need("tileid")?, frame.need("duration")?)));
        Ok(Tile {
            class: tile.class().unwrap_or_default().into(),
            properties: property::all_of(tile)?,
            shapes: shapes.map(|shape| self.object(shape, None)).collect::<Result<_, _>>()?,
            animation: frames.collect::<Result<_, _>>()?,
            picture: picture.transpose()?,
        })
    }

    pub(super) fn image(&mut self, image: Element<'_>) -> Result<Image, Fault> {
        let at = self.locate(image);
        let value = image.file("source");
        let value = value.ok_or_else(|| damaged(at, "a picture must be a file of its own"))?;
        let size_px = UVec2::new(image.need("width")?, image.need("height")?);
        if self.pictures.insert(value.clone()) {
            self.texels.take(size_px.as_u64vec2().element_product(), at)?;
        }
        Ok(Image { file: Located { at, value }, color_key: image.get("trans")?, size_px })
    }
}
