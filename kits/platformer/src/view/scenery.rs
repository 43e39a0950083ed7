//! Draws a level: its distances, the chunks of tiles that are in view, its lights and its specks.

use std::collections::BTreeMap;
use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{IVec2, Vec2};
use gw_core::{Ground, Map, cells_between};
use gw_frame::{Audio, Backdrop, Camera2d, Color, Frame, Layer, Moment, Mote, Sight, Sprite, View};
use gw_map_side::SideLevel;
use gw_sim::Name;

use super::chunk::{self, Chunk, DICE};
use super::placeholder::Placeholders;
use crate::space::Space;

/// How far outside the picture a tile can be and still show in it, by its light or its drip.
const REACH_M: f32 = 12.0;
/// Past this many chunks, those out of view are dropped.
const MAX_KEPT: usize = 128;
/// However wide the window, no more than this is drawn.
const WIDEST_M: f32 = 400.0;
const FARTHEST_DEPTH: i16 = -200;

#[derive(Clone, Default)]
pub(crate) struct Scenery {
    scene: Option<Name>,
    chunks: BTreeMap<[i32; 2], Arc<Chunk>>,
    placeholders: Placeholders,
}

impl View for Scenery {
    const LAYER: Layer = Layer::World;

    fn tick(&mut self, sight: &Sight<'_>, _: &mut Audio) {
        if self.scene.as_ref() != Some(sight.state.scene()) {
            self.scene = Some(sight.state.scene().clone());
            self.chunks.clear();
        }
    }

    fn draw(&mut self, sight: &Sight<'_>, moment: Moment, frame: &mut Frame) {
        let Some(camera) = frame.camera_2d.filter(|_| crate::is_playing(sight.game, sight.state))
        else {
            return;
        };
        let ground = Ground::of(sight.game, sight.state);
        if ground.canvas().is_some() {
            // Such a map draws itself.
            return;
        }
        let level = ground.map().and_then(Map::get::<SideLevel>);
        let (space, secs) = (Space::of(sight.game, sight.state), sight.secs(moment));
        let half = camera.view_size_m(moment.aspect()).min(Vec2::splat(WIDEST_M)) / 2.0;
        let [min, max] = squares_over(camera.center, half + REACH_M, chunk::SIDE as f32);
        if self.chunks.len() > MAX_KEPT {
            self.chunks
                .retain(|&[x, y], _| (min.x..=max.x).contains(&x) && (min.y..=max.y).contains(&y));
        }
        for at in cells_between(min, max) {
            let make = || Arc::new(Chunk::new(space, level, at, &self.placeholders));
            self.chunks.entry(at.into()).or_insert_with(make).draw(level, secs, frame);
        }
        let Some(level) = level else { return };
        distances(level, frame);
        frame.glows.extend(&level.lights);
        level
            .mood
            .specks
            .into_iter()
            .for_each(|color| specks(camera.center, half, color, secs, frame));
    }
}

/// The first and last of the squares of a grid that cover a rectangle.
fn squares_over(middle: Vec2, half: Vec2, side_m: f32) -> [IVec2; 2] {
    const FURTHEST_M: Vec2 = Vec2::splat(1e7);
    let middle = middle.clamp(-FURTHEST_M, FURTHEST_M);
    [middle - half, middle + half].map(|corner| (corner / side_m).floor().as_ivec2())
}

/// Each is centred in the picture when the camera is half way up the level.
fn distances(level: &SideLevel, frame: &mut Frame) {
    for (distance, depth) in level.distances.iter().zip(FARTHEST_DEPTH..) {
        let cel = distance.sheet.first();
        let half_m = cel.size.y as f32 / Camera2d::TEXELS_PER_M / 2.0;
        let foot = Vec2::Y * (level.size().y as f32 / 2.0 * distance.parallax.y - half_m);
        let sprite = Sprite::new(cel, foot).with_layer(depth).with_parallax(distance.parallax);
        frame.sprites.push_backdrop(&distance.sheet, Backdrop::tiled(sprite));
    }
}

/// One speck wanders and twinkles in each square of a grid.
fn specks(middle: Vec2, half: Vec2, color: Color, secs: f32, frame: &mut Frame) {
    const SQUARE_M: f32 = 3.0;
    const WANDER_M: f32 = 0.9;
    const WANDER_SECS: f32 = 18.0;
    const RADIUS_M: f32 = 0.09;
    let [min, max] = squares_over(middle, half + WANDER_M, SQUARE_M);
    for square in cells_between(min, max) {
        let [x, y, phase, size] = DICE.at(square).throw();
        let turn = TAU * (secs / WANDER_SECS + phase);
        let wander = Vec2::new(libm::sinf(turn), libm::sinf(2.0 * turn + TAU * x) / 2.0) * WANDER_M;
        let at = (square.as_vec2() + Vec2::new(x, y)) * SQUARE_M + wander;
        let twinkle = 0.5 + 0.5 * libm::sinf(4.0 * turn + TAU * y);
        frame.motes.push(Mote::spark(
            at.extend(0.0),
            RADIUS_M * (0.6 + 0.6 * size),
            color.faded(twinkle),
        ));
    }
}
