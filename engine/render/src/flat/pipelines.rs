//! The pipelines of a 2D picture.

use wgpu::{
    BindingType, BlendComponent, BlendFactor, BlendOperation, BlendState, ShaderStages,
    TextureFormat,
};

use super::discs::GpuDisc;
use crate::{
    gpu::Gpu,
    pipeline::{Attachments, PipelineSpec, layout_of},
    sheets::TEXTURE_BINDING,
};

pub(super) const CANVAS_FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;

/// Twice the product, which undoes the halving of the light map.
const LIGHTING: BlendComponent = BlendComponent {
    src_factor: BlendFactor::Dst,
    dst_factor: BlendFactor::Src,
    operation: BlendOperation::Add,
};

pub(super) struct Pipelines {
    pub frame_layout: wgpu::BindGroupLayout,
    pub sampled_layout: wgpu::BindGroupLayout,
    pub sprites: wgpu::RenderPipeline,
    /// For a picture with less than a pixel to a texel.
    pub shrunk_sprites: wgpu::RenderPipeline,
    pub discs: wgpu::RenderPipeline,
    pub light: wgpu::RenderPipeline,
    pub screen: wgpu::RenderPipeline,
}

impl Pipelines {
    pub fn new(gpu: &Gpu, format: TextureFormat, sheet_layout: &wgpu::BindGroupLayout) -> Self {
        let frame_layout = gpu.frame_layout();
        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let sampled_layout =
            gpu.group_layout(&[TEXTURE_BINDING, sampler].map(|it| (ShaderStages::FRAGMENT, it)));

        let shader = gpu.shader("2D", include_str!("../shaders/flat.wgsl"));
        let onto = |format| Attachments { color: Some(format), depth: None, samples: 1 };
        let sampling = &[Some(&frame_layout), Some(&sampled_layout)];
        let sprites = PipelineSpec {
            vertex: "sprite_vertex",
            fragment: "sprite_fragment",
            groups: &[Some(&frame_layout), Some(sheet_layout)],
            topology: wgpu::PrimitiveTopology::TriangleList,
            blend: Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            ..PipelineSpec::new("sprites", &shader, onto(CANVAS_FORMAT))
        };
        let shrunk_sprites = PipelineSpec { fragment: "shrunk_sprite_fragment", ..sprites };
        let discs = PipelineSpec {
            vertex: "disc_vertex",
            fragment: "disc_fragment",
            groups: &[Some(&frame_layout)],
            buffers: &[layout_of::<GpuDisc>(wgpu::VertexStepMode::Instance, GpuDisc::ATTRIBUTES)],
            blend: Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            ..PipelineSpec::new("discs", &shader, onto(CANVAS_FORMAT))
        };
        let light = PipelineSpec {
            vertex: "light_vertex",
            fragment: "light_fragment",
            groups: sampling,
            blend: Some(BlendState { color: LIGHTING, alpha: LIGHTING }),
            ..PipelineSpec::new("light", &shader, onto(CANVAS_FORMAT))
        };
        let screen = PipelineSpec {
            vertex: "screen_vertex",
            fragment: "screen_fragment",
            groups: sampling,
            ..PipelineSpec::new("screen", &shader, onto(format))
        };
        let [sprites, shrunk_sprites, discs, light, screen] =
            [sprites, shrunk_sprites, discs, light, screen].map(|it| it.build(gpu));
        Self { frame_layout, sampled_layout, sprites, shrunk_sprites, discs, light, screen }
    }
}
