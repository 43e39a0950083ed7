//! The renderer's face: one way of drawing, to a window or to an image.

use std::collections::BTreeSet;

use glam::UVec2;
use gw_frame::{Frame, Mesh, Quality};
use gw_sim::Span;
use image::RgbaImage;
use wgpu::{TextureFormat, TextureUsages};

use crate::{
    RenderError, Stats, Window, WindowSurface, adapters,
    encoder::Submitter,
    flat::Flat,
    gpu::{Gpu, size_of_view},
    level::QualityPreset,
    overlay::Overlay,
    readback,
    upscaler::Upscaler,
    world::{ShaderFeatures, World},
};

/// What a profile calls the time until the window takes a picture.
const DISPLAY: &str = "waiting for the display";

/// Draws [`Frame`]s. After a [`RenderError::DeviceLost`] or [`RenderError::Gpu`], every call fails
/// in the same way: drop it and its surface, and make another.
pub struct Renderer {
    /// Made for the first 3D frame.
    world: Option<World>,
    /// The materials whose pipelines a world builds as it is made.
    materials: BTreeSet<ShaderFeatures>,
    /// Made for the first 2D frame.
    flat: Option<Flat>,
    overlay: Overlay,
    upscaler: Option<Upscaler>,
    offscreen: Option<wgpu::TextureView>,
    format: TextureFormat,
    quality: Quality,
    stats: Stats,
    submitter: Submitter,
    pub(crate) gpu: Gpu,
}

impl Renderer {
    /// A renderer with no window. With no `quality`, it takes the one that suits the adapter.
    pub fn offscreen(quality: Option<Quality>) -> Result<Self, RenderError> {
        adapters::first_that_works(&[], |gpu| Self::new(gpu, TextureFormat::Rgba8Unorm, quality))
    }

    /// As [`offscreen`](Self::offscreen), for pictures that are kept, where time matters less. With
    /// no `quality` it is at least medium, even with no GPU.
    pub fn for_pictures(quality: Option<Quality>) -> Result<Self, RenderError> {
        let mut renderer = Self::offscreen(quality)?;
        renderer.quality = quality.unwrap_or(renderer.quality.max(Quality::Medium));
        Ok(renderer)
    }

    /// A renderer and the surface through which it draws to a window. It can capture too.
    pub fn for_window(
        window: impl Window,
        size_px: impl Into<UVec2>,
        quality: Option<Quality>,
    ) -> Result<(Self, WindowSurface), RenderError> {
        Self::for_window_without(&[], window, size_px.into(), quality)
    }

    /// As [`for_window`](Self::for_window), on none of the adapters with these
    /// [names](Self::adapter_name).
    pub fn for_window_without(
        adapters: &[String],
        window: impl Window,
        size_px: UVec2,
        quality: Option<Quality>,
    ) -> Result<(Self, WindowSurface), RenderError> {
        adapters::first_that_works(adapters, |gpu| {
            let surface = WindowSurface::open(window.clone(), &gpu, size_px)?;
            Ok((Self::new(gpu, surface.view_format(), quality)?, surface))
        })
    }

    fn new(gpu: Gpu, format: TextureFormat, quality: Option<Quality>) -> Result<Self, RenderError> {
        let quality =
            quality.unwrap_or(QualityPreset::suited_to(gpu.adapter.get_info().device_type));
        let overlay = Overlay::new(&gpu, format);
        gpu.check()?;
        Ok(Self {
            world: None,
            materials: BTreeSet::new(),
            flat: None,
            overlay,
            upscaler: None,
            offscreen: None,
            format,
            quality,
            stats: Stats::default(),
            submitter: Submitter::default(),
            gpu,
        })
    }

