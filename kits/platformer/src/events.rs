//! The facts that this kit reports. Each one's `self` is its `entity`.

use gw_sim::{EventKind, Name, Registry};

/// A body has jumped.
pub const JUMPED: EventKind<(Name,)> = EventKind::new("body.jumped", ["entity"]);
/// A body has come down, at `speed` metres a second.
pub const LANDED: EventKind<(Name, f64)> = EventKind::new("body.landed", ["entity", "speed"]);
/// The player has been hurt. `target` is the foe, unless spikes did it.
pub const HURT: EventKind<(Name, f64)> = EventKind::new("body.hurt", ["entity", "damage"]);
/// The player has no health left, or a body has fallen out of the level.
pub const DEFEATED: EventKind<(Name,)> = EventKind::new("body.defeated", ["entity"]);
/// The player is back at the last checkpoint.
pub const RETURNED: EventKind<(Name,)> = EventKind::new("body.returned", ["entity"]);
/// The player, who is `target`, has come down on a foe.
pub const STOMPED: EventKind<(Name, Name)> = EventKind::new("body.stomped", ["entity", "arch"]);
/// The player, who is `target`, has taken a pickup.
pub const TAKEN: EventKind<(Name, Name)> = EventKind::new("pickup.taken", ["entity", "arch"]);
/// The player, who is `target`, has touched a checkpoint other than the last.
pub const REACHED: EventKind<(Name, Name)> =
    EventKind::new("checkpoint.reached", ["entity", "arch"]);

pub(crate) fn register(kit: &mut Registry) {
    [&JUMPED, &DEFEATED, &RETURNED].into_iter().for_each(|event| kit.event(event));
    [&LANDED, &HURT].into_iter().for_each(|event| kit.event(event));
    [&STOMPED, &TAKEN, &REACHED].into_iter().for_each(|event| kit.event(event));
}
