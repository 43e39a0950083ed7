//! State machines, as `gw explore` sees them.

use gw_sim::{Cause, Digest, Entity, Event, EventKey, Fact, FactKind, FactRef, Game, State, Usage};

use super::document::{Machine, Transition};
use super::row::{Change, Machines};
use super::{STATE_ENTERED, machine_of};
use crate::world::explore::entities::others;
use crate::world::explore::{FactList, is_heard};

/// Which state an entity's machine is in.
pub const STATE: FactKind = FactKind::new("state");
/// Has no value, and is written by an event that machines may hear though it is not their own.
const OVERHEARD: FactKind = FactKind::new("overheard");

/// Each scene has its own state even for the player.
pub(super) fn fact<'a>(state: &'a State, id: &'a gw_sim::Name) -> FactRef<'a> {
    STATE.of(id).within(state.scene())
}

pub(super) fn list(_: &Game, state: &State, list: &mut FactList<'_>) {
    for (scene, states) in state.row().into_iter().flat_map(|it: &Machines| &it.states) {
        states.iter().for_each(|(id, mode)| list(STATE.of(id).within(scene), Digest::of(mode)));
    }
}

pub(super) fn copy(_: &Game, fact: &Fact, from: &State, to: &mut State) {
    let Some((scene, id)) = fact.scene.clone().zip(fact.id.clone()) else { return };
    let mode = from.row().and_then(|it: &Machines| it.states.get(&scene)?.get(&id).cloned());
    let states = to.row_mut::<Machines>().states.entry(scene).or_default();
    states.remove(&id);
    states.extend(mode.map(|mode| (id, mode)));
}

impl Machine {
    fn transitions(&self) -> impl Iterator<Item = &Transition> {
        self.states.values().flat_map(|mode| &mode.transitions)
    }

    fn begins_quietly(&self, game: &Game) -> bool {
        self.states.get(&self.initial).is_some_and(|mode| mode.enter.count() == 0)
            && !is_heard(game, STATE_ENTERED.key())
    }
}

/// Begins, in every scene, the machines whose beginning does nothing.
pub(crate) fn begin_quiet_ones(game: &Game, state: &mut State) {
    let begun = others(state).filter_map(|(scene, entity)| {
        let machine = machine_of(game, entity).filter(|it| it.begins_quietly(game))?;
        Some((scene.clone(), entity.id().clone(), machine.initial.clone()))
    });
    for (scene, id, mode) in Vec::from_iter(begun) {
        state.row_mut::<Machines>().states.entry(scene).or_default().insert(id, mode);
    }
}

fn overheard(game: &Game, key: EventKey) -> FactRef<'_> {
    game.event_type(key).map_or(OVERHEARD.whole(), |event| OVERHEARD.of(&event.name))
}

/// What `ask` gives, which is the entity's transition that waits for no event.
pub(super) fn poll(
    game: &Game,
    state: &State,
    entity: &Entity,
    ask: impl FnOnce() -> Option<Change>,
) -> Option<Change> {
    let machine = machine_of(game, entity)?;
    state.poll(
        || state.fact_about(FactKind::ENTITY, entity.id()),
        || {
            let kinds = machine.transitions().filter_map(|it| it.on);
            kinds.for_each(|key| state.note(Usage::Read, || overheard(game, key)));
            None::<()>
        },
    );
    if machine.begins_quietly(game) && machine.transitions().all(|it| it.on.is_some()) {
        return None;
    }
    state.poll(
        || fact(state, entity.id()),
        || {
            state.note(Usage::Read, || FactKind::HERE.whole());
            ask()
        },
    )
}

/// Notes the state of each machine that would answer `event` in any of its states.
pub(super) fn note_audience(game: &Game, state: &State, event: &Event) {
    let is_for = |transition: &Transition, id: Option<&gw_sim::Name>| {
        transition.on == Some(event.key())
            && (transition.anyones || event.this.is_none() || event.this.as_ref() == id)
    };
    if game.all::<Machine>().any(|(_, machine)| machine.transitions().any(|it| is_for(it, None))) {
        state.note(Usage::Write, || overheard(game, event.key()));
    }
    for entity in state.entities().iter() {
        let transitions = machine_of(game, entity).into_iter().flat_map(Machine::transitions);
        let would_answer =
            transitions.filter(|it| is_for(it, Some(entity.id()))).any(|transition| {
                let mut cause = Cause::clone(event);
                cause.this = Some(entity.id().clone());
                transition.condition.holds(game, state, &cause)
            });
        if would_answer {
            state.note(Usage::Read, || fact(state, entity.id()));
        }
    }
}
