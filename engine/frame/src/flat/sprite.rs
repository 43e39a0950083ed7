//! The things that stand in a 2D picture.

use glam::Vec2;

use super::Cel;
use crate::Color;

/// One placing of a cel.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct Sprite {
    /// What it shows.
    pub cel: Cel,
    /// Where the cel's pivot stands.
    pub position: Vec2,
    /// Squashes and stretches it about its pivot. A negative factor mirrors it.
    pub scale: Vec2,
    /// Turns it anticlockwise about its pivot.
    pub turn_radians: f32,
    /// Multiplies its colours and its opacity.
    pub tint: Color,
    /// From 0, its own colours, to 1, white.
    pub flash: f32,
    /// Higher layers cover lower ones.
    pub layer: i16,
    /// Within a layer, higher ranks cover lower ones, whatever their sheets. A batch has rank 0.
    pub rank: f32,
    /// The fraction of the camera's movement that it answers: 1 in the level, less behind it.
    pub parallax: Vec2,
    /// Whether it adds light instead of covering what is behind.
    pub additive: bool,
}

impl Sprite {
    /// From this layer up, sprites keep their own colours whatever the light.
    pub const UNLIT_LAYER: i16 = 1000;

    /// A plain sprite on layer 0.
    pub const fn new(cel: Cel, position: Vec2) -> Self {
        Self {
            cel,
            position,
            scale: Vec2::ONE,
            turn_radians: 0.0,
            tint: Color::WHITE,
            flash: 0.0,
            layer: 0,
            rank: 0.0,
            parallax: Vec2::ONE,
            additive: false,
        }
    }

    /// Makes it face left, mirrored about its pivot, or right, as drawn.
    pub const fn with_flip(self, flipped: bool) -> Self {
        let x = if flipped { -self.scale.x.abs() } else { self.scale.x.abs() };
        Self { scale: Vec2::new(x, self.scale.y), ..self }
    }

    /// Multiplies [`scale`](Self::scale), so a flip is kept.
    pub fn with_scale(self, scale: Vec2) -> Self {
        Self { scale: self.scale * scale, ..self }
    }

    /// Sets [`turn_radians`](Self::turn_radians).
    pub const fn with_turn(self, turn_radians: f32) -> Self {
        Self { turn_radians, ..self }
    }

    /// Sets [`tint`](Self::tint).
    pub const fn with_tint(self, tint: Color) -> Self {
        Self { tint, ..self }
    }

    /// Sets [`flash`](Self::flash).
    pub const fn with_flash(self, flash: f32) -> Self {
        Self { flash, ..self }
    }

    /// Sets [`layer`](Self::layer).
    pub const fn with_layer(self, layer: i16) -> Self {
        Self { layer, ..self }
    }

    /// Sets [`rank`](Self::rank).
    pub const fn with_rank(self, rank: f32) -> Self {
        Self { rank, ..self }
    }

    /// Sets [`parallax`](Self::parallax).
    pub const fn with_parallax(self, parallax: Vec2) -> Self {
        Self { parallax, ..self }
    }

    /// Sets [`additive`](Self::additive).
    pub const fn with_additive(self, additive: bool) -> Self {
        Self { additive, ..self }
    }

    /// How far from its position any of it can be, in texels.
    #[inline]
    pub fn reach_texels(&self) -> f32 {
        let Cel { size, pivot, .. } = self.cel;
        (pivot.abs().max((size.as_vec2() - pivot).abs()) * self.scale).length()
    }
}

/// A sprite that repeats to fill the picture. Its turn is ignored.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Backdrop {
    /// One of the copies.
    pub sprite: Sprite,
    /// Whether it repeats to the left and right.
    pub repeats_sideways: bool,
    /// Whether it repeats up and down.
    pub repeats_upward: bool,
}

impl Backdrop {
    /// A wall that repeats both ways.
    pub const fn tiled(sprite: Sprite) -> Self {
        Self { sprite, repeats_sideways: true, repeats_upward: true }
    }

    /// A skyline that repeats only sideways.
    pub const fn strip(sprite: Sprite) -> Self {
        Self { sprite, repeats_sideways: true, repeats_upward: false }
    }

    /// A pillar that repeats only up and down.
    pub const fn column(sprite: Sprite) -> Self {
        Self { sprite, repeats_sideways: false, repeats_upward: true }
    }
}

/// A soft round light. Lights add to the camera's ambient, up to twice the art's own brightness.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Glow {
    /// Its middle.
    pub position: Vec2,
    /// Where it has faded to nothing.
    pub radius_m: f32,
    /// Its colour in the middle; alpha is its strength.
    pub color: Color,
    /// How much of it shows in the air itself, from 0 to 1.
    pub halo: f32,
}

impl Glow {
    const USUAL_HALO: f32 = 0.16;

    /// A light with a faint halo.
    pub const fn new(position: Vec2, radius_m: f32, color: Color) -> Self {
        Self { position, radius_m, color, halo: Self::USUAL_HALO }
    }

    /// Sets [`halo`](Self::halo).
    pub const fn with_halo(self, halo: f32) -> Self {
        Self { halo, ..self }
    }
}
