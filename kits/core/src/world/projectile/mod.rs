//! Projectiles: entities that fly by themselves, in the scenes of any play kit.
//!
//! The kit says [through its hooks](crate::PlayHooks) where its walls are, who can be hit, and what a
//! hit does. Nothing flies while the player has no control.

mod flight;
pub(crate) mod shoot;

use std::collections::BTreeMap;

use glam::{Vec3, Vec3Swizzles};
use gw_sim::{
    Archetype, Entity, Event, Game, IdKind, Name, PlainBlock, PlainRow, Registry, Secs, Stage,
    State, Ticks,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::world::control::has_control;
use crate::world::despawns::RegisterDespawn;
use crate::world::flow::{SPAWNED, about, despawn};
use crate::world::hit::{Hurtbox, Shootable, Side};
use crate::world::scene::Scene;

gw_sim::events! {
    /// A projectile has set off. `target` shot it, if anyone did.
    pub const PROJECTILE_FIRED = "projectile.fired" (entity: Name, arch: Name);
    /// An entity, which is `self`, has been hit by a projectile of the archetype `projectile`. `target` shot it.
    pub const PROJECTILE_HIT = "projectile.hit" (entity: Name, arch: Name, projectile: Name);
    /// A projectile has been sent back by `target`.
    pub const PROJECTILE_REFLECTED = "projectile.reflected" (entity: Name, arch: Name);
    /// A projectile is gone. The `cause` is `hit`, `blocked`, `wall` or `time`.
    pub const PROJECTILE_ENDED = "projectile.ended" (entity: Name, arch: Name, cause: Name);
}

/// How many may fly at once. One more ends the oldest.
const MAX_FLYING: usize = 512;
const MAX_SPEED: f32 = 1000.0;

pub(crate) fn register(kit: &mut Registry) {
    const ARCHETYPE: IdKind = IdKind::of::<Archetype>();
    kit.block::<Projectile>("projectile");
    kit.block::<Shootable>("shootable");
    kit.action::<shoot::Shoot>("shoot");
    kit.check(shoot::check_archetypes);
    [&PROJECTILE_FIRED, &PROJECTILE_REFLECTED].into_iter().for_each(|event| kit.event(event));
    [&PROJECTILE_HIT, &PROJECTILE_ENDED].into_iter().for_each(|event| kit.event(event));
    kit.ids_in(&PROJECTILE_HIT, "projectile", &[ARCHETYPE]);
    kit.row::<Flights>();
    kit.system(Stage::AfterPlay, flight::step)
        .when(|state| has_control(state) && !state.is_explored())
        .needed_if(has_projectiles);
    kit.listener(|game, kind| kind == SPAWNED.key() && has_projectiles(game), launch_spawned);
    kit.on_despawn(|_, state, event| event.this.iter().for_each(|id| forget(state, id)));
}

/// Has it fly, from a `shoot` action or the way that it is spawned facing. Its position is its middle.
#[derive(Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Projectile {
    /// In metres a second.
    #[schemars(range(min = 0, max = 1000))]
    speed: f32,
    /// How fast it is pulled down, in metres a second a second. An aimed one is lobbed to make up for it.
    #[schemars(range(min = 0, max = 1000))]
    gravity: f32,
    /// How near it must come to an entity to hit it, in metres.
    #[schemars(range(min = 0, max = 16))]
    pub radius: f32,
    /// How long it flies if it meets nothing. The default is 3.
    secs: Secs,
    /// How much health it takes.
    #[schemars(range(min = 0, max = 1_000_000))]
    damage: f64,
    /// A factor on how far it throws what it hits.
    #[schemars(range(min = 0, max = 10))]
    knock_back: f32,
}

impl Default for Projectile {
    fn default() -> Self {
        Self {
            speed: 8.0,
            gravity: 0.0,
            radius: 0.2,
            secs: Secs(3.0),
            damage: 1.0,
            knock_back: 1.0,
        }
    }
}

impl PlainBlock for Projectile {
    type Of = Archetype;
}

impl Projectile {
    /// The velocity at which it comes to `offset` from where it sets off, unless it is there.
    fn aimed(&self, offset: Vec3) -> Option<Vec3> {
        let velocity = offset.try_normalize()? * self.speed;
        let secs = if self.speed > 0.0 { offset.length() / self.speed } else { 0.0 };
        Some(velocity + Vec3::Y * (self.gravity * secs / 2.0).min(MAX_SPEED))
    }
}

/// What a projectile remembers. Its position is the entity's own.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Flight {
    pub velocity: Vec3,
    pub side: Side,
    shooter: Option<Name>,
    age: Ticks,
    /// Where it set off, for as long as it may still be leaving a wall that it was set in.
    muzzle: Option<Vec3>,
}

/// The present scene's projectiles. None is left behind in another.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub(crate) struct Flights(BTreeMap<Name, Flight>);

impl PlainRow for Flights {
    const NAME: &str = "projectiles";
}

pub(crate) fn flights(state: &State) -> impl Iterator<Item = (&Name, &Flight)> {
    state.row::<Flights>().into_iter().flat_map(|flights| &flights.0)
}

