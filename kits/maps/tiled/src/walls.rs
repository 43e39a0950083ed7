//! What blocks walkers on a map that is seen from above.

use std::sync::Arc;

use glam::Vec2;
use gw_core::{Buckets, FloorPlan, Gap, NavGrid, Outline, TileShape, bounds_of, cell_of};

use super::grid::Grid;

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
pub(super) struct Walls {
    size_m: Vec2,
    /// Each with the box round its shapes, were they in the cell at the origin.
    layers: Vec<(SolidLayer, [Vec2; 2])>,
    filed: Buckets<Outline>,
    large: Vec<Outline>,
    nav_grid: NavGrid,
}

impl Walls {
    pub fn new(size_m: Vec2) -> Self {
        let nav_grid = NavGrid::centred_on_tiles();
        Self { size_m, layers: Vec::new(), filed: Buckets::default(), large: Vec::new(), nav_grid }
    }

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
}

impl FloorPlan for Walls {
    fn bounds(&self) -> [Vec2; 2] {
        [Vec2::new(0.0, -self.size_m.y), Vec2::new(self.size_m.x, 0.0)]
    }

    fn nav_grid(&self) -> &NavGrid {
        &self.nav_grid
    }

    fn gap_to_walls(&self, at: Vec2, reach_m: f32) -> Gap {
        const NORTH_UP: Vec2 = Vec2::new(1.0, -1.0);
        let (at, mut gap) = (at * NORTH_UP, Gap::clear(reach_m));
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
        Gap { away: gap.away * NORTH_UP, ..gap }
    }
}
