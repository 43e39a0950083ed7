//! What covers the ground at a point: a tile's kind, or that of a stroke drawn over the tiles.

use glam::{IVec2, Vec2, Vec3};
use gw_core::{Gap, NoiseSeed, RoundedBox, cell_of, cells_between, ease};
use gw_frame::{Atmosphere, Color};

use crate::{Land, SENSED_M};

/// How far the borders between tiles wander, in tiles, and over how many they do it.
const WANDER_TILES: f32 = 0.9;
const WANDER_ACROSS_TILES: f32 = 1.3;
/// How far the edge of a stroke frays, and over what length.
const FRAY_M: f32 = 0.55;
const FRAY_ACROSS_M: f32 = 1.1;
/// The breadths of the broad and the fine patches of a ground's colours, and the fine ones' fraction.
const PATCH_M: f32 = 4.5;
const FLECK_M: f32 = 1.2;
const FLECK_SHARE: f32 = 0.3;
/// Sums of noise keep near their middle; this spreads them over all of a ground's colours.
const PATCH_CONTRAST: f32 = 1.7;
/// The air at a point is that of the tiles this near.
const AIR_REACH_M: f32 = 9.0;
/// A point is at most √½ from the middle of its own tile, and a join runs one tile each way. So no
/// tile whose edge is further than this has a join that comes nearer.
const RIVALS_TILES: f32 = 1.25;

/// A set of kinds of ground, with a bit for each.
pub(crate) type Covers = u64;
const ANY: Covers = Covers::MAX;

#[inline]
pub(crate) const fn only(cover: u8) -> Covers {
    1 << cover
}

/// A kind of ground.
pub(crate) struct Cover {
    pub colors: Vec<Color>,
    pub water: Option<Color>,
    pub edge_m: f32,
    pub air: Air,
}

impl Cover {
    fn color(&self, patch: f32) -> Color {
        let along = patch * self.colors.len().saturating_sub(1) as f32;
        let stop = |index: usize| self.colors.get(index).or(self.colors.last()).copied();
        let [from, to] = [0, 1].map(|next| stop(along as usize + next).unwrap_or_default());
        from.lerp(to, along.fract())
    }
}

/// A kind of ground and its half-width, for each band of a stroke from the lowest up.
pub(crate) struct Stroke(pub Vec<(u8, f32)>);

/// A straight part of a stroke's middle line.
pub(crate) struct Piece {
    pub stroke: usize,
    pub covers: Covers,
    pub line: RoundedBox,
}

/// How a place changes the light of its scene. Every part is a factor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Air {
    pub(crate) sun: Vec3,
    pub(crate) sky: Vec3,
    pub(crate) haze: Vec3,
    pub(crate) sight: f32,
}

impl Air {
    pub(crate) const CLEAR: Self =
        Self { sun: Vec3::ONE, sky: Vec3::ONE, haze: Vec3::ONE, sight: 1.0 };

    /// Changes `atmosphere` to what it is here.
    pub fn tint(&self, atmosphere: &mut Atmosphere) {
        let times = |color: Color, factor: Vec3| (color.rgb() * factor).extend(color.a).into();
        atmosphere.sun = times(atmosphere.sun, self.sun);
        atmosphere.sky_light = times(atmosphere.sky_light, self.sky);
        atmosphere.ground_bounce = times(atmosphere.ground_bounce, self.sky);
        atmosphere.horizon = times(atmosphere.horizon, self.haze);
        atmosphere.haze_start_m *= self.sight;
        atmosphere.haze_end_m *= self.sight;
    }

    fn lerp(self, other: Self, fraction: f32) -> Self {
        Self {
            sun: self.sun.lerp(other.sun, fraction),
            sky: self.sky.lerp(other.sky, fraction),
            haze: self.haze.lerp(other.haze, fraction),
            sight: self.sight + (other.sight - self.sight) * fraction,
        }
    }
}

impl Land {
    /// The colour of the ground.
    pub fn color(&self, at: Vec2) -> Color {
        let noise = |across_m: f32| self.seed_for(Use::Patch).noise(at / across_m) - 0.5;
        let patch = noise(PATCH_M) * (1.0 - FLECK_SHARE) + noise(FLECK_M) * FLECK_SHARE;
        let patch = (0.5 + patch * PATCH_CONTRAST).clamp(0.0, 1.0);

        let from_middles = self.wandered(at) - 0.5;
        let tile = cell_of(from_middles);
        let fraction = (from_middles - tile.as_vec2()).map(ease);
        let of = |tile| self.tile_cover(tile).color(patch);
        let along = |tile| of(tile).lerp(of(tile + IVec2::X), fraction.x);
        let mut color = along(tile).lerp(along(tile + IVec2::Y), fraction.y);

        let fray_m = self.fray_m(at);
        self.bands(at, ANY, |index, gap| {
            let cover = &self.covers[usize::from(index)];
            color = color.lerp(cover.color(patch), ease(0.5 - (gap.m + fray_m) / cover.edge_m));
        });
        color
    }

    /// The colour of the nearest water, if any is within a few metres.
    pub fn water_color(&self, at: Vec2) -> Option<Color> {
        self.nearest(at, SENSED_M, self.wet).1?.water
    }

