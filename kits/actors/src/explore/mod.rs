//! This kit's facts and whole moves, for `gw explore`. Nobody walks or swings: a blow simply lands.

mod followers;

use glam::{Vec2, Vec3};
use gw_core::explore::{
    Errand, FactList, Move, POSITION, RegisterExplore, Site, is_quiet, note_health,
};
use gw_core::{ATTACK, Ground, Hit, Scene, USE_REACH_M, has_control};
use gw_sim::{Archetype, Digest, Entity, Fact, FactKind, Game, Name, Registry, State, Usage};

use crate::arena::{Act, Arena, FighterState, keep, stance_of};
use crate::blocks::{Brain, Fighter, Loot, Refuge};
use crate::blow::Blow;
use crate::events::*;
use crate::fight::FighterTurn;
use crate::guard::{Guard, USUAL_OPEN_TICKS};
use crate::pushable::{self, Pushable};
use crate::walk::{Actor, flat};
use crate::{carriable, follow, gate, player};

/// Whether a fighter lies open.
pub(crate) const OPEN: FactKind = FactKind::new("opening in the guard");
/// Where a defeated player comes back to.
const HOME: FactKind = FactKind::new("refuge");

pub(crate) fn register(kit: &mut Registry) {
    const UNRAISED: &[gw_sim::EventKey] = &[FELL_OUT.key()];
    kit.explorable(UNRAISED);
    kit.facts(HOME, list_home, copy_home);
    kit.facts(OPEN, list_open, copy_open);
    kit.facts(gate::OPEN, gate::list_facts, gate::copy_fact);
    followers::register(kit);
    kit.moves(moves);
}

fn list_home(_: &Game, state: &State, list: &mut FactList<'_>) {
    let home =
        state.entities().player().and_then(|it| stance_of(state, it.id()).home_near(Vec3::ZERO));
    home.into_iter().for_each(|at| list(HOME.whole(), Digest::of((at * 4.0).round().as_ivec3())));
}

fn copy_home(_: &Game, _: &Fact, from: &State, to: &mut State) {
    let Some((old, new)) = from.entities().player().zip(to.entities().player()) else { return };
    let (FighterState { home, home_y, .. }, id) = (stance_of(from, old.id()), new.id().clone());
    keep(to, &id, FighterState { home, home_y, ..FighterState::default() });
}

fn list_open(_: &Game, state: &State, list: &mut FactList<'_>) {
    let stances = Arena::of(state).into_iter().flat_map(|arena| &arena.stances);
    for (id, _) in stances.filter(|(_, stance)| stance.is_open()) {
        list(OPEN.of(id).within(state.scene()), Digest::of(()));
    }
}

fn copy_open(_: &Game, fact: &Fact, from: &State, to: &mut State) {
    let Some(id) = fact.id.as_ref().filter(|_| fact.scene.as_ref() == Some(to.scene())) else {
        return;
    };
    let act = if from.scene() == to.scene() { stance_of(from, id).act } else { Act::Free };
    keep(to, id, FighterState { act, ..stance_of(to, id) });
}

/// The player has no refuge in the scene that is being left.
pub(crate) fn note_travel(state: &State) {
    state.note(Usage::Write, || HOME.whole());
}

/// Ends every slide, fall and flinch, and has followers catch up.
pub(crate) fn settle(game: &Game, state: &mut State) {
    pushable::settle(game, state);
    carriable::answer_use(game, state);
    let Some((hero, feet)) = state.entities().player().map(|it| (it.id().clone(), it.pos)) else {
        return;
    };
    if let Some(mut turn) =
        FighterTurn::new(game, state, &hero).filter(|it| it.stance.home.is_none())
    {
        turn.state.note(Usage::Write, || HOME.whole());
        turn.stance.set_home(feet, turn.ground());
        turn.end();
    }
    if !has_control(state) {
        return followers::catch_up(game, state);
    }
    // The fallen lie until the story has heard of their fall.
    let is_quiet = is_quiet(state);
    let busy = Arena::of(state).into_iter().flat_map(|arena| arena.stances.keys()).cloned();
    for id in Vec::from_iter(busy) {
        let Some(mut turn) = FighterTurn::new(game, state, &id) else { continue };
        let FighterState { home, home_y, act, .. } = turn.stance;
        if act == Act::Down && !turn.is_player {
            if is_quiet {
                turn.perish();
            }
            continue;
        } else if act == Act::Down {
            turn.state.note(Usage::Read, || HOME.whole());
            note_health(game, turn.state, &id, Usage::Write);
            let home = turn.home();
            player::come_back(&mut turn, home);
        }
        let act = if turn.stance.is_open() { act } else { Act::Free };
        keep(state, &id, FighterState { home, home_y, act, ..FighterState::default() });
    }
    carriable::catch_up(game, state);
    followers::catch_up(game, state);
}

