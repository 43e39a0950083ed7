//! Soft discs: the glows as they light the level, and then their halos and the motes.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{Vec2, Vec3, Vec4};
use gw_frame::{Color, Frame};

use super::view::View2d;
use crate::gpu::{Gpu, Stream};

/// The light map holds half the light, so that it can brighten art as well as darken it.
pub(super) const LIGHT_STORED: f32 = 0.5;
/// A halo's radius as a fraction of its glow's. Its area is what a software adapter pays for.
const HALO_REACH: f32 = 0.5;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct GpuDisc {
    middle_and_radius_px: Vec3,
    /// Premultiplied: with no alpha it adds.
    color: [f32; 4],
}

impl GpuDisc {
    pub const ATTRIBUTES: &[wgpu::VertexAttribute] =
        &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x4];
}

pub(super) struct Discs {
    pub buffer: Stream,
    pub lights: Range<u32>,
    pub in_air: Range<u32>,
    seen: Vec<GpuDisc>,
}

impl Discs {
    pub fn new(gpu: &Gpu) -> Self {
        let buffer = Stream::new(gpu, "discs", wgpu::BufferUsages::VERTEX);
        Self { buffer, lights: 0..0, in_air: 0..0, seen: Vec::new() }
    }

    pub fn upload(&mut self, gpu: &Gpu, frame: &Frame, view: &View2d) {
        self.seen.clear();
        for glow in &frame.glows {
            self.add(view, glow.position, glow.radius_m, glow.color.faded(LIGHT_STORED), true);
        }
        self.lights = 0..self.seen.len() as u32;
        for glow in &frame.glows {
            let color = glow.color.faded(glow.halo);
            self.add(view, glow.position, glow.radius_m * HALO_REACH, color, true);
        }
        let camera = frame.camera_2d.unwrap_or_default();
        for mote in &frame.motes {
            self.add(view, camera.flatten(mote.position), mote.radius_m, mote.color, mote.additive);
        }
        self.in_air = self.lights.end..self.seen.len() as u32;
        self.buffer.fill(gpu, &self.seen);
    }

    fn add(&mut self, view: &View2d, middle: Vec2, radius_m: f32, color: Color, additive: bool) {
        if color.a > 0.0 && view.sees([middle - radius_m, middle + radius_m], Vec2::ONE) {
            self.seen.push(GpuDisc {
                middle_and_radius_px: view.on_canvas_px(middle).extend(radius_m * view.px_per_m()),
                color: (srgb(color).extend(f32::from(!additive)) * color.a.min(1.0)).into(),
            });
        }
    }
}

pub(super) fn srgb(color: Color) -> Vec3 {
    Vec4::from(color.to_srgb8().map(f32::from)).truncate() / f32::from(u8::MAX)
}
