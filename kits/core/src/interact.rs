//! The player's `interact`, and what is near enough for it.

use gw_sim::{Archetype, Entity, Game, InputAction, Name, State};

use crate::flow::about;

gw_sim::events! {
    /// The player pressed `interact` near a usable entity, which is `self`; `target` is the player.
    pub const USED = "entity.used" (entity: Name, arch: Name);
}

const REACH_M: f32 = 2.0;

/// What `interact` would use now: the nearest usable entity within reach, or of two the first by id.
pub fn within_reach<'a>(game: &Game, state: &'a State) -> Option<&'a Entity> {
    let player = state.entities().player()?;
    let distance = |entity: &Entity| entity.pos.distance(player.pos);
    let near = state
        .entities()
        .iter()
        .filter(|entity| entity.id() != player.id() && distance(entity) <= REACH_M);
    near.filter(|entity| game.get(entity.arch()).is_some_and(|arch| arch.usable))
        .min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

pub(crate) fn has_usables(game: &Game) -> bool {
    game.all::<Archetype>().any(|(_, archetype)| archetype.usable)
}

pub(crate) fn step(game: &Game, state: &mut State) {
    if state.controls().is_pressed(InputAction::INTERACT)
        && let Some(entity) = within_reach(game, state)
    {
        let player = state.entities().player().map(|player| player.id().clone());
        state.raise(about(&USED, entity).towards(player));
        state.controls_mut().spend_presses();
    }
}
