//! What has ids, and which values in expressions are ids.

use gw_content::expr::{Form, Syntax};
use gw_content::{Located, Name, NameMap};

use super::expression::EventScope;
use super::paths::{is_entity, word};
use crate::row::RowType;
use crate::{
    Archetype, Compiler, Declared, Document, EventFields, EventKey, EventKind, Function, Registry,
};

/// What an id is the id of: an entity, a kind of document, or something in one, such as a region.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct IdKind(pub(super) &'static str);

impl IdKind {
    /// The entities of every scene and `spawn`.
    pub const ENTITY: Self = Self("entity");
    /// The rows of the game's kits.
    pub const ROW: Self = Self("row");
    /// The documents that `start` chooses among.
    pub const SCENE: Self = Self("Scene");

    /// A kit's own, whose ids it [declares](Compiler::declare_id). `noun` is what findings call one.
    pub const fn new(noun: &'static str) -> Self {
        Self(noun)
    }

    /// The documents of a kind.
    pub const fn of<D: Document>() -> Self {
        Self(D::KIND.name)
    }
}

/// Text that is always the id of one of these.
pub(super) type Holds = &'static [IdKind];

pub(super) const ENTITY: Holds = &[IdKind::ENTITY];
const ARCHETYPE: Holds = &[IdKind::of::<Archetype>()];

struct FieldIds {
    event: EventKey,
    field: &'static str,
    holds: Holds,
}

/// An input action that a kit reads, besides those that every game has.
pub struct ReadsInput(pub &'static str);

impl Registry {
    /// Says that the `field` of `event` is an id of one of `kinds`, so text compared with it is checked.
    ///
    /// A field called `entity` or `arch` is known to be one already.
    pub fn ids_in<F: EventFields>(
        &mut self,
        event: &EventKind<F>,
        field: &'static str,
        kinds: &'static [IdKind],
    ) {
        self.add(FieldIds { event: event.key(), field, holds: kinds });
    }

    /// Says that the kit reads the input action `name`, if an InputMap adds it.
    pub fn reads_input(&mut self, name: &'static str) {
        self.add(ReadsInput(name));
    }
}

impl Compiler {
    /// Says that something of a kit's own `kind` is called `id`.
    pub fn declare_id(&mut self, kind: IdKind, id: &Name) {
        let Located { at, value: owner } = self.id();
        self.game.declared.push(Declared {
            id: id.clone(),
            kind: kind.0,
            owner: Some(owner),
            rank: 0,
        });
        self.ids.entry(kind.0).or_default().entry(id.clone()).or_insert(at);
    }

    /// The ids of `kind` so far. They are all known once the documents are compiled.
    pub fn ids(&self, kind: IdKind) -> Vec<&str> {
        match kind {
            IdKind::ENTITY => self.names.entities().collect(),
            IdKind::ROW => self.game.registry.all::<RowType>().iter().map(|row| row.name).collect(),
            IdKind(noun) => {
                let ids = self.ids.get(noun).into_iter().flat_map(NameMap::keys);
                ids.map(Name::as_str).collect()
            }
        }
    }

    pub(super) fn has_id(&self, kind: IdKind, id: &Name) -> bool {
        match kind {
            // An id such as `wolf#3` is made during play.
            IdKind::ENTITY => self.names.is_entity(id) || id.contains('#'),
            IdKind(noun) => self.ids.get(noun).is_some_and(|ids| ids.contains_key(id)),
        }
    }

    /// What `value` is the id of, if it is known to be one.
    pub(super) fn ids_given_by(&self, value: &Syntax) -> Option<Holds> {
        let registry = &self.game.registry;
        let (root, field) = match &value.form {
            Form::Member(root, field) => (root, field.as_str()),
            Form::Call(name, _) => {
                return registry
                    .all::<Function>()
                    .iter()
                    .find(|it| it.name == name.as_str())?
                    .item
                    .ids;
            }
            _ => return None,
        };
        match (word(root).unwrap_or_default(), field, self.event) {
            ("game", "scene", _) => Some(&[IdKind::SCENE]),
            (_, "id", _) if is_entity(root) => Some(ENTITY),
            (_, "arch", _) if is_entity(root) => Some(ARCHETYPE),
            ("event", _, EventScope::Known(key)) if !self.game.event_type(key)?.is_games_own => {
                let mut said = registry.all::<FieldIds>().iter().map(|entry| &entry.item);
                let said = said.find(|ids| (ids.event, ids.field) == (key, field));
                said.map(|ids| ids.holds).or(match field {
                    "entity" => Some(ENTITY),
                    "arch" => Some(ARCHETYPE),
                    _ => None,
                })
            }
            _ => None,
        }
    }
}