    /// The air, which changes smoothly from place to place.
    pub fn air(&self, at: Vec2) -> Air {
        let middle = self.in_tiles(at) - 0.5;
        let reach = (AIR_REACH_M / self.tile_m).max(1.0);
        let (mut air, mut total) = (Air::CLEAR, 0.0);
        for tile in cells_between(cell_of(middle - reach), cell_of(middle + reach)) {
            let weight = ease(1.0 - tile.as_vec2().distance(middle) / reach);
            if weight > 0.0 {
                total += weight;
                air = air.lerp(self.tile_cover(tile).air, weight / total);
            }
        }
        air
    }

    /// Every kind of ground that may be on top somewhere from `min` to `max`.
    pub(crate) fn covers_within(&self, min: Vec2, max: Vec2) -> Covers {
        let [first, last] = [self.in_tiles(min) - WANDER_TILES, self.in_tiles(max) + WANDER_TILES];
        let tiles = cells_between(cell_of(first), cell_of(last)).map(|tile| only(self.tile(tile)));
        let strokes = self.pieces.around(min, max).map(|piece| piece.covers);
        tiles.chain(strokes).fold(0, |all, more| all | more)
    }

    /// The kind of ground on top.
    pub(crate) fn cover_at(&self, at: Vec2) -> u8 {
        let (mut top, fray_m) = (None, self.fray_m(at));
        self.bands(at, ANY, |cover, gap| {
            if gap.m + fray_m < 0.0 {
                top = Some(cover);
            }
        });
        top.unwrap_or_else(|| self.tile(cell_of(self.wandered(at))))
    }

    /// The nearest ground within `reach_m` that is `wanted`, whatever is drawn over it.
    #[inline]
    pub(crate) fn nearest(&self, at: Vec2, reach_m: f32, wanted: Covers) -> (Gap, Option<&Cover>) {
        let mut nearest = (Gap::clear(reach_m), None);
        let mut offer = |gap: Gap, cover| {
            if gap.m < nearest.0.m {
                nearest = (gap, Some(cover));
            }
        };
        self.bands(at, wanted, |index, gap| offer(gap, &self.covers[usize::from(index)]));
        if wanted & self.tiled == 0 {
            return nearest;
        }
        // Tiles count as discs that are joined to their neighbours, so a diagonal has no steps.
        let (middle, reach) = (self.in_tiles(at), reach_m / self.tile_m + 0.5);
        let is_wanted = |tile| wanted & only(self.tile(tile)) != 0;
        let reach = if is_wanted(cell_of(middle)) { reach.min(RIVALS_TILES) } else { reach };
        let center = |tile: IVec2| self.origin + (tile.as_vec2() + 0.5) * self.tile_m;
        for tile in cells_between(cell_of(middle - reach), cell_of(middle + reach)) {
            if is_wanted(tile) {
                let cover = self.tile_cover(tile);
                for way in [IVec2::ZERO, IVec2::X, IVec2::Y, IVec2::ONE, IVec2::new(-1, 1)] {
                    if is_wanted(tile + way) {
                        let join = RoundedBox::capsule(
                            center(tile),
                            center(tile + way),
                            self.tile_m / 2.0,
                        );
                        offer(join.gap(at), cover);
                    }
                }
            }
        }
        nearest
    }

    /// Visits the `wanted` bands of the strokes near `at`, from the lowest up, with the gap to each.
    #[inline]
    fn bands(&self, at: Vec2, wanted: Covers, mut visit: impl FnMut(u8, Gap)) {
        let mut pieces = self.pieces.near(at).filter(|piece| piece.covers & wanted != 0).peekable();
        while let Some(first) = pieces.next() {
            let mut nearest = (first, first.line.distance_m(at));
            while let Some(piece) = pieces.next_if(|piece| piece.stroke == first.stroke) {
                let distance_m = piece.line.distance_m(at);
                if distance_m < nearest.1 {
                    nearest = (piece, distance_m);
                }
            }
            let gap = nearest.0.line.gap(at);
            for &(cover, half_m) in &self.strokes[first.stroke].0 {
                if wanted & only(cover) != 0 {
                    visit(cover, Gap { m: gap.m - half_m, ..gap });
                }
            }
        }
    }

    pub(crate) fn fray_m(&self, at: Vec2) -> f32 {
        (self.seed_for(Use::Fray).noise(at / FRAY_ACROSS_M) - 0.5) * FRAY_M
    }

    /// `at` in tiles, pushed about so that no border is straight.
    fn wandered(&self, at: Vec2) -> Vec2 {
        let at = self.in_tiles(at);
        let noise = |way| self.seed_for(way).noise(at / WANDER_ACROSS_TILES) - 0.5;
        at + Vec2::new(noise(Use::WanderEast), noise(Use::WanderSouth)) * WANDER_TILES
    }

    #[inline]
    fn in_tiles(&self, at: Vec2) -> Vec2 {
        (at - self.origin) / self.tile_m
    }

    #[inline]
    fn tile(&self, tile: IVec2) -> u8 {
        self.tiles.get(tile).unwrap_or(self.beyond)
    }

    #[inline]
    fn tile_cover(&self, tile: IVec2) -> &Cover {
        &self.covers[usize::from(self.tile(tile))]
    }

    #[inline]
    pub(crate) fn seed_for(&self, purpose: Use) -> NoiseSeed {
        self.seed.with(purpose as u64)
    }
}

/// What the land has a seed for.
#[derive(Clone, Copy)]
pub(crate) enum Use {
    Patch,
    Fray,
    WanderEast,
    WanderSouth,
    Rolling,
    Corners,
    Scatter,
}
