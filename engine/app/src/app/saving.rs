//! Saving and loading, as the menus, the game's checkpoints and the passing of time ask.

use std::path::Path;

use gw_sim::{Name, Phase, Phrase, Sim, Span, TICKS_PER_SECOND, Ticks};

use super::App;
use crate::input::InputQueue;
use crate::menu::{Menu, Outcome};
use crate::replay::Journal;
use crate::saves::{Autosave, Card, ticks_of};
use crate::toast::Toast;
use crate::transition::lift;
use crate::{ReplayError, Saves, Slot};

/// Half a minute, so that under a minute is lost even on a machine that cannot keep up.
const AUTOSAVE_TICKS: u32 = 30 * TICKS_PER_SECOND;

/// How far the game in hand has got.
pub(super) struct Progress {
    played: Ticks,
    scene: Name,
    /// Whether it stands as it was autosaved or loaded.
    is_saved: bool,
}

impl Progress {
    /// For a game that came from no save of the player's.
    pub fn of(sim: &Sim) -> Self {
        let played = if sim.state().phase() == Phase::Play { ticks_of(sim) } else { 0 };
        Self { played: Ticks(played), scene: sim.state().scene().clone(), is_saved: false }
    }
}

impl App {
    /// Gives the player Continue, autosaves and three slots. Without this, nothing is saved.
    #[must_use]
    pub fn with_saves(mut self, saves: Saves) -> Self {
        self.journal = Some(Journal::new(saves.path_of_panic(), &self.sim));
        self.read_lines = saves.read_lines();
        self.saves = Some(saves);
        self.tell_of_saves();
        self
    }

    /// Has the menus show what is on the disk, and says what is wrong in the slots.
    fn tell_of_saves(&mut self) {
        self.show_saves();
        let in_slots = self.menu.cards().iter().filter(|card| card.slot.is_some());
        if let Some(warnings) = Phrase::joined(in_slots.filter_map(Card::warning), "\n") {
            self.notify(warnings);
        }
    }

    fn show_saves(&mut self) {
        self.menu.show_cards(self.saves.as_mut().map(Saves::cards), self.sim.game());
    }

    /// Autosaves a game in play, since it is about to end; says whether it is now saved.
    /// Quit does so itself.
    pub fn save_on_leaving(&mut self) -> bool {
        !self.wants_quit && self.can_save() && self.autosave()
    }

    /// For after a panic: writes the last minute or two as a replay beside the saves, and says
    /// where. It is `None` for an app that was never [given saves](Self::with_saves).
    pub fn write_panic_replay(&self) -> Option<Result<&Path, ReplayError>> {
        self.journal.as_ref().map(Journal::write)
    }

    /// Opens the pause menu and saves, since a paused game may be left for hours. A copy that is
    /// closed after that has nothing to save, so Continue still leads to the one that was played.
    pub(super) fn pause(&mut self) {
        self.open_pause_menu();
        if self.can_save() {
            self.autosave();
            self.show_saves();
        }
    }

    pub(super) fn open_pause_menu(&mut self) {
        let game = self.sim.game();
        self.menu.offer_history(gw_frame::history_of(game, self.sim.state()).next().is_some());
        self.menu.pause(game);
    }

    /// Counts a tick that began in `phase`, and saves if that is due.
    pub(super) fn count_tick(&mut self, phase: Phase) {
        let Progress { played: Ticks(played), scene, is_saved } = &mut self.progress;
        (*played, *is_saved) = (played.saturating_add((phase == Phase::Play).into()), false);
        let is_time = *played > 0 && played.is_multiple_of(AUTOSAVE_TICKS);
        let is_new_scene = scene != self.sim.state().scene();
        if is_new_scene {
            scene.clone_from(self.sim.state().scene());
        }
        if !self.can_save() {
            return;
        }
        if Autosave::is_checkpoint(&self.sim, is_new_scene) {
            if self.save(Slot::Auto, true) {
                self.toast = Toast::new("Saved".into());
            }
        } else if is_time {
            self.autosave();
        }
    }

    pub(super) fn save_and_quit(&mut self) {
        self.wants_quit = self.may_leave("Quit again to leave without saving.");
    }

    pub(super) fn save_by_hand(&mut self, slot: Slot) {
        let is_saved = self.can_save() && self.save(slot, false);
        self.show_saves();
        self.menu.reply(Some(if is_saved { "Saved." } else { "Nothing was saved." }.into()));
        self.sound(|screen| &screen.move_sound);
    }

    pub(super) fn load(&mut self, card: &Card) {
        let _span = Span::enter(|| "loading");
        // If the file has changed since the menu showed it, the player must see what they would get.
        let Some(kept) = self.saves.as_ref().and_then(|saves| saves.open(card)) else {
            self.menu.reply(Some("That save has changed. Choose again.".into()));
            return self.tell_of_saves();
        };
        if !self.may_leave("Choose it again to load without saving.") {
            return;
        }
        self.replace_sim(kept.sim);
        self.begin_with(Some(card));
        self.menu.dismiss();
        self.sound(|screen| &screen.start_sound);
        self.follow(Some(Outcome::Play));
        kept.warnings
            .into_iter()
            .for_each(|loss| self.notify(Phrase::new("In this save, {loss}.").with(loss)));
    }

    pub(super) fn return_to_title(&mut self) {
        if self.may_leave("Choose it again to leave without saving.") {
            self.replace_sim(Sim::new(self.sim.game().clone(), Phase::Title));
            self.show_title();
        }
    }

    /// Opens the title's menu, for a simulation that has come back there.
    pub(super) fn show_title(&mut self) {
        self.begin_with(None);
        self.forget_cutscene();
        self.menu = Menu::new(self.sim.game(), true);
        self.tell_of_saves();
    }

    /// Begins afresh with the simulation, which is the save on `card` or else a new game.
    fn begin_with(&mut self, card: Option<&Card>) {
        let played = Ticks(card.map_or(0, |card| card.label.played_ticks));
        self.progress = Progress { played, is_saved: true, ..Progress::of(&self.sim) };
        self.saves.iter_mut().for_each(|saves| saves.go_on_from(card));
        self.is_between_ticks = false;
        self.fade.play_from(1.0, lift);
        // Nothing that is down now was pressed for this game.
        self.input_queue = InputQueue::default();
        self.toast = Toast::default();
    }

    /// Saves a game that the player has chosen to leave. The first time that fails, says `warning`.
    fn may_leave(&mut self, warning: &'static str) -> bool {
        !self.can_save() || self.autosave() || self.menu.is_insisting(warning)
    }

    /// A game that has gone past a limit would only stop again, so it replaces no good save.
    fn can_save(&self) -> bool {
        let state = self.sim.state();
        self.saves.is_some() && state.phase() == Phase::Play && !state.has_failed()
    }

    fn autosave(&mut self) -> bool {
        self.progress.is_saved || self.save(Slot::Auto, false)
    }

    fn save(&mut self, slot: Slot, is_checkpoint: bool) -> bool {
        let Some(saves) = &mut self.saves else { return false };
        let _span = Span::enter(|| "saving");
        let written = saves.write_as(slot, &self.sim, self.progress.played, is_checkpoint);
        // A disk that refuses this has refused the save too, and the player is told of that.
        _ = saves.add_read_lines(&mut self.read_lines);
        let path = saves.path(slot);
        self.progress.is_saved |= slot == Slot::Auto && written.is_ok();
        let notice =
            |cause| Phrase::new("Cannot save to {file}: {cause}.").with(path.display()).with(cause);
        written.map_err(|cause| self.notify(notice(cause))).is_ok()
    }
}
