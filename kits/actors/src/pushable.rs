//! Things that the player pushes, a tile at a time.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3Swizzles};
use gw_core::explore::{CROWDING, POSITION};
use gw_core::{Condition, Ground, RoundedBox, has_control};
use gw_sim::{Archetype, Block, Cause, Compile, Compiler, Entity, ExprSource, Game, Located};
use gw_sim::{Name, PlainRow, State, Ticks, Usage};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::arena::{Act, stance_of};
use crate::carriable::{self, Carriable};
use crate::events::{JAMMED, PUSHED, STOPPED, fact};
use crate::solid;
use crate::walk::{self, Actor, flat};

/// It is this much of its tile wide, so that it passes its neighbours and the walls.
const WIDTH_SHARE: f32 = 0.9;
/// The player leans on what is no further off than this.
const TOUCH_M: f32 = 0.06;
/// The cosine of how far the stick may be from the way of a push. Two keys at once are too far.
const SQUARELY: f32 = 0.8;

/// A solid square, which goes one tile north, south, east or west when the player leans on it.
#[derive(Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Pushable {
    /// How far one push takes it, in metres. It is nearly as wide.
    #[schemars(range(min = 0.25, max = 4))]
    pub tile: f32,
    /// How long that takes.
    #[schemars(range(min = 1))]
    ticks: u16,
    /// How long the player must lean on it first.
    lean_ticks: Ticks,
    /// It can be pushed only while this holds. It is `self`.
    when: Option<ExprSource>,
    #[serde(skip)]
    is_loose: Condition,
}

impl Default for Pushable {
    fn default() -> Self {
        Self { tile: 1.0, ticks: 18, lean_ticks: Ticks(12), when: None, is_loose: <_>::default() }
    }
}

impl Compile for Pushable {
    type Source = Self;

    fn compile(Located { value, .. }: Located<Self>, cx: &mut Compiler) -> Option<Self> {
        Some(Self { is_loose: Condition::compile(value.when.as_ref(), cx), ..value })
    }
}

impl Block for Pushable {
    type Of = Archetype;
}

