//! The save file: a snapshot, with what it takes to know that it is whole.

mod upgrade;

use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use serde_json::value::{RawValue, to_raw_value};

use crate::player_side::SavedSide;
use crate::row::RowType;
use crate::snapshot::Sorted;
use crate::world::World;
use crate::{Game, Id, Sim, Snapshot};

const FORMAT: &str = "gamewright.save";
const VERSION: u32 = 2;
/// In all that is read as a tree of JSON, which takes up to 300 bytes for each.
const MOST_VALUES: usize = 2_000_000;

#[derive(Deserialize)]
#[serde(expecting = "an object with a format and a version")]
struct Header {
    format: String,
    version: u32,
}

#[derive(Serialize, Deserialize)]
struct SaveFile {
    format: String,
    version: u32,
    game: Id<Game>,
    /// Shows damage that leaves the JSON well formed.
    hash: String,
    rows: IndexMap<String, Box<RawValue>>,
    /// The [player's side](crate::PlayerSide), which is outside the hash.
    #[serde(default)]
    player: Box<RawValue>,
}

/// Why a state could not be saved, or a save could not be loaded.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SaveError {
    /// It is not a whole save.
    #[error("it is damaged, or is not a save: {0}")]
    Damaged(String),
    /// It is whole, but a part of it is not as this game's kits keep theirs.
    #[error("it is whole, but does not fit this version of the game: {0}")]
    Unfit(String),
    /// A later release wrote it.
    #[error("it was saved by a newer release (format version {0}; this one reads up to {VERSION})")]
    Newer(u32),
    /// It belongs to another game.
    #[error("it is a save of {saved}, not of {loaded}")]
    OtherGame {
        /// The game that was saved.
        saved: Id<Game>,
        /// The game that it was given to.
        loaded: Id<Game>,
    },
    /// It was made in a scene that the game no longer has.
    #[error("it was saved in {0}, which the game no longer has")]
    SceneGone(String),
    /// It is past a limit, so it is neither written nor read.
    #[error("it is larger than the limit of {0}")]
    TooLarge(String),
    /// A kit's row has no form in JSON.
    #[error("the row \"{row}\" cannot be saved: {cause}")]
    Unsavable {
        /// The row's name.
        row: &'static str,
        /// Why not.
        cause: serde_json::Error,
    },
}

impl SaveError {
    /// For a save that has been found whole, and so is not damaged whatever else is wrong.
    fn into_unfit(self) -> Self {
        if let Self::Damaged(cause) = self { Self::Unfit(cause) } else { self }
    }
}

impl From<serde_json::Error> for SaveError {
    fn from(error: serde_json::Error) -> Self {
        Self::Damaged(error.to_string())
    }
}

/// What a [`Row`](crate::Row) has to hand while it is loaded.
pub struct Restore<'a> {
    game: &'a Game,
    warnings: Vec<String>,
}

impl<'a> Restore<'a> {
    /// The game that the save is loaded into, which may have been edited since.
    pub fn game(&self) -> &'a Game {
        self.game
    }

    /// Says what had to be left out, and why.
    pub fn warn(&mut self, warning: String) {
        self.warnings.push(warning);
    }
}

impl Sim {
    /// How large a save may be.
    pub const MOST_SAVE_BYTES: u64 = 64 << 20;

    /// The whole state, by names.
    ///
    /// # Errors
    /// If a kit's row has no form in JSON.
    pub fn snapshot(&self) -> Result<Snapshot, SaveError> {
        let world = (World::ROW, to_raw_value(&World::of(self)));
        let rows = self.state.rows.save(&self.game)?.into_iter();
        let rows = rows.map(|(row, json)| (row, to_raw_value(&Sorted(&json))));
        let rows = [world].into_iter().chain(rows).map(|(row, text)| match text {
            Ok(text) => Ok((row.to_owned(), text)),
            Err(cause) => Err(SaveError::Unsavable { row, cause }),
        });
        rows.collect::<Result<_, _>>().map(Snapshot)
    }

    /// The content of a save file.
    ///
    /// # Errors
    /// As [`snapshot`](Self::snapshot), or if it would be too large to load.
    pub fn save(&self) -> Result<Vec<u8>, SaveError> {
        let snapshot = self.snapshot()?;
        check_values(kits_rows(&snapshot).map(|(_, text)| text))?;
        let (game, hash, Snapshot(rows)) =
            (self.game.id.clone(), snapshot.hash().to_string(), snapshot);
        let player = to_raw_value(&self.state.player_side.save(&self.game)?)?;
        let file = SaveFile { format: FORMAT.into(), version: VERSION, game, hash, rows, player };
        let bytes = serde_json::to_vec(&file)?;
        check_length(&bytes).map(|()| bytes)
    }

