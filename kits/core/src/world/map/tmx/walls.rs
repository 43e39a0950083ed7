//! What blocks walkers on a map that is seen from above.

use std::sync::Arc;

use glam::Vec2;

use super::grid::Grid;
use super::outline::{Outline, bounds_of};
use crate::world::map::TileShape;
use crate::world::map::land::{Buckets, Gap, cell_of};

/// A shape that reaches further than this from its middle would fill too many buckets.
const LARGEST_FILED_M: f32 = 16.0;

/// What a body meets, and where.
pub(super) type Solid = (TileShape, Vec<Outline>);

/// A tile layer with something in it to meet.
pub(super) struct SolidLayer {
    pub grid: Arc<Grid>,
    /// Where its first cell is.
    pub origin: Vec2,
    /// For each tile of the palette, in the cell at the origin.
    pub solids: Vec<Solid>,
}

/// Its points are the picture's, with y up.
#[derive(Default)]
pub(super) struct Walls {
    /// Each with the box round its shapes, were they in the cell at the origin.
    layers: Vec<(SolidLayer, [Vec2; 2])>,
    filed: Buckets<Outline>,
    large: Vec<Outline>,
}

impl Walls {
    /// Only what is [`TileShape::Solid`] is a wall.
    pub fn add_layer(&mut self, mut layer: SolidLayer) {
        let others = layer.solids.iter_mut().filter(|(met, _)| *met != TileShape::Solid);
        others.for_each(|(_, outlines)| outlines.clear());
        let outlines = layer.solids.iter().flat_map(|(_, outlines)| outlines);
        let reach = bounds_of(outlines.flat_map(|outline| outline.bounds));
        if reach[0].x <= reach[1].x {
            self.layers.push((layer, reach));
        }
    }

    pub fn add(&mut self, (met, outlines): Solid) {
        for outline in outlines.into_iter().filter(|_| met == TileShape::Solid) {
            let [min, max] = outline.bounds;
            match (max - min).max_element() / 2.0 {
                reach_m @ ..LARGEST_FILED_M => self.filed.add(outline, min.midpoint(max), reach_m),
                _ => self.large.push(outline),
            }
        }
    }

    /// The gap to the nearest wall, or `reach_m`, which is at most `SENSED_M`.
    pub fn gap(&self, at: Vec2, reach_m: f32) -> Gap {
        let mut gap = Gap::clear(reach_m);
        let mut meet = |outline: &Outline, at: Vec2| {
            if outline.is_near(at, gap.m.max(0.0)) {
                gap = gap.nearer(outline.gap(at));
            }
        };
        for (layer, [min, max]) in &self.layers {
            let at = at - layer.origin;
            let (first, last) = (cell_of(at - reach_m - max) + 1, cell_of(at + reach_m - min));
            for (cell, index) in layer.grid.between(first, last) {
                layer.solids[index].1.iter().for_each(|outline| meet(outline, at - cell.as_vec2()));
            }
        }
        self.filed.near(at).chain(&self.large).for_each(|outline| meet(outline, at));
        gap
    }
}
