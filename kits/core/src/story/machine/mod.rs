//! State machines: a state for each entity whose archetype has a `machine`.
//!
//! On its turn the system begins new entities, hears the events since its last turn, and then tries
//! each entity's transitions that wait for no event. What its own actions raise is heard on the next
//! tick, so no machine can loop within one.

mod audience;
mod document;
pub(crate) mod explore;
mod row;

use std::collections::VecDeque;
use std::mem;

use gw_sim::{
    AnyExpr, Cause, Entity, Event, EventKey, Expr, Game, HashedMap, Name, Registry, Restore, Span,
    Stage, State, Unfinished,
};

use crate::story::rules::{MAX_OFFERS, MAX_WAITING_EVENTS};
use crate::world::company::OnCompanion;
use crate::world::despawns::RegisterDespawn;
use crate::world::explore::RegisterExplore;
use audience::Audiences;
use document::{Machine, Mode, Runs};

pub(crate) const KIND: gw_sim::DocumentKind = <Machine as gw_sim::Document>::KIND;
use row::{Change, Machines};

gw_sim::events! {
    /// An entity, which is `self`, has entered a state of its machine.
    pub const STATE_ENTERED = "state.entered" (state: Name);
}

pub(crate) fn register(kit: &mut Registry) {
    kit.document::<Machine>();
    kit.block::<Runs>("machine");
    kit.event(&STATE_ENTERED);
    kit.row::<Machines>();
    kit.facts(explore::STATE, explore::list, explore::copy);
    kit.index(Awaited::index);
    kit.on_despawn(forget);
    kit.add(OnCompanion(bring_along));
    kit.listener(is_awaited, keep_for_turn);
    kit.system(Stage::StateMachines, step).needed_if(has_machines);
    kit.function("state", |cx, call| {
        let [who] = call.arguments(cx, "one entity, such as self or 'maren'")?;
        let who = cx.entity_argument(who)?;
        Some(AnyExpr::Text(Expr::new(move |env| {
            let id = who.id(env.state, env.cause)?;
            env.state.note(gw_sim::Usage::Read, || explore::fact(env.state, id));
            state_of(env.state, id).cloned()
        })))
    })
    .giving_ids(&[crate::story::ids::STATE])
    .taking("self")
    .explained("The name of the state that this entity's machine is in.");
}

/// The name of the state that the entity `id` is in, if it has a machine that has begun.
fn state_of<'a>(state: &'a State, id: &Name) -> Option<&'a Name> {
    state.row::<Machines>()?.states.get(state.scene())?.get(id)
}

/// Gives the present scene's states their new names. An entity whose state is gone begins again.
pub(crate) fn follow_patch(state: &mut State, cx: &mut Restore<'_>) {
    let game = cx.game();
    let in_states = state.entities().iter().filter_map(|entity| {
        let Runs(machine) = game.block_of(entity)?;
        Some((entity.id().clone(), machine, state_of(state, entity.id())?.clone()))
    });
    let scene = state.scene().clone();
    for (id, machine, old) in in_states.collect::<Vec<_>>() {
        let new = cx.renamed_in(machine.name(), &old);
        if game.get(machine).is_some_and(|machine| machine.states.contains_key(&new)) {
            state.row_mut::<Machines>().states.entry(scene.clone()).or_default().insert(id, new);
        } else if let Some(loss) =
            cx.vanished(&format!("{machine}/{old}"), format_args!("{id} begins again"))
        {
            loss.is_progress = true;
        }
    }
}

/// The kinds of event that some transition waits for.
struct Awaited(HashedMap<EventKey, Vec<()>>);

impl Awaited {
    fn index(game: &Game) -> Self {
        let modes = game.all::<Machine>().flat_map(|(_, machine)| machine.states.values());
        Self(crate::story::by_event(
            modes.flat_map(|mode| &mode.transitions).map(|transition| (transition.on, ())),
        ))
    }
}

fn has_machines(game: &Game) -> bool {
    game.all::<Machine>().next().is_some()
}

fn is_awaited(game: &Game, kind: EventKey) -> bool {
    game.index::<Awaited>().is_some_and(|awaited| awaited.0.contains_key(&kind))
}

fn keep_for_turn(_: &Game, state: &mut State, event: &Event) {
    let unheard = &mut state.row_mut::<Machines>().unheard;
    unheard.push_back(event.clone());
    if unheard.len() > MAX_WAITING_EVENTS {
        let raiser = state
            .last_raiser()
            .map(|raiser| format!("; the last came from {raiser}"))
            .unwrap_or_default();
        state.fail(format!(
            "over {MAX_WAITING_EVENTS} events are waiting for the state machines{raiser}"
        ));
    }
}

/// One that is spawned again under its id begins again.
fn forget(_: &Game, state: &mut State, event: &Event) {
    let scene = state.scene().clone();
    if let Some((states, id)) =
        state.row_mut::<Machines>().states.get_mut(&scene).zip(event.this.as_ref())
    {
        states.remove(id);
    }
}

fn bring_along(state: &mut State, from: &Name, id: &Name) {
    let scene = state.scene().clone();
    let states = &mut state.row_mut::<Machines>().states;
    if let Some(mode) = states.get_mut(from).and_then(|modes| modes.remove(id)) {
        states.entry(scene).or_default().insert(id.clone(), mode);
    }
}

