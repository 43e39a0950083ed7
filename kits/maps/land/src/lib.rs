//! Land seen from above: kinds of ground, heights, water and props.
//!
//! Nothing is stored for a tile but its kind. Every height, colour and scattered tree is a function of
//! its place, so what is drawn and what is walked on cannot disagree.

mod compile;
mod cover;
mod floors;
mod kinds;
mod memo;
mod props;
mod relief;
mod scatter;
mod solids;
mod source;

use glam::{Affine3A, Vec2, Vec3};
use gw_core::{
    Buckets, Collider, CollisionMesh, Gap, MapFormat, NavGrid, NoiseSeed, RegisterMaps, Rows,
};
use gw_frame::Model;
use gw_sim::{Kit, Registry};

pub use cover::Air;
pub use props::{Emitter, EmitterKind, Prop, Thing};

use cover::{Cover, Covers, Piece, Stroke, only};
use memo::Memo;
use props::Placed;
use relief::Relief;
use scatter::Scatter;

/// The distance within which a point knows of every stroke and prop.
const SENSED_M: f32 = Gap::MAX_REACH_M;

/// Lets every game's Maps have `land`, whether or not `kit.world_tiles` is there to draw it.
pub struct LandMaps;

impl Kit for LandMaps {
    const ID: &str = "kit.land_maps";

    fn register(kit: &mut Registry) {
        kit.map_field::<Land>("land");
    }
}

/// A Map's `land`. Its points are `[x, z]`.
pub struct Land {
    digest: u64,
    seed: NoiseSeed,
    /// The north-west corner of the tiles.
    origin: Vec2,
    tile_m: f32,
    /// Indices into `covers`, as is `beyond`.
    tiles: Rows,
    beyond: u8,
    covers: Vec<Cover>,
    /// Those that can be a tile, that block, and that have water.
    tiled: Covers,
    blocking: Covers,
    wet: Covers,
    strokes: Vec<Stroke>,
    pieces: Buckets<Piece>,
    relief: Relief,
    props: Vec<Prop>,
    placed: Buckets<Placed>,
    scatters: Vec<Scatter>,
    /// For each square of the ground, the scatters that may block a walker in it.
    near_scatters: Memo,
    /// The heights of the facets' corners.
    corner_heights: Memo,
    nav_grid: NavGrid,
    /// With this, the decks are part of it, and no part of the floor plan.
    mesh: Option<CollisionMesh>,
}

impl MapFormat for Land {
    fn collider(&self) -> Option<&dyn Collider> {
        Some(self)
    }

    fn mesh(&self) -> Option<&CollisionMesh> {
        self.mesh.as_ref()
    }

    fn buries(&self, point: Vec3, room_m: f32) -> bool {
        self.is_in_hill(point, room_m) || self.is_in_prop(point, room_m)
    }

    fn scenery(&self, [min, max]: [Vec2; 2]) -> Box<dyn Iterator<Item = (&Model, Affine3A)> + '_> {
        /// Tufts and pebbles are in nobody's way.
        const LOWEST_M: f32 = 0.5;
        let is_tall = |prop: &Prop| {
            prop.model.as_ref().is_some_and(|it| it.bounds().max.y * prop.largest > LOWEST_M)
        };
        let placed = |thing: Thing| {
            Some((self.props[thing.prop].model.as_deref()?, thing.transform(self.foot(&thing))))
        };
        Box::new(self.things(min, max, is_tall).filter_map(placed))
    }
}

impl Land {
    /// Of its document's text and the bounds of its models: all that its shape and what stands on
    /// it depend on. It outlasts an edit of anything else.
    pub fn digest(&self) -> u64 {
        self.digest
    }

    /// The north-west and south-east corners of its rows, outside which nobody walks.
    pub fn limits(&self) -> [Vec2; 2] {
        [self.origin, self.origin + self.tiles.size().as_vec2() * self.tile_m]
    }

    /// Its kinds of prop, which [`Thing::prop`] counts through.
    pub fn props(&self) -> &[Prop] {
        &self.props
    }

    /// Everything, placed or scattered, that stands from `min` up to `max` and is `wanted`.
    pub fn things(
        &self,
        min: Vec2,
        max: Vec2,
        wanted: fn(&Prop) -> bool,
    ) -> impl Iterator<Item = Thing> {
        let covers = self.covers_within(min, max);
        let is_wanted = move |prop: &usize| wanted(&self.props[*prop]);
        let placed = self.placed.within(min, max, |placed| placed.thing.at);
        let scattered = self
            .scatters
            .iter()
            .filter(move |scatter| {
                covers & only(scatter.cover) != 0 && scatter.props.iter().any(is_wanted)
            })
            .flat_map(move |scatter| scatter.within(self, min, max));
        placed
            .map(|placed| placed.thing)
            .chain(scattered)
            .filter(move |thing| is_wanted(&thing.prop))
    }
}
