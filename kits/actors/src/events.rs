//! The facts that this kit reports. Each one's `self` is its `entity`.

use gw_sim::{Entity, Event, EventKind, Name, Registry};

const WHO: [&str; 2] = ["entity", "arch"];
const BLOW: [&str; 3] = ["entity", "arch", "blow"];

/// A fighter has begun to wind up a blow.
pub const WOUND_UP: EventKind<(Name, Name, Name)> = EventKind::new("actor.wound_up", BLOW);
/// A wind-up is over, and the blow falls.
pub const SWUNG: EventKind<(Name, Name, Name)> = EventKind::new("actor.swung", BLOW);
/// A fighter has been hurt by `target`.
pub const HIT: EventKind<(Name, Name, f64)> =
    EventKind::new("actor.hit", ["entity", "arch", "damage"]);
/// The player has begun a dodge.
pub const DODGED: EventKind<(Name, Name)> = EventKind::new("actor.dodged", WHO);
/// `target` has taken the last of a fighter's health.
pub const DEFEATED: EventKind<(Name, Name)> = EventKind::new("actor.defeated", WHO);
/// The player is back at the last refuge.
pub const RETURNED: EventKind<(Name, Name)> = EventKind::new("actor.returned", WHO);
/// A brain has seen the player, and gives chase.
pub const NOTICED: EventKind<(Name, Name)> = EventKind::new("actor.noticed", WHO);
/// A brain has left off chasing, and goes home.
pub const GAVE_UP: EventKind<(Name, Name)> = EventKind::new("actor.gave_up", WHO);
/// The player, who is `target`, has picked up loot.
pub const LOOTED: EventKind<(Name, Name)> = EventKind::new("loot.taken", WHO);
/// The player, who is `target`, has come to a refuge other than the last, or been healed by one.
pub const SHELTERED: EventKind<(Name, Name)> = EventKind::new("refuge.reached", WHO);

pub(crate) fn register(kit: &mut Registry) {
    [&WOUND_UP, &SWUNG].into_iter().for_each(|event| kit.event(event));
    kit.event(&HIT);
    for event in [&DODGED, &DEFEATED, &RETURNED, &NOTICED, &GAVE_UP, &LOOTED, &SHELTERED] {
        kit.event(event);
    }
}

pub(crate) fn fact(kind: &EventKind<(Name, Name)>, entity: &Entity) -> Event {
    kind.with((entity.id().clone(), entity.arch().name().clone())).about(entity.id().clone())
}

/// A fact with one more field.
pub(crate) fn fact_with<T: gw_sim::Scalar>(
    kind: &EventKind<(Name, Name, T)>,
    entity: &Entity,
    more: T,
) -> Event {
    kind.with((entity.id().clone(), entity.arch().name().clone(), more)).about(entity.id().clone())
}