    /// The game that `bytes` saved, and a warning for each part of it that `game` has no place for.
    ///
    /// # Errors
    /// If `bytes` are not a whole save of this game.
    pub fn load(game: Arc<Game>, bytes: &[u8]) -> Result<(Self, Vec<String>), SaveError> {
        check_length(bytes)?;
        match crate::decode_json(bytes)? {
            Header { format, .. } if format != FORMAT => {
                return Err(SaveError::Damaged(format!("its format is \"{format}\"")));
            }
            Header { version, .. } if version > VERSION => return Err(SaveError::Newer(version)),
            Header { .. } => {}
        }
        let file: SaveFile = crate::decode_json(bytes)?;
        if file.game != game.id {
            return Err(SaveError::OtherGame { saved: file.game, loaded: game.id.clone() });
        }
        let (mut rows, mut player) = (Snapshot(file.rows), file.player);
        let is_whole = |it: &Snapshot| it.hash().to_string() == file.hash;
        // An editor may have laid the file out afresh, which is no damage.
        let can_lay_out = || values_in(rows.0.values().map(|row| row.get())) <= MOST_VALUES;
        if !(is_whole(&rows) || can_lay_out() && is_whole(&rows.rows()?.try_into()?)) {
            return Err(SaveError::Damaged("its content does not match its hash".into()));
        }
        check_values(kits_rows(&rows).map(|(_, text)| text).chain([player.get()]))?;
        upgrade::upgrade(file.version, &game, &mut rows, &mut player)?;

        let Restored { mut sim, warnings, has_huge_number } = Restored::of(game, &rows).map_err(SaveError::into_unfit)?;
        let mut cx = Restore { game: &sim.game, warnings };
        let side = serde_json::from_str::<SavedSide>(player.get())?.restore(&mut cx)?;
        let warnings = cx.warnings;
        sim.state.player_side = side;
        // A number too large for its field becomes infinite there, and the next save would not load.
        if has_huge_number && !sim.restores_whole() {
            return Err(SaveError::Damaged("a number in it is too large".into()));
        }
        Ok((sim, warnings))
    }

    fn restores_whole(&self) -> bool {
        let again = self.snapshot().and_then(|rows| Restored::of(self.game.clone(), &rows));
        again.is_ok_and(|again| again.warnings.is_empty())
    }
}

struct Restored {
    sim: Sim,
    warnings: Vec<String>,
    /// Whether a kit's row has one that no `f32` can hold.
    has_huge_number: bool,
}

impl Restored {
    fn of(game: Arc<Game>, snapshot: &Snapshot) -> Result<Self, SaveError> {
        let mut cx = Restore { game: &game, warnings: Vec::new() };
        let world = snapshot.0.get(World::ROW).map_or("null", |world| world.get());
        let mut state = serde_json::from_str::<World>(world)?.restore(&mut cx)?;
        let mut has_huge_number = false;
        for (name, text) in kits_rows(snapshot) {
            let json = serde_json::from_str(text)?;
            has_huge_number |= is_or_holds_huge_number(&json);
            match game.registry.all::<RowType>().iter().find(|entry| entry.name == name) {
                Some(entry) => (entry.item.0)(json, &mut state.rows, &mut cx)?,
                None => cx.warn(format!(
                    "the row \"{name}\" is left out: none of the game's kits keeps it"
                )),
            }
        }
        let warnings = cx.warnings;
        Ok(Self { sim: Sim { game, state }, warnings, has_huge_number })
    }
}

fn check_length(bytes: &[u8]) -> Result<(), SaveError> {
    let too_large = || SaveError::TooLarge(format!("{} MiB", Sim::MOST_SAVE_BYTES >> 20));
    (bytes.len() as u64 <= Sim::MOST_SAVE_BYTES).then_some(()).ok_or_else(too_large)
}

fn check_values<'a>(texts: impl Iterator<Item = &'a str>) -> Result<(), SaveError> {
    let too_large = || SaveError::TooLarge(format!("{MOST_VALUES} values in its kits' rows"));
    (values_in(texts) <= MOST_VALUES).then_some(()).ok_or_else(too_large)
}

fn kits_rows(Snapshot(rows): &Snapshot) -> impl Iterator<Item = (&str, &str)> {
    let rows = rows.iter().map(|(name, text)| (name.as_str(), text.get()));
    rows.filter(|&(name, _)| name != World::ROW)
}

/// At least as many as there are, without reading them.
fn values_in<'a>(texts: impl Iterator<Item = &'a str>) -> usize {
    texts.flat_map(str::bytes).filter(|byte| matches!(byte, b',' | b'[' | b'{')).count()
}

fn is_or_holds_huge_number(json: &Json) -> bool {
    match json {
        Json::Array(items) => items.iter().any(is_or_holds_huge_number),
        Json::Object(fields) => fields.values().any(is_or_holds_huge_number),
        plain => plain.as_f64().is_some_and(|number| (number as f32).is_infinite()),
    }
}
