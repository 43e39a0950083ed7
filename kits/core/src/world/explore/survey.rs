//! Where the player can get to, as the scene's kit finds by its own physics.

use glam::Vec3;
use gw_sim::{Entity, Game, Name, State};

use crate::world::hooks;
use crate::world::map::detour::Obstacle;
use crate::world::map::ground::Ground;
use crate::world::region::areas_at;
use crate::world::scene::Scene;
use crate::world::steering::Steering;

/// What is under the player's feet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Footing {
    /// The map.
    Firm,
    /// Something that comes and goes.
    Moving,
    /// Nothing. The ways on from there are those of the [`Survey`] that found it.
    Air,
}

/// Somewhere that the player can be.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Waypoint {
    /// Waypoints with the same cell, in the same regions, are one.
    pub cell: u64,
    /// The player's feet.
    pub at: Vec3,
    /// What they are on.
    pub footing: Footing,
    /// Whether a pit or spikes can be reached from it.
    pub is_by_hazard: bool,
}

/// The ways on from one point, whatever entities may stand in them.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Survey {
    /// That point comes first.
    pub points: Vec<Waypoint>,
    /// From which of them to which, with the [abilities](crate::PlayHooks::has_abilities) that it takes.
    pub links: Vec<(usize, usize, u8)>,
}

impl Survey {
    /// One with no way on from `at` yet.
    pub fn from(at: Vec3) -> Self {
        let start = Waypoint { cell: 0, at, footing: Footing::Firm, is_by_hazard: false };
        Self { points: vec![start], links: Vec::new() }
    }

    /// Adds a way from the point number `from` to a new one, and gives that one's number.
    pub fn add(
        &mut self,
        from: usize,
        (cell, at, footing): (u64, Vec3, Footing),
        abilities: u8,
    ) -> usize {
        self.links.push((from, self.points.len(), abilities));
        self.points.push(Waypoint { cell, at, footing, is_by_hazard: false });
        self.points.len() - 1
    }
}

/// How an entity can be in the player's way, or under the player's feet.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Footprint {
    /// The ground that it covers.
    pub obstacle: Obstacle,
    /// Whether it is [in the way](crate::PlayHooks::is_in_the_way) only at times.
    pub is_gate: bool,
    /// Whether nothing can be used or struck through it.
    pub is_wall: bool,
    /// Whether it is stood on, so that one can be there only while it is.
    pub is_floor: bool,
}

impl Footprint {
    /// One that is in the way.
    pub fn new(obstacle: Obstacle, is_gate: bool, is_wall: bool) -> Self {
        Self { obstacle, is_gate, is_wall, is_floor: false }
    }

    /// One that is stood on, at the height of its feet.
    pub fn floor(obstacle: Obstacle) -> Self {
        Self { obstacle, is_gate: false, is_wall: false, is_floor: true }
    }
}

/// The present scene, as `gw explore` asks about it.
#[derive(Clone, Copy)]
pub struct Terrain<'a> {
    game: &'a Game,
    state: &'a State,
}

impl<'a> Terrain<'a> {
    /// That of `state`.
    pub fn of(game: &'a Game, state: &'a State) -> Self {
        Self { game, state }
    }

    /// The ways on from each of `points`.
    pub fn survey(self, points: &[Vec3]) -> Vec<Survey> {
        let Self { game, state } = self;
        hooks::of(game, state).survey(game, state, points).unwrap_or_else(|| {
            match self.radius_m() {
                Some(radius_m) => super::walking::survey(game, state, points, radius_m),
                None => points.iter().copied().map(Survey::from).collect(),
            }
        })
    }

    /// The player's radius, if the player gets about on foot.
    pub fn radius_m(self) -> Option<f32> {
        match Steering::of(self.game, self.state)? {
            Steering::Route(on_foot) => {
                Some((on_foot.radius_m)(self.game, self.state.entities().player()?))
            }
            _ => None,
        }
    }

    /// The regions whose bounds hold feet that are `at`.
    pub fn areas_at(self, at: Vec3) -> impl Iterator<Item = &'a Name> {
        areas_at(self.game, self.state, at)
    }

    /// How far a player whose feet are at `feet` must reach for `thing`, unless a wall is between.
    pub fn reach_m(self, feet: Vec3, thing: Vec3) -> Option<f32> {
        const CHEST_M: f32 = 1.0;
        let Self { game, state } = self;
        if !Scene::present(game, state)?.is_2d() {
            return Ground::of(game, state).is_clear(feet, thing).then(|| feet.distance(thing));
        }
        let thing = thing.with_z(feet.z);
        let hand = feet.with_y(thing.y.clamp(feet.y, feet.y + CHEST_M));
        let lift = Vec3::Y * CHEST_M / 4.0;
        let wall_m = hooks::of(game, state).ray(game, state, hand + lift, thing + lift);
        wall_m.is_none().then(|| hand.distance(thing))
    }

    /// How `entity` can be in the player's way.
    pub fn footprint(self, entity: &Entity) -> Option<Footprint> {
        hooks::of(self.game, self.state).footprint(self.game, entity)
    }

    /// Whether the entity `id` is in the way of feet that are within `room_m` of `at`.
    pub fn is_in_the_way(self, id: &Name, at: Vec3, room_m: f32) -> bool {
        use glam::Vec3Swizzles;
        let Self { game, state } = self;
        state.note_about(gw_sim::Usage::Read, super::POSITION, id);
        state.entities().get(id).is_some_and(|entity| {
            self.footprint(entity).is_some_and(|it| it.obstacle.shape.distance_m(at.xz()) < room_m)
                && hooks::of(game, state).is_in_the_way(game, state, entity)
        })
    }

    /// Whether the player has `abilities`.
    pub fn has_abilities(self, abilities: u8) -> bool {
        abilities == 0
            || hooks::of(self.game, self.state).has_abilities(self.game, self.state, abilities)
    }

    /// Whether a [`Survey`] takes `entity` for a floor.
    pub fn is_part_of_map(self, entity: &Entity) -> bool {
        hooks::of(self.game, self.state).is_part_of_map(self.game, entity)
    }
}
