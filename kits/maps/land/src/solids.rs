//! How far a point is from whatever blocks.

use glam::{Vec2, Vec3, Vec3Swizzles};
use gw_core::{FloorPlan, Gap, NavGrid, RoundedBox, cell_of};

use crate::cover::Covers;
use crate::scatter::Scatter;
use crate::{Land, Thing};

/// The side of the squares for which it is kept which scatters are near.
const SQUARE_M: f32 = 2.0;
/// That is for the reach of a walker or of a line of sight. A longer one asks every scatter.
const USUAL_REACH_M: f32 = 1.0;

impl FloorPlan for Land {
    fn bounds(&self) -> [Vec2; 2] {
        self.limits()
    }

    /// Props and dry ground are walls; water is not.
    fn gap_to_walls(&self, at: Vec2, reach_m: f32) -> Gap {
        let gap = self.gap_to_placed(at, Gap::clear(reach_m), reach_m, self.blocking & !self.wet);
        self.gap_to_trunks(at, gap, reach_m)
    }

    fn nav_grid(&self) -> &NavGrid {
        &self.nav_grid
    }

    fn height(&self, at: Vec2) -> Option<f32> {
        Some(self.floor_y(at))
    }

    fn gap(&self, at: Vec2, reach_m: f32) -> Gap {
        self.gap_to_trunks(at, self.gap_but_for_scatter(at, reach_m), reach_m)
    }

    /// Scattered things are worked out once for all the points.
    fn gaps_within(&self, [min, max]: [Vec2; 2], reach_m: f32) -> Box<dyn Fn(Vec2) -> f32 + '_> {
        const TOUCH_M: f32 = 0.01;
        let mut trunks = Vec::new();
        self.for_trunks(min - reach_m, max + reach_m, |thing| trunks.push(thing));
        Box::new(move |at| {
            // Much of a land is solid, and a short reach finds that out for little.
            if self.gap_but_for_scatter(at, TOUCH_M).m < TOUCH_M {
                return 0.0;
            }
            let gaps = trunks.iter().map(|trunk| self.gap_to_trunk(trunk, at).m);
            gaps.fold(self.gap_but_for_scatter(at, reach_m).m, f32::min)
        })
    }
}

impl Land {
    /// Whether the ground comes within `room_m` of `point`, from below or from a side.
    pub(crate) fn is_in_hill(&self, point: Vec3, room_m: f32) -> bool {
        let ways = [Vec3::NEG_Y, Vec3::X, Vec3::NEG_X, Vec3::Z, Vec3::NEG_Z];
        ways.into_iter().map(|way| point + way * room_m).any(|at| at.y < self.ground_y(at.xz()))
    }

    /// Whether `point` is within `room_m` of a prop's solids, which are as high as its model.
    pub(crate) fn is_in_prop(&self, point: Vec3, room_m: f32) -> bool {
        let at = point.xz();
        let is_below_top = |thing: &Thing| {
            let top_m = self.props[thing.prop].model.as_ref().map(|model| model.bounds().max.y);
            top_m.is_some_and(|top_m| point.y < self.foot(thing).y + top_m * thing.size + room_m)
        };
        let mut is_inside = self.placed.near(at).map(|placed| &placed.thing).any(|thing| {
            gap_to(thing, self.props[thing.prop].solids.iter(), at).m < room_m
                && is_below_top(thing)
        });
        self.for_trunks(at - room_m, at + room_m, |thing| {
            is_inside |= self.gap_to_trunk(&thing, at).m < room_m && is_below_top(&thing);
        });
        is_inside
    }

    /// The least of `gap` and the gap to scattered things.
    #[inline]
    fn gap_to_trunks(&self, at: Vec2, mut gap: Gap, reach_m: f32) -> Gap {
        let near = if reach_m <= USUAL_REACH_M { self.scatters_near(at) } else { u32::MAX };
        if near != 0 {
            for (_, scatter) in self.blocking_scatters().filter(|(bit, _)| near & bit != 0) {
                self.trunks_of(scatter, at - reach_m, at + reach_m)
                    .for_each(|thing| gap = gap.nearer(self.gap_to_trunk(&thing, at)));
            }
        }
        gap
    }

    /// The bit of each scatter that may block within the usual reach of `at`.
    #[inline]
    fn scatters_near(&self, at: Vec2) -> u32 {
        let square = cell_of(at / SQUARE_M);
        self.near_scatters.recall(square, || {
            let min = square.as_vec2() * SQUARE_M - USUAL_REACH_M;
            let max = (square + 1).as_vec2() * SQUARE_M + USUAL_REACH_M;
            let is_near = |scatter| self.trunks_of(scatter, min, max).next().is_some();
            let near = self.blocking_scatters().filter(|&(_, scatter)| is_near(scatter));
            near.fold(0, |all, (bit, _)| all | bit)
        })
    }

    /// Each with a bit, which it shares with others if there are more than 32.
    #[inline]
    fn blocking_scatters(&self) -> impl Iterator<Item = (u32, &Scatter)> {
        let blocking = self.scatters.iter().filter(|scatter| scatter.reach_m > 0.0);
        (0..).map(|index| 1_u32.rotate_left(index)).zip(blocking)
    }

    /// Those of `scatter`'s things that may block somewhere from `min` to `max`.
    #[inline]
    fn trunks_of(&self, scatter: &Scatter, min: Vec2, max: Vec2) -> impl Iterator<Item = Thing> {
        scatter.within(self, min - scatter.reach_m, max + scatter.reach_m)
    }

    /// The gap to the limits, to ground that blocks where no deck spans it, and to placed props.
    fn gap_but_for_scatter(&self, at: Vec2, reach_m: f32) -> Gap {
        let gap = Gap::clear(reach_m).nearer(RoundedBox::between(self.limits()).gap(at).inverse());
        self.gap_to_placed(at, gap, reach_m, self.blocking)
    }

    /// The least of `gap`, the gap to placed props, and that to `grounds` where no deck spans them.
    #[inline]
    fn gap_to_placed(&self, at: Vec2, mut gap: Gap, reach_m: f32, grounds: Covers) -> Gap {
        let mut ground = self.nearest(at, reach_m, grounds).0;
        for thing in self.placed.near(at).map(|placed| &placed.thing) {
            let prop = &self.props[thing.prop];
            let within_m = prop.reach_m * thing.size * thing.stretch.max(1.0) + reach_m;
            if thing.at.distance_squared(at) < within_m * within_m {
                gap = gap.nearer(gap_to(thing, prop.solids.iter(), at));
                for deck in self.low_decks(prop) {
                    let to_edge = thing.place(&deck.shape).gap(at).inverse();
                    if to_edge.m > ground.m.max(0.0) {
                        ground = to_edge;
                    }
                }
            }
        }
        gap.nearer(ground)
    }

    /// Visits every scattered thing that may block somewhere from `min` to `max`.
    #[inline]
    fn for_trunks(&self, min: Vec2, max: Vec2, mut visit: impl FnMut(Thing)) {
        for (_, scatter) in self.blocking_scatters() {
            self.trunks_of(scatter, min, max).for_each(&mut visit);
        }
    }

    #[inline]
    fn gap_to_trunk(&self, thing: &Thing, at: Vec2) -> Gap {
        gap_to(thing, self.props[thing.prop].trunks(), at)
    }
}

#[inline]
fn gap_to<'a>(thing: &Thing, shapes: impl Iterator<Item = &'a RoundedBox>, at: Vec2) -> Gap {
    shapes.map(|shape| thing.place(shape).gap(at)).fold(Gap::clear(f32::MAX), Gap::nearer)
}
