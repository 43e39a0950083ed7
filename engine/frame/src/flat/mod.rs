//! The 2D picture: sheets of pixel art, and the sprites, tiles and lights that a frame shows.
//!
//! Space is in metres, with x to the right and y up. Within a sheet, texels count from the top left.

mod aseprite;
mod atlas;
mod camera;
mod card;
mod sheet;
mod sprite;
mod sprites;
mod terrain;

pub use camera::Camera2d;
pub use sheet::{Cel, Sheet, SheetError, SpriteClip};
pub use sprite::{Backdrop, Glow, Sprite};
pub use sprites::{SpriteBatch, Sprites};
pub use terrain::{Join, Neighbours, Terrain};
