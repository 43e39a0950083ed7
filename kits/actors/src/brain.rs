//! A foe's choices: to wander, to chase, to strike and to give up.

use std::cell::LazyCell;
use std::f32::consts::TAU;

use glam::{Vec2, Vec3Swizzles};
use gw_sim::{State, Ticks};

use crate::arena::{Act, BrainState, count_down, stance_of};
use crate::blocks::Brain;
use crate::blow::Blow;
use crate::events::{GAVE_UP, NOTICED};
use crate::fight::FighterTurn;

/// It notices only a player who is well inside its leash, so that it does not dither at the edge.
const NOTICE_SHARE: f32 = 0.9;
const ARRIVED_M: f32 = 0.1;

/// One tick of a foe that is free to act.
pub(crate) fn think(turn: &mut FighterTurn<'_>, brain: &Brain) {
    let at = turn.at();
    let home = *turn.stance.home.get_or_insert(at);
    let is_up = |hero: &&gw_sim::Entity| stance_of(turn.state, hero.id()).act != Act::Down;
    let quarry = turn.state.entities().player().filter(is_up).map(|hero| hero.pos.xz());
    let is_within = |hero: &Vec2, fraction: f32| hero.distance(home) <= brain.leash * fraction;
    let sees_hero = sight_of_player(turn);
    let sees = |hero: Vec2| hero.distance(at) <= brain.sight && sees_hero();

    if turn.stance.mind == BrainState::Chase {
        if let Some(hero) = quarry.filter(|hero| is_within(hero, 1.0)) {
            return chase(turn, brain, hero);
        }
        (turn.stance.mind, turn.stance.rest) = (BrainState::Stroll(home), brain.whim_ticks);
        turn.tell(&GAVE_UP);
    } else if quarry.is_some_and(|hero| is_within(&hero, NOTICE_SHARE) && sees(hero)) {
        (turn.stance.mind, turn.stance.rest) = (BrainState::Chase, rest(brain, turn.state));
        turn.tell(&NOTICED);
    } else {
        wander(turn, brain, home);
    }
}

/// Tells, if it is asked, whether no wall stands between the fighter and the player as they are now.
fn sight_of_player<'a>(turn: &FighterTurn<'a>) -> impl Fn() -> bool + use<'a> {
    let (ground, ends) = (turn.ground(), turn.entity().zip(turn.state.entities().player()));
    let ends = ends.map(|(own, player)| (own.pos, player.pos));
    move || ends.is_some_and(|(from, to)| ground.is_clear(from, to))
}

fn chase(turn: &mut FighterTurn<'_>, brain: &Brain, hero: Vec2) {
    let (way, distance_m) = (hero - turn.at()).normalize_and_length();
    turn.face(way);
    let is_clear = LazyCell::new(sight_of_player(turn));
    if !count_down(&mut turn.stance.rest) {
        let reaches = |(_, blow): &(usize, &Blow)| distance_m <= blow.range_m() && *is_clear;
        let count = turn.allowed_blows().filter(reaches).count();
        let pick = match count {
            0 | 1 => 0,
            _ if brain.steady => usize::from(turn.stance.turn) % count,
            _ => (turn.state.random() * count as f64) as usize,
        };
        let blow = turn.allowed_blows().filter(reaches).nth(pick);
        if let Some(blow) = blow {
            turn.stance.rest = rest(brain, turn.state);
            turn.stance.turn = turn.stance.turn.wrapping_add(brain.steady.into());
            return turn.wind_up(blow, hero);
        }
    }
    if distance_m > brain.near || !*is_clear {
        turn.go(way * turn.actor.speed * Ticks(1).secs());
    }
}

fn wander(turn: &mut FighterTurn<'_>, brain: &Brain, home: Vec2) {
    if !count_down(&mut turn.stance.rest) {
        let is_astray = turn.at().distance(home) > brain.wander + ARRIVED_M;
        turn.stance.mind = if turn.stance.mind == BrainState::Pause || is_astray {
            let (sin, cos) = libm::sincosf(turn.state.random() as f32 * TAU);
            BrainState::Stroll(
                home + Vec2::new(cos, sin) * brain.wander * turn.state.random() as f32,
            )
        } else {
            BrainState::Pause
        };
        turn.stance.rest = about(brain.whim_ticks, turn.state);
    }
    if let BrainState::Stroll(goal) = turn.stance.mind
        && let (way, left_m) = (goal - turn.at()).normalize_and_length()
        && left_m > ARRIVED_M
    {
        turn.face(way);
        turn.go(way * left_m.min(turn.actor.speed * brain.stroll * Ticks(1).secs()));
    }
}

fn rest(brain: &Brain, state: &mut State) -> Ticks {
    if brain.steady { brain.rest_ticks } else { about(brain.rest_ticks, state) }
}

/// From half of `usual` to half as long again, so that a pack does not act as one.
fn about(usual: Ticks, state: &mut State) -> Ticks {
    Ticks((f64::from(usual.0) * (0.5 + state.random())) as u32)
}
