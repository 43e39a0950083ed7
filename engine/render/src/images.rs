//! The UI's images: one call for each run of them that shares a sheet.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};
use gw_frame::PaintedImage;

use crate::{
    Stats,
    gpu::{Gpu, Stream},
    pipeline::{Attachments, PipelineSpec, layout_of},
    sheets::Sheets,
};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct GpuImage {
    /// As shares of the screen.
    corners: [Vec2; 2],
    cel_corner_and_size: [Vec2; 2],
    px_per_texel: Vec2,
    tint: [u8; 4],
}

impl GpuImage {
    const ATTRIBUTES: &[wgpu::VertexAttribute] =
        &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x4, 2 => Float32x2, 3 => Unorm8x4];
}

pub(crate) struct Images {
    sheets: Sheets,
    pipeline: wgpu::RenderPipeline,
    staged: Vec<GpuImage>,
    buffer: Stream,
}

impl Images {
    pub fn new(gpu: &Gpu, attachments: Attachments) -> Self {
        let sheets = Sheets::new(gpu);
        let shader = gpu.shader("images", include_str!("shaders/image.wgsl"));
        let spec = PipelineSpec {
            groups: &[Some(&sheets.layout)],
            buffers: &[layout_of::<GpuImage>(wgpu::VertexStepMode::Instance, GpuImage::ATTRIBUTES)],
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            ..PipelineSpec::new("images", &shader, attachments)
        };
        let buffer = Stream::new(gpu, "images", wgpu::BufferUsages::VERTEX);
        Self { pipeline: spec.build(gpu), sheets, staged: Vec::new(), buffer }
    }

    pub fn upload(&mut self, gpu: &Gpu, images: &[PaintedImage], screen_px: UVec2) {
        self.sheets.end_frame();
        self.staged.clear();
        self.staged.extend(images.iter().map(|PaintedImage { rect, cel, tint, .. }| GpuImage {
            corners: [rect.min, rect.max].map(|corner| corner / screen_px.as_vec2()),
            cel_corner_and_size: [cel.corner.as_vec2(), cel.size.as_vec2()],
            px_per_texel: rect.size() / cel.size.as_vec2(),
            tint: tint.to_srgb8(),
        }));
        self.buffer.fill(gpu, &self.staged);
    }

    /// Draws a range of the images that were last uploaded.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        pass: &mut wgpu::RenderPass,
        images: &[PaintedImage],
        range: Range<usize>,
        stats: &mut Stats,
    ) {
        let mut first = range.start as u32;
        for run in images[range].chunk_by(|a, b| a.sheet == b.sheet) {
            pass.set_pipeline(&self.pipeline);
            pass.set_bind_group(0, self.sheets.group(gpu, &run[0].sheet), &[]);
            pass.set_vertex_buffer(0, self.buffer.buffer.slice(..));
            pass.draw(0..4, first..first + run.len() as u32);
            first += run.len() as u32;
            stats.draw_calls += 1;
        }
    }
}
