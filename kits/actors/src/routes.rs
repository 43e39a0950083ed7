//! Getting somewhere: straight while the way is open, and otherwise by a route.
//!
//! A walker that needs a route joins a queue, of which each tick serves only so many. So the work
//! of a tick is bounded however many there are, and each has its turn.

use std::collections::{BTreeMap, VecDeque};

use glam::{Vec2, Vec3, Vec3Swizzles};
use gw_core::{Detour, Ground, Obstacle};
use gw_sim::{Entity, Game, Name, PlainRow, State, Ticks};
use serde::{Deserialize, Serialize};

use crate::solid;
use crate::walk::{self, Actor};

const SEARCHES_PER_TICK: usize = 2;
/// A search looks this much further afield than its goal is.
const SPARE_REACH_M: f32 = 24.0;
/// A route is looked for again after this long if its goal has strayed, and after so long anyway.
const SOON: Ticks = Ticks(20);
const LATE: Ticks = Ticks(60);
const STRAYED_M: f32 = 1.0;
/// A corner counts as reached from here, or from within one stride.
const CORNER_M: f32 = 0.2;
/// How far ahead a walker feels for what blocks.
const FEELER_M: f32 = 0.3;
/// A step that gains less than this much of its length has been stopped.
const FAIR_SHARE: f32 = 0.8;

/// The present scene's.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Routes {
    by_walker: BTreeMap<Name, Route>,
    waiting: VecDeque<Name>,
}

impl PlainRow for Routes {
    const NAME: &str = "routes";
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Route {
    /// Where the walker last wanted to go.
    goal: Vec3,
    /// Where the last search was for, if there has been one.
    sought: Option<Vec3>,
    /// From the last to the next. The goal itself is left out, since it moves.
    corners: Vec<Vec3>,
    /// Whether it ends short of the goal.
    is_cut_off: bool,
    /// Since the last search.
    age: Ticks,
    is_waiting: bool,
    /// A route that goes unused for a tick is forgotten.
    is_used: bool,
}

/// Forgets the routes that nobody walks, and finds the next few that are waited for.
pub(crate) fn search(game: &Game, state: &mut State) {
    if state.row::<Routes>().is_none_or(|routes| routes.by_walker.is_empty()) {
        return;
    }
    let Routes { by_walker, waiting } = state.row_mut();
    by_walker.retain(|_, route| std::mem::take(&mut route.is_used));
    waiting.retain(|id| by_walker.contains_key(id));
    for _ in 0..SEARCHES_PER_TICK {
        search_next(game, state);
    }
}

fn search_next(game: &Game, state: &mut State) -> Option<()> {
    let routes = state.row_mut::<Routes>();
    let id = routes.waiting.pop_front()?;
    let goal = routes.by_walker.get(&id)?.goal;
    let walker = state.entities().get(&id)?;
    let (mut corners, is_cut_off) =
        find(game, state, walker, goal, |it| solid::stands_still(game, it));
    corners.reverse();
    let route = Route { goal, sought: Some(goal), corners, is_cut_off, ..Route::default() };
    state.row_mut::<Routes>().by_walker.insert(id, route);
    Some(())
}

/// The corners of a way to `goal` round the solids that `count`, and whether it ends short of that.
pub(crate) fn find(
    game: &Game,
    state: &State,
    walker: &Entity,
    goal: Vec3,
    counts: impl Fn(&Entity) -> bool,
) -> (Vec<Vec3>, bool) {
    let obstacles = solid::obstacles_among(game, state, counts);
    let obstacles = obstacles.filter(|it| it.shape.distance_m(goal.xz()) > 0.0);
    let detour = Detour::new(obstacles, walker.pos, walker.pos.distance(goal) + SPARE_REACH_M);
    let radius_m = Actor::of(game, walker).radius;
    let mut corners =
        Ground::under(game, state, walker).detour(walker.pos, goal, radius_m, &detour);
    let is_cut_off = corners.pop_if(|end| is_within(*end, goal, CORNER_M)).is_none();
    (corners, is_cut_off)
}

/// Whether two points are on one floor, and at most `reach_m` apart on it.
pub(crate) fn is_within(one: Vec3, other: Vec3, reach_m: f32) -> bool {
    one.xz().distance(other.xz()) <= reach_m
        && (one.y - other.y).abs() < Obstacle::HEIGHT_M + reach_m / 2.0
}

/// Whether one point is too far over the other for a slope to join them.
pub(crate) fn is_overhead(one: Vec3, other: Vec3) -> bool {
    !is_within(one, other, one.xz().distance(other.xz()))
}

fn route_of<'a>(state: &'a State, id: &Name) -> Option<&'a Route> {
    state.row::<Routes>()?.by_walker.get(id)
}

