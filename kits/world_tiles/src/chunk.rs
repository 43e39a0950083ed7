//! One square of land, ready to draw.

use std::sync::Arc;

use glam::{IVec2, Vec2};
use gw_frame::{Bounds, Frame, Instance, Mesh};
use gw_map_land::{Land, Prop};

use crate::motes::{self, Source};

/// The side of a chunk, in the ground's one-metre squares.
pub(crate) const SIDE: i32 = 16;

#[derive(Clone)]
pub(crate) struct Chunk {
    bounds: Option<Bounds>,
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
    pub fn empty(land: &Land) -> Self {
        let instances = vec![Vec::new(); land.props().len()];
        Self { bounds: None, surfaces: Vec::new(), instances, sources: Vec::new() }
    }

    /// Adds its ground or its water, if it has any.
    pub fn lay(&mut self, surface: Option<Arc<Mesh>>) {
        if let Some(surface) = surface {
            self.hold(surface.bounds());
            self.surfaces.push(surface);
        }
    }

    /// Adds one of the land's props, which is within `bounds`.
    pub fn stand(
        &mut self,
        prop: usize,
        instance: Instance,
        sources: impl Iterator<Item = Source>,
        bounds: Bounds,
    ) {
        self.hold(bounds);
        self.instances[prop].push(instance);
        self.sources.extend(sources);
    }

    fn hold(&mut self, more: Bounds) {
        self.bounds = Some(self.bounds.map_or(more, |bounds| bounds.union(more)));
    }

    /// Holds all that it draws.
    pub fn bounds(&self) -> Bounds {
        self.bounds.unwrap_or(Bounds::around([]))
    }

    pub fn draw_surfaces(&self, frame: &mut Frame) {
        for mesh in &self.surfaces {
            frame.meshes.push(mesh, Instance::default().with_shadow(false));
        }
    }

    pub fn draw(&self, land: &Land, frame: &mut Frame) {
        self.draw_surfaces(frame);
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
