//! Winit's loop, driving the app's.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use glam::UVec2;
use gw_app::{App, AppHooks, Event, PadReader, Selection};
use gw_sim::Span;
use winit::application::ApplicationHandler;
use winit::event::WindowEvent;
use winit::event_loop::{ActiveEventLoop, ControlFlow};
use winit::window::WindowId;

use crate::audio_output::AudioOutput;
use crate::awake::Awake;
use crate::focus::WindowFocus;
use crate::pads::{Pads, mappings};
use crate::screen::Screen;
use crate::{HostError, keyboard, signals, tell};

/// How often pads are read while nothing is drawn. They cannot wake the loop themselves.
const IDLE_POLL: Duration = Duration::from_millis(25);
/// Wayland never lets a hidden window draw. After this long, the app goes on without the picture.
const LONGEST_WAIT_TO_DRAW: Duration = Duration::from_millis(250);

/// Something that an observer of [`play`](crate::play) is told.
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
    hooks: &'a mut dyn AppHooks,
    observe: O,
    focus: WindowFocus,
    pads: Option<Pads>,
    pad_reader: PadReader,
    audio_output: AudioOutput,
    awake: Awake,
    screen: Option<Screen>,
    error: Option<HostError>,
    has_ended: bool,

    updated_at: Instant,
    /// When the last picture was shown, if the next has been wanted ever since.
    shown_at: Option<Instant>,
    shown_px: UVec2,
    /// Whether the window needs a picture, even of an app that has not changed.
    is_stale: bool,
    /// A window that took no picture is left alone until then.
    draw_from: Instant,
}

