//! The GPU's copies of meshes and textures: made by the time that they are seen, and freed when the
//! original is gone or has long been in no frame.

use std::{
    cell::OnceCell,
    collections::BTreeMap,
    sync::{Arc, Weak},
};

use gw_frame::{Batch, Mesh, Meshes, Opacity, ResourceId};

use super::{
    coarse::coarsen,
    features::ShaderFeatures,
    materials::{Material, Materials},
    shape::Shape,
    sieve::Facets,
};
use crate::{gpu::Gpu, level::QualityPreset};

const KEPT_UNUSED_FRAMES: u32 = 1800;
/// A coarse copy of anything larger, such as a level, would lose its doors and yards.
const LARGEST_COARSE_M: f32 = 16.0;

pub(super) struct GpuMesh {
    pub shape: Shape,
    coarse: OnceCell<Option<Shape>>,
    facets: OnceCell<Option<Facets>>,
    pub material: Material,
    pub features: ShaderFeatures,
    original: Weak<Mesh>,
    unused_frames: u32,
}

impl GpuMesh {
    /// What casts its rough shadow. A mesh with holes in its texture needs the triangles it has.
    pub fn coarse_shape(&self, gpu: &Gpu) -> Option<&Shape> {
        let make = || {
            let mesh = self.original.upgrade().filter(|it| {
                it.finish().opacity == Opacity::Solid
                    && it.bounds().size().max_element() <= LARGEST_COARSE_M
                    && self.shape.pieces.is_empty()
            })?;
            let (vertices, indices) = coarsen(&mesh);
            (!indices.is_empty()).then(|| Shape::whole(gpu, &vertices, &indices))
        };
        self.coarse.get_or_init(make).as_ref()
    }

    /// Its triangles, if they can be sifted and are worth it.
    pub fn facets(&self) -> Option<&Facets> {
        let can_be_sifted = self.features.is_rigid() && self.shape.pieces.is_empty();
        let make = || Facets::of(&*self.original.upgrade().filter(|_| can_be_sifted)?);
        self.facets.get_or_init(make).as_ref()
    }
}

pub(super) struct Store {
    meshes: BTreeMap<ResourceId, GpuMesh>,
    materials: Materials,
    /// In this frame.
    has_uploaded: bool,
}

impl Store {
    pub fn new(gpu: &Gpu, layout: &wgpu::BindGroupLayout, level: QualityPreset) -> Self {
        let materials = Materials::new(gpu, layout, level);
        Self { meshes: BTreeMap::new(), materials, has_uploaded: false }
    }

    /// Makes sure of a mesh that will be drawn.
    pub fn keep(&mut self, gpu: &Gpu, mesh: &Arc<Mesh>) -> &GpuMesh {
        self.meshes.entry(mesh.id()).or_insert_with(|| {
            self.has_uploaded = true;
            GpuMesh {
                shape: Shape::of(gpu, mesh),
                coarse: OnceCell::new(),
                facets: OnceCell::new(),
                material: self.materials.of(gpu, mesh),
                features: ShaderFeatures::of(mesh),
                original: Arc::downgrade(mesh),
                unused_frames: 0,
            }
        })
    }

    /// Holds on to all of a frame's meshes. Unless the frame has had to upload one already, it
    /// uploads one that is out of view, so that they do not all come at once when the camera moves.
    pub fn keep_ahead(&mut self, gpu: &Gpu, meshes: &Meshes) {
        for mesh in meshes.batches().map(Batch::mesh) {
            match self.meshes.get_mut(&mesh.id()) {
                Some(kept) => kept.unused_frames = 0,
                None if self.has_uploaded || mesh.indices().is_empty() => {}
                None => _ = self.keep(gpu, mesh),
            }
        }
    }

    pub fn get(&self, id: ResourceId) -> Option<&GpuMesh> {
        self.meshes.get(&id)
    }

    /// Frees what is no longer wanted, and counts what is left.
    pub fn end_frame(&mut self) -> usize {
        self.has_uploaded = false;
        self.meshes.retain(|_, mesh| {
            mesh.unused_frames += 1;
            mesh.unused_frames <= KEPT_UNUSED_FRAMES && mesh.original.strong_count() > 0
        });
        self.meshes.len()
    }
}
