//! Saving and loading, as the menus and the game's checkpoints ask.

use std::path::Path;

use gw_sim::{Phase, Tick};

use super::App;
use crate::input::Backlog;
use crate::menu::Outcome;
use crate::replay::Journal;
use crate::saves::{Autosave, Card};
use crate::toast::Toast;
use crate::transition::lift;
use crate::{ReplayError, Saves, Slot};

impl App {
    /// Gives the player Continue, an autosave and three slots. Without this, nothing is saved.
    #[must_use]
    pub fn with_saves(mut self, saves: Saves) -> Self {
        self.journal = Some(Journal::new(saves.path_of_panic(), &self.sim));
        self.saves = Some(saves);
        self.show_saves();
        self
    }

    /// Has the menus show what is on the disk, and says what is wrong there.
    fn show_saves(&mut self) {
        let cards: Vec<_> = self.saves.iter().flat_map(Saves::cards).collect();
        let warnings: Vec<_> = cards.iter().filter_map(Card::warning).collect();
        if !warnings.is_empty() {
            self.notify(warnings.join("\n"));
        }
        self.menu.show_cards(cards, self.sim.game());
    }

    /// Autosaves a game in play, since it is about to end; says whether that wrote a save.
    /// Quit does so itself.
    pub fn save_on_leaving(&mut self) -> bool {
        !self.wants_quit && self.can_save() && self.save(Slot::Auto)
    }

    /// For after a panic: writes the last minute or two as a replay beside the saves, and says
    /// where. It is `None` for an app that was never [given saves](Self::with_saves).
    pub fn write_panic_replay(&self) -> Option<Result<&Path, ReplayError>> {
        self.journal.as_ref().map(Journal::write)
    }

    /// The first Quit that cannot save only says so.
    pub(super) fn save_and_quit(&mut self) {
        self.wants_quit = !self.can_save()
            || self.save(Slot::Auto)
            || self.menu.is_insisting("Quit again to leave without saving.");
    }

    pub(super) fn autosave_at_checkpoint(&mut self) {
        if self.can_save() && Autosave::is_due(&self.sim) && self.save(Slot::Auto) {
            self.toast = Toast::new("Saved");
        }
    }

    pub(super) fn save_by_hand(&mut self, slot: Slot) {
        let is_saved = self.can_save() && self.save(slot);
        self.menu.reply(Some(if is_saved { "Saved." } else { "Nothing was saved." }.into()));
        self.sound(|screen| &screen.move_sound);
    }

    /// A game that has gone past a limit would only stop again, so it replaces no good save.
    fn can_save(&self) -> bool {
        let state = self.sim.state();
        self.saves.is_some() && state.phase() == Phase::Play && !state.has_failed()
    }

    fn save(&mut self, slot: Slot) -> bool {
        let Some(saves) = &mut self.saves else { return false };
        let written = saves.write(slot, &self.sim, self.sim.played_tick().since(self.began));
        let path = saves.path(slot);
        self.menu.show_cards(saves.cards().into(), self.sim.game());
        written
            .map_err(|cause| self.notify(format!("Cannot save to {}: {cause}.", path.display())))
            .is_ok()
    }

    pub(super) fn load(&mut self, slot: Slot) {
        let Some(saves) = &self.saves else { return };
        let (kept, trouble) = saves.read(slot);
        // The file has changed since the menu showed it, so the player must see what they would get.
        let Some(kept) = kept.filter(|_| trouble == self.menu.trouble_with(slot)) else {
            return self.show_saves();
        };
        self.replace_sim(kept.sim);
        self.began = Tick(self.sim.played_tick().0.saturating_sub(kept.label.played_ticks.into()));
        self.is_between_ticks = false;
        self.menu.dismiss();
        self.fade.play_from(1.0, lift);
        self.sound(|screen| &screen.start_sound);
        // Nothing that is down now was pressed for this game.
        self.backlog = Backlog::default();
        self.follow(Some(Outcome::Play));
        self.toast = Toast::default();
        kept.warnings
            .into_iter()
            .for_each(|warning| self.notify(format!("In this save, {warning}.")));
    }
}
