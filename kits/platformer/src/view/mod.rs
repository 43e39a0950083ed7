//! The side view: its camera, the level's scenery, and the entities in it.

mod camera;
mod chunk;
mod figures;
mod placeholder;
mod scenery;
mod subject;

pub(crate) use camera::{SideCamera, SideView};
pub(crate) use figures::SideFigures;
pub(crate) use scenery::Scenery;
