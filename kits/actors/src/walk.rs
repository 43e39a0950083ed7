//! The player's walk, and how any actor gets over the ground.

use std::sync::LazyLock;

use glam::{Vec2, Vec3, Vec3Swizzles};
use gw_core::{Condition, Gait, Ground};
use gw_sim::{Archetype, Block, Compile, Compiler, Entity, ExprSource, Game, Id, Located};
use gw_sim::{Name, State, Ticks};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::fall::{self, Jump};
use crate::flee::Flee;
use crate::follow::Follow;
use crate::gate::Solidity;
use crate::solid::{is_wedged, round_others};

/// Something that walks on the ground.
#[derive(Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Actor {
    /// Its speed with the stick pushed all the way, in metres a second.
    #[schemars(range(min = 0, max = 1000))]
    pub speed: f32,
    /// How near it comes to whatever blocks it, in metres.
    #[schemars(range(min = 0, max = 100))]
    pub radius: f32,
    /// Whether it blocks other actors: `true`, or a condition with it as `self`, which makes it a gate.
    solid: Option<ExprSource>,
    /// `solid`, compiled.
    #[serde(skip)]
    pub solidity: Option<Solidity>,
    /// Makes it a box of this width and depth, in metres. While it is solid it is a wall, and stops sight and blows too.
    pub size: Option<[Side; 2]>,
    /// Whom it follows.
    pub follow: Option<Follow>,
    /// What draws it away from whom it follows: it goes to the first whose `when` holds.
    #[schemars(length(max = 16))]
    pub lures: Vec<Follow>,
    /// Whom it runs from. That comes before following, and before a brain.
    pub flee: Option<Flee>,
    /// The highest step that it climbs, in metres.
    #[schemars(range(min = 0, max = 10))]
    step: f32,
    /// The steepest slope that it climbs, in degrees.
    #[schemars(range(min = 0, max = 80))]
    slope: f32,
    /// The lowest ceiling that it passes under, in metres.
    #[schemars(range(min = 0.1, max = 100))]
    height: f32,
    /// How fast it gathers speed in a fall, in metres a second each second. With 0 it floats.
    #[schemars(range(min = 0, max = 1000))]
    pub gravity: f32,
    /// Lets the player jump. A fighter's dodge is then on the action `dodge`.
    pub jump: Option<Jump>,
}

#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[schemars(inline)]
pub(crate) struct Side(#[schemars(range(min = 0.1, max = 32))] f32);

impl Default for Actor {
    fn default() -> Self {
        Self {
            speed: 4.0,
            radius: 0.3,
            solid: None,
            solidity: None,
            size: None,
            follow: None,
            lures: Vec::new(),
            flee: None,
            step: Gait::USUAL.step_m,
            slope: Gait::USUAL.slope_degrees,
            height: Gait::USUAL.height_m,
            gravity: 24.0,
            jump: None,
        }
    }
}

impl Compile for Actor {
    type Source = Self;

    fn compile(Located { at, value: mut actor }: Located<Self>, cx: &mut Compiler) -> Option<Self> {
        actor.solidity = actor.solid.as_ref().map(|solid| Solidity::compile(solid, at, cx));
        actor.follow.iter_mut().chain(&mut actor.lures).for_each(|follow| follow.compile(cx));
        actor.flee.iter_mut().for_each(|flee| flee.compile(cx));
        Some(actor)
    }
}

impl Block for Actor {
    type Of = Archetype;
}

impl Actor {
    /// What an archetype with no `actor` is like.
    pub fn usual() -> &'static Self {
        static USUAL: LazyLock<Actor> = LazyLock::new(Actor::default);
        &USUAL
    }

    #[inline]
    pub fn of<'a>(game: &'a Game, entity: &Entity) -> &'a Self {
        game.block_of(entity).unwrap_or_else(|| Self::usual())
    }

    pub fn gait(&self) -> Gait {
        Gait { step_m: self.step, slope_degrees: self.slope, height_m: self.height }
    }

    pub fn half_size(&self) -> Option<Vec2> {
        self.size.map(|sides| Vec2::from(sides.map(|Side(side_m)| side_m / 2.0)))
    }

    /// While what it is solid, if it is a gate.
    pub fn gate(&self) -> Option<&Condition> {
        if let Some(Solidity::While(condition)) = &self.solidity { Some(condition) } else { None }
    }

    /// Whether it walks of its own accord with no brain.
    pub fn roams(&self) -> bool {
        self.follow.is_some() || !self.lures.is_empty() || self.flee.is_some()
    }
}

