//! A sprite as the GPU reads it.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};
use gw_frame::{Backdrop, Sprite};

use super::view::View2d;

/// `Sprite` in `flat.wgsl`, field for field.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct GpuSprite {
    position_m: Vec2,
    parallax: Vec2,
    scale: Vec2,
    pivot: Vec2,
    cos_sin: Vec2,
    copies_each_side: Vec2,
    cel_corner: u32,
    cel_size: u32,
    tint: [u8; 4],
    flash_and_covers: [u8; 4],
}

impl GpuSprite {
    #[inline]
    pub fn new(sprite: &Sprite) -> Self {
        let packed = |pair: UVec2| pair.x | pair.y << 16;
        let byte = |fraction: f32| (fraction * f32::from(u8::MAX) + 0.5) as u8;
        let turn = sprite.turn_radians;
        Self {
            position_m: sprite.position,
            parallax: sprite.parallax,
            scale: sprite.scale,
            pivot: sprite.cel.pivot,
            cos_sin: if turn == 0.0 { Vec2::X } else { Vec2::from_angle(turn) },
            copies_each_side: Vec2::ZERO,
            cel_corner: packed(sprite.cel.corner),
            cel_size: packed(sprite.cel.size),
            tint: sprite.tint.to_srgb8(),
            flash_and_covers: [byte(sprite.flash), byte(f32::from(!sprite.additive)), 0, 0],
        }
    }

    /// The copy nearest the middle of the view, with enough more round it to reach the edges.
    pub fn repeating(backdrop: &Backdrop, view: &View2d) -> Self {
        let Backdrop { sprite, repeats_sideways, repeats_upward, .. } = backdrop;
        let repeats = Vec2::new(f32::from(*repeats_sideways), f32::from(*repeats_upward));
        let size = sprite.cel.size.as_vec2();
        let period_m = size * sprite.scale.abs() / view.texels_per_m;
        let [min, max] = view.seen_m(sprite.parallax);
        let skipped = ((min.midpoint(max) - sprite.position) / period_m).round();
        let needed = (max - min) * 0.5 / period_m + sprite.cel.pivot.abs() / size + 1.0;
        Self {
            position_m: sprite.position + skipped * period_m * repeats,
            cos_sin: Vec2::X,
            copies_each_side: needed.ceil() * repeats,
            ..Self::new(sprite)
        }
    }
}