    /// Builds the pipelines for 2D, for `meshes` and for the engine's own materials, so that no frame
    /// has to wait for one. It does so again whenever the quality changes.
    pub fn prepare<'a>(&mut self, meshes: impl IntoIterator<Item = &'a Mesh>) {
        let mut meshes = meshes.into_iter().peekable();
        // A game with no models may have no 3D at all.
        let has_models = meshes.peek().is_some();
        self.materials.extend(meshes.map(ShaderFeatures::of).chain(ShaderFeatures::built_in()));
        self.world =
            has_models.then(|| World::new(&self.gpu, self.format, self.level(), &self.materials));
        self.flat.get_or_insert_with(|| Flat::new(&self.gpu, self.format));
    }

    /// Blocks until the window can take another picture, which [`present`](Self::present) otherwise
    /// does. Call it before reading the input, so that the picture shows the latest.
    pub fn wait_for_window(&self, surface: &mut WindowSurface) {
        let _span = Span::enter(|| DISPLAY);
        // A failure comes again in `present`.
        surface.next = surface.acquire(&self.gpu).unwrap_or_default();
    }

    /// Draws a frame in the window, and says whether it did: a hidden window takes none.
    pub fn present(
        &mut self,
        frame: &Frame,
        surface: &mut WindowSurface,
    ) -> Result<bool, RenderError> {
        self.gpu.check()?;
        let Some(next) = surface.acquire(&self.gpu)? else { return Ok(false) };
        let view = wgpu::TextureViewDescriptor { format: Some(self.format), ..Default::default() };
        self.draw(frame, &next.texture.create_view(&view))?;
        let _span = Span::enter(|| DISPLAY);
        (surface.on_present)();
        self.gpu.queue.present(next);
        self.gpu.check().map(|()| true)
    }

    /// Draws a frame offscreen and waits for its pixels, which are opaque sRGB.
    pub fn capture(
        &mut self,
        frame: &Frame,
        size_px: impl Into<UVec2>,
    ) -> Result<RgbaImage, RenderError> {
        let target = self.offscreen_target(size_px.into())?;
        self.draw(frame, &target)?;
        readback::read(&self.gpu, target.texture())
    }

    /// Does the CPU's share of an offscreen frame, up to handing it to the GPU. With
    /// [`wait`](Self::wait), this lets a benchmark time the two apart.
    pub fn submit(&mut self, frame: &Frame, size_px: impl Into<UVec2>) -> Result<(), RenderError> {
        let target = self.offscreen_target(size_px.into())?;
        self.draw(frame, &target)
    }

    /// Blocks until the GPU has drawn all that it was given.
    pub fn wait(&self) -> Result<(), RenderError> {
        self.gpu.wait()
    }

    /// What the last frame cost.
    pub fn stats(&self) -> Stats {
        self.stats
    }

    /// The level it draws at.
    pub fn quality(&self) -> Quality {
        self.quality
    }

    /// Changes the level from the next frame on.
    pub fn set_quality(&mut self, quality: Quality) {
        self.quality = quality;
    }

    /// Draws the 3D world at `scale` of the picture's size, from 0.25 to 1, and stretches it. That
    /// is quicker and softer, and at low quality rougher too; the UI stays sharp.
    pub fn set_world_scale(&mut self, scale: f32) {
        if scale < 1.0 {
            let make = || Upscaler::new(&self.gpu, self.format);
            self.upscaler.get_or_insert_with(make).scale = scale.max(0.25);
        } else {
            self.upscaler = None;
        }
    }

    /// The name of the GPU, or of the software that stands in for one, and of the API that drives it.
    pub fn adapter_name(&self) -> String {
        adapters::name(&self.gpu.adapter.get_info())
    }

    fn level(&self) -> QualityPreset {
        QualityPreset::of(self.quality, self.upscaler.is_some())
    }

    fn offscreen_target(&mut self, size_px: UVec2) -> Result<wgpu::TextureView, RenderError> {
        let most = self.gpu.longest_side_px();
        if size_px.min_element() == 0 || size_px.max_element() > most {
            return Err(RenderError::Size { width: size_px.x, height: size_px.y, most });
        }
        self.offscreen.take_if(|target| size_of_view(target) != size_px);
        let make =
            || self.gpu.target("offscreen", size_px, self.format, 1, TextureUsages::COPY_SRC);
        Ok(self.offscreen.get_or_insert_with(make).clone())
    }

    fn draw(&mut self, frame: &Frame, target: &wgpu::TextureView) -> Result<(), RenderError> {
        let _span = Span::enter(|| "renderer");
        let gpu = &self.gpu;
        gpu.poll()?;
        self.stats = Stats::default();
        let level = self.level();
        self.world.take_if(|world| world.level != level);
        let mut encoder = self.submitter.begin(gpu);
        if let Some(camera) = &frame.camera_2d {
            let flat = self.flat.get_or_insert_with(|| Flat::new(gpu, self.format));
            flat.draw(gpu, &mut encoder, (frame, camera), (target, self.quality), &mut self.stats);
        } else {
            let make = || World::new(gpu, self.format, level, &self.materials);
            let world = self.world.get_or_insert_with(make);
            match &mut self.upscaler {
                Some(upscaler) => {
                    upscaler.draw(gpu, &mut encoder, target, level, |encoder, small| {
                        world.draw(gpu, encoder, frame, small, &mut self.stats);
                    })
                }
                None => world.draw(gpu, &mut encoder, frame, target, &mut self.stats),
            }
        }
        self.overlay.draw(gpu, &mut encoder, &frame.ui, target, &mut self.stats)?;
        let _span = Span::enter(|| "submitting");
        self.submitter.submit(gpu, encoder);
        gpu.check()
    }
}
