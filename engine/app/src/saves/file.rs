//! One file: the simulation's own save, with a label for the menus that the simulation ignores.

use std::fmt;
use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;
use std::sync::Arc;

use gw_sim::{Game, SaveError, Sim};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Label {
    /// Later saves have higher numbers, whatever their slots.
    pub number: u64,
    /// Time on the title is left out.
    pub played_ticks: u32,
}

#[derive(Deserialize)]
struct Labelled {
    label: Label,
}

impl Label {
    pub fn stuck_on(self, sim: &Sim) -> Result<Vec<u8>, SaveError> {
        let mut save: Map<String, Value> = serde_json::from_slice(&sim.save()?)?;
        save.insert("label".into(), serde_json::to_value(self)?);
        Ok(serde_json::to_vec(&save)?)
    }
}

/// Why a file that is there cannot be loaded.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Trouble {
    Damaged,
    Newer,
    /// It is whole, but of another game, or of a scene that this one has lost.
    Unfit,
    Unreadable(ErrorKind),
}

impl Trouble {
    pub fn in_a_word(self) -> &'static str {
        match self {
            Self::Damaged => "damaged",
            Self::Newer => "too new",
            Self::Unfit | Self::Unreadable(_) => "unusable",
        }
    }
}

/// It reads as the end of a sentence that begins with a slot's name.
impl fmt::Display for Trouble {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Damaged => write!(f, "is damaged"),
            Self::Newer => write!(f, "is from a newer version"),
            Self::Unfit => write!(f, "does not fit this game"),
            Self::Unreadable(kind) => write!(f, "cannot be read ({kind})"),
        }
    }
}

/// A whole save.
pub(crate) struct Kept {
    pub sim: Sim,
    pub label: Label,
    /// What the game no longer has a place for.
    pub warnings: Vec<String>,
    pub bytes: Vec<u8>,
}

impl Kept {
    /// The save at `path`, or `None` if nothing is there.
    pub fn read(path: &Path, game: &Arc<Game>) -> Result<Option<Self>, Trouble> {
        let mut bytes = Vec::new();
        let read = File::open(path)
            .and_then(|file| file.take(Sim::MOST_SAVE_BYTES + 1).read_to_end(&mut bytes));
        match read.map_err(|error| error.kind()) {
            Ok(_) => {}
            Err(ErrorKind::NotFound | ErrorKind::NotADirectory) => return Ok(None),
            Err(kind) => return Err(Trouble::Unreadable(kind)),
        }
        let (sim, warnings) = Sim::load(Arc::clone(game), &bytes).map_err(|error| match error {
            SaveError::Newer(_) => Trouble::Newer,
            SaveError::Damaged(_) | SaveError::TooLarge(_) => Trouble::Damaged,
            _ => Trouble::Unfit,
        })?;
        // One that `gw run --save` made has no label.
        let played_ticks = sim.played_tick().0.try_into().unwrap_or(u32::MAX);
        let label = gw_sim::decode_json(&bytes)
            .map_or(Label { number: 0, played_ticks }, |Labelled { label }| label);
        Ok(Some(Self { sim, label, warnings, bytes }))
    }
}
