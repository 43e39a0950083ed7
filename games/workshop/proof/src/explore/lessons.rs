//! The lessons of one move, kept so that the one for a state is quickly found.

use gw_sim::{Digest, HashedMap};

use super::ledger::{Facts, Key, Ledger};
use super::model::Lesson;

#[derive(Default)]
pub(super) struct Lessons {
    all: Vec<Lesson>,
    /// Each set of facts that a guard is of, with the lessons' numbers by a digest of the values.
    shapes: Vec<(Vec<Key>, HashedMap<u64, Vec<usize>>)>,
}

impl Lessons {
    pub fn all(&self) -> &[Lesson] {
        &self.all
    }

    pub fn push(&mut self, lesson: Lesson) {
        let (keys, values): (Vec<_>, Vec<_>) = lesson.guard.facts.iter().copied().unzip();
        let shape = self.shapes.iter().position(|(known, _)| *known == keys).unwrap_or_else(|| {
            self.shapes.push((keys, HashedMap::default()));
            self.shapes.len() - 1
        });
        self.shapes[shape].1.entry(digest(values)).or_default().push(self.all.len());
        self.all.push(lesson);
    }

    /// Those whose guards `facts` meet.
    pub fn among<'a>(&'a self, facts: &Facts, ledger: &Ledger) -> impl Iterator<Item = &'a Lesson> {
        let found = self.shapes.iter().filter_map(|(keys, by_values)| {
            by_values.get(&digest(keys.iter().map(|&key| ledger.value(facts, key))))
        });
        found.flatten().map(|&index| &self.all[index])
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

fn digest(values: impl IntoIterator<Item = Digest>) -> u64 {
    values.into_iter().fold(Digest::ABSENT, |all, value| Digest::of((all, value))).into()
}
