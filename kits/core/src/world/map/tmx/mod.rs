//! Maps that Tiled has saved. A tile is a metre square, and the origin is at the bottom left.
//!
//! `read` makes one of a file, and is all that needs the `tiled` feature.

mod grid;
mod markers;
mod outline;
mod picture;
#[cfg(feature = "tiled")]
mod read;
mod walls;

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{IVec2, Vec2};
use gw_frame::Color;
use gw_sim::{Compiler, Located, Name, Problem};

pub(crate) use markers::{MarkedEntity, MarkedRegion, Markers};
pub(crate) use outline::Outline;
pub use picture::{Stamp, TileGrid, TiledLayer};

use super::Map;
use super::land::Gap;
use walls::Walls;

/// The form of a [`Map`] that was read from a `.tmx` file.
///
/// Its points are those of the 2D picture. Seen from the side, `(x, y)` is the world's `[x, y, 0]`;
/// from above, `[x, 0, -y]`.
pub struct TiledMap {
    size: IVec2,
    texels_per_m: f32,
    is_top_down: bool,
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
        self.is_top_down
    }

    /// Its width and height, in tiles.
    pub fn size(&self) -> IVec2 {
        self.size
    }

    /// The width of a tile in pixels, which a camera must have for the map to be drawn right.
    pub fn texels_per_m(&self) -> f32 {
        self.texels_per_m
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
    let loaded = read::map(file, is_top_down, cx);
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
    const MAX_SEARCHED_BYTES: u64 = 16 << 20;
    let bytes = cx.peek_file(file, MAX_SEARCHED_BYTES).unwrap_or_default();
    let text = gw_sim::decode_text(&bytes).unwrap_or_else(|not_text| not_text.0.into());
    let names = text.split(" name=\"").skip(1).filter_map(|rest| rest.split_once('"'));
    names.for_each(|(name, _)| cx.doubt(name));
}

#[cfg(not(feature = "tiled"))]
mod read {
    use gw_sim::{Compiler, Located, Name, Problem};

    pub(super) fn map(file: &Located<Name>, _: bool, cx: &mut Compiler) -> Option<super::Loaded> {
        let message =
            "this program was built without the feature \"tiled\", which reads Tiled maps";
        let fix = "add \"tiled\" to the features of gamewright in Cargo.toml";
        cx.report(file.at, Problem::error("map.feature", message).fix(fix));
        None
    }
}
