//! The store's inside: a forest of entries in one array, found by parent and key.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::hash::BuildHasher;
use std::num::NonZeroU32;
use std::ops::{Index, IndexMut};

use foldhash::fast::FixedState;
use hashbrown::HashTable;

use crate::key::Name;
use crate::state::{AnySlot, Spares};
use crate::{Fault, FaultKind, MAX_DEPTH, MAX_LEN};

/// An entry's place in the array. It depends on history, so it never leaves the crate.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Id(NonZeroU32);

impl Id {
    fn at(index: usize) -> Self {
        Self(NonZeroU32::MIN.saturating_add(index as u32))
    }

    #[inline]
    fn index(self) -> usize {
        self.0.get() as usize - 1
    }
}

/// What an entry remembers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[cfg_attr(feature = "serde", serde(rename_all = "snake_case"))]
pub(crate) enum Phase {
    /// A sequence, and the time that its body sees next.
    Running(u32),
    /// A sequence that has ended. It has no state and no children.
    Done,
    Timestamp(u32),
    Latch(bool),
}

#[derive(Clone)]
pub(crate) struct Node {
    pub phase: Phase,
    pub state: Option<Box<dyn AnySlot>>,
    name: Name<String>,
    parent: Option<Id>,
    newest_child: Option<Id>,
    /// For a child, its next older sibling. For a base, a guess at the base to be opened after it.
    next: Option<Id>,
    claimed_on_tick: u64,
}

#[derive(Clone, Default)]
pub(crate) struct Tree {
    pub spares: Spares,
    pub fault: Option<Fault>,
    nodes: Vec<Node>,
    /// Filled lowest first, so that entries which are opened together lie together.
    vacant: BinaryHeap<Reverse<Id>>,
    index: HashTable<Id>,
    /// Counted from 1.
    tick: u64,
    /// The base opened last in this tick.
    last_base: Option<Id>,
    /// Bases that ended in this tick. They stay until it is over, so that a second open is caught.
    ended: Vec<Id>,
}

impl Tree {
    pub fn len(&self) -> usize {
        self.index.len()
    }

    pub fn begin_tick(&mut self) {
        self.tick += 1;
        self.last_base = None;
    }

    pub fn end_tick(&mut self) -> Option<Fault> {
        while let Some(base) = self.ended.pop() {
            self.remove(base);
        }
        self.fault.take()
    }

    /// Most ticks are like the last one, so a guess spares most look-ups their hashing: in a chain
    /// it is the newest child that runs, and bases come in the same order as before.
    #[inline(always)]
    pub fn find(&self, parent: Option<Id>, name: Name<&str>) -> Option<Id> {
        let guess = match parent {
            Some(parent) => self[parent].newest_child,
            None => self.last_base.and_then(|base| self[base].next),
        };
        match guess {
            Some(id) if self[id].is(parent, name) => Some(id),
            _ => self.look_up(parent, name),
        }
    }

    fn look_up(&self, parent: Option<Id>, name: Name<&str>) -> Option<Id> {
        self.index.find(hash(parent, name), |&id| self[id].is(parent, name)).copied()
    }

    /// Takes an entry for this tick, and tells whether it was still to be had.
    #[inline(always)]
    pub fn claim(&mut self, id: Id) -> bool {
        if self[id].parent.is_none()
            && let Some(before) = self.last_base.replace(id)
        {
            self[before].next = Some(id);
        }
        let tick = self.tick;
        std::mem::replace(&mut self[id].claimed_on_tick, tick) != tick
    }

