//! Boxes against tiles, in whole units of about a millimetre.
//!
//! Every move is swept, so no speed takes a box through anything, and a box that begins clear of
//! the tiles ends clear of them.

use std::ops::RangeInclusive;

use glam::{IVec2, Vec2};
use gw_core::{Ground, Level, TileShape};
use gw_sim::{Game, State};

/// A metre, and the side of a tile. A power of two, so that an `f32` of metres holds it exactly.
pub(crate) const TILE: i32 = 1 << TILE_BITS;
const TILE_BITS: u32 = 10;
/// So far out that no game goes there, and so near that no sum of two overflows.
const FURTHEST: i32 = 1 << 29;
/// A move across is made in parts no longer than this, each of which may climb a slope.
const STRIDE: i32 = TILE / 4;

#[inline]
pub(crate) fn units(metres: f32) -> i32 {
    let scaled = metres * TILE as f32;
    // `round` is a call on some targets.
    ((scaled + 0.5_f32.copysign(scaled)) as i32).clamp(-FURTHEST, FURTHEST)
}

#[inline]
pub(crate) fn to_units(metres: Vec2) -> IVec2 {
    IVec2::new(units(metres.x), units(metres.y))
}

#[inline]
pub(crate) fn metres(units: i32) -> f32 {
    units as f32 / TILE as f32
}

/// A box, by the middle of its bottom edge. Its top and right edges are outside it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hull {
    pub feet: IVec2,
    pub half_width: i32,
    pub height: i32,
}

impl Hull {
    #[inline]
    pub fn new(feet_m: Vec2, size_m: Vec2) -> Self {
        Self { feet: to_units(feet_m), half_width: units(size_m.x / 2.0), height: units(size_m.y) }
    }

    #[inline]
    pub fn moved(self, x: i32, y: i32) -> Self {
        Self { feet: self.feet + IVec2::new(x, y), ..self }
    }

    /// The box that holds both this one and itself with its feet at `other`.
    pub fn swept(self, other: IVec2) -> Self {
        let way = other - self.feet;
        Self {
            feet: self.feet + IVec2::new(way.x / 2, way.y.min(0)),
            half_width: self.half_width + way.x.abs() / 2,
            height: self.height + way.y.abs(),
        }
    }

    #[inline]
    pub fn top(self) -> i32 {
        self.feet.y + self.height
    }

    #[inline]
    pub fn touches(self, other: Self) -> bool {
        self.is_in_line_with(other) && self.feet.y < other.top() && other.feet.y < self.top()
    }

    #[inline]
    pub fn middle(self) -> IVec2 {
        self.feet + IVec2::Y * (self.height / 2)
    }

    /// Its point that is nearest to `other`.
    pub fn nearest_to(self, other: IVec2) -> IVec2 {
        let least = self.feet - IVec2::X * (self.half_width - 1);
        other.min(IVec2::new(self.feet.x + self.half_width, self.top()) - 1).max(least)
    }

    #[inline]
    fn is_in_line_with(self, other: Self) -> bool {
        (self.feet.x - other.feet.x).abs() < self.half_width + other.half_width
    }

    #[inline]
    fn columns(self) -> RangeInclusive<i32> {
        cell(self.feet.x - self.half_width)..=cell(self.feet.x + self.half_width - 1)
    }

    /// The highest point of a tile that is in line with this box.
    #[inline]
    fn top_of(self, shape: TileShape, column: i32, row: i32) -> i32 {
        let across = self.feet.x - column * TILE;
        row * TILE
            + match shape {
                TileShape::SlopeUp => (across + self.half_width).min(TILE),
                TileShape::SlopeDown => (TILE - across + self.half_width).min(TILE),
                _ => TILE,
            }
    }
}

#[inline]
fn cell(units: i32) -> i32 {
    units >> TILE_BITS
}

/// A moving ledge on this tick.
#[derive(Clone, Copy)]
pub(crate) struct Deck {
    /// Its top, before it moved.
    pub was: Hull,
    pub by: IVec2,
    /// How fast it throws up a rider.
    pub spring: f32,
}

impl Deck {
    /// Whether `hull` was on it, before it moved.
    #[inline]
    pub fn holds(&self, hull: Hull) -> bool {
        self.was.feet.y == hull.feet.y && hull.is_in_line_with(self.was)
    }
}

/// All that a box can meet.
#[derive(Clone, Copy)]
pub(crate) struct Space<'a> {
    /// Without one, everything below y = 0 is solid.
    pub level: Option<&'a Level>,
    pub decks: &'a [Deck],
}

impl<'a> Space<'a> {
    /// The present scene's tiles.
    pub fn of(game: &'a Game, state: &State) -> Self {
        Self { level: Ground::of(game, state).map().and_then(|map| map.level()), decks: &[] }
    }

