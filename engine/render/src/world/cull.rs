//! Sorts a frame's instances into what the camera, the sun and each lamp can see.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Affine3, Vec3};
use gw_frame::{Batch, Bounds, Meshes, Opacity, ResourceId};

use super::{
    features::MeshPass,
    globals::View3d,
    lamps::Lamps,
    shadows::FACES,
    shape::{Piece, is_in_pieces},
    store::Store,
};
use crate::gpu::Gpu;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct GpuInstance {
    pub transform: Affine3,
    tint: Vec3,
    first_joint_and_weight: [u32; 2],
}

impl GpuInstance {
    pub const ATTRIBUTES: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![
        7 => Float32x3, 8 => Float32x3, 9 => Float32x3, 10 => Float32x3, 11 => Float32x3, 12 => Uint32x2,
    ];
}

/// One draw call.
#[derive(Clone)]
pub(super) struct Draw {
    pub mesh: ResourceId,
    /// In the mesh's own, or if it is sifted in [those that were kept](super::sieve::Sieve::kept).
    pub indices: Range<u32>,
    pub is_sifted: bool,
    /// In [`DrawList::instances`].
    pub instances: Range<u32>,
    /// Whether a lamp may shine on them. It is worked out only at low quality.
    pub is_lamplit: bool,
    /// Draws are made from the least of these up.
    order: f32,
}

impl Draw {
    pub fn sifted(&self, indices: Range<u32>, instances: Range<u32>) -> Self {
        Self { indices, instances, is_sifted: true, ..*self }
    }
}

/// The draws of one pass.
#[derive(Default)]
pub(super) struct Round {
    pub draws: Vec<Draw>,
    /// Those of the piece that is being culled.
    waiting: Vec<GpuInstance>,
}

impl Round {
    /// Makes a draw, like `draw`, of the instances that are waiting. It says which they are.
    fn flush(&mut self, draw: &Draw, all: &mut Vec<GpuInstance>) -> Range<u32> {
        let instances = all.len() as u32..(all.len() + self.waiting.len()) as u32;
        if !self.waiting.is_empty() {
            all.append(&mut self.waiting);
            self.draws.push(Draw { instances: instances.clone(), ..draw.clone() });
        }
        instances
    }
}

#[derive(Default)]
pub(super) struct DrawList {
    pub instances: Vec<GpuInstance>,
    pub solid: Round,
    /// What may give way to show the hero...
    pub in_cutaway: Round,
    /// ...and, of that, what may be left as a ghost.
    pub ghosts: Round,
    pub sunlit: Round,
    /// For each face of each lamp that casts shadows.
    pub faces: Vec<Round>,
    /// One for each instance.
    pub blended: Vec<(MeshPass, Draw)>,
}

impl DrawList {
    /// Each mesh that will be drawn is put in `store`.
    pub fn fill(
        &mut self,
        gpu: &Gpu,
        store: &mut Store,
        meshes: &Meshes,
        viewpoint: &View3d,
        lamps: &Lamps,
    ) {
        self.instances.clear();
        self.blended.clear();
        self.faces.resize_with(lamps.casting.len() * FACES, Round::default);
        let rounds = [&mut self.solid, &mut self.in_cutaway, &mut self.ghosts, &mut self.sunlit];
        rounds.into_iter().chain(&mut self.faces).for_each(|round| round.draws.clear());

        for batch in meshes.batches().filter(|batch| !batch.mesh().indices().is_empty()) {
            let (mesh, before) = (batch.mesh(), self.instances.len());
            if is_in_pieces(mesh) {
                for piece in &store.keep(gpu, mesh).shape.pieces {
                    self.cull(batch, piece, viewpoint, lamps);
                }
                continue;
            }
            let whole = Piece { bounds: mesh.bounds(), indices: 0..mesh.indices().len() as u32 };
            self.cull(batch, &whole, viewpoint, lamps);
            if self.instances.len() > before {
                store.keep(gpu, mesh);
            }
        }
        self.blended.sort_by(|a, b| a.1.order.total_cmp(&b.1.order));
        for round in [&mut self.solid, &mut self.in_cutaway] {
            round.draws.sort_by(|a, b| a.order.total_cmp(&b.order));
        }
    }

    fn cull(&mut self, batch: &Batch, piece: &Piece, viewpoint: &View3d, lamps: &Lamps) {
        let asks_for_lamps = !viewpoint.level.is_hdr() && lamps.count() > 0;
        let mut is_lamplit = false;
        for (index, instance) in batch.instances().iter().enumerate() {
            if instance.is_spare && viewpoint.level.is_rough {
                continue;
            }
            let bounds = piece.bounds.transformed(&instance.transform);
            let packed = || GpuInstance {
                transform: instance.transform.into(),
                tint: instance.tint.rgb(),
                first_joint_and_weight: [batch.first_joints(), batch.first_weights()]
                    .map(|firsts| firsts.get(index).copied().unwrap_or(0)),
            };
            if viewpoint.seen.touches(&bounds) {
                is_lamplit = is_lamplit || asks_for_lamps && lamps.touch(&bounds);
                self.see(packed(), instance.can_hide_hero, &bounds, viewpoint);
            }
            if !instance.casts_shadow {
                continue;
            }
            if viewpoint.sunlit.touches(&bounds) && viewpoint.is_shaded_by(&bounds) {
                self.sunlit.waiting.push(packed());
            }
            for (lamp, faces) in lamps.casting.iter().zip(self.faces.chunks_mut(FACES)) {
                for face in lamp.faces_of(&bounds, instance.transform.translation.into()) {
                    faces[face].waiting.push(packed());
                }
            }
        }

        // Broad things are mostly ground. Drawn last, the pixels that others cover are not shaded.
        let order = piece.bounds.size().with_y(0.0).length();
        let (mesh, indices) = (batch.mesh().id(), piece.indices.clone());
        let draw = Draw { mesh, indices, is_sifted: false, instances: 0..0, is_lamplit, order };
        let seen = [
            (MeshPass::Blended, self.solid.flush(&draw, &mut self.instances)),
            (MeshPass::BlendedInCutaway, self.in_cutaway.flush(&draw, &mut self.instances)),
        ];
        for round in [&mut self.ghosts, &mut self.sunlit].into_iter().chain(&mut self.faces) {
            round.flush(&draw, &mut self.instances);
        }
        if batch.mesh().finish().opacity == Opacity::Blended {
            for (pass, index) in
                seen.into_iter().flat_map(|(pass, all)| all.map(move |it| (pass, it)))
            {
                let transform = self.instances[index as usize].transform;
                let order =
                    -transform.transform_point3(piece.bounds.center()).distance(viewpoint.eye);
                self.blended
                    .push((pass, Draw { instances: index..index + 1, order, ..draw.clone() }));
            }
        }
    }

    fn see(
        &mut self,
        instance: GpuInstance,
        can_hide_hero: bool,
        bounds: &Bounds,
        viewpoint: &View3d,
    ) {
        match viewpoint.cutaway.as_ref().filter(|_| can_hide_hero) {
            Some(cutaway) if cutaway.dissolves(bounds) => {
                self.in_cutaway.waiting.push(instance);
                self.ghosts.waiting.push(instance);
            }
            Some(cutaway) if cutaway.opens(bounds) => self.in_cutaway.waiting.push(instance),
            _ => self.solid.waiting.push(instance),
        }
    }
}
