//! What a Tiled map looks like: layers of stamps, in the metres of the 2D picture.

use std::sync::Arc;

use glam::{Affine2, IVec2, Vec2};
use gw_core::{bounds_of, cell_of};
use gw_frame::{Backdrop, Cel, Color, Sheet, Sprite};

use super::grid::Grid;

/// The pictures of one tile, each with the time at which it gives way. There is at least one.
pub(crate) type Frames = Arc<[(Arc<Sheet>, Cel, u64)]>;

/// One placing of a tile or a picture.
#[derive(Clone)]
pub(crate) struct Stamp {
    frames: Frames,
    /// Its cel is the tile's own, to whose size each frame is stretched.
    pub(crate) sprite: Sprite,
    /// The least and greatest corners of the box round it.
    pub(crate) bounds: [Vec2; 2],
}

impl Stamp {
    /// `placing` takes the pixels of `cel`, which have y down, to metres.
    pub(crate) fn new(frames: Frames, cel: Cel, placing: Affine2, texels_per_m: f32) -> Self {
        let (across, up) = (placing.x_axis, -placing.y_axis);
        // A mirror is a negative scale, and not half a turn, which would round differently.
        let axis = (across * across.x.signum()).normalize_or(Vec2::X);
        let sprite = Sprite::new(cel, placing.translation)
            .with_scale(Vec2::new(axis.dot(across), axis.perp_dot(up)) * texels_per_m)
            .with_turn(axis.to_angle());
        let size = cel.size.as_vec2();
        let corners = [Vec2::ZERO, size.with_x(0.0), size.with_y(0.0), size];
        Self { frames, sprite, bounds: bounds_of(corners.map(|at| placing.transform_point2(at))) }
    }

    pub(crate) fn moved(mut self, by: Vec2) -> Self {
        self.sprite.position += by;
        Self { bounds: self.bounds.map(|corner| corner + by), ..self }
    }

    /// The rank at which it stands among figures: the z of its bottom edge.
    pub(crate) fn standing(&self) -> f32 {
        -self.bounds[0].y
    }

    /// The same stamp with a layer's depth, parallax, tint and way of blending.
    pub(crate) fn styled(mut self, style: &Style) -> Self {
        let Style { depth, parallax, tint, is_additive } = *style;
        self.sprite = (self.sprite.with_layer(depth).with_parallax(parallax))
            .with_tint(tint)
            .with_additive(is_additive);
        self
    }

    /// The fraction of the camera's movement that it answers.
    pub fn parallax(&self) -> Vec2 {
        self.sprite.parallax
    }

    /// Whether any of it may lie from `min` to `max`.
    pub fn shows_in(&self, [min, max]: [Vec2; 2]) -> bool {
        self.bounds[0].cmple(max).all() && min.cmple(self.bounds[1]).all()
    }

    /// Whether it always looks the same.
    pub fn is_still(&self) -> bool {
        self.frames.len() == 1
    }

    /// How it looks at this time.
    pub fn at(&self, secs: f32) -> (&Arc<Sheet>, Sprite) {
        let round_ms = self.frames.last().map_or(0, |&(.., end_ms)| end_ms);
        let now_ms = (secs * 1000.0) as u64 % round_ms.max(1);
        let over = self.frames.partition_point(|&(.., end_ms)| end_ms <= now_ms);
        let (sheet, cel, _) = &self.frames[over.min(self.frames.len() - 1)];
        let mut sprite =
            self.sprite.with_scale(self.sprite.cel.size.as_vec2() / cel.size.as_vec2());
        sprite.cel = *cel;
        (sheet, sprite)
    }
}

/// What all the stamps of a layer have in common.
#[derive(Clone, Copy)]
pub(crate) struct Style {
    pub depth: i16,
    pub parallax: Vec2,
    pub tint: Color,
    pub is_additive: bool,
}

/// One visible layer of a [`TiledMap`](super::TiledMap).
pub(crate) enum TiledLayer {
    /// A tile layer.
    Tiles(TileGrid),
    /// The tiles of an object layer, or an image layer's picture.
    Objects(Vec<Stamp>),
    /// An image layer that repeats.
    Backdrop(Arc<Sheet>, Backdrop),
}

/// Which of a tile layer's stamps cover which.
#[derive(Clone, Copy)]
pub(crate) enum Stacking {
    /// None overlap.
    Flat,
    /// Row by row, in these directions.
    Rows(IVec2),
    /// Lower ones cover higher ones, figures included.
    AmongFigures,
}

/// A tile layer.
pub(crate) struct TileGrid {
    pub(crate) grid: Arc<Grid>,
    /// Each tile, in the cell at the origin.
    pub(crate) palette: Arc<[Stamp]>,
    pub(crate) style: Style,
    pub(crate) stacking: Stacking,
    /// Where its first cell is drawn.
    pub(crate) origin: Vec2,
    /// The box round all its tiles, were they in the cell at the origin.
    pub(crate) reach: [Vec2; 2],
}

impl TileGrid {
    /// The fraction of the camera's movement that it answers.
    pub fn parallax(&self) -> Vec2 {
        self.style.parallax
    }

    /// Whether its stamps may be drawn in any order, whatever their ranks.
    pub fn is_flat(&self) -> bool {
        matches!(self.stacking, Stacking::Flat)
    }

    /// The first and last of the cells whose tiles may show from `min` to `max`.
    pub fn cells_seen(&self, [min, max]: [Vec2; 2]) -> [IVec2; 2] {
        let first = cell_of(min - self.origin - self.reach[1]);
        let last = cell_of(max - self.origin - self.reach[0]);
        [first.max(IVec2::ZERO), last.min(self.grid.size() - 1)]
    }

    /// The stamps of the cells from `first` to `last`.
    pub fn stamps(&self, first: IVec2, last: IVec2) -> impl Iterator<Item = Stamp> {
        self.grid.between(first, last).map(|(cell, index)| {
            let stamp = self.palette[index].clone().styled(&self.style);
            let mut stamp = stamp.moved(self.origin + cell.as_vec2());
            stamp.sprite.rank = match self.stacking {
                Stacking::Flat => 0.0,
                Stacking::Rows(way) => (cell * way).dot(IVec2::new(1, self.grid.size().x)) as f32,
                Stacking::AmongFigures => stamp.standing(),
            };
            stamp
        })
    }
}
