//! The order of a tick: ledges move, then the player, then everything else by id, each meeting the player in turn.

use std::mem;

use glam::Vec2;
use gw_core::{ASSIST, Health, JUMP, Scene};
use gw_sim::{Entities, Entity, Event, Game, State};

use crate::body::Body;
use crate::contact::{Hero, landed};
use crate::events::{DEFEATED, RETURNED, fact, sprung};
use crate::fixtures::{Role, Roles};
use crate::movement::{Intent, Mover};
use crate::moves::Granted;
use crate::room::{JumpPhase, Motion, Room, Rooms, Scratch, count_down, feet, motion_of, room_mut};
use crate::space::{Deck, Hull, Space, metres, units};

pub(crate) fn step(game: &Game, state: &mut State) {
    let Some(roles) = game.index::<Roles>().filter(|_| crate::is_playing(game, state)) else {
        return;
    };
    let (tiles, player) = (Space::of(game, state), state.entities().player());
    let intent = Intent::of(state.controls(), player.map_or(Vec2::X, |player| player.facing));
    let granted = player.map_or_else(Granted::default, |player| match roles.of(player) {
        Some(Role::Body(body)) => Granted::to(player, body, game, state),
        _ => Granted::default(),
    });
    let mut room = mem::take(room_mut(state));
    let mut scratch = mem::take(&mut state.row_mut::<Rooms>().scratch);

    let mut decks = mem::take(&mut scratch.decks);
    let scene = Scene::present(game, state);
    let start = || scene?.own_player(game).map(feet);
    muster(game, state.entities_mut(), roles, tiles, &mut room, &mut decks, &mut scratch.events);
    let is_assisted = state.controls().has_aid(ASSIST);
    let cast = Cast {
        game,
        roles,
        granted,
        is_assisted,
        start: &start,
        space: Space { decks: &decks, ..tiles },
    };
    cast.step(state.entities_mut(), intent, &mut room, &mut scratch);

    *room_mut(state) = room;
    for event in scratch.events.drain(..) {
        if let Some(id) = event.this.as_ref().filter(|_| event.is(&RETURNED)) {
            gw_core::note_teleport(game, state, id);
        }
        state.raise(event);
    }
    scratch.gone.drain(..).for_each(|id| gw_core::despawn(state, &id));
    decks.clear();
    state.row_mut::<Rooms>().scratch = Scratch { decks, ..scratch };
}

/// While the player has no control, letting go of the button is not a wish to cut the jump short.
pub(crate) fn wait(_: &Game, state: &mut State) {
    let is_held =
        |id: &_| motion_of(state, id).is_some_and(|motion| motion.leap == JumpPhase::Held);
    if !state.controls().is_held(JUMP)
        && let Some(id) =
            state.entities().player().map(Entity::id).filter(|id| is_held(id)).cloned()
    {
        room_mut(state).entry(&id, Motion::default).leap = JumpPhase::Full;
    }
}

/// Gives each entity that has a role its slot in `room`, moves the ledges, and defeats any body that
/// another kit, or the scene that the player came from, has left with no health.
fn muster(
    game: &Game,
    entities: &mut Entities,
    roles: &Roles,
    tiles: Space<'_>,
    room: &mut Room,
    decks: &mut Vec<Deck>,
    events: &mut Vec<Event>,
) {
    let mut count = 0;
    for entity in entities.iter_mut() {
        let Some(role) = roles.of(entity) else { continue };
        let motion = room.align(count, entity.id(), || {
            let stands = |body: &Body| tiles.holds_up(feet(entity), body.size_m());
            Motion::at_rest(feet(entity), matches!(role, Role::Body(body) if stands(body)))
        });
        motion.carried = None;
        count += 1;
        if let Role::Ledge(ledge) = role {
            let deck = ledge.deck(feet(entity), ledge.advance(&mut motion.phase));
            put(entity, Hull::new(feet(entity), Vec2::ZERO).moved(deck.by.x, deck.by.y));
            decks.push(deck);
        } else if let Role::Body(body) = role
            && Health::is_spent(game, entity, &body.hurt.prop)
        {
            events.extend(motion.defeat(entity.id(), body));
        }
    }
    room.0.truncate(count);
}

/// Moves an entity to `hull`. What has not moved stays exactly as it was written.
#[inline]
fn put(entity: &mut Entity, hull: Hull) {
    for (part, to) in [(&mut entity.pos.x, hull.feet.x), (&mut entity.pos.y, hull.feet.y)] {
        if units(*part) != to {
            *part = metres(to);
        }
    }
}

#[derive(Clone, Copy)]
struct Cast<'a> {
    game: &'a Game,
    roles: &'a Roles,
    granted: Granted<'a>,
    is_assisted: bool,
    start: &'a dyn Fn() -> Option<Vec2>,
    space: Space<'a>,
}

