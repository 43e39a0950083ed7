//! This kit's answers to core.

use glam::{Vec3, Vec3Swizzles};
use gw_core::explore::{Footprint, Survey};
use gw_core::{ASSIST, Abilities, Health, Hit, HitResult, Hurtbox, PlayHooks, Side};
use gw_sim::{Entity, Game, Name, State};

use crate::body::Body;
use crate::events::{LEFT_LADDER, RETURNED, fact};
use crate::fixtures::{Ledge, Pickup, decks_of};
use crate::harm::Victim;
use crate::moves::Granted;
use crate::room::{Motion, body_mut, feet, forget_motion, motion_of, room_mut};
use crate::space::{Hull, Space, TILE};

/// A thing with no floor this near under it is meant to be used in mid-jump.
const STANDING_REACH: i32 = TILE * 3 / 2;

pub(crate) struct Hooks;

/// The player and its body, if it is defeated.
fn fallen<'a>(game: &'a Game, state: &'a State) -> Option<(&'a Entity, &'a Body)> {
    let player = state.entities().player()?;
    motion_of(state, player.id())?.down?;
    Some((player, game.block(player.arch())?))
}

impl PlayHooks for Hooks {
    /// One who has fallen out of the level is still falling, and may meet a region under it.
    fn is_player_down(&self, game: &Game, state: &State) -> bool {
        fallen(game, state).is_some_and(|(player, body)| {
            !Space::of(game, state).has_lost(Hull::new(feet(player), body.size_m()))
        })
    }

    fn can_use(&self, game: &Game, state: &State, player: &Entity, thing: &Entity) -> bool {
        let Some(body) = game.block::<Body>(player.arch()) else { return true };
        let decks: Vec<_> = decks_of(game, state).collect();
        let space = Space { decks: &decks, ..Space::of(game, state) };
        let [hull, there] = [player, thing].map(|entity| Hull::new(feet(entity), body.size_m()));
        let hull = space.freed(hull);

        let stands = || space.floor(hull, 0).is_some();
        let has_footing = |it: &Motion| it.is_standing || it.moves.is_climbing;
        let stands = motion_of(state, player.id()).map_or_else(stands, has_footing);
        let hangs = || space.depth(there) == 0 && space.floor(there, STANDING_REACH).is_none();
        let sees_from = |height| space.is_clear(hull.moved(0, height).feet, there.moved(0, 1).feet);
        fallen(game, state).is_none()
            && (stands || hangs())
            && (sees_from(hull.height / 2) || sees_from(hull.height - 1))
    }

