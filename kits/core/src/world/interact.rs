//! The player's `interact`, and what is near enough for it.

use glam::{Vec2, Vec3, Vec3Swizzles};
use gw_sim::{Archetype, Entity, FactKind, Game, Name, State, Usage};

use crate::world::control::{INTERACT, JUMP};
use crate::world::explore::Exploring;
use crate::world::flow::about;
use crate::world::hooks;
use crate::world::map::detour::Obstacle;
use crate::world::scene::Scene;

gw_sim::events! {
    /// The player pressed `interact` near a usable entity, which is `self`; `target` is the player.
    pub const USED = "entity.used" (entity: Name, arch: Name);
}

/// How near the player must be to use something, in metres.
pub const USE_REACH_M: f32 = 2.0;

/// What `interact` would use now: the nearest entity that can be used, or of two the first by id.
///
/// What the player carries comes after all that, and a follower last, since those are always near.
pub fn within_reach<'a>(game: &Game, state: &'a State) -> Option<&'a Entity> {
    if state.is_explored() {
        let id = Exploring::beside(state)?;
        state.note_about(Usage::Read, FactKind::ENTITY, id);
        return state.entities().get(id);
    }
    let rank = |entity: &Entity| {
        let hooks = hooks::of(game, state);
        hooks.is_companion(game, state, entity).then(|| !hooks.is_carried(state, entity.id()))
    };
    let best =
        usables(game, state).min_by(|a, b| rank(a.0).cmp(&rank(b.0)).then(a.1.total_cmp(&b.1)));
    best.map(|(entity, _)| entity)
}

/// Whether `interact` would use anything. An expression asks this, and not which: the choice
/// reads conditions, and one of those may be that very expression.
pub(crate) fn is_any_within_reach(game: &Game, state: &State) -> bool {
    match state.is_explored() {
        true => Exploring::beside(state).is_some(),
        false => usables(game, state).next().is_some(),
    }
}

/// Each entity that is near enough and can be used, with its distance.
fn usables<'a>(game: &Game, state: &'a State) -> impl Iterator<Item = (&'a Entity, f32)> {
    let near = distance_from_player(game, state)
        .into_iter()
        .flat_map(|distance| state.entities().iter().map(move |entity| (entity, distance(entity))));
    near.filter(move |&(entity, far_m)| far_m <= USE_REACH_M && can_use(game, state, entity))
}

/// Whether `thing` is usable, and the player could use it if it were near enough.
pub fn can_use(game: &Game, state: &State, thing: &Entity) -> bool {
    let player = state.entities().player().filter(|player| player.id() != thing.id());
    game.get(thing.arch()).is_some_and(|arch| arch.usable)
        && player.is_some_and(|player| {
            let hooks = hooks::of(game, state);
            !hooks.is_player_down(game, state) && hooks.can_use(game, state, player, thing)
        })
}

/// Whether the player carries the entity `id`.
pub fn is_carried(game: &Game, state: &State, id: &Name) -> bool {
    hooks::of(game, state).is_carried(state, id)
}

/// A box that is an obstacle, such as a shut gate, is as near as its nearest side.
fn distance_from_player(game: &Game, state: &State) -> Option<impl Fn(&Entity) -> f32 + use<>> {
    let at = state.entities().player()?.pos;
    let axes = if Scene::present(game, state)?.is_2d() { Vec3::ONE.with_z(0.0) } else { Vec3::ONE };
    let mut boxes = Obstacle::all(game, state);
    boxes.retain(|it| it.shape.half != Vec2::ZERO && it.shape.distance_m(at.xz()) <= USE_REACH_M);
    Some(move |entity: &Entity| {
        let own = boxes.iter().find(|it| it.id == *entity.id());
        let near = own.map_or(entity.pos.xz(), |it| it.shape.nearest(at.xz()));
        ((Vec3::new(near.x, entity.pos.y, near.y) - at) * axes).length()
    })
}

pub(crate) fn has_usables(game: &Game) -> bool {
    game.all::<Archetype>().any(|(_, archetype)| archetype.usable)
}

/// A pad has one button for `jump` and `interact`, and a follower is always near. So a player who
/// presses it on the move means to jump or dodge, and not to talk.
fn is_leap_past_a_follower(game: &Game, state: &State, nearest: &Entity) -> bool {
    let (controls, hooks) = (state.controls(), hooks::of(game, state));
    controls.is_pressed(JUMP)
        && controls.steering() != Vec2::ZERO
        && hooks.is_companion(game, state, nearest)
        && !hooks.is_carried(state, nearest.id())
}

pub(crate) fn step(game: &Game, state: &mut State) {
    if state.controls().is_pressed(INTERACT)
        && let Some(entity) = within_reach(game, state)
        && !is_leap_past_a_follower(game, state, entity)
    {
        let player = state.entities().player().map(|player| player.id().clone());
        state.raise(about(&USED, entity).towards(player));
        state.controls_mut().spend_presses();
    }
}
