//! Chooses which chunks are built, drawn and dropped.
//!
//! A frame finishes any chunk that it needs. So that a moving camera leaves it none to finish, each
//! frame also takes a few steps on those that will be needed soonest. A door, a cut or a load may
//! lead anywhere, so a small land is built whole, and then kept: the first as the window opens, and
//! any other in those few steps.

use std::collections::BTreeMap;
use std::sync::Arc;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use gw_core::{Ground, Map, cells_between, focus, on_every_core};
use gw_frame::{Audio, Frame, Layer, Moment, Sight, View};
use gw_map_land::Land;

use crate::builder::ChunkBuilder;
use crate::chunk::{Chunk, chunk_of, corners};
use crate::seen::{Extent, FURTHEST_SIGHT_M, Seen};

/// The steps that a frame takes ahead of need. A chunk has 18.
const STEPS_A_FRAME: usize = 6;
/// Chunks are built ahead if the view would need them after moving this far, the nearest first.
const LEADS_M: [f32; 4] = [3.0, 6.0, 9.0, 12.0];
/// After those come the chunks this near to the focus, where the camera is going.
const FOCUS_M: f32 = 24.0;
/// A chunk is kept until it is this much further off than either.
const KEEP_M: f32 = 6.0;
/// A camera that goes this far in a frame has cut. On a large land, that frame builds this much of
/// a lead as well, in case a flight begins at once.
const CUT_M: f32 = 16.0;
const LEAD_AT_CUT_M: f32 = 6.0;
/// A chunk's ground is put in the frame this long before it shows, to be uploaded in good time.
const UPLOAD_LEAD_M: f32 = 6.0;
/// A land is small if no more chunks than this lie within the margin of its rows.
const MAX_SMALL_CHUNKS: i64 = 196;
/// A low camera sees well past the rows.
const SMALL_MARGIN_M: f32 = 24.0;

type Key = [i32; 2];

#[derive(Clone, Default)]
pub(crate) struct Stream {
    /// The digest of the land that the rest was built from.
    land: Option<u64>,
    extent: Extent,
    /// Its first and last chunks, if it is small.
    whole: Option<[IVec2; 2]>,
    last_eye: Option<Vec3>,
    chunks: BTreeMap<Key, Arc<Chunk>>,
    builders: BTreeMap<Key, ChunkBuilder>,
}

impl View for Stream {
    const LAYER: Layer = Layer::World;

    fn tick(&mut self, _: &Sight<'_>, _: &mut Audio) {}

    fn prepare(&mut self, sight: &Sight<'_>) {
        let first = || sight.game.all::<Map>().find_map(|(_, map)| map.get());
        let Some(land) = present_land(sight).or_else(first) else { return };
        self.turn_to(land);
        let keys =
            Vec::from_iter(self.whole.iter().flat_map(|&[min, max]| cells_between(min, max)));
        let build =
            |&key: &IVec2| (key.into(), Arc::new(ChunkBuilder::new(land, key).finish(land)));
        self.chunks.extend(on_every_core(&keys, build));
    }

    fn share_caches(&mut self, other: &Self) {
        self.clone_from(other);
    }

    fn draw(&mut self, sight: &Sight<'_>, moment: Moment, frame: &mut Frame) {
        // A scene with no land, such as a room, leaves the last one as it is, to come back to.
        let Some(land) = present_land(sight) else { return };
        self.turn_to(land);
        let (eye, target) = (frame.camera.eye, frame.camera.target.xz());
        land.air(target).tint(&mut frame.atmosphere);
        let closer = (FURTHEST_SIGHT_M / frame.atmosphere.haze_end_m).min(1.0);
        frame.atmosphere.haze_start_m *= closer;
        frame.atmosphere.haze_end_m *= closer;

        let seen = Seen::new(frame, moment.aspect(), self.extent);
        let focus = focus(sight.state).map_or(target, Vec3::xz);
        let has_cut = self.last_eye.replace(eye).is_none_or(|last| last.distance(eye) > CUT_M);
        let chunks_before = self.chunks.len();
        let lead_m = if has_cut && self.whole.is_none() { LEAD_AT_CUT_M } else { 0.0 };
        for key in seen.chunks(lead_m) {
            self.finish(land, key);
        }
        if self.chunks.len() == chunks_before {
            self.build_ahead(land, &seen, focus);
        }
        self.drop_behind(&seen, focus, self.chunks.len() - chunks_before + 1);

        for (&key, chunk) in &self.chunks {
            if seen.needs(key.into(), 0.0) && seen.shows(chunk.bounds(), 0.0) {
                chunk.draw(land, frame);
            } else if seen.shows(chunk.bounds(), UPLOAD_LEAD_M) {
                chunk.draw_surfaces(frame);
            }
        }
    }
}

impl Stream {
    /// Begins afresh, unless `land` is the one that it has.
    fn turn_to(&mut self, land: &Land) {
        if Some(land.digest()) != self.land {
            let (extent, whole) = (Extent::of(land), whole_if_small(land));
            *self = Self { land: Some(land.digest()), extent, whole, ..Self::default() };
        }
    }

