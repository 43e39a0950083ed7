//! What a row has to hand while it is loaded, perhaps into documents that have been patched since.

use std::fmt;

use gw_content::Name;
use indexmap::IndexMap;
use serde::de::{self, DeserializeOwned};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;
use serde_json::value::{RawValue, to_raw_value};

use super::renames::Renames;
use super::renaming::Renaming;
use crate::player_side::PlayerRowType;
use crate::row::RowType;
use crate::{Entity, Game, Registry, Sim, State};

/// What a save records of the documents that it was made with. It is outside the hash.
#[derive(Default, Serialize, Deserialize)]
pub(super) struct MadeWith {
    digest: Option<String>,
    /// The old names in their `renamed`.
    renamed: Vec<Name>,
    /// The version of each row that is past its first.
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    row_versions: IndexMap<String, u32>,
    pub outlines: IndexMap<String, Box<RawValue>>,
}

impl MadeWith {
    /// Enough for the same documents.
    pub fn digest_of(game: &Game) -> Self {
        let own = game.registry().all::<PlayerRowType>().iter().map(|it| (it.name, &it.item.0));
        let rows = game.registry().all::<RowType>().iter().map(|it| (it.name, &it.item)).chain(own);
        let later =
            rows.filter(|(_, row)| row.version > 1).map(|(name, row)| (name.into(), row.version));
        Self {
            digest: Some(format!("{:016x}", game.digest)),
            row_versions: later.collect(),
            ..Self::default()
        }
    }

    pub fn of(Sim { game, state }: &Sim) -> serde_json::Result<Self> {
        let outlines = game.registry().all::<Outline>().iter();
        let outlines = outlines.map(|it| Ok((it.name.into(), (it.item.0)(game, state)?)));
        let (renamed, outlines) =
            (game.renamed.keys().cloned(), outlines.collect::<serde_json::Result<_>>()?);
        Ok(Self { renamed: renamed.collect(), outlines, ..Self::digest_of(game) })
    }
}

type Draw = dyn Fn(&Game, &State) -> serde_json::Result<Box<RawValue>> + Send + Sync;
struct Outline(Box<Draw>);

pub(super) struct AfterPatch(pub fn(&mut State, &mut Restore<'_>));

struct Cast(for<'a> fn(&'a Game, &Name) -> &'a [Entity]);

impl Registry {
    /// Has each save record what `draw` says of the documents, for [`Restore::outline`] to give back
    /// once they have been patched.
    pub fn save_outline<T: Serialize + 'static>(
        &mut self,
        name: &'static str,
        draw: fn(&Game, &State) -> T,
    ) {
        self.add_named(
            name,
            Outline(Box::new(move |game, state| to_raw_value(&draw(game, state)))),
        );
    }

    /// Has `mend` go over a state that has been loaded into [patched](Restore::is_patched) documents.
    pub fn after_patch(&mut self, mend: fn(&mut State, &mut Restore<'_>)) {
        self.add(AfterPatch(mend));
    }

    /// Says which entities each scene begins with, so that a saved one takes its new props from there.
    pub fn first_entities(&mut self, of: for<'a> fn(&'a Game, &Name) -> &'a [Entity]) {
        self.add(Cast(of));
    }
}

/// Something in a save that the game has no place for.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Loss {
    /// What to say of it.
    pub message: String,
    /// The name that has vanished, as `renamed` would give it.
    pub name: Option<Name>,
    /// What has taken its place, if that can be told from the save.
    pub successor: Option<Name>,
    /// Whether the player is the worse for it, even if nothing has taken its place.
    pub is_progress: bool,
}

impl fmt::Display for Loss {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message)
    }
}

/// What a [`Row`](crate::Row) has to hand while it is loaded.
pub struct Restore<'a> {
    game: &'a Game,
    made_with: &'a MadeWith,
    is_patched: bool,
    renames: Renames<'a>,
    pub(super) losses: Vec<Loss>,
}

impl<'a> Restore<'a> {
    pub(super) fn new(game: &'a Game, made_with: &'a MadeWith) -> Self {
        let is_patched = made_with.digest != MadeWith::digest_of(game).digest;
        let renames =
            if is_patched { Renames::new(game, &made_with.renamed) } else { Renames::none(game) };
        Self { game, made_with, is_patched, renames, losses: Vec::new() }
    }

