//! The Director's window: winit's loop, round egui's.

use std::num::NonZeroU32;
use std::sync::Arc;
use std::time::{Duration, Instant};

use egui::ViewportId;
use egui_wgpu::winit::Painter;
use glam::UVec2;
use gw_frame::Audio;
use gw_host::{AudioOutput, WindowMemory};
use gw_render::Renderer;
use gw_sim::Game;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::window::{Window, WindowId};

use crate::panels::Panels;
use crate::{DirectorError, Result, Session, Watcher};

const FIRST_SIZE: UVec2 = UVec2::new(1440, 860);
/// How often the watcher is asked while nothing is drawn.
const IDLE_POLL: Duration = Duration::from_millis(10);

/// Something that an observer of [`direct`] is told.
#[non_exhaustive]
pub enum Shown<'a> {
    /// The window shows another tick, another take or other findings.
    Session(&'a Session),
    /// This text was put on the clipboard.
    Copied(&'a str),
}

/// Shows `session` in a window until that is closed, following each change that `watcher` loads.
///
/// Call it once, on the main thread.
///
/// # Errors
/// If there can be no window, or no picture.
pub fn direct(session: Session, watcher: Watcher, observe: impl FnMut(Shown<'_>)) -> Result<()> {
    let event_loop = EventLoop::new().map_err(unopened)?;
    let renderer = Renderer::offscreen(gw_app::quality(session.settings()))?;
    let mut handler = EventHandler {
        screen: None,
        audio_output: AudioOutput::open(session.settings(), now()),
        panels: Panels::new(renderer),
        clipboard: arboard::Clipboard::new().ok(),
        session,
        watcher,
        observe,
        drawn_at: now(),
        draw_at: Some(now()),
        told: None,
        error: None,
    };
    event_loop.run_app(&mut handler).map_err(unopened)?;
    handler.error.map_or(Ok(()), Err)
}

fn unopened(cause: impl ToString) -> DirectorError {
    DirectorError::Window(cause.to_string())
}

struct EditorWindow {
    painter: Painter,
    input: egui_winit::State,
    window: Arc<Window>,
    memory: WindowMemory,
}

impl EditorWindow {
    fn open(event_loop: &ActiveEventLoop, game: &Game) -> Result<Self> {
        let title = format!("{}: the Director", game.title());
        let opened = WindowMemory::open(event_loop, game, ("director-window", &title), FIRST_SIZE);
        let (window, memory) = opened.map_err(unopened)?;
        let egui = egui::Context::default();
        crate::panels::dress(&egui);
        let mut options = egui_wgpu::WgpuConfiguration::default();
        // The default tears whenever a frame is late.
        options.surface.present_mode = egui_wgpu::wgpu::PresentMode::Fifo;
        let painter = Painter::new(egui.clone(), options, false, <_>::default());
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
        Ok(Self { painter, input, window, memory })
    }
}

struct EventHandler<O> {
    screen: Option<EditorWindow>,
    audio_output: AudioOutput,
    panels: Panels,
    clipboard: Option<arboard::Clipboard>,
    session: Session,
    watcher: Watcher,
    observe: O,
    drawn_at: Instant,
    /// When egui wants to be drawn again, if it does.
    draw_at: Option<Instant>,
    /// The take and the tick that the observer was told of last.
    told: Option<(u64, Option<usize>)>,
    error: Option<DirectorError>,
}

impl<O: FnMut(Shown<'_>)> EventHandler<O> {
    fn draw(&mut self) -> Result<()> {
        let Some(EditorWindow { painter, input, window, .. }) = &mut self.screen else {
            return Ok(());
        };
        let last = std::mem::replace(&mut self.drawn_at, now());
        self.session.advance(self.drawn_at - last);

        let (egui, mut drawn) = (input.egui_ctx().clone(), Ok(()));
        let mut output = egui.run_ui(input.take_egui_input(window), |ui| {
            drawn = self.panels.show(ui, &mut self.session);
        });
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
        let delay = output.viewport_output.get(&root).map(|viewport| viewport.repaint_delay);
        self.draw_at = delay.and_then(|delay| now().checked_add(delay));

        for command in &output.platform_output.commands {
            if let egui::OutputCommand::CopyText(text) = command {
                // With no clipboard, the text is still shown and printed.
                self.clipboard.iter_mut().for_each(|clipboard| _ = clipboard.set_text(text));
                (self.observe)(Shown::Copied(text));
            }
        }
        input.handle_platform_output(window, output.platform_output);
        self.sound();
        let shown = Some((self.session.takes, self.panels.pictured_tick()));
        if std::mem::replace(&mut self.told, shown) != shown {
            (self.observe)(Shown::Session(&self.session));
        }
        // Only now, so that neither holds up a take's first picture.
        if let Some(take) = self.session.take_mut() {
            take.prepare();
            take.verify();
        }
        drawn
    }

    /// It is heard only while it plays.
    fn sound(&mut self) {
        let mut audio = Audio::default();
        if self.session.transport.is_playing {
            self.session.take_mut().into_iter().for_each(|take| audio = take.take_audio());
        }
        self.audio_output.play(&mut audio, self.session.settings(), self.drawn_at);
    }

    fn end_on(&mut self, outcome: Result<()>, event_loop: &ActiveEventLoop) {
        if let Err(error) = outcome {
            self.error = Some(error);
            event_loop.exit();
        }
    }
}

impl<O: FnMut(Shown<'_>)> ApplicationHandler for EventHandler<O> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.screen.is_none() {
            let opened = EditorWindow::open(event_loop, self.session.game());
            let opened = opened.map(|screen| self.screen = Some(screen));
            self.end_on(opened, event_loop);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(screen) = self.screen.as_mut().filter(|_| !event_loop.exiting()) else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => return event_loop.exit(),
            WindowEvent::RedrawRequested => {
                let drawn = self.draw();
                return self.end_on(drawn, event_loop);
            }
            WindowEvent::Resized(size) => {
                screen.memory.note(&screen.window, size);
                // Past the GPU's limit, the picture stops growing.
                let longest =
                    screen.painter.max_texture_side().map_or(u32::MAX, |side| side as u32);
                let sides =
                    [size.width, size.height].map(|side| NonZeroU32::new(side.min(longest)));
                if let [Some(width), Some(height)] = sides {
                    screen.painter.on_window_resized(ViewportId::ROOT, width, height);
                }
            }
            _ => {}
        }
        if screen.input.on_window_event(&screen.window, &event).repaint {
            screen.window.request_redraw();
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if let Some(loaded) = self.watcher.poll() {
            self.session.reload(loaded);
            (self.draw_at, self.told) = (Some(now()), None);
        }
        if self.draw_at.take_if(|at| *at <= now()).is_some() {
            self.screen.iter().for_each(|screen| screen.window.request_redraw());
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(now() + IDLE_POLL));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go before the connection to the desktop does.
        self.screen = None;
    }
}

#[expect(clippy::disallowed_methods, reason = "the playhead moves by this clock")]
fn now() -> Instant {
    Instant::now()
}
