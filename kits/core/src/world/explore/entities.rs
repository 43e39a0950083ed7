//! The facts of vars and entities.

use glam::{Vec3, Vec3Swizzles};
use gw_sim::{Digest, Entity, Fact, FactKind, Game, Name, Registry, State, Usage, Value};

use super::{Exploring, FactList, POSITION, RegisterExplore, copy_member, in_scene, is_heard};
use crate::world::flow::{SPAWNED, about};
use crate::world::hooks;
use crate::world::interact::is_carried;
use crate::world::map::ground::Ground;
use crate::world::scene::Scene;

const UNVISITED: FactKind = FactKind::new("first visit");
/// Positions that round alike to this are the same.
const GRAIN_M: f32 = 0.25;
/// A follower that is just where the player is goes along. One that only happens to be there is put this far off.
pub const OFF_HEEL: Vec3 = Vec3::new(0.001, 0.0, 0.0);

pub(super) fn register(kit: &mut Registry) {
    kit.facts(FactKind::VAR, list_vars, copy_var);
    kit.facts(FactKind::ENTITY, list_entities, copy_entity);
    kit.facts(POSITION, list_positions, copy_position);
    kit.facts(FactKind::PROP, list_props, copy_prop);
    kit.facts(UNVISITED, list_unvisited, |_, fact, from, to| {
        let from = from.row::<Exploring>().cloned().unwrap_or_default();
        copy_member(fact, &from.unvisited, &mut to.row_mut::<Exploring>().unvisited);
    });
}

/// The value of the [`POSITION`] of an entity that goes wherever the player does.
pub fn with_player() -> Digest {
    Digest::of("with the player")
}

/// Whether `entity`, of the present scene, goes wherever the player does.
pub fn is_along(game: &Game, state: &State, entity: &Entity) -> bool {
    let hooks = hooks::of(game, state);
    hooks.is_companion(game, state, entity)
        && (is_at_heel(state, entity) || !hooks.is_lured(game, state, entity))
}

/// Whether `entity` is the player or, as a follower is in a search, just where the player is.
pub fn is_at_heel(state: &State, entity: &Entity) -> bool {
    state.entities().player().is_some_and(|player| player.pos.xz() == entity.pos.xz())
}

fn follows(game: &Game, state: &State, entity: &Entity) -> bool {
    is_along(game, state, entity) && !is_carried(game, state, entity.id())
}

/// Puts the player `at`, with those who follow.
pub(crate) fn put_player(game: &Game, state: &mut State, at: Vec3) {
    let goes = |it: &&Entity| it.is_player() || follows(game, state, it);
    let all = || Vec::from_iter(state.entities().iter().filter(goes).map(|it| it.id().clone()));
    for id in state.unnoted(all) {
        state.entities_mut().get_mut(&id).into_iter().for_each(|entity| entity.pos = at);
    }
}

/// Puts every scene's entities in it before play begins, so that to visit a scene changes nothing.
/// Otherwise each set of visited scenes would be another state.
pub(crate) fn populate(game: &Game, state: &mut State) {
    let start = state.scene().clone();
    for (id, scene) in game.all::<Scene>().filter(|(id, _)| *id.name() != start) {
        in_scene(state, &id, |state| {
            for mut entity in scene.first_entities().iter().cloned() {
                entity.pos = Ground::of(game, state).lift(entity.pos);
                state.add_entity(entity);
            }
        });
        if is_heard(game, SPAWNED.key()) {
            state.row_mut::<Exploring>().unvisited.insert(id.name().clone());
        }
    }
}

/// Raises what a first visit to the present scene would, had it not been [populated](populate).
pub(crate) fn visit(game: &Game, state: &mut State) {
    let id = state.scene().clone();
    state.note(Usage::Read, || UNVISITED.of(&id));
    if state.row_mut::<Exploring>().unvisited.remove(&id) {
        let first = Scene::present(game, state).into_iter().flat_map(Scene::first_entities);
        first.for_each(|entity| state.raise(about(&SPAWNED, entity)));
    }
}

fn list_unvisited(_: &Game, state: &State, list: &mut FactList<'_>) {
    let scenes = state.row().into_iter().flat_map(|it: &Exploring| &it.unvisited);
    scenes.for_each(|scene| list(UNVISITED.of(scene), Digest::of(())));
}

