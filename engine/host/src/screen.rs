//! The window, and the picture in it.

use std::sync::Arc;
use std::time::Duration;

use glam::UVec2;
use gw_app::{App, Director};
use gw_frame::Quality;
use gw_render::{RenderError, Renderer, WindowSurface};
use winit::dpi::LogicalSize;
use winit::event_loop::ActiveEventLoop;
use winit::window::{Fullscreen, Window};

use crate::HostError;
use crate::pace::Pace;

const FIRST_SIZE: LogicalSize<u32> = LogicalSize::new(1280, 720);
/// How many renderers in a row may fail to draw before the game stops.
const MOST_FAILURES: u32 = 3;

struct Canvas {
    surface: WindowSurface,
    renderer: Renderer,
    /// The quality that suits its adapter.
    suited: Quality,
}

impl Canvas {
    fn open(window: &Arc<Window>) -> Result<Self, RenderError> {
        let (renderer, surface) = Renderer::for_window(Arc::clone(window), size_px(window), None)?;
        Ok(Self { surface, suited: renderer.quality(), renderer })
    }
}

pub(crate) struct Screen {
    /// `None` from the loss of the device until the next picture.
    canvas: Option<Canvas>,
    window: Arc<Window>,
    failures: u32,
    pace: Pace,
    is_full: bool,
    shows_cursor: bool,
}

impl Screen {
    pub fn open(event_loop: &ActiveEventLoop, title: &str) -> Result<Self, HostError> {
        let attributes = Window::default_attributes().with_title(title).with_inner_size(FIRST_SIZE);
        let window = event_loop.create_window(attributes);
        let window = Arc::new(window.map_err(|cause| HostError::Window(cause.to_string()))?);
        Ok(Self {
            canvas: Some(Canvas::open(&window)?),
            window,
            failures: 0,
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
        director: &mut dyn Director,
    ) -> Result<Option<UVec2>, HostError> {
        match self.try_to_show(app, director) {
            Err(error) if self.failures == MOST_FAILURES => Err(error.into()),
            Err(error) => {
                eprintln!("Starting the graphics again, because {error}.");
                (self.canvas, self.failures) = (None, self.failures + 1);
                Ok(None)
            }
            Ok(shown) => Ok(shown.inspect(|_| self.failures = 0)),
        }
    }

    fn try_to_show(
        &mut self,
        app: &mut App,
        director: &mut dyn Director,
    ) -> Result<Option<UVec2>, RenderError> {
        let size_px = size_px(&self.window);
        if size_px.min_element() == 0 {
            return Ok(None);
        }
        let Canvas { surface, renderer, suited } = match &mut self.canvas {
            Some(canvas) => canvas,
            lost => lost.insert(Canvas::open(&self.window)?),
        };
        let chosen = gw_app::quality(app.settings());
        renderer.set_quality(chosen.unwrap_or(*suited));
        renderer.set_world_scale(chosen.map_or(self.pace.world_scale(), |_| 1.0));
        surface.resize(size_px);
        let frame = app.draw_directed(size_px, director);
        self.window.pre_present_notify();
        Ok(renderer.present(frame, surface)?.then_some(size_px))
    }
}

/// Everything is in physical pixels, the mouse too, so a new scale factor is only a new size.
fn size_px(window: &Window) -> UVec2 {
    let size = window.inner_size();
    UVec2::new(size.width, size.height)
}
