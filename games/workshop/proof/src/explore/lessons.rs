//! The lessons of one move, kept so that the one for a state is quickly found.

use std::collections::BTreeMap;

use gw_sim::Digest;

use super::ledger::{Facts, Key, Ledger};
use super::model::Lesson;

#[derive(Default)]
pub(super) struct Lessons {
    all: Vec<Lesson>,
    index: Index,
}

/// The lessons whose guards begin alike.
#[derive(Default)]
struct Index {
    /// The numbers of those whose guards end here.
    ends: Vec<usize>,
    /// The rest, by their next fact and its value.
    next: BTreeMap<Key, BTreeMap<Digest, Index>>,
}

impl Lessons {
    pub fn all(&self) -> &[Lesson] {
        &self.all
    }

    pub fn push(&mut self, lesson: Lesson) {
        let facts = lesson.guard.facts.iter();
        let end = facts.fold(&mut self.index, |index, &(key, value)| {
            index.next.entry(key).or_default().entry(value).or_default()
        });
        end.ends.push(self.all.len());
        self.all.push(lesson);
    }

    /// One that `is_wanted`, and whose guard `facts` meet.
    pub fn find(
        &self,
        facts: &Facts,
        ledger: &Ledger,
        is_wanted: impl Fn(&Lesson) -> bool,
    ) -> Option<&Lesson> {
        let mut open = vec![&self.index];
        while let Some(Index { ends, next }) = open.pop() {
            if let Some(lesson) = ends.iter().map(|&it| &self.all[it]).find(|it| is_wanted(it)) {
                return Some(lesson);
            }
            open.extend(
                next.iter().filter_map(|(&key, by_value)| by_value.get(&ledger.value(facts, key))),
            );
        }
        None
    }

    /// Keeps those for which `revise` says so. It may change their guards.
    pub fn revise(&mut self, mut revise: impl FnMut(&mut Lesson) -> bool) {
        for mut lesson in std::mem::take(self).all {
            if revise(&mut lesson) {
                self.push(lesson);
            }
        }
    }
}
