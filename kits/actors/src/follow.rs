//! Actors that follow someone, and come along when the player travels.

use std::f32::consts::FRAC_PI_4;

use glam::{Vec2, Vec3, Vec3Swizzles};

use gw_core::{Condition, Point, PointSource, Spot, is_being_moved, note_teleport};
use gw_sim::{Cause, Compiler, Entity, ExprSource, Game, Name, State, Ticks, Usage};

use schemars::JsonSchema;
use serde::Deserialize;

use crate::arena::{Act, stance_of};
use crate::walk::{self, Actor, turned};
use crate::{carriable, routes, solid};

/// How many may follow one another in a line, and all travel with the player at its head.
const MAX_LINE: usize = 64;
/// Followers keep this much room between them, and step aside for the player.
const ELBOW_ROOM_M: f32 = 0.2;
/// How far from the player a follower is put that arrives.
const BESIDE_M: f32 = 1.1;

/// Has an actor keep up with someone, by a route if need be. Lengths are in metres.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Follow {
    /// Whom it follows, or a place that it goes to. One that follows the player travels too.
    who: PointSource,
    /// It follows only while this holds. It is `self`.
    when: Option<ExprSource>,
    /// It stops when it is this near.
    #[serde(default = "usual_near")]
    #[schemars(range(min = 0, max = 1000))]
    near: f32,
    /// If it finds no way to a player who is further off than this, it is put beside the player.
    #[serde(default = "usual_catch_up")]
    #[schemars(range(min = 0, max = 100_000))]
    catch_up: f32,
    #[serde(skip)]
    interest: Interest,
}

fn usual_near() -> f32 {
    1.5
}

fn usual_catch_up() -> f32 {
    16.0
}

/// A `who` and a `when`, compiled.
#[derive(Default)]
pub(crate) struct Interest(Option<(Point, Condition)>);

impl Interest {
    pub fn compile(who: &PointSource, when: Option<&ExprSource>, cx: &mut Compiler) -> Self {
        Self(Some((Point::compile(who, cx), Condition::compile(when, cx))))
    }

    /// Whom or what `entity` minds just now.
    pub fn of(&self, game: &Game, state: &State, entity: &Entity) -> Option<Spot> {
        let ((who, when), cause) = (self.0.as_ref()?, Cause::new(Some(entity.id().clone()), None));
        let spot = when.holds(game, state, &cause).then(|| who.spot(game, state, &cause))?;
        spot.filter(|spot| !spot.is(entity))
    }
}

impl Follow {
    pub fn compile(&mut self, cx: &mut Compiler) {
        self.interest = Interest::compile(&self.who, self.when.as_ref(), cx);
    }

    /// Where it would have `follower` go just now.
    pub fn goal(&self, game: &Game, state: &State, follower: &Entity) -> Option<Vec3> {
        noted_position(&self.interest.of(game, state, follower)?, state)
    }
}

/// Where `spot` is, for one who goes there.
pub(crate) fn noted_position(spot: &Spot, state: &State) -> Option<Vec3> {
    if let Spot::Entity(id) | Spot::Beside { entity: id, .. } = spot {
        state.note_about(Usage::Read, gw_core::explore::POSITION, id);
    }
    spot.position(state)
}

pub(crate) fn leader(game: &Game, state: &State, entity: &Entity) -> Option<Spot> {
    let follow = Actor::of(game, entity).follow.as_ref().filter(|_| !entity.is_player())?;
    let is_up = stance_of(state, entity.id()).act != Act::Down;
    follow.interest.of(game, state, entity).filter(|_| is_up)
}

/// Whether `entity` follows the player, or someone who does.
pub(crate) fn is_with_player(game: &Game, state: &State, entity: &Entity) -> bool {
    let next = |follower: &&Entity| match leader(game, state, follower)? {
        Spot::Entity(id) | Spot::Beside { entity: id, .. } => state.entities().get(&id),
        Spot::At(_) => None,
    };
    std::iter::successors(next(&entity), next).take(MAX_LINE).any(Entity::is_player)
}

/// Whether `entity` travels with the player, and is spared by the player's blows.
pub(crate) fn is_companion(game: &Game, state: &State, entity: &Entity) -> bool {
    carriable::is_carried(state, entity.id()) || is_with_player(game, state, entity)
}

