//! The shape of a marked region or a wall: a run of points, closed or not.

use glam::{Affine2, Vec2};

use super::shape::Gap;

/// A polygon, or a line with corners.
#[derive(Clone)]
pub struct Outline {
    points: Vec<Vec2>,
    is_closed: bool,
    /// The least and greatest corners of the box round it.
    pub bounds: [Vec2; 2],
}

impl Outline {
    /// Its corners.
    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// The line through `points`, which `is_closed` if it goes back to the first.
    pub fn new(points: impl IntoIterator<Item = Vec2>, is_closed: bool) -> Self {
        let points: Vec<_> = points.into_iter().collect();
        Self { bounds: bounds_of(points.iter().copied()), points, is_closed }
    }

    /// The rectangle from the origin to `size`.
    pub fn rectangle(size: Vec2) -> Self {
        Self::new([Vec2::ZERO, size.with_y(0.0), size, size.with_x(0.0)], true)
    }

    /// The same shape, transformed.
    #[must_use]
    pub fn placed(&self, placing: Affine2) -> Self {
        Self::new(self.points.iter().map(|&point| placing.transform_point2(point)), self.is_closed)
    }

    /// Whether it is a polygon.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    /// Whether `at` is within `reach` of the box round it.
    #[inline]
    pub fn is_near(&self, at: Vec2, reach: f32) -> bool {
        let [min, max] = self.bounds;
        (min - at).max(at - max).max_element() <= reach
    }

    /// Whether `at` is inside it or on it.
    pub fn holds(&self, at: Vec2) -> bool {
        self.is_near(at, 0.0) && self.gap(at).m <= 0.0
    }

    /// The fractions of the way from `from` to `to` at which a line crosses its sides.
    ///
    /// Those at the very ends are left out, since rounding could disagree with [`holds`](Self::holds).
    pub(crate) fn crossings(&self, from: Vec2, to: Vec2) -> impl Iterator<Item = f32> {
        const MARGIN_M: f32 = 0.001;
        let (way, length_m) = (to - from, from.distance(to));
        let corners = if self.is_near(from, length_m) { &self.points[..] } else { &[] };
        corners.iter().zip(corners.iter().cycle().skip(1)).filter_map(move |(&start, &end)| {
            let (side, arm) = (end - start, start - from);
            let [on_line, on_side] = [side, way].map(|it| arm.perp_dot(it) / way.perp_dot(side));
            let is_on_line = (MARGIN_M..length_m - MARGIN_M).contains(&(on_line * length_m));
            (is_on_line && (0.0..=1.0).contains(&on_side)).then_some(on_line)
        })
    }

    /// The gap from `at` to it.
    pub fn gap(&self, at: Vec2) -> Gap {
        let Some((&first, &last)) = self.points.first().zip(self.points.last()) else {
            return Gap::clear(f32::MAX);
        };
        let mut from = if self.is_closed { last } else { first };
        let (mut offset, mut is_inside) = (at - first, false);
        for &to in &self.points {
            let (side, arm) = (to - from, at - from);
            let fraction = side.dot(arm) / side.length_squared().max(f32::MIN_POSITIVE);
            let from_side = arm - side * fraction.clamp(0.0, 1.0);
            if from_side.length_squared() < offset.length_squared() {
                offset = from_side;
            }
            let crosses = (from.y > at.y) != (to.y > at.y);
            is_inside ^= crosses && (side.perp_dot(arm) > 0.0) == (side.y > 0.0);
            from = to;
        }
        let gap = Gap { m: offset.length(), away: offset.normalize_or_zero() };
        if is_inside && self.is_closed { gap.inverse() } else { gap }
    }
}

/// The least and greatest corners of the box round `points`.
pub fn bounds_of(points: impl IntoIterator<Item = Vec2>) -> [Vec2; 2] {
    (points.into_iter()).fold([Vec2::MAX, Vec2::MIN], |[min, max], at| [min.min(at), max.max(at)])
}
