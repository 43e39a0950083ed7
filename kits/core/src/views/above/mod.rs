//! The view from above: its camera, and figures as sprites. A point (x, y, z) shows at (x, y - z).

mod camera;
mod placeholder;
mod sprite;
mod variant;

pub(super) use camera::{TopCamera, TopView};
pub(super) use placeholder::{lawn, pawn};
pub(super) use sprite::{SpritePose, TopSprite};
pub(super) use variant::{LookVariant, LookVariantSource};