impl Pushable {
    pub fn half_m(&self) -> f32 {
        self.tile * WIDTH_SHARE / 2.0
    }
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Pushing {
    /// How long the player has leant on something.
    leant: Ticks,
    slides: BTreeMap<Name, Slide>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
struct Slide {
    /// Where it was left. If it is found elsewhere, something else has moved it, and the slide is off.
    at: Vec2,
    to: Vec2,
    ticks_left: u16,
}

impl PlainRow for Pushing {
    const NAME: &str = "pushing";
}

pub(crate) fn has_any(game: &Game) -> bool {
    game.all::<Archetype>().any(|(id, _)| game.block::<Pushable>(&id).is_some())
}

/// A slide goes on through a cutscene, so that nothing is seen between two tiles.
pub(crate) fn step(game: &Game, state: &mut State) {
    slide_all(game, state, false);
    if has_control(state) && crate::is_playing(game, state) {
        lean(game, state);
    }
}

/// Ends every slide at once, before the scene is left.
pub(crate) fn settle(game: &Game, state: &mut State) {
    if state.row::<Pushing>().is_some() {
        slide_all(game, state, true);
    }
}

fn slide_all(game: &Game, state: &mut State, is_at_once: bool) {
    let ground = Ground::of(game, state);
    let mut slides = std::mem::take(&mut state.row_mut::<Pushing>().slides);
    slides.retain(|id, slide| {
        let thing = state.entities_mut().get_mut(id).filter(|thing| thing.pos.xz() == slide.at);
        let Some(thing) = thing else { return false };
        slide.ticks_left = if is_at_once { 0 } else { slide.ticks_left.saturating_sub(1) };
        let left = f32::from(slide.ticks_left);
        let next = slide.to + (slide.at - slide.to) * (left / (left + 1.0));
        if !next.is_finite() {
            return false;
        }
        let height_m = ground.slide(thing.pos, flat(next - slide.at), 0.0).y;
        (thing.pos, slide.at) = (flat(next).with_y(height_m), next);
        if slide.ticks_left == 0 {
            let stopped = fact(&STOPPED, thing);
            state.raise(stopped);
        }
        slide.ticks_left > 0
    });
    state.row_mut::<Pushing>().slides = slides;
}

fn lean(game: &Game, state: &mut State) -> Option<()> {
    let leant = std::mem::take(&mut state.row_mut::<Pushing>().leant);
    let (thing, way) = leant_on(game, state)?;
    let pushable = game.block::<Pushable>(thing.arch())?;
    let player = state.entities().player().map(|player| player.id().clone());
    let (id, jammed) = (thing.id().clone(), fact(&JAMMED, thing).towards(player.clone()));
    if leant < pushable.lean_ticks || set_off(game, state, &id, way, player).is_none() {
        if leant == pushable.lean_ticks {
            state.raise(jammed);
        }
        state.row_mut::<Pushing>().leant = Ticks(leant.0.min(pushable.lean_ticks.0) + 1);
    }
    Some(())
}

/// The player has leant on the entity `id` for long enough.
pub(crate) fn lean_on(game: &Game, state: &mut State, id: &Name, way: Vec2) -> Option<()> {
    let player = state.entities().player().map(|player| player.id().clone());
    let jammed = fact(&JAMMED, state.entities().get(id)?).towards(player.clone());
    if set_off(game, state, id, way, player).is_none() {
        state.raise(jammed);
    }
    Some(())
}

/// Answers a `push` action: it goes one tile, whichever of the four ways is nearest to `velocity`.
pub(crate) fn shove(game: &Game, state: &mut State, id: &Name, velocity: Vec2) -> Option<()> {
    let thing = state.entities().get(id).filter(|it| slide_of(state, it).is_none())?;
    note_neighbours::<Pushable>(game, state, id);
    let axis = if velocity.x.abs() >= velocity.y.abs() { Vec2::X } else { Vec2::Y };
    let (way, jammed) = ((velocity * axis).try_normalize()?.round(), fact(&JAMMED, thing));
    if set_off(game, state, id, way, None).is_none() {
        state.raise(jammed);
    }
    Some(())
}

/// Starts the entity `id` sliding one tile, unless it is jammed.
fn set_off(game: &Game, state: &mut State, id: &Name, way: Vec2, by: Option<Name>) -> Option<()> {
    let thing = state.entities().get(id)?;
    let pushable = game.block::<Pushable>(thing.arch())?;
    state.note_about(Usage::Read, POSITION, id);
    note_neighbours::<Carriable>(game, state, id);
    let (at, step) = (thing.pos.xz(), way * pushable.tile);
    let can_go = pushable.is_loose.holds(game, state, &Cause::new(Some(id.clone()), by.clone()))
        && has_room(game, state, thing, step);
    let pushed = can_go.then(|| fact(&PUSHED, thing).towards(by))?;
    state.raise(pushed);
    let slide = Slide { at, to: at + step, ticks_left: pushable.ticks };
    state.row_mut::<Pushing>().slides.insert(id.clone(), slide);
    Some(())
}

/// Notes that each entity with the block `B` might be in the way of the entity `id`.
fn note_neighbours<B: Block<Of = Archetype>>(game: &Game, state: &State, id: &Name) {
    let all = state.entities().iter().take_while(|_| state.is_explored());
    for other in all.filter(|it| game.block::<B>(it.arch()).is_some()) {
        state.note(Usage::Read, || CROWDING.of(other.id()).within(state.scene()).part(id));
    }
}

/// The thing at rest that the player walks squarely into, and which way that would push it.
fn leant_on<'a>(game: &'a Game, state: &'a State) -> Option<(&'a Entity, Vec2)> {
    let player =
        state.entities().player().filter(|it| stance_of(state, it.id()).act == Act::Free)?;
    let heading = walk::heading(state).try_normalize()?;
    let mut ways = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].into_iter();
    let way = ways.find(|way| way.dot(heading) >= SQUARELY)?;
    let (at, reach_m) = (player.pos.xz(), Actor::of(game, player).radius + TOUCH_M);
    let touched = solid::near(game, state, player, reach_m).filter(|(thing, shape)| {
        let (towards, gap_m) = solid::approach(shape, at);
        gap_m <= reach_m
            && towards.dot(way) >= SQUARELY
            && game.block::<Pushable>(thing.arch()).is_some()
            && slide_of(state, thing).is_none()
    });
    let distance = |thing: &Entity| thing.pos.xz().distance(at);
    let things = touched.map(|(thing, _)| thing);
    Some((things.min_by(|a, b| distance(a).total_cmp(&distance(b)))?, way))
}

fn slide_of<'a>(state: &'a State, thing: &Entity) -> Option<&'a Slide> {
    state.row::<Pushing>()?.slides.get(thing.id())
}

/// Whether nothing on the map, nor a solid, the player or a thing to carry, keeps `thing` from going the whole of `step`.
fn has_room(game: &Game, state: &State, thing: &Entity, step: Vec2) -> bool {
    const SLACK_M: f32 = 0.03;
    let (from, radius_m) = (thing.pos.xz(), solid::footprint(game, thing).half.min_element());
    let reached = Ground::of(game, state).slide(thing.pos, flat(step), radius_m - SLACK_M);
    let is_in_the_way = |(other, shape): (&Entity, RoundedBox)| {
        let center = slide_of(state, other).map_or(shape.center, |slide| slide.to);
        let gap_m =
            |fraction: f32| RoundedBox { center, ..shape }.distance_m(from + step * fraction);
        gap_m(0.5).min(gap_m(1.0)) < radius_m
    };
    let would_be_buried = |other: &&Entity| {
        (other.is_player() || game.block::<Carriable>(other.arch()).is_some())
            && other.id() != thing.id()
            && solid::is_level(other.pos, thing.pos)
            && !carriable::is_carried(state, other.id())
    };
    let loose = state.entities().iter().filter(would_be_buried);
    let loose = loose.map(|other| (other, solid::footprint(game, other)));
    let solids = solid::near(game, state, thing, radius_m + 2.0 * step.length());
    reached.xz().distance(from + step) <= 2.0 * SLACK_M && !solids.chain(loose).any(is_in_the_way)
}
