//! Facts: the small parts into which `gw explore` divides the state.

use std::fmt;
use std::hash::{BuildHasher, Hash};

use gw_content::{Name, Value};

use crate::State;

/// A kind of fact, such as a var or the count of an Item.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FactKind {
    name: &'static str,
    hash: u64,
}

impl FactKind {
    /// A var's value.
    pub const VAR: Self = Self::new("var");
    /// Whether an entity exists, and its archetype.
    pub const ENTITY: Self = Self::new("entity");
    /// The value of an entity's prop, which is the fact's `part`.
    pub const PROP: Self = Self::new("prop");

    /// Has no value. It is read by each [predicate](crate::Registry::predicate), and written by a
    /// move in which the player loses control.
    pub const CONTROL: Self = Self::new("control");

    /// Has no value. It is read by `game.scene`, and written whenever the player goes to another scene.
    pub const HERE: Self = Self::new("here");

    /// The kind called `name`.
    pub const fn new(name: &'static str) -> Self {
        Self { name, hash: Name::hash_of(name) }
    }

    /// The one fact of this kind.
    pub const fn whole<'a>(self) -> FactRef<'a> {
        Fact { kind: self, scene: None, id: None, part: None }
    }

    /// The fact of this kind about `id`.
    pub const fn of(self, id: &Name) -> FactRef<'_> {
        Fact { id: Some(id), ..self.whole() }
    }
}

/// Names a part of the state that has one value at a time.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fact<N = Name> {
    /// Its kind.
    pub kind: FactKind,
    /// The scene that it belongs to, if it belongs to one.
    pub scene: Option<N>,
    /// What it is about.
    pub id: Option<N>,
    /// Which part of that.
    pub part: Option<N>,
}

/// A [`Fact`] that borrows its names.
pub type FactRef<'a> = Fact<&'a Name>;

impl<'a> FactRef<'a> {
    /// This fact, of `scene`.
    #[must_use]
    pub const fn within(self, scene: &'a Name) -> Self {
        Self { scene: Some(scene), ..self }
    }

    /// This fact, about `part` of its subject.
    #[must_use]
    pub fn part(self, part: impl Into<Option<&'a Name>>) -> Self {
        Self { part: part.into(), ..self }
    }

    /// The fact of another kind about the same thing.
    #[must_use]
    pub const fn as_kind(self, kind: FactKind) -> Self {
        Self { kind, ..self }
    }

    /// A number that tells it from every other fact.
    pub fn key(self) -> u64 {
        [self.scene, self.id, self.part].iter().fold(self.kind.hash, |key, name| {
            let mixed = (key ^ name.map_or(0, Name::hashed)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
            mixed ^ (mixed >> 29)
        })
    }

    /// The same, with names of its own.
    pub fn owned(self) -> Fact {
        let Self { kind, scene, id, part } = self;
        Fact { kind, scene: scene.cloned(), id: id.cloned(), part: part.cloned() }
    }
}

impl Fact {
    /// The same, with its names borrowed.
    pub fn borrowed(&self) -> FactRef<'_> {
        let Self { kind, scene, id, part } = self;
        Fact { kind: *kind, scene: scene.as_ref(), id: id.as_ref(), part: part.as_ref() }
    }
}

impl fmt::Display for Fact {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let id = self.id.as_deref();
        match (self.kind, &self.part) {
            (FactKind::VAR, _) => write!(f, "var.{}", id.unwrap_or_default()),
            (FactKind::PROP, Some(prop)) => write!(f, "{}.{prop}", id.unwrap_or("player")),
            (kind, _) => write!(f, "the {} of {}", kind.name, id.unwrap_or("the player")),
        }
    }
}

/// Stands for a fact's value: two values are the same if their digests are.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Digest(u64);

impl Digest {
    /// That of a fact which the state does not have.
    pub const ABSENT: Self = Self(0);

    /// That of `value`.
    pub fn of(value: impl Hash) -> Self {
        Self(foldhash::quality::FixedState::default().hash_one(value))
    }

    /// That of a var's or a prop's value.
    pub fn of_value(value: &Value) -> Self {
        Self(match value {
            // Neither 0 nor -0 may be taken for absence, or for each other.
            Value::Number(number) => !(number + 0.0).to_bits(),
            Value::Boolean(boolean) => 1 + u64::from(*boolean),
            Value::Text(text) => text.hashed(),
        })
    }
}

impl From<Digest> for u64 {
    fn from(digest: Digest) -> Self {
        digest.0
    }
}

impl State {
    /// The fact of `kind` about the present scene's entity `id`. The player's facts belong to no
    /// scene and have no id, since they travel.
    pub fn fact_about<'a>(&'a self, kind: FactKind, id: &'a Name) -> FactRef<'a> {
        match self.entities.player() {
            Some(player) if player.id() == id => kind.whole(),
            _ => kind.of(id).within(&self.scene),
        }
    }
}
