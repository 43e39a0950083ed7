//! Draws a map's land by chunks, which are built as they come near and dropped behind unless the
//! land is small. It also turns on the views that other map formats bring with them.
//!
//! Whatever the camera sees, or is shaded by, is there when a frame is drawn. Which chunks are
//! loaded shows in no picture, and nothing here touches the simulation.

mod builder;
mod chunk;
mod motes;
mod seen;
mod stream;
mod surface;

use gw_core::{Core, DrawsMaps};
use gw_frame::RegisterViews;
use gw_sim::{Kit, Registry};

/// `kit.world_tiles`.
pub struct WorldTiles;

impl Kit for WorldTiles {
    const ID: &str = "kit.world_tiles";
    const NEEDS: &[&str] = &[Core::ID];

    fn register(kit: &mut Registry) {
        kit.view(stream::Stream::default);
        kit.add(DrawsMaps);
    }
}