    /// The game that the save is loaded into.
    pub fn game(&self) -> &'a Game {
        self.game
    }

    /// Whether its documents may have been edited since the save was made.
    pub fn is_patched(&self) -> bool {
        self.is_patched
    }

    /// What the save [recorded](Registry::save_outline) of its documents under `name`, if anything.
    pub fn outline<T: DeserializeOwned + Serialize>(&self, name: &str) -> Option<T> {
        self.read_text(self.made_with.outlines.get(name)?.get()).ok()
    }

    /// Reads `json`, with the game's `renamed` applied to each name in it. Every row has been read so.
    ///
    /// # Errors
    /// If it is no `T`.
    pub fn read<T: DeserializeOwned + Serialize>(&self, json: Json) -> serde_json::Result<T> {
        let huge = huge_numbers_in(&json);
        let value = if self.renames.is_empty() {
            T::deserialize(json)
        } else {
            T::deserialize(Renaming(json, &self.renames))
        }?;
        // In an `f32` such a number becomes infinite, which no later save could hold.
        if huge > 0 && huge_numbers_in(&serde_json::to_value(&value)?) < huge {
            return Err(de::Error::custom("a number in it is too large"));
        }
        Ok(value)
    }

    /// The version that the save's row `name` is in.
    pub(crate) fn version_of(&self, name: &str) -> u32 {
        self.made_with.row_versions.get(name).copied().unwrap_or(1)
    }

    /// As [`read`](Self::read), with no tree between where that would make no difference.
    pub(crate) fn read_row<T: DeserializeOwned + Serialize>(
        &self,
        text: &str,
    ) -> serde_json::Result<T> {
        let is_plain = self.renames.is_empty() && !may_have_huge_number(text);
        // A fault is told in the tree's words, which name no line and column within a row.
        let direct = is_plain.then(|| serde_json::from_str(text).ok()).flatten();
        direct.map_or_else(|| self.read(text.parse()?), Ok)
    }

    pub(crate) fn read_text<T: DeserializeOwned + Serialize>(
        &self,
        text: &str,
    ) -> serde_json::Result<T> {
        if self.renames.is_empty() { serde_json::from_str(text) } else { self.read(text.parse()?) }
    }

    /// What `name`, which was read [verbatim](crate::verbatim), is called now.
    pub fn renamed(&self, name: &Name) -> Name {
        let new = (!self.renames.is_empty()).then(|| self.renames.apply(name));
        new.flatten().unwrap_or_else(|| name.clone())
    }

    /// As [`renamed`](Self::renamed), for a part of the document `owner`, such as a Timeline's step.
    pub fn renamed_in(&self, owner: &Name, part: &Name) -> Name {
        if self.renames.is_empty() {
            return part.clone();
        }
        let new = self.renamed(&Name::new(&format!("{owner}/{part}")));
        new.split_once('/').map_or(new.as_str(), |(_, part)| part).into()
    }

    /// Says what had to be left out, and why.
    pub fn warn(&mut self, message: String) {
        self.losses.push(Loss { message, name: None, successor: None, is_progress: true });
    }

    /// Says that the game no longer has `name`, and with what `outcome`, unless its `renamed` says so too.
    pub fn vanished(&mut self, name: &str, outcome: impl fmt::Display) -> Option<&mut Loss> {
        let name = Name::new(name);
        self.renames.apply(&name)?;
        let message = format!("{outcome}: the game no longer has {name}");
        Some(self.losses.push_mut(Loss {
            message,
            name: Some(name),
            successor: None,
            is_progress: false,
        }))
    }

    /// The entities that `scene` now begins with.
    pub(crate) fn first_entities(&self, scene: &Name) -> &'a [Entity] {
        let cast = self.game.registry().all::<Cast>().first();
        cast.map_or(&[], |cast| (cast.item.0)(self.game, scene))
    }
}

/// One that is too large for an `f32` has a positive exponent, or a great many digits.
fn may_have_huge_number(text: &str) -> bool {
    let (bytes, mut digits) = (text.as_bytes(), 0);
    bytes.iter().enumerate().any(|(at, byte)| {
        let is_raised =
            digits > 0 && matches!(byte, b'e' | b'E') && bytes.get(at + 1) != Some(&b'-');
        digits = if byte.is_ascii_digit() { digits + 1 } else { 0 };
        is_raised || digits > f32::MAX_10_EXP
    })
}

fn huge_numbers_in(json: &Json) -> usize {
    match json {
        Json::Array(items) => items.iter().map(huge_numbers_in).sum(),
        Json::Object(fields) => fields.values().map(huge_numbers_in).sum(),
        plain => plain.as_f64().is_some_and(|number| (number as f32).is_infinite()).into(),
    }
}
