//! Kits, and the one door through which they add to a game.

use std::any::{Any, TypeId};

use indexmap::IndexMap;

use crate::by_type::ByType;
use crate::{Archetype, Compiler, Game};

/// A reusable part of a game. Its `register` reads as its table of contents.
pub trait Kit: 'static {
    /// Its name in a game's `kits` list.
    const ID: &'static str;

    /// The kits that must be listed with it.
    const NEEDS: &'static [&'static str] = &[];

    /// Adds everything that the kit brings.
    fn register(kit: &mut Registry);
}

/// The kits that a program offers to its games. Their order here breaks every tie between them.
#[derive(Clone, Default)]
pub struct Kits(pub(crate) Vec<Offer>);

#[derive(Clone, Copy)]
pub(crate) struct Offer {
    pub id: &'static str,
    pub needs: &'static [&'static str],
    pub register: fn(&mut Registry),
    pub always: bool,
}

impl Kits {
    /// Offers `K` to the games that list it.
    #[must_use]
    pub fn with<K: Kit>(self) -> Self {
        self.offer::<K>(false)
    }

    /// Gives `K` to every game.
    #[must_use]
    pub fn always<K: Kit>(self) -> Self {
        self.offer::<K>(true)
    }

    /// Their ids, in order.
    pub fn ids(&self) -> impl Iterator<Item = &'static str> {
        self.0.iter().map(|offer| offer.id)
    }

    /// All that these kits bring, as if one game listed them all.
    pub fn registry(&self) -> Registry {
        self.enrol(|_| true)
    }

    pub(crate) fn enrol(&self, is_listed: impl Fn(&str) -> bool) -> Registry {
        let mut registry = Registry { kit: "the engine", is_listed: true, ..Registry::default() };
        registry.document::<Archetype>();
        for offer in &self.0 {
            (registry.kit, registry.is_listed) = (offer.id, offer.always || is_listed(offer.id));
            registry.listed.extend((registry.is_listed && !offer.always).then_some(offer.id));
            (offer.register)(&mut registry);
        }
        registry
    }

    fn offer<K: Kit>(mut self, always: bool) -> Self {
        self.0.push(Offer { id: K::ID, needs: K::NEEDS, register: K::register, always });
        self
    }
}

/// What one game's kits have registered: lists keyed by type, so that any crate can start a new one.
///
/// It also remembers what the offered kits that the game does not list would have brought, so that
/// a finding can name the kit to add.
#[derive(Default)]
pub struct Registry {
    lists: ByType,
    pub(crate) kit: &'static str,
    listed: Vec<&'static str>,
    is_listed: bool,
    owners: IndexMap<(TypeId, &'static str), &'static str>,
    /// A name that two listed kits both gave to the same kind of thing, and those kits.
    pub(crate) clashes: Vec<[&'static str; 3]>,
}

/// One thing that a kit registered.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Entry<T> {
    /// The name that documents know it by; empty if it has none.
    pub name: &'static str,
    /// The kit that it came with.
    pub kit: &'static str,
    /// The thing itself.
    pub item: T,
}

struct List<T> {
    listed: Vec<Entry<T>>,
    unlisted: Vec<Entry<T>>,
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self { listed: Vec::new(), unlisted: Vec::new() }
    }
}

pub(crate) struct Check(pub fn(&mut Compiler));

type Build = dyn Fn(&mut Game) + Send + Sync;
pub(crate) struct Index(pub Box<Build>);

impl Registry {
    /// Adds `item` to the list of its type.
    pub fn add<T: Any + Send + Sync>(&mut self, item: T) -> &mut T {
        self.add_named("", item)
    }

    /// Adds `item` to the list of its type, under a name that no other listed kit may use for one.
    pub fn add_named<T: Any + Send + Sync>(&mut self, name: &'static str, item: T) -> &mut T {
        if self.is_listed
            && !name.is_empty()
            && let Some(other) = self.owners.insert((TypeId::of::<T>(), name), self.kit)
        {
            self.clashes.push([name, other, self.kit]);
        }
        let list = self.lists.get_or_default::<List<T>>();
        let entries = if self.is_listed { &mut list.listed } else { &mut list.unlisted };
        &mut entries.push_mut(Entry { name, kit: self.kit, item }).item
    }

    /// The kits that the game lists.
    pub fn kit_names(&self) -> impl Iterator<Item = &'static str> {
        self.listed.iter().copied()
    }

    /// Every `T` of the game's kits, in the order registered.
    pub fn all<T: Any>(&self) -> &[Entry<T>] {
        self.lists.get::<List<T>>().map_or(&[], |list| &list.listed)
    }

    /// Every `T` of the offered kits that the game does not list.
    pub fn unlisted<T: Any>(&self) -> &[Entry<T>] {
        self.lists.get::<List<T>>().map_or(&[], |list| &list.unlisted)
    }

    /// Adds a check that runs once every document is compiled.
    pub fn check(&mut self, check: fn(&mut Compiler)) {
        self.add(Check(check));
    }

    /// Has `build` work something out from the compiled documents, once; see [`Game::index`].
    pub fn index<T: Any + Send + Sync>(&mut self, build: fn(&Game) -> T) {
        self.add(Index(Box::new(move |game| {
            let index = build(game);
            game.data.insert(index);
        })));
    }
}
