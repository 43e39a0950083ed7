//! The window of `gw pads`. Windows tells only a window that has the focus of what pads send.

mod drawing;
mod panels;

use std::time::Instant;

use gw_host::{AudioOutput, Pads};
use gw_proof::PadSession;
use gw_render::Renderer;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::ActiveEventLoop;
use winit::window::WindowId;

use crate::egui_window::{EguiWindow, event_loop, now, unopened};
use crate::{DirectorError, Result};
use panels::Panels;

/// Shows `session` in a window until that is closed, or until an injected recording has been played.
/// `observe` is called after each picture.
///
/// Call it once, on the main thread.
///
/// # Errors
/// If there can be no window, or no picture.
pub fn test_pads(session: &mut PadSession, observe: impl FnMut(&mut PadSession)) -> Result<()> {
    let event_loop = event_loop()?;
    let settings = session.app().settings();
    let mut handler = EventHandler {
        screen: None,
        panels: Panels::new(Renderer::offscreen(gw_app::quality(settings))?),
        audio_output: AudioOutput::open(settings, now()),
        pads: if session.is_injected() { None } else { Pads::open() },
        session,
        observe,
        drawn_at: now(),
        error: None,
    };
    event_loop.run_app(&mut handler).map_err(unopened)?;
    handler.error.map_or(Ok(()), Err)
}

struct EventHandler<'a, O> {
    screen: Option<EguiWindow>,
    panels: Panels,
    audio_output: AudioOutput,
    pads: Option<Pads>,
    session: &'a mut PadSession,
    observe: O,
    drawn_at: Instant,
    error: Option<DirectorError>,
}

impl<O: FnMut(&mut PadSession)> EventHandler<'_, O> {
    /// Says whether to go on.
    fn draw(&mut self) -> Result<bool> {
        let Some(screen) = &mut self.screen else { return Ok(true) };
        while let Some(raw) = self.pads.as_mut().and_then(Pads::next_event) {
            self.session.hear(&raw);
        }
        let last = std::mem::replace(&mut self.drawn_at, now());
        self.session.advance(self.drawn_at - last);
        let (audio, settings) = self.session.app().audio_and_settings();
        self.audio_output.play(audio, settings, self.drawn_at);

        let mut drawn = Ok(());
        screen.draw(|ui| drawn = self.panels.show(ui, self.session));
        screen.window.request_redraw();
        (self.observe)(self.session);
        let is_played = self.session.is_injected() && self.session.is_finished();
        drawn.map(|()| !is_played && !self.panels.is_closed)
    }

    fn follow(&mut self, goes_on: Result<bool>, event_loop: &ActiveEventLoop) {
        if !matches!(goes_on, Ok(true)) {
            self.error = goes_on.err();
            event_loop.exit();
        }
    }
}

impl<O: FnMut(&mut PadSession)> ApplicationHandler for EventHandler<'_, O> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.screen.is_none() {
            let title = format!("{}: pads", self.session.app().sim().game().title());
            let opened = EguiWindow::open(event_loop, title);
            let opened = opened.map(|screen| self.screen.insert(screen).window.request_redraw());
            self.follow(opened.map(|()| true), event_loop);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        let Some(screen) = self.screen.as_mut().filter(|_| !event_loop.exiting()) else { return };
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::RedrawRequested => {
                let goes_on = self.draw();
                self.follow(goes_on, event_loop);
            }
            _ => screen.hear(&event),
        }
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go before the connection to the desktop does.
        self.screen = None;
    }
}
