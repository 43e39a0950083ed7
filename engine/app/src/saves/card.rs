//! What a menu shows of a slot.

use gw_sim::TICKS_PER_SECOND;

use super::{Kept, Label, Slot, Trouble};
use crate::words::as_words;

#[derive(Clone)]
pub(crate) struct Card {
    pub slot: Slot,
    /// What is wrong with the slot's own save. Whatever is offered is then the one before it.
    pub trouble: Option<Trouble>,
    offer: Option<(String, Label)>,
}

impl Card {
    pub fn new(slot: Slot, (kept, trouble): (Option<Kept>, Option<Trouble>)) -> Self {
        let offer = kept.map(|kept| {
            let scene: &str = kept.sim.state().scene();
            (as_words(scene.split_once('.').map_or(scene, |(_, name)| name)), kept.label)
        });
        Self { slot, trouble, offer }
    }

    /// The one that Continue loads.
    pub fn latest(cards: &[Self]) -> Option<&Self> {
        cards.iter().filter(|card| card.offer.is_some()).max_by_key(|card| card.number())
    }

    pub fn number(&self) -> Option<u64> {
        self.offer.as_ref().map(|(_, label)| label.number)
    }

    pub fn is_empty(&self) -> bool {
        self.offer.is_none() && self.trouble.is_none()
    }

    /// Where the save on offer was made, and after how much play.
    pub fn summary(&self) -> Option<String> {
        let (place, label) = self.offer.as_ref()?;
        let secs = label.played_ticks / TICKS_PER_SECOND;
        Some(match (secs / 3600, secs / 60 % 60, secs % 60) {
            (0, 0, secs) => format!("{place} · {secs} s"),
            (0, minutes, secs) => format!("{place} · {minutes} min {secs} s"),
            (hours, minutes, _) => format!("{place} · {hours} h {minutes} min"),
        })
    }

    /// A sentence or two on its trouble.
    pub fn warning(&self) -> Option<String> {
        let offer = if self.offer.is_some() { " The save before it is offered." } else { "" };
        Some(format!("{} {}.{offer}", self.slot.label(), self.trouble?))
    }
}
