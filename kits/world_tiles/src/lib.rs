//! Draws a map's land, or a Tiled map, by chunks, which are built as they come near and dropped behind.
//!
//! Whatever the camera sees, or is shaded by, is there when a frame is drawn. Which chunks are
//! loaded shows in no picture, and nothing here touches the simulation.

mod chunk;
mod motes;
mod seen;
mod site;
mod stream;
mod surface;
mod tiled;

use gw_core::{Core, DrawsTiled};
use gw_frame::RegisterViews;
use gw_sim::{Kit, Registry};

/// `kit.world_tiles`.
pub struct WorldTiles;

impl Kit for WorldTiles {
    const ID: &str = "kit.world_tiles";
    const NEEDS: &[&str] = &[Core::ID];

    fn register(kit: &mut Registry) {
        kit.view(stream::Stream::default);
        kit.view(tiled::Tiled::default);
        kit.add(DrawsTiled);
    }
}
