//! Followers, as `gw explore` sees them. Each is at once where it is going, if a route leads there.

use glam::Vec3;
use gw_core::explore::{OFF_HEEL, POSITION, WALKED, hears_others};
use gw_core::{has_control, is_being_moved, note_teleport};
use gw_sim::{Entity, FactKind, Game, Name, State, Usage};

use crate::follow::{is_with_player, leader, noted_position};
use crate::walk::Actor;
use crate::{routes, solid};

/// One who is this near to a place has got there.
const THERE_M: f32 = 0.1;
/// What stands further than this from the straight way to a place is taken not to bar it.
const AROUND_M: f32 = 8.0;

/// Puts each follower where its lure or its leader is.
pub(super) fn catch_up(game: &Game, state: &mut State) {
    let roams = |it: &&Entity| !it.is_player() && Actor::of(game, it).roams();
    let followers = state.entities().iter().filter(roams);
    let moves = followers.filter_map(|it| Some((it.id().clone(), destination(game, state, it)?)));
    for (id, to) in Vec::<(Name, Vec3)>::from_iter(moves) {
        state.entities_mut().get_mut(&id).into_iter().for_each(|follower| follower.pos = to);
        state.unnoted_mut(|state| note_teleport(game, state, &id));
    }
}

/// Where `follower` goes now, unless it stays.
fn destination(game: &Game, state: &State, follower: &Entity) -> Option<Vec3> {
    let (id, actor) = (follower.id(), Actor::of(game, follower));
    if actor.flee.is_some() && hears_others(game, state) {
        state.note_gap(|| format!("`{id}` flees, and so could be herded into a region"));
    }
    let owner = || state.fact_about(FactKind::ENTITY, id);
    for lure in &actor.lures {
        let mut is_lured = false;
        let to = state.poll(owner, || {
            let goal = lure.goal(game, state, follower)?;
            is_lured = true;
            arrival(game, state, follower, goal)
        });
        if is_lured {
            return to;
        }
    }
    let mut is_along = false;
    let to = state.poll(owner, || {
        state.note_about(Usage::Read, POSITION, id);
        // A region that hears it can tell whether it came along on a walk.
        if hears_others(game, state) {
            state.note(Usage::Read, || WALKED.whole());
        }
        is_along = is_with_player(game, state, follower);
        let goal = noted_position(&leader(game, state, follower).filter(|_| !is_along)?, state)?;
        arrival(game, state, follower, goal)
    });
    // One that is cut off from the player is put beside them in time, so nothing bars its way.
    let feet = state.entities().player().map(|player| player.pos);
    to.or(feet.filter(|feet| is_along && has_control(state) && *feet != follower.pos))
}

/// `goal`, if `follower` is not there yet, and can walk there. One that cannot stops where it is.
fn arrival(game: &Game, state: &State, follower: &Entity, goal: Vec3) -> Option<Vec3> {
    state.note_about(Usage::Read, POSITION, follower.id());
    if routes::is_within(follower.pos, goal, THERE_M) || is_being_moved(state, follower.id()) {
        return None;
    }
    let (middle, far_m) = (follower.pos.midpoint(goal), follower.pos.distance(goal) / 2.0);
    let may_bar = |it: &Entity| {
        let may_bar =
            it.pos.distance(middle) < far_m + AROUND_M && solid::in_the_way(game, it).is_some();
        if may_bar {
            state.note_about(Usage::Read, POSITION, it.id());
        }
        may_bar
    };
    let (_, is_cut_off) = routes::find(game, state, follower, goal, may_bar);
    let is_at_heel = state.entities().player().is_some_and(|player| player.pos == follower.pos);
    let end = if is_cut_off { is_at_heel.then_some(follower.pos)? } else { goal };
    Some(end + OFF_HEEL)
}
