//! A small picture of the world, stretched over the window, for a machine that cannot fill it in time.

use wgpu::util::{TextureBlitter, TextureBlitterBuilder};

use crate::gpu::{Gpu, size_of_view};

pub(crate) struct Stretch {
    /// The small picture's side, as a share of the window's.
    pub scale: f32,
    small: Option<wgpu::TextureView>,
    blitter: TextureBlitter,
}

impl Stretch {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let blitter = TextureBlitterBuilder::new(&gpu.device, format);
        Self {
            scale: 1.0,
            small: None,
            blitter: blitter.sample_type(wgpu::FilterMode::Linear).build(),
        }
    }

    /// Fills `target` with what `draw` puts in the small picture.
    pub fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut wgpu::CommandEncoder,
        target: &wgpu::TextureView,
        draw: impl FnOnce(&mut wgpu::CommandEncoder, &wgpu::TextureView),
    ) {
        let size_px = (size_of_view(target).as_vec2() * self.scale).ceil().as_uvec2();
        self.small.take_if(|small| size_of_view(small) != size_px);
        let small = self.small.get_or_insert_with(|| {
            let format = target.texture().format().remove_srgb_suffix();
            gpu.target("small world", size_px, format, 1, wgpu::TextureUsages::TEXTURE_BINDING)
        });
        draw(encoder, small);
        self.blitter.copy(&gpu.device, encoder, small, target);
    }
}
