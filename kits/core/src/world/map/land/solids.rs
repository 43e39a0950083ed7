//! How far a point is from whatever blocks.

use glam::Vec2;

use super::cover::Covers;
use super::shape::{Gap, Shape};
use super::{Land, Thing};

impl Land {
    /// The gap to the nearest thing that blocks, or `reach_m`, which is at most `SENSED_M`.
    pub(in crate::world::map) fn gap(&self, at: Vec2, reach_m: f32) -> Gap {
        self.gap_to_trunks(at, self.gap_but_for_scatter(at, reach_m), reach_m)
    }

    /// The gap in metres to the nearest prop or dry ground that blocks, or `reach_m`.
    pub(in crate::world::map) fn gap_to_walls(&self, at: Vec2, reach_m: f32) -> f32 {
        let gap = self.gap_to_placed(at, Gap::clear(reach_m), reach_m, self.blocking & !self.wet);
        self.gap_to_trunks(at, gap, reach_m).m
    }

    /// The least of `gap` and the gap to scattered things.
    #[inline]
    fn gap_to_trunks(&self, at: Vec2, mut gap: Gap, reach_m: f32) -> Gap {
        self.for_trunks(at - reach_m, at + reach_m, |thing| {
            gap = gap.nearer(self.gap_to(&thing, at))
        });
        gap
    }

    /// The gap to the limits, to ground that blocks where no deck spans it, and to placed props.
    pub(in crate::world::map) fn gap_but_for_scatter(&self, at: Vec2, reach_m: f32) -> Gap {
        let gap = Gap::clear(reach_m).nearer(Shape::between(self.limits()).gap(at).inverse());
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
                gap = gap.nearer(self.gap_to(thing, at));
                for deck in &prop.decks {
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
    pub(in crate::world::map) fn for_trunks(
        &self,
        min: Vec2,
        max: Vec2,
        mut visit: impl FnMut(Thing),
    ) {
        for scatter in self.scatters.iter().filter(|scatter| scatter.reach_m > 0.0) {
            scatter.within(self, min - scatter.reach_m, max + scatter.reach_m).for_each(&mut visit);
        }
    }

    #[inline]
    pub(in crate::world::map) fn gap_to(&self, thing: &Thing, at: Vec2) -> Gap {
        let gaps = self.props[thing.prop].solids.iter().map(|solid| thing.place(solid).gap(at));
        gaps.fold(Gap::clear(f32::MAX), Gap::nearer)
    }
}
