//! A player's saves: three slots, and several autosaves for each playthrough.
//!
//! `auto.json` is the latest autosave, and `auto-<number>.json` an earlier one. Only a whole save
//! of this game is ever replaced, and only by a whole one. Only autosaves of the playthrough in
//! hand are ever removed. Other copies of the game may be using the same folder.

mod autosave;
mod card;
mod file;
mod label;
mod read_lines;
mod retention;
mod slot;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;
use std::{fs, io};

use gw_sim::{Game, SaveError, Sim, Ticks};

use crate::disk;

pub use slot::Slot;

pub(crate) use autosave::Autosave;
pub(crate) use card::Card;
pub(crate) use file::{StoredSave, ticks_of};

use file::{RecentSaves, SaveFile, SaveProblem};
use label::Label;
use slot::{is_earlier_save, numbered};

/// Why nothing was saved. What the slot held is still there.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SlotError {
    /// The disk is full or the folder cannot be written, say.
    #[error("{}", .0.kind())]
    Disk(#[from] io::Error),
    /// What is in the way may be of use to another version of the game.
    #[error("it holds a save from a newer version")]
    Newer,
    /// A kit's row has no form in JSON.
    #[error(transparent)]
    Unsavable(#[from] SaveError),
}

/// One game's saves on disk.
pub struct Saves {
    game: Arc<Game>,
    folder: PathBuf,
    /// The save that the game in hand was last written as or loaded from.
    parent: Option<Label>,
    /// The save that it was loaded from, which the player may well want again.
    origin: Option<Label>,
    /// The cards of the files in no slot, so that each is loaded only once.
    earlier: BTreeMap<Stamp, Card>,
    recent: RefCell<RecentSaves>,
}

/// A file's name, length and time of writing.
type Stamp = (String, u64, Option<SystemTime>);

impl Saves {
    /// The saves of `game` in the platform's data folder, if the platform has one.
    pub fn for_game(game: &Arc<Game>) -> Option<Self> {
        Some(Self::in_folder(disk::player_folders()?.data_dir(), game))
    }

    /// The saves of `game` in `folder`, which games can share.
    pub fn in_folder(folder: &Path, game: &Arc<Game>) -> Self {
        let folder = disk::game_folder(folder, game).join("saves");
        Self {
            game: Arc::clone(game),
            folder,
            parent: None,
            origin: None,
            earlier: BTreeMap::new(),
            recent: RefCell::default(),
        }
    }

    /// Where the save in `slot` is. [`Sim::load`] reads it.
    pub fn path(&self, slot: Slot) -> PathBuf {
        self.folder.join(slot.file())
    }

    /// Where the save is that `slot` held before. Earlier autosaves have numbers instead.
    pub fn path_before(&self, slot: Slot) -> PathBuf {
        self.folder.join(slot.file_before())
    }

    /// Where the replay of the latest panic is.
    pub(crate) fn path_of_panic(&self) -> PathBuf {
        self.folder.join("panic.replay.json")
    }

    /// Saves `sim`, which has been `played` for so long, and keeps what `slot` held.
    ///
    /// # Errors
    /// If the disk refuses, or a numbered `slot` holds a save from a newer version.
    pub fn write(&mut self, slot: Slot, sim: &Sim, played: Ticks) -> Result<(), SlotError> {
        self.write_as(slot, sim, played, false)
    }

    /// As [`write`](Self::write). No later save replaces a checkpoint, unless it is one too.
    pub(crate) fn write_as(
        &mut self,
        slot: Slot,
        sim: &Sim,
        Ticks(played_ticks): Ticks,
        checkpoint: bool,
    ) -> Result<(), SlotError> {
        let _lock = disk::lock(&self.folder)?;
        let others: Vec<_> = self.cards().iter().map(|card| card.label).collect();
        let label = Label { played_ticks, checkpoint, ..Label::after(self.parent, &others) };
        let bytes = label.stuck_on(sim)?;
        // What it held is copied and not moved, so that there is no moment at which a slot is empty.
        if let Some((Label { number, .. }, held)) = self.make_room(slot, &slot.file())? {
            let copy = if slot == Slot::Auto { numbered(number) } else { slot.file_before() };
            let there = self.make_room(slot, &copy)?;
            if slot == Slot::Auto && there.is_some_and(|(_, there)| there.bytes != held.bytes) {
                disk::set_aside(&self.folder.join(&copy), "kept")?;
            }
            disk::write_whole(&self.folder.join(copy), &held.bytes)?;
        }
        disk::write_whole(&self.path(slot), &bytes)?;
        self.parent = Some(label);
        if slot == Slot::Auto {
            self.thin_out(label);
        }
        Ok(())
    }

    /// Gives the whole save in `file`, if there is one. Anything else is moved out of harm's way.
    fn make_room(&self, slot: Slot, file: &str) -> Result<Option<(Label, StoredSave)>, SlotError> {
        let Some(SaveFile { label, content }) = self.read(file) else { return Ok(None) };
        // A player can choose another slot, but nothing may stand in the autosave's way.
        let why = match content {
            Ok(kept) => return Ok(Some((label, kept))),
            Err(SaveProblem::Damaged) => "damaged",
            Err(SaveProblem::Newer) if slot != Slot::Auto => return Err(SlotError::Newer),
            Err(SaveProblem::Unreadable(kind)) if slot != Slot::Auto => {
                return Err(SlotError::Disk(kind.into()));
            }
            Err(_) => "kept",
        };
        disk::set_aside(&self.folder.join(file), why)?;
        Ok(None)
    }

    /// Removes the autosaves of `latest`'s playthrough that are no longer worth keeping.
    fn thin_out(&mut self, latest: Label) {
        let is_ours = |card: &&Card| {
            let Label { number, playthrough, branch, .. } = card.label;
            let is_autosave = card.offer.is_some() && card.file == numbered(number);
            is_autosave && playthrough == latest.playthrough && branch != 0
        };
        let mut labels: Vec<_> = self.earlier_cards().filter(is_ours).map(|it| it.label).collect();
        labels.push(latest);
        let kept = retention::kept(labels.clone());
        for label in labels {
            if !kept.contains(&label.number) && Some(label) != self.origin {
                // One that cannot be removed is only offered for longer.
                _ = fs::remove_file(self.folder.join(numbered(label.number)));
            }
        }
    }

    fn read(&self, file: &str) -> Option<SaveFile> {
        SaveFile::read(&self.folder.join(file), &self.game, &mut self.recent.borrow_mut())
    }

    /// The save that `card` offers, unless its file has changed since.
    pub(crate) fn open(&self, card: &Card) -> Option<StoredSave> {
        let SaveFile { label, content } = self.read(&card.file)?;
        content.ok().filter(|_| label == card.label)
    }

    /// Has later saves follow from the one on `card`, or with `None` begin a new playthrough.
    pub(crate) fn go_on_from(&mut self, card: Option<&Card>) {
        self.origin = card.map(|card| card.label);
        self.parent = self.origin;
    }

    /// What a menu shows of each save, in the order to show them.
    pub(crate) fn cards(&mut self) -> Vec<Card> {
        let mut cards: Vec<_> = Slot::ALL.into_iter().filter_map(|it| self.card_of(it)).collect();
        // A damaged file is told of while it is in a slot, and is then of no more interest.
        let earlier =
            self.earlier_cards().filter(|card| card.trouble != Some(SaveProblem::Damaged));
        cards.extend(earlier.cloned());
        Card::arrange(&mut cards);
        cards
    }

    /// The card of the save in `slot`, or else of the one before it.
    fn card_of(&self, slot: Slot) -> Option<Card> {
        let card = |file: String| self.read(&file).map(|save| Card::new(file, Some(slot), &save));
        let own = card(slot.file());
        if slot == Slot::Auto || own.as_ref().is_some_and(|own| own.offer.is_some()) {
            return own;
        }
        let trouble = own.as_ref().and_then(|own| own.trouble);
        let before = card(slot.file_before()).filter(|before| before.offer.is_some());
        before.map(|before| Card { trouble, ..before }).or(own)
    }

    /// The cards of the saves in no slot: earlier autosaves, and whatever was set aside.
    fn earlier_cards(&mut self) -> impl Iterator<Item = &Card> {
        let mut known = std::mem::take(&mut self.earlier);
        for file in disk::names_in(&self.folder).filter(|file| is_earlier_save(file)) {
            let Ok(about) = self.folder.join(&file).metadata() else { continue };
            let stamp = (file.clone(), about.len(), about.modified().ok());
            let card = known
                .remove(&stamp)
                .or_else(|| self.read(&file).map(|save| Card::new(file, None, &save)));
            self.earlier.extend(card.map(|card| (stamp, card)));
        }
        self.earlier.values()
    }
}