fn flight_of<'a>(state: &'a State, id: &Name) -> Option<&'a Flight> {
    state.row::<Flights>()?.0.get(id)
}

/// The id and the side of each projectile that is flying.
pub fn projectiles(state: &State) -> impl Iterator<Item = (&Name, Side)> {
    flights(state).map(|(id, flight)| (id, flight.side))
}

/// Whether `entity` is a projectile.
pub fn is_projectile(game: &Game, entity: &Entity) -> bool {
    game.block_of::<Projectile>(entity).is_some()
}

/// Sends the projectile `id` back at whoever shot it, or else the way that it came, as a shot of `by`'s.
pub fn reflect(game: &Game, state: &mut State, id: &Name, by: &Name) -> Option<()> {
    let (entity, flight) = (state.entities().get(id)?, flight_of(state, id)?);
    let projectile = game.block_of::<Projectile>(entity)?;
    let shooter = flight.shooter.as_ref().and_then(|id| state.entities().get(id));
    let offset = shooter.map(|shooter| middle_of(game, state, shooter) - entity.pos);
    let aimed = offset.and_then(|offset| projectile.aimed(Axes::of(game, state).flatten(offset)));
    let (velocity, side) = (aimed.unwrap_or(-flight.velocity), Side::of(state, by));
    state.raise(about(&PROJECTILE_REFLECTED, entity).towards(by.clone()));
    set_off(state, id, velocity, side, Some(by.clone()))
}

/// Where shots leave `entity` from, and are aimed at.
fn middle_of(game: &Game, state: &State, entity: &Entity) -> Vec3 {
    let hurtbox = Hurtbox::of(game, state, entity);
    entity.pos + Vec3::Y * hurtbox.map_or(Hurtbox::USUAL_HEIGHT_M, |it| it.height_m) / 2.0
}

/// The directions that a scene has.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Axes {
    /// Across and up: z is ignored.
    Side,
    Ground,
}

impl Axes {
    pub fn of(game: &Game, state: &State) -> Self {
        if Scene::present(game, state).is_some_and(Scene::is_2d) {
            Self::Side
        } else {
            Self::Ground
        }
    }

    pub fn flatten(self, way: Vec3) -> Vec3 {
        if self == Self::Side { way.with_z(0.0) } else { way }
    }

    /// The way that `entity` is seen to face.
    pub fn ahead_of(self, entity: &Entity) -> Vec3 {
        match self {
            Self::Side => Vec3::X * if entity.facing.x < 0.0 { -1.0 } else { 1.0 },
            Self::Ground => Vec3::new(entity.facing.x, 0.0, entity.facing.y).normalize_or(Vec3::Z),
        }
    }
}

fn has_projectiles(game: &Game) -> bool {
    game.all::<Archetype>().any(|(id, _)| game.block::<Projectile>(&id).is_some())
}

/// One that a scene or a `spawn` has put there flies the way that it faces, and is a foe's.
fn launch_spawned(game: &Game, state: &mut State, event: &Event) {
    if let Some(id) = event.this.as_ref().filter(|id| flight_of(state, id).is_none())
        && let Some(entity) = state.entities().get(id)
        && let Some(projectile) = game.block_of::<Projectile>(entity)
    {
        let velocity = Axes::of(game, state).ahead_of(entity) * projectile.speed;
        launch(state, id, velocity, Side::Foes, None);
    }
}

/// Sets the new entity `id` flying.
fn launch(state: &mut State, id: &Name, velocity: Vec3, side: Side, shooter: Option<Name>) {
    if state.row::<Flights>().is_some_and(|flights| flights.0.len() >= MAX_FLYING) {
        let oldest = flights(state).max_by_key(|(_, flight)| flight.age).map(|(id, _)| id.clone());
        oldest.iter().for_each(|oldest| flight::end(state, oldest, flight::End::Time));
    }
    let Some(event) = state.entities().get(id).map(|it| about(&PROJECTILE_FIRED, it)) else {
        return;
    };
    state.raise(event.towards(shooter.clone()));
    set_off(state, id, velocity, side, shooter);
}

fn set_off(
    state: &mut State,
    id: &Name,
    velocity: Vec3,
    side: Side,
    shooter: Option<Name>,
) -> Option<()> {
    let (Flights(flights), entities) = state.row_and_entities_mut();
    let entity = entities.get_mut(id)?;
    entity.facing = velocity.xz().normalize_or(entity.facing);
    let muzzle = Some(entity.pos);
    flights.insert(id.clone(), Flight { velocity, side, shooter, age: Ticks(0), muzzle });
    Some(())
}

fn forget(state: &mut State, id: &Name) {
    if flight_of(state, id).is_some() {
        state.row_mut::<Flights>().0.remove(id);
    }
}

/// Nothing is left hanging in a doorway for a player who comes back.
pub(super) fn clear_before_leaving(game: &Game, state: &mut State) {
    let shots = state.entities().iter().filter(|entity| is_projectile(game, entity));
    for id in shots.map(|entity| entity.id().clone()).collect::<Vec<_>>() {
        despawn(state, &id);
    }
}
