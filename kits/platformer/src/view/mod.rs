//! The side view: its camera, the level's scenery, and the entities in it.

mod camera;
mod chunk;
mod placeholder;
mod puppets;
mod scenery;
mod subject;

pub(crate) use camera::{SideCamera, SideView};
pub(crate) use puppets::Puppets;
pub(crate) use scenery::Scenery;
