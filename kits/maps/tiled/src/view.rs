//! Draws the part of a Tiled map that is in view, its tile layers by chunks.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{IVec2, Vec2};
use gw_core::{DrawsMaps, Ground, Map, Scene, cells_between};
use gw_frame::{Audio, Frame, Layer, Moment, Sheet, Sight, Sprite, SpriteBatch, View};
use gw_sim::Id;

use crate::TiledMap;
use crate::picture::{Stamp, TileGrid, TiledLayer};

/// In tiles.
const SIDE: i32 = 16;
/// However far out the camera stands, no more than this is drawn each way.
const WIDEST_M: f32 = 512.0;
/// The fraction of the picture's height by which it can shake.
const SHAKE: f32 = 0.1;
/// A chunk is dropped when it has not been seen for this many frames.
const KEPT_FRAMES: u64 = 120;
/// A layer's objects are all looked through only when the view has moved this far.
const NEAR_M: f32 = 32.0;

#[derive(Clone, Default)]
pub(crate) struct TiledView {
    map: Option<Id<Map>>,
    /// By layer and place, each with the frame in which it was last seen.
    chunks: BTreeMap<(usize, [i32; 2]), (Arc<Chunk>, u64)>,
    /// By layer.
    objects: BTreeMap<usize, Near>,
    frames: u64,
    is_top_down: bool,
}

/// The objects of a layer that are in or round the view.
#[derive(Clone)]
struct Near {
    within: [Vec2; 2],
    stamps: Vec<Stamp>,
}

impl Near {
    fn new(all: &[Stamp], [min, max]: [Vec2; 2]) -> Self {
        let within = [min - NEAR_M, max + NEAR_M];
        Self { within, stamps: all.iter().filter(|it| it.shows_in(within)).cloned().collect() }
    }

    fn covers(&self, [min, max]: [Vec2; 2]) -> bool {
        self.within[0].cmple(min).all() && max.cmple(self.within[1]).all()
    }
}

struct Chunk {
    batches: Vec<Arc<SpriteBatch>>,
    /// The stamps that move, or must keep their order.
    singles: Vec<Stamp>,
}

impl Chunk {
    fn new(grid: &TileGrid, at: IVec2) -> Self {
        let mut stills: Vec<(Arc<Sheet>, Vec<Sprite>)> = Vec::new();
        let mut singles = Vec::new();
        for stamp in grid.stamps(at * SIDE, at * SIDE + (SIDE - 1)) {
            if !(grid.is_flat() && stamp.is_still()) {
                singles.push(stamp);
                continue;
            }
            let (sheet, sprite) = stamp.at(0.0);
            match stills.iter_mut().find(|(known, _)| known == sheet) {
                Some((_, sprites)) => sprites.push(sprite),
                None => stills.push((Arc::clone(sheet), vec![sprite])),
            }
        }
        let batches = stills.into_iter().map(|(sheet, sprites)| {
            SpriteBatch::with_parallax(&sheet, sprites[0].layer, grid.parallax(), sprites)
        });
        Self { batches: batches.collect(), singles }
    }
}

impl View for TiledView {
    const LAYER: Layer = Layer::World;

    fn tick(&mut self, _: &Sight<'_>, _: &mut Audio) {}

    fn draw(&mut self, sight: &Sight<'_>, moment: Moment, frame: &mut Frame) {
        let tiled = Ground::of(sight.game, sight.state).map().and_then(Map::get::<TiledMap>);
        let is_drawn = !sight.game.registry().all::<DrawsMaps>().is_empty();
        let Some((tiled, camera)) = tiled.filter(|_| is_drawn).zip(frame.camera_2d) else {
            return self.chunks.clear();
        };
        let map = Scene::present(sight.game, sight.state).and_then(Scene::map);
        if (map, tiled.canvas.is_top_down) != (self.map.as_ref(), self.is_top_down) {
            *self = Self {
                map: map.cloned(),
                is_top_down: tiled.canvas.is_top_down,
                ..Self::default()
            };
        }
        self.frames += 1;

        let (size, secs) = (camera.view_size_m(moment.aspect()), sight.secs(moment));
        let half = (size / 2.0 + size.y * SHAKE).min(Vec2::splat(WIDEST_M / 2.0));
        let seen = |parallax: Vec2| [-half, half].map(|arm| camera.center * parallax + arm);
        for (index, layer) in tiled.layers.iter().enumerate() {
            match layer {
                TiledLayer::Tiles(grid) => {
                    self.draw_tiles((index, grid), seen(grid.parallax()), secs, frame);
                }
                TiledLayer::Objects(stamps) => {
                    let parallax = stamps.first().map_or(Vec2::ONE, Stamp::parallax);
                    self.draw_objects((index, stamps), seen(parallax), secs, frame);
                }
                TiledLayer::Backdrop(sheet, it) => frame.sprites.push_backdrop(sheet, *it),
            }
        }
        self.chunks.retain(|_, &mut (_, seen)| seen + KEPT_FRAMES > self.frames);
    }
}

impl TiledView {
    fn draw_objects(
        &mut self,
        (index, all): (usize, &[Stamp]),
        seen: [Vec2; 2],
        secs: f32,
        frame: &mut Frame,
    ) {
        let near = self.objects.entry(index).or_insert_with(|| Near::new(all, seen));
        if !near.covers(seen) {
            *near = Near::new(all, seen);
        }
        near.stamps.iter().filter(|it| it.shows_in(seen)).for_each(|it| draw(it, secs, frame));
    }

    fn draw_tiles(
        &mut self,
        (index, grid): (usize, &TileGrid),
        seen: [Vec2; 2],
        secs: f32,
        frame: &mut Frame,
    ) {
        let [first, last] = grid.cells_seen(seen).map(|cell| cell.div_euclid(IVec2::splat(SIDE)));
        for at in cells_between(first, last) {
            let make = || (Arc::new(Chunk::new(grid, at)), 0);
            let (chunk, seen) = self.chunks.entry((index, at.into())).or_insert_with(make);
            *seen = self.frames;
            chunk.batches.iter().for_each(|batch| frame.sprites.push_batch(batch));
            chunk.singles.iter().for_each(|stamp| draw(stamp, secs, frame));
        }
    }
}

fn draw(stamp: &Stamp, secs: f32, frame: &mut Frame) {
    let (sheet, sprite) = stamp.at(secs);
    frame.sprites.push(sheet, sprite);
}
