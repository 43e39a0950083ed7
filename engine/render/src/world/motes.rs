//! Smoke, dust and fireflies, in one draw. Premultiplied alpha lets it both cover and add.

use bytemuck::{Pod, Zeroable};
use glam::{Vec3, Vec4};
use gw_frame::{Bounds, Frame};

use super::globals::View3d;
use crate::{
    Stats,
    gpu::{Gpu, Stream},
};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct GpuMote {
    position: Vec3,
    radius_m: f32,
    color: [f32; 4],
    /// 1 if it covers what is behind it, 0 if it adds to it.
    covers: f32,
}

impl GpuMote {
    pub const ATTRIBUTES: &[wgpu::VertexAttribute] =
        &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32, 2 => Float32x4, 3 => Float32];
}

pub(super) struct Motes {
    seen: Vec<GpuMote>,
    buffer: Stream,
}

impl Motes {
    pub fn new(gpu: &Gpu) -> Self {
        Self { seen: Vec::new(), buffer: Stream::new(gpu, "motes", wgpu::BufferUsages::VERTEX) }
    }

    pub fn upload(&mut self, gpu: &Gpu, frame: &Frame, viewpoint: &View3d) {
        let seen = frame.motes.iter().filter(|mote| {
            let bounds = Bounds { min: mote.position, max: mote.position }.padded(mote.radius_m);
            mote.color.a > 0.0 && viewpoint.seen.touches(&bounds)
        });
        self.seen.clear();
        self.seen.extend(seen.map(|mote| GpuMote {
            position: mote.position,
            radius_m: mote.radius_m,
            color: Vec4::from(mote.color).into(),
            covers: f32::from(!mote.additive),
        }));
        let [_, _, forward] = frame.camera.axes();
        let depth = |mote: &GpuMote| mote.position.dot(forward);
        self.seen.sort_unstable_by(|a, b| depth(b).total_cmp(&depth(a)));
        self.buffer.fill(gpu, &self.seen);
    }

    pub fn draw(
        &self,
        pass: &mut wgpu::RenderPass,
        pipeline: &wgpu::RenderPipeline,
        stats: &mut Stats,
    ) {
        if !self.seen.is_empty() {
            pass.set_pipeline(pipeline);
            pass.set_vertex_buffer(0, self.buffer.buffer.slice(..));
            pass.draw(0..4, 0..self.seen.len() as u32);
            stats.draw_calls += 1;
        }
    }
}
