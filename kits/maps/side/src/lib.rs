//! A level, seen from the side: rows of tiles a metre square, with the origin at the bottom left.

mod legend;

use std::sync::Arc;

use glam::{IVec2, Vec2};
use gw_core::{Level, MapFormat, Metres, RegisterMaps, Rows, Shine, TileShape};
use gw_frame::{Color, Glow, LoadAssets, Sheet};
use gw_sim::{AssetPath, Compile, Compiler, Kit, Located, Registry};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

pub use legend::{Drawing, Tile, TileArt, Trim};

const MAX_LAYERS: usize = 8;

/// Lets every game's Maps have `side`, whether or not `kit.platformer` is there to draw it.
pub struct SideMaps;

impl Kit for SideMaps {
    const ID: &str = "kit.side_maps";

    fn register(kit: &mut Registry) {
        kit.map_field::<SideLevel>("side");
    }
}

/// A Map's `side`.
pub struct SideLevel {
    level: Level,
    /// The first is the empty tile.
    tiles: Vec<Tile>,
    /// The level's own rows, and then those that are only seen.
    layers: Vec<Rows>,
    /// The pictures behind it, from the farthest.
    pub distances: Vec<ParallaxLayer>,
    /// The lights that belong to no tile.
    pub lights: Vec<Glow>,
    /// Its light and air.
    pub mood: Mood,
}

/// A picture that repeats behind a level.
#[non_exhaustive]
pub struct ParallaxLayer {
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
    #[schemars(length(min = 1, max = Rows::MAX_SIDE))]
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
    #[schemars(length(min = 1, max = Rows::MAX_SIDE))]
    rows: Vec<Located<String>>,
}

#[derive(Deserialize, JsonSchema)]
struct DistanceSource {
    /// A PNG or Aseprite file.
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

impl Compile for SideLevel {
    type Source = LevelSource;

    fn compile(
        Located { value: source, .. }: Located<LevelSource>,
        cx: &mut Compiler,
    ) -> Option<Self> {
        let (tiles, signs) = legend::compile(source.tiles, cx);
        let seen = source.layers.iter().map(|layer| &layer.rows);
        let layers: Vec<_> = [&source.rows]
            .into_iter()
            .chain(seen)
            .map(|rows| Rows::compile(rows, &signs, cx))
            .collect();
        let distances = source.distances.iter().filter_map(|distance| {
            let parallax = distance.parallax.map(|Fraction(part)| part).into();
            Some(ParallaxLayer { sheet: cx.sheet(&distance.sprite)?, parallax })
        });
        let light = |light: &LightSource| light.glow.at(light.at.map(|Metres(part)| part).into());
        let shape_in = |cell| tiles[index_in(&layers[0], cell)].shape;
        Some(Self {
            level: Level::new(layers[0].size(), shape_in),
            distances: distances.collect(),
            lights: source.lights.iter().map(light).collect(),
            mood: source.mood,
            tiles,
            layers,
        })
    }
}

impl MapFormat for SideLevel {
    fn level(&self) -> Option<&Level> {
        Some(&self.level)
    }
}

impl SideLevel {
    /// Its width and height, in tiles.
    pub fn size(&self) -> IVec2 {
        self.level.size()
    }

    /// What bodies meet in `cell`.
    pub fn shape(&self, cell: IVec2) -> TileShape {
        self.level.shape(cell)
    }

    /// How many layers it has. Layer 0 is the one that bodies meet.
    pub fn layer_count(&self) -> usize {
        self.layers.len()
    }

    /// The tile of a layer in `cell`, which outside its rows is the empty one.
    pub fn tile(&self, layer: usize, cell: IVec2) -> &Tile {
        &self.tiles[self.layers.get(layer).map_or(0, |rows| index_in(rows, cell))]
    }
}

/// Which kind of tile is in `cell`, whose y counts from the last of the `rows`.
fn index_in(rows: &Rows, cell: IVec2) -> usize {
    rows.get(cell.with_y((rows.size().y - 1).saturating_sub(cell.y))).map_or(0, usize::from)
}
