//! Heights: hills and rolling, levelled under buildings, cut by water, and broken into facets.

use glam::{FloatExt, IVec2, Vec2, Vec3};
use gw_core::{Rows, cell_of, cells_between, ease, eased};

use crate::cover::Use;
use crate::{Land, SENSED_M};

/// The height of the deepest bed, and how far from the bank's top it is reached.
const BED_Y: f32 = -0.85;
const BANK_M: f32 = 1.5;
/// How far a corner strays from its whole metre. Past a quarter, squares could fold.
const STRAY_M: f32 = 0.24;
/// How much higher a corner may be than the smooth land, so that facets catch the light.
const ROUGHNESS_M: f32 = 0.07;

pub(crate) struct Relief {
    pub hills: Rows,
    pub hill_cell_m: f32,
    pub hill_step_m: f32,
    pub rolling_m: f32,
    pub rolling_across_m: f32,
    pub highest_y: f32,
}

impl Land {
    /// The height of all water. Banks stand at 0, and dry land is never lower.
    pub const WATER_Y: f32 = -0.3;

    /// Heights that the ground is never below, and never above.
    pub fn height_range(&self) -> [f32; 2] {
        [BED_Y, self.relief.highest_y + ROUGHNESS_M]
    }

    /// The corner of the ground's facets that is near the whole metres `corner`.
    #[inline]
    pub fn corner(&self, corner: IVec2) -> Vec3 {
        let (at, rough) = self.stray(corner);
        Vec3::new(at.x, self.shaped_y(at, rough * ROUGHNESS_M), at.y)
    }

    /// The corners of the two facets south-east of `corner`, anticlockwise from above.
    #[inline]
    pub fn facets(&self, corner: IVec2) -> [[IVec2; 3]; 2] {
        let [nw, ne, sw, se] = [corner, corner + IVec2::X, corner + IVec2::Y, corner + IVec2::ONE];
        let falls = self.seed_for(Use::Corners).at(corner).throw()[3] < 0.5;
        if falls { [[nw, sw, se], [nw, se, ne]] } else { [[nw, sw, ne], [ne, sw, se]] }
    }

    /// The height of the facet at `at`, under any deck or water.
    pub fn ground_y(&self, at: Vec2) -> f32 {
        self.ground_y_among(at, |corner| self.corner_y(corner))
    }

    #[inline]
    fn corner_y(&self, corner: IVec2) -> f32 {
        f32::from_bits(self.corner_heights.recall(corner, || self.corner(corner).y.to_bits()))
    }

    pub(crate) fn ground_y_among(&self, at: Vec2, corner_y: impl Fn(IVec2) -> f32) -> f32 {
        // A point on an edge is in both facets, whichever way its sums round.
        const SLACK: f32 = -1e-4;
        let in_square = |square| {
            self.facets(square).into_iter().find_map(|corners| {
                let [a, b, c] = corners.map(|corner| self.stray(corner).0 - at);
                let weights = Vec3::new(c.perp_dot(b), a.perp_dot(c), b.perp_dot(a));
                (weights.min_element() >= SLACK).then(|| {
                    let heights = Vec3::from(corners.map(&corner_y));
                    heights.dot(weights) / weights.element_sum()
                })
            })
        };
        in_square(cell_of(at))
            .or_else(|| {
                cells_between(cell_of(at - STRAY_M), cell_of(at + STRAY_M)).find_map(in_square)
            })
            .filter(|y| y.is_finite())
            .unwrap_or(0.0)
    }

    /// The height of a walker's feet: on a deck, or else on the ground.
    pub(crate) fn floor_y(&self, at: Vec2) -> f32 {
        let mut y = self.ground_y(at);
        for placed in self.placed.near(at) {
            let thing = &placed.thing;
            for deck in self.low_decks(&self.props[thing.prop]) {
                let shape = thing.place(&deck.shape);
                if shape.distance_m(at) <= 0.0 {
                    let along =
                        shape.local(at).x / (shape.half.x + shape.round_m).max(f32::EPSILON);
                    let top_m = deck.height_m - deck.arch_m * along * along;
                    y = y.max(self.foot(thing).y + top_m * thing.size);
                }
            }
        }
        y
    }

    /// The height of hills and rolling alone.
    pub(crate) fn natural_y(&self, at: Vec2) -> f32 {
        let Relief { hills, hill_cell_m, hill_step_m, rolling_m, rolling_across_m, .. } =
            &self.relief;
        let last = hills.size() - 1;
        let steps = eased((at - self.origin) / *hill_cell_m - 0.5, |cell| {
            hills.get(cell.max(IVec2::ZERO).min(last)).map_or(0.0, f32::from)
        });
        steps * hill_step_m + self.seed_for(Use::Rolling).noise(at / *rolling_across_m) * rolling_m
    }

    fn shaped_y(&self, at: Vec2, rough_m: f32) -> f32 {
        let mut y = self.natural_y(at) + rough_m;
        for placed in self.placed.near(at) {
            let level_m = self.props[placed.thing.prop].level_m * placed.thing.size;
            if level_m > 0.0 {
                let beyond_m = placed.thing.at.distance(at) - level_m;
                y = placed.natural_y.lerp(y, ease(beyond_m / SENSED_M));
            }
        }
        let shore_m = self.nearest(at, SENSED_M, self.wet).0.m;
        if shore_m > 0.0 {
            y * ease(shore_m / SENSED_M)
        } else {
            BED_Y * ease(-shore_m * (1.0 + self.fray_m(at)) / BANK_M)
        }
    }

    /// Where a corner is on the plan, and its fraction of roughness.
    #[inline]
    fn stray(&self, corner: IVec2) -> (Vec2, f32) {
        let [east, south, rough, _] = self.seed_for(Use::Corners).at(corner).throw();
        (corner.as_vec2() + (Vec2::new(east, south) * 2.0 - 1.0) * STRAY_M, rough)
    }
}