/// Whether the last search for the entity `id` found no way to its goal.
pub(crate) fn is_cut_off(state: &State, id: &Name) -> bool {
    route_of(state, id).is_some_and(|route| route.is_cut_off)
}

pub(crate) fn forget_all(state: &mut State) {
    if state.row::<Routes>().is_some() {
        *state.row_mut() = Routes::default();
    }
}

/// The point that the entity `id` should walk towards on this tick, to get to `goal`. With `None`
/// it should stand: it waits for a route, or is as near as it can get.
pub(crate) fn next_point(game: &Game, state: &mut State, id: &Name, goal: Vec3) -> Option<Vec2> {
    let walker = state.entities().get(id)?;
    let speed = Some(Actor::of(game, walker).speed).filter(|&speed| speed > 0.0)?;
    let at = walker.pos;
    if route_of(state, id).is_none() && is_straight(game, state, walker, goal) {
        return Some(goal.xz());
    }
    let ground = Ground::of(game, state);
    let route = keep_fresh(state, id, goal)?;
    let reach_m = CORNER_M.max(speed * Ticks(1).secs());
    let is_reached = |it: &mut Vec3| is_within(*it, at, reach_m) && !ground.is_short_of(at, *it);
    while route.corners.pop_if(is_reached).is_some() {}

    match (route.corners.last().copied(), route.is_cut_off, route.age >= SOON) {
        (Some(corner), ..) => Some(corner.xz()),
        (None, true, _) => {
            is_open_ahead(game, state, state.entities().get(id)?, goal).then(|| goal.xz())
        }
        (None, false, is_done) => {
            // Its last leg is straight, so it has no more need of the route.
            route.is_used = !is_done;
            Some(goal.xz())
        }
    }
}

/// Has a route looked for if it is time, and gives the present one, if there is one yet.
fn keep_fresh<'a>(state: &'a mut State, id: &Name, goal: Vec3) -> Option<&'a mut Route> {
    let Routes { by_walker, waiting } = state.row_mut();
    let route = by_walker.entry(id.clone()).or_default();
    (route.goal, route.is_used, route.age.0) = (goal, true, route.age.0.saturating_add(1));
    // A search that fails is the dearest, and is not hurried.
    let has_strayed = |sought: Vec3| sought.distance(goal) > STRAYED_M && !route.is_cut_off;
    let is_due =
        route.sought.is_none_or(|it| route.age >= if has_strayed(it) { SOON } else { LATE });
    if is_due && !std::mem::replace(&mut route.is_waiting, true) {
        waiting.push_back(id.clone());
    }
    route.sought.map(|_| route)
}

fn is_straight(game: &Game, state: &State, walker: &Entity, goal: Vec3) -> bool {
    !is_overhead(walker.pos, goal)
        && is_open_ahead(game, state, walker, goal)
        && solid::is_clear(game, state, walker.pos, goal)
}

/// Whether the map lets the walker take its next few steps towards `goal`.
fn is_open_ahead(game: &Game, state: &State, walker: &Entity, goal: Vec3) -> bool {
    let step = (goal - walker.pos).xz().clamp_length_max(FEELER_M);
    let reached = walk::reach(game, state, walker, step);
    reached.is_some_and(|to| (to - walker.pos).xz().dot(step) > FAIR_SHARE * step.length_squared())
}

/// Takes a `step` on the way to `goal`, and asks for a route if it bumps into what will not move.
pub(crate) fn go(game: &Game, state: &mut State, id: &Name, step: Vec2, goal: Vec3) -> Option<()> {
    let (from, actor) = state.entities().get(id).map(|it| (it.pos, Actor::of(game, it)))?;
    walk::shift(game, state, id, actor, step);
    let walker = state.entities().get(id)?;
    if (walker.pos - from).xz().dot(step) < FAIR_SHARE * step.length_squared()
        && route_of(state, id).is_none()
        && solid::near(game, state, walker, actor.radius + FEELER_M).any(|(other, shape)| {
            shape.distance_m(walker.pos.xz()) < actor.radius + step.length()
                && solid::stands_still(game, other)
        })
    {
        keep_fresh(state, id, goal);
    }
    Some(())
}
