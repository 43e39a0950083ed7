//! The 2D picture: a small map of its light, sprites on a canvas, and the canvas to the screen.

mod discs;
mod list;
mod pipelines;
mod sprite;
mod view;

use std::ops::Range;

use glam::{UVec2, Vec3};
use gw_frame::{Camera2d, Color, Frame, Quality};
use gw_sim::Span;
use wgpu::{BindingResource, BufferUsages, TextureFormat, TextureUsages};

use crate::{
    Stats,
    encoder::Encoder,
    gpu::{Gpu, size_of_view},
    sheets::Sheets,
};
use discs::{Discs, LIGHT_STORED, srgb};
use list::SpriteList;
use pipelines::{CANVAS_FORMAT, Pipelines};
use view::View2d;

/// Light is soft, so its map can be coarse.
const TEXELS_PER_LIGHT_PX: f32 = 2.0;

/// A sprite's two triangles, which share two corners so that those are worked out once.
const CORNERS: [u16; 6] = [0, 1, 2, 1, 2, 3];
/// As many as 16-bit indices reach.
const SPRITES_PER_CALL: u16 = 1 << 14;

/// The most pixels of canvas to a texel, which is how finely sprites can move.
const fn max_px_per_texel(quality: Quality) -> f32 {
    if matches!(quality, Quality::Low) { 2.0 } else { 6.0 }
}

/// A texture that is drawn into, and then sampled.
#[derive(Clone)]
struct Target {
    view: wgpu::TextureView,
    group: wgpu::BindGroup,
}

pub(crate) struct Flat {
    pipelines: Pipelines,
    sheets: Sheets,
    list: SpriteList,
    indices: wgpu::Buffer,
    discs: Discs,
    globals: wgpu::Buffer,
    frame_group: Option<wgpu::BindGroup>,
    sampler: wgpu::Sampler,
    /// The canvas and the light map.
    targets: [Option<Target>; 2],
}

impl Flat {
    pub fn new(gpu: &Gpu, format: TextureFormat) -> Self {
        let sheets = Sheets::new(gpu);
        let indices = Vec::from_iter((0..SPRITES_PER_CALL).map(|n| CORNERS.map(|at| 4 * n + at)));
        Self {
            pipelines: Pipelines::new(gpu, format, &sheets.layout),
            sheets,
            list: SpriteList::new(gpu),
            indices: gpu.buffer_of("sprite corners", &indices, BufferUsages::INDEX),
            discs: Discs::new(gpu),
            globals: gpu.buffer("2D globals", size_of::<View2d>(), BufferUsages::UNIFORM),
            frame_group: None,
            sampler: gpu.device.create_sampler(&wgpu::SamplerDescriptor {
                mag_filter: wgpu::FilterMode::Linear,
                min_filter: wgpu::FilterMode::Linear,
                ..Default::default()
            }),
            targets: [None, None],
        }
    }

    pub fn draw(
        &mut self,
        gpu: &Gpu,
        encoder: &mut Encoder,
        (frame, camera): (&Frame, &Camera2d),
        (target, quality): (&wgpu::TextureView, Quality),
        stats: &mut Stats,
    ) {
        let view =
            View2d::new(camera, frame.shake, size_of_view(target), max_px_per_texel(quality));
        self.upload(gpu, encoder, frame, &view);
        let light_px = view.canvas_px() / (view.px_per_texel * TEXELS_PER_LIGHT_PX).ceil() as u32;
        let [canvas, light] = self.targets(gpu, [view.canvas_px(), light_px]);

        let is_plain = camera.ambient == Color::WHITE && camera.vignette <= 0.0;
        let light = (!is_plain || !self.discs.lights.is_empty()).then_some(light);
        if let Some(light) = &light {
            let mut pass =
                self.begin(encoder, "2D light", &light.view, srgb(camera.ambient) * LIGHT_STORED);
            self.draw_discs(&mut pass, self.discs.lights.clone(), stats);
        }

        let mut pass = self.begin(encoder, "sprites", &canvas.view, srgb(camera.backdrop));
        self.draw_sprites(&mut pass, &view, true, stats);
        if let Some(light) = &light {
            cover(&mut pass, &self.pipelines.light, light, stats);
        }
        self.draw_sprites(&mut pass, &view, false, stats);
        self.draw_discs(&mut pass, self.discs.in_air.clone(), stats);
        drop(pass);

        let mut pass = self.begin(encoder, "upscaling", target, Vec3::ZERO);
        cover(&mut pass, &self.pipelines.screen, &canvas, stats);
        stats.sprites = self.list.len() as u32;
        stats.batches_held = self.list.end_frame() as u32;
        self.sheets.end_frame();
    }

