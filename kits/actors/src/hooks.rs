//! This kit's answers to core.

use glam::{Vec2, Vec3, Vec3Swizzles};
use gw_core::{Gait, Ground, Health, Hit, HitResult, Hurtbox, Obstacle, PlayHooks, Side};
use gw_sim::{Entity, Game, Name, State};

use crate::arena::{Act, Arena, FighterState, keep, stance_of};
use crate::blocks::{Fighter, Loot};
use crate::events::RETURNED;
use crate::fight::FighterTurn;
use crate::{carriable, fall, follow, push, pushable, routes, solid, walk};

pub(crate) struct Hooks;

impl PlayHooks for Hooks {
    fn is_player_down(&self, _: &Game, state: &State) -> bool {
        state.entities().player().is_some_and(|hero| stance_of(state, hero.id()).act == Act::Down)
    }

    fn can_use(&self, game: &Game, state: &State, player: &Entity, thing: &Entity) -> bool {
        let there = solid::near_side(game, state, thing, player.pos.xz()).unwrap_or(thing.pos);
        carriable::is_carried(state, thing.id())
            || !carriable::is_one_too_many(game, state, thing)
                && solid::is_clear(game, state, player.pos, there)
    }

    fn gait(&self, game: &Game, walker: &Entity) -> Gait {
        walk::Actor::of(game, walker).gait()
    }

    fn obstacle(&self, game: &Game, state: &State, entity: &Entity) -> Option<Obstacle> {
        solid::obstacle(game, state, entity)
    }

    fn is_companion(&self, game: &Game, state: &State, entity: &Entity) -> bool {
        follow::is_companion(game, state, entity)
    }

    fn is_lured(&self, game: &Game, state: &State, entity: &Entity) -> bool {
        walk::Actor::of(game, entity).lures.iter().any(|it| it.goal(game, state, entity).is_some())
    }

    fn is_carried(&self, state: &State, id: &Name) -> bool {
        carriable::is_carried(state, id)
    }

    fn health_prop<'a>(&self, game: &'a Game, entity: &Entity) -> Option<&'a Name> {
        game.block_of::<Fighter>(entity).map(|fighter| &fighter.prop)
    }

    fn may_despawn(&self, game: &Game, entity: &Entity) -> bool {
        game.block_of::<Fighter>(entity).is_some() || game.block_of::<Loot>(entity).is_some()
    }

    fn defeat(&self, game: &Game, state: &mut State, id: &Name) {
        if let Some(mut turn) = FighterTurn::new(game, state, id) {
            turn.fall(None);
            turn.end();
        }
    }

    fn is_defeated(&self, _: &Game, state: &State, entity: &Entity) -> bool {
        stance_of(state, entity.id()).act == Act::Down
    }

    fn hurt(&self, game: &Game, state: &mut State, id: &Name, hit: &Hit) -> HitResult {
        let Some(mut turn) = FighterTurn::new(game, state, id) else { return HitResult::Missed };
        let result = turn.suffer(hit, None);
        turn.end();
        result
    }

    fn ray(&self, game: &Game, state: &State, from: Vec3, to: Vec3) -> Option<f32> {
        let hits = [Ground::of(game, state).shot(from, to), solid::shot(game, state, from, to)];
        hits.into_iter().flatten().reduce(f32::min)
    }

    fn push(&self, game: &Game, state: &mut State, id: &Name, velocity: Vec3) {
        crate::explore::note_throw(game, state, id, velocity);
        push::begin(game, state, id, velocity);
    }

    fn hurtbox(&self, game: &Game, state: &State, entity: &Entity) -> Option<Hurtbox> {
        let fighter = game.block_of::<Fighter>(entity);
        let fighter = fighter.filter(|_| !follow::is_companion(game, state, entity))?;
        let is_thing = !entity.is_player() && fighter.is_immune(game, state, entity.id());
        let side = if is_thing { Side::Neutral } else { Side::of(state, entity.id()) };
        Some(Hurtbox::new(walk::radius_m(game, entity), Hurtbox::USUAL_HEIGHT_M, side))
    }

    fn is_frozen(&self, _: &Game, state: &State) -> bool {
        Arena::of(state).is_some_and(|arena| arena.hit_stop.0 > 0)
    }

    fn settle(&self, game: &Game, state: &mut State) {
        crate::explore::settle(game, state);
    }

    fn footprint(&self, game: &Game, entity: &Entity) -> Option<gw_core::explore::Footprint> {
        solid::in_the_way(game, entity)
    }

    fn is_in_the_way(&self, game: &Game, state: &State, entity: &Entity) -> bool {
        solid::is_solid(game, state, entity)
    }

    /// A brain is at home wherever it is put.
    fn after_place(&self, game: &Game, state: &mut State, id: &Name) {
        carriable::note_use(game, state, id);
        let stance = stance_of(state, id);
        let home = stance.home.filter(|_| Side::of(state, id) == Side::Player);
        let home_y = home.and(stance.home_y);
        keep(state, id, FighterState { home, home_y, thrown: Vec2::ZERO, ..stance });
    }

    /// A defeated player returns to wherever the travel leads.
    fn before_travel(&self, game: &Game, state: &mut State) {
        crate::explore::note_travel(state);
        pushable::settle(game, state);
        carriable::set_out(game, state);
        routes::forget_all(state);
        let company = state.entities().iter().filter(|it| self.is_companion(game, state, it));
        for id in company.map(|it| it.id().clone()).collect::<Vec<_>>() {
            keep(state, &id, FighterState::default());
        }
        let Some(hero) = state.entities().player().map(|hero| hero.id().clone()) else { return };
        if let Some(mut turn) = FighterTurn::new(game, state, &hero)
            && turn.stance.act == Act::Down
        {
            Health::revive(game, turn.state, &hero, &turn.fighter.prop);
            turn.tell(&RETURNED);
        }
    }

    /// The player arrives at rest.
    fn after_travel(&self, game: &Game, state: &mut State) {
        carriable::arrive(game, state);
        follow::arrive(game, state);
        if let Some(hero) = state.entities().player().map(|hero| hero.id().clone()) {
            keep(state, &hero, FighterState::default());
            fall::notice_arrival(game, state);
        }
    }
}
