//! Tells kits of each entity that is despawned, while its own scene is still the present one.
//!
//! A plain listener hears too late when one list of actions despawns and then travels: it would
//! forget whoever has the same id in the new scene.

use gw_sim::{Event, Game, Registry, State};

use crate::world::flow::DESPAWNED;

type Hear = fn(&Game, &mut State, &Event);

struct OnDespawn(Hear);

/// Lets a kit forget what it keeps about an entity.
pub trait RegisterDespawn {
    /// Has `hear` hear each [`DESPAWNED`] event in the scene where it happened.
    fn on_despawn(&mut self, hear: Hear);
}

impl RegisterDespawn for Registry {
    fn on_despawn(&mut self, hear: Hear) {
        self.add(OnDespawn(hear));
    }
}

pub(crate) fn register(kit: &mut Registry) {
    kit.listener(
        |_, kind| kind == DESPAWNED.key(),
        |game, state, event| {
            if !state.unheard_events().iter().any(super::travel::changes_scene) {
                tell_kits(game, state, event);
            }
        },
    );
}

/// Tells of those that the listener will not hear of until the scene has changed.
pub(super) fn tell_before_leaving(game: &Game, state: &mut State) {
    let here = state.unheard_events().rsplit(super::travel::changes_scene).next();
    let despawns = here.into_iter().flatten().filter(|event| event.is(&DESPAWNED));
    for event in despawns.cloned().collect::<Vec<_>>() {
        tell_kits(game, state, &event);
    }
}

fn tell_kits(game: &Game, state: &mut State, event: &Event) {
    game.registry().all::<OnDespawn>().iter().for_each(|it| (it.item.0)(game, state, event));
}
