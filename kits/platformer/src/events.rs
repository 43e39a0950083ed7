//! The facts that this kit reports. Each one's `self` is its `entity`.

use gw_sim::{Entity, Event, EventKind, Name, Registry};

gw_sim::events! {
    /// A body has jumped: from a floor, a wall, a ladder or the air.
    pub const JUMPED = "body.jumped" (entity: Name);
    /// A body has jumped in mid-air.
    pub const AIR_JUMPED = "body.air_jumped" (entity: Name);
    /// A body has jumped from a wall.
    pub const WALL_JUMPED = "body.wall_jumped" (entity: Name);
    /// A body has begun to slide down a wall.
    pub const SLID = "body.slid" (entity: Name);
    /// A body has begun a dash.
    pub const DASHED = "body.dashed" (entity: Name);
    /// A body has caught hold of a ladder.
    pub const GRABBED_LADDER = "body.grabbed_ladder" (entity: Name);
    /// A body has stepped, jumped or dashed off a ladder.
    pub const LEFT_LADDER = "body.left_ladder" (entity: Name);
    /// A body has come down, at `speed` metres a second.
    pub const LANDED = "body.landed" (entity: Name, speed: f64);
    /// A body has been hit. `target` dealt the hit, if anyone did.
    pub const HURT = "body.hurt" (entity: Name, damage: f64);
    /// A body has no health left, or has fallen out of the level.
    pub const DEFEATED = "body.defeated" (entity: Name);
    /// The player is back at the last checkpoint.
    pub const RETURNED = "body.returned" (entity: Name);
    /// The player, who is `target`, has come down on a foe.
    pub const STOMPED = "body.stomped" (entity: Name, arch: Name);
    /// A ledge with a `spring` has thrown the player, who is `target`.
    pub const SPRUNG = "ledge.sprung" (entity: Name, arch: Name);
    /// The player, who is `target`, has taken a pickup.
    pub const TAKEN = "pickup.taken" (entity: Name, arch: Name);
    /// The player, who is `target`, has touched a checkpoint other than the last.
    pub const REACHED = "checkpoint.reached" (entity: Name, arch: Name);
}

pub(crate) fn register(kit: &mut Registry) {
    [&JUMPED, &DEFEATED, &RETURNED].into_iter().for_each(|event| kit.event(event));
    [&AIR_JUMPED, &WALL_JUMPED, &SLID, &DASHED].into_iter().for_each(|event| kit.event(event));
    [&GRABBED_LADDER, &LEFT_LADDER].into_iter().for_each(|event| kit.event(event));
    [&LANDED, &HURT].into_iter().for_each(|event| kit.event(event));
    [&STOMPED, &SPRUNG, &TAKEN, &REACHED].into_iter().for_each(|event| kit.event(event));
}

pub(crate) fn sprung(ledge: &Entity, player: Option<Name>) -> Event {
    let event = SPRUNG.with((ledge.id().clone(), ledge.arch().name().clone()));
    event.about(ledge.id().clone()).towards(player)
}

pub(crate) fn fact(kind: &EventKind<(Name,)>, id: &Name) -> Event {
    kind.with((id.clone(),)).about(id.clone())
}
