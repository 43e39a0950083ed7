//! Followers, as `gw explore` sees them. Each is at once where it is going, if a route leads there.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use glam::Vec3;
use gw_core::explore::{FactList, RegisterExplore, hears_others, is_along, is_at_heel};
use gw_core::explore::{OFF_HEEL, POSITION, WALKED};
use gw_core::{has_control, is_being_moved, note_teleport};
use gw_sim::{Digest, Entity, FactKind, FactRef, Game, Name, Registry, State, Usage};

use crate::follow::{Follow, is_with_player, leader, noted_position};
use crate::walk::Actor;
use crate::{routes, solid};

/// One who is this near to a place has got there.
const THERE_M: f32 = 0.1;
/// What stands further than this from the straight way to a place is taken not to bar it.
const AROUND_M: f32 = 8.0;

/// Has no value. It owns the poll by which its entity goes to a lure, which is its `part`, or else to its leader.
const LURE: FactKind = FactKind::new("lure");
/// Whether an entity is going along with the player. This follows from its position, which has many more values.
const AT_HEEL: FactKind = FactKind::new("company");

const MAX_ROUTES: usize = 100_000;

/// Whether a follower is cut off, in each case that has come up. It is asked on every tick, and slow to find.
#[derive(Default)]
struct Routes(Mutex<BTreeMap<Digest, bool>>);

pub(super) fn register(kit: &mut Registry) {
    kit.index(|_| Routes::default());
    kit.facts(AT_HEEL, list_at_heel, |_, _, _, _| {});
}

fn list_at_heel(game: &Game, state: &State, list: &mut FactList<'_>) {
    let followers = state.entities().iter().filter(|it| Actor::of(game, it).follow.is_some());
    for entity in followers.filter(|it| is_along(game, state, it)) {
        list(state.fact_about(AT_HEEL, entity.id()), Digest::of(()));
    }
}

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
    // Each lure is a poll of its own, so that a move which wakes one does not depend on the rest.
    let is_lured_by =
        |lures: &[Follow]| lures.iter().any(|it| it.goal(game, state, follower).is_some());
    let mut to = None;
    for (index, lure) in actor.lures.iter().enumerate() {
        let number = Name::new(&index.to_string());
        let (owner, goal) =
            (state.fact_about(LURE, id).part(&number), || lure.goal(game, state, follower));
        if watch(state, owner, || goal().is_some() && !is_lured_by(&actor.lures[..index])) {
            to = state.poll(|| owner, || arrival(game, state, follower, goal()?));
        }
    }
    let (owner, leader) = (state.fact_about(LURE, id), || leader(game, state, follower));
    let is_led = watch(state, owner, || {
        state.note_about(Usage::Read, AT_HEEL, id);
        // A region that hears it can tell whether it came along on a walk.
        if hears_others(game, state) {
            state.note(Usage::Read, || WALKED.whole());
        }
        leader().is_some() && !is_lured_by(&actor.lures)
    });
    let comes_along = is_led
        && watch(state, owner, || {
            state.note_about(Usage::Read, POSITION, id);
            is_with_player(game, state, follower)
        });
    if is_led && !comes_along {
        to = state
            .poll(|| owner, || arrival(game, state, follower, noted_position(&leader()?, state)?));
    }
    // One that is cut off from the player is put beside them in time, so nothing bars its way.
    let feet = state.entities().player().map(|player| player.pos);
    to.or(feet.filter(|feet| comes_along && has_control(state) && *feet != follower.pos))
}

/// What `ask` says, as a part of the poll of `owner` that does nothing by itself.
fn watch(state: &State, owner: FactRef<'_>, ask: impl FnOnce() -> bool) -> bool {
    let mut answer = false;
    state.poll(
        || owner,
        || {
            state.note(Usage::Read, || FactKind::HERE.whole());
            answer = ask();
            None::<()>
        },
    );
    answer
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
    let obstacles = solid::obstacles_among(game, state, may_bar)
        .map(|it| (it.id, it.shape.center.to_array().map(f32::to_bits)));
    let ends = [follower.pos, goal].map(|it| it.to_array().map(f32::to_bits));
    let case = Digest::of((state.scene(), follower.arch().name(), ends, Vec::from_iter(obstacles)));
    let known = || Some(game.index::<Routes>()?.0.lock().unwrap_or_else(PoisonError::into_inner));
    let is_cut_off = known().and_then(|it| it.get(&case).copied());
    let is_cut_off =
        is_cut_off.unwrap_or_else(|| routes::find(game, state, follower, goal, may_bar).1);
    known().filter(|it| it.len() < MAX_ROUTES).map(|mut it| it.insert(case, is_cut_off));

    let end = if is_cut_off { is_at_heel(state, follower).then_some(follower.pos)? } else { goal };
    Some(end + OFF_HEEL)
}