/// Whether an archetype walks of its own accord, if it can walk at all.
pub(crate) fn roams(game: &Game, id: &Id<Archetype>) -> Option<bool> {
    let actor = game.block::<Actor>(id).filter(|actor| actor.speed > 0.0)?;
    Some(actor.roams() || game.block::<crate::blocks::Brain>(id).is_some())
}

/// How near `walker` comes to whatever blocks it.
pub(crate) fn radius_m(game: &Game, walker: &Entity) -> f32 {
    Actor::of(game, walker).radius
}

/// The way that the player steers, along the ground, with a length of at most 1.
pub(crate) fn heading(state: &State) -> Vec2 {
    // Up on the stick is away from the camera, which looks towards -z.
    state.controls().steering() * Vec2::new(1.0, -1.0)
}

pub(crate) fn step(game: &Game, state: &mut State) {
    fall::jump_if_pressed(game, state);
    let heading = heading(state);
    let Some(facing) = heading.try_normalize() else { return };
    let Some(player) = state.entities().player() else { return };
    let Some(actor) = game.block_of::<Actor>(player) else { return };

    let id = player.id().clone();
    shift(game, state, &id, actor, heading * actor.speed * Ticks(1).secs());
    if let Some(player) = state.entities_mut().get_mut(&id) {
        player.facing = facing;
    }
}

/// Moves the entity `id` by as much of `step` as the ground and solid actors allow.
pub(crate) fn shift(game: &Game, state: &mut State, id: &Name, actor: &Actor, step: Vec2) {
    let Some(walker) = state.entities().get(id).filter(|_| step != Vec2::ZERO) else { return };
    let step = round_others(game, state, walker, actor, step);
    let (ground, is_aloft) =
        (Ground::of(game, state).for_gait(actor.gait()), fall::is_aloft(state, walker));
    let go = if is_aloft { Ground::drift } else { Ground::slide };
    let to = go(ground, walker.pos, Vec3::new(step.x, 0.0, step.y), actor.radius);
    let can_go = to.is_finite() && !is_wedged(game, state, walker, actor, to.xz());
    if let Some(walker) = state.entities_mut().get_mut(id).filter(|_| can_go) {
        walker.pos = to;
        if is_aloft {
            fall::note_drift(state, id, to);
        } else if ground.has_floors() {
            fall::notice(game, state, id, actor);
        }
    }
}

/// Where the map would let `walker` get by `step`, unless that is over an edge.
pub(crate) fn reach(game: &Game, state: &State, walker: &Entity, step: Vec2) -> Option<Vec3> {
    const LEDGE_M: f32 = 0.4;
    let actor = Actor::of(game, walker);
    let ground = Ground::of(game, state).for_gait(actor.gait());
    let to = ground.slide(walker.pos, Vec3::new(step.x, 0.0, step.y), actor.radius);
    let is_safe = match ground.has_floors() {
        true => !fall::would_fall(ground, to, actor),
        false => walker.pos.y - to.y <= LEDGE_M + 2.0 * step.length(),
    };
    (is_safe && to.is_finite()).then_some(to)
}

/// As [`reach`], with the solids in its way too.
pub(crate) fn probe(game: &Game, state: &State, walker: &Entity, step: Vec2) -> Option<Vec3> {
    let actor = Actor::of(game, walker);
    let to = reach(game, state, walker, round_others(game, state, walker, actor, step))?;
    (!is_wedged(game, state, walker, actor, to.xz())).then_some(to)
}

/// Turns the entity `id` to face `way`, if that is any way.
pub(crate) fn face(state: &mut State, id: &Name, way: Vec2) {
    if let Some(entity) = state.entities_mut().get_mut(id) {
        entity.facing = way.normalize_or(entity.facing);
    }
}

/// `way`, turned towards the right hand of one who faces along it.
pub(crate) fn turned(way: Vec2, radians: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(radians);
    way.rotate(Vec2::new(cos, sin))
}

/// How far `from` must be [`turned`] to point along `to`, in radians.
pub(crate) fn angle_between(from: Vec2, to: Vec2) -> f32 {
    libm::atan2f(from.perp_dot(to), from.dot(to))
}

/// The point `[x, z]`, at y = 0.
pub(crate) fn flat(point: Vec2) -> Vec3 {
    Vec3::new(point.x, 0.0, point.y)
}
