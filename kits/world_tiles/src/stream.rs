//! Chooses which chunks are loaded and drawn.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use gw_core::{Ground, Land, Map, Scene, cells_between, focus};
use gw_frame::{Audio, Bounds, Frame, Frustum, Layer, Moment, Sight, View};
use gw_sim::Id;

use crate::chunk::{Chunk, bounds_of, chunk_of, corners};

/// Chunks this near to the focus or to the camera's target are built ahead of need, one a frame.
const PREFETCH_M: f32 = 24.0;
/// A chunk out of view is dropped when it is this far from both.
const KEEP_M: f32 = 36.0;
/// The haze closes no further off than this, which bounds the chunks in a picture.
const FURTHEST_SIGHT_M: f32 = 160.0;
/// However low the sun, no shadow is waited for from further away than this.
const LONGEST_SHADOW_M: f32 = 40.0;
/// No prop is waited for from further away than this.
const WIDEST_PROP_M: f32 = 64.0;
/// Keeps the numbers of chunks small, wherever a camera is sent.
const FURTHEST_EYE_M: f32 = 1e7;
/// How far a chunk's facets may reach past its square, with room for a shaking camera.
const MARGIN_M: f32 = 1.0;

#[derive(Clone, Default)]
pub(crate) struct Stream {
    map: Option<Id<Map>>,
    /// What any prop fits in, however it is turned.
    largest: Extent,
    chunks: BTreeMap<[i32; 2], Loaded>,
}

#[derive(Clone)]
struct Loaded {
    chunk: Arc<Chunk>,
    is_in_view: bool,
}

#[derive(Clone, Copy, Default)]
struct Extent {
    radius_m: f32,
    height_m: f32,
}

impl View for Stream {
    const LAYER: Layer = Layer::World;

    fn tick(&mut self, _: &Sight<'_>, _: &mut Audio) {}

    fn draw(&mut self, sight: &Sight<'_>, moment: Moment, frame: &mut Frame) {
        let land = Ground::of(sight.game, sight.state).land();
        let map = Scene::present(sight.game, sight.state).and_then(Scene::map);
        if map != self.map.as_ref() {
            let largest = land.map(Extent::of_props).unwrap_or_default();
            *self = Self { map: map.cloned(), largest, chunks: BTreeMap::new() };
        }
        let Some(land) = land else { return };
        let target = frame.camera.target.xz();
        land.air(target).tint(&mut frame.atmosphere);
        let closer = (FURTHEST_SIGHT_M / frame.atmosphere.haze_end_m).min(1.0);
        frame.atmosphere.haze_start_m *= closer;
        frame.atmosphere.haze_end_m *= closer;

        let has_built = self.draw_seen(land, moment, frame);
        let centers = [focus(sight.state).map_or(target, Vec3::xz), target];
        self.chunks.retain(|&key, loaded| {
            let is_near = centers.iter().any(|&center| distance_m(key.into(), center) < KEEP_M);
            std::mem::take(&mut loaded.is_in_view) || is_near
        });
        if !has_built {
            self.prefetch(land, centers);
        }
    }
}

impl Stream {
    /// Draws every chunk that may show, and says whether it had to build any.
    fn draw_seen(&mut self, land: &Land, moment: Moment, frame: &mut Frame) -> bool {
        let (camera, far_m) = (frame.camera, frame.atmosphere.haze_end_m);
        let [lowest_y, highest_y] = land.height_range();
        let view = Seen::new(camera.frustum(moment.aspect(), far_m), frame.atmosphere.to_sun);
        let reach_m = self.largest.radius_m + MARGIN_M;

        let footprint = camera.footprint(moment.aspect(), lowest_y, far_m);
        let eye = camera.eye.xz().clamp(Vec2::splat(-FURTHEST_EYE_M), Vec2::splat(FURTHEST_EYE_M));
        let slack_m = reach_m + LONGEST_SHADOW_M;
        let bound = |pick: fn(Vec2, Vec2) -> Vec2, slack_m: f32| {
            let offset = footprint.into_iter().fold(eye, pick) - eye;
            chunk_of(eye + offset.clamp_length_max(4.0 * FURTHEST_SIGHT_M) + slack_m)
        };

        let loaded_before = self.chunks.len();
        for key in cells_between(bound(Vec2::min, -slack_m), bound(Vec2::max, slack_m)) {
            let [min, max] = corners(key);
            let at_most = Bounds {
                min: (min - reach_m).extend(lowest_y).xzy(),
                max: (max + reach_m).extend(highest_y + self.largest.height_m).xzy(),
            };
            if view.is_changed_by(&at_most) {
                let loaded = self.load(land, key);
                loaded.is_in_view = true;
                if view.is_changed_by(&loaded.chunk.bounds.padded(MARGIN_M)) {
                    loaded.chunk.draw(land, frame);
                }
            }
        }
        self.chunks.len() > loaded_before
    }

    /// Builds the nearest chunk that is missing. A tie goes to the first centre, then the north-west.
    fn prefetch(&mut self, land: &Land, centers: [Vec2; 2]) {
        let round = |center: Vec2| {
            let keys = cells_between(chunk_of(center - PREFETCH_M), chunk_of(center + PREFETCH_M));
            keys.map(move |key| (key, distance_m(key, center)))
        };
        let missing = centers.into_iter().flat_map(round).filter(|(key, distance_m)| {
            *distance_m < PREFETCH_M && !self.chunks.contains_key(&key.to_array())
        });
        if let Some((key, _)) = missing.min_by(|a, b| a.1.total_cmp(&b.1)) {
            self.load(land, key);
        }
    }

    fn load(&mut self, land: &Land, key: IVec2) -> &mut Loaded {
        let build = || Loaded { chunk: Arc::new(Chunk::build(land, key)), is_in_view: false };
        self.chunks.entry(key.into()).or_insert_with(build)
    }
}

/// What the camera sees, and where shadows come from.
struct Seen {
    frustum: Frustum,
    /// How far along the ground the shadow of each metre of height falls.
    shadow_per_m: Vec3,
}

impl Seen {
    fn new(frustum: Frustum, to_sun: Vec3) -> Self {
        const LOWEST_SUN: f32 = 0.01;
        let to_sun = to_sun.normalize_or(Vec3::Y);
        Self { frustum, shadow_per_m: -to_sun.with_y(0.0) / to_sun.y.max(LOWEST_SUN) }
    }

    /// Whether anything in `bounds`, or its shadow, may be in the picture.
    fn is_changed_by(&self, bounds: &Bounds) -> bool {
        let shadow = (self.shadow_per_m * bounds.size().y).clamp_length_max(LONGEST_SHADOW_M);
        let shaded = Bounds { min: bounds.min + shadow, max: bounds.max + shadow };
        self.frustum.touches(&bounds.union(shaded))
    }
}

impl Extent {
    fn of_props(land: &Land) -> Self {
        let boxes = land.props().iter().map(|prop| bounds_of(prop, prop.largest));
        let all = Bounds::around(boxes.flat_map(|bounds| bounds.corners()));
        let radius_m = all.min.xz().abs().max(all.max.xz().abs()).length();
        Self { radius_m: radius_m.min(WIDEST_PROP_M), height_m: all.max.y.max(0.0) }
    }
}

fn distance_m(key: IVec2, to: Vec2) -> f32 {
    let [min, max] = corners(key);
    to.max(min).min(max).distance(to)
}
