//! Who is offered an event: its `self`, and those whose present state waits for it.
//!
//! So a crowd in which each hears its own events takes time in proportion to its size.

use gw_sim::{Entity, Event, EventKey, Game, Name, State};

use super::mode_of;

/// The audience of each kind of event that has been heard on this turn.
#[derive(Clone, Default)]
pub(super) struct Audiences(Vec<Audience>);

#[derive(Clone)]
struct Audience {
    topic: Topic,
    /// The scene in which `members` were listed. It is `None` between turns.
    scene: Option<Name>,
    /// Sorted. Some may have stopped listening since they were listed.
    members: Vec<Name>,
}

#[derive(Clone, Copy, PartialEq)]
struct Topic {
    kind: EventKey,
    /// An event with no `self` is everyone's own.
    is_everyones: bool,
}

impl Topic {
    fn interests(self, game: &Game, state: &State, entity: &Entity) -> bool {
        mode_of(game, state, entity)
            .is_some_and(|mode| mode.hearing(Some(self.kind), self.is_everyones).next().is_some())
    }
}

impl Audiences {
    /// The entities that may have a transition for `event`, by id.
    pub fn of<'a>(
        &'a mut self,
        game: &Game,
        state: &'a State,
        event: &'a Event,
    ) -> impl Iterator<Item = &'a Entity> + use<'a> {
        let topic = Topic { kind: event.key(), is_everyones: event.this.is_none() };
        let index = self.0.iter().position(|known| known.topic == topic).unwrap_or_else(|| {
            self.0.push(Audience { topic, scene: None, members: Vec::new() });
            self.0.len() - 1
        });
        let (Audience { scene, members, .. }, entities) = (&mut self.0[index], state.entities());
        let listens = |entity: &&Entity| topic.interests(game, state, entity);
        if scene.as_ref() == Some(state.scene()) {
            members.retain(|id| entities.get(id).filter(listens).is_some());
        } else {
            *scene = Some(state.scene().clone());
            members.clear();
            members.extend(entities.iter().filter(listens).map(|entity| entity.id().clone()));
        }
        event.this.iter().for_each(|id| join(members, id));
        members.iter().filter_map(|id| entities.get(id))
    }

    /// Takes note that the entity `id` has entered a state.
    pub fn admit(&mut self, game: &Game, state: &State, id: &Name) {
        let Some(entity) = state.entities().get(id) else { return };
        for audience in self.0.iter_mut().filter(|audience| audience.scene.is_some()) {
            if audience.topic.interests(game, state, entity) {
                join(&mut audience.members, id);
            }
        }
    }

    /// Ends the turn.
    pub fn clear(&mut self) {
        for audience in &mut self.0 {
            audience.scene = None;
            audience.members.clear();
        }
    }
}

fn join(members: &mut Vec<Name>, id: &Name) {
    if let Err(index) = members.binary_search(id) {
        members.insert(index, id.clone());
    }
}
