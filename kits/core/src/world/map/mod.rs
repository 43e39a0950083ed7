//! Map documents, and the [`Ground`] that they make.
//!
//! A map's form is a field of its document, or else a Tiled file. Each has a folder of its own here.

mod clearance;
mod ground;
mod land;
mod obstacles;
mod route;
mod side;
mod sight;
pub(crate) mod tmx;

use gw_sim::{Compiler, Document, DocumentKind};
use schemars::JsonSchema;
use serde::Deserialize;

pub use ground::Ground;
pub use land::{Air, Emitter, Land, Motion, NoiseSeed, Prop, Thing, cells_between, ease};
pub use side::{Distance, Drawing, Level, Mood, Shine, Tile, TileArt, TileShape, Trim};
pub use tmx::{DrawsTiled, Stamp, TileGrid, TiledLayer, TiledMap};

/// What a scene is played on.
pub struct Map {
    level: Option<Level>,
    land: Option<Land>,
    tiled: Option<TiledMap>,
    clearance: clearance::Cache,
}

/// What a scene is played on.
#[derive(Deserialize, JsonSchema)]
pub struct MapSource {
    /// Land, seen from above.
    land: Option<land::LandSource>,
    /// A level, seen from the side.
    side: Option<side::LevelSource>,
}

impl Map {
    /// Its level, if it is seen from the side.
    #[inline]
    pub fn level(&self) -> Option<&Level> {
        self.level.as_ref()
    }

    /// Its land, if it is seen from above.
    #[inline]
    #[doc(hidden)]
    pub fn land(&self) -> Option<&Land> {
        self.land.as_ref()
    }

    /// What was read, if it is a Tiled file. Seen from the side, it has a level too.
    #[inline]
    #[doc(hidden)]
    pub fn tiled(&self) -> Option<&TiledMap> {
        self.tiled.as_ref()
    }
}

impl Document for Map {
    const KIND: DocumentKind = DocumentKind::new("Map", "map.", "maps", ".map.json");
    type Source = MapSource;

    fn compile(source: MapSource, cx: &mut Compiler) -> Self {
        let land = source.land.and_then(|land| Land::compile(land, cx));
        let level = source.side.map(|side| Level::compile(side, cx));
        Self { level, land, tiled: None, clearance: Default::default() }
    }
}