    #[inline]
    pub fn shape(self, column: i32, row: i32) -> TileShape {
        match self.level {
            Some(level) => level.shape(IVec2::new(column, row)),
            None if row < 0 => TileShape::Solid,
            None => TileShape::Open,
        }
    }

    /// How far `hull` must rise to be over the tiles that it is in: 0 if it is clear.
    #[inline]
    pub fn depth(self, hull: Hull) -> i32 {
        let mut depth = 0;
        for row in cell(hull.feet.y)..cell(hull.top() - 1) + 1 {
            for column in hull.columns() {
                let shape = self.shape(column, row);
                if shape.blocks() {
                    depth = depth.max(hull.top_of(shape, column, row) - hull.feet.y);
                }
            }
        }
        depth
    }

    /// `hull`, or if it has been put inside something, the first clear place above it.
    #[inline]
    pub fn freed(self, mut hull: Hull) -> Hull {
        let Some(level) = self.level else { return hull.moved(0, (-hull.feet.y).max(0)) };
        let size = level.size() * TILE;
        hull.feet.x = hull.feet.x.min(size.x - hull.half_width).max(hull.half_width);
        while hull.feet.y < size.y {
            match self.depth(hull) {
                0 => break,
                depth => hull.feet.y += depth,
            }
        }
        hull
    }

    /// The height of the first floor that `hull` meets in going down by `reach`. A ledge that has
    /// just risen through its feet counts, so the answer may be above them.
    #[inline]
    pub fn floor(self, hull: Hull, reach: i32) -> Option<i32> {
        let lowest = hull.feet.y - reach;
        let mut floor = None;
        for row in (cell(lowest - 1)..cell(hull.feet.y - 1) + 1).rev() {
            for column in hull.columns() {
                let shape = self.shape(column, row);
                if shape.blocks()
                    || shape == TileShape::Ledge
                    || (shape == TileShape::Ladder && !self.is_rung(column, row + 1))
                {
                    let top = hull.top_of(shape, column, row);
                    floor = floor.max((lowest <= top && top <= hull.feet.y).then_some(top));
                }
            }
            if floor.is_some() {
                break;
            }
        }
        for deck in self.decks {
            let now = deck.was.moved(deck.by.x, deck.by.y);
            let was_above = hull.feet.y >= deck.was.feet.y.min(now.feet.y);
            if was_above && now.feet.y >= lowest && hull.is_in_line_with(now) {
                let rise = now.feet.y - hull.feet.y;
                let has_room = rise <= 0 || self.headroom(hull, rise) == rise;
                floor = floor.max(has_room.then_some(now.feet.y));
            }
        }
        floor
    }

    /// Whether a box that is put at `feet_m` stands there.
    pub fn holds_up(self, feet_m: Vec2, size_m: Vec2) -> bool {
        self.floor(self.freed(Hull::new(feet_m, size_m)), 0).is_some()
    }

    /// How much of `rise` there is room for over `hull`.
    pub fn headroom(self, hull: Hull, rise: i32) -> i32 {
        let mut rows = cell(hull.top() - 1) + 1..=cell(hull.top() + rise - 1);
        let ceiling =
            rows.find(|&row| hull.columns().any(|column| self.shape(column, row).blocks()));
        ceiling.map_or(rise, |row| row * TILE - hull.top())
    }

    /// Moves `hull` across by as much of `by` as it can go, and says whether that was all.
    ///
    /// It climbs slopes and steps of up to `step`; if it `clings`, it goes down slopes too.
    #[inline]
    pub fn slide(self, hull: &mut Hull, by: i32, step: i32, clings: bool) -> bool {
        let mut left = by;
        while left != 0 {
            let stride = left.clamp(-STRIDE, STRIDE);
            let Some(next) = self.stride(*hull, stride, step) else {
                *hull = self.up_to_the_wall(*hull, stride);
                return false;
            };
            *hull = next;
            if clings && let Some(floor) = self.floor(next, stride.abs()) {
                hull.feet.y = floor;
            }
            left -= stride;
        }
        true
    }

    #[inline]
    fn stride(self, hull: Hull, by: i32, step: i32) -> Option<Hull> {
        let next = hull.moved(by, 0);
        match self.depth(next) {
            0 => Some(next),
            depth if depth > by.abs().max(step) => None,
            depth => Some(next.moved(0, depth)).filter(|&lifted| self.depth(lifted) == 0),
        }
    }

    /// Covers what it can of a stride that is blocked, by halves.
    fn up_to_the_wall(self, mut hull: Hull, blocked: i32) -> Hull {
        for bit in (0..=blocked.abs().ilog2()).rev() {
            hull = self.stride(hull, blocked.signum() << bit, 0).unwrap_or(hull);
        }
        hull
    }