    /// Adds an entry, which must not be there yet.
    pub fn insert(
        &mut self,
        parent: Option<Id>,
        name: Name<&str>,
        phase: Phase,
    ) -> Result<Id, FaultKind> {
        if self.len() >= MAX_LEN {
            return Err(FaultKind::Full);
        }
        if self.lineage(parent).count() >= MAX_DEPTH {
            return Err(FaultKind::TooDeep);
        }
        let id = self.vacant.pop().map_or(Id::at(self.nodes.len()), |Reverse(id)| id);
        let node = Node {
            phase,
            state: None,
            name: name.map_text(|text| self.spares.text(text)),
            parent,
            newest_child: None,
            next: parent.and_then(|parent| self[parent].newest_child.replace(id)),
            claimed_on_tick: 0,
        };
        match self.nodes.get_mut(id.index()) {
            Some(vacancy) => *vacancy = node,
            None => self.nodes.push(node),
        }
        let rehash = |id: &Id| self.nodes[id.index()].hash();
        self.index.insert_unique(hash(parent, name), id, rehash);
        Ok(id)
    }

    /// Ends a sequence. Nothing inside it can be reached again, so that goes at once.
    pub fn end(&mut self, id: Id) {
        self.hollow(id);
        self[id].phase = Phase::Done;
        if self[id].parent.is_none() {
            self.ended.push(id);
        }
    }

    /// Frees a base, or a child that its parent has let go of, with all that it holds.
    pub fn remove(&mut self, id: Id) {
        self.hollow(id);
        if let Ok(entry) = self.index.find_entry(self[id].hash(), |&other| other == id) {
            entry.remove();
        }
        if let Name::Text(text) = std::mem::replace(&mut self[id].name, Name::Number(0)) {
            self.spares.keep_text(text);
        }
        // No look-up asks for its own parent, so no stale guess can find a vacancy.
        self[id].parent = Some(id);
        self.vacant.push(Reverse(id));
    }

    /// Frees everything, and keeps the allocations.
    pub fn clear(&mut self) {
        self.ended.extend(self.index.iter().filter(|id| self.nodes[id.index()].parent.is_none()));
        self.end_tick();
    }

    /// Every entry with its path, in the order of the paths: so parents come before children.
    pub fn sorted(&self) -> Vec<(Vec<Name<&str>>, &Node)> {
        let mut all: Vec<_> =
            self.index.iter().map(|&id| (self.path(Some(id)), &self[id])).collect();
        all.sort_unstable_by(|(a, _), (b, _)| a.cmp(b));
        all
    }

    /// The keys from the base down to `id`.
    pub fn path(&self, id: Option<Id>) -> Vec<Name<&str>> {
        let mut path: Vec<_> = self.lineage(id).map(|id| self[id].name.borrowed()).collect();
        path.reverse();
        path
    }

    fn lineage(&self, id: Option<Id>) -> impl Iterator<Item = Id> {
        std::iter::successors(id, |&id| self[id].parent)
    }

    /// Frees an entry's state and children.
    fn hollow(&mut self, id: Id) {
        if let Some(slot) = self[id].state.take() {
            self.spares.keep_slot(slot);
        }
        let mut next = self[id].newest_child.take();
        while let Some(child) = next {
            next = self[child].next;
            self.remove(child);
        }
    }
}

impl Node {
    #[inline(always)]
    fn is(&self, parent: Option<Id>, name: Name<&str>) -> bool {
        self.parent == parent && self.name.is(name)
    }

    fn hash(&self) -> u64 {
        hash(self.parent, self.name.borrowed())
    }
}

#[inline]
fn hash(parent: Option<Id>, name: Name<&str>) -> u64 {
    FixedState::default().hash_one((parent, name))
}

/// A path as messages show it.
pub(crate) fn show(path: &[Name<&str>]) -> String {
    path.iter().map(Name::to_string).collect::<Vec<_>>().join("/")
}

impl Index<Id> for Tree {
    type Output = Node;

    #[inline]
    fn index(&self, id: Id) -> &Node {
        &self.nodes[id.index()]
    }
}

impl IndexMut<Id> for Tree {
    #[inline]
    fn index_mut(&mut self, id: Id) -> &mut Node {
        &mut self.nodes[id.index()]
    }
}
