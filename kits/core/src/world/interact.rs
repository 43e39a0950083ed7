//! The player's `interact`, and what is near enough for it.

use glam::Vec3;
use gw_sim::{Archetype, Entity, Game, Name, State};

use crate::world::control::INTERACT;
use crate::world::flow::about;
use crate::world::hooks;
use crate::world::scene::Scene;

gw_sim::events! {
    /// The player pressed `interact` near a usable entity, which is `self`; `target` is the player.
    pub const USED = "entity.used" (entity: Name, arch: Name);
}

/// How near the player must be to use something, in metres.
pub const USE_REACH_M: f32 = 2.0;

/// What `interact` would use now: the nearest entity that can be used, or of two the first by id.
pub fn within_reach<'a>(game: &Game, state: &'a State) -> Option<&'a Entity> {
    let distance = distance_from_player(game, state)?;
    let near = state.entities().iter().filter(|entity| distance(entity) <= USE_REACH_M);
    near.filter(|entity| can_use(game, state, entity))
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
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

fn distance_from_player(game: &Game, state: &State) -> Option<impl Fn(&Entity) -> f32 + use<>> {
    let at = state.entities().player()?.pos;
    let axes = if Scene::present(game, state)?.is_2d() { Vec3::ONE.with_z(0.0) } else { Vec3::ONE };
    Some(move |entity: &Entity| ((entity.pos - at) * axes).length())
}

pub(crate) fn has_usables(game: &Game) -> bool {
    game.all::<Archetype>().any(|(_, archetype)| archetype.usable)
}

pub(crate) fn step(game: &Game, state: &mut State) {
    if state.controls().is_pressed(INTERACT)
        && let Some(entity) = within_reach(game, state)
    {
        let player = state.entities().player().map(|player| player.id().clone());
        state.raise(about(&USED, entity).towards(player));
        state.controls_mut().spend_presses();
    }
}
