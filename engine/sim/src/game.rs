//! A game's compiled documents. Nothing changes it once it is loaded.

use std::any::Any;
use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use gw_content::{Files, HashedMap, Name, NameMap, Value};

use crate::by_type::ByType;
use crate::document::Shelf;
use crate::event::EventType;
use crate::language::{Catalogs, SourceText};
use crate::schedule::Schedule;
use crate::{
    Declared, Document, EventKey, FieldSet, Id, InputAction, InputActions, LocalizedText, Registry,
    Var,
};

/// Everything that a game's folder says, checked and compiled. Make one with [`load`](crate::load).
pub struct Game {
    pub(crate) id: Id<Game>,
    pub(crate) title: Name,
    pub(crate) title_text: LocalizedText,
    /// All that a player reads, by [identity](LocalizedText::identity).
    pub(crate) texts: NameMap<SourceText>,
    pub(crate) catalogs: Catalogs,
    pub(crate) start: Name,
    pub(crate) asset_folders: Vec<Name>,
    pub(crate) sources: Vec<Source>,
    /// The ids of the documents of the kind that `start` names.
    pub(crate) scenes: Vec<Name>,
    /// First values, sorted by name; a var's place here is its place in the state.
    pub(crate) vars: NameMap<Value>,
    pub(crate) tune: NameMap<Value>,
    pub(crate) events: HashedMap<EventKey, EventType>,
    /// For each kind of event, the fields that some expression reads.
    pub(crate) fields_read: HashedMap<EventKey, FieldSet>,
    pub(crate) input_actions: Vec<(InputAction, Name)>,
    pub(crate) input_labels: Vec<(InputAction, LocalizedText)>,
    /// The input actions that its documents hear or ask about.
    pub(crate) read_actions: InputActions,
    /// The kinds of event that its documents name.
    pub(crate) named_events: HashedMap<EventKey, ()>,
    /// The documents that have an `on` for each kind.
    pub(crate) hearers: HashedMap<EventKey, Vec<Name>>,
    pub(crate) declared: Vec<Declared>,
    /// Old names and their new ones, or `None` for those that are gone on purpose.
    pub(crate) renamed: NameMap<Option<Name>>,
    /// Of the text of its documents and maps. It tells a save whether they have been edited since.
    pub(crate) digest: u64,
    pub(crate) registry: Arc<Registry>,
    pub(crate) schedule: Schedule,
    pub(crate) data: ByType,
}

/// A folder that a game was loaded from.
#[non_exhaustive]
pub struct Source {
    /// Where it is, if it is on disk.
    pub folder: Option<PathBuf>,
    /// The documents and assets that were read from it.
    pub files: BTreeSet<String>,
}

impl Source {
    /// `folder`, before anything has been read from it.
    pub fn of(folder: &Files) -> Self {
        Self { folder: folder.root().map(Into::into), files: BTreeSet::new() }
    }
}

impl Game {
    /// Its id.
    pub fn id(&self) -> &Id<Game> {
        &self.id
    }

    /// Its title as the title screen shows it.
    pub fn title_text(&self) -> &LocalizedText {
        &self.title_text
    }

    /// Its title in plain words, as it reads before play.
    pub fn title(&self) -> &str {
        &self.title
    }

    /// The folders in its `assets` list, each relative to its own.
    pub fn asset_folders(&self) -> impl Iterator<Item = &str> {
        self.asset_folders.iter().map(Name::as_str)
    }

    /// What it was loaded from: its own folder, and then each of its [asset folders](Self::asset_folders).
    pub fn sources(&self) -> &[Source] {
        &self.sources
    }

    /// Each of its vars: its name, the var and its first value.
    pub fn vars(&self) -> impl Iterator<Item = (&Name, Var, &Value)> {
        self.vars.iter().enumerate().map(|(index, (name, first))| (name, Var(index), first))
    }

    /// Each of its `tune` values.
    pub fn tune(&self) -> impl Iterator<Item = (&Name, &Value)> {
        self.tune.iter()
    }

    /// What its kits registered.
    pub fn registry(&self) -> &Registry {
        &self.registry
    }

    /// The document `id`.
    #[inline]
    pub fn get<D: Document>(&self, id: &Id<D>) -> Option<&D> {
        self.named(id.name())
    }

    /// The document of kind `D` whose id is `name`.
    #[inline]
    pub fn named<D: Document>(&self, name: &Name) -> Option<&D> {
        self.data.get::<Shelf<D>>()?.0.get(name)
    }

    /// Every document of a kind, in the order of their ids.
    pub fn all<D: Document>(&self) -> impl Iterator<Item = (Id<D>, &D)> {
        let shelf = self.data.get::<Shelf<D>>().into_iter().flat_map(|shelf| &shelf.0);
        shelf.map(|(id, document)| (Id::new(id.clone()), document))
    }

    /// What a kit had worked out by [`Registry::index`].
    #[inline]
    pub fn index<T: Any>(&self) -> Option<&T> {
        self.data.get()
    }

    /// The input action called `name`: the engine's, a kit's, or one that an InputMap adds.
    pub fn input_action(&self, name: &str) -> Option<InputAction> {
        self.input_actions().find(|&(_, known)| known == name).map(|(action, _)| action)
    }

    /// What its documents call `action` for the player, if they say.
    pub fn input_label(&self, action: InputAction) -> Option<&LocalizedText> {
        self.input_labels.iter().rfind(|(of, _)| *of == action).map(|(_, label)| label)
    }

    /// The input actions that its documents hear or ask about.
    pub fn read_actions(&self) -> InputActions {
        self.read_actions
    }

    /// Whether any of its documents names the kind of event that has `key`.
    pub fn names_event(&self, key: EventKey) -> bool {
        self.named_events.contains_key(&key)
    }

    /// The ids of the documents that have an `on` for the kind of event that has `key`.
    pub fn hearers_of(&self, key: EventKey) -> &[Name] {
        self.hearers.get(&key).map_or(&[], Vec::as_slice)
    }

    /// Every input action, with its name.
    pub fn input_actions(&self) -> impl Iterator<Item = (InputAction, &str)> {
        self.input_actions.iter().map(|(action, name)| (*action, name.as_str()))
    }
}