fn moves(game: &Game, scene: &Scene, entity: &Entity) -> Vec<Move> {
    if scene.play() != Some(crate::PLAY) {
        return Vec::new();
    }
    let (mut moves, id, arch) = (Vec::new(), entity.id(), entity.arch());
    let (actor, fighter) = (Actor::of(game, entity), game.block::<Fighter>(arch));
    let site = if entity.is_player() { Site::Anywhere } else { Site::Near(USE_REACH_M) };

    let kinds = [
        (actor.jump.is_some(), [&JUMPED, &LANDED]),
        (game.block::<Brain>(arch).is_some(), [&NOTICED, &GAVE_UP]),
    ];
    let kinds = kinds.into_iter().filter(|(has, _)| *has).flat_map(|(_, kinds)| kinds);
    let kinds = kinds.chain(fighter.and_then(|it| it.dodge.as_ref()).map(|_| &DODGED));
    moves.extend(kinds.filter_map(|kind| Move::raising(game, site, fact(kind, entity))));
    for (index, blow) in fighter.into_iter().flat_map(|it| it.blows.iter().enumerate()) {
        let kinds = [&WOUND_UP, &SWUNG].into_iter().chain(blow.is_charged().then_some(&CHARGED));
        let events = kinds.map(|kind| fact_with(kind, entity, blow.name.clone()));
        moves.extend(
            events
                .filter_map(|it| Move::raising(game, site, it))
                .map(|it| if_allowed(it, id, index)),
        );
    }
    if entity.is_player() {
        if actor.jump.is_some() && scene.map_in(game).is_some_and(|map| map.mesh().is_some()) {
            moves.push(gap("the player can jump, in a level with floors".into(), site));
        }
        return moves;
    }

    if let Some(fighter) = fighter {
        moves.push(
            on(id, "striking", Site::Near(reach_m(game) + actor.radius), strike)
                .by(Errand::Strike)
                .pressing(ATTACK),
        );
        moves.push(on(id, "waiting out the opening of", Site::Anywhere, recover));
        if !fighter.blows.is_empty() {
            moves.push(on(id, "drawing out", site, draw_out).by(Errand::Strike));
            moves.push(on(id, "being hurt by", site, |game, state, id| {
                suffer(game, state, id, false)
            }));
            moves.push(
                on(id, "losing to", site, |game, state, id| suffer(game, state, id, true))
                    .by(Errand::Fall),
            );
        }
        moves.extend(stray_shots(game, scene, entity, fighter));
    }
    let radius_m = game.block::<Loot>(arch).map(|it| ("picking up", it.radius));
    if let Some((verb, radius_m)) =
        radius_m.or(game.block::<Refuge>(arch).map(|it| ("resting at", it.radius)))
    {
        moves.push(on(id, verb, Site::Near(radius_m), meet).by(Errand::Touch));
    }
    if let Some(pushable) = game.block::<Pushable>(arch) {
        let ways =
            [("north", Vec2::NEG_Y), ("east", Vec2::X), ("south", Vec2::Y), ("west", Vec2::NEG_X)];
        moves.extend(ways.map(|(name, way)| {
            let stand = flat(way) * -(pushable.half_m() + Actor::usual().radius + 0.1);
            let site = Site::Behind { stand, clear: flat(way) * pushable.tile };
            let lean = on(id, "pushing", site, move |game, state, id| {
                pushable::lean_on(game, state, id, way)
            });
            let mut lean = lean.by(Errand::Push(way));
            lean.words += &format!(" {name}");
            lean
        }));
    }
    moves
}