impl<'a, O: FnMut(Observed<'_>)> Host<'a, O> {
    pub fn new(mut app: App, hooks: &'a mut dyn AppHooks, observe: O) -> Self {
        hooks.begin(&mut app);
        keyboard::layout().into_iter().flatten().for_each(|letter| app.handle(letter));
        let audio_output = AudioOutput::open(app.settings(), now());
        Self {
            app,
            hooks,
            observe,
            focus: WindowFocus::default(),
            pads: Pads::open(),
            pad_reader: PadReader::new(mappings()),
            audio_output,
            awake: Awake::default(),
            screen: None,
            error: None,
            has_ended: false,
            updated_at: now(),
            shown_at: None,
            shown_px: UVec2::ZERO,
            is_stale: true,
            draw_from: now(),
        }
    }

    pub fn finish(mut self) -> Result<(), HostError> {
        self.end();
        self.error.map_or(Ok(()), Err)
    }

    /// Saves and says all that there is to, once. The process may be ended straight afterwards.
    fn end(&mut self) {
        if std::mem::replace(&mut self.has_ended, true) {
            return;
        }
        self.hooks.end(&mut self.app);
        // A panic leaves the state half changed, so it replaces no good save.
        let is_whole = !matches!(self.error, Some(HostError::Panic { .. }));
        if is_whole && self.app.save_on_leaving() && self.error.is_some() {
            tell("The game is saved: choose Continue to go on.");
        }
        self.app.take_notices().iter().for_each(tell);
        if self.error.is_none() {
            (self.observe)(Observed::End(&self.app));
        }
    }

    fn handle(&mut self, event: Event) {
        let before = self.app.selection();
        if matches!(event, Event::ButtonDown(..)) && !self.focus.is_away() {
            self.awake.touch(now());
        }
        if let Some(pad) = self.pad_reader.plugged_by(event) {
            self.hooks.meet(pad);
        }
        self.hooks.handle(&mut self.app, event);
        if self.app.selection() != before {
            (self.observe)(Observed::Menu(self.app.selection()));
        }
    }

    /// Brings the app up to the present, and the devices up to the app.
    fn update(&mut self) -> Result<(), HostError> {
        while let Some(raw) = self.pads.as_mut().and_then(Pads::next_event) {
            self.pad_reader.read(&raw).into_iter().for_each(|event| self.handle(event));
        }
        let last = std::mem::replace(&mut self.updated_at, now());
        self.hooks.update(&mut self.app);
        self.app.advance(self.updated_at - last, |app, input| {
            self.hooks.step(app, input).map(|()| (self.observe)(Observed::Tick(app)))
        })?;

        self.app.take_notices().iter().for_each(tell);
        let pad = self.app.pad_in_use();
        let (audio, settings) = self.app.audio_and_settings();
        let span = Span::enter(|| "sound");
        self.audio_output.play(audio, settings, self.updated_at);
        drop(span);
        let rumble = pad.zip(audio.rumble.take());
        self.pads.iter_mut().for_each(|pads| pads.rumble(rumble, self.updated_at));
        if self.app.selection().is_none() && !self.focus.is_away() {
            self.awake.touch(self.updated_at);
        }
        self.awake.update(self.app.sim().game().title(), self.updated_at);
        self.screen.iter_mut().for_each(|screen| screen.follow(&self.app));
        Ok(())
    }

    fn draw(&mut self) -> Result<(), HostError> {
        self.update()?;
        let Some(screen) = &mut self.screen else { return Ok(()) };
        let (shown_px, wait) = (screen.show(&mut self.app, self.hooks)?, screen.wait());
        let last = std::mem::replace(&mut self.shown_at, shown_px.map(|_| now()));
        if let Some((last, this)) = last.zip(self.shown_at) {
            screen.record_frame(this - last);
        }
        self.focus.set_blind(wait.is_some()).into_iter().for_each(|event| self.handle(event));
        self.is_stale = shown_px.is_none();
        let Some(size_px) = shown_px else {
            self.draw_from = now() + wait.unwrap_or(IDLE_POLL);
            return Ok(());
        };
        self.hooks.shown();
        if std::mem::replace(&mut self.shown_px, size_px) != size_px {
            (self.observe)(Observed::Picture(size_px));
        }
        Ok(())
    }

    fn may_draw(&self) -> bool {
        !self.focus.is_hidden() && now() >= self.draw_from
    }

    fn wants_picture(&self) -> bool {
        (self.is_stale || self.app.wants_picture()) && self.may_draw()
    }

    fn hear(&mut self, event: &WindowEvent) -> Result<(), HostError> {
        match *event {
            WindowEvent::RedrawRequested if self.may_draw() => return self.draw(),
            WindowEvent::RedrawRequested
            | WindowEvent::ScaleFactorChanged { .. }
            | WindowEvent::Occluded(_) => self.is_stale = true,
            WindowEvent::Resized(size) => {
                self.screen.iter_mut().for_each(|screen| screen.resize(size));
                self.is_stale = true;
            }
            _ => {}
        }
        let key = keyboard::translate(event).filter(|&key| self.focus.lets_through(key, now()));
        let events = [keyboard::letter(event), self.focus.hear(event, now()).or(key)];
        events.into_iter().flatten().for_each(|event| self.handle(event));
        Ok(())
    }

    fn between_events(&mut self) -> Result<(), HostError> {
        if !self.wants_picture() {
            self.shown_at = None;
            self.update()?;
        } else if now() - self.updated_at > LONGEST_WAIT_TO_DRAW {
            self.update()?;
        }
        if self.wants_picture()
            && let Some(screen) = &mut self.screen
        {
            screen.ask_for_picture();
        }
        Ok(())
    }

    /// Does `work` unless the game is over, and ends the game if that fails, panics or quits.
    fn attempt(
        &mut self,
        event_loop: &ActiveEventLoop,
        work: impl FnOnce(&mut Self) -> Result<(), HostError>,
    ) {
        if event_loop.exiting() {
            return;
        }
        // After a panic, only what was recorded before it is used.
        let outcome = catch_unwind(AssertUnwindSafe(|| work(self)));
        self.error = outcome.unwrap_or_else(|_| Err(after_panic(&self.app))).err();
        if self.error.is_some() || self.app.wants_quit() || signals::is_asked_to_end() {
            event_loop.exit();
        }
    }
}

fn after_panic(app: &App) -> HostError {
    let replay = match catch_unwind(AssertUnwindSafe(|| app.write_panic_replay())) {
        Ok(Some(written)) => written.map(Into::into).map_err(|cause| cause.to_string()),
        Ok(None) => Err("there is no data folder".into()),
        Err(_) => Err("making one panicked too".into()),
    };
    HostError::Panic { replay }
}

impl<O: FnMut(Observed<'_>)> ApplicationHandler for Host<'_, O> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.attempt(event_loop, |host| {
            if host.screen.is_none() {
                host.app.prepare();
                host.screen = Some(Screen::open(event_loop, &host.app)?);
                host.updated_at = now();
            }
            Ok(())
        });
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            _ => self.attempt(event_loop, |host| host.hear(&event)),
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.attempt(event_loop, Self::between_events);
        event_loop.set_control_flow(ControlFlow::WaitUntil(now() + IDLE_POLL));
    }

    fn exiting(&mut self, _: &ActiveEventLoop) {
        // After Cmd+Q, macOS ends the process as soon as this returns.
        self.end();
        // The surface must go before the connection to the desktop does.
        self.screen = None;
    }
}

#[expect(clippy::disallowed_methods, reason = "this is the one clock; the app turns it into ticks")]
pub(crate) fn now() -> Instant {
    Instant::now()
}
