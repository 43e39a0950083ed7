//! Sorts a frame's instances into what the camera and the sun can see.

use std::{ops::Range, sync::Arc};

use bytemuck::{Pod, Zeroable};
use glam::{Affine3, Vec3};
use gw_frame::{Batch, Mesh, Meshes, ResourceId};

use super::{globals::Viewpoint, pipelines::Stage};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct GpuInstance {
    transform: Affine3,
    tint: Vec3,
    first_joint: u32,
}

impl GpuInstance {
    pub const ATTRIBUTES: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![
        7 => Float32x3, 8 => Float32x3, 9 => Float32x3, 10 => Float32x3, 11 => Float32x3, 12 => Uint32,
    ];
}

/// One mesh's ranges of [`DrawList::instances`].
struct Draw {
    mesh: ResourceId,
    breadth_m: f32,
    solid: Range<u32>,
    veiled: Range<u32>,
    casting: Range<u32>,
}

#[derive(Default)]
pub(super) struct DrawList {
    pub instances: Vec<GpuInstance>,
    draws: Vec<Draw>,
    veiled: Vec<GpuInstance>,
    casting: Vec<GpuInstance>,
}

impl DrawList {
    /// `on_seen` hears of each mesh that will be drawn.
    pub fn fill(
        &mut self,
        meshes: &Meshes,
        viewpoint: &Viewpoint,
        mut on_seen: impl FnMut(&Arc<Mesh>),
    ) {
        self.instances.clear();
        self.draws.clear();
        for batch in meshes.batches().filter(|batch| !batch.mesh().indices().is_empty()) {
            let draw = self.cull(batch, viewpoint);
            if draw.solid.start < draw.casting.end {
                on_seen(batch.mesh());
                self.draws.push(draw);
            }
        }
        // Broad things are mostly ground. Drawn last, the pixels that others cover are not shaded.
        self.draws
            .sort_unstable_by(|a, b| a.breadth_m.total_cmp(&b.breadth_m).then(a.mesh.cmp(&b.mesh)));
    }

    fn cull(&mut self, batch: &Batch, viewpoint: &Viewpoint) -> Draw {
        let mesh_bounds = batch.mesh().bounds();
        let first = self.instances.len() as u32;
        for (index, instance) in batch.instances().iter().enumerate() {
            let bounds = mesh_bounds.transformed(&instance.transform);
            let packed = || GpuInstance {
                transform: instance.transform.into(),
                tint: instance.tint.rgb(),
                first_joint: batch.first_joints().get(index).copied().unwrap_or(0),
            };
            if viewpoint.seen.touches(&bounds) {
                match &viewpoint.veil {
                    Some(veil) if instance.can_hide_hero && veil.touches(&bounds) => {
                        self.veiled.push(packed())
                    }
                    _ => self.instances.push(packed()),
                }
            }
            if instance.casts_shadow && viewpoint.sunlit.touches(&bounds) {
                self.casting.push(packed());
            }
        }
        let solid = first..self.instances.len() as u32;
        let [veiled, casting] = [&mut self.veiled, &mut self.casting].map(|list| {
            let first = self.instances.len() as u32;
            self.instances.append(list);
            first..self.instances.len() as u32
        });
        let breadth_m = mesh_bounds.size().with_y(0.0).length();
        Draw { mesh: batch.mesh().id(), breadth_m, solid, veiled, casting }
    }

    pub fn draws(&self, stage: Stage) -> impl Iterator<Item = (ResourceId, Range<u32>)> {
        self.draws.iter().filter_map(move |draw| {
            let instances = match stage {
                Stage::Shadow => &draw.casting,
                Stage::Solid => &draw.solid,
                Stage::AroundVeil | Stage::VeilDepth | Stage::Veil => &draw.veiled,
            };
            (!instances.is_empty()).then(|| (draw.mesh, instances.clone()))
        })
    }
}
