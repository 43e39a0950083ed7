//! The player's walk.

use glam::{Vec2, Vec3, Vec3Swizzles};
use gw_core::Ground;
use gw_sim::{Archetype, Block, Compile, Compiler, Entity, Game, Located, State, Ticks};
use schemars::JsonSchema;
use serde::Deserialize;

/// Something that walks on the ground.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Actor {
    /// Its speed with the stick pushed all the way, in metres a second.
    #[schemars(range(min = 0, max = 1000))]
    speed: f32,
    /// How near it comes to whatever blocks it, in metres.
    #[schemars(range(min = 0, max = 100))]
    radius: f32,
    /// Whether it blocks the player.
    solid: bool,
}

impl Default for Actor {
    fn default() -> Self {
        Self { speed: 4.0, radius: 0.3, solid: false }
    }
}

impl Compile for Actor {
    type Source = Self;

    fn compile(source: Located<Self>, _: &mut Compiler) -> Option<Self> {
        Some(source.value)
    }
}

impl Block for Actor {
    type Of = Archetype;
}

pub(crate) fn step(game: &Game, state: &mut State) {
    // Up on the stick is away from the camera, which looks towards -z.
    let heading = state.controls().steering() * Vec2::new(1.0, -1.0);
    let Some(facing) = heading.try_normalize().filter(|_| crate::is_playing(game, state)) else {
        return;
    };
    let Some(player) = state.entities().player() else { return };
    let Some(actor) = game.block::<Actor>(player.arch()) else { return };

    let ground = Ground::of(game, state);
    let step = round_others(game, state, player, actor, heading * actor.speed * Ticks(1).secs());
    let to = ground.slide(player.pos.xz(), step, actor.radius);
    let id = player.id().clone();
    if let Some(player) = state.entities_mut().get_mut(&id) {
        (player.pos, player.facing) = (Vec3::new(to.x, ground.height(to), to.y), facing);
    }
}

/// `step`, less the part of it that leads into a solid actor. Nobody is ever pushed: a walker whom
/// a Timeline has put inside another can only go out.
fn round_others(
    game: &Game,
    state: &State,
    walker: &Entity,
    actor: &Actor,
    mut step: Vec2,
) -> Vec2 {
    for other in state.entities().iter().filter(|other| other.id() != walker.id()) {
        let Some(solid) = game.block::<Actor>(other.arch()).filter(|other| other.solid) else {
            continue;
        };
        let (towards, distance) = (other.pos - walker.pos).xz().normalize_and_length();
        let room = (distance - solid.radius - actor.radius).max(0.0);
        if distance > 0.0 {
            step -= towards * (step.dot(towards) - room).max(0.0);
        }
    }
    step
}
