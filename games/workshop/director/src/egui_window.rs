//! A window that egui draws in.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::{OutputCommand, Ui, ViewportId};
use egui_wgpu::winit::Painter;
use winit::dpi::LogicalSize;
use winit::error::EventLoopError;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::window::Window;

use crate::{DirectorError, Result};

const FIRST_SIZE: LogicalSize<u32> = LogicalSize::new(1440, 860);

pub(crate) struct EguiWindow {
    painter: Painter,
    input: egui_winit::State,
    pub window: Arc<Window>,
}

impl EguiWindow {
    pub fn open(event_loop: &ActiveEventLoop, title: String) -> Result<Self> {
        let attributes = Window::default_attributes().with_title(title).with_inner_size(FIRST_SIZE);
        let window = Arc::new(event_loop.create_window(attributes).map_err(unopened)?);
        let egui = egui::Context::default();
        crate::panels::dress(&egui);
        let painter = Painter::new(egui.clone(), <_>::default(), false, <_>::default());
        let mut painter = pollster::block_on(painter);
        pollster::block_on(painter.set_window(ViewportId::ROOT, Some(Arc::clone(&window))))
            .map_err(unopened)?;
        let (scale, longest_side) = (window.scale_factor() as f32, painter.max_texture_side());
        let input = egui_winit::State::new(
            egui,
            ViewportId::ROOT,
            &window,
            Some(scale),
            None,
            longest_side,
        );
        Ok(Self { painter, input, window })
    }

    /// Draws what `show` lays out. Gives how soon egui wants to draw again, and what it asks to have done.
    pub fn draw(&mut self, show: impl FnMut(&mut Ui)) -> (Option<Duration>, Vec<OutputCommand>) {
        let Self { painter, input, window } = self;
        let egui = input.egui_ctx().clone();
        let mut output = egui.run_ui(input.take_egui_input(window), show);
        let shapes = egui.tessellate(output.shapes, output.pixels_per_point);
        let (scale, textures) = (output.pixels_per_point, &mut output.textures_delta);
        let (black, root) = ([0.0, 0.0, 0.0, 1.0], ViewportId::ROOT);
        painter.paint_and_update_textures(
            root,
            scale,
            black,
            &shapes,
            textures,
            Vec::new(),
            window,
        );
        let commands = output.platform_output.commands.clone();
        input.handle_platform_output(window, output.platform_output);
        (output.viewport_output.get(&root).map(|viewport| viewport.repaint_delay), commands)
    }

    pub fn hear(&mut self, event: &WindowEvent) {
        if let WindowEvent::Resized(size) = event {
            // Past the GPU's limit, the picture stops growing.
            let longest = self.painter.max_texture_side().map_or(u32::MAX, |side| side as u32);
            let sides = [size.width, size.height].map(|side| NonZeroU32::new(side.min(longest)));
            if let [Some(width), Some(height)] = sides {
                self.painter.on_window_resized(ViewportId::ROOT, width, height);
            }
        }
        if self.input.on_window_event(&self.window, event).repaint {
            self.window.request_redraw();
        }
    }
}

pub(crate) fn event_loop() -> Result<EventLoop<()>> {
    EventLoop::new().map_err(|cause| match cause {
        EventLoopError::Os(_) | EventLoopError::NotSupported(_) => unopened("there is no display"),
        cause => unopened(cause),
    })
}

pub(crate) fn unopened(cause: impl ToString) -> DirectorError {
    DirectorError::Window(cause.to_string())
}

#[expect(clippy::disallowed_methods, reason = "what a window shows moves by this clock")]
pub(crate) fn now() -> Instant {
    Instant::now()
}
