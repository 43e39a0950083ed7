//! Gates: actors that are solid only while a condition holds.
//!
//! Each is asked once, as a tick ends, so that all of the next tick sees the same answer.

use std::collections::{BTreeMap, BTreeSet};

use gw_core::explore::{FactList, copy_member, is_heard};
use gw_core::{Condition, SPAWNED};
use gw_sim::{
    Archetype, Cause, Compiler, Entity, Event, ExprSource, Game, Loc, Name, PlainRow, State, Value,
};
use gw_sim::{Digest, Fact, FactKind, Usage};
use serde::{Deserialize, Serialize};

use crate::events::{GATE_OPENED, GATE_SHUT, fact};
use crate::walk::Actor;

/// An actor's `solid`, compiled.
pub(crate) enum Solidity {
    Fixed(bool),
    While(Condition),
}

impl Solidity {
    /// `source` is the `solid` of the block that is `at`.
    pub fn compile(source: &ExprSource, at: Loc, cx: &mut Compiler) -> Self {
        let condition = Condition::compile(Some(source), cx);
        let written = cx.field(at, "solid").and_then(|at| cx.read::<Value>(at, &[]));
        match written {
            Some(Value::Boolean(is_solid)) => Self::Fixed(is_solid),
            _ => Self::While(condition),
        }
    }
}

/// The open gates of each scene that has any.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct OpenGates(BTreeMap<Name, BTreeSet<Name>>);

impl PlainRow for OpenGates {
    const NAME: &str = "gates";
}

pub(crate) fn has_any(game: &Game) -> bool {
    game.all::<Archetype>().any(|(id, _)| game.block::<Actor>(&id).and_then(Actor::gate).is_some())
}

pub(crate) fn is_open(game: &Game, state: &State, entity: &Entity) -> bool {
    if state.is_explored() {
        is_due_open(game, state, entity) == Some(true)
    } else {
        was_open(state, entity.id())
    }
}

/// Whether its condition has it open, if it is a gate.
fn is_due_open(game: &Game, state: &State, entity: &Entity) -> Option<bool> {
    let is_shut = game.block_of::<Actor>(entity)?.gate()?;
    Some(!is_shut.holds(game, state, &Cause::new(Some(entity.id().clone()), None)))
}

fn was_open(state: &State, id: &Name) -> bool {
    let open = state.row().and_then(|OpenGates(all)| all.get(state.scene()));
    open.is_some_and(|open| open.contains(id))
}

pub(crate) fn step(game: &Game, state: &mut State) {
    if state.is_explored() && !is_heard(game, GATE_OPENED.key()) && !is_heard(game, GATE_SHUT.key())
    {
        return;
    }
    let actors = game.blocks::<Actor>();
    let has_changed = |entity: &&Entity| {
        let ask = || {
            state.note(Usage::Read, || FactKind::HERE.whole());
            state.note_about(Usage::Read, FactKind::ENTITY, entity.id());
            is_due_open(game, state, entity)
                .filter(|&is_due| is_due != was_open(state, entity.id()))
        };
        actors.of(entity).and_then(Actor::gate).is_some()
            && state.poll(|| OPEN.of(entity.id()).within(state.scene()), ask).is_some()
    };
    let changed: Vec<_> = state.entities().iter().filter(has_changed).cloned().collect();
    for gate in changed {
        let opens = !was_open(state, gate.id());
        set_open(state, gate.id(), opens);
        // One that begins open has not opened.
        let is_birth = |event: &Event| event.is(&SPAWNED) && event.this.as_ref() == Some(gate.id());
        if !state.events().iter().any(is_birth) {
            state.raise(fact(if opens { &GATE_OPENED } else { &GATE_SHUT }, &gate));
        }
    }
}

fn set_open(state: &mut State, id: &Name, is_open: bool) {
    let scene = state.scene().clone();
    let OpenGates(all) = state.row_mut();
    let open = all.entry(scene).or_default();
    _ = if is_open { open.insert(id.clone()) } else { open.remove(id) };
    all.retain(|_, open| !open.is_empty());
}

pub(crate) fn forget(_: &Game, state: &mut State, event: &Event) {
    if let Some(id) = event.this.as_ref().filter(|id| was_open(state, id)) {
        set_open(state, id, false);
    }
}

/// Whether a gate was open when it was last asked. It is kept up only if the story hears of gates.
pub(crate) const OPEN: FactKind = FactKind::new("gate");

pub(crate) fn list_facts(_: &Game, state: &State, list: &mut FactList<'_>) {
    for (scene, ids) in state.row().into_iter().flat_map(|OpenGates(all)| all) {
        ids.iter().for_each(|id| list(OPEN.of(id).within(scene), Digest::of(())));
    }
}

pub(crate) fn copy_fact(_: &Game, fact: &Fact, from: &State, to: &mut State) {
    let Some(scene) = fact.scene.clone() else { return };
    let open = from.row().and_then(|OpenGates(all)| all.get(&scene).cloned()).unwrap_or_default();
    copy_member(fact, &open, to.row_mut::<OpenGates>().0.entry(scene).or_default());
}
