//! The loop.

mod listening;
mod reading;
mod rebinding;
mod rerun;
mod saving;
mod tools;

use std::time::Duration;

use glam::UVec2;
use gw_frame::{
    Anchor, Audio, Frame, LANGUAGE, Moment, Panel, ReadLines, Setting, Settings, Sight, Sound,
    Views,
};
use gw_sim::{Fault, Input, InputAction, InputActions, Phase, Phrase, Sim, Span};

use crate::clock::Clock;
use crate::input::{Devices, InputQueue, Mouse, Orbit};
use crate::menu::{Menu, Outcome, TitleScreen};
use crate::replay::Journal;
use crate::settings::ui_zoom;
use crate::toast::Toast;
use crate::transition::{Transition, lift};
use crate::{PadId, Replay, Saves, Selection, SettingsFile};

use rerun::Rerun;
use saving::Progress;

/// A game with its views, menus and settings.
///
/// A script calls [`step`](Self::step). A host calls [`handle`](Self::handle) with each event, and
/// then [`advance`](Self::advance) and [`draw`](Self::draw) for each frame.
pub struct App {
    sim: Sim,
    settings: Settings,
    file: Option<SettingsFile>,
    saves: Option<Saves>,
    progress: Progress,
    toast: Toast,
    /// All that the player has been told, in English, for the log.
    notices: Vec<String>,
    notices_taken: usize,

    devices: Devices,
    input_queue: InputQueue,
    orbit: Orbit,
    mouse: Mouse,
    clock: Clock,
    menu: Menu,
    is_clear_when_left: bool,
    wants_quit: bool,
    recording: Option<Replay>,
    journal: Option<Journal>,

    read_lines: ReadLines,
    keeps_written_pace: bool,

    /// The game as its latest cutscene began.
    last_cutscene: Option<Sim>,
    rerun: Option<Rerun>,

    views: Option<Views>,
    fade: Transition,
    /// Whether the picture lies between the simulation's last two ticks, and not on the last.
    is_between_ticks: bool,
    frame: Frame,
    /// Whether `frame` shows the app as it is.
    is_drawn: bool,
    audio: Audio,
}

impl App {
    /// The game as it is seen and heard.
    pub fn new(sim: Sim, settings: Settings) -> Self {
        let mut app = Self::unseen(sim, settings);
        let sight = Sight::new(&app.sim, &app.settings, &app.devices);
        app.views = Some(Views::new(&sight, &mut app.audio));
        app
    }

    /// The game with no views but those that its reports and its pace need, so that a [`step`](Self::step)
    /// costs little more than the simulation's.
    pub fn unseen(sim: Sim, settings: Settings) -> Self {
        let mut devices = Devices::new(sim.game());
        devices.labels.translate(sim.game(), settings.language(sim.game()));
        let mut app = Self {
            views: Views::for_reports(&Sight::new(&sim, &settings, &devices)),
            devices,
            menu: Menu::new(sim.game(), sim.state().phase() == Phase::Title),
            progress: Progress::of(&sim),
            sim,
            settings,
            file: None,
            saves: None,
            toast: Toast::default(),
            notices: Vec::new(),
            notices_taken: 0,
            input_queue: InputQueue::default(),
            orbit: Orbit::default(),
            mouse: Mouse::default(),
            clock: Clock::default(),
            is_clear_when_left: false,
            wants_quit: false,
            recording: None,
            journal: None,
            read_lines: ReadLines::default(),
            keeps_written_pace: false,
            last_cutscene: None,
            rerun: None,
            fade: Transition::default(),
            is_between_ticks: false,
            frame: Frame::default(),
            is_drawn: false,
            audio: Audio::default(),
        };
        app.note_cutscene();
        app
    }

    /// As [`new`](Self::new), with the settings in `file` and `overrides` laid over them. Only what
    /// the player changes is written back.
    pub fn with_file(sim: Sim, mut file: SettingsFile, overrides: &Settings) -> Self {
        let (mut settings, notices) = file.load(sim.game());
        settings.overlay(overrides);
        let bindings = file.bindings(sim.game());
        let mut app = Self { file: Some(file), ..Self::new(sim, settings) };
        match bindings {
            Ok(bindings) => app.devices.bindings = bindings,
            Err(notice) => app.notify(notice),
        }
        notices.into_iter().for_each(|notice| app.notify(notice));
        app
    }

    /// Unless the player has chosen a language, takes the first of their system's that the game has.
    #[must_use]
    pub fn with_system_languages(mut self, tags: impl IntoIterator<Item = String>) -> Self {
        // `C` asks for no translation, whatever comes after it.
        for tag in tags.into_iter().take_while(|tag| !["C", "POSIX"].contains(&tag.as_str())) {
            if self.settings.choice(&LANGUAGE).is_empty() {
                _ = self.settings.set(self.sim.game(), LANGUAGE.name, &tag);
            }
        }
        self.translate_keys();
        self
    }

