//! Things that the player picks up, carries overhead, and puts down.

use glam::Vec3;
use gw_core::explore::RegisterExplore;
use gw_core::{Condition, Ground, RegisterTravel, USED, note_teleport};
use gw_sim::{AnyExpr, Archetype, Block, Cause, Compile, Compiler, Entity, Expr, ExprSource, Game};
use gw_sim::{Digest, FactKind, Usage};
use gw_sim::{IdKind, Located, Name, PlainRow, Registry, Stage, State};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::arena::{Act, stance_of};
use crate::events::{DROPPED, LIFTED, fact};
use crate::walk::{self, Actor};

/// It is put down with this much between it and the player.
const CLEARANCE_M: f32 = 0.15;
/// What the player carries.
const LOAD: FactKind = FactKind::new("load");

/// Something that `interact` picks up, and puts down again. It is `usable` without saying so.
#[derive(Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Carriable {
    /// How far above the player's feet it is carried, in metres.
    #[schemars(range(min = 0, max = 1.9))]
    height: f32,
    /// It can be picked up only while this holds. It is `self`.
    when: Option<ExprSource>,
    #[serde(skip)]
    is_loose: Condition,
}

impl Default for Carriable {
    fn default() -> Self {
        Self { height: 1.4, when: None, is_loose: Condition::default() }
    }
}

impl Compile for Carriable {
    type Source = Self;

    fn compile(Located { value, .. }: Located<Self>, cx: &mut Compiler) -> Option<Self> {
        cx.make_usable();
        Some(Self { is_loose: Condition::compile(value.when.as_ref(), cx), ..value })
    }
}