/// The entities that have a machine, by id.
fn with_machines<'a>(game: &'a Game, state: &'a State) -> impl Iterator<Item = &'a Entity> {
    let machines = game.blocks::<Runs>();
    state.entities().iter().filter(move |entity| machines.of(entity).is_some())
}

fn machine_of<'a>(game: &'a Game, entity: &Entity) -> Option<&'a Machine> {
    game.block_of(entity).and_then(|Runs(id)| game.get(id))
}

fn mode_in<'a>(machine: &'a Machine, state: &State, entity: &Entity) -> Option<&'a Mode> {
    machine.states.get(state_of(state, entity.id())?)
}

fn mode_of<'a>(game: &'a Game, state: &State, entity: &Entity) -> Option<&'a Mode> {
    mode_in(machine_of(game, entity)?, state, entity)
}

fn step(game: &Game, state: &mut State) {
    let mut audiences = mem::take(&mut state.row_mut::<Machines>().audiences);
    // It goes as far as the budget lets it; the rest is in the row.
    let _ = take_turn(game, state, &mut audiences);
    audiences.clear();
    state.row_mut::<Machines>().audiences = audiences;
}

fn take_turn(game: &Game, state: &mut State, audiences: &mut Audiences) -> Result<(), Unfinished> {
    let heard = state.row_mut::<Machines>().unheard.len();
    make_changes(game, state, audiences)?;
    decide(state, |state, changes| {
        changes.extend(with_machines(game, state).filter_map(|entity| {
            let machine = machine_of(game, entity)?;
            mode_in(machine, state, entity).is_none().then(|| Change::new(entity, &machine.initial))
        }));
    });
    make_changes(game, state, audiences)?;

    let mut offers = 0;
    for _ in 0..heard {
        let Some(event) = state.row_mut::<Machines>().unheard.pop_front() else { break };
        if state.is_explored() {
            explore::note_audience(game, state, &event);
        }
        decide(state, |state, changes| {
            let audience = audiences.of(game, state, &event).inspect(|_| offers += 1);
            changes.extend(audience.filter_map(|it| change_of(game, state, it, Some(&event))));
        });
        make_changes(game, state, audiences)?;
        if offers >= MAX_OFFERS {
            break;
        }
    }
    decide(state, |state, changes| {
        changes.extend(with_machines(game, state).filter_map(|entity| {
            let ask = || change_of(game, state, entity, None);
            if state.is_explored() { explore::poll(game, state, entity, ask) } else { ask() }
        }));
    });
    make_changes(game, state, audiences)
}

/// The entity's first transition that applies, of those that wait for `event` or else for none.
fn change_of(game: &Game, state: &State, entity: &Entity, event: Option<&Event>) -> Option<Change> {
    let id = entity.id();
    let is_own = event.is_none_or(|event| event.this.as_ref().is_none_or(|this| this == id));
    let machine = machine_of(game, entity)?;
    let _span = Span::enter(|| &machine.id);
    let mut heard = mode_in(machine, state, entity)?.hearing(event.map(Event::key), is_own);
    let taken = heard.find(|transition| {
        let mut cause = event.map_or_else(Cause::default, |event| Cause::clone(event));
        cause.this = Some(id.clone());
        transition.condition.holds(game, state, &cause)
    });
    taken.map(|transition| Change::new(entity, &transition.to))
}

/// Has `add` queue changes, all of which are decided before any is made.
fn decide(state: &mut State, add: impl FnOnce(&State, &mut VecDeque<Change>)) {
    let mut changes = mem::take(&mut state.row_mut::<Machines>().changes);
    add(state, &mut changes);
    state.row_mut::<Machines>().changes = changes;
}

fn make_changes(
    game: &Game,
    state: &mut State,
    audiences: &mut Audiences,
) -> Result<(), Unfinished> {
    while let Some(mut change) = state.row_mut::<Machines>().changes.pop_front() {
        let made = make_change(game, state, &mut change);
        state.announce(game);
        if let Err(Unfinished(next_action)) = made {
            state.row_mut::<Machines>().changes.push_front(Change { next_action, ..change });
            return made;
        }
        audiences.admit(game, state, &change.entity);
    }
    Ok(())
}

fn make_change(game: &Game, state: &mut State, change: &mut Change) -> Result<(), Unfinished> {
    let Some(machine) =
        state.entities().get(&change.entity).and_then(|entity| machine_of(game, entity))
    else {
        return Ok(());
    };
    let _span = Span::enter(|| &machine.id);
    let (scene, cause) = (state.scene().clone(), Cause::new(Some(change.entity.clone()), None));
    if !change.has_entered {
        if let Some(left) =
            state_of(state, &change.entity).and_then(|name| machine.states.get(name))
        {
            left.leave.perform(change.next_action, game, state, &cause)?;
        }
        state
            .row_mut::<Machines>()
            .states
            .entry(scene)
            .or_default()
            .insert(change.entity.clone(), change.to.clone());
        state.raise(STATE_ENTERED.with((change.to.clone(),)).about(change.entity.clone()));
        (change.has_entered, change.next_action) = (true, 0);
    }
    machine
        .states
        .get(&change.to)
        .map_or(Ok(()), |entered| entered.enter.perform(change.next_action, game, state, &cause))
}
