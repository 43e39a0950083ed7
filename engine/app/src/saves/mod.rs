//! A player's saves: an autosave and three slots, each with the save that came before it.
//!
//! Only a whole save of this game is ever replaced, and only by a whole one.

mod autosave;
mod card;
mod file;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use directories::ProjectDirs;
use gw_sim::{Game, SaveError, Sim, Ticks};

use crate::disk;

pub(crate) use autosave::Autosave;
pub(crate) use card::Card;
pub(crate) use file::{Kept, Trouble};

use file::Label;

/// A place for a save.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "they are what their names say")]
#[non_exhaustive]
pub enum Slot {
    Auto,
    One,
    Two,
    Three,
}

impl Slot {
    const ALL: [Self; 4] = [Self::Auto, Self::One, Self::Two, Self::Three];

    /// Its name in a menu.
    pub(crate) fn label(self) -> &'static str {
        ["Autosave", "Slot 1", "Slot 2", "Slot 3"][self as usize]
    }

    fn stem(self) -> &'static str {
        ["auto", "slot-1", "slot-2", "slot-3"][self as usize]
    }
}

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
    /// The number of the latest save. Counting them needs no clock, and outlives a copying.
    latest: u64,
}

impl Saves {
    /// The saves of `game` in the platform's data folder, if the platform has one.
    pub fn for_game(game: &Arc<Game>) -> Option<Self> {
        let folders = ProjectDirs::from("", "", "gamewright")?;
        Some(Self::in_folder(folders.data_dir(), game))
    }

    /// The saves of `game` in `folder`, which games can share.
    pub fn in_folder(folder: &Path, game: &Arc<Game>) -> Self {
        let folder = disk::game_folder(folder, game).join("saves");
        disk::sweep(&folder);
        let mut saves = Self { game: Arc::clone(game), folder, latest: 0 };
        saves.latest = saves.cards().iter().filter_map(Card::number).max().unwrap_or(0);
        saves
    }

    /// Where the save in `slot` is. [`Sim::load`] reads it.
    pub fn path(&self, slot: Slot) -> PathBuf {
        self.folder.join(format!("{}.json", slot.stem()))
    }

    /// Where the save is that `slot` held before.
    pub fn path_before(&self, slot: Slot) -> PathBuf {
        self.folder.join(format!("{}.before.json", slot.stem()))
    }

    /// Where the replay of the latest panic is.
    pub(crate) fn path_of_panic(&self) -> PathBuf {
        self.folder.join("panic.replay.json")
    }

    /// Saves `sim`, which has been `played` for so long, and keeps what `slot` held.
    ///
    /// # Errors
    /// If the disk refuses, or `slot` holds a save from a newer version.
    pub fn write(&mut self, slot: Slot, sim: &Sim, played: Ticks) -> Result<(), SlotError> {
        self.latest = self.latest.saturating_add(1);
        let bytes = Label { number: self.latest, played_ticks: played.0 }.stuck_on(sim)?;
        let (path, before) = (self.path(slot), self.path_before(slot));
        // It is copied and not moved, so that there is no moment at which the slot is empty.
        if let Some(held) = self.make_room(&path)? {
            self.make_room(&before)?;
            disk::write_whole(&before, &held.bytes)?;
        }
        Ok(disk::write_whole(&path, &bytes)?)
    }

    /// Gives the whole save at `path`, if there is one. Anything else is moved out of harm's way.
    fn make_room(&self, path: &Path) -> Result<Option<Kept>, SlotError> {
        match Kept::read(path, &self.game) {
            Ok(kept) => Ok(kept),
            Err(Trouble::Newer) => Err(SlotError::Newer),
            Err(Trouble::Unreadable(kind)) => Err(SlotError::Disk(kind.into())),
            Err(Trouble::Damaged | Trouble::Unfit) => Ok(disk::set_aside(path).map(|_| None)?),
        }
    }

    /// The save in `slot` or else the one before it, and what is wrong with the first.
    pub(crate) fn read(&self, slot: Slot) -> (Option<Kept>, Option<Trouble>) {
        let before = || Kept::read(&self.path_before(slot), &self.game).ok().flatten();
        match Kept::read(&self.path(slot), &self.game) {
            Ok(kept) => (kept.or_else(before), None),
            Err(trouble) => (before(), Some(trouble)),
        }
    }

    /// What a menu shows of each slot.
    pub(crate) fn cards(&self) -> [Card; 4] {
        Slot::ALL.map(|slot| Card::new(slot, self.read(slot)))
    }
}
