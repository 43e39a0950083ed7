//! The player's walk, and how any actor gets over the ground.

use glam::{Vec2, Vec3, Vec3Swizzles};
use gw_core::Ground;
use gw_sim::{Archetype, Entity, Game, Id, Name, PlainBlock, State, Ticks};
use schemars::JsonSchema;
use serde::Deserialize;

/// Something that walks on the ground.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Actor {
    /// Its speed with the stick pushed all the way, in metres a second.
    #[schemars(range(min = 0, max = 1000))]
    pub speed: f32,
    /// How near it comes to whatever blocks it, in metres.
    #[schemars(range(min = 0, max = 100))]
    pub radius: f32,
    /// Whether it blocks other actors.
    solid: bool,
}

impl Default for Actor {
    fn default() -> Self {
        Self { speed: 4.0, radius: 0.3, solid: false }
    }
}

impl PlainBlock for Actor {
    type Of = Archetype;
}

/// Whether an archetype walks of its own accord, if it can walk at all.
pub(crate) fn roams(game: &Game, id: &Id<Archetype>) -> Option<bool> {
    game.block::<Actor>(id).filter(|actor| actor.speed > 0.0)?;
    Some(game.block::<crate::blocks::Brain>(id).is_some())
}

/// How near `walker` comes to whatever blocks it.
pub(crate) fn radius_m(game: &Game, walker: &Entity) -> f32 {
    game.block::<Actor>(walker.arch()).copied().unwrap_or_default().radius
}

/// The way that the player steers, along the ground, with a length of at most 1.
pub(crate) fn heading(state: &State) -> Vec2 {
    // Up on the stick is away from the camera, which looks towards -z.
    state.controls().steering() * Vec2::new(1.0, -1.0)
}

pub(crate) fn step(game: &Game, state: &mut State) {
    let heading = heading(state);
    let Some(facing) = heading.try_normalize() else { return };
    let Some(player) = state.entities().player() else { return };
    let Some(actor) = game.block::<Actor>(player.arch()) else { return };

    let id = player.id().clone();
    shift(game, state, &id, actor, heading * actor.speed * Ticks(1).secs());
    if let Some(player) = state.entities_mut().get_mut(&id) {
        player.facing = facing;
    }
}

/// Moves the entity `id` by as much of `step` as the ground and solid actors allow.
pub(crate) fn shift(game: &Game, state: &mut State, id: &Name, actor: &Actor, step: Vec2) {
    let Some(walker) = state.entities().get(id).filter(|_| step != Vec2::ZERO) else { return };
    let step = round_others(game, state, walker, actor, step);
    let to =
        Ground::of(game, state).slide(walker.pos, Vec3::new(step.x, 0.0, step.y), actor.radius);
    let can_go = to.is_finite() && !is_wedged(game, state, walker, actor, to.xz());
    if let Some(walker) = state.entities_mut().get_mut(id).filter(|_| can_go) {
        walker.pos = to;
    }
}

/// `step`, less the part of it that leads into a solid actor. Nobody is ever pushed: a walker whom
/// a Timeline has put inside another can only go out.
fn round_others(
    game: &Game,
    state: &State,
    walker: &Entity,
    actor: &Actor,
    mut step: Vec2,
) -> Vec2 {
    for (at, radius_m) in solids(game, state, walker, actor.radius + step.length()) {
        let (towards, distance) = (at - walker.pos.xz()).normalize_and_length();
        let room = (distance - radius_m - actor.radius).max(0.0);
        if distance > 0.0 {
            step -= towards * (step.dot(towards) - room).max(0.0);
        }
    }
    step
}

/// Whether going `to` would take the walker into a solid actor, as sliding off its neighbour can.
fn is_wedged(game: &Game, state: &State, walker: &Entity, actor: &Actor, to: Vec2) -> bool {
    const ROUNDING_M: f32 = 0.01;
    solids(game, state, walker, actor.radius + to.distance(walker.pos.xz())).any(
        |(at, radius_m)| {
            to.distance(at)
                < (radius_m + actor.radius - ROUNDING_M).min(walker.pos.xz().distance(at))
        },
    )
}

/// Where each solid actor stands that `walker` could touch within `reach_m`, and its radius.
fn solids(
    game: &Game,
    state: &State,
    walker: &Entity,
    reach_m: f32,
) -> impl Iterator<Item = (Vec2, f32)> {
    let far_m = reach_m + game.index().map_or(0.0, |&MaxRadius(radius_m)| radius_m);
    let is_near =
        move |other: &&Entity| other.pos.xz().distance_squared(walker.pos.xz()) <= far_m * far_m;
    state.entities().iter().filter(is_near).filter_map(move |other| {
        let actor = game.block::<Actor>(other.arch())?;
        (actor.solid && other.id() != walker.id()).then(|| (other.pos.xz(), actor.radius))
    })
}

/// The greatest radius of any actor, so that most can be ruled out by distance alone.
pub(crate) struct MaxRadius(f32);

impl MaxRadius {
    pub fn index(game: &Game) -> Self {
        let actors = game.all::<Archetype>().filter_map(|(id, _)| game.block::<Actor>(&id));
        Self(actors.map(|actor| actor.radius).fold(0.0, f32::max))
    }
}
