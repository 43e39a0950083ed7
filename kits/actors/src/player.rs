//! The player's part: presses, the dodge, loot, refuges and coming back from defeat.

use glam::{Vec2, Vec3, Vec3Swizzles};
use gw_core::{ATTACK, Ground, Health, JUMP, note_teleport};
use gw_sim::{Entity, Game, InputAction, Name, State, Ticks, Value};

use crate::arena::{Act, BufferedAction, FighterState, count_down, keep, stance_of};
use crate::blocks::{Dodge, Fighter, Loot, Refuge};
use crate::blow::{Area, Blow, BlowPhase};
use crate::events::{DODGED, LOOTED, RETURNED, SHELTERED, fact};
use crate::fight::FighterTurn;
use crate::{charge, solid, walk};

/// The dodge of a player who can jump too.
pub(crate) const DODGE: InputAction = InputAction::new("dodge");

/// Keeps this tick's press until it can be acted on. It hears even during a hit-stop.
pub(crate) fn listen(game: &Game, state: &mut State, hero: &Name) {
    let can_jump =
        |hero: &Entity| game.block_of::<walk::Actor>(hero).is_some_and(|it| it.jump.is_some());
    let is_pressed = !state.controls().pressed().is_empty();
    let dodge =
        if is_pressed && state.entities().get(hero).is_some_and(can_jump) { DODGE } else { JUMP };
    let wishes = [(dodge, BufferedAction::Dodge), (ATTACK, BufferedAction::Attack)];
    let pressed = wishes.into_iter().find(|&(action, _)| state.controls().is_pressed(action));
    if (pressed.is_some() || stance_of(state, hero).charge > Ticks(0))
        && let Some(mut turn) = FighterTurn::new(game, state, hero)
    {
        turn.stance.wish =
            pressed.map(|(_, wish)| (wish, turn.fighter.buffer_ticks)).or(turn.stance.wish);
        charge::step(&mut turn);
        turn.end();
    }
}

pub(crate) fn step(mut turn: FighterTurn<'_>) {
    let home = turn.home();
    count_down(&mut turn.stance.rest);
    turn.carry_on();
    if turn.has_lain_long_enough() {
        come_back(&mut turn, home);
    }
    if let Some((wish, mut left)) = turn.stance.wish.take()
        && grant(&mut turn, wish).is_none()
        && count_down(&mut left)
    {
        turn.stance.wish = Some((wish, left));
    }
    if turn.stance.act == Act::Dodge {
        match &turn.fighter.dodge {
            Some(dodge) if turn.stance.age.0 < dodge.ticks.into() => roll(&mut turn, dodge),
            _ => turn.stance.begin(Act::Free),
        }
    }
    if turn.stance.act == Act::Free {
        walk::step(turn.game, turn.state);
    }
    turn.end();
}

/// Begins what the player asked for, if it can be begun now. A dodge cuts a recovery short.
fn grant(turn: &mut FighterTurn<'_>, wish: BufferedAction) -> Option<()> {
    let is_recovering = matches!(turn.stance.act, Act::Blow { index, .. }
        if matches!(turn.fighter.blows.get(index)?.beat(turn.stance.age), Some(BlowPhase::Recover(_))));
    let is_free = turn.stance.act == Act::Free;
    match wish {
        BufferedAction::Attack | BufferedAction::Release(_) if is_free => {
            let (index, blow) = turn.allowed_blows().find(|(index, blow)| match wish {
                BufferedAction::Release(released) => *index == released,
                _ => !blow.is_charged(),
            })?;
            turn.face(walk::heading(turn.state));
            turn.face(nearest_mark(turn, blow).unwrap_or_default());
            let ends = [turn.at(), turn.at() + turn.facing() * blow.range_m()];
            let [from, to] = ends.map(|at| turn.level_with_feet(at));
            turn.wind_up((index, blow), turn.ground().throw(from, to).xz());
        }
        BufferedAction::Dodge if (is_free || is_recovering) && turn.stance.rest.0 == 0 => {
            let dodge = turn.fighter.dodge.as_ref()?;
            turn.face(walk::heading(turn.state));
            turn.stance.begin(Act::Dodge);
            turn.stance.safe = turn.stance.safe.max(dodge.safe_ticks);
            turn.stance.rest = Ticks(dodge.rest_ticks.0.saturating_add(dodge.ticks.into()));
            turn.tell(&DODGED);
        }
        _ => return None,
    }
    Some(())
}

