//! Actors that have been thrown, by a blow or by a `push`.

use glam::{Vec2, Vec3, Vec3Swizzles};
use gw_sim::{Game, Name, State, Ticks};

use crate::arena::{Arena, FighterState, keep, stance_of};
use crate::blocks::Fighter;
use crate::carriable::{self, Carriable};
use crate::pushable::{self, Pushable};
use crate::walk::{self, Actor};

/// Each tick, it goes this fraction of the way that it has left to be thrown.
const THROW_SHARE: f32 = 0.22;
const SETTLED_M: f32 = 0.02;

/// Throws the entity `id` so far that it sets off at `velocity`. A block goes one tile instead.
pub(crate) fn begin(game: &Game, state: &mut State, id: &Name, velocity: Vec3) {
    let Some(arch) = state.entities().get(id).map(|entity| entity.arch()) else { return };
    if game.block::<Pushable>(arch).is_some() && !carriable::is_carried(state, id) {
        pushable::shove(game, state, id, velocity.xz());
    } else if game.block::<Actor>(arch).is_some()
        || game.block::<Fighter>(arch).is_some()
        || game.block::<Carriable>(arch).is_some()
    {
        if carriable::is_carried(state, id) {
            carriable::put_down(game, state);
        }
        let thrown = velocity.xz() * Ticks(1).secs() / THROW_SHARE;
        keep(state, id, FighterState { thrown, ..stance_of(state, id) });
        if velocity.y > 0.0 {
            crate::fall::launch(state, id, velocity.y);
        }
    }
}

/// Takes a tick's share of `thrown`, and gives what is left.
pub(crate) fn slide(
    game: &Game,
    state: &mut State,
    id: &Name,
    actor: &Actor,
    thrown: Vec2,
) -> Vec2 {
    let step = thrown * THROW_SHARE;
    walk::shift(game, state, id, actor, step);
    Some(thrown - step).filter(|left| left.length() > SETTLED_M).unwrap_or_default()
}

/// Slides those that are no fighters. A fighter slides in its turn.
pub(crate) fn step(game: &Game, state: &mut State) {
    let stances = Arena::of(state).into_iter().flat_map(|arena| &arena.stances);
    let thrown = stances.filter(|(_, stance)| stance.thrown != Vec2::ZERO).filter_map(|(id, _)| {
        let entity = state.entities().get(id)?;
        game.block_of::<Fighter>(entity).is_none().then(|| (id.clone(), Actor::of(game, entity)))
    });
    for (id, actor) in thrown.collect::<Vec<_>>() {
        let stance = stance_of(state, &id);
        let thrown = slide(game, state, &id, actor, stance.thrown);
        keep(state, &id, FighterState { thrown, ..stance });
    }
}