impl Block for Carriable {
    type Of = Archetype;
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Carrying(Option<Load>);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Load {
    id: Name,
    /// Where it was last held. If it is found elsewhere, something has taken it out of the player's hands.
    at: Vec3,
}

impl PlainRow for Carrying {
    const NAME: &str = "carrying";
}

pub(crate) fn register(kit: &mut Registry) {
    let has_any =
        |game: &Game| game.all::<Archetype>().any(|(id, _)| game.block::<Carriable>(&id).is_some());
    kit.block::<Carriable>("carriable");
    kit.row::<Carrying>();
    kit.facts(
        LOAD,
        |_, state, list| {
            carried(state).into_iter().for_each(|it| list(LOAD.whole(), Digest::of(it.id())))
        },
        |game, _, from, to| {
            *to.row_mut() = Carrying(None);
            load(from).and_then(|load| lift(game, to, load.id.clone()));
        },
    );
    kit.system(Stage::Play, answer_use).needed_if(has_any);
    // Last of all, since anything may have moved the player, in a cutscene too.
    kit.system(Stage::Rules, hold).when(|state| load(state).is_some());
    kit.on_scene_change(leave_scene, |_, _| {});
    kit.function("carrying", |cx, call| {
        let [] = call.arguments(cx, "no arguments")?;
        let id = |state: &State| carried(state).map_or_else(|| "".into(), |it| it.id().clone());
        Some(AnyExpr::Text(Expr::new(move |env| {
            env.state.note(Usage::Read, || LOAD.whole());
            Some(id(env.state))
        })))
    })
    .giving_ids(&[IdKind::ENTITY])
    .explained("The id of what the player carries, or `''`.");
}

#[inline]
fn load(state: &State) -> Option<&Load> {
    state.row::<Carrying>()?.0.as_ref()
}

pub(crate) fn carried(state: &State) -> Option<&Entity> {
    let Load { id, at } = load(state)?;
    state.entities().get(id).filter(|thing| thing.pos == *at)
}

#[inline]
pub(crate) fn is_carried(state: &State, id: &Name) -> bool {
    carried(state).is_some_and(|thing| thing.id() == id)
}

/// Whether `thing` is one more thing to carry, while the player's hands are full.
pub(crate) fn is_one_too_many(game: &Game, state: &State, thing: &Entity) -> bool {
    carried(state).is_some_and(|carried| carried.id() != thing.id())
        && game.block_of::<Carriable>(thing).is_some()
}

/// Notes that what is done to the entity `id` depends on whether it is carried.
pub(crate) fn note_use(game: &Game, state: &State, id: &Name) {
    if state.entities().get(id).is_some_and(|it| game.block::<Carriable>(it.arch()).is_some()) {
        state.note(Usage::Read, || LOAD.whole());
    }
}

pub(crate) fn answer_use(game: &Game, state: &mut State) {
    let used = state.events().iter().find(|event| event.is(&USED));
    let Some(used) = used.filter(|_| crate::is_playing(game, state)) else { return };
    let Some(thing) = used.this.as_ref().and_then(|id| state.entities().get(id)) else { return };
    let cause = Cause::new(used.this.clone(), used.target.clone());
    let carriable = game.block_of::<Carriable>(thing);
    note_use(game, state, thing.id());
    if is_carried(state, thing.id()) {
        put_down(game, state);
    } else if !is_one_too_many(game, state, thing)
        && carriable.is_some_and(|it| it.is_loose.holds(game, state, &cause))
    {
        let id = thing.id().clone();
        state.raise(fact(&LIFTED, thing).towards(cause.target));
        lift(game, state, id);
    }
}

/// Has what is carried be over the player's head, wherever either has been put.
pub(crate) fn catch_up(game: &Game, state: &mut State) {
    state.poll(
        || LOAD.whole(),
        || {
            state.note(Usage::Read, || gw_core::explore::WALKED.whole());
            None::<()>
        },
    );
    let id = carried(state).map(|thing| thing.id().clone());
    id.and_then(|id| lift(game, state, id));
}

/// Puts the entity `id` over the player's head.
fn lift(game: &Game, state: &mut State, id: Name) -> Option<()> {
    let (feet, facing) = state.entities().player().map(|player| (player.pos, player.facing))?;
    let thing = state.entities_mut().get_mut(&id)?;
    let at = feet + Vec3::Y * game.block_of::<Carriable>(thing)?.height;
    (thing.pos, thing.facing) = (at, facing);
    state.row_mut::<Carrying>().0 = Some(Load { id, at });
    Some(())
}

fn hold(game: &Game, state: &mut State) {
    let is_up = |player: &Entity| stance_of(state, player.id()).act != Act::Down;
    let thing = carried(state).filter(|_| state.entities().player().is_some_and(is_up));
    if thing.map(|thing| thing.id().clone()).and_then(|id| lift(game, state, id)).is_none() {
        put_down(game, state);
    }
}

/// Sets what is carried in front of the player, or as near to that as there is room, and never over an edge.
pub(crate) fn put_down(game: &Game, state: &mut State) -> Option<()> {
    let is_held = carried(state).is_some();
    let Load { id, at } = state.row_mut::<Carrying>().0.take()?;
    let thing = state.entities().get(&id)?;
    let player = state.entities().player();
    let dropped = fact(&DROPPED, thing).towards(player.map(|player| player.id().clone()));
    if is_held {
        let feet = player.map_or_else(
            || Ground::of(game, state).snap(at),
            |player| {
                let radii_m = Actor::of(game, player).radius + Actor::of(game, thing).radius;
                // To `gw explore`, the player stands where the thing is to go.
                let step =
                    player.facing * if state.is_explored() { 0.0 } else { radii_m + CLEARANCE_M };
                walk::probe(game, state, player, step).unwrap_or(player.pos)
            },
        );
        state.entities_mut().get_mut(&id)?.pos = feet;
        note_teleport(game, state, &id);
    }
    state.raise(dropped);
    Some(())
}

/// Before travel: lets go of what an action has taken out of the player's hands on this tick.
pub(crate) fn set_out(game: &Game, state: &mut State) {
    if load(state).is_some() && carried(state).is_none() {
        put_down(game, state);
    }
}

/// What could not come along, as into another kit's scene, is left at the door.
fn leave_scene(game: &Game, state: &mut State) {
    if carried(state).is_some() {
        put_down(game, state);
    }
}

/// After travel: takes up again what came along.
pub(crate) fn arrive(game: &Game, state: &mut State) {
    if let Some(id) = load(state).map(|load| load.id.clone()) {
        lift(game, state, id);
    }
}