    /// Has the views do now what would otherwise hold up a frame. A host calls it before its first.
    pub fn prepare(&mut self) {
        if let Some(views) = &mut self.views {
            views.prepare(&Sight::new(&self.sim, &self.settings, &self.devices));
        }
    }

    /// For whenever the language or the game has changed.
    fn translate_keys(&mut self) {
        self.devices.labels.translate(self.sim.game(), self.settings.language(self.sim.game()));
    }

    /// Steps one played tick with `input`, whatever the menus are doing.
    ///
    /// # Errors
    /// If the game went past a limit.
    pub fn step(&mut self, input: Input) -> Result<(), Fault> {
        (self.is_between_ticks, self.is_drawn) = (false, false);
        // A menu that has closed fades with the game's ticks, whoever steps them.
        if !self.menu.is_open() {
            self.menu.tick();
        }
        let phase = self.sim.state().phase();
        let was_in_cutscene = self.sim.is_in_cutscene();
        self.step_sim(input)?;
        if !was_in_cutscene {
            self.note_cutscene();
        }
        if self.sim.state().is_cut() {
            self.input_queue.cut(self.devices.held());
            self.mouse.cut();
        }
        match (phase, self.sim.state().phase()) {
            (Phase::Title, Phase::Play) => {
                self.menu.cut();
                self.fade.play_from(1.0, lift);
                self.sound(|screen| &screen.start_sound);
            }
            (Phase::Credits, Phase::Title) => self.show_title(),
            _ => {}
        }
        if let Some(views) = &mut self.views {
            let _span = Span::enter(|| "views");
            let sight = Sight::new(&self.sim, &self.settings, &self.devices);
            views.tick(&sight, &mut self.audio);
            self.fade.tick();
        }
        self.toast.tick();
        self.count_tick(phase);
        Ok(())
    }

    /// Lets `elapsed` go by, and has `step` step each tick that falls in it, with the player's input.
    /// Most of a long stall is let go.
    ///
    /// Pass [`App::step`] to simply play.
    ///
    /// # Errors
    /// If the game went past a limit.
    pub fn advance(
        &mut self,
        elapsed: Duration,
        mut step: impl FnMut(&mut Self, Input) -> Result<(), Fault>,
    ) -> Result<(), Fault> {
        self.is_drawn &= self.is_at_rest();
        self.devices.settle();
        let sight = Sight::new(&self.sim, &self.settings, &self.devices);
        let held = if self.rerun.is_some() { InputActions::default() } else { self.devices.held() };
        let outcome = self.menu.hold(held, elapsed, &sight);
        self.follow(outcome);

        self.orbit.advance(elapsed, self.camera_to_turn());

        for _ in 0..self.clock.ticks_in(elapsed) {
            if self.menu.is_open() {
                self.menu.tick();
            }
            if self.rerun.is_some() {
                self.step_rerun();
            } else if !self.is_paused() && !self.wants_quit {
                let input = self.next_input();
                let input = self.paced(input);
                step(self, input)?;
            }
            self.is_between_ticks = !self.is_paused();
        }
        Ok(())
    }

    fn follow(&mut self, outcome: Option<Outcome>) {
        match outcome {
            None => {}
            Some(Outcome::Moved) => self.sound(|screen| &screen.move_sound),
            Some(Outcome::Set(setting, typed)) => self.change(&setting, &typed),
            Some(Outcome::Quit) => self.save_and_quit(),
            Some(Outcome::Rerun) => self.begin_rerun(),
            Some(Outcome::ResetControls) => self.reset_controls(),
            Some(Outcome::Save(slot)) => self.save_by_hand(slot),
            Some(Outcome::Load(card)) => self.load(&card),
            Some(Outcome::Title) => self.return_to_title(),
            Some(Outcome::Play) => {
                self.input_queue.resume(self.devices.held());
                if self.sim.state().phase() == Phase::Title {
                    self.input_queue.tap(InputAction::CONFIRM);
                }
            }
        }
    }

    fn change(&mut self, setting: &Setting, typed: &str) {
        let before = self.settings.clone();
        if self.settings.set(self.sim.game(), setting.name, typed).is_err()
            || self.settings == before
        {
            return;
        }
        self.translate_keys();
        self.sound(|screen| &screen.move_sound);
        if let Some(Err(notice)) = self.file.as_mut().map(|file| file.keep(setting, &self.settings))
        {
            self.notify(notice);
        }
    }

