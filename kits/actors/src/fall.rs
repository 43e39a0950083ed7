//! Actors in the air: jumping, falling from edges, and coming back from a fall out of the level.
//!
//! One who is in the air as the player loses control comes down all the same, so that nobody hangs
//! there through a cutscene. Whatever else moves an actor, such as a Timeline, ends its fall.

use std::collections::BTreeMap;

use glam::Vec3;
use gw_core::{Acted, Ground, JUMP, Map, RegisterDespawn, RegisterTravel, Scene};
use gw_core::{has_control, note_teleport};
use gw_sim::{Entity, EventKind, Game, Name, PlainRow, Registry, Stage, State, Ticks};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::arena::Arena;
use crate::carriable;
use crate::events::{FELL_OUT, JUMPED, LANDED, fact};
use crate::walk::Actor;

const MAX_FALL_M_PER_SEC: f32 = 30.0;
/// A jump still counts this long after the feet leave an edge. A shorter fall is no landing either.
const COYOTE: Ticks = Ticks(6);
/// Feet that are this near above a floor are on it.
const TOUCH_M: f32 = 0.01;

/// What the player's `jump` does.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(default)]
#[schemars(rename = "ActorJump")]
pub(crate) struct Jump {
    /// How high the feet rise, in metres.
    #[schemars(range(min = 0, max = 20))]
    height: f32,
}

impl Default for Jump {
    fn default() -> Self {
        Self { height: 1.0 }
    }
}

/// Those of the present scene.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Falls(BTreeMap<Name, Fall>);

impl PlainRow for Falls {
    const NAME: &str = "falls";
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Fall {
    /// Upwards, in metres a second.
    speed: f32,
    /// Where it left the ground.
    from: Vec3,
    /// Where this kit last put it.
    at: Vec3,
    age: Ticks,
    is_jump: bool,
}

pub(crate) fn register(kit: &mut Registry) {
    let has_floors = |game: &Game| {
        game.all::<Scene>().any(|(_, scene)| scene.map_in(game).and_then(Map::mesh).is_some())
    };
    kit.row::<Falls>();
    kit.system(Stage::Play, notice_all).when(has_control).needed_if(has_floors);
    kit.system(Stage::Play, step)
        .when(|state| state.row::<Falls>().is_some_and(|it| !it.0.is_empty()));
    kit.on_despawn(|_, state, event| event.this.iter().for_each(|id| end(state, id)));
    kit.on_scene_change(|_, state| state.row_mut::<Falls>().0.clear(), |_, _| {});
}

fn fall_of<'a>(state: &'a State, entity: &Entity) -> Option<&'a Fall> {
    state.row::<Falls>()?.0.get(entity.id()).filter(|fall| fall.at == entity.pos)
}

pub(crate) fn is_aloft(state: &State, entity: &Entity) -> bool {
    fall_of(state, entity).is_some()
}

/// Says that this kit has moved the entity `id`, which is in the air, `to` somewhere.
pub(crate) fn note_drift(state: &mut State, id: &Name, to: Vec3) {
    state.row_mut::<Falls>().0.get_mut(id).into_iter().for_each(|fall| fall.at = to);
}

fn end(state: &mut State, id: &Name) {
    if state.row::<Falls>().is_some() {
        state.row_mut::<Falls>().0.remove(id);
    }
}

/// Sends the entity `id` up at `speed`, in metres a second.
pub(crate) fn launch(state: &mut State, id: &Name, speed: f32) -> Option<()> {
    let entity = state.entities().get(id)?;
    let (at, from) = (entity.pos, fall_of(state, entity).map_or(entity.pos, |fall| fall.from));
    let fall = Fall { speed, from, at, age: Ticks(0), is_jump: speed > 0.0 };
    state.row_mut::<Falls>().0.insert(id.clone(), fall);
    Some(())
}

/// Has the player jump, if that is what was pressed and there is ground to jump from.
pub(crate) fn jump_if_pressed(game: &Game, state: &mut State) -> Option<()> {
    let player = state.entities().player().filter(|_| state.controls().is_pressed(JUMP))?;
    let actor = game.block_of::<Actor>(player).filter(|actor| actor.gravity > 0.0)?;
    let speed = (2.0 * actor.gravity * actor.jump?.height).sqrt();
    if fall_of(state, player).is_some_and(|fall| fall.is_jump || fall.age > COYOTE) {
        return None;
    }
    let id = player.id().clone();
    tell(state, &id, &JUMPED);
    launch(state, &id, speed)
}

