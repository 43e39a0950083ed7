//! The other parts that an archetype can play in a level: moving ledge, pickup and checkpoint.

use glam::{IVec2, Vec2};
use gw_core::{Metres, ease};
use gw_sim::{Archetype, Entity, Game, Located, Name, NameMap, PlainBlock, Secs, State, Ticks};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::body::Body;
use crate::room::feet;
use crate::space::{Deck, Hull, to_units, units};

/// A floor that goes to and fro, carrying whoever stands on it. Its position is the middle of its top, less its `height`.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Ledge {
    /// In metres.
    #[schemars(range(min = 0.1, max = 64))]
    pub width: f32,
    /// How far its top is above its position, in metres.
    #[schemars(range(min = 0, max = 64))]
    height: f32,
    /// It throws up whoever stands on it at this speed, in metres a second.
    #[schemars(range(min = 0, max = 200))]
    pub spring: f32,
    /// How far it goes from where it begins, as `[x, y]`.
    by: [Metres; 2],
    /// How long it takes each way.
    secs: Secs,
    /// How long it rests at each end.
    rest_secs: Secs,
}

impl Default for Ledge {
    fn default() -> Self {
        Self {
            width: 3.0,
            height: 0.0,
            spring: 0.0,
            by: [Metres(4.0), Metres(0.0)],
            secs: Secs(2.0),
            rest_secs: Secs(0.5),
        }
    }
}

impl Ledge {
    /// From where it begins to the other end.
    pub fn way(&self) -> Vec2 {
        Vec2::from(self.by.map(|Metres(part)| part))
    }

    /// Its top, with its position `at_m`, on a tick in which it goes `by` so much.
    pub fn deck(&self, at_m: Vec2, by: IVec2) -> Deck {
        let was = Hull::new(at_m, Vec2::new(self.width, 0.0)).moved(0, units(self.height));
        Deck { was, by, spring: self.spring }
    }

    /// Takes `phase` on by a tick, and says how far that moves it. A round adds up to nothing, exactly.
    pub fn advance(&self, phase: &mut Ticks) -> IVec2 {
        let (travel, rest) = (self.secs.ticks().0.max(1), self.rest_secs.ticks().0);
        let leg = rest + travel;
        let offset = |phase: u32| {
            let fraction = ease((phase % leg).saturating_sub(rest) as f32 / travel as f32);
            let fraction = if phase < leg { fraction } else { 1.0 - fraction };
            to_units(self.way() * fraction)
        };
        let before = phase.0 % (2 * leg);
        phase.0 = (before + 1) % (2 * leg);
        offset(phase.0) - offset(before)
    }
}

/// The present scene's ledges, as if they stood still.
pub(crate) fn decks_of(game: &Game, state: &State) -> impl Iterator<Item = Deck> {
    state.entities().iter().filter_map(|entity| {
        Some(game.block::<Ledge>(entity.arch())?.deck(feet(entity), IVec2::ZERO))
    })
}

/// Something that the player takes by touching it. Its position is its middle.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(default, rename_all = "camelCase")]
pub(crate) struct Pickup {
    /// The player's number prop that it adds to.
    pub prop: Option<Located<Name>>,
    /// How much it adds.
    #[schemars(range(min = -1_000_000, max = 1_000_000))]
    pub amount: f64,
    /// The side of its box, in metres.
    #[schemars(range(min = 0.1, max = 64))]
    pub size: f32,
    /// How long it takes to vanish, after which it is despawned.
    pub vanish_ticks: Ticks,
}

impl Pickup {
    pub fn hull(&self, middle: Vec2) -> Hull {
        Hull::new(middle - Vec2::Y * self.size / 2.0, Vec2::splat(self.size))
    }
}

impl Default for Pickup {
    fn default() -> Self {
        Self { prop: None, amount: 1.0, size: 0.9, vanish_ticks: Ticks(16) }
    }
}

/// Where the player returns after a defeat, once it has been touched.
#[derive(Clone, Deserialize, JsonSchema)]
#[serde(default)]
pub(crate) struct Checkpoint {
    /// The width of its box, in metres.
    #[schemars(range(min = 0.1, max = 64))]
    pub width: f32,
    /// The height of its box, in metres: tall, so that it is not jumped over.
    #[schemars(range(min = 0.1, max = 64))]
    pub height: f32,
    /// Whether reaching it restores the player's health.
    pub heals: bool,
}

impl Default for Checkpoint {
    fn default() -> Self {
        Self { width: 1.5, height: 5.0, heals: true }
    }
}

impl PlainBlock for Ledge {
    type Of = Archetype;
}

impl PlainBlock for Pickup {
    type Of = Archetype;
}

impl PlainBlock for Checkpoint {
    type Of = Archetype;
}

/// The part that an archetype plays. Of several blocks, the first here wins, but a body may be a pickup too.
#[expect(
    clippy::large_enum_variant,
    reason = "there is one for each archetype, and ticks read it in place"
)]
pub(crate) enum Role {
    Body(Body),
    Ledge(Ledge),
    Pickup(Pickup),
    Checkpoint(Checkpoint),
}

/// Each archetype's role, so that a tick asks once for each entity.
pub(crate) struct Roles(NameMap<Role>);

impl Roles {
    pub fn index(game: &Game) -> Self {
        let roles = game.all::<Archetype>().filter_map(|(id, _)| {
            let role = (game.block(&id).cloned().map(Role::Body))
                .or_else(|| game.block(&id).cloned().map(Role::Ledge))
                .or_else(|| game.block(&id).cloned().map(Role::Pickup))
                .or_else(|| game.block(&id).cloned().map(Role::Checkpoint))?;
            Some((id.name().clone(), role))
        });
        Self(roles.collect())
    }

    #[inline]
    pub fn of(&self, entity: &Entity) -> Option<&Role> {
        self.0.get(entity.arch().name())
    }
}
