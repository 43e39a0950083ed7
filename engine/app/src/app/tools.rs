//! What a tool can do to the app, and a player cannot.

use glam::UVec2;
use gw_frame::{Frame, Sight, Ui};
use gw_sim::{Fault, Input, InputActions, Phase, Sim, Span};

use super::App;
use crate::input::Devices;
use crate::menu::Menu;
use crate::{Event, Preferences, Replay};

impl App {
    /// As [`unseen`](Self::unseen), for the player who has these `preferences`.
    pub fn unseen_with(sim: Sim, preferences: &Preferences) -> Self {
        let mut app = Self::unseen(sim, preferences.settings.clone());
        app.prefer(preferences);
        app
    }

    /// Goes on with `preferences` in place of the player's own, whose file is then left alone.
    pub fn prefer(&mut self, preferences: &Preferences) {
        self.devices.bindings = preferences.bindings(self.sim.game());
        (self.settings, self.file) = (preferences.settings.clone(), None);
        self.translate_keys();
    }

    /// Goes on with `sim` in place of the game so far. What is held stays held.
    ///
    /// It is then no longer the player's own game, so nothing more is saved.
    pub fn cut_to(&mut self, sim: Sim) {
        self.menu = Menu::new(sim.game(), sim.state().phase() == Phase::Title);
        self.leave_saves_alone();
        self.replace_sim(sim);
    }

    /// As [`cut_to`](Self::cut_to), where `sim` is of the same game after an edit. A pause goes on.
    pub fn cut_to_edited(&mut self, sim: Sim) {
        let own = self.file.as_mut().and_then(|file| file.bindings(sim.game()).ok());
        self.devices.bindings = own.unwrap_or_else(|| Devices::new(sim.game()).bindings);
        let was_paused = self.menu.holds_play();
        self.cut_to(sim);
        if was_paused {
            self.open_pause_menu();
        }
    }

    /// Has the pause menu leave the picture clear while the window has no focus, for an author who
    /// watches it from their editor.
    pub fn keep_clear_when_left(&mut self) {
        self.is_clear_when_left = true;
    }

    /// Has a host draw again, even if the app is at rest.
    pub fn ask_for_picture(&mut self) {
        self.is_drawn = false;
    }

    pub(super) fn replace_sim(&mut self, sim: Sim) {
        self.recording.iter_mut().for_each(|replay| replay.cut_to(&sim));
        self.journal.iter_mut().for_each(|journal| journal.cut_to(&sim));
        self.sim = sim;
        self.translate_keys();
        self.mouse.cut();
        if let Some(views) = &mut self.views {
            views.cut(&Sight::new(&self.sim, &self.settings, &self.devices), &mut self.audio);
        }
        self.forget_cutscene();
    }

    /// From now on nothing is saved or offered for loading, for this is not the player's own game.
    pub fn leave_saves_alone(&mut self) {
        self.saves = None;
        self.menu.show_cards(None, self.sim.game());
    }

    /// Ends the game, and saves nothing.
    pub fn quit(&mut self) {
        self.wants_quit = true;
    }

    /// Records every tick from now on.
    pub fn record(&mut self) {
        self.recording = Some(Replay::new(&self.sim));
    }

    /// Stops [recording](Self::record), and gives what was recorded.
    pub fn take_recording(&mut self) -> Option<Replay> {
        self.recording.take()
    }

    /// The actions that the player's devices hold just now.
    pub fn held(&self) -> InputActions {
        self.devices.held()
    }

    /// The actions that `event` is bound to, if it is a key or a button going down.
    pub fn actions_of(&self, event: Event) -> InputActions {
        event.pressed().map(|binding| self.devices.bindings.actions(binding)).unwrap_or_default()
    }

    /// As [`draw`](Self::draw), with what `overlay` draws over it.
    pub fn draw_with(
        &mut self,
        size_px: UVec2,
        overlay: impl FnOnce(&Sight<'_>, &mut Ui),
    ) -> &Frame {
        self.draw(size_px);
        overlay(&Sight::new(&self.sim, &self.settings, &self.devices), &mut self.frame.ui);
        &self.frame
    }

    /// Steps the simulation alone, for the journal and the recording if there are any.
    pub(super) fn step_sim(&mut self, input: Input) -> Result<(), Fault> {
        let _span = Span::enter(|| "simulation");
        self.journal.iter_mut().for_each(|journal| journal.note(&self.sim, input));
        match &mut self.recording {
            Some(replay) => replay.step(&mut self.sim, input),
            None => self.sim.step(input),
        }
    }
}
