//! A level, seen from the side: rows of tiles a metre square, with the origin at the bottom left.

mod legend;

use std::sync::Arc;

use glam::{IVec2, Vec2};
use gw_frame::{Color, Glow, LoadAssets, Sheet};
use gw_sim::{AssetPath, Compiler, Located};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use super::land::rows::{LONGEST_SIDE, Rows};
use crate::world::map::cells_between;
use crate::world::point::Metres;
pub use legend::{Drawing, Shine, Tile, TileArt, TileShape, Trim};

const MAX_LAYERS: usize = 8;

/// A map's side form.
#[non_exhaustive]
pub struct Level {
    size: IVec2,
    /// From the bottom row up.
    shapes: Vec<TileShape>,
    /// The first is the empty tile.
    tiles: Vec<Tile>,
    /// The level's own rows, and then those that are only seen.
    layers: Vec<Rows>,
    /// The pictures behind it, from the farthest.
    #[doc(hidden)]
    pub distances: Vec<Distance>,
    /// The lights that belong to no tile.
    #[doc(hidden)]
    pub lights: Vec<Glow>,
    /// Its light and air.
    #[doc(hidden)]
    pub mood: Mood,
}

/// A picture that repeats behind a level.
#[non_exhaustive]
pub struct Distance {
    /// The picture.
    pub sheet: Arc<Sheet>,
    /// The fraction of the camera's movement that it answers, across and up.
    pub parallax: Vec2,
}

/// A level's light and air.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(default)]
#[non_exhaustive]
pub struct Mood {
    /// What shows where nothing is drawn.
    pub sky: Color,
    /// The light where no glow reaches; white leaves the art as it was drawn.
    pub ambient: Color,
    /// How much light the picture's corners lose.
    #[schemars(range(min = 0, max = 1))]
    pub vignette: f32,
    /// The colour of specks that drift in the air.
    pub specks: Option<Color>,
}

impl Default for Mood {
    fn default() -> Self {
        Self { sky: Color::hex(0xBFDCEB), ambient: Color::WHITE, vignette: 0.0, specks: None }
    }
}

/// A level, seen from the side. A tile is a metre square, and the origin is at the bottom left.
#[derive(Deserialize, JsonSchema)]
pub struct LevelSource {
    /// What each character of the rows stands for. A space and a full stop are empty.
    tiles: IndexMap<Located<String>, legend::TileSource>,
    /// The tiles that bodies meet, from the top down.
    #[schemars(length(min = 1, max = LONGEST_SIDE))]
    rows: Vec<Located<String>>,
    /// More tiles, which are only seen.
    #[serde(default)]
    #[schemars(length(max = MAX_LAYERS))]
    layers: Vec<LayerSource>,
    /// Pictures that repeat behind it, from the farthest.
    #[serde(default)]
    #[schemars(length(max = MAX_LAYERS))]
    distances: Vec<DistanceSource>,
    /// Lights that belong to no tile.
    #[serde(default)]
    lights: Vec<LightSource>,
    /// Its light and air.
    #[serde(default)]
    mood: Mood,
}

#[derive(Deserialize, JsonSchema)]
struct LayerSource {
    /// From the top down; the last lies at y = 0.
    #[schemars(length(min = 1, max = LONGEST_SIDE))]
    rows: Vec<Located<String>>,
}

#[derive(Deserialize, JsonSchema)]
struct DistanceSource {
    /// A PNG file.
    sprite: Located<AssetPath>,
    /// The fraction of the camera's movement that it answers, across and up: 0 is endlessly far.
    parallax: [Fraction; 2],
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
struct Fraction(#[schemars(range(min = 0, max = 1))] f32);

#[derive(Deserialize, JsonSchema)]
struct LightSource {
    /// Its middle, as `[x, y]`.
    at: [Metres; 2],
    /// What it gives.
    glow: Shine,
}

impl Level {
    pub(super) fn compile(source: LevelSource, cx: &mut Compiler) -> Self {
        let (tiles, signs) = legend::compile(source.tiles, cx);
        let seen = source.layers.iter().map(|layer| &layer.rows);
        let layers: Vec<_> = [&source.rows]
            .into_iter()
            .chain(seen)
            .map(|rows| Rows::compile(rows, &signs, cx))
            .collect();
        let distances = source.distances.iter().filter_map(|distance| {
            let parallax = distance.parallax.map(|Fraction(share)| share).into();
            Some(Distance { sheet: cx.sheet(&distance.sprite)?, parallax })
        });
        let light = |light: &LightSource| light.glow.at(light.at.map(|Metres(part)| part).into());
        let mut level = Self {
            size: layers[0].size(),
            shapes: Vec::new(),
            tiles,
            layers,
            distances: distances.collect(),
            lights: source.lights.iter().map(light).collect(),
            mood: source.mood,
        };
        let cells = cells_between(IVec2::ZERO, level.size - 1);
        level.shapes = cells.map(|cell| level.tile(0, cell).shape).collect();
        level
    }

    /// A level that something else draws. Its `shapes` are from the bottom row up.
    pub(super) fn unseen(size: IVec2, shapes: Vec<TileShape>, sky: Option<Color>) -> Self {
        let mood = Mood { sky: sky.unwrap_or(Mood::default().sky), ..Mood::default() };
        let (tiles, layers) = (vec![Tile::default()], Vec::new());
        Self { size, shapes, tiles, layers, distances: Vec::new(), lights: Vec::new(), mood }
    }

    /// Its width and height, in tiles.
    #[inline]
    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// What bodies meet in `cell`. Walls stand to each side of a level; above and below it is open.
    #[inline]
    pub fn shape(&self, cell: IVec2) -> TileShape {
        if !(0..self.size.x).contains(&cell.x) {
            TileShape::Solid
        } else if (0..self.size.y).contains(&cell.y) {
            self.shapes[(cell.y * self.size.x + cell.x) as usize]
        } else {
            TileShape::Open
        }
    }

    /// How many layers it has. Layer 0 is the one that bodies meet.
    #[doc(hidden)]
    pub fn layer_count(&self) -> usize {
        self.layers.len()
    }

    /// The tile of a layer in `cell`, which outside its rows is the empty one.
    #[doc(hidden)]
    pub fn tile(&self, layer: usize, cell: IVec2) -> &Tile {
        let index = self
            .layers
            .get(layer)
            .and_then(|rows| rows.get(cell.with_y((rows.size().y - 1).saturating_sub(cell.y))));
        &self.tiles[usize::from(index.unwrap_or(0))]
    }
}
