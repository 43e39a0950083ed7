//! Working out a lesson's guard: all that its trial read, and all that it could have woken.
//!
//! What is asked on every tick is a *poll*. Between two moves a poll has nothing to do, so what it
//! reads matters only to a move that changes some of that.

use std::collections::BTreeSet;

use gw_core::explore::{AREA, CROWDING, POSITION};
use gw_sim::{Digest, FactKind, HashedMap};

use super::atlas::{Atlas, PointId};
use super::ledger::{Key, Ledger};
use super::model::Lesson;
use super::trial::Record;

/// Two things that are never within this of each other cannot be in each other's way.
const CROWDING_M: f32 = 8.0;

#[derive(Default, PartialEq)]
pub(super) struct Guard {
    pub facts: Vec<(Key, Digest)>,
    /// Regions that the player must be in, or must not.
    pub areas: Vec<(Key, bool)>,
    /// Whether the player must be in the very zone of the trial.
    pub is_exact: bool,
}

impl Guard {
    /// That of `lesson`, whose [deciders](Influence::deciders) have all been asked.
    pub fn new(lesson: &Lesson, deciders: &BTreeSet<Key>, ledger: &Ledger, atlas: &Atlas) -> Self {
        let mut guard = Self::default();
        for &key in deciders.union(&lesson.record.updates) {
            if key == POSITION.whole().key() {
                guard.is_exact = true;
            } else if is_place(key, ledger) {
                guard.areas.push((key, atlas.is_in_area(lesson.stand, key)));
            } else if ledger.is_asked(key) {
                guard.facts.push((key, ledger.value(&lesson.before, key)));
            }
        }
        guard
    }
}

/// What all the trials so far have shown of which facts bear on which.
#[derive(Default)]
pub(super) struct Influence {
    /// The owners of the polls that have ever read each fact.
    pollers: HashedMap<Key, BTreeSet<Key>>,
    /// The owners of those that may have something to do when the player comes back to their scene.
    restless: BTreeSet<Key>,
    /// The position that each [`CROWDING`] fact stands for, once its two things have been near.
    crowding: HashedMap<Key, Key>,
    /// How much has been learnt.
    pub revision: usize,
}

impl Influence {
    pub fn learn(&mut self, record: &Record, ledger: &Ledger) {
        let (here, fact) = (FactKind::HERE.whole().key(), |key: &Key| &ledger.accounts[key].fact);
        let is_global = |key: &Key| {
            let is_player = fact(key).kind == FactKind::ENTITY;
            ledger.accounts[key].source.is_some() && fact(key).scene.is_none() && !is_player
        };
        for (&owner, (reads, has_fired)) in &record.polls {
            // A name in a rule means whatever has it in the present scene.
            let is_roving = fact(&owner).scene.is_none()
                && (reads.contains(&here) || reads.iter().any(|key| fact(key).scene.is_some()));
            for key in reads.iter().chain([&owner]).chain(is_roving.then_some(&here)) {
                self.revision += usize::from(self.pollers.entry(*key).or_default().insert(owner));
            }
            if is_roving
                || reads.iter().any(is_global)
                || *has_fired && record.stirred.contains(&here)
            {
                self.revision += usize::from(self.restless.insert(owner));
            }
        }
    }

    /// Takes in the positions that are new to `ledger`.
    pub fn refresh(&mut self, ledger: &Ledger) {
        for (&key, account) in ledger.accounts.iter().filter(|(_, it)| it.fact.kind == CROWDING) {
            let fact = account.fact.borrowed().as_kind(POSITION);
            let (mut other, own) = (fact, fact.part(None).key());
            (other.id, other.part) = (fact.part, None);
            let is_near = |one| ledger.places(other.key()).any(|it| it.distance(one) < CROWDING_M);
            if !self.crowding.contains_key(&key) && ledger.places(own).any(is_near) {
                self.crowding.insert(key, own);
                self.revision += 1;
            }
        }
    }

    /// What a trial read, and what each poll did that it could have woken.
    pub fn deciders(&self, lesson: &Lesson, ledger: &Ledger, atlas: &Atlas) -> BTreeSet<Key> {
        let Lesson { record, stand, .. } = lesson;
        let is_in = |owner: &Key, points: &mut dyn Iterator<Item = PointId>| {
            ledger.accounts[owner].fact.scene.as_ref().is_none_or(|scene| {
                let index = atlas.0.get_index_of(scene);
                points.map(|point| usize::from(point.scene)).any(|it| Some(it) == index)
            })
        };
        let [start, here] =
            [BTreeSet::from_iter(atlas.areas(*stand)), [FactKind::HERE.whole().key()].into()];
        let crossed = lesson.destinations().flat_map(|to| &start ^ &atlas.areas(to).collect());
        let stirred = record.stirred.difference(&here).copied().chain(crossed);
        let woken = stirred.filter_map(|key| self.pollers.get(&key)).flatten();
        let woken = woken.filter(|it| is_in(it, &mut lesson.destinations().chain([*stand])));
        let greeters = record.stirred.intersection(&here).filter_map(|key| self.pollers.get(key));
        let greeters = greeters.flatten().filter(|it| self.restless.contains(it));
        let greeters = greeters.filter(|it| is_in(it, &mut lesson.destinations()));
        let fired = record.polls.iter().filter(|(_, it)| it.1).map(|(owner, _)| owner);
        let polled = woken.chain(greeters).chain(fired).flat_map(|owner| {
            record.polls.get(owner).into_iter().flat_map(|it| &it.0).chain([owner])
        });
        // Which regions it leaves depends on which it was made in.
        let is_put = lesson.outcomes.iter().any(|it| it.arrival.is_some());
        let left = self.pollers.keys().take_while(|_| is_put).filter(|key| {
            ledger.accounts[*key].fact.kind == AREA && is_in(key, &mut [*stand].into_iter())
        });
        let all = record.reads.iter().chain(polled).chain(left);
        all.map(|key| *self.crowding.get(key).unwrap_or(key)).collect()
    }
}

/// Whether `key` is that of where the player is, or of a region that the player may be in.
pub(super) fn is_place(key: Key, ledger: &Ledger) -> bool {
    key == POSITION.whole().key()
        || ledger.accounts.get(&key).is_some_and(|it| it.fact.kind == AREA)
}
