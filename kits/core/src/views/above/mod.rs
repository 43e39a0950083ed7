//! The view from above: its camera, and figures as sprites. A point (x, y, z) shows at (x, y - z).

mod camera;
mod cutout;
mod guise;
mod placeholder;

pub(super) use camera::{TopCamera, TopView};
pub(super) use cutout::{Bearing, Cutout};
pub(super) use guise::{Guise, GuiseSource};
pub(super) use placeholder::{lawn, pawn};
