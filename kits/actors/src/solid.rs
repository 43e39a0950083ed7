//! Entities that are in the way: the ground that each covers, and what it stops.

use glam::{Vec2, Vec3, Vec3Swizzles};
use gw_core::explore::Footprint;
use gw_core::{Ground, Obstacle, RoundedBox};
use gw_sim::{Archetype, Entity, Game, State};

use crate::blocks::Brain;
use crate::pushable::Pushable;
use crate::walk::{Actor, flat};
use crate::{carriable, gate};

/// What can be said of all the game's solids, so that most entities need no look.
#[derive(Clone, Copy, Default)]
pub(crate) struct Solids {
    /// How far the largest reaches from its middle.
    max_reach_m: f32,
    has_walls: bool,
    has_obstacles: bool,
}

impl Solids {
    pub fn index(game: &Game) -> Self {
        game.all::<Archetype>().fold(Self::default(), |all, (id, _)| {
            let (actor, pushable) = (game.block::<Actor>(&id), game.block::<Pushable>(&id));
            let shape = shape(actor, pushable, Vec2::ZERO, Vec2::Y);
            let is_wall = actor.is_some_and(|actor| actor.size.is_some());
            Self {
                max_reach_m: all.max_reach_m.max(shape.reach_m()),
                has_walls: all.has_walls || is_wall,
                has_obstacles: all.has_obstacles || is_obstacle(actor, pushable),
            }
        })
    }

    fn of(game: &Game) -> Self {
        game.index().copied().unwrap_or_default()
    }
}

fn shape(
    actor: Option<&Actor>,
    pushable: Option<&Pushable>,
    center: Vec2,
    facing: Vec2,
) -> RoundedBox {
    let point = RoundedBox { center, axis: Vec2::X, half: Vec2::ZERO, round_m: 0.0 };
    match (actor.and_then(Actor::half_size), pushable) {
        (Some(half), _) => RoundedBox { half, axis: -facing.normalize_or(Vec2::Y).perp(), ..point },
        (None, Some(pushable)) => RoundedBox { half: Vec2::splat(pushable.half_m()), ..point },
        (None, None) => RoundedBox { round_m: actor.unwrap_or(Actor::usual()).radius, ..point },
    }
}

/// The ground that `entity` covers.
pub(crate) fn footprint(game: &Game, entity: &Entity) -> RoundedBox {
    shape(game.block_of(entity), game.block_of(entity), entity.pos.xz(), entity.facing)
}

/// The way from `at` towards `shape`, and how far it is.
pub(crate) fn approach(shape: &RoundedBox, at: Vec2) -> (Vec2, f32) {
    if shape.half == Vec2::ZERO {
        let (towards, distance_m) = (shape.center - at).normalize_and_length();
        return (if distance_m > 0.0 { towards } else { Vec2::ZERO }, distance_m - shape.round_m);
    }
    let gap = shape.gap(at);
    (-gap.away, gap.m)
}

pub(crate) fn is_solid(game: &Game, state: &State, entity: &Entity) -> bool {
    let solidity = game.block_of::<Actor>(entity).and_then(|actor| actor.solidity.as_ref());
    let is_solid = match solidity {
        Some(gate::Solidity::Fixed(is_solid)) => *is_solid,
        Some(gate::Solidity::While(_)) => !gate::is_open(game, state, entity),
        None => game.block_of::<Pushable>(entity).is_some(),
    };
    is_solid && !carriable::is_carried(state, entity.id())
}

pub(crate) fn is_level(one: Vec3, other: Vec3) -> bool {
    (one.y - other.y).abs() < Obstacle::HEIGHT_M
}

/// Each solid that `walker` could touch within `reach_m`, and the ground that it covers.
///
/// A follower gives way to the player and to what is pushed, so that it can trap nobody.
pub(crate) fn near<'a>(
    game: &'a Game,
    state: &'a State,
    walker: &'a Entity,
    reach_m: f32,
) -> impl Iterator<Item = (&'a Entity, RoundedBox)> {
    let (at, far_m) = (walker.pos.xz(), reach_m + Solids::of(game).max_reach_m);
    let gives_way = move |other: &Entity| {
        Actor::of(game, other).follow.is_some()
            && (walker.is_player() || game.block_of::<Pushable>(walker).is_some())
    };
    let blocks = move |other: &&Entity| {
        is_solid(game, state, other) && is_level(other.pos, walker.pos) && !gives_way(other)
    };
    let others = state.entities().near(at, far_m, move |other| other.id() != walker.id());
    others.filter(blocks).map(|it| (it, footprint(game, it)))
}

/// `step`, less the part of it that leads into a solid. Nobody is ever pushed: a walker whom a
/// Timeline has put inside another, or on whom a gate has shut, can only go out.
pub(crate) fn round_others(
    game: &Game,
    state: &State,
    walker: &Entity,
    actor: &Actor,
    mut step: Vec2,
) -> Vec2 {
    for (_, shape) in near(game, state, walker, actor.radius + step.length()) {
        let (towards, gap_m) = approach(&shape, walker.pos.xz());
        step -= towards * (step.dot(towards) - (gap_m - actor.radius).max(0.0)).max(0.0);
    }
    step
}

