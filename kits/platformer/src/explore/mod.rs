//! This kit's facts and whole moves, for `gw explore`.

mod flights;

use glam::{IVec2, Vec2, Vec3Swizzles};
use gw_core::explore::{
    Errand, FactList, Footprint, Move, POSITION, RegisterExplore, Site, is_quiet, note_health,
};
use gw_core::{Hit, Obstacle, RoundedBox, Scene, despawn, has_control, note_teleport};
use gw_sim::{Digest, Entity, Event, Fact, FactKind, Game, Name, Registry, State, Usage};

use crate::body::Body;
use crate::contact::Hero;
use crate::events::*;
use crate::fixtures::{Checkpoint, Ledge, Pickup, decks_of};
use crate::movement::{Intent, Mover};
use crate::moves::Granted;
use crate::room::{Motion, feet, motion_of, room_mut};
use crate::space::{Hull, Space, metres, units};
pub(crate) use flights::survey;

/// Where a defeated player comes back to.
const HOME: FactKind = FactKind::new("checkpoint");
/// The player can get at a foe from this far off.
const FOE_REACH_M: f32 = 1.5;

pub(crate) fn register(kit: &mut Registry) {
    kit.explorable(&[]);
    kit.facts(HOME, list_home, copy_home);
    kit.moves(moves);
}

fn home(state: &State) -> Option<Vec2> {
    Some(motion_of(state, state.entities().player()?.id())?.home)
}

fn list_home(_: &Game, state: &State, list: &mut FactList<'_>) {
    home(state)
        .into_iter()
        .for_each(|at| list(HOME.whole(), Digest::of((at * 4.0).round().as_ivec2())));
}

fn copy_home(_: &Game, _: &Fact, from: &State, to: &mut State) {
    if let Some((home, id)) = home(from).zip(to.entities().player().map(|it| it.id().clone())) {
        *room_mut(to).entry(&id, Motion::default) = Motion::at_rest(home, true);
    }
}

/// The player has no checkpoint in the scene that is being left.
pub(crate) fn note_travel(state: &State) {
    state.note(Usage::Write, || HOME.whole());
}

/// Takes away the fallen, and brings the player back.
pub(crate) fn settle(game: &Game, state: &mut State) {
    let Some((hero, at)) = state.entities().player().map(|it| (it.id().clone(), feet(it))) else {
        return;
    };
    if home(state).is_none() {
        state.note(Usage::Write, || HOME.whole());
        room_mut(state).entry(&hero, || Motion::at_rest(at, true));
    }
    if !has_control(state) {
        return;
    }
    for (id, motion) in room_mut(state).0.clone() {
        match motion.down {
            Some(_) if id == hero => _ = come_back(game, state, &hero),
            // The fallen lie until the story has heard of their fall.
            Some(_) if is_quiet(state) => despawn(state, &id),
            _ => {}
        }
    }
    let motion = room_mut(state).entry(&hero, Motion::default);
    *motion = Motion::at_rest(motion.home, true);
}

/// That of a ledge which stays where it is put.
pub(crate) fn footprint(game: &Game, entity: &Entity) -> Option<Footprint> {
    /// Feet may be this far past its ends.
    const OVERHANG_M: f32 = 1.0;
    let ledge = game.block::<Ledge>(entity.arch()).filter(|it| it.way() == Vec2::ZERO)?;
    let feet_m = metres(ledge.deck(feet(entity), IVec2::ZERO).was.feet.y);
    let half = Vec2::splat(ledge.width / 2.0 + OVERHANG_M);
    let shape = RoundedBox { center: entity.pos.xz(), axis: Vec2::X, half, round_m: 0.0 };
    Some(Footprint::floor(Obstacle { id: entity.id().clone(), shape, feet_m }))
}

fn come_back(game: &Game, state: &mut State, hero: &Name) -> Option<()> {
    state.note(Usage::Read, || HOME.whole());
    note_health(game, state, hero, Usage::Write);
    let to = as_hero(game, state, Vec2::ZERO, |hero, events| hero.come_back(events))?;
    let player = state.entities_mut().get_mut(hero)?;
    player.pos = to.extend(player.pos.z);
    note_teleport(game, state, hero);
    Some(())
}

