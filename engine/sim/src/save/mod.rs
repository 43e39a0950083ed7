//! The save file: a snapshot, with what it takes to know that it is whole.

mod renames;
mod renaming;
mod restore;
mod upgrade;

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use crate::player_side::SavedSide;
use crate::row::RowType;
use crate::row_text::RowText;
use crate::world::World;
use crate::{Game, Id, Sim, Snapshot};

pub use renaming::verbatim;
pub use restore::{Loss, Restore};

use restore::{AfterPatch, MadeWith};

const FORMAT: &str = "gamewright.save";
const VERSION: u32 = 2;
/// In all that is read as a tree of JSON, which takes up to 300 bytes for each.
const MAX_VALUES: usize = 2_000_000;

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
    #[serde(default)]
    documents: MadeWith,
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
    /// Its player is of an archetype that the game no longer has, and no other stands in for it.
    #[error("its player is an {0}, which the game no longer has")]
    PlayerGone(String),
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

impl Sim {
    /// How large a save may be.
    pub const MAX_SAVE_BYTES: u64 = 64 << 20;

    /// The whole state, by names.
    ///
    /// # Errors
    /// If a kit's row has no form in JSON.
    pub fn snapshot(&self) -> Result<Snapshot, SaveError> {
        let world = to_raw_value(&World::of(self));
        let world = world.map_err(|cause| SaveError::Unsavable { row: World::ROW, cause })?;
        let rows = self.state.rows.save(&self.game, RowText::sorted)?;
        let rows = [(World::ROW, world)].into_iter().chain(rows);
        Ok(Snapshot(rows.map(|(row, text)| (row.to_owned(), text)).collect()))
    }

    /// The content of a save file.
    ///
    /// # Errors
    /// As [`snapshot`](Self::snapshot), or if it would be too large to load.
    pub fn save(&self) -> Result<Vec<u8>, SaveError> {
        self.save_with(MadeWith::of(self)?)
    }

    /// A save that is only to be loaded into the same documents.
    pub(crate) fn save_bare(&self) -> Result<Vec<u8>, SaveError> {
        self.save_with(MadeWith::digest_of(&self.game))
    }

    fn save_with(&self, documents: MadeWith) -> Result<Vec<u8>, SaveError> {
        let snapshot = self.snapshot()?;
        let player = to_raw_value(&self.state.player_side.save(&self.game)?)?;
        check_values(&snapshot, &player, &documents)?;
        let (game, hash, Snapshot(rows)) =
            (self.game.id.clone(), snapshot.hash().to_string(), snapshot);
        let file = SaveFile {
            format: FORMAT.into(),
            version: VERSION,
            game,
            hash,
            rows,
            player,
            documents,
        };
        let bytes = serde_json::to_vec(&file)?;
        check_length(&bytes).map(|()| bytes)
    }

    /// The game that `bytes` saved, and a warning for each part of it that `game` has no place for.
    ///
    /// # Errors
    /// If `bytes` are not a whole save of this game.
    pub fn load(game: Arc<Game>, bytes: &[u8]) -> Result<(Self, Vec<String>), SaveError> {
        let (sim, losses) = Self::load_with_losses(game, bytes)?;
        let warnings: IndexSet<_> = losses.into_iter().map(|loss| loss.message).collect();
        Ok((sim, warnings.into_iter().collect()))
    }

    /// As [`load`](Self::load), for a tool that wants more than words.
    ///
    /// # Errors
    /// The same.
    pub fn load_with_losses(game: Arc<Game>, bytes: &[u8]) -> Result<(Self, Vec<Loss>), SaveError> {
        check_length(bytes)?;
        let file = crate::decode_json::<SaveFile>(bytes);
        // What is no save of ours is told as that, whatever else is wrong with it.
        let header = match &file {
            Ok(file) => Header { format: file.format.clone(), version: file.version },
            Err(_) => crate::decode_json(bytes)?,
        };
        match header {
            Header { format, .. } if format != FORMAT => {
                return Err(SaveError::Damaged(format!("its format is \"{format}\"")));
            }
            Header { version, .. } if version > VERSION => return Err(SaveError::Newer(version)),
            Header { .. } => {}
        }
        let file = file?;
        if file.game != game.id {
            return Err(SaveError::OtherGame { saved: file.game, loaded: game.id.clone() });
        }
        let (mut rows, mut player) = (Snapshot(file.rows), file.player);
        let is_whole = |it: &Snapshot| it.hash().to_string() == file.hash;
        // An editor may have laid the file out afresh, which is no damage.
        let can_lay_out = || has_few_values(rows.0.values().map(|row| row.get()));
        if !(is_whole(&rows) || can_lay_out() && is_whole(&rows.rows()?.try_into()?)) {
            return Err(SaveError::Damaged("its content does not match its hash".into()));
        }
        check_values(&rows, &player, &file.documents)?;
        upgrade::upgrade(file.version, &game, &mut rows, &mut player)?;

        let side: SavedSide = serde_json::from_str(player.get())?;
        restore(game, &rows, side, &file.documents).map_err(SaveError::into_unfit)
    }
}

fn restore(
    game: Arc<Game>,
    snapshot: &Snapshot,
    side: SavedSide,
    made_with: &MadeWith,
) -> Result<(Sim, Vec<Loss>), SaveError> {
    let mut cx = Restore::new(&game, made_with);
    let world: World = cx.read_text(snapshot.row_text(World::ROW).unwrap_or("null"))?;
    let mut state = world.restore(&mut cx)?;
    for (name, text) in kits_rows(snapshot) {
        match game.registry.all::<RowType>().iter().find(|entry| entry.name == name) {
            Some(entry) => (entry.item.load)(text, &mut state.rows, &mut cx)?,
            None => {
                cx.warn(format!("the row \"{name}\" is left out: none of the game's kits keeps it"))
            }
        }
    }
    if cx.is_patched() {
        game.registry.all::<AfterPatch>().iter().for_each(|it| (it.item.0)(&mut state, &mut cx));
    }
    state.player_side = side.restore(&mut cx)?;
    let losses = cx.losses;
    Ok((Sim { game, state }, losses))
}

fn check_length(bytes: &[u8]) -> Result<(), SaveError> {
    let too_large = || SaveError::TooLarge(format!("{} MiB", Sim::MAX_SAVE_BYTES >> 20));
    (bytes.len() as u64 <= Sim::MAX_SAVE_BYTES).then_some(()).ok_or_else(too_large)
}

fn check_values(rows: &Snapshot, player: &RawValue, documents: &MadeWith) -> Result<(), SaveError> {
    let outlines = documents.outlines.values().map(|outline| outline.get());
    let texts = kits_rows(rows).map(|(_, text)| text).chain([player.get()]).chain(outlines);
    let too_large = || SaveError::TooLarge(format!("{MAX_VALUES} values in its kits' rows"));
    has_few_values(texts).then_some(()).ok_or_else(too_large)
}

fn kits_rows(Snapshot(rows): &Snapshot) -> impl Iterator<Item = (&str, &str)> + Clone {
    let rows = rows.iter().map(|(name, text)| (name.as_str(), text.get()));
    rows.filter(|&(name, _)| name != World::ROW)
}

/// Whether they have at most [`MAX_VALUES`], as far as can be told without reading them.
fn has_few_values<'a>(texts: impl Iterator<Item = &'a str> + Clone) -> bool {
    let marks = texts.clone().flat_map(str::bytes).filter(|it| matches!(it, b',' | b'[' | b'{'));
    texts.map(str::len).sum::<usize>() <= MAX_VALUES || marks.count() <= MAX_VALUES
}
