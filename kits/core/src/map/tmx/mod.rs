//! Maps that Tiled has saved. A tile is a metre square, and the origin is at the bottom left.
//!
//! Nothing that a file holds is dropped without a finding, and none can make the loader panic or
//! run long: [`survey`] sees each before the `tiled` crate does.

mod blocks;
mod cells;
mod files;
mod layers;
mod limits;
mod markers;
mod objects;
mod outline;
mod picture;
mod properties;
mod survey;
mod tiles;
mod walls;
mod xml;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{Affine2, IVec2, UVec2, Vec2, Vec3};
use gw_frame::Color;
use gw_sim::{Compiler, Loc, Located, Name, Problem};
use tiled::Orientation;

pub(crate) use markers::{MarkedEntity, MarkedRegion, Markers};
pub(crate) use outline::Outline;
pub use picture::{Stamp, TileGrid, TiledLayer};

use super::land::Gap;
use super::{Level, Map};
use layers::{Builder, Collision};
use limits::{Fault, unsupported};
use survey::Survey;
use tiles::Art;
use walls::Walls;

/// The form of a [`Map`] that was read from a `.tmx` file.
///
/// Its points are those of the 2D picture. Seen from the side, `(x, y)` is the world's `[x, y, 0]`;
/// from above, `[x, 0, -y]`.
pub struct TiledMap {
    extent: Extent,
    background: Option<Color>,
    layers: Vec<TiledLayer>,
    walls: Walls,
}

impl TiledMap {
    /// The sprite layer in which figures stand, among the map's sorted tiles. Each has as its
    /// [`rank`](gw_frame::Sprite::rank) the z of its feet.
    pub const FIGURE_LAYER: i16 = 10;

    /// Whether it is seen from above, and not from the side.
    pub fn is_top_down(&self) -> bool {
        self.extent.is_top_down
    }

    /// Its width and height, in tiles.
    pub fn size(&self) -> IVec2 {
        self.extent.size
    }

    /// The width of a tile in pixels, which a camera must have for the map to be drawn right.
    pub fn texels_per_m(&self) -> f32 {
        self.extent.tile_px.x
    }

    /// What shows where nothing is drawn, if it says.
    pub fn background(&self) -> Option<Color> {
        self.background
    }

    /// What there is to draw, from the back.
    pub fn layers(&self) -> &[TiledLayer] {
        &self.layers
    }

    /// The gap from `[x, z]` to the nearest wall, or `reach_m`, which is at most `SENSED_M`.
    pub(super) fn gap(&self, at: Vec2, reach_m: f32) -> Gap {
        const NORTH_UP: Vec2 = Vec2::new(1.0, -1.0);
        let gap = self.walls.gap(at * NORTH_UP, reach_m);
        Gap { away: gap.away * NORTH_UP, ..gap }
    }
}

/// What a kit [adds](gw_sim::Registry::add) to say that it draws Tiled maps.
pub struct DrawsTiled;

/// Which of Tiled's cells the map covers, and how it lies in the world.
#[derive(Clone, Copy)]
struct Extent {
    /// The top left one, with y down.
    corner: IVec2,
    size: IVec2,
    tile_px: Vec2,
    is_top_down: bool,
}

impl Extent {
    /// An infinite map is as large as what is painted on it.
    fn of(map: &tiled::Map, survey: &Survey, is_top_down: bool) -> Self {
        let patches = survey.layers.iter().flat_map(|layer| &layer.patches);
        let painted = patches.filter(|_| map.infinite()).flat_map(|patch| patch.painted());
        let painted = painted
            .map(|(cell, _)| [cell, cell + 1])
            .reduce(|[min, max], [first, end]| [min.min(first), max.max(end)]);
        let [corner, end] =
            painted.unwrap_or([IVec2::ZERO, UVec2::new(map.width, map.height).as_ivec2()]);
        let tile_px = UVec2::new(map.tile_width, map.tile_height).as_vec2();
        Self { corner, size: end - corner, tile_px, is_top_down }
    }

    /// From Tiled's pixels, which have y down, to metres.
    fn placing(&self) -> Affine2 {
        let origin = IVec2::new(-self.corner.x, self.corner.y + self.size.y).as_vec2();
        Affine2::from_translation(origin) * Affine2::from_scale(Vec2::new(1.0, -1.0) / self.tile_px)
    }