/// The way to the nearest thing that `blow` could hit with a little help.
fn nearest_mark(turn: &FighterTurn<'_>, blow: &Blow) -> Option<Vec2> {
    let (middle, half_angle) = (turn.at(), turn.fighter.aim_help.to_radians());
    let area = Area { middle, facing: turn.facing(), reach_m: blow.range_m(), half_angle };
    let marks = turn.state.entities().iter().filter(|other| turn.can_hit(other, area));
    let marks =
        marks.map(|it| solid::near_side(turn.game, turn.state, it, middle).unwrap_or(it.pos));
    let ways = marks.map(|mark| mark.xz() - middle).filter(|_| half_angle > 0.0);
    ways.min_by(|a, b| a.length().total_cmp(&b.length()))
}

/// It sets off at half as fast again as its mean speed, and slows evenly.
fn roll(turn: &mut FighterTurn<'_>, dodge: &Dodge) {
    let ticks = f32::from(dodge.ticks);
    let fraction = (turn.stance.age.0 as f32 + 0.5) / ticks;
    turn.go(turn.facing() * dodge.distance / ticks * (1.5 - fraction));
}

pub(crate) fn come_back(turn: &mut FighterTurn<'_>, home: Vec3) {
    let feet = turn.ground().snap(home);
    turn.stance = FighterState { safe: turn.fighter.safe_ticks, ..FighterState::default() };
    turn.stance.set_home(home, turn.ground());
    if let Some(hero) = turn.state.entities_mut().get_mut(turn.id) {
        hero.pos = if feet.is_finite() { feet } else { hero.pos };
        add(turn.game, hero, &turn.fighter.prop, f64::INFINITY);
    }
    note_teleport(turn.game, turn.state, turn.id);
    turn.tell(&RETURNED);
}

/// Does whatever comes of the player being near the entity `id`.
pub(crate) fn meet(game: &Game, state: &mut State, hero: &Name, id: &Name) -> Option<()> {
    let thing = state.entities().get(id)?;
    let (loot, refuge) = (game.block_of::<Loot>(thing), game.block_of::<Refuge>(thing));
    let (there, here) = (thing.pos, state.entities().get(hero)?.pos);
    let distance_m = here.xz().distance(there.xz());
    let loot = loot.filter(|loot| distance_m <= loot.radius);
    let refuge = refuge.filter(|refuge| distance_m <= refuge.radius);
    let kind = loot.map(|_| &LOOTED).or(refuge.map(|_| &SHELTERED))?;
    let (mut stance, ground) = (stance_of(state, hero), Ground::of(game, state));
    if stance.act == Act::Down
        || !ground.is_level(here, there)
        || !solid::is_clear(game, state, here, there)
    {
        return None;
    }
    let event = fact(kind, thing).towards(hero.clone());
    let player = state.entities_mut().get_mut(hero)?;

    if let Some(loot) = loot {
        if loot.prop.as_ref().is_none_or(|prop| add(game, player, prop, loot.amount)) {
            state.raise(event);
            gw_core::despawn(state, id);
        }
    } else if let Some(refuge) = refuge {
        let health = game.block_of::<Fighter>(player).filter(|_| refuge.heals);
        let is_healed = health.is_some_and(|own| add(game, player, &own.prop, f64::INFINITY));
        let is_far = |home: Vec3| {
            home.xz().distance(there.xz()) > refuge.radius || !ground.is_level(home, there)
        };
        if is_healed || stance.home_near(here).is_none_or(is_far) {
            stance.set_home(here, ground);
            keep(state, hero, stance);
            state.raise(event);
        }
    }
    Some(())
}

/// Adds to a number prop, and says whether it grew. Health stops when it is full.
fn add(game: &Game, hero: &mut Entity, prop: &Name, amount: f64) -> bool {
    let Some(Health { now, full, .. }) = Health::of(game, hero, prop) else { return false };
    let is_health = game.block_of::<Fighter>(hero).is_some_and(|own| own.prop == *prop);
    let sum = (now + amount).min(if is_health { full } else { f64::MAX });
    sum > now && hero.props.set(prop, Value::Number(sum))
}
