//! What hits have in common, whichever kit answers them and whatever dealt them.

use glam::{Vec2, Vec3, Vec3Swizzles};
use gw_sim::{Archetype, Entity, Game, Name, PlainBlock, State};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::world::hooks::{self, PlayHooks};
use crate::world::map::shape::RoundedBox;

/// Harm on its way to an entity.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Hit {
    /// How much health it takes.
    pub damage: f64,
    /// The way that it travels: of unit length, or zero if it comes from nowhere.
    pub direction: Vec3,
    /// A factor on how far the kit throws what it hits.
    pub knock_back: f32,
    /// Who dealt it. That entity need not be alive.
    pub by: Option<Name>,
    /// The projectile that carries it.
    pub projectile: Option<Name>,
}

impl Hit {
    /// One that throws as far as usual, and is no projectile.
    pub fn new(damage: f64, direction: Vec3, by: Option<Name>) -> Self {
        Self { damage, direction, knock_back: 1.0, by, projectile: None }
    }
}

/// What came of a [`Hit`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HitResult {
    /// It hurt.
    Taken,
    /// It was stopped, as by a guard.
    Blocked,
    /// Its victim cannot be hurt just now, so a projectile flies on.
    Missed,
}

/// Whose it is. A projectile passes through its own side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// The player's.
    Player,
    /// That of everyone who is against the player.
    Foes,
    /// Nobody's: it hits all, and all hit it.
    Neutral,
}

impl Side {
    /// The side that the entity `id` is usually on.
    pub fn of(state: &State, id: &Name) -> Self {
        let is_player = state.entities().player().is_some_and(|player| player.id() == id);
        if is_player { Self::Player } else { Self::Foes }
    }

    /// Whether what is on this side hits what is on the `other`.
    pub fn opposes(self, other: Self) -> bool {
        self != other || self == Self::Neutral
    }
}

/// Where an entity can be hit: an upright cylinder on its feet, which from the side is a box.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Hurtbox {
    /// Half of its width.
    pub radius_m: f32,
    /// Its height.
    pub height_m: f32,
    /// Whose it is.
    pub side: Side,
}

impl Hurtbox {
    /// The height of a figure, where nothing says otherwise.
    pub const USUAL_HEIGHT_M: f32 = 1.2;

    /// One whose fields are these.
    pub const fn new(radius_m: f32, height_m: f32, side: Side) -> Self {
        Self { radius_m, height_m, side }
    }

    /// `entity`'s: by its `shootable` block, or else as the scene's kit says.
    pub fn of(game: &Game, state: &State, entity: &Entity) -> Option<Self> {
        Self::by(hooks::of(game, state), game, state, entity)
    }

    /// The same, for one who has the scene's `hooks` to hand.
    pub(crate) fn by(
        hooks: &dyn PlayHooks,
        game: &Game,
        state: &State,
        entity: &Entity,
    ) -> Option<Self> {
        match game.block_of(entity) {
            Some(&Shootable { radius, height }) => Some(Self::new(radius, height, Side::Neutral)),
            None => hooks.hurtbox(game, state, entity),
        }
    }

    /// The fraction of `step` after which a ball first touches it. `from` is measured from its feet.
    pub(crate) fn entry(self, from: Vec3, step: Vec3, ball_m: f32) -> Option<f32> {
        self.entry_over(within(from.xz(), step.xz(), self.radius_m + ball_m)?, from, step, ball_m)
    }

    /// As [`Self::entry`], for a box as high as it on `floor`, which is measured from its feet too.
    pub(crate) fn box_entry(
        self,
        floor: RoundedBox,
        from: Vec3,
        step: Vec3,
        ball_m: f32,
    ) -> Option<f32> {
        let grown = RoundedBox { round_m: floor.round_m + ball_m, ..floor };
        self.entry_over(grown.crossing(from.xz(), (from + step).xz())?, from, step, ball_m)
    }

    /// The first fraction, within `across`, at which the ball is neither over nor under it.
    fn entry_over(self, across: [f32; 2], from: Vec3, step: Vec3, ball_m: f32) -> Option<f32> {
        let half_height_m = self.height_m / 2.0;
        let level = |y| Vec2::new(y, 0.0);
        let up = within(level(from.y - half_height_m), level(step.y), half_height_m + ball_m)?;
        let enters = across[0].max(up[0]).max(0.0);
        (enters <= across[1].min(up[1]).min(1.0)).then_some(enters)
    }
}

/// The least and greatest `t` for which `from + step * t` is within `reach` of the origin.
fn within(from: Vec2, step: Vec2, reach: f32) -> Option<[f32; 2]> {
    let speed_squared = step.length_squared();
    let nearest = if speed_squared > 0.0 { -from.dot(step) / speed_squared } else { 0.0 };
    let spare = reach * reach - (from + step * nearest).length_squared();
    (spare > 0.0).then(|| (spare / speed_squared).sqrt()).map(|it| [nearest - it, nearest + it])
}

/// Has it stop the projectiles of every side, and raise `projectile.hit`: a target, a bell or a switch.
#[derive(Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Shootable {
    /// Half of its width, in metres.
    #[schemars(range(min = 0, max = 100))]
    radius: f32,
    /// How far it reaches above its position, in metres.
    #[schemars(range(min = 0, max = 100))]
    height: f32,
}

impl Default for Shootable {
    fn default() -> Self {
        Self { radius: 0.5, height: Hurtbox::USUAL_HEIGHT_M }
    }
}

impl PlainBlock for Shootable {
    type Of = Archetype;
}
