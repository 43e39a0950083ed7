//! The way to a goal as a person remembers it: where it leads, and not what to press.

use glam::Vec3;

/// How far apart its points are. A walk that comes back this near to one has gone round in a circle.
const SPACING_M: f32 = 1.0;

/// A metre off the route counts as this many along it, since a floor may lie between.
const ASIDE_COST: f32 = 2.0;

/// Points from a start towards a goal, with no circles.
#[derive(Clone, Default)]
pub(super) struct Route(Vec<Vec3>);

/// Where someone is, measured by a [`Route`].
#[derive(Clone, Copy)]
pub(super) struct Bearing {
    /// How far off its nearest point is.
    pub aside_m: f32,
    /// How far it is to the end, by way of that point.
    pub left_m: f32,
}

impl Route {
    /// Goes on to `point`.
    pub fn extend(&mut self, point: Vec3) {
        let is_near = |known: &Vec3| known.distance(point) < SPACING_M;
        if !self.0.last().is_some_and(is_near) {
            match self.0.iter().position(is_near) {
                Some(index) => self.0.truncate(index + 1),
                None => self.0.push(point),
            }
        }
    }

    /// Of two points that are as near, it goes by the earlier. `None` if it has none.
    pub fn bearing(&self, from: Vec3) -> Option<Bearing> {
        let distances = self.0.iter().map(|point| point.distance(from)).enumerate();
        let (index, aside_m) = distances.min_by(|a, b| a.1.total_cmp(&b.1))?;
        let along_m = (self.0.len() - 1 - index) as f32 * SPACING_M;
        Some(Bearing { aside_m, left_m: aside_m * ASIDE_COST + along_m })
    }
}