fn list_vars(game: &Game, state: &State, list: &mut FactList<'_>) {
    for (name, var, first) in game.vars() {
        list(FactKind::VAR.of(name), Digest::of_value(state.var(var).unwrap_or(first)));
    }
}

fn copy_var(game: &Game, fact: &Fact, from: &State, to: &mut State) {
    for (_, var, first) in game.vars().filter(|(name, ..)| Some(*name) == fact.id.as_ref()) {
        to.set_var(var, from.var(var).unwrap_or(first).clone());
    }
}

/// Every scene's entities but its player, each with its scene.
pub(crate) fn others(state: &State) -> impl Iterator<Item = (&Name, &Entity)> {
    let scenes = state.visited_scenes().filter_map(|id| Some((id, state.entities_of(id)?)));
    scenes.flat_map(|(scene, entities)| {
        let player = entities.player().map(Entity::id);
        entities.iter().filter(move |it| Some(it.id()) != player).map(move |it| (scene, it))
    })
}

/// The entity that `fact` is about, as it is in `state`.
pub fn entity_of<'a>(fact: &Fact, state: &'a State) -> Option<&'a Entity> {
    match (&fact.scene, &fact.id) {
        (Some(scene), Some(id)) => state.entities_of(scene)?.get(id),
        _ => state.entities().player(),
    }
}

fn edit(fact: &Fact, state: &mut State, change: impl FnOnce(&mut Entity)) -> Option<()> {
    let id = entity_of(fact, state)?.id().clone();
    let scene = fact.scene.as_ref().unwrap_or(state.scene()).clone();
    in_scene(state, &scene, |state| state.entities_mut().get_mut(&id).map(change))
}

fn list_entities(_: &Game, state: &State, list: &mut FactList<'_>) {
    for (scene, entity) in others(state) {
        let arch = Digest::of_value(&Value::Text(entity.arch().name().clone()));
        list(FactKind::ENTITY.of(entity.id()).within(scene), arch);
    }
}

/// One that takes another's place keeps what they have in common, since only what differs is copied.
fn copy_entity(_: &Game, fact: &Fact, from: &State, to: &mut State) {
    let Some((scene, id)) = fact.scene.as_ref().zip(fact.id.as_ref()) else { return };
    in_scene(to, scene, |to| {
        let old = to.remove_entity(id);
        let Some(mut new) = entity_of(fact, from).cloned() else { return };
        if let Some(old) = old {
            new.pos = old.pos;
            old.props.iter().for_each(|(name, value)| _ = new.props.set(name, value.clone()));
        }
        to.add_entity(new);
    });
}

fn list_positions(game: &Game, state: &State, list: &mut FactList<'_>) {
    for (scene, entity) in others(state) {
        let is_along = scene == state.scene() && is_along(game, state, entity);
        let place =
            || Digest::of(((entity.pos / GRAIN_M).round().as_ivec3(), entity.arch().name()));
        list(
            POSITION.of(entity.id()).within(scene),
            if is_along { with_player() } else { place() },
        );
    }
}

fn copy_position(game: &Game, fact: &Fact, from: &State, to: &mut State) {
    let Some(old) = entity_of(fact, from) else { return };
    let follows = fact.scene.as_ref() == Some(from.scene()) && follows(game, from, old);
    let at = match to.entities().player() {
        Some(player) if follows => player.pos,
        _ if is_at_heel(to, old) => old.pos + OFF_HEEL,
        _ => old.pos,
    };
    edit(fact, to, |entity| entity.pos = at);
}

fn list_props(_: &Game, state: &State, list: &mut FactList<'_>) {
    let player = state.entities().player().map(|it| (FactKind::PROP.whole(), it));
    let others = others(state).map(|(scene, it)| (FactKind::PROP.of(it.id()).within(scene), it));
    for (fact, entity) in player.into_iter().chain(others) {
        entity
            .props
            .iter()
            .for_each(|(name, value)| list(fact.part(name), Digest::of_value(value)));
    }
}

fn copy_prop(_: &Game, fact: &Fact, from: &State, to: &mut State) {
    let Some(prop) = &fact.part else { return };
    let value = entity_of(fact, from).and_then(|entity| entity.props.get(prop));
    value.and_then(|value| edit(fact, to, |entity| _ = entity.props.set(prop, value.clone())));
}