    fn sound(&mut self, which: fn(&TitleScreen) -> &Option<Sound>) {
        if let Some(Some(sound)) = TitleScreen::of(self.sim.game()).map(which) {
            self.audio.play(sound);
        }
    }

    fn notify(&mut self, notice: Phrase) {
        let in_english = notice.to_string();
        if self.menu.is_open() {
            self.menu.show_note(notice);
        } else {
            self.toast = Toast::new(notice);
        }
        if !self.notices.contains(&in_english) {
            self.notices.push(in_english);
        }
    }

    /// The picture of this moment. After a [`step`](Self::step), it shows that tick exactly.
    pub fn draw(&mut self, size_px: impl Into<UVec2>) -> &Frame {
        let _span = Span::enter(|| "views");
        self.is_drawn = true;
        let between = Moment::new(self.clock.fraction(), size_px.into());
        if let Some(rerun) = &mut self.rerun {
            rerun.draw(&self.settings, &self.devices, between, &mut self.frame);
            self.audio.listener.face(&self.frame);
            return &self.frame;
        }
        let moment =
            if self.is_between_ticks { between } else { Moment::new(1.0, between.size_px) };
        let mut sight = Sight::new(&self.sim, &self.settings, &self.devices);
        (sight.turn, self.orbit.height_px) = (self.orbit.turn, moment.size_px.y);
        match &mut self.views {
            Some(views) => views.draw(&sight, moment, &mut self.frame),
            None => self.frame.clear(),
        }
        self.audio.listener.face(&self.frame);
        let ui = &mut self.frame.ui;
        ui.zoom(ui_zoom(&self.settings));
        self.mouse.see(ui, between.size_px);
        if self.fade.is_playing() {
            ui.panel(
                Anchor::Fill,
                Panel::row().fill(sight.theme().shade).opacity(self.fade.at(moment)),
            );
        }
        if !self.menu.is_open() {
            self.toast.draw(&sight, ui);
        }
        let is_left = self.menu.holds_play() && !self.devices.has_focus();
        if !(is_left && self.is_clear_when_left) {
            self.menu.draw(&sight, &self.devices, between, ui);
        }
        &self.frame
    }

    /// The simulation.
    pub fn sim(&self) -> &Sim {
        &self.sim
    }

    /// What views and reports look at.
    pub fn sight(&self) -> Sight<'_> {
        Sight::new(&self.sim, &self.settings, &self.devices).through(self.views.as_ref())
    }

    /// The settings as they stand.
    pub fn settings(&self) -> &Settings {
        &self.settings
    }

    /// What should be heard and felt. Whoever plays a cue takes it out.
    pub fn audio(&mut self) -> &mut Audio {
        self.audio_and_settings().0
    }

    /// The [`audio`](Self::audio), with the settings to play it by.
    pub fn audio_and_settings(&mut self) -> (&mut Audio, &Settings) {
        self.audio.is_paused = self.is_paused() && self.rerun.is_none();
        (&mut self.audio, &self.settings)
    }

    /// What the player should be told that has not been taken yet. Nothing is told twice.
    pub fn take_notices(&mut self) -> &[String] {
        &self.notices[std::mem::replace(&mut self.notices_taken, self.notices.len())..]
    }

    /// The open menu's page and item.
    pub fn selection(&self) -> Option<Selection> {
        self.menu.selection()
    }

    /// The pad that the player is using, unless they used the keyboard or the mouse last.
    pub fn pad_in_use(&self) -> Option<PadId> {
        self.devices.pad_in_use()
    }

    /// Whether the mouse's cursor should be seen: in a menu, or once it is moved over a game that hears it.
    pub fn wants_cursor(&self) -> bool {
        let is_heard = || self.frame.ui.has_targets() || self.sim.state().is_input_claimed();
        self.mouse.is_in_use() && is_heard() || self.menu.is_open() && self.pad_in_use().is_none()
    }

    /// Whether the simulation is held still: by the pause menu, or on a title that was left.
    pub fn is_paused(&self) -> bool {
        self.menu.holds_play() || (self.menu.is_open() && !self.devices.has_focus())
    }

    /// Whether the picture will stay as it is until the next event.
    pub fn is_at_rest(&self) -> bool {
        self.is_paused() && self.menu.is_still() && self.rerun.is_none()
    }

    /// Whether another [`draw`](Self::draw) may differ from the last. A host idles until it does.
    pub fn wants_picture(&self) -> bool {
        !self.is_drawn || !self.is_at_rest()
    }

    /// Whether the player chose Quit, or the game was told to [`quit`](Self::quit).
    pub fn wants_quit(&self) -> bool {
        self.wants_quit
    }
}