/// One tick of following, for the entity `id`. `None` if it follows nobody just now.
pub(crate) fn step(game: &Game, state: &mut State, id: &Name) -> Option<()> {
    let follower = state.entities().get(id)?;
    let (actor, at) = (Actor::of(game, follower), follower.pos);
    let lure = actor.lures.iter().find_map(|it| Some((it, it.goal(game, state, follower)?)));
    let led = || Some((actor.follow.as_ref()?, leader(game, state, follower)?.position(state)?));
    let (follow, goal) = lure.or_else(led)?;
    if is_being_moved(state, id) {
        return Some(());
    }
    let is_lost = routes::is_cut_off(state, id) && at.distance(goal) > follow.catch_up;
    if is_lost && lure.is_none() && is_with_player(game, state, follower) {
        put_beside_player(game, state, id);
        return Some(());
    }

    let stride_m = actor.speed * Ticks(1).secs();
    let aside = jostle(game, state, follower) * stride_m / 2.0;
    let is_over_edge = aside != Vec2::ZERO && walk::reach(game, state, follower, aside).is_none();
    let aside = if is_over_edge { Vec2::ZERO } else { aside };
    let is_near =
        routes::is_within(at, goal, follow.near) && solid::is_clear(game, state, at, goal);
    let point = (!is_near).then(|| routes::next_point(game, state, id, goal)).flatten();
    let Some(point) = point else {
        walk::shift(game, state, id, actor, aside);
        walk::face(state, id, (goal - at).xz());
        return Some(());
    };
    // It slows to its leader's pace as it closes, and so does not stop and start.
    let left_m = at.xz().distance(goal.xz()) - follow.near;
    let length_m = if left_m > 0.0 { stride_m.min(left_m + 0.001) } else { stride_m };
    let step = (point - at.xz()).clamp_length_max(length_m);
    walk::face(state, id, step);
    routes::go(game, state, id, (step + aside).clamp_length_max(stride_m), goal);
    Some(())
}

/// The way out from among the player and other followers, with a length of at most 1.
fn jostle(game: &Game, state: &State, follower: &Entity) -> Vec2 {
    let room_m = 2.0 * Actor::of(game, follower).radius + ELBOW_ROOM_M;
    let is_close = |other: &Entity| {
        routes::is_within(other.pos, follower.pos, room_m)
            && other.id() != follower.id()
            && (other.is_player() || Actor::of(game, other).follow.is_some())
    };
    let away = |other: &Entity| {
        // Two on the very same spot must not choose the same way out.
        let side = if follower.id() < other.id() { Vec2::X } else { Vec2::NEG_X };
        (follower.pos - other.pos).xz().normalize_or(side)
    };
    // `is_close` has the last word on who is near enough.
    let close = state.entities().near(follower.pos.xz(), 2.0 * room_m, is_close);
    close.map(away).sum::<Vec2>().clamp_length_max(1.0)
}

/// After travel: spreads out the followers that have arrived with the player.
pub(crate) fn arrive(game: &Game, state: &mut State) {
    let Some(at) = state.entities().player().map(|player| player.pos) else { return };
    let has_come = |it: &&Entity| {
        it.pos == at
            && !it.is_player()
            && Actor::of(game, it).follow.is_some()
            && !carriable::is_carried(state, it.id())
    };
    let ids: Vec<_> = state.entities().iter().filter(has_come).map(|it| it.id().clone()).collect();
    ids.iter().for_each(|id| _ = put_beside_player(game, state, id));
}

/// Puts the entity `id` where the player could step to and nobody stands, or else where the player is.
fn put_beside_player(game: &Game, state: &mut State, id: &Name) -> Option<()> {
    const EIGHTHS_ROUND: [f32; 8] = [3.0, -3.0, 2.0, -2.0, 4.0, 1.0, -1.0, 0.0];
    let player = state.entities().player()?;
    let is_free = |spot: &Vec3| {
        let is_there =
            |it: &Entity| it.id() != id && routes::is_within(it.pos, *spot, BESIDE_M * 0.7);
        !state.entities().iter().any(is_there)
    };
    let steps = EIGHTHS_ROUND.map(|eighths| turned(player.facing, eighths * FRAC_PI_4) * BESIDE_M);
    let mut spots = steps.into_iter().filter_map(|step| walk::probe(game, state, player, step));
    let (pos, facing) = (spots.find(is_free).unwrap_or(player.pos), player.facing);
    let follower = state.entities_mut().get_mut(id)?;
    (follower.pos, follower.facing) = (pos, facing);
    note_teleport(game, state, id);
    Some(())
}
