//! The UI, drawn over the finished world. It blends in sRGB, as design tools do.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};
use glyphon::{ColorMode, SwashCache, TextArea, TextAtlas, TextBounds, TextRenderer, Viewport};
use gw_frame::{Color, PaintedPanel, Ui, UiLayout};
use gw_sim::Span;

use crate::{
    RenderError, Stats,
    encoder::Encoder,
    gpu::{Gpu, Stream, size_of_view},
    images::Images,
    pipeline::{Attachments, PipelineSpec, layout_of},
};

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct GpuPanel {
    corners_px: [Vec2; 2],
    screen_px: Vec2,
    radius_border_blur_px: [f32; 3],
    top_bottom_border: [[u8; 4]; 3],
}

impl GpuPanel {
    const ATTRIBUTES: &[wgpu::VertexAttribute] = &wgpu::vertex_attr_array![
        0 => Float32x4, 1 => Float32x2, 2 => Float32x3, 3 => Unorm8x4, 4 => Unorm8x4, 5 => Unorm8x4,
    ];

    fn new(panel: &PaintedPanel, screen_px: UVec2) -> Self {
        Self {
            corners_px: [panel.rect.min, panel.rect.max],
            screen_px: screen_px.as_vec2(),
            radius_border_blur_px: [panel.radius_px, panel.border_px, panel.blur_px],
            top_bottom_border: [panel.fill[0], panel.fill[1], panel.border].map(Color::to_srgb8),
        }
    }
}

pub(crate) struct Overlay {
    layout: UiLayout,
    pipeline: wgpu::RenderPipeline,
    panels: Vec<GpuPanel>,
    panel_buffer: Stream,
    images: Images,
    rasteriser: SwashCache,
    atlas: TextAtlas,
    viewport: Viewport,
    /// One for each layer.
    texts: Vec<TextRenderer>,
}

impl Overlay {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let shader = gpu.shader("panels", include_str!("shaders/panel.wgsl"));
        let attachments = Attachments { color: Some(format), depth: None, samples: 1 };
        let spec = PipelineSpec {
            buffers: &[layout_of::<GpuPanel>(wgpu::VertexStepMode::Instance, GpuPanel::ATTRIBUTES)],
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            ..PipelineSpec::new("panels", &shader, attachments)
        };
        let cache = glyphon::Cache::new(&gpu.device);
        Self {
            layout: UiLayout::default(),
            pipeline: spec.build(gpu),
            panels: Vec::new(),
            panel_buffer: Stream::new(gpu, "panels", wgpu::BufferUsages::VERTEX),
            images: Images::new(gpu, attachments),
            rasteriser: SwashCache::new(),
            atlas: TextAtlas::with_color_mode(
                &gpu.device,
                &gpu.queue,
                &cache,
                format,
                ColorMode::Web,
            ),
            viewport: Viewport::new(&gpu.device, &cache),
            texts: Vec::new(),
        }
    }

    pub fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut Encoder,
        ui: &Ui,
        target: &wgpu::TextureView,
        stats: &mut Stats,
    ) -> Result<(), RenderError> {
        let _span = Span::enter(|| "text and panels");
        if self.layout.arrange(ui, size_of_view(target)) {
            self.upload(gpu, size_of_view(target))?;
        }
        if self.layout.layers().is_empty() {
            return Ok(());
        }
        let mut pass = encoder.begin_pass_over("text and panels", target);
        for (layer, text) in self.layout.layers().iter().zip(&self.texts) {
            let screen_px = size_of_view(target);
            let clip = layer.clip.map(|it| [it.min, it.max].map(|at| at.as_uvec2().min(screen_px)));
            let [min, max] = clip.unwrap_or([UVec2::ZERO, screen_px]);
            let size = max.saturating_sub(min);
            pass.set_scissor_rect(min.x, min.y, size.x, size.y);
            if !layer.panels.is_empty() {
                pass.set_pipeline(&self.pipeline);
                pass.set_vertex_buffer(0, self.panel_buffer.buffer.slice(..));
                pass.draw(0..4, layer.panels.start as u32..layer.panels.end as u32);
                stats.draw_calls += 1;
            }
            self.images.draw(gpu, &mut pass, self.layout.images(), layer.images.clone(), stats);
            if !layer.texts.is_empty() {
                text.render(&self.atlas, &self.viewport, &mut pass).map_err(text_failed)?;
                stats.draw_calls += 1;
            }
        }
        Ok(())
    }

    fn upload(&mut self, gpu: &Gpu, screen_px: UVec2) -> Result<(), RenderError> {
        self.panels.clear();
        self.panels.extend(self.layout.panels().iter().map(|it| GpuPanel::new(it, screen_px)));
        self.panel_buffer.fill(gpu, &self.panels);
        self.images.upload(gpu, self.layout.images(), screen_px);

        let resolution = glyphon::Resolution { width: screen_px.x, height: screen_px.y };
        self.viewport.update(&gpu.queue, resolution);
        self.atlas.trim();
        let (layers, scale) = (self.layout.layers().len(), self.layout.scale());
        while self.texts.len() < layers {
            self.texts.push(TextRenderer::new(
                &mut self.atlas,
                &gpu.device,
                Default::default(),
                None,
            ));
        }
        for (layer, renderer) in self.texts[..layers].iter_mut().enumerate() {
            let (fonts, texts) = self.layout.glyphs(layer);
            let areas = texts.map(|(text, buffer)| {
                let [r, g, b, a] = text.color.to_srgb8();
                TextArea {
                    buffer,
                    left: text.rect.min.x,
                    top: text.rect.min.y,
                    scale,
                    bounds: TextBounds::default(),
                    default_color: glyphon::Color::rgba(r, g, b, a),
                    custom_glyphs: &[],
                }
            });
            // Glyphon panics if it must enlarge its buffer on a device that is lost.
            gpu.check()?;
            let (atlas, rasteriser) = (&mut self.atlas, &mut self.rasteriser);
            renderer
                .prepare(&gpu.device, &gpu.queue, fonts, atlas, &self.viewport, areas, rasteriser)
                .map_err(text_failed)?;
        }
        Ok(())
    }
}

fn text_failed(cause: impl ToString) -> RenderError {
    RenderError::Gpu(cause.to_string())
}

#[cfg(test)]
mod tests {
    use gw_frame::{Anchor, Text};

    use super::*;

    #[test]
    fn much_text_on_a_device_lost_earlier_in_the_frame_is_an_error_and_no_panic() {
        let gpu = crate::adapters::first_that_works(&[], Ok).unwrap();
        let mut overlay = Overlay::new(&gpu, wgpu::TextureFormat::Rgba8Unorm);
        let (mut ui, screen_px) = (Ui::default(), UVec2::new(1280, 720));
        ui.text(
            Anchor::Center,
            "The bell is gone, and so is the rope.\n".repeat(20),
            Text::new(20.0),
        );
        overlay.layout.arrange(&ui, screen_px);
        gpu.device.destroy();
        let lost = gpu.wait().unwrap_err();
        assert_eq!(overlay.upload(&gpu, screen_px), Err(lost));
    }
}