/// Has the player do `work` as if its feet were `at`, and gives where they end. The entity stays put.
fn as_hero(
    game: &Game,
    state: &mut State,
    at: Vec2,
    work: impl FnOnce(&mut Hero<'_>, &mut Vec<Event>),
) -> Option<Vec2> {
    let player = state.entities().player()?;
    let (id, body) = (player.id().clone(), game.block::<Body>(player.arch())?);
    let (mut motion, hull) = (motion_of(state, &id)?.clone(), Hull::new(at, body.size_m()));
    let scene = Scene::present(game, state);
    let mut hero = Hero {
        id: id.clone(),
        mover: Mover { body, motion: &mut motion, hull, space: Space::of(game, state) },
        intent: Intent::default(),
        granted: Granted::default(),
        is_assisted: false,
        props: player.props.clone(),
        full_health: gw_core::Health::of(game, player, &body.hurt.prop).map(|health| health.full),
        start: &|| scene?.own_player(game).map(feet),
        came_from: hull.feet,
    };
    let mut events = Vec::new();
    work(&mut hero, &mut events);
    let (props, feet) = (hero.props, hero.mover.hull.feet);
    state.entities_mut().get_mut(&id)?.props = props;
    *room_mut(state).entry(&id, Motion::default) = motion;
    events.into_iter().for_each(|event| state.raise(event));
    Some(Vec2::new(metres(feet.x), metres(feet.y)))
}

fn moves(game: &Game, scene: &Scene, entity: &Entity) -> Vec<Move> {
    if scene.play() != Some(crate::PLAY) {
        return Vec::new();
    }
    let (mut moves, id, arch) = (Vec::new(), entity.id(), entity.arch());
    let on = |verb: &str, site, act: fn(&Game, &mut State, &Name) -> Option<()>| {
        let id = id.clone();
        Move::new(format!("{verb} `{id}`"), site, move |game, state| act(game, state, &id))
    };
    let body = game.block::<Body>(arch);
    if let Some(body) = body.filter(|_| entity.is_player()) {
        let kinds = [
            (true, &JUMPED),
            (body.jump.air_jumps > 0, &AIR_JUMPED),
            (body.wall.is_some(), &WALL_JUMPED),
            (body.wall.is_some(), &SLID),
            (body.dash.is_some(), &DASHED),
            (body.ladder.is_some(), &GRABBED_LADDER),
            (body.ladder.is_some(), &LEFT_LADDER),
        ];
        let events = kinds.into_iter().filter(|(has, _)| *has).map(|(_, kind)| fact(kind, id));
        let events = events.chain([crate::contact::landed(id, body.fall.max_speed)]);
        moves.extend(events.filter_map(|event| Move::raising(game, Site::Anywhere, event)));
        moves.push(Move::new("being hurt", Site::Hazard, |game, state| {
            suffer(game, state, None, false)
        }));
        moves.push(
            Move::new("falling", Site::Hazard, |game, state| suffer(game, state, None, true))
                .by(Errand::Fall),
        );
    } else if let Some(foe) = body.and_then(|body| body.foe.as_ref()) {
        let site = Site::Near(FOE_REACH_M);
        moves.push(on("being hurt by", site, |game, state, id| {
            suffer(game, state, Some(id), false)
        }));
        moves.push(
            on("losing to", site, |game, state, id| suffer(game, state, Some(id), true))
                .by(Errand::Fall),
        );
        moves.extend(foe.stompable.then(|| on("stomping on", site, stomp)));
    } else if let Some(ledge) = game.block::<Ledge>(arch).filter(|it| it.spring > 0.0) {
        let top = ledge.deck(feet(entity), IVec2::ZERO).was.feet.y;
        let site = Site::Near(metres(top) - entity.pos.y + ledge.width / 2.0);
        let player = scene.own_player(game).map(|player| player.id().clone());
        moves.extend(Move::raising(game, site, sprung(entity, player)));
    } else if let Some(pickup) = game.block::<Pickup>(arch) {
        moves.push(
            on("picking up", Site::Near(pickup.size / 2.0 + flights::ARM_M), touch)
                .by(Errand::Touch),
        );
    } else if let Some(checkpoint) = game.block::<Checkpoint>(arch) {
        moves.push(
            on("reaching", Site::Near(checkpoint.width / 2.0 + flights::ARM_M), touch)
                .by(Errand::Touch),
        );
    }
    let falls = body.is_some_and(|body| body.fall.gravity > 0.0) && !entity.is_player();
    moves.extend(
        falls.then(|| on("waiting for the fall of", Site::Anywhere, fall).by(Errand::Wait)),
    );
    moves
}

/// A body that is in the air comes down on the tiles under it, or falls out of the level.
fn fall(game: &Game, state: &mut State, id: &Name) -> Option<()> {
    state.note_about(Usage::Read, POSITION, id);
    let (entity, space) = (state.entities().get(id)?, Space::of(game, state));
    let body = game.block::<Body>(entity.arch())?;
    let hull = space.freed(Hull::new(feet(entity), body.size_m()));
    let decks = Vec::from_iter(decks_of(game, state));
    Space { decks: &decks, ..space }.floor(hull, 0).is_none().then_some(())?;
    match space.floor(hull, hull.feet.y.max(0) + units(1.0)) {
        Some(floor) => {
            let speed = (2.0 * body.fall.gravity * metres(hull.feet.y - floor)).sqrt();
            state.entities_mut().get_mut(id)?.pos.y = metres(floor);
            state.raise(crate::contact::landed(id, speed.min(body.fall.max_speed)));
        }
        None => {
            state.raise(fact(&DEFEATED, id));
            despawn(state, id);
        }
    }
    Some(())
}

/// The player touches a pickup or a checkpoint.
fn touch(game: &Game, state: &mut State, id: &Name) -> Option<()> {
    let (thing, hero) = (state.entities().get(id)?.clone(), state.entities().player()?.id());
    let mut motion = Motion { is_lit: true, ..Motion::default() };
    if let Some(pickup) = game.block::<Pickup>(thing.arch()) {
        let usage = if pickup.amount < 0.0 { Usage::Read } else { Usage::Update };
        pickup.prop.iter().for_each(|prop| state.note_prop(usage, hero, prop));
        let hull = pickup.hull(feet(&thing));
        as_hero(game, state, feet(&thing), |hero, events| {
            hero.meet_pickup(&thing, pickup, hull, &mut motion, events)
        })?;
        despawn(state, id);
    } else {
        let checkpoint = game.block::<Checkpoint>(thing.arch())?;
        state.note_about(Usage::Read, POSITION, id);
        state.note(Usage::Update, || HOME.whole());
        note_health(game, state, hero, Usage::Update);
        as_hero(game, state, feet(&thing), |hero, events| {
            hero.meet_checkpoint(&thing, checkpoint, &mut motion, events)
        })?;
    }
    Some(())
}

fn stomp(_: &Game, state: &mut State, id: &Name) -> Option<()> {
    let (foe, hero) = (state.entities().get(id)?, state.entities().player()?.id().clone());
    let stomped = STOMPED.with((id.clone(), foe.arch().name().clone())).about(id.clone());
    state.raise(stomped.towards(hero));
    room_mut(state).entry(id, Motion::default).down = Some(gw_sim::Ticks(0));
    Some(())
}

/// The player loses one of its health, or all of it.
fn suffer(game: &Game, state: &mut State, by: Option<&Name>, is_fatal: bool) -> Option<()> {
    let player = state.entities().player()?;
    let prop = &game.block::<Body>(player.arch())?.hurt.prop;
    let health = gw_core::Health::of(game, player, prop).map_or(0.0, |it| it.now);
    note_health(game, state, player.id(), if is_fatal { Usage::Write } else { Usage::Update });
    (is_fatal || health > 1.0).then_some(())?;
    let hit = Hit::new(if is_fatal { health.max(1.0) } else { 1.0 }, glam::Vec3::ZERO, by.cloned());
    as_hero(game, state, feet(player), |hero, events| _ = hero.victim().take(&hit, events))
        .map(drop)
}
