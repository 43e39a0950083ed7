//! Working out a lesson's guard: all that its trial read, and all that it could have woken.
//!
//! What is asked on every tick is a *poll*. Between two moves a poll has nothing to do, so what it
//! reads matters only to a move that changes some of that. And one that reads a fact only while the
//! goat is at heel, say, matters to a move that changes that fact only then.

use std::collections::{BTreeMap, BTreeSet};

use gw_core::explore::{AREA, CROWDING, POSITION};
use gw_sim::{Digest, FactKind, HashedMap};

use super::atlas::{Atlas, PointId};
use super::ledger::{Facts, Key, Ledger};
use super::model::Lesson;
use super::offers::Need;
use super::trial::Record;

/// Two things that are never within this of each other cannot be in each other's way.
const CROWDING_M: f32 = 8.0;
const HERE: FactKind = FactKind::HERE;

#[derive(Default, PartialEq)]
pub(super) struct Guard {
    pub facts: Vec<(Key, Digest)>,
    /// Values that would have had a poll take notice.
    pub barred: Vec<Need>,
    /// Regions that the player must be in, or must not.
    pub areas: Vec<(Key, bool)>,
    /// Whether the player must be in the very zone of the trial.
    pub is_exact: bool,
}

/// What a lesson depends on.
#[derive(Default)]
pub(super) struct Deciders {
    read: BTreeSet<Key>,
    barred: BTreeSet<(Key, Digest)>,
}

impl Deciders {
    pub fn keys(&self) -> impl Iterator<Item = Key> {
        self.read.iter().copied().chain(self.barred.iter().map(|(key, _)| *key))
    }
}

impl Guard {
    /// That of `lesson`, whose `deciders` have all been asked.
    pub fn new(lesson: &Lesson, deciders: &Deciders, ledger: &Ledger, atlas: &Atlas) -> Self {
        let (mut guard, read) = (Self::default(), &deciders.read | &lesson.record.updates);
        for &key in &read {
            if key == POSITION.whole().key() {
                guard.is_exact = true;
            } else if is_place(key, ledger) {
                guard.areas.push((key, atlas.is_in_area(lesson.stand, key)));
            } else if ledger.is_asked(key) {
                guard.facts.push((key, ledger.value(&lesson.before, key)));
            }
        }
        let barred = deciders.barred.iter().filter(|(key, _)| !read.contains(key));
        guard.barred.extend(barred.map(|&(key, value)| Need {
            key,
            values: vec![value],
            is_barred: true,
        }));
        guard
    }
}

/// The values that a poll has read every time that it has read some fact with nothing astir, if it ever has.
type Setting = Option<Vec<(Key, Digest)>>;

/// What all the trials so far have shown of which facts bear on which.
#[derive(Default)]
pub(super) struct Influence {
    /// The owners of the polls that have ever read each fact. Under [`HERE`] are those that may have
    /// something to do when the player comes back to their scene.
    pollers: HashedMap<Key, BTreeMap<Key, Setting>>,
    /// The position that each [`CROWDING`] fact stands for, once its two things have been near.
    crowding: HashedMap<Key, Key>,
    /// How much has been learnt.
    pub revision: usize,
}

impl Influence {
    pub fn learn(&mut self, record: &Record, before: &Facts, ledger: &Ledger) {
        let (here, fact) = (HERE.whole().key(), |key: &Key| &ledger.accounts[key].fact);
        let has_value = |key: &Key| ledger.accounts[key].source.is_some();
        let is_global = |key: &Key| {
            has_value(key) && fact(key).scene.is_none() && fact(key).kind != FactKind::ENTITY
        };
        let has_travelled = record.stirred.contains(&here);
        for (&owner, (reads, has_fired)) in &record.polls {
            let is_calm =
                !has_fired && !has_travelled && reads.iter().all(|it| !record.stirred.contains(it));
            let known = reads.iter().filter(|it| has_value(it));
            let setting = Vec::from_iter(known.map(|&key| (key, ledger.value(before, key))));
            let mut note = |key: Key, setting: Option<&[(Key, Digest)]>| {
                let known =
                    self.pollers.entry(key).or_default().entry(owner).or_insert_with(|| {
                        self.revision += 1;
                        None
                    });
                let Some(setting) = setting else { return };
                let count = known.as_ref().map(Vec::len);
                known.get_or_insert_with(|| setting.to_vec()).retain(|it| setting.contains(it));
                self.revision += usize::from(count != known.as_ref().map(Vec::len));
            };
            let local =
                Vec::from_iter(setting.iter().copied().filter(|it| fact(&it.0).scene.is_some()));
            let [setting, local] = [&setting, &local].map(|it| is_calm.then_some(&it[..]));
            reads.iter().filter(|key| **key != here).for_each(|&key| note(key, setting));
            standing(owner, ledger).into_iter().for_each(|key| note(key, Some(&[])));
            if fact(&owner).scene.is_none() {
                // A name in a rule means whatever has it in the present scene.
                if reads.contains(&here) || reads.iter().any(|key| fact(key).scene.is_some()) {
                    note(here, setting);
                }
            } else if reads.contains(&here) && *has_fired && has_travelled {
                // It may have fired only because what it reads was moved on arrival.
                if reads
                    .iter()
                    .all(|it| *it == here || *it == owner || !record.stirred.contains(it))
                {
                    note(here, Some(&[]));
                }
            } else if reads.contains(&here) && reads.iter().any(is_global) {
                // A global fact may change while the player is elsewhere, and so is no setting.
                note(here, local);
            }
        }
    }