    fn in_world(&self, at: Vec2) -> Vec3 {
        // Adding zero turns -0 into 0.
        (if self.is_top_down { Vec3::new(at.x, 0.0, -at.y) } else { at.extend(0.0) }) + 0.0
    }
}

/// A `.tmx` file, as scenes use it.
#[derive(Clone)]
pub(crate) struct Loaded {
    pub map: Arc<Map>,
    pub markers: Arc<Markers>,
}

/// Reads a map, once for all the scenes that see it the same way. `None` means that a finding says why not.
pub(crate) fn load(file: &Located<Name>, is_top_down: bool, cx: &mut Compiler) -> Option<Loaded> {
    type Known = BTreeMap<(Name, bool), Option<Loaded>>;
    let key = (file.value.clone(), is_top_down);
    if let Some(known) = cx.notes::<Known>().get(&key) {
        return known.clone();
    }
    let loaded = build(file, is_top_down, cx)
        .map_err(|fault| fault.map(|fault| cx.report(fault.0, fault.1)))
        .ok();
    match loaded {
        Some(_) => warn_if_undrawn(file, cx),
        None => doubt_names(file, cx),
    }
    cx.notes::<Known>().entry(key).or_insert(loaded).clone()
}

fn warn_if_undrawn(file: &Located<Name>, cx: &mut Compiler) {
    let registry = cx.game().registry();
    if let ([], [painter, ..]) = (registry.all::<DrawsTiled>(), registry.unlisted::<DrawsTiled>()) {
        let fix = format!("add {} to \"kits\" in game.json", painter.kit);
        cx.report(file.at, Problem::warning("map.undrawn", "no kit draws this map").fix(fix));
    }
}

/// Keeps the names in a map that cannot be used from being reported wherever they are mentioned.
fn doubt_names(file: &Name, cx: &mut Compiler) {
    const MOST_SEARCHED_BYTES: u64 = 16 << 20;
    let bytes = cx.peek_file(file, MOST_SEARCHED_BYTES).unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    let names = text.split(" name=\"").skip(1).filter_map(|rest| rest.split_once('"'));
    names.for_each(|(name, _)| cx.doubt(name));
}

fn build(file: &Located<Name>, is_top_down: bool, cx: &mut Compiler) -> Result<Loaded, Fault> {
    let (source, survey) = files::read(file, cx)?;
    let (extent, at) = (Extent::of(&source, &survey, is_top_down), survey.root.unwrap_or(file.at));
    cells::check_size(extent.size, at)?;
    check_grid(&source, at, cx);

    let mut builder = Builder::new(&source, extent, Art::new(survey.pictures), cx);
    builder.mix_palette(&survey.palette.gids, &survey.first_gids)?;
    builder.add_all(survey.layers)?;
    let Builder { layers, collision, mut markers, .. } = builder;
    markers.finish(cx);

    let background = source.background_color.map(properties::color_of);
    let (walls, level) = match collision {
        Collision::Above(walls) => (walls, None),
        Collision::Side(mut blocks) => {
            blocks.fit_all()?;
            if let Some(at) = blocks.rounded_at {
                let what =
                    "this shape, like any later, is rounded to the whole tiles that bodies meet";
                cx.report(at, unsupported(what, "fit it to the grid, with slopes at 45°"));
            }
            (Walls::default(), Some(Level::unseen(extent.size, blocks.shapes, background)))
        }
    };
    let tiled = Some(TiledMap { extent, background, layers, walls });
    let map = Map { level, land: None, tiled, clearance: Default::default() };
    Ok(Loaded { map: Arc::new(map), markers: Arc::new(markers) })
}

fn check_grid(map: &tiled::Map, at: Loc, cx: &mut Compiler) {
    if map.orientation != Orientation::Orthogonal {
        let what = format!("this map is {}, and is laid out as if orthogonal", map.orientation);
        cx.report(at, unsupported(what, "make an orthogonal map"));
    }
    if map.tile_width != map.tile_height {
        let what = "its tiles are not square, and each is stretched to a metre both ways";
        cx.report(at, unsupported(what, "give the map square tiles"));
    }
}
