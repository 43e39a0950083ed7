//! The view from above: its camera, and figures as sprites. A point (x, y, z) shows at (x, y - z).

mod camera;
mod cutout;
mod placeholder;
mod variant;

pub(super) use camera::{TopCamera, TopView};
pub(super) use cutout::{Bearing, Cutout};
pub(super) use placeholder::{lawn, pawn};
pub(super) use variant::{LookVariant, LookVariantSource};
