//! The order in which sets of states are taken from zone to zone.
//!
//! Any order gives the same sets, but a good one takes far less work. What a move has
//! just changed is followed up nearby first, so a puzzle is played out before the rest of the
//! world hears of it. A move that can be made anywhere is made where something has just changed,
//! and in a scene's widest zone. Elsewhere it waits until last, when it mostly adds nothing.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::space::{Link, Space};

/// A change is followed up for this many walks. Further off, it waits for the next sweep.
const NEARBY: u32 = 6;

/// Which change to the facts a zone has last heard of, and from how far away.
type Urgency = (u32, Reverse<u32>);

/// Picks some of a zone's links.
type IsDue = fn(&Link) -> bool;

pub(super) struct Agenda<'a> {
    space: &'a Space,
    urgencies: Vec<Option<Urgency>>,
    open: BTreeSet<(Urgency, Reverse<usize>)>,
    /// The zones that have changed, and are taken in sweeps that go to and fro.
    swept: BTreeSet<usize>,
    /// Where the sweep has got to, and whether it is going backward.
    sweep: (usize, bool),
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
            swept: BTreeSet::new(),
            sweep: (0, false),
            changes: 0,
            present: (0, Reverse(NEARBY)),
        };
        zones.for_each(|zone| agenda.open(zone, agenda.present));
        agenda
    }

    /// Says that `link` has added to the states of `zone`.
    pub fn add(&mut self, zone: usize, link: &Link) {
        let (change, Reverse(hops)) = self.present;
        self.changes += u32::from(!link.is_walk);
        let urgency =
            if link.is_walk { (change, Reverse(hops + 1)) } else { (self.changes, Reverse(0)) };
        self.open(zone, urgency);
    }

    fn open(&mut self, zone: usize, urgency: Urgency) {
        let old = self.urgencies[zone];
        if urgency.1.0 >= NEARBY {
            self.swept.insert(zone);
        } else if old < Some(urgency) {
            old.into_iter().for_each(|old| _ = self.open.remove(&(old, Reverse(zone))));
            self.open.insert((urgency, Reverse(zone)));
            self.urgencies[zone] = Some(urgency);
        }
        self.waiting.insert((self.space.sizes[zone], Reverse(zone)));
    }

    /// A zone that has changed, and which of its links are now to be taken.
    pub fn next(&mut self) -> Option<(usize, IsDue)> {
        let next = self.open.pop_last().map(|(urgency, Reverse(zone))| (urgency, zone));
        let Some((urgency, zone)) =
            next.or_else(|| Some(((0, Reverse(NEARBY)), self.next_swept()?)))
        else {
            self.present = (0, Reverse(NEARBY));
            let is_waiting = |link: &Link| link.waits;
            return self.waiting.pop_last().map(|(_, Reverse(zone))| (zone, is_waiting as _));
        };
        (self.present, self.urgencies[zone]) = (urgency, None);
        self.swept.remove(&zone);
        Some((zone, if urgency.1.0 == 0 { |_| true } else { |link| !link.waits }))
    }

    fn next_swept(&mut self) -> Option<usize> {
        let (at, is_backward) = self.sweep;
        let (ahead, behind) = (self.swept.range(at..).next(), self.swept.range(..=at).next_back());
        let is_backward = if is_backward { behind.is_some() } else { ahead.is_none() };
        self.sweep = (*if is_backward { behind } else { ahead }?, is_backward);
        Some(self.sweep.0)
    }
}