    fn finish(&mut self, land: &Land, key: IVec2) {
        self.chunks.entry(key.into()).or_insert_with(|| {
            let builder = self.builders.remove(&key.to_array());
            Arc::new(builder.unwrap_or_else(|| ChunkBuilder::new(land, key)).finish(land))
        });
    }

    fn build_ahead(&mut self, land: &Land, seen: &Seen, focus: Vec2) {
        let mut budget = STEPS_A_FRAME;
        while let Some(key) = self.most_wanted(seen, focus) {
            let builder =
                self.builders.entry(key.into()).or_insert_with(|| ChunkBuilder::new(land, key));
            if !builder.work(land, &mut budget) {
                break;
            }
            self.finish(land, key);
        }
    }

    /// The chunk to work on. A tie goes to one that is begun, and then to the north-west.
    fn most_wanted(&self, seen: &Seen, focus: Vec2) -> Option<IVec2> {
        let [.., longest_m] = LEADS_M;
        let round_focus = cells_between(chunk_of(focus - FOCUS_M), chunk_of(focus + FOCUS_M))
            .filter(|&key| distance_m(key, focus) < FOCUS_M);
        let urgency = |key: &IVec2| {
            let lead = LEADS_M.iter().take_while(|&&lead_m| !seen.needs(*key, lead_m)).count();
            (lead, !self.builders.contains_key(&key.to_array()))
        };
        let is_unbuilt = |key: &IVec2| !self.chunks.contains_key(&key.to_array());
        let wanted = seen.chunks(longest_m).chain(round_focus);
        wanted.filter(is_unbuilt).min_by_key(urgency).or_else(|| {
            let [first, last] = self.whole?;
            let is_new = |key: &IVec2| !self.builders.contains_key(&key.to_array());
            let rest = cells_between(first, last).filter(is_unbuilt);
            rest.min_by_key(|key| (is_new(key), distance_m(*key, focus) as u32))
        })
    }

    /// Drops up to `max` chunks, since a whole rank falls behind at once, and freeing takes time.
    fn drop_behind(&mut self, seen: &Seen, focus: Vec2, max: usize) {
        let [.., longest_m] = LEADS_M;
        let whole = self.whole;
        let is_kept = |key: IVec2| whole.is_some_and(|[min, max]| key.clamp(min, max) == key);
        let is_behind = |&key: &Key| {
            !is_kept(key.into())
                && distance_m(key.into(), focus) > FOCUS_M + KEEP_M
                && !seen.needs(key.into(), longest_m + KEEP_M)
        };
        self.chunks.extract_if(.., |key, _| is_behind(key)).take(max).for_each(drop);
        self.builders.retain(|key, _| !is_behind(key));
    }
}

fn present_land<'a>(sight: &Sight<'a>) -> Option<&'a Land> {
    Ground::of(sight.game, sight.state).map()?.get()
}

fn whole_if_small(land: &Land) -> Option<[IVec2; 2]> {
    let [min, max] = land.limits();
    let [first, last] = [min - SMALL_MARGIN_M, max + SMALL_MARGIN_M].map(chunk_of);
    let count = (last - first + 1).as_i64vec2().element_product();
    (count <= MAX_SMALL_CHUNKS).then_some([first, last])
}

fn distance_m(key: IVec2, to: Vec2) -> f32 {
    let [min, max] = corners(key);
    to.max(min).min(max).distance(to)
}