/// Whether going `to` would take the walker into a solid, as sliding off its neighbour can.
pub(crate) fn is_wedged(
    game: &Game,
    state: &State,
    walker: &Entity,
    actor: &Actor,
    to: Vec2,
) -> bool {
    const ROUNDING_M: f32 = 0.01;
    let from = walker.pos.xz();
    near(game, state, walker, actor.radius + to.distance(from)).any(|(_, shape)| {
        shape.distance_m(to) < (actor.radius - ROUNDING_M).min(shape.distance_m(from))
    })
}

/// Whether `entity` is likely to be where it is for as long as a route takes.
pub(crate) fn stands_still(game: &Game, entity: &Entity) -> bool {
    !entity.is_player()
        && !Actor::of(game, entity).roams()
        && game.block_of::<Brain>(entity).is_none()
}

/// The solids that are `wanted`, for a route to go round.
pub(crate) fn obstacles_among<'a>(
    game: &'a Game,
    state: &'a State,
    is_wanted: impl Fn(&Entity) -> bool + 'a,
) -> impl Iterator<Item = Obstacle> {
    let solids =
        state.entities().iter().filter(move |it| is_wanted(it) && is_solid(game, state, it));
    solids.map(|it| as_obstacle(game, it))
}

fn as_obstacle(game: &Game, entity: &Entity) -> Obstacle {
    Obstacle { id: entity.id().clone(), shape: footprint(game, entity), feet_m: entity.pos.y }
}

fn is_obstacle(actor: Option<&Actor>, pushable: Option<&Pushable>) -> bool {
    pushable.is_some() || actor.is_some_and(|it| it.size.is_some() || it.gate().is_some())
}

/// Every route goes round gates, walls and things that are pushed. People are only slid past.
pub(crate) fn obstacle(game: &Game, state: &State, entity: &Entity) -> Option<Obstacle> {
    let is_in_the_way = is_obstacle(game.block_of(entity), game.block_of(entity))
        && state.unnoted(|| is_solid(game, state, entity));
    is_in_the_way.then(|| as_obstacle(game, entity))
}

/// How `entity` can keep the player from getting past. Whoever walks about cannot, for long.
pub(crate) fn in_the_way(game: &Game, entity: &Entity) -> Option<Footprint> {
    let actor = game.block_of::<Actor>(entity);
    let can_be_solid = match actor.and_then(|actor| actor.solidity.as_ref()) {
        Some(solidity) => !matches!(solidity, gate::Solidity::Fixed(false)),
        None => game.block_of::<Pushable>(entity).is_some(),
    };
    let stays =
        stands_still(game, entity) && game.block_of::<carriable::Carriable>(entity).is_none();
    (can_be_solid && stays).then(|| {
        Footprint::new(
            as_obstacle(game, entity),
            actor.and_then(Actor::gate).is_some(),
            actor.is_some_and(|it| it.size.is_some()),
        )
    })
}

/// The point of `entity` that is reached first `from` another, if it is a solid box.
pub(crate) fn near_side(game: &Game, state: &State, entity: &Entity, from: Vec2) -> Option<Vec3> {
    let shape = Solids::of(game).has_obstacles.then(|| footprint(game, entity))?;
    let is_box = shape.half != Vec2::ZERO && is_solid(game, state, entity);
    // Just outside it, so that a line to a corner does not count as passing through.
    let skin = RoundedBox { round_m: 0.01, ..shape };
    is_box.then(|| flat(skin.nearest(from)).with_y(entity.pos.y))
}

/// Those of the `wanted` entities that could stand across the line between two points.
fn along<'a>(
    game: &Game,
    state: &'a State,
    [from, to]: [Vec3; 2],
    is_wanted: impl Fn(&Entity) -> bool,
) -> impl Iterator<Item = &'a Entity> {
    const ROUNDING_M: f32 = 0.1;
    let (start, end) = (from.xz(), to.xz());
    let far_m = start.distance(end) / 2.0 + Solids::of(game).max_reach_m + ROUNDING_M;
    let is_wanted = move |it: &Entity| is_level(it.pos, from) && is_wanted(it);
    state.entities().near(start.midpoint(end), far_m, is_wanted)
}

/// How far from `from` a projectile on its way `to` a point meets a solid box that it is not in.
pub(crate) fn shot(game: &Game, state: &State, from: Vec3, to: Vec3) -> Option<f32> {
    if !Solids::of(game).has_obstacles {
        return None;
    }
    let boxes = along(game, state, [from, to], |it| footprint(game, it).half != Vec2::ZERO);
    let solids = boxes.filter(|it| is_solid(game, state, it));
    let crossings = solids.filter_map(|it| footprint(game, it).crossing(from.xz(), to.xz()));
    let entries = crossings.map(|[enters, _]| enters).filter(|it| (0.0..=1.0).contains(it));
    entries.reduce(f32::min).map(|fraction| fraction * from.distance(to))
}

/// Whether no wall stands between two points, be it the map's or a shut gate that neither is in.
pub(crate) fn is_clear(game: &Game, state: &State, from: Vec3, to: Vec3) -> bool {
    let actors = game.blocks::<Actor>();
    let is_wall = |it: &Entity| actors.of(it).is_some_and(|actor| actor.size.is_some());
    let is_between = |wall: &Entity| {
        let crossing = footprint(game, wall).crossing(from.xz(), to.xz());
        crossing.is_some_and(|[enters, leaves]| 0.0 < enters && leaves < 1.0)
            && state.unnoted(|| is_solid(game, state, wall))
    };
    Ground::of(game, state).is_clear(from, to)
        && !(Solids::of(game).has_walls && along(game, state, [from, to], is_wall).any(is_between))
}
