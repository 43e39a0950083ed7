//! The window, and the picture in it.

use std::sync::Arc;
use std::time::Duration;

use glam::UVec2;
use gw_app::{App, AppHooks};
use gw_frame::Quality;
use gw_render::{RenderError, Renderer, WindowSurface};
use winit::dpi::{LogicalSize, PhysicalSize};
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window};

use crate::HostError;
use crate::pace::Pace;
use crate::recovery::Recovery;

const FIRST_SIZE: LogicalSize<u32> = LogicalSize::new(1280, 720);

struct Canvas {
    surface: WindowSurface,
    renderer: Renderer,
    /// The quality that suits its adapter.
    suited: Quality,
}

impl Canvas {
    fn open(window: &Arc<Window>, size_px: UVec2) -> Result<Self, RenderError> {
        let (renderer, mut surface) = Renderer::for_window(Arc::clone(window), size_px, None)?;
        let window = Arc::clone(window);
        surface.on_present(move || window.pre_present_notify());
        Ok(Self { surface, suited: renderer.quality(), renderer })
    }
}

pub(crate) struct Screen {
    canvas: Recovery<Canvas>,
    window: Arc<Window>,
    /// As last told. Asking is a round trip on X11, and a panic once the window is destroyed.
    size_px: UVec2,
    pace: Pace,
    is_full: bool,
    shows_cursor: bool,
}

impl Screen {
    pub fn open(event_loop: &ActiveEventLoop, title: &str) -> Result<Self, HostError> {
        let attributes = Window::default_attributes().with_title(title).with_inner_size(FIRST_SIZE);
        let window = event_loop.create_window(attributes);
        let window = Arc::new(window.map_err(|cause| HostError::Window(cause.to_string()))?);
        let size_px = in_px(window.inner_size());
        Ok(Self {
            canvas: Recovery::new(Canvas::open(&window, size_px)?),
            window,
            size_px,
            pace: Pace::default(),
            is_full: false,
            shows_cursor: true,
        })
    }

    /// Makes the window's mode and cursor what `app` wants.
    pub fn follow(&mut self, app: &App) {
        let is_full = gw_app::is_full_screen(app.settings());
        if std::mem::replace(&mut self.is_full, is_full) != is_full {
            self.window.set_fullscreen(is_full.then_some(Fullscreen::Borderless(None)));
        }
        let shows_cursor = app.selection().is_some() && app.pad_in_use().is_none();
        if std::mem::replace(&mut self.shows_cursor, shows_cursor) != shows_cursor {
            self.window.set_cursor_visible(shows_cursor);
        }
    }

    pub fn resize(&mut self, size: PhysicalSize<u32>) {
        self.size_px = in_px(size);
    }

    /// How long to leave the graphics alone, if they are down.
    pub fn wait(&self) -> Option<Duration> {
        self.canvas.wait()
    }

    pub fn ask_for_picture(&self) {
        self.window.request_redraw();
    }

    pub fn record_frame(&mut self, took: Duration) {
        self.pace.record(took);
    }

    /// Shows `app`, and gives the picture's size; a hidden window takes none.
    pub fn show(
        &mut self,
        app: &mut App,
        hooks: &mut dyn AppHooks,
    ) -> Result<Option<UVec2>, HostError> {
        let size_px = self.size_px;
        if size_px.min_element() == 0 {
            return Ok(None);
        }
        let draw = |Canvas { surface, renderer, suited }: &mut Canvas| {
            let chosen = gw_app::quality(app.settings());
            renderer.set_quality(chosen.unwrap_or(*suited));
            let wants_finish = chosen > Some(Quality::Low);
            renderer.set_world_scale(if wants_finish { 1.0 } else { self.pace.world_scale() });
            surface.resize(size_px);
            renderer.present(app.draw_with(size_px, |sight, ui| hooks.draw(sight, ui)), surface)
        };
        Ok(self.canvas.draw(|| Canvas::open(&self.window, size_px), draw)?.then_some(size_px))
    }
}

/// Everything is in physical pixels, the mouse too, so a new scale factor is only a new size.
fn in_px(size: PhysicalSize<u32>) -> UVec2 {
    UVec2::new(size.width, size.height)
}
