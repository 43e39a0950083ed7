//! Sorts a frame's instances into what the camera and the sun can see.

use std::{ops::Range, sync::Arc};

use bytemuck::{Pod, Zeroable};
use glam::{Affine3, Vec3};
use gw_frame::{Batch, Mesh, Meshes, Opacity, ResourceId};

use super::{globals::View3d, pipelines::MeshPass};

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
    in_cutaway: Range<u32>,
    casting: Range<u32>,
}

#[derive(Default)]
pub(super) struct DrawList {
    pub instances: Vec<GpuInstance>,
    draws: Vec<Draw>,
    /// The instances of blended meshes, each with its distance from the eye.
    blended: Vec<(f32, ResourceId, u32)>,
    in_cutaway: Vec<GpuInstance>,
    casting: Vec<GpuInstance>,
}

impl DrawList {
    /// `on_seen` hears of each mesh that will be drawn.
    pub fn fill(
        &mut self,
        meshes: &Meshes,
        viewpoint: &View3d,
        mut on_seen: impl FnMut(&Arc<Mesh>),
    ) {
        self.instances.clear();
        self.draws.clear();
        self.blended.clear();
        for batch in meshes.batches().filter(|batch| !batch.mesh().indices().is_empty()) {
            let draw = self.cull(batch, viewpoint);
            if batch.mesh().finish().opacity == Opacity::Blended {
                let middle = batch.mesh().bounds().center();
                self.blended.extend((draw.solid.start..draw.in_cutaway.end).map(|index| {
                    let middle = self.instances[index as usize].transform.transform_point3(middle);
                    (middle.distance(viewpoint.eye), draw.mesh, index)
                }));
            }
            if draw.solid.start < draw.casting.end {
                on_seen(batch.mesh());
                self.draws.push(draw);
            }
        }
        self.blended.sort_by(|a, b| b.0.total_cmp(&a.0));
        // Broad things are mostly ground. Drawn last, the pixels that others cover are not shaded.
        self.draws
            .sort_unstable_by(|a, b| a.breadth_m.total_cmp(&b.breadth_m).then(a.mesh.cmp(&b.mesh)));
    }

    fn cull(&mut self, batch: &Batch, viewpoint: &View3d) -> Draw {
        let mesh_bounds = batch.mesh().bounds();
        let first = self.instances.len() as u32;
        for (index, instance) in batch.instances().iter().enumerate() {
            if instance.is_spare && viewpoint.level.is_rough {
                continue;
            }
            let bounds = mesh_bounds.transformed(&instance.transform);
            let packed = || GpuInstance {
                transform: instance.transform.into(),
                tint: instance.tint.rgb(),
                first_joint: batch.first_joints().get(index).copied().unwrap_or(0),
            };
            if viewpoint.seen.touches(&bounds) {
                match &viewpoint.cutaway {
                    Some(cutaway) if instance.can_hide_hero && cutaway.touches(&bounds) => {
                        self.in_cutaway.push(packed())
                    }
                    _ => self.instances.push(packed()),
                }
            }
            if instance.casts_shadow
                && viewpoint.sunlit.touches(&bounds)
                && viewpoint.is_shaded_by(&bounds)
            {
                self.casting.push(packed());
            }
        }
        let solid = first..self.instances.len() as u32;
        let [in_cutaway, casting] = [&mut self.in_cutaway, &mut self.casting].map(|list| {
            let first = self.instances.len() as u32;
            self.instances.append(list);
            first..self.instances.len() as u32
        });
        let breadth_m = mesh_bounds.size().with_y(0.0).length();
        Draw { mesh: batch.mesh().id(), breadth_m, solid, in_cutaway, casting }
    }

    pub fn draws(&self, mesh_pass: MeshPass) -> impl Iterator<Item = (ResourceId, Range<u32>)> {
        let blended = if mesh_pass == MeshPass::Blended { &self.blended[..] } else { &[] };
        let blended = blended.iter().map(|&(_, mesh, index)| (mesh, index..index + 1));
        blended.chain(self.draws.iter().filter_map(move |draw| {
            let instances = match mesh_pass {
                MeshPass::Shadow => &draw.casting,
                MeshPass::Solid => &draw.solid,
                MeshPass::Blended => return None,
                MeshPass::AroundCutaway | MeshPass::CutawayDepth | MeshPass::Cutaway => {
                    &draw.in_cutaway
                }
            };
            (!instances.is_empty()).then(|| (draw.mesh, instances.clone()))
        }))
    }
}
