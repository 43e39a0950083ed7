//! A kit's part of the state.

use std::any::{Any, TypeId};
use std::mem;
use std::num::NonZeroU8;

use serde::Serialize;
use serde::de::{self, DeserializeOwned};
use serde_json::Value as Json;
use serde_json::value::RawValue;

use crate::by_type::hash_of;
use crate::row_text::RowText;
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
    fn to_text(&self, game: &Game) -> Option<(&'static str, serde_json::Result<RowText>)>;
}

impl<R: Row> AnyRow for R {
    fn duplicate(&self) -> Box<dyn AnyRow> {
        Box::new(self.clone())
    }

    fn is_saved_like_one_of(&self, others: &Rows) -> bool {
        others.get().is_some_and(|other| self.is_saved_like(other))
    }

    fn to_text(&self, game: &Game) -> Option<(&'static str, serde_json::Result<RowText>)> {
        Some((R::NAME, RowText::of(&self.save(game)?)))
    }
}

const BUCKETS: usize = 64;

/// The rows that have been used.
pub(crate) struct Rows {
    list: Vec<(TypeId, Box<dyn AnyRow>)>,
    /// For each bucket of types, where in `list` to start looking, counting from 1, if it has any.
    starts: [Option<NonZeroU8>; BUCKETS],
}

impl Rows {
    #[inline]
    pub fn get<R: Row>(&self) -> Option<&R> {
        (&*self.list[self.place_of(TypeId::of::<R>())?].1 as &dyn Any).downcast_ref()
    }

    #[inline]
    pub fn get_or_default<R: Row>(&mut self) -> &mut R {
        let place = self.place_of(TypeId::of::<R>()).unwrap_or_else(|| self.begin::<R>());
        let row: &mut dyn Any = &mut *self.list[place].1;
        row.downcast_mut().expect("each row is filed under its own type")
    }

    #[inline]
    fn place_of(&self, id: TypeId) -> Option<usize> {
        let start = usize::from(self.starts[hash_of(id) % BUCKETS]?.get() - 1);
        (start..self.list.len()).find(|&place| self.list[place].0 == id)
    }

    #[cold]
    fn begin<R: Row>(&mut self) -> usize {
        self.put(TypeId::of::<R>(), Box::<R>::default());
        self.list.len() - 1
    }

    fn put(&mut self, id: TypeId, row: Box<dyn AnyRow>) {
        if let Some(place) = self.place_of(id) {
            self.list[place].1 = row;
        } else {
            self.list.push((id, row));
            let start = &mut self.starts[hash_of(id) % BUCKETS];
            *start = start.or(NonZeroU8::new(self.list.len().try_into().unwrap_or(u8::MAX)));
        }
    }

    /// Each row that is not empty, sorted by name, as `lay_out` leaves it.
    pub fn save(
        &self,
        game: &Game,
        lay_out: fn(RowText) -> RowText,
    ) -> Result<Vec<(&'static str, Box<RawValue>)>, SaveError> {
        let rows = self.save_unlike(&Self::default(), game)?.into_iter();
        let rows = rows.map(|(row, text)| match lay_out(text).into_raw() {
            Ok(text) => Ok((row, text)),
            Err(cause) => Err(SaveError::Unsavable { row, cause }),
        });
        rows.collect()
    }

    /// Whether these rows of `game` would be saved as `others` of theirs would.
    pub fn agree_with(
        &self,
        game: &Game,
        (others, their_game): (&Self, &Game),
    ) -> Result<bool, SaveError> {
        let (own, theirs) =
            (self.save_unlike(others, game)?, others.save_unlike(self, their_game)?);
        let mut pairs = own.iter().zip(&theirs);
        Ok(own.len() == theirs.len()
            && pairs.all(|(a, b)| a.0 == b.0 && a.1.means_the_same_as(&b.1)))
    }

    /// Takes out those that `others` are known to save alike.
    pub fn take_alike(&mut self, others: &Self) -> Self {
        let mut alike = Self::default();
        for (id, row) in mem::take(self).list {
            let home = if row.is_saved_like_one_of(others) { &mut alike } else { &mut *self };
            home.put(id, row);
        }
        alike
    }

    /// Puts back what was [taken](Self::take_alike).
    pub fn put_back(&mut self, taken: Self) {
        taken.list.into_iter().for_each(|(id, row)| self.put(id, row));
    }

    /// Each row that is not empty, and that `others` are not known to save alike, sorted by name.
    fn save_unlike(
        &self,
        others: &Self,
        game: &Game,
    ) -> Result<Vec<(&'static str, RowText)>, SaveError> {
        let rows = self.list.iter().filter(|(_, row)| !row.is_saved_like_one_of(others));
        let rows = rows.filter_map(|(_, row)| row.to_text(game));
        let rows = rows.map(|(row, text)| {
            Ok((row, text.map_err(|cause| SaveError::Unsavable { row, cause })?))
        });
        let mut saved = rows.collect::<Result<Vec<_>, SaveError>>()?;
        saved.sort_by_key(|&(name, _)| name);
        Ok(saved)
    }
}

impl Default for Rows {
    fn default() -> Self {
        Self { list: Vec::new(), starts: [None; BUCKETS] }
    }
}

impl Clone for Rows {
    fn clone(&self) -> Self {
        Self { list: self.list.iter().map(|(id, row)| (*id, row.duplicate())).collect(), ..*self }
    }
}

/// Reads a row of one type from a save.
pub(crate) struct RowType {
    pub version: u32,
    pub load: fn(&str, &mut Rows, &mut Restore<'_>) -> serde_json::Result<()>,
}

impl RowType {
    pub fn of<R: Row>() -> Self {
        let load = |text: &str, rows: &mut Rows, cx: &mut Restore<'_>| {
            let saved = cx.version_of(R::NAME);
            if saved > R::VERSION {
                return Err(de::Error::custom(format_args!(
                    "its row \"{}\" is from a newer version",
                    R::NAME
                )));
            }
            let row = if saved == R::VERSION {
                cx.read_row(text)?
            } else {
                let mut json = text.parse()?;
                (saved.max(1)..R::VERSION).for_each(|version| R::upgrade(version, &mut json));
                cx.read(json)?
            };
            *rows.get_or_default() = R::load(row, cx);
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
