//! The order in which sets of states are taken from zone to zone.
//!
//! Any order gives the same sets, but a good one takes a thousandth of the work. What a move has
//! just changed is followed up nearby first, so a puzzle is played out before the rest of the
//! world hears of it. A move that can be made anywhere waits, in all but a scene's widest zone,
//! until there is nothing else to do: by then it has mostly been made elsewhere.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::space::{Link, Space};

/// Which change to the facts a zone has last heard of, and from how far away.
type Urgency = (u32, Reverse<u32>);

pub(super) struct Agenda<'a> {
    space: &'a Space,
    urgencies: Vec<Option<Urgency>>,
    open: BTreeSet<(Urgency, Reverse<usize>)>,
    /// The zones whose waiting links have yet to be taken, by their size.
    waiting: BTreeSet<(usize, Reverse<usize>)>,
    changes: u32,
    present: Urgency,
}

impl<'a> Agenda<'a> {
    pub fn new(space: &'a Space, zones: impl Iterator<Item = usize>) -> Self {
        let mut agenda = Self {
            space,
            urgencies: vec![None; space.zones.len()],
            open: BTreeSet::new(),
            waiting: BTreeSet::new(),
            changes: 0,
            present: (0, Reverse(0)),
        };
        zones.for_each(|zone| agenda.open(zone, agenda.present));
        agenda
    }

    /// Says that `link` has added to the states of `zone`.
    pub fn add(&mut self, zone: usize, link: &Link) {
        let (change, Reverse(hops)) = self.present;
        self.changes += u32::from(!link.is_walk);
        let urgency = if link.is_walk { (change, Reverse(hops + 1)) } else { (self.changes, Reverse(0)) };
        self.open(zone, urgency);
    }

    fn open(&mut self, zone: usize, urgency: Urgency) {
        let old = self.urgencies[zone];
        if old < Some(urgency) {
            old.into_iter().for_each(|old| _ = self.open.remove(&(old, Reverse(zone))));
            self.open.insert((urgency, Reverse(zone)));
            self.urgencies[zone] = Some(urgency);
        }
        self.waiting.insert((self.space.sizes[zone], Reverse(zone)));
    }

    /// A zone that has changed, and whether it is its waiting links that are now to be taken.
    pub fn next(&mut self) -> Option<(usize, bool)> {
        let Some((urgency, Reverse(zone))) = self.open.pop_last() else {
            return self.waiting.pop_last().map(|(_, Reverse(zone))| (zone, true));
        };
        (self.present, self.urgencies[zone]) = (urgency, None);
        Some((zone, false))
    }
}
