//! A kit's part of the state.

use std::any::{Any, TypeId};

use serde::Serialize;
use serde::de::{self, DeserializeOwned};
use serde_json::Value as Json;

use crate::{Game, Registry, Restore, SaveError};

/// State that a kit keeps between ticks. All of it goes into the save and the hash.
///
/// Most rows are a [`PlainRow`]. Implement this for one that holds what only means something while
/// the game is loaded, such as an index: its saved form must use names.
pub trait Row: Clone + Default + Send + Sync + 'static {
    /// Its name in a save.
    const NAME: &str;
    /// The version of its saved form. Raise it when that changes, and say how in [`upgrade`](Self::upgrade).
    const VERSION: u32 = 1;
    /// Its form in a save.
    type Saved: Serialize + DeserializeOwned;

    /// Its saved form, or `None` while it is empty: an empty row is in no save and no hash.
    fn save(&self, game: &Game) -> Option<Self::Saved>;

    /// The row that was saved, less whatever the game's documents no longer have.
    ///
    /// The game's `renamed` has been applied to each text and each key of a map in `saved`.
    fn load(saved: Self::Saved, cx: &mut Restore<'_>) -> Self;

    /// A quick way to tell that two rows would be saved alike. `false` only means that both must be saved to see.
    fn is_saved_like(&self, _other: &Self) -> bool {
        false
    }

    /// Changes `saved` from the form of `version` to that of the next.
    fn upgrade(_version: u32, _saved: &mut Json) {}
}

/// A [`Row`] that is saved just as it is, and is empty when it equals its default.
pub trait PlainRow:
    Clone + Default + PartialEq + Serialize + DeserializeOwned + Send + Sync + 'static
{
    /// Its name in a save.
    const NAME: &str;
    /// As [`Row::VERSION`].
    const VERSION: u32 = 1;

    /// As [`Row::upgrade`].
    fn upgrade(_version: u32, _saved: &mut Json) {}
}

impl<R: PlainRow> Row for R {
    const NAME: &str = <R as PlainRow>::NAME;
    const VERSION: u32 = <R as PlainRow>::VERSION;
    type Saved = R;

    fn save(&self, _: &Game) -> Option<R> {
        (*self != R::default()).then(|| self.clone())
    }

    fn load(saved: R, _: &mut Restore<'_>) -> R {
        saved
    }

    fn upgrade(version: u32, saved: &mut Json) {
        <R as PlainRow>::upgrade(version, saved);
    }
}

trait AnyRow: Any + Send + Sync {
    fn duplicate(&self) -> Box<dyn AnyRow>;
    fn is_saved_like_one_of(&self, others: &Rows) -> bool;
    fn to_json(&self, game: &Game) -> Option<(&'static str, serde_json::Result<Json>)>;
}

impl<R: Row> AnyRow for R {
    fn duplicate(&self) -> Box<dyn AnyRow> {
        Box::new(self.clone())
    }

    fn is_saved_like_one_of(&self, others: &Rows) -> bool {
        others.get().is_some_and(|other| self.is_saved_like(other))
    }

    fn to_json(&self, game: &Game) -> Option<(&'static str, serde_json::Result<Json>)> {
        Some((R::NAME, serde_json::to_value(self.save(game)?)))
    }
}

/// The rows that have been used. They are few, so a search beats a map.
#[derive(Default)]
pub(crate) struct Rows(Vec<(TypeId, Box<dyn AnyRow>)>);

impl Rows {
    #[inline]
    pub fn get<R: Row>(&self) -> Option<&R> {
        let (_, row) = self.0.iter().find(|(id, _)| *id == TypeId::of::<R>())?;
        (&**row as &dyn Any).downcast_ref()
    }

    #[inline]
    pub fn get_or_default<R: Row>(&mut self) -> &mut R {
        let found = self.0.iter().position(|(id, _)| *id == TypeId::of::<R>());
        let index = found.unwrap_or_else(|| self.begin::<R>());
        let row: &mut dyn Any = &mut *self.0[index].1;
        row.downcast_mut().expect("each row is filed under its own type")
    }

    #[cold]
    fn begin<R: Row>(&mut self) -> usize {
        self.0.push((TypeId::of::<R>(), Box::<R>::default()));
        self.0.len() - 1
    }

    /// Each row that is not empty, sorted by name.
    pub fn save(&self, game: &Game) -> Result<Vec<(&'static str, Json)>, SaveError> {
        self.save_unlike(&Self::default(), game)
    }

    /// As [`save`](Self::save), less those that `others` are known to save alike.
    pub fn save_unlike(
        &self,
        others: &Self,
        game: &Game,
    ) -> Result<Vec<(&'static str, Json)>, SaveError> {
        let rows = self.0.iter().filter(|(_, row)| !row.is_saved_like_one_of(others));
        let rows = rows.filter_map(|(_, row)| row.to_json(game));
        let rows = rows.map(|(row, json)| {
            Ok((row, json.map_err(|cause| SaveError::Unsavable { row, cause })?))
        });
        let mut saved = rows.collect::<Result<Vec<_>, SaveError>>()?;
        saved.sort_by_key(|&(name, _)| name);
        Ok(saved)
    }
}

impl Clone for Rows {
    fn clone(&self) -> Self {
        Self(self.0.iter().map(|(id, row)| (*id, row.duplicate())).collect())
    }
}

/// Reads a row of one type from a save.
pub(crate) struct RowType {
    pub version: u32,
    pub load: fn(Json, &mut Rows, &mut Restore<'_>) -> serde_json::Result<()>,
}

impl RowType {
    pub fn of<R: Row>() -> Self {
        let load = |mut json, rows: &mut Rows, cx: &mut Restore<'_>| {
            let saved = cx.version_of(R::NAME);
            if saved > R::VERSION {
                return Err(de::Error::custom(format_args!(
                    "its row \"{}\" is from a newer version",
                    R::NAME
                )));
            }
            (saved.max(1)..R::VERSION).for_each(|version| R::upgrade(version, &mut json));
            *rows.get_or_default() = R::load(cx.read(json)?, cx);
            Ok(())
        };
        Self { version: R::VERSION, load }
    }
}

impl Registry {
    /// Adds a row to the state.
    pub fn row<R: Row>(&mut self) {
        self.add_named(R::NAME, RowType::of::<R>());
    }
}