impl<'a> Cast<'a> {
    fn step(self, entities: &mut Entities, intent: Intent, room: &mut Room, out: &mut Scratch) {
        let slot = entities.player().and_then(|player| room.find(player.id()).ok());
        let mut motion = slot.map(|slot| room.0[slot].1.clone());
        let mut hero = motion.as_mut().and_then(|motion| self.hero(entities, intent, motion));
        let standing = hero.as_ref().map(|it| &it.mover).filter(|it| it.motion.is_standing);
        let (stood, mut decks) = (standing.map(|it| it.hull), self.space.decks.iter());
        hero.iter_mut().for_each(|hero| hero.step(&mut out.events));

        let cast = entities.iter_mut().filter_map(|entity| Some((self.roles.of(entity)?, entity)));
        for (index, ((role, entity), (_, motion))) in cast.zip(&mut room.0).enumerate() {
            if hero.is_some() && slot == Some(index) {
                continue;
            }
            if motion.down.as_mut().is_some_and(|left| !count_down(left)) {
                out.gone.push(entity.id().clone());
            }
            match (role, &mut hero) {
                (Role::Body(body), hero) => self.other(entity, body, motion, hero.as_mut(), out),
                (Role::Pickup(pickup), Some(hero)) if motion.down.is_none() => {
                    hero.meet_pickup(
                        entity,
                        pickup,
                        pickup.hull(feet(entity)),
                        motion,
                        &mut out.events,
                    );
                }
                (Role::Ledge(_), Some(hero)) => {
                    let is_sprung =
                        |(deck, hull): (&Deck, _)| deck.spring > 0.0 && deck.holds(hull);
                    if decks.next().zip(stood).is_some_and(is_sprung) {
                        out.events.push(sprung(entity, Some(hero.id.clone())));
                    }
                }
                (Role::Checkpoint(checkpoint), Some(hero)) => {
                    hero.meet_checkpoint(entity, checkpoint, motion, &mut out.events);
                }
                _ => {}
            }
        }

        let Some(Hero { id, mover, intent, props, .. }) = hero else { return };
        let Motion { moves, velocity, .. } = *mover.motion;
        let (hull, way) =
            (mover.hull, if moves.is_carried_along() { velocity.x } else { intent.run });
        if let Some(player) = entities.get_mut(&id) {
            put(player, hull);
            player.props = props;
            if way != 0.0 {
                player.facing = Vec2::new(way.signum(), 0.0);
            }
        }
        slot.zip(motion).into_iter().for_each(|(slot, motion)| room.0[slot].1 = motion);
    }

    /// The player, if it has a body. It borrows the entity's props until the tick ends.
    fn hero(
        self,
        entities: &mut Entities,
        intent: Intent,
        motion: &'a mut Motion,
    ) -> Option<Hero<'a>> {
        let id = entities.player()?.id().clone();
        let player = entities.get_mut(&id)?;
        let Role::Body(body) = self.roles.of(player)? else { return None };
        let full_health = Health::of(self.game, player, &body.hurt.prop).map(|health| health.full);
        let mover = self.mover(player, body, motion);
        let (props, came_from) = (mem::take(&mut player.props), mover.hull.feet);
        Some(Hero {
            id,
            mover,
            intent,
            granted: self.granted,
            is_assisted: self.is_assisted,
            props,
            full_health,
            start: self.start,
            came_from,
        })
    }

    #[inline]
    fn mover(self, entity: &Entity, body: &'a Body, motion: &'a mut Motion) -> Mover<'a> {
        let hull = self.space.freed(Hull::new(feet(entity), body.size_m()));
        Mover { body, motion, hull, space: self.space }
    }

    /// The tick of a body that is not the player.
    #[inline]
    fn other(
        self,
        entity: &mut Entity,
        body: &Body,
        motion: &mut Motion,
        hero: Option<&mut Hero<'_>>,
        out: &mut Scratch,
    ) {
        let mut mover = self.mover(entity, body, motion);
        let is_up = mover.motion.down.is_none();
        mover.ride();
        let is_stunned = count_down(&mut mover.motion.stun);
        if mover.motion.is_pushed {
            mover.skid();
        } else if let Some(patrol) = body.patrol.as_ref().filter(|_| is_up && !is_stunned) {
            let heading = mover.patrol(patrol, if entity.facing.x < 0.0 { -1.0 } else { 1.0 });
            entity.facing = Vec2::new(if mover.go_across() { heading } else { -heading }, 0.0);
        }
        if let Some(speed) = mover.go_up_or_down() {
            out.events.push(landed(entity.id(), speed));
        }
        let hull = mover.hull;
        put(entity, hull);
        if is_up && self.space.has_lost(hull) {
            out.events.push(fact(&DEFEATED, entity.id()));
            out.gone.push(entity.id().clone());
        } else if let Some(hero) = hero.filter(|hero| is_up && hero.touches(hull, hull.middle())) {
            if let Some(foe) = &body.foe {
                hero.meet_foe(entity, foe, &mut mover, &mut out.events);
            } else if let Some(pickup) = self.game.block(entity.arch()) {
                hero.meet_pickup(entity, pickup, hull, mover.motion, &mut out.events);
            }
        }
    }
}