/// Standing where a shot of `shooter` at the player hits a thing, such as a gong, on its way.
fn stray_shots(game: &Game, scene: &Scene, shooter: &Entity, fighter: &Fighter) -> Vec<Move> {
    let is_thing = |it: &&Entity| {
        game.block::<Fighter>(it.arch()).is_some()
            && game.block::<Brain>(it.arch()).is_none()
            && !it.is_player()
    };
    let mut moves = Vec::new();
    for (index, blow) in fighter.blows.iter().enumerate() {
        let Some(range_m) = blow.shot.as_ref().and_then(|it| it.aimed_range_m(game)) else {
            continue;
        };
        for thing in scene.first_entities().iter().filter(is_thing) {
            let (way, id) = ((thing.pos - shooter.pos).with_y(0.0), thing.id().clone());
            let furthest_m = blow.range_m();
            if way.length() >= range_m.min(furthest_m) {
                continue;
            }
            let site = Site::Between([way, way.normalize_or_zero() * furthest_m]);
            let verb = format!("standing so that `{id}` is shot by");
            let act = move |game: &Game, state: &mut State, by: &Name| {
                shoot_thing(game, state, (by, index), (&id, way))
            };
            moves.push(on(shooter.id(), &verb, site, act).by(Errand::Stand));
        }
    }
    moves
}

/// The entity `by` makes its blow number `index`, and hits the entity `id` if that is still `way` from it.
fn shoot_thing(
    game: &Game,
    state: &mut State,
    (by, index): (&Name, usize),
    (id, way): (&Name, Vec3),
) -> Option<()> {
    state.note_about(Usage::Read, POSITION, id);
    let (from, thing) = (state.entities().get(by)?.pos, state.entities().get(id)?);
    let is_in_line = (thing.pos - from).with_y(0.0).abs_diff_eq(way, 0.1)
        && Ground::of(game, state).is_clear(from, thing.pos);
    // A shot passes whoever is on its own side.
    let is_neutral =
        || game.block::<Fighter>(thing.arch()).is_some_and(|it| it.is_immune(game, state, id));
    (is_in_line && is_neutral() && is_awake(game, state, by)).then_some(())?;
    let fighter = game.block::<Fighter>(state.entities().get(by)?.arch())?;
    let (_, blow) = fighter.allowed_blows(game, state, by).find(|(at, _)| *at == index)?;
    blow.shot.as_ref()?.land(game, state, by, id)
}

/// A move that `verb`s the entity `id`.
fn on(
    id: &Name,
    verb: &str,
    site: Site,
    act: impl Fn(&Game, &mut State, &Name) -> Option<()> + Send + Sync + 'static,
) -> Move {
    let id = id.clone();
    Move::new(format!("{verb} `{id}`"), site, move |game, state| act(game, state, &id))
}

fn gap(what: String, site: Site) -> Move {
    Move::new(what.clone(), site, move |_, state| {
        state.note_gap(|| what.clone());
        Some(())
    })
}

/// `inner`, while the entity `id` may begin its blow number `index`.
fn if_allowed(inner: Move, id: &Name, index: usize) -> Move {
    let id = id.clone();
    Move::new(inner.words, inner.site, move |game, state| {
        FighterTurn::new(game, state, &id)?.allowed_blows().find(|(at, _)| *at == index)?;
        (inner.act)(game, state)
    })
}

/// The longest reach that any player has.
fn reach_m(game: &Game) -> f32 {
    let players = game.all::<Archetype>().filter(|(_, arch)| arch.player);
    let blows = players.filter_map(|(id, _)| game.block::<Fighter>(&id)).flat_map(|it| &it.blows);
    blows.map(|blow| blow.reach).fold(0.0, f32::max).min(USE_REACH_M)
}

/// Whether the entity `id` has a brain that would come at the player.
fn is_awake(game: &Game, state: &State, id: &Name) -> bool {
    let brain = state.entities().get(id).and_then(|it| game.block::<Brain>(it.arch()));
    brain.is_some_and(|it| {
        it.is_awake.holds(game, state, &gw_sim::Cause::new(Some(id.clone()), None))
    })
}

/// Those that the entity `id` may begin now.
fn blows<'a>(game: &'a Game, state: &State, id: &Name) -> Vec<&'a Blow> {
    let fighter = state.entities().get(id).and_then(|it| game.block::<Fighter>(it.arch()));
    fighter
        .into_iter()
        .flat_map(|it| it.allowed_blows(game, state, id))
        .map(|(_, blow)| blow)
        .collect()
}