    pub fn is_polled(&self, key: Key) -> bool {
        self.pollers.contains_key(&key)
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
    pub fn deciders(&self, lesson: &Lesson, ledger: &Ledger, atlas: &Atlas) -> Deciders {
        let (Lesson { record, polls, stand, before, .. }, here) = (lesson, HERE.whole().key());
        let is_in = |owner: &Key, points: &mut dyn Iterator<Item = PointId>| {
            ledger.accounts[owner].fact.scene.as_ref().is_none_or(|scene| {
                let index = atlas.0.get_index_of(scene);
                points.map(|point| usize::from(point.scene)).any(|it| Some(it) == index)
            })
        };
        let has_ended =
            |key| lesson.outcomes.iter().all(|it| it.sets.contains(&(key, Digest::ABSENT)));
        let start = BTreeSet::from_iter(atlas.areas(*stand));
        let crossed = lesson.destinations().flat_map(|to| &start ^ &atlas.areas(to).collect());
        let fired = polls.iter().filter(|it| it.has_fired).map(|it| it.owner);
        // Each poll that is woken, and whether by anything but the going of an entity.
        let mut woken = BTreeMap::from_iter(fired.map(|owner| (owner, true)));
        let mut deciders = Deciders::default();
        let gone = BTreeSet::from_iter(
            record.lost.iter().flat_map(|&it| [it, ledger.accounts[&it].entity()]),
        );
        for key in record.stirred.iter().copied().chain(crossed) {
            for (owner, setting) in self.pollers.get(&key).into_iter().flatten() {
                if is_in(owner, &mut lesson.destinations().chain((key != here).then_some(*stand))) {
                    let mut setting = setting.iter().flatten();
                    match setting.find(|&&(key, value)| ledger.value(before, key) != value) {
                        Some(&unmet) => _ = deciders.barred.insert(unmet),
                        None => {
                            let was_made = ledger.value(before, *owner) != Digest::ABSENT;
                            let is_by_loss = was_made
                                && (gone.contains(&key) || key == *owner && has_ended(key));
                            *woken.entry(*owner).or_default() |= !is_by_loss;
                        }
                    }
                }
            }
        }
        let polled = woken.into_iter().flat_map(|(owner, is_stirred)| {
            let poll = polls.binary_search_by_key(&owner, |it| it.owner);
            let reads = poll.into_iter().flat_map(|index| &polls[index].reads);
            // It read those only while all was as it had been.
            let reads = reads.filter(move |it| is_stirred || !record.lost.contains(it));
            reads.copied().chain(standing(owner, ledger))
        });
        // Which regions it leaves depends on which it was made in.
        let is_put = lesson.outcomes.iter().any(|it| it.arrival.is_some());
        let left = self.pollers.keys().take_while(|_| is_put).filter(|key| {
            ledger.accounts[*key].fact.kind == AREA && is_in(key, &mut [*stand].into_iter())
        });
        let all = record.reads.iter().chain(left).copied().chain(polled);
        deciders.read.extend(all.map(|key| *self.crowding.get(&key).unwrap_or(&key)));
        deciders
    }
}

/// The facts that say whether the poll of `owner` is made: that, and the entity that it is about.
pub(super) fn standing(owner: Key, ledger: &Ledger) -> [Key; 2] {
    let entity = ledger.accounts[&owner].entity();
    let has_value = ledger.accounts[&owner].source.is_some();
    [owner, if !has_value && ledger.accounts.contains_key(&entity) { entity } else { owner }]
}

/// Whether `key` is that of where the player is, or of a region that the player may be in.
pub(super) fn is_place(key: Key, ledger: &Ledger) -> bool {
    key == POSITION.whole().key()
        || ledger.accounts.get(&key).is_some_and(|it| it.fact.kind == AREA)
}
