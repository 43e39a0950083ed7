//! Reads and draws the maps that Tiled saves. A tile is a metre square, and the origin is at the
//! bottom left.
//!
//! `tmx` parses the files, `build` makes a map of what they say, and `view` draws that.
//! It uses nothing of core that anybody's map format cannot.

mod build;
mod grid;
mod limits;
mod picture;
mod tmx;
mod view;
mod walls;

use gw_core::{Canvas, Collider, DrawsMaps, Level, MapFile, MapFormat, Markers, RegisterMaps};
use gw_frame::RegisterViews;
use gw_sim::{Compiler, Kit, Located, Name, Problem, Registry};

use picture::TiledLayer;
use walls::Walls;

/// Lets every game's scenes name a map that Tiled saved. It is drawn in those that list `kit.world_tiles`.
pub struct TiledMaps;

impl Kit for TiledMaps {
    const ID: &str = "kit.tiled_maps";

    fn register(kit: &mut Registry) {
        for extension in [".tmx", ".tmj", ".json"] {
            kit.map_file::<TiledMap>(extension);
        }
        kit.view(view::TiledView::default);
    }
}

/// Its points are those of its [`Canvas`].
struct TiledMap {
    canvas: Canvas,
    /// What there is to draw, from the back.
    layers: Vec<TiledLayer>,
    solids: Solids,
    markers: Markers,
}

/// What blocks, which depends on how the map is seen.
enum Solids {
    Above(Walls),
    Side(Level),
}

impl MapFormat for TiledMap {
    fn collider(&self) -> Option<&dyn Collider> {
        let Solids::Above(walls) = &self.solids else { return None };
        Some(walls)
    }

    fn level(&self) -> Option<&Level> {
        let Solids::Side(level) = &self.solids else { return None };
        Some(level)
    }

    fn canvas(&self) -> Option<Canvas> {
        Some(self.canvas)
    }

    fn markers(&self) -> Option<&Markers> {
        Some(&self.markers)
    }
}

impl MapFile for TiledMap {
    fn read(file: &Located<Name>, is_from_side: bool, cx: &mut Compiler) -> Option<Self> {
        let map = tmx::read(file, cx).and_then(|map| build::map(map, !is_from_side, cx));
        let map = map.map_err(|fault| fault.report(cx)).ok()?;
        let registry = cx.game().registry();
        if let ([], [drawer, ..]) = (registry.all::<DrawsMaps>(), registry.unlisted::<DrawsMaps>())
        {
            let fix = format!("add {} to \"kits\" in game.json", drawer.kit);
            cx.report(file.at, Problem::warning("map.undrawn", "no kit draws this map").fix(fix));
        }
        Some(map)
    }
}
