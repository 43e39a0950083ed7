//! Makes the draw calls of meshes.

use wgpu::RenderPass;

use super::{
    cull::Draw,
    features::{MeshPass, Variant},
    pipelines::Pipelines,
    store::Store,
};
use crate::{
    Stats,
    gpu::{Gpu, Stream},
};

pub(super) struct Painter {
    pub is_hdr: bool,
    pub has_coarse_shadows: bool,
    pub pipelines: Pipelines,
    pub store: Store,
    pub instances: Stream,
    pub sifted_indices: Stream,
}

impl Painter {
    /// Counts the instances that it draws.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        pass: &mut RenderPass,
        mesh_pass: MeshPass,
        draws: &[Draw],
        stats: &mut Stats,
    ) -> u32 {
        pass.set_vertex_buffer(1, self.instances.buffer.slice(..));
        let mut drawn = 0;
        for draw in draws {
            let Some(mesh) = self.store.get(draw.mesh) else { continue };
            let variant = Variant::new(mesh_pass, mesh.features, draw.is_lamplit, self.is_hdr);
            pass.set_pipeline(self.pipelines.mesh(gpu, variant, stats));
            pass.set_bind_group(2, &mesh.material.group, &[]);
            let is_coarse = mesh_pass == MeshPass::Shadow && self.has_coarse_shadows;
            let (shape, indices) = match is_coarse.then(|| mesh.coarse_shape(gpu)).flatten() {
                Some(coarse) => (coarse, 0..coarse.index_count),
                None => (&mesh.shape, draw.indices.clone()),
            };
            pass.set_vertex_buffer(0, shape.vertices.slice(..));
            let buffer = if draw.is_sifted { &self.sifted_indices.buffer } else { &shape.indices };
            pass.set_index_buffer(buffer.slice(..), wgpu::IndexFormat::Uint32);
            drawn += draw.instances.len() as u32;
            stats.draw_calls += 1;
            stats.triangles += (indices.len() / 3) as u64 * draw.instances.len() as u64;
            pass.draw_indexed(indices, 0, draw.instances.clone());
        }
        drawn
    }
}
