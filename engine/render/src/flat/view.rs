//! How the world, the canvas and the screen line up.
//!
//! The canvas has a whole number of pixels to a texel, and stands on the texels' grid. The screen
//! is a window on to it, whose corner may fall between its pixels: that is where a fractional
//! zoom, camera or shake goes, so no sprite ever sees one. Here "px" are the canvas's, with y up.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};
use gw_frame::Camera2d;

/// Pixels of canvas beyond the screen's edge, for the filter and the fractional corner.
const MARGIN_PX: u32 = 1;

/// `Globals` in `flat.wgsl`, field for field.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct View2d {
    canvas_px: Vec2,
    /// The canvas's bottom left corner, from the world's origin.
    origin_px: Vec2,
    /// The camera's centre, from the world's origin.
    center_px: Vec2,
    /// The screen's bottom left corner, from the canvas's.
    screen_corner_px: Vec2,
    screen_size_px: Vec2,
    pub texels_per_m: f32,
    pub px_per_texel: f32,
    screen_px_per_px: f32,
    vignette: f32,
    padding: [f32; 2],
}

impl View2d {
    pub fn new(camera: &Camera2d, shake: Vec2, screen: UVec2, max_px_per_texel: f32) -> Self {
        /// A zoom that a rounding error has left just under a whole number counts as that number.
        const SLACK: f32 = 1e-4;
        let texels_per_m = camera.texels_per_m.max(SLACK);
        let screen = screen.as_vec2();
        let screen_per_m = screen.y / camera.view_size_m(1.0).y;
        let zoom = (screen_per_m / texels_per_m).max(SLACK);
        let px_per_texel =
            if zoom < 1.0 { zoom } else { (zoom + SLACK).floor().min(max_px_per_texel) };
        let screen_px_per_px = zoom / px_per_texel;

        // On whole screen pixels, so that at a whole zoom no pixel is a blend.
        let corner = (camera.center * screen_per_m - screen * 0.5).round();
        let corner_px = (corner - (shake * screen.y).round()) / screen_px_per_px;
        let origin_px = corner_px.floor() - MARGIN_PX as f32;
        let screen_size_px = screen / screen_px_per_px;
        Self {
            canvas_px: screen_size_px.ceil() + (2 * MARGIN_PX + 1) as f32,
            origin_px,
            center_px: camera.center * texels_per_m * px_per_texel,
            screen_corner_px: corner_px - origin_px,
            screen_size_px,
            texels_per_m,
            px_per_texel,
            screen_px_per_px,
            vignette: camera.vignette.clamp(0.0, 1.0),
            padding: [0.0; 2],
        }
    }

    pub fn canvas_px(&self) -> UVec2 {
        self.canvas_px.as_uvec2()
    }

    pub fn px_per_m(&self) -> f32 {
        self.texels_per_m * self.px_per_texel
    }

    /// Where a point of the level falls on the canvas.
    pub fn on_canvas_px(&self, point_m: Vec2) -> Vec2 {
        point_m * self.px_per_m() - self.origin_px
    }

    /// The bottom left and top right of what the canvas shows of things with this parallax.
    pub fn seen_m(&self, parallax: Vec2) -> [Vec2; 2] {
        let origin_px = self.origin_px + self.center_px * (parallax - 1.0);
        [origin_px, origin_px + self.canvas_px].map(|corner| corner / self.px_per_m())
    }

    pub fn sees(&self, [min, max]: [Vec2; 2], parallax: Vec2) -> bool {
        let [seen_min, seen_max] = self.seen_m(parallax);
        min.cmple(seen_max).all() && seen_min.cmple(max).all()
    }
}
