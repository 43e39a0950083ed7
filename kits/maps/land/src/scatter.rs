//! Props strewn over a kind of ground: at most one in each cell of a grid, by that cell's seed.

use std::f32::consts::TAU;

use glam::{FloatExt, IVec2, Vec2};
use gw_core::{NoiseSeed, cell_of, cells_between, ease};
use gw_frame::Color;

use crate::memo::BitMemo;
use crate::{Land, Thing};

/// The fraction of its cell in which a thing may stand. The rest keeps neighbours apart.
const PLAY: f32 = 0.8;
/// The room that is left round placed props, by what blocks and by what does not.
const WAY_ROUND_M: f32 = 1.6;
const MARGIN_M: f32 = 0.15;
/// Over this much of the noise, a clump thins out to nothing.
const CLUMP_EDGE: f32 = 0.16;
/// How much smaller things are at the edge of a clump.
const CLUMP_EDGE_SIZE: f32 = 0.75;

pub(crate) struct Scatter {
    pub seed: NoiseSeed,
    pub cover: u8,
    pub props: Vec<usize>,
    pub every_m: f32,
    pub fraction: f32,
    pub clump_m: Option<f32>,
    pub sizes: [f32; 2],
    pub tints: Vec<Color>,
    /// How far from its place one of its things can block; 0 if none does.
    pub reach_m: f32,
    /// Which cells have a thing.
    pub sown: BitMemo,
}

impl Scatter {
    /// Its things that stand from `min` up to `max`.
    #[inline]
    pub fn within(&self, land: &Land, min: Vec2, max: Vec2) -> impl Iterator<Item = Thing> {
        cells_between(cell_of(min / self.every_m), cell_of(max / self.every_m))
            .filter_map(move |cell| self.in_cell(land, cell, min, max))
    }

    /// The cheapest tests come first, since a walker asks on every tick.
    #[inline]
    fn in_cell(&self, land: &Land, cell: IVec2, min: Vec2, max: Vec2) -> Option<Thing> {
        if !self.sown.recall(cell, || self.is_sown(land, cell)) {
            return None;
        }
        let at = self.place_in(cell);
        if at.cmplt(min).any() || at.cmpge(max).any() { None } else { self.thing(land, cell, at) }
    }

    /// Where the thing of `cell` stands, if it has one.
    #[inline]
    fn place_in(&self, cell: IVec2) -> Vec2 {
        let [east, south, ..] = self.seed.at(cell).throw();
        (cell.as_vec2() + 0.5 + (Vec2::new(east, south) - 0.5) * PLAY) * self.every_m
    }

    fn is_sown(&self, land: &Land, cell: IVec2) -> bool {
        let (at, [_, _, luck, _]) = (self.place_in(cell), self.seed.at(cell).throw());
        if luck >= self.chance(at) || land.cover_at(at) != self.cover {
            return false;
        }
        self.thing(land, cell, at).is_some_and(|thing| {
            let prop = &land.props[thing.prop];
            let room_m = if prop.trunks().next().is_some() { WAY_ROUND_M } else { MARGIN_M };
            !(land.is_built_on(at, room_m)
                || (prop.floats && land.ground_y(at) > Land::WATER_Y - MARGIN_M))
        })
    }

    fn chance(&self, at: Vec2) -> f32 {
        self.clump_m.map_or(self.fraction, |clump_m| {
            let thickness = self.fraction - self.seed.with(1).noise(at / clump_m);
            ease(0.5 + thickness / CLUMP_EDGE)
        })
    }

    fn thing(&self, land: &Land, cell: IVec2, at: Vec2) -> Option<Thing> {
        let [kind, turn, size, tint] = self.seed.at(cell).with(1).throw();
        let index = *NoiseSeed::pick(&self.props, kind)?;
        let vigour = self.clump_m.map_or(1.0, |_| CLUMP_EDGE_SIZE.lerp(1.0, self.chance(at)));
        let prop = &land.props[index];
        let blocks = prop.trunks().next().is_some();
        Some(Thing {
            prop: index,
            at,
            axis: Vec2::from_angle(turn * TAU),
            size: self.sizes[0].lerp(self.sizes[1], size) * vigour,
            stretch: 1.0,
            tint: NoiseSeed::pick(&self.tints, tint).copied().unwrap_or(Color::WHITE),
            is_spare: (cell.x ^ cell.y) & 1 == 0 && !blocks && !prop.casts_shadow,
        })
    }
}

impl Land {
    fn is_built_on(&self, at: Vec2, room_m: f32) -> bool {
        self.placed.near(at).any(|placed| {
            let prop = &self.props[placed.thing.prop];
            let mut shapes = prop.trunks().chain(prop.decks.iter().map(|deck| &deck.shape));
            shapes.any(|shape| placed.thing.place(shape).distance_m(at) < room_m)
        })
    }
}
