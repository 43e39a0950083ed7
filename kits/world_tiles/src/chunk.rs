//! One square of land, ready to draw.

use std::sync::Arc;

use glam::{Affine3A, IVec2, Mat3, Vec2, Vec3, Vec3Swizzles};
use gw_core::{Land, Prop, Thing};
use gw_frame::{Bounds, Frame, Instance, Mesh};

use crate::motes::{self, Source};
use crate::surface::{Shade, Surface};

/// The side of a chunk, in the ground's one-metre squares.
pub(crate) const SIDE: i32 = 16;

pub(crate) struct Chunk {
    /// Holds all that it draws.
    pub bounds: Bounds,
    surfaces: Vec<Arc<Mesh>>,
    /// The instances of each of the land's props.
    instances: Vec<Vec<Instance>>,
    sources: Vec<Source>,
}

pub(crate) fn chunk_of(at: Vec2) -> IVec2 {
    const FURTHEST: IVec2 = IVec2::splat(1 << 20);
    (at / SIDE as f32).floor().as_ivec2().clamp(-FURTHEST, FURTHEST)
}

/// The north-west and south-east corners of a chunk.
pub(crate) fn corners(key: IVec2) -> [Vec2; 2] {
    [key, key + 1].map(|corner| (corner * SIDE).as_vec2())
}

/// What holds a prop's model and its motes, at `size`.
pub(crate) fn bounds_of(prop: &Prop, size: f32) -> Bounds {
    let model = prop.model.iter().map(|model| model.bounds());
    let all = model.chain(prop.emitters.iter().map(motes::bounds));
    Bounds::around(all.flat_map(|bounds| [bounds.min * size, bounds.max * size]))
}

impl Chunk {
    pub fn build(land: &Land, key: IVec2) -> Self {
        let [min, max] = corners(key);
        let mut surface = Surface::new(land, key * SIDE);
        let mut instances = vec![Vec::new(); land.props().len()];
        let (mut sources, mut extremes) = (Vec::new(), Vec::new());
        let shading = land.things(min - Shade::WIDEST_M, max + Shade::WIDEST_M, |prop| {
            prop.casts_shadow && prop.model.is_some()
        });
        for thing in shading {
            surface.darken(&Shade::under(&land.props()[thing.prop], &thing));
        }
        for thing in land.things(min, max, |_| true) {
            let prop = &land.props()[thing.prop];
            let transform = transform(land, &thing);
            let bounds = bounds_of(prop, 1.0).transformed(&transform);
            extremes.extend([bounds.min, bounds.max]);
            sources.extend(prop.emitters.iter().map(|emitter| Source::new(emitter, &transform)));
            instances[thing.prop].push(
                Instance::new(transform)
                    .with_tint(thing.tint)
                    .with_shadow(prop.casts_shadow)
                    .with_can_hide_hero(prop.can_hide_hero),
            );
        }
        let surfaces: Vec<_> = surface.ground().into_iter().chain(surface.water()).collect();
        let bounds = surfaces.iter().flat_map(|mesh| [mesh.bounds().min, mesh.bounds().max]);
        Self { bounds: Bounds::around(bounds.chain(extremes)), surfaces, instances, sources }
    }

    pub fn draw(&self, land: &Land, frame: &mut Frame) {
        for mesh in &self.surfaces {
            frame.meshes.push(mesh, Instance::default().with_shadow(false));
        }
        for (prop, instances) in land.props().iter().zip(&self.instances) {
            if let Some(model) = prop.model.as_ref().filter(|_| !instances.is_empty()) {
                frame.draw_models(model, instances);
            }
        }
        for source in &self.sources {
            source.emit(frame.time_secs, &mut frame.motes);
        }
    }
}

fn transform(land: &Land, thing: &Thing) -> Affine3A {
    let flat = |way: Vec2| way.extend(0.0).xzy();
    let axes = Mat3::from_cols(flat(thing.axis) * thing.stretch, Vec3::Y, flat(thing.axis.perp()));
    Affine3A::from_mat3_translation(axes * thing.size, land.foot(thing))
}