    fn health_prop<'a>(&self, game: &'a Game, entity: &Entity) -> Option<&'a Name> {
        game.block::<Body>(entity.arch()).map(|body| &body.hurt.prop)
    }

    fn may_despawn(&self, game: &Game, entity: &Entity) -> bool {
        game.block::<Body>(entity.arch()).is_some() || game.block::<Pickup>(entity.arch()).is_some()
    }

    fn defeat(&self, game: &Game, state: &mut State, id: &Name) {
        let Some(entity) = state.entities().get(id) else { return };
        let Some(body) = game.block::<Body>(entity.arch()) else { return };
        let first = Motion::at_rest(feet(entity), false);
        if let Some(event) = room_mut(state).entry(id, || first).defeat(id, body) {
            state.raise(event);
        }
    }

    fn is_defeated(&self, _: &Game, state: &State, entity: &Entity) -> bool {
        motion_of(state, entity.id()).is_some_and(|motion| motion.down.is_some())
    }

    fn hurt(&self, game: &Game, state: &mut State, id: &Name, hit: &Hit) -> HitResult {
        let is_player = Side::of(state, id) == Side::Player;
        let is_assisted = is_player && state.controls().has_aid(ASSIST);
        let Some((body, entity, motion)) = body_mut(game, state, id) else {
            return HitResult::Missed;
        };
        let (props, mut events) = (&mut entity.props, Vec::new());
        // A crate or a bell with a body rings when it is shot, and does not break for want of health.
        let is_scenery = !is_player && body.foe.is_none() && props.get(&body.hurt.prop).is_none();
        if is_scenery && hit.projectile.is_some() {
            return HitResult::Missed;
        }
        let result =
            Victim { id, body, motion, props, is_player, is_assisted }.take(hit, &mut events);
        events.into_iter().for_each(|event| state.raise(event));
        result
    }

    fn push(&self, game: &Game, state: &mut State, id: &Name, velocity: Vec3) {
        let is_player = Side::of(state, id) == Side::Player;
        if is_player {
            state.note_gap(|| "a `push` throws the player".into());
        }
        let Some((_, _, motion)) = body_mut(game, state, id) else { return };
        let was_climbing = motion.moves.is_climbing;
        if velocity.x != 0.0 {
            motion.moves.interrupt();
            motion.velocity.x = velocity.x;
        }
        if velocity.y > 0.0 || (velocity.y < 0.0 && !motion.is_standing) {
            motion.leave_the_ground();
            motion.velocity.y = velocity.y;
        }
        if velocity.y > 0.0 {
            motion.moves.refill();
        }
        motion.is_pushed = !is_player;
        if was_climbing && !motion.moves.is_climbing {
            motion.moves.delay_regrab();
            state.raise(fact(&LEFT_LADDER, id));
        }
    }

    fn hurtbox(&self, game: &Game, state: &State, entity: &Entity) -> Option<Hurtbox> {
        let (body, side) = (game.block::<Body>(entity.arch())?, Side::of(state, entity.id()));
        let fights = side == Side::Player || body.foe.is_some();
        fights.then(|| Hurtbox::new(body.width / 2.0, body.height, side))
    }

    /// Projectiles pass through ledges.
    fn ray(&self, game: &Game, state: &State, from: Vec3, to: Vec3) -> Option<f32> {
        Space::of(game, state).ray(from.xy(), to.xy())
    }

    fn abilities(&self, game: &Game, state: &State) -> Abilities {
        let abilities = state.entities().player().and_then(|player| {
            let granted = Granted::to(player, game.block(player.arch())?, game, state);
            Some(granted.abilities(motion_of(state, player.id())?))
        });
        abilities.unwrap_or_default()
    }

    fn settle(&self, game: &Game, state: &mut State) {
        crate::explore::settle(game, state);
    }

    fn survey(&self, game: &Game, state: &State, points: &[Vec3]) -> Option<Vec<Survey>> {
        crate::explore::survey(game, state, points)
    }

    fn has_abilities(&self, game: &Game, state: &State, abilities: u8) -> bool {
        let player = state.entities().player().and_then(|it| Some((it, game.block(it.arch())?)));
        player.is_some_and(|(player, body)| Granted::has_set(abilities, player, body, game, state))
    }

    fn is_part_of_map(&self, game: &Game, entity: &Entity) -> bool {
        game.block::<Ledge>(entity.arch()).is_some()
    }

    fn footprint(&self, game: &Game, entity: &Entity) -> Option<Footprint> {
        crate::explore::footprint(game, entity)
    }

    fn after_place(&self, game: &Game, state: &mut State, id: &Name) {
        if let Some((_, _, motion)) = body_mut(game, state, id) {
            let was_climbing = motion.moves.is_climbing;
            motion.moves.interrupt();
            motion.leave_the_ground();
            motion.velocity = glam::Vec2::ZERO;
            if was_climbing {
                state.raise(fact(&LEFT_LADDER, id));
            }
        }
    }

    /// A defeated player returns to wherever the travel leads.
    fn before_travel(&self, game: &Game, state: &mut State) {
        crate::explore::note_travel(state);
        let id = fallen(game, state).map(|(player, _)| player.id().clone());
        let prop = state.entities().player().and_then(|player| self.health_prop(game, player));
        if let Some((id, prop)) = id.zip(prop) {
            Health::revive(game, state, &id, prop);
            state.raise(fact(&RETURNED, &id));
        }
    }

    /// The player arrives at rest.
    fn after_travel(&self, _: &Game, state: &mut State) {
        if let Some(id) = state.entities().player().map(|player| player.id().clone()) {
            forget_motion(state, &id);
        }
    }
}
