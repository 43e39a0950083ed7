//! The player's part: presses, the dodge, loot, refuges and coming back from defeat.

use glam::{Vec2, Vec3, Vec3Swizzles};
use gw_core::{ATTACK, Ground, Health, JUMP, note_teleport};
use gw_sim::{Entity, Game, Name, State, Ticks, Value};

use crate::arena::{Act, BufferedAction, FighterState, count_down, keep, stance_of};
use crate::blocks::{Dodge, Fighter, Loot, Refuge};
use crate::blow::{Area, Blow, BlowPhase};
use crate::events::{DODGED, LOOTED, RETURNED, SHELTERED, fact};
use crate::fight::Bout;
use crate::walk;

/// Keeps this tick's press until it can be acted on. It hears even during a hit-stop.
pub(crate) fn listen(game: &Game, state: &mut State, hero: &Name) {
    let wishes = [(JUMP, BufferedAction::Dodge), (ATTACK, BufferedAction::Attack)];
    let pressed = wishes.into_iter().find(|&(action, _)| state.controls().is_pressed(action));
    if let Some((_, wish)) = pressed
        && let Some(mut bout) = Bout::new(game, state, hero)
    {
        bout.stance.wish = Some((wish, bout.fighter.buffer_ticks));
        bout.end();
    }
}

pub(crate) fn step(mut bout: Bout<'_>) {
    let at = bout.at();
    let home = *bout.stance.home.get_or_insert(at);
    count_down(&mut bout.stance.rest);
    bout.carry_on();
    if bout.has_lain_long_enough() {
        come_back(&mut bout, home);
    }
    if let Some((wish, mut left)) = bout.stance.wish.take()
        && grant(&mut bout, wish).is_none()
        && count_down(&mut left)
    {
        bout.stance.wish = Some((wish, left));
    }
    if bout.stance.act == Act::Dodge {
        match &bout.fighter.dodge {
            Some(dodge) if bout.stance.age.0 < dodge.ticks.into() => roll(&mut bout, dodge),
            _ => bout.stance.begin(Act::Free),
        }
    }
    if bout.stance.act == Act::Free {
        walk::step(bout.game, bout.state);
    }
    bout.end();
}

/// Begins what the player asked for, if it can be begun now. A dodge cuts a recovery short.
fn grant(bout: &mut Bout<'_>, wish: BufferedAction) -> Option<()> {
    let is_recovering = matches!(bout.stance.act, Act::Blow { index, .. }
        if matches!(bout.fighter.blows.get(index)?.beat(bout.stance.age), Some(BlowPhase::Recover(_))));
    let is_free = bout.stance.act == Act::Free;
    match wish {
        BufferedAction::Attack if is_free => {
            let (index, blow) = bout.allowed_blows().next()?;
            bout.face(walk::heading(bout.state));
            bout.face(nearest_mark(bout, blow).unwrap_or_default());
            let aim = bout.ground().throw(bout.at(), bout.at() + bout.facing() * blow.range_m());
            bout.wind_up((index, blow), aim);
        }
        BufferedAction::Dodge if (is_free || is_recovering) && bout.stance.rest.0 == 0 => {
            let dodge = bout.fighter.dodge.as_ref()?;
            bout.face(walk::heading(bout.state));
            bout.stance.begin(Act::Dodge);
            bout.stance.safe = bout.stance.safe.max(dodge.safe_ticks);
            bout.stance.rest = Ticks(dodge.rest_ticks.0.saturating_add(dodge.ticks.into()));
            bout.tell(&DODGED);
        }
        _ => return None,
    }
    Some(())
}

/// The way to the nearest thing that `blow` could hit with a little help.
fn nearest_mark(bout: &Bout<'_>, blow: &Blow) -> Option<Vec2> {
    let (middle, half_angle) = (bout.at(), bout.fighter.aim_help.to_radians());
    let area = Area { middle, facing: bout.facing(), reach_m: blow.range_m(), half_angle };
    let marks = bout.state.entities().iter().filter(|other| bout.can_hit(other, area));
    let ways = marks.map(|mark| mark.pos.xz() - middle).filter(|_| half_angle > 0.0);
    ways.min_by(|a, b| a.length().total_cmp(&b.length()))
}

/// It sets off at half as fast again as its mean speed, and slows evenly.
fn roll(bout: &mut Bout<'_>, dodge: &Dodge) {
    let ticks = f32::from(dodge.ticks);
    let fraction = (bout.stance.age.0 as f32 + 0.5) / ticks;
    bout.go(bout.facing() * dodge.distance / ticks * (1.5 - fraction));
}

fn come_back(bout: &mut Bout<'_>, home: Vec2) {
    let feet = Vec3::new(home.x, bout.ground().height(home), home.y);
    bout.stance =
        FighterState { home: Some(home), safe: bout.fighter.safe_ticks, ..FighterState::default() };
    if let Some(hero) = bout.state.entities_mut().get_mut(bout.id) {
        hero.pos = if feet.is_finite() { feet } else { hero.pos };
        add(bout.game, hero, &bout.fighter.prop, f64::INFINITY);
    }
    note_teleport(bout.game, bout.state, bout.id);
    bout.tell(&RETURNED);
}

/// Does whatever comes of the player being near the entity `id`.
pub(crate) fn meet(game: &Game, state: &mut State, hero: &Name, id: &Name) -> Option<()> {
    let thing = state.entities().get(id)?;
    let (loot, refuge) = (game.block::<Loot>(thing.arch()), game.block::<Refuge>(thing.arch()));
    let (there, here) = (thing.pos.xz(), state.entities().get(hero)?.pos.xz());
    let loot = loot.filter(|loot| here.distance(there) <= loot.radius);
    let refuge = refuge.filter(|refuge| here.distance(there) <= refuge.radius);
    let kind = loot.map(|_| &LOOTED).or(refuge.map(|_| &SHELTERED))?;
    let stance = stance_of(state, hero);
    if stance.act == Act::Down || !Ground::of(game, state).is_clear(here, there) {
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
        let health = game.block::<Fighter>(player.arch()).filter(|_| refuge.heals);
        let is_healed = health.is_some_and(|own| add(game, player, &own.prop, f64::INFINITY));
        if is_healed || stance.home.is_none_or(|home| home.distance(there) > refuge.radius) {
            keep(state, hero, FighterState { home: Some(here), ..stance });
            state.raise(event);
        }
    }
    Some(())
}

/// Adds to a number prop, and says whether it grew. Health stops at what its archetype begins with.
fn add(game: &Game, hero: &mut Entity, prop: &Name, amount: f64) -> bool {
    let Some(Health { now, full, .. }) = Health::of(game, hero, prop) else { return false };
    let is_health = game.block::<Fighter>(hero.arch()).is_some_and(|own| own.prop == *prop);
    let sum = (now + amount).min(if is_health { full } else { f64::MAX });
    sum > now && hero.props.set(prop, Value::Number(sum))
}
