//! A small picture of the world, stretched over the window, for a machine that cannot fill it in time.

use wgpu::{BindingResource, BindingType, FilterMode, SamplerBindingType, ShaderStages};

use crate::{
    encoder::Encoder,
    gpu::{Gpu, binding, size_of_view},
    level::QualityPreset,
    pipeline::{Attachments, PipelineSpec},
};

pub(crate) struct Upscaler {
    /// The small picture's side, as a fraction of the window's.
    pub scale: f32,
    small: Option<wgpu::TextureView>,
    layout: wgpu::BindGroupLayout,
    pipeline: wgpu::RenderPipeline,
    smooth: wgpu::Sampler,
    blocky: wgpu::Sampler,
}

impl Upscaler {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let [smooth, blocky] = [FilterMode::Linear, FilterMode::Nearest].map(|mode| {
            let (mag_filter, min_filter) = (mode, mode);
            gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter,
                min_filter,
                ..Default::default()
            })
        });
        let layout = gpu.group_layout(&[
            binding::texture(wgpu::TextureSampleType::Float { filterable: true }),
            (ShaderStages::FRAGMENT, BindingType::Sampler(SamplerBindingType::Filtering)),
        ]);
        let shader = gpu.shader("stretch", include_str!("shaders/stretch.wgsl"));
        let attachments = Attachments { color: Some(format), depth: None, samples: 1 };
        let pipeline = PipelineSpec {
            groups: &[Some(&layout)],
            ..PipelineSpec::new("upscaling", &shader, attachments)
        }
        .build(gpu);
        Self { scale: 1.0, small: None, layout, pipeline, smooth, blocky }
    }

    /// Fills `target` with what `draw` puts in the small picture.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut Encoder,
        target: &wgpu::TextureView,
        level: QualityPreset,
        draw: impl FnOnce(&mut Encoder, &wgpu::TextureView),
    ) {
        let size_px = (size_of_view(target).as_vec2() * self.scale).ceil().as_uvec2();
        self.small.take_if(|small| size_of_view(small) != size_px);
        let small = self.small.get_or_insert_with(|| {
            let format = target.texture().format().remove_srgb_suffix();
            gpu.target("small world", size_px, format, 1, wgpu::TextureUsages::TEXTURE_BINDING)
        });
        draw(encoder, small);
        // Where its pixels make even squares, not blending them is crisp, and twice as quick.
        let is_blocky = level.is_rough && self.scale.recip().fract() == 0.0;
        let sampler = if is_blocky { &self.blocky } else { &self.smooth };
        let group = gpu.group(
            &self.layout,
            [BindingResource::TextureView(small), BindingResource::Sampler(sampler)],
        );
        let mut pass = encoder.begin_pass_over("upscaling", target);
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.draw(0..3, 0..1);
    }
}
