//! What core asks of the kit that plays a scene, and what it tells that kit.

use glam::Vec3;
use gw_sim::{Entity, Game, Name, State};

use crate::world::explore::survey::{Footprint, Survey};
use crate::world::health::{self, Health};
use crate::world::hit::{Hit, HitResult, Hurtbox};
use crate::world::map::detour::Obstacle;
use crate::world::map::floors::walker::Gait;
use crate::world::map::ground::Ground;
use crate::world::scene::Scene;
use crate::world::steering::Abilities;

/// A play kit's side of using things, health, hits and travel. Register it with
/// [`play_hooks`](crate::RegisterPlay::play_hooks); it is called only in that kit's scenes.
pub trait PlayHooks: Send + Sync + 'static {
    /// Whether the player lies defeated, and so uses nothing and enters no region.
    fn is_player_down(&self, _game: &Game, _state: &State) -> bool {
        false
    }

    /// Whether `player` can use `thing`, which is near enough. By default, if no wall is between them.
    fn can_use(&self, game: &Game, state: &State, player: &Entity, thing: &Entity) -> bool {
        Ground::of(game, state).is_clear_between(player, thing)
    }

    /// What `walker` can climb and pass under, when a `move` or a bot finds it a route.
    fn gait(&self, _game: &Game, _walker: &Entity) -> Gait {
        Gait::USUAL
    }

    /// The number prop that is `entity`'s health, if it can be defeated.
    fn health_prop<'a>(&self, _game: &'a Game, _entity: &Entity) -> Option<&'a Name> {
        None
    }

    /// An action has taken the last of the health of the entity `id`.
    fn defeat(&self, _game: &Game, _state: &mut State, _id: &Name) {}

    /// Whether `entity` lies defeated, and so neither shoots, nor is shot or healed.
    fn is_defeated(&self, game: &Game, _state: &State, entity: &Entity) -> bool {
        self.health_prop(game, entity).is_some_and(|prop| Health::is_spent(game, entity, prop))
    }

    /// An action or a projectile hits the entity `id`. By default, that only takes its health.
    fn hurt(&self, game: &Game, state: &mut State, id: &Name, hit: &Hit) -> HitResult {
        let entity = state.entities().get(id).filter(|it| !self.is_defeated(game, state, it));
        let health = entity.and_then(|entity| {
            let prop = self.health_prop(game, entity)?;
            Some((prop, Health::of(game, entity, prop)?.now))
        });
        let Some((prop, now)) = health else { return HitResult::Missed };
        health::set_number(game, state, id, prop, (now - hit.damage).max(0.0));
        HitResult::Taken
    }

    /// An action heals the entity `id`. By default, up to the health that its archetype begins with.
    fn heal(&self, game: &Game, state: &mut State, id: &Name, amount: f64) {
        let entity = state.entities().get(id).filter(|it| !self.is_defeated(game, state, it));
        if let Some(prop) = entity.and_then(|entity| self.health_prop(game, entity)) {
            health::heal(game, state, id, prop, amount);
        }
    }

    /// An action sets the entity `id` moving at `velocity`, in metres a second.
    fn push(&self, _game: &Game, _state: &mut State, _id: &Name, _velocity: Vec3) {}

    /// Where projectiles hit `entity`. With `None`, they pass through it.
    fn hurtbox(&self, _game: &Game, _state: &State, _entity: &Entity) -> Option<Hurtbox> {
        None
    }

    /// How far from `from` a projectile on its way `to` a point meets a wall or a floor. It may
    /// leave a wall that it begins in, through [`Ground::INSET_M`] of that.
    fn ray(&self, game: &Game, state: &State, from: Vec3, to: Vec3) -> Option<f32> {
        Ground::of(game, state).shot(from, to)
    }

    /// Whether the kit holds everything still, as in a hit-stop. Projectiles then wait too.
    fn is_frozen(&self, _game: &Game, _state: &State) -> bool {
        false
    }

    /// The moves that the player has been granted, for bots to try.
    fn abilities(&self, _game: &Game, _state: &State) -> Abilities {
        Abilities::default()
    }

    /// Whether the kit might despawn `entity`, as it would a foe or a coin. It is asked about an
    /// entity that is missing from a save which does not say what its scenes began with.
    fn may_despawn(&self, _game: &Game, _entity: &Entity) -> bool {
        true
    }

    /// The ground that `entity` covers, if a route must go round it now, as round a shut gate.
    fn obstacle(&self, _game: &Game, _state: &State, _entity: &Entity) -> Option<Obstacle> {
        None
    }

    /// Whether `entity` goes with the player to another of this kit's scenes. It arrives where the
    /// player does. `interact` uses it only if there is nothing else to use.
    fn is_companion(&self, _game: &Game, _state: &State, _entity: &Entity) -> bool {
        false
    }

    /// Whether `entity`, which is a companion, has left the player's side for something else.
    fn is_lured(&self, _game: &Game, _state: &State, _entity: &Entity) -> bool {
        false
    }

    /// Whether the player holds the entity `id`, which is then in no region.
    fn is_carried(&self, _state: &State, _id: &Name) -> bool {
        false
    }

    /// An action has put the entity `id` somewhere else, where it should be at rest.
    fn after_place(&self, _game: &Game, _state: &mut State, _id: &Name) {}

    /// The player is about to travel, with the props that it has after this.
    fn before_travel(&self, _game: &Game, _state: &mut State) {}

    /// The player has travelled, and is now in this kit's scene.
    fn after_travel(&self, _game: &Game, _state: &mut State) {}

    /// For `gw explore`, in place of the kit's own tick: brings whatever is under way to its end.
    fn settle(&self, _game: &Game, _state: &mut State) {}

    /// For `gw explore`: the ways on from each of `points`. With `None`, a player on foot walks the ground.
    fn survey(&self, _game: &Game, _state: &State, _points: &[Vec3]) -> Option<Vec<Survey>> {
        None
    }

    /// Whether the player has `abilities`, whose bits mean what they do in the kit's [`Survey`].
    fn has_abilities(&self, _game: &Game, _state: &State, _abilities: u8) -> bool {
        true
    }

    /// Whether the kit's [`Survey`] takes `entity` for a floor. One with no [`Footprint`] must stay as it begins.
    fn is_part_of_map(&self, _game: &Game, _entity: &Entity) -> bool {
        false
    }

    /// For `gw explore`: how `entity` can keep the player from getting past, or hold the player up.
    fn footprint(&self, _game: &Game, _entity: &Entity) -> Option<Footprint> {
        None
    }

    /// Whether `entity`, whose [`Footprint`] is a gate, is shut.
    fn is_in_the_way(&self, _game: &Game, _state: &State, _entity: &Entity) -> bool {
        true
    }
}

struct Defaults;

impl PlayHooks for Defaults {}

/// The hooks of the present scene's kit.
pub(crate) fn of<'a>(game: &'a Game, state: &State) -> &'a dyn PlayHooks {
    let play = Scene::present(game, state).and_then(Scene::play);
    let mut all = game.registry().all::<Box<dyn PlayHooks>>().iter();
    all.find(|entry| Some(entry.name) == play).map_or(&Defaults, |entry| &*entry.item)
}
