//! Scene documents: a map, its places, and the entities that it begins with.

use glam::{Vec2, Vec3};
use gw_sim::{Archetype, Bearer, Compiler, Document, DocumentKind, Entities, Entity, Game, Id};
use gw_sim::{Entry, Loc, Located, Name, NameMap, Problem, Registry, State, Value};
use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{Map, Position};

/// Somewhere that the game can be played.
pub struct Scene {
    play: Option<Entry<Play>>,
    map: Option<Id<Map>>,
    places: NameMap<Vec3>,
    pub(crate) entities: Vec<Entity>,
    /// The names that entities give themselves.
    names: NameMap<Name>,
    /// Where each place's and entity's name is written.
    written: NameMap<Loc>,
}

/// A way of playing a scene, which a kit registers under the word that `play` gives.
#[derive(Clone, Copy)]
struct Play {
    is_2d: bool,
}

/// Lets a kit offer a way of playing scenes.
pub trait RegisterPlay {
    /// Allows `"play": name` in scenes.
    fn play(&mut self, name: &'static str);

    /// As [`play`](Self::play), for a kit that draws its scenes in 2D, entities and all.
    fn play_2d(&mut self, name: &'static str);
}

impl RegisterPlay for Registry {
    fn play(&mut self, name: &'static str) {
        self.add_named(name, Play { is_2d: false });
    }

    fn play_2d(&mut self, name: &'static str) {
        self.add_named(name, Play { is_2d: true });
    }
}

impl Scene {
    /// The scene that the game is in.
    #[inline]
    pub fn present<'a>(game: &'a Game, state: &State) -> Option<&'a Self> {
        game.named(state.scene())
    }

    /// The word that names the kit by which it is played, such as `actors`.
    pub fn play(&self) -> Option<&'static str> {
        self.play.map(|play| play.name)
    }

    /// Whether its kit draws it in 2D.
    pub fn is_2d(&self) -> bool {
        self.play.is_some_and(|play| play.item.is_2d)
    }

    /// Its map. Without one the ground is flat at y = 0.
    pub fn map(&self) -> Option<&Id<Map>> {
        self.map.as_ref()
    }

    /// Where its place `name` is.
    pub fn place(&self, name: &Name) -> Option<Vec3> {
        self.places.get(name).copied()
    }

    /// Each of its places.
    pub fn places(&self) -> impl Iterator<Item = (&Name, Vec3)> {
        self.places.iter().map(|(name, &at)| (name, at))
    }

    /// The name of each of its places and first entities, and where that is written.
    pub fn written_names(&self) -> impl Iterator<Item = Located<&Name>> {
        self.written.iter().map(|(value, &at)| Located { at, value })
    }

    /// The entities that it begins with, in written order.
    pub fn first_entities(&self) -> &[Entity] {
        &self.entities
    }
}

/// The name to show for the entity `id`, who need not be present: its own, or else its archetype's.
pub fn name_of<'a>(game: &'a Game, state: &State, id: &Name) -> Option<&'a Name> {
    let scenes = || {
        Scene::present(game, state).into_iter().chain(game.all::<Scene>().map(|(_, scene)| scene))
    };
    scenes().find_map(|scene| scene.names.get(id)).or_else(|| {
        let written =
            || scenes().flat_map(|scene| &scene.entities).find(|entity| entity.id() == id);
        game.get(state.entities().get(id).or_else(written)?.arch())?.name.as_ref()
    })
}

/// Somewhere that the game can be played.
#[derive(Deserialize, JsonSchema)]
pub struct SceneSource {
    /// The kit by which it is played, such as `actors`. Without one, no play kit moves anything.
    play: Option<Located<Name>>,
    /// Its map. Without one the ground is flat at y = 0.
    map: Option<Located<Id<Map>>>,
    /// Named positions.
    #[serde(default)]
    places: IndexMap<Located<Name>, Position>,
    /// The entities that it begins with.
    #[serde(default)]
    #[schemars(length(max = Entities::MOST))]
    entities: Vec<EntitySource>,
}

#[derive(Deserialize, JsonSchema)]
struct EntitySource {
    /// Its name in documents.
    id: Located<Name>,
    /// What it is like.
    arch: Located<Id<Archetype>>,
    /// Where its feet are.
    at: Position,
    /// Which way it faces, as `[x, z]`; +z if this is left out.
    facing: Option<[crate::Metres; 2]>,
    /// The name shown with its lines, in place of its archetype's.
    name: Option<Name>,
    /// First values that differ from its archetype's.
    #[serde(default)]
    props: IndexMap<Located<Name>, Located<Value>>,
    /// Free text.
    #[serde(rename = "about")]
    _about: Option<Name>,
}

impl Document for Scene {
    const KIND: DocumentKind = DocumentKind::new("Scene", "scene.", "scenes", ".scene.json");
    type Source = SceneSource;

    fn compile(source: SceneSource, cx: &mut Compiler) -> Self {
        let mut scene = Self {
            play: source.play.and_then(|play| cx.registered(&play, "way to play")),
            map: source.map.and_then(|map| find_map(&map, cx)),
            places: NameMap::default(),
            entities: Vec::new(),
            names: NameMap::default(),
            written: NameMap::default(),
        };
        let mut taken = NameMap::default();
        for (name, position) in source.places {
            scene.places.insert(give_name(cx, &mut taken, &name, Bearer::Place), position.into());
        }
        for entity in source.entities {
            let id = give_name(cx, &mut taken, &entity.id, Bearer::Entity);
            scene.names.extend(entity.name.clone().map(|name| (id.clone(), name)));
            scene.entities.extend(entity.compile(id, cx));
        }
        scene.written = taken;
        scene
    }
}

fn find_map(id: &Located<Id<Map>>, cx: &mut Compiler) -> Option<Id<Map>> {
    if id.ends_with(".tmx") {
        let problem = Problem::error("map.unsupported", "this release does not read Tiled's files");
        cx.report(id.at, problem.fix("give the id of a Map document"));
        return None;
    }
    cx.document(id)
}

fn give_name(
    cx: &mut Compiler,
    taken: &mut NameMap<Loc>,
    name: &Located<Name>,
    bearer: Bearer,
) -> Name {
    if taken.insert(name.value.clone(), name.at).is_some() {
        let problem = Problem::error(
            "name.duplicate",
            format!("this scene has a \"{}\" already", name.value),
        );
        cx.report(name.at, problem.fix("rename one: places and entities share one set of names"));
    }
    cx.give_name(name, bearer)
}

impl EntitySource {
    fn compile(self, id: Name, cx: &mut Compiler) -> Option<Entity> {
        let arch = cx.document(&self.arch)?;
        let mut entity = Entity::new(id, (&arch, cx.game().get(&arch)?), self.at.into());
        let facing =
            self.facing.and_then(|parts| Vec2::from(parts.map(|part| part.0)).try_normalize());
        entity.facing = facing.unwrap_or(entity.facing);
        for (name, value) in self.props {
            match entity.props.get(&name).map(Value::type_of) {
                Some(wanted) if wanted != value.type_of() => {
                    cx.report(value.at, Problem::mismatch(wanted, value.type_of()))
                }
                Some(_) => _ = entity.props.set(&name, value.value),
                None => {
                    let problem = Problem::error(
                        "prop.unknown",
                        format!("{arch} has no prop \"{}\"", name.value),
                    )
                    .suggest(&name, entity.props.iter().map(|(name, _)| name));
                    cx.report(name.at, problem.fix(format!("add it to the \"props\" of {arch}")));
                }
            }
        }
        Some(entity)
    }
}
