//! A window's surface, and getting it back when the system takes it away.

use glam::UVec2;
use wgpu::{CurrentSurfaceTexture, TextureFormat};

use crate::{RenderError, gpu::Gpu};

/// Anything with raw window and display handles, such as winit's `Arc<Window>`.
pub trait Window: wgpu::DisplayAndWindowHandle + Clone + 'static {}

impl<T: wgpu::DisplayAndWindowHandle + Clone + 'static> Window for T {}

type Connect = dyn Fn(&wgpu::Instance) -> Result<wgpu::Surface<'static>, wgpu::CreateSurfaceError>;

/// The part of a window that its [`Renderer`](crate::Renderer) draws to.
pub struct WindowSurface {
    /// The texture for the next picture, if it has been waited for already.
    pub(crate) next: Option<wgpu::SurfaceTexture>,
    /// The texture that was acquired last, shown or not.
    last: Option<wgpu::Texture>,
    /// None once lost: a window can have only one, so the old must go before the new is made.
    surface: Option<wgpu::Surface<'static>>,
    connect: Box<Connect>,
    pub(crate) on_present: Box<dyn Fn()>,
    format: TextureFormat,
    size_px: UVec2,
    configured: bool,
}

impl WindowSurface {
    pub(crate) fn open(
        window: impl Window,
        gpu: &Gpu,
        size_px: UVec2,
    ) -> Result<Self, RenderError> {
        let connect: Box<Connect> = Box::new(move |wgpu| wgpu.create_surface(window.clone()));
        let surface = connect(&gpu.instance).map_err(failed)?;
        let formats = surface.get_capabilities(&gpu.adapter).formats.into_iter();
        let plain = [TextureFormat::Bgra8Unorm, TextureFormat::Rgba8Unorm];
        let format = formats
            .filter(|format| plain.contains(&format.remove_srgb_suffix()))
            .min_by_key(TextureFormat::is_srgb)
            .ok_or_else(|| failed("it offers no 8-bit colour format"))?;
        let (surface, on_present) = (Some(surface), Box::new(|| {}));
        let mut opened = Self {
            next: None,
            last: None,
            surface,
            connect,
            on_present,
            format,
            size_px,
            configured: false,
        };
        // A driver that cannot show anything says so only now, while another can still be tried.
        opened.next = opened.acquire(gpu)?;
        Ok(opened)
    }

    /// Has `notify` called just before each picture is presented, and never when none will be.
    /// This is the place for winit's `pre_present_notify`: after it, Wayland waits for a picture.
    pub fn on_present(&mut self, notify: impl Fn() + 'static) {
        self.on_present = Box::new(notify);
    }

    /// Follows the window's size in physical pixels. While a side is 0 nothing is drawn; past the
    /// GPU's limit, the picture stops growing.
    pub fn resize(&mut self, size_px: impl Into<UVec2>) {
        let size_px = size_px.into();
        if std::mem::replace(&mut self.size_px, size_px) != size_px {
            (self.next, self.configured) = (None, false);
        }
    }

    /// The shaders encode sRGB themselves.
    pub(crate) fn view_format(&self) -> TextureFormat {
        self.format.remove_srgb_suffix()
    }

    /// The next texture to draw to, or none if the window cannot show one just now.
    pub(crate) fn acquire(
        &mut self,
        gpu: &Gpu,
    ) -> Result<Option<wgpu::SurfaceTexture>, RenderError> {
        const TRIES: usize = 2;
        if self.next.is_some() || self.size_px.min_element() == 0 {
            return Ok(self.next.take());
        }
        for _ in 0..TRIES {
            let surface = match self.surface.take() {
                Some(surface) => surface,
                None => (self.connect)(&gpu.instance).map_err(failed)?,
            };
            if !std::mem::replace(&mut self.configured, true) {
                surface.configure(&gpu.device, &self.configuration(gpu));
            }
            gpu.check()?;
            let current = self.surface.insert(surface).get_current_texture();
            self.configured = !matches!(current, CurrentSurfaceTexture::Suboptimal(_));
            match current {
                CurrentSurfaceTexture::Success(next) | CurrentSurfaceTexture::Suboptimal(next) => {
                    self.last = Some(next.texture.clone());
                    return Ok(Some(next));
                }
                CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => break,
                CurrentSurfaceTexture::Outdated => self.configured = false,
                CurrentSurfaceTexture::Lost => (self.surface, self.configured) = (None, false),
                CurrentSurfaceTexture::Validation => {
                    return gpu.check().and(Err(failed("it gave no texture")));
                }
            }
        }
        // Hidden or out of date, it will come round. Lost even when it is new, it will not.
        if self.surface.is_some() { Ok(None) } else { Err(failed("its surface was lost")) }
    }

    fn configuration(&self, gpu: &Gpu) -> wgpu::SurfaceConfiguration {
        let size_px = self.size_px.min(UVec2::splat(gpu.longest_side_px()));
        wgpu::SurfaceConfiguration {
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT,
            format: self.format,
            color_space: Default::default(),
            width: size_px.x,
            height: size_px.y,
            // `AutoVsync` would take `FifoRelaxed`, which tears whenever a frame is late.
            present_mode: wgpu::PresentMode::Fifo,
            desired_maximum_frame_latency: 2,
            alpha_mode: wgpu::CompositeAlphaMode::Auto,
            view_formats: Vec::from_iter(self.format.is_srgb().then(|| self.view_format())),
        }
    }
}

impl Drop for WindowSurface {
    /// On a lost device wgpu cannot give a texture back, and then panics as its surface is dropped.
    fn drop(&mut self) {
        self.next = None;
        self.last.iter().for_each(wgpu::Texture::destroy);
    }
}

fn failed(cause: impl ToString) -> RenderError {
    RenderError::Surface(cause.to_string())
}
