//! Reading one save file.

use std::collections::VecDeque;
use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;
use std::sync::Arc;

use gw_sim::{Game, Phrase, SaveError, Sim};

use super::Label;

/// Enough for each slot, the autosave and the one before it.
const MAX_RECENT: usize = 5;

/// Why a file that is there cannot be loaded.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum SaveProblem {
    Damaged,
    Newer,
    /// It is whole, but of another game, or of a version of this one that was too different.
    Unfit,
    Unreadable(ErrorKind),
}

impl SaveProblem {
    pub fn in_a_word(self) -> &'static str {
        match self {
            Self::Damaged => "damaged",
            Self::Newer => "too new",
            Self::Unfit | Self::Unreadable(_) => "unusable",
        }
    }

    /// A sentence on it, for the save called `name`.
    pub fn sentence(self, name: &'static str) -> Phrase {
        let about = |words| Phrase::new(words).with_phrase(name);
        match self {
            Self::Damaged => about("{save} is damaged."),
            Self::Newer => about("{save} is from a newer version."),
            Self::Unfit => about("{save} does not fit this game."),
            Self::Unreadable(kind) => about("{save} cannot be read ({cause}).").with(kind),
        }
    }
}

/// A file that is there, whatever is in it.
pub(crate) struct SaveFile {
    pub label: Label,
    pub content: Result<StoredSave, SaveProblem>,
}

/// A whole save of this game.
#[derive(Clone)]
pub(crate) struct StoredSave {
    pub sim: Sim,
    /// What the game no longer has a place for.
    pub warnings: Vec<String>,
    pub bytes: Vec<u8>,
}

/// The whole saves that were read last, the latest at the back. To write one save is to read the same
/// others several times, and to load each anew would cost a frame. They are known by their bytes alone.
#[derive(Default)]
pub(super) struct RecentSaves(VecDeque<(Label, StoredSave)>);

impl RecentSaves {
    fn take(&mut self, bytes: &[u8]) -> Option<SaveFile> {
        let index = self.0.iter().position(|(_, save)| save.bytes == bytes)?;
        self.0.remove(index).map(|(label, save)| SaveFile { label, content: Ok(save) })
    }

    fn keep(&mut self, file: &SaveFile) {
        self.0.extend(file.content.iter().map(|save| (file.label, save.clone())));
        self.0.drain(..self.0.len().saturating_sub(MAX_RECENT));
    }
}

impl SaveFile {
    /// The file at `path`, or `None` if nothing is there.
    pub(super) fn read(path: &Path, game: &Arc<Game>, recent: &mut RecentSaves) -> Option<Self> {
        let mut bytes = Vec::new();
        let read = File::open(path)
            .and_then(|file| file.take(Sim::MAX_SAVE_BYTES + 1).read_to_end(&mut bytes));
        let file = match read.map_err(|error| error.kind()) {
            Ok(_) => recent
                .take(&bytes)
                .unwrap_or_else(|| Self::new(Label::on(&bytes), StoredSave::load(bytes, game))),
            Err(ErrorKind::NotFound | ErrorKind::NotADirectory) => return None,
            Err(kind) => Self::new(Label::on(&bytes), Err(SaveProblem::Unreadable(kind))),
        };
        recent.keep(&file);
        Some(file)
    }

    fn new(label: Option<Label>, content: Result<StoredSave, SaveProblem>) -> Self {
        let played_ticks = content.as_ref().map_or(0, |kept| ticks_of(&kept.sim));
        Self { label: label.unwrap_or(Label { played_ticks, ..Label::default() }), content }
    }
}

impl StoredSave {
    fn load(bytes: Vec<u8>, game: &Arc<Game>) -> Result<Self, SaveProblem> {
        let (sim, warnings) = Sim::load(Arc::clone(game), &bytes).map_err(|error| match error {
            SaveError::Newer(_) => SaveProblem::Newer,
            SaveError::Damaged(_) => SaveProblem::Damaged,
            _ => SaveProblem::Unfit,
        })?;
        Ok(Self { sim, warnings, bytes })
    }
}

/// The best guess at how long a game with no label has been played.
pub(crate) fn ticks_of(sim: &Sim) -> u32 {
    sim.played_tick().0.try_into().unwrap_or(u32::MAX)
}
