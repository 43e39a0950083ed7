//! What cameras need to know of a map that draws itself in 2D.

use glam::Vec2;
use gw_frame::Color;

/// The 2D picture of a map, with its origin at the bottom left.
///
/// Seen from the side, its `(x, y)` is the world's `[x, y, 0]`; from above, `[x, 0, -y]`.
#[derive(Clone, Copy, Debug)]
pub struct Canvas {
    /// Its width and height.
    pub size_m: Vec2,
    /// What a camera must have for it to be drawn right.
    pub texels_per_m: f32,
    /// What shows where nothing is drawn, if the map says.
    pub background: Option<Color>,
    /// Whether it is seen from above, and not from the side.
    pub is_top_down: bool,
}

impl Canvas {
    /// The sprite layer in which figures stand, seen from above. Each has as its
    /// [`rank`](gw_frame::Sprite::rank) the z of its feet, so a map can sort its tiles among them.
    pub const FIGURE_LAYER: i16 = 10;
}