    /// Whether a slope that falls the way of `reach` lies under `hull`, or under its `toe`.
    pub fn is_over_slope(self, hull: Hull, toe: Hull, reach: i32) -> bool {
        let falling = if reach > 0 { TileShape::SlopeDown } else { TileShape::SlopeUp };
        let row = cell(hull.feet.y - 1);
        hull.columns().chain(toe.columns()).any(|column| self.shape(column, row) == falling)
    }

    /// The ledges that `hull` stood on.
    #[inline]
    pub fn ridden(self, hull: Hull) -> impl Iterator<Item = &'a Deck> {
        self.decks.iter().filter(move |deck| deck.holds(hull))
    }

    /// Whether a cell can be climbed. A ladder goes on through a ledge that it comes up to.
    fn is_rung(self, column: i32, row: i32) -> bool {
        match self.shape(column, row) {
            TileShape::Ledge => self.shape(column, row - 1) == TileShape::Ladder,
            shape => shape == TileShape::Ladder,
        }
    }

    /// The middle of the nearest ladder that `hull` can hold: one that it touches below its head.
    pub fn ladder(self, hull: Hull) -> Option<i32> {
        let rows = cell(hull.feet.y)..=cell(hull.feet.y + hull.height * 3 / 4);
        let held =
            hull.columns().filter(|&column| rows.clone().any(|row| self.is_rung(column, row)));
        held.map(|column| column * TILE + TILE / 2)
            .min_by_key(|middle| (middle - hull.feet.x).abs())
    }

    /// Whether a block is within `reach` of the right of `hull`, or with less than 0 of its left.
    /// The unseen walls round a level are none, and nor is a block that only its toes would touch.
    pub fn has_wall(self, hull: Hull, reach: i32) -> bool {
        let edge = if reach > 0 { hull.half_width - 1 } else { -hull.half_width };
        let column = cell(hull.feet.x + edge + reach);
        let mut rows = cell(hull.feet.y + hull.height / 4)..=cell(hull.top() - 1);
        self.level.is_some_and(|level| (0..level.size().x).contains(&column))
            && rows.any(|row| self.shape(column, row) == TileShape::Solid)
    }

    /// Whether `hull` is among the points of any spikes, which are smaller than their tile.
    pub fn is_on_spikes(self, hull: Hull) -> bool {
        let points =
            Hull { feet: IVec2::new(TILE / 2, 0), half_width: TILE * 3 / 8, height: TILE / 2 };
        (cell(hull.feet.y)..=cell(hull.top() - 1)).any(|row| {
            hull.columns().any(|column| {
                self.shape(column, row) == TileShape::Spikes
                    && hull.touches(points.moved(column * TILE, row * TILE))
            })
        })
    }

    /// Whether no wall, floor or ledge lies between two points. The wall that `to` is set in does not count.
    pub fn is_clear(self, from: IVec2, to: IVec2) -> bool {
        const STEP: f32 = TILE as f32 / 16.0;
        let point = |feet| Hull { feet, half_width: 1, height: 1 };
        let inset = if self.depth(point(to)) > 0 { units(Ground::INSET_M) } else { 0 };
        let way = (to - from).as_vec2();
        let way = way.clamp_length_max((way.length() - inset as f32).max(0.0));
        let steps = (way.length() / STEP).ceil();
        let at = |step: u32| from + (way * (step as f32 / steps)).round().as_ivec2();
        (0..steps as u32).map(|step| [at(step), at(step + 1)]).all(|[last, next]| {
            let (upper, drop) =
                (if last.y > next.y { last } else { next }, (last.y - next.y).abs());
            self.depth(point(next)) == 0
                && (drop == 0 || self.floor(point(upper), drop - 1).is_none())
        })
    }

    /// How far from `from` the line to `to` meets a block, other than one that `from` is set in.
    pub fn ray(self, from_m: Vec2, to_m: Vec2) -> Option<f32> {
        const STEP_M: f32 = 1.0 / 16.0;
        let is_in_block =
            |at_m| self.depth(Hull { feet: to_units(at_m), half_width: 1, height: 1 }) > 0;
        let inset_m = if is_in_block(from_m) { Ground::INSET_M } else { 0.0 };
        let length_m = from_m.distance(to_m);
        let steps = (1..=(length_m / STEP_M).ceil() as u32).map(|step| step as f32 * STEP_M);
        let mut steps = steps.map(|gone_m| gone_m.min(length_m)).filter(|&gone_m| gone_m > inset_m);
        steps.find(|&gone_m| is_in_block(from_m.move_towards(to_m, gone_m)))
    }

    /// Whether `hull` has fallen out of the level.
    #[inline]
    pub fn has_lost(self, hull: Hull) -> bool {
        hull.top() < -TILE
    }
}
