//! A small picture of the world, stretched over the window, for a machine that cannot fill it in time.

use wgpu::util::{TextureBlitter, TextureBlitterBuilder};

use crate::{
    encoder::Encoder,
    gpu::{Gpu, size_of_view},
    level::QualityPreset,
};

pub(crate) struct Upscaler {
    /// The small picture's side, as a fraction of the window's.
    pub scale: f32,
    small: Option<wgpu::TextureView>,
    smooth: TextureBlitter,
    blocky: TextureBlitter,
}

impl Upscaler {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let [smooth, blocky] = [wgpu::FilterMode::Linear, wgpu::FilterMode::Nearest]
            .map(|mode| TextureBlitterBuilder::new(&gpu.device, format).sample_type(mode).build());
        Self { scale: 1.0, small: None, smooth, blocky }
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
        let blitter = if is_blocky { &self.blocky } else { &self.smooth };
        encoder.foreign_pass("upscaling", |it| blitter.copy(&gpu.device, it, small, target));
    }
}
