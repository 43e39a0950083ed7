//! The things in a scene, and the archetypes that they are made from.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};
use gw_content::{Located, Name, Value};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

use crate::document::Shelf;
use crate::{Compiler, Document, DocumentKind, Id};

/// What a kind of entity is like. Kits add to it by [blocks](crate::Block).
#[derive(Debug)]
#[non_exhaustive]
pub struct Archetype {
    /// Whether an entity of this kind is the player.
    pub player: bool,
    /// Whether the player can use it.
    pub usable: bool,
    /// The first values of its props.
    pub props: Props,
    /// Its number among the game's archetypes, by which its [blocks](crate::Blocks) are found.
    pub(crate) slot: usize,
}

/// What a kind of entity is like.
#[derive(Deserialize, JsonSchema)]
pub struct ArchetypeSource {
    /// Whether an entity of this kind is the player.
    #[serde(default)]
    player: bool,
    /// Whether `interact` near it raises `entity.used`.
    #[serde(default)]
    usable: bool,
    /// Each prop's first value, which also gives its type.
    #[serde(default)]
    #[schemars(extend("maxProperties" = 128))]
    props: IndexMap<Located<Name>, Located<Value>>,
}

impl Document for Archetype {
    const KIND: DocumentKind = DocumentKind::new("Archetype", "arch.", "archetypes", ".arch.json");
    type Source = ArchetypeSource;

    fn compile(source: ArchetypeSource, cx: &mut Compiler) -> Self {
        let ArchetypeSource { player, usable, props } = source;
        let props =
            props.into_iter().map(|(name, first)| (cx.declare_prop(&name, &first), first.value));
        let props: BTreeMap<_, _> = props.collect();
        let slot = cx.index_mut::<Shelf<Self>>().0.len();
        Self { player, usable, props: props.into(), slot }
    }
}

impl Compiler {
    /// Makes the archetype whose block is being compiled [usable](Archetype::usable).
    pub fn make_usable(&mut self) {
        let id = self.id().value;
        let Shelf(all) = self.index_mut::<Shelf<Archetype>>();
        all.get_mut(&id).into_iter().for_each(|archetype| archetype.usable = true);
    }
}

/// An entity's named values. Which names it has, and their types, never change.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(from = "BTreeMap<Name, Value>")]
pub struct Props(Vec<(Name, Value)>);

impl Props {
    /// The value of the prop `name`.
    #[inline]
    pub fn get(&self, name: &Name) -> Option<&Value> {
        self.0.iter().find(|(prop, _)| prop == name).map(|(_, value)| value)
    }

    /// Sets the prop `name`, if there is one of that name and type. Says whether there is.
    pub fn set(&mut self, name: &Name, value: Value) -> bool {
        let found =
            self.0.iter_mut().find(|(prop, old)| prop == name && old.type_of() == value.type_of());
        found.map(|(_, old)| *old = value).is_some()
    }

    /// Every prop, sorted by name.
    pub fn iter(&self) -> impl Iterator<Item = (&Name, &Value)> {
        self.0.iter().map(|(name, value)| (name, value))
    }
}

impl From<BTreeMap<Name, Value>> for Props {
    fn from(props: BTreeMap<Name, Value>) -> Self {
        Self(props.into_iter().collect())
    }
}

impl Serialize for Props {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.iter())
    }
}

/// One thing in a scene.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entity {
    id: Name,
    arch: Id<Archetype>,
    arch_slot: usize,
    is_player: bool,
    /// Where its feet are, in metres.
    pub pos: Vec3,
    /// Which way it faces, as a unit `[x, z]`.
    pub facing: Vec2,
    /// Its props.
    pub props: Props,
}

impl Entity {
    /// A new entity of the archetype `arch`, facing +z.
    pub fn new(id: Name, (arch, archetype): (&Id<Archetype>, &Archetype), pos: Vec3) -> Self {
        let (arch, arch_slot, props) = (arch.clone(), archetype.slot, archetype.props.clone());
        Self { id, arch, arch_slot, is_player: archetype.player, pos, facing: Vec2::Y, props }
    }

    /// Its id.
    #[inline]
    pub fn id(&self) -> &Name {
        &self.id
    }

    /// Whether its archetype is a player's.
    #[inline]
    pub fn is_player(&self) -> bool {
        self.is_player
    }

    /// Its archetype.
    #[inline]
    pub fn arch(&self) -> &Id<Archetype> {
        &self.arch
    }

    #[inline]
    pub(crate) fn arch_slot(&self) -> usize {
        self.arch_slot
    }
}

impl PartialEq for Entity {
    fn eq(&self, other: &Self) -> bool {
        // The slot follows from the archetype, and is another in another version of the game.
        let Self { id, arch, arch_slot: _, is_player, pos, facing, props } = self;
        (pos, facing, id, arch) == (&other.pos, &other.facing, &other.id, &other.arch)
            && (is_player, props) == (&other.is_player, &other.props)
    }
}
