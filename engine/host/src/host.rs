//! Winit's loop, driving the app's.

use std::time::{Duration, Instant};

use glam::UVec2;
use gw_app::{App, Director, Event, Selection};
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowId;

use crate::keyboard::Keyboard;
use crate::pads::Pads;
use crate::screen::Screen;
use crate::{HostError, Speakers};

/// How often pads are read while nothing is drawn. They cannot wake the loop themselves.
const IDLE_POLL: Duration = Duration::from_millis(25);

/// Something that an observer of [`play_observed`](crate::play_observed) is told.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Observed<'a> {
    /// The simulation has stepped a tick.
    Tick(&'a App),
    /// The player has moved in the menus, or with `None` left them.
    Menu(Option<Selection>),
    /// The first picture of this size in pixels is in the window.
    Picture(UVec2),
    /// The player has quit.
    End(&'a App),
}

pub(crate) struct Host<'a, O> {
    app: App,
    director: &'a mut dyn Director,
    observe: O,
    keyboard: Keyboard,
    pads: Option<Pads>,
    speakers: Option<Speakers>,
    screen: Option<Screen>,
    error: Option<HostError>,

    updated_at: Instant,
    /// When the last picture was shown, if the next has been wanted ever since.
    shown_at: Option<Instant>,
    shown_px: UVec2,
    /// Whether something has happened that the picture of a resting app does not show yet.
    is_stale: bool,
    is_occluded: bool,
    /// A window that took no picture is left alone until then.
    draw_from: Instant,
}

impl<'a, O: FnMut(Observed<'_>)> Host<'a, O> {
    pub fn new(mut app: App, director: &'a mut dyn Director, observe: O) -> Self {
        director.begin(&mut app);
        let pads = Pads::open();
        pads.iter().flat_map(Pads::all).for_each(|pad| director.meet(pad));
        let speakers = Speakers::open(app.settings());
        if speakers.is_none() {
            eprintln!("There is no sound device, so the game plays in silence.");
        }
        Self {
            app,
            director,
            observe,
            keyboard: Keyboard::default(),
            pads,
            speakers,
            screen: None,
            error: None,
            updated_at: now(),
            shown_at: None,
            shown_px: UVec2::ZERO,
            is_stale: true,
            is_occluded: false,
            draw_from: now(),
        }
    }

    pub fn finish(mut self) -> Result<(), HostError> {
        self.director.end(&mut self.app);
        if self.app.save_on_leaving() && self.error.is_some() {
            eprintln!("The game is saved: choose Continue to go on.");
        }
        self.app.take_notices().iter().for_each(|notice| eprintln!("{notice}"));
        self.error.take().map_or(Ok(()), Err)?;
        (self.observe)(Observed::End(&self.app));
        Ok(())
    }

    fn handle(&mut self, event: Event) {
        let before = self.app.selection();
        if let Some(pad) = self.pads.as_ref().and_then(|pads| pads.plugged_by(event)) {
            self.director.meet(pad);
        }
        self.director.handle(&mut self.app, event);
        self.is_stale = true;
        if self.app.selection() != before {
            (self.observe)(Observed::Menu(self.app.selection()));
        }
    }

    /// Brings the app up to the present, and the devices up to the app.
    fn update(&mut self) -> Result<(), HostError> {
        while let Some(event) = self.pads.as_mut().and_then(Pads::next_event) {
            self.handle(event);
        }
        let last = std::mem::replace(&mut self.updated_at, now());
        self.is_stale |= !self.app.is_at_rest();
        let observe = |app: &App| (self.observe)(Observed::Tick(app));
        self.app.advance_directed(self.updated_at - last, self.director, observe)?;

        self.app.take_notices().iter().for_each(|notice| eprintln!("{notice}"));
        let pad = self.app.pad_in_use();
        let (audio, settings) = self.app.audio_and_settings();
        if let Some(speakers) = &mut self.speakers {
            speakers.play(audio, settings);
        }
        if let (Some(rumble), Some(pads), Some(pad)) = (audio.rumble.take(), &mut self.pads, pad) {
            pads.rumble(pad, rumble);
        }
        self.screen.iter_mut().for_each(|screen| screen.follow(&self.app));
        Ok(())
    }

    fn draw(&mut self) -> Result<(), HostError> {
        self.update()?;
        let Some(screen) = &mut self.screen else { return Ok(()) };
        let Some(size_px) = screen.show(&mut self.app, self.director)? else {
            self.draw_from = now() + IDLE_POLL;
            return Ok(());
        };
        self.is_stale = !self.app.is_at_rest();
        if let Some(last) = self.shown_at.replace(now()) {
            screen.record_frame(now() - last);
        }
        if std::mem::replace(&mut self.shown_px, size_px) != size_px {
            (self.observe)(Observed::Picture(size_px));
        }
        Ok(())
    }

    fn wants_picture(&self) -> bool {
        self.is_stale && !self.is_occluded && now() >= self.draw_from
    }

    fn stop_on(&mut self, outcome: Result<(), HostError>, event_loop: &ActiveEventLoop) {
        self.error = self.error.take().or(outcome.err());
        if self.error.is_some() || self.app.wants_quit() {
            event_loop.exit();
        }
    }
}

impl<O: FnMut(Observed<'_>)> ApplicationHandler for Host<'_, O> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.screen.is_none() {
            let opened = Screen::open(event_loop, self.app.sim().game().title());
            let outcome = opened.map(|screen| self.screen = Some(screen));
            self.updated_at = now();
            self.stop_on(outcome, event_loop);
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::RedrawRequested if !event_loop.exiting() => {
                let outcome = self.draw();
                self.stop_on(outcome, event_loop);
            }
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Resized(_) | WindowEvent::ScaleFactorChanged { .. } => {
                self.is_stale = true
            }
            WindowEvent::Occluded(is_occluded) => {
                (self.is_occluded, self.is_stale) = (is_occluded, true)
            }
            _ => self.keyboard.translate(&event).into_iter().for_each(|event| self.handle(event)),
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        if !self.wants_picture() {
            self.shown_at = None;
            let outcome = self.update();
            self.stop_on(outcome, event_loop);
        }
        if let Some(screen) = self.screen.as_ref().filter(|_| self.wants_picture()) {
            screen.ask_for_picture();
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(now() + IDLE_POLL));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // The surface must go before the connection to the desktop does.
        self.screen = None;
    }
}

#[expect(clippy::disallowed_methods, reason = "this is the one clock; the app turns it into ticks")]
fn now() -> Instant {
    Instant::now()
}