/// Whether `actor` would have no floor under it `at` a point.
pub(crate) fn would_fall(ground: Ground<'_>, at: Vec3, actor: &Actor) -> bool {
    actor.gravity > 0.0
        && !ground.for_gait(actor.gait()).move_vertically(at, -TOUCH_M, actor.radius).1
}

fn has_lost_floor(ground: Ground<'_>, state: &State, entity: &Entity, actor: &Actor) -> bool {
    !is_aloft(state, entity)
        && !carriable::is_carried(state, entity.id())
        && would_fall(ground, entity.pos, actor)
}

/// Has the entity `id` begin to fall, if there is no floor under it.
pub(crate) fn notice(game: &Game, state: &mut State, id: &Name, actor: &Actor) {
    let (ground, entity) = (Ground::of(game, state), state.entities().get(id));
    if ground.has_floors() && entity.is_some_and(|it| has_lost_floor(ground, state, it, actor)) {
        launch(state, id, 0.0);
    }
}

/// The player may arrive in the air, and straight into a cutscene.
pub(crate) fn notice_arrival(game: &Game, state: &mut State) -> Option<()> {
    let (id, actor) = state.entities().player().map(|it| (it.id().clone(), game.block_of(it)))?;
    end(state, &id);
    notice(game, state, &id, actor?);
    Some(())
}

fn notice_all(game: &Game, state: &mut State) {
    let ground = Ground::of(game, state);
    if !ground.has_floors() || !crate::is_playing(game, state) {
        return;
    }
    let has_lost = |entity: &&Entity| {
        game.block_of(entity).is_some_and(|actor| has_lost_floor(ground, state, entity, actor))
    };
    for id in state.entities().iter().filter(has_lost).map(Entity::id).cloned().collect::<Vec<_>>()
    {
        launch(state, &id, 0.0);
    }
}

fn step(game: &Game, state: &mut State) {
    if has_control(state) && Arena::of(state).is_some_and(|arena| arena.hit_stop.0 > 0) {
        return;
    }
    let mut falls = std::mem::take(&mut state.row_mut::<Falls>().0);
    falls.retain(|id, fall| fall.step(game, state, id).is_some());
    state.row_mut::<Falls>().0 = falls;
}

impl Fall {
    /// `None` once it is over.
    fn step(&mut self, game: &Game, state: &mut State, id: &Name) -> Option<()> {
        let entity = state.entities().get(id).filter(|entity| entity.pos == self.at)?;
        let actor = Actor::of(game, entity);
        let (ground, secs) = (Ground::of(game, state).for_gait(actor.gait()), Ticks(1).secs());
        let speed = (self.speed - actor.gravity * secs).max(-MAX_FALL_M_PER_SEC);
        let rise_m = Some(self.speed.midpoint(speed) * secs)
            .filter(|it| it.is_finite() && actor.gravity > 0.0)?;
        let (to, is_stopped) = ground.move_vertically(self.at, rise_m, actor.radius);
        (self.at, self.speed) = (to, if is_stopped { 0.0 } else { speed });
        self.age.0 = self.age.0.saturating_add(1);

        if ground.is_below_all(to) {
            state.entities_mut().get_mut(id)?.pos =
                ground.foothold(self.from, actor.radius).unwrap_or(self.from);
            note_teleport(game, state, id);
            tell(state, id, &FELL_OUT);
            return None;
        }
        state.entities_mut().get_mut(id)?.pos = to;
        let has_landed = is_stopped && rise_m <= 0.0;
        if has_landed && self.age > COYOTE {
            tell(state, id, &LANDED);
        }
        (!has_landed).then_some(())
    }
}

fn tell(state: &mut State, id: &Name, kind: &EventKind<(Name, Name)>) {
    if let Some(event) = state.entities().get(id).map(|entity| fact(kind, entity)) {
        state.raise(event);
    }
}

/// The clip of one who is in the air.
pub(crate) fn acted<'a>(_: &'a Game, state: &State, entity: &Entity) -> Option<Acted<'a>> {
    const CLIP_TICKS: f32 = 40.0;
    let fall = fall_of(state, entity).filter(|fall| fall.is_jump || fall.age > COYOTE)?;
    let clip = if fall.is_jump { "jump" } else { "fall" };
    Some(Acted::new(Some((clip, (fall.age.0 as f32 / CLIP_TICKS).min(1.0))), false))
}