/// With each blow that the player has, on the guard and on the side away from it.
fn strike(game: &Game, state: &mut State, id: &Name) -> Option<()> {
    let hero = state.entities().player()?.id().clone();
    let blows = blows(game, state, &hero);
    let foe = state
        .entities()
        .get(id)
        .filter(|it| !blows.is_empty() && !follow::is_companion(game, state, it))?;
    let blow = blows.get(state.fork(blows.len())?)?;
    state.note_about(Usage::Read, OPEN, id);
    note_health(game, state, id, Usage::Read);
    if blow.shot.is_some() {
        state.note_gap(|| "the player shoots".into());
    }
    let direction = match Guard::raised(game, state, foe) {
        Some(guard) => guard.middle(foe.facing) * [1.0, -1.0].get(state.fork(2)?)?,
        None => foe.facing,
    };
    let mut turn = FighterTurn::new(game, state, id)?;
    turn.suffer(&Hit::new(blow.damage, flat(direction), Some(hero)), Some(blow));
    turn.end();
    Some(())
}

/// Lets a foe make the blow that leaves it open, or sends back the shot that breaks its guard.
fn draw_out(game: &Game, state: &mut State, id: &Name) -> Option<()> {
    let hero = state.entities().player().filter(|_| is_awake(game, state, id))?.id().clone();
    let can_return = blows(game, state, &hero).iter().any(|blow| blow.returns);
    let mut turn = FighterTurn::new(game, state, id)?;
    let is_broken =
        can_return && turn.fighter.guard.as_ref().is_some_and(Guard::is_broken_by_a_projectile);
    turn.allowed_blows()
        .find(|(_, blow)| blow.opening(false).0 > 0 || is_broken && blow.shot.is_some())?;
    turn.lay_open(USUAL_OPEN_TICKS);
    turn.end();
    Some(())
}

fn recover(game: &Game, state: &mut State, id: &Name) -> Option<()> {
    state.note_about(Usage::Read, OPEN, id);
    let mut turn = FighterTurn::new(game, state, id).filter(|turn| turn.stance.is_open())?;
    turn.stance.begin(Act::Free);
    turn.tell(&RECOVERED);
    turn.end();
    Some(())
}

/// The player takes a blow from the entity `id`, or enough of them to be defeated.
fn suffer(game: &Game, state: &mut State, id: &Name, is_fatal: bool) -> Option<()> {
    let blow = *blows(game, state, id).first().filter(|_| is_awake(game, state, id))?;
    let hero = state.entities().player()?.id().clone();
    note_health(game, state, &hero, if is_fatal { Usage::Write } else { Usage::Update });
    let mut turn = FighterTurn::new(game, state, &hero)?;
    let health =
        gw_core::Health::of(game, turn.entity()?, &turn.fighter.prop).map_or(0.0, |it| it.now);
    (is_fatal || health > blow.damage).then_some(())?;
    let damage = if is_fatal { health.max(blow.damage) } else { blow.damage };
    turn.suffer(&Hit::new(damage, Vec3::ZERO, Some(id.clone())), Some(blow));
    turn.end();
    Some(())
}

/// The player steps onto loot or a refuge, and back.
fn meet(game: &Game, state: &mut State, id: &Name) -> Option<()> {
    let (thing, hero) = (state.entities().get(id)?, state.entities().player()?);
    let (there, here, hero) =
        (Ground::of(game, state).snap(thing.pos), hero.pos, hero.id().clone());
    match game.block::<Loot>(thing.arch()) {
        Some(loot) => {
            loot.prop.iter().for_each(|prop| state.note_prop(Usage::Update, &hero, prop));
            let health = state
                .entities()
                .player()
                .and_then(|it| game.block::<Fighter>(it.arch()))
                .map(|it| &it.prop);
            // Health is left lying while the player's is full.
            if loot.prop.as_deref() == health {
                [Usage::Read, Usage::Update]
                    .into_iter()
                    .for_each(|usage| note_health(game, state, &hero, usage));
            }
        }
        None => {
            state.note_about(Usage::Read, POSITION, id);
            state.note(Usage::Update, || HOME.whole());
            note_health(game, state, &hero, Usage::Update);
        }
    }
    state.entities_mut().get_mut(&hero)?.pos = there;
    player::meet(game, state, &hero, id);
    state.entities_mut().get_mut(&hero)?.pos = here;
    Some(())
}

/// Notes a `push` action that throws something where no move would take it.
pub(crate) fn note_throw(game: &Game, state: &State, id: &Name, velocity: Vec3) {
    let Some(entity) = state.entities().get(id).filter(|_| state.is_explored()) else { return };
    let is_knock = game.block::<Fighter>(entity.arch()).is_some() && velocity.y <= 0.0;
    if !is_knock && game.block::<Pushable>(entity.arch()).is_none() {
        state.note_gap(|| format!("`{id}` is thrown"));
    }
}