    fn upload(&mut self, gpu: &Gpu, encoder: &mut Encoder, frame: &Frame, view: &View2d) {
        let _span = Span::enter(|| "culling and uploading");
        gpu.queue.write_buffer(&self.globals, 0, bytemuck::bytes_of(view));
        self.discs.upload(gpu, frame, view);
        let has_grown =
            self.list.fill(gpu, &mut encoder.commands, &mut self.sheets, (&frame.sprites, view));
        if has_grown || self.frame_group.is_none() {
            let buffers = [&self.globals, &self.list.buffer].map(wgpu::Buffer::as_entire_binding);
            self.frame_group = Some(gpu.group(&self.pipelines.frame_layout, buffers));
        }
    }

    fn targets(&mut self, gpu: &Gpu, sizes_px: [UVec2; 2]) -> [Target; 2] {
        [0, 1].map(|index| {
            let size_px = sizes_px[index].clamp(UVec2::ONE, UVec2::splat(gpu.longest_side_px()));
            self.targets[index].take_if(|target| size_of_view(&target.view) != size_px);
            let make = || {
                let usage = TextureUsages::TEXTURE_BINDING;
                let view = gpu.target("2D", size_px, CANVAS_FORMAT, 1, usage);
                let resources =
                    [BindingResource::TextureView(&view), BindingResource::Sampler(&self.sampler)];
                Target { group: gpu.group(&self.pipelines.sampled_layout, resources), view }
            };
            self.targets[index].get_or_insert_with(make).clone()
        })
    }

    fn begin<'a>(
        &self,
        encoder: &'a mut Encoder,
        name: &'static str,
        view: &wgpu::TextureView,
        clear: Vec3,
    ) -> wgpu::RenderPass<'a> {
        let [r, g, b] = clear.to_array().map(f64::from);
        let load = wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 });
        let mut pass = encoder.begin_pass(
            name,
            wgpu::RenderPassDescriptor {
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view,
                    depth_slice: None,
                    resolve_target: None,
                    ops: wgpu::Operations { load, store: wgpu::StoreOp::Store },
                })],
                ..Default::default()
            },
        );
        pass.set_bind_group(0, &self.frame_group, &[]);
        pass
    }

    fn draw_sprites(
        &self,
        pass: &mut wgpu::RenderPass,
        view: &View2d,
        lit: bool,
        stats: &mut Stats,
    ) {
        let Pipelines { sprites, shrunk_sprites, .. } = &self.pipelines;
        pass.set_pipeline(if view.px_per_texel < 1.0 { shrunk_sprites } else { sprites });
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        for run in self.list.runs.iter().filter(|run| run.is_lit == lit) {
            pass.set_bind_group(1, &run.sheet, &[]);
            for first in run.sprites.clone().step_by(SPRITES_PER_CALL.into()) {
                let count = (run.sprites.end - first).min(SPRITES_PER_CALL.into());
                pass.draw_indexed(0..(count * CORNERS.len()) as u32, 4 * first as i32, 0..1);
                stats.draw_calls += 1;
            }
        }
    }

    fn draw_discs(&self, pass: &mut wgpu::RenderPass, discs: Range<u32>, stats: &mut Stats) {
        if !discs.is_empty() {
            pass.set_pipeline(&self.pipelines.discs);
            pass.set_vertex_buffer(0, self.discs.buffer.buffer.slice(..));
            pass.draw(0..4, discs);
            stats.draw_calls += 1;
        }
    }
}

fn cover(
    pass: &mut wgpu::RenderPass,
    pipeline: &wgpu::RenderPipeline,
    source: &Target,
    stats: &mut Stats,
) {
    pass.set_pipeline(pipeline);
    pass.set_bind_group(1, &source.group, &[]);
    pass.draw(0..4, 0..1);
    stats.draw_calls += 1;
}
