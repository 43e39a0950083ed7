//! Many rules as one graph, in which those that begin alike or end alike share the work.

use std::ops::Index;

use indexmap::IndexSet;

use super::rules::{Clause, Test};

/// What is left to do of some rules, from some level down.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Relation(pub u32);

impl Relation {
    /// Nothing is.
    pub const DONE: Self = Self(0);
    /// Changes nothing either, but is taken through every level.
    pub const THROUGH: Self = Self(1);
}

/// How rules are taken.
#[derive(Clone, Copy, PartialEq)]
pub enum Direction {
    Forward,
    Backward,
    /// Only their tests are.
    Still,
}

/// Some rules that do nothing above `level`.
#[derive(Default, PartialEq, Eq, Hash)]
pub struct Branch {
    level: usize,
    /// From which value to which, in order.
    exact: Vec<(u16, u16, Relation)>,
    loose: Vec<(Test, Option<u16>, Relation)>,
}

impl Branch {
    /// Each value that `value` at `level` can become, with what is left to do below. It is `itself`.
    #[inline]
    pub fn ways(
        &self,
        level: usize,
        value: u16,
        itself: Relation,
    ) -> impl Iterator<Item = (u16, Relation)> {
        let is_here = level == self.level;
        let (exact, loose) =
            if is_here { (&self.exact[..], &self.loose[..]) } else { (&[][..], &[][..]) };
        let exact = exact[exact.partition_point(|it| it.0 < value)..].iter();
        let exact = exact.take_while(move |it| it.0 == value).map(|&(_, to, next)| (to, next));
        let loose = loose.iter().filter(move |(test, ..)| test.admits(value));
        let loose = loose.map(move |(_, to, next)| (to.unwrap_or(value), *next));
        exact.chain(loose).chain((!is_here).then_some((value, itself)))
    }
}

pub struct Relations(IndexSet<Branch>);

impl Index<Relation> for Relations {
    type Output = Branch;

    fn index(&self, relation: Relation) -> &Branch {
        &self.0[relation.0 as usize]
    }
}

impl Default for Relations {
    fn default() -> Self {
        Self([usize::MAX, usize::MAX - 1].map(|level| Branch { level, ..Branch::default() }).into())
    }
}

impl Relations {
    /// The relation of `rules`, which are sorted, without their first `done` clauses. The levels have `sizes` values.
    pub fn add(
        &mut self,
        rules: &[&[Clause]],
        done: usize,
        (direction, sizes): (Direction, &[u16]),
    ) -> Option<Relation> {
        let (ended, rules) = rules.split_at(rules.partition_point(|it| it.len() == done));
        let mut below = (!ended.is_empty()).then_some(Relation::DONE);
        for rules in rules.chunk_by(|a, b| a[done].variable == b[done].variable).rev() {
            let mut branch = Branch { level: rules[0][done].variable, ..Branch::default() };
            for alike in rules.chunk_by(|a, b| a[done] == b[done]) {
                let Clause { test, to, variable } = &alike[0][done];
                let next = self.add(alike, done + 1, (direction, sizes))?;
                match (direction, test, to.filter(|_| direction != Direction::Still)) {
                    (Direction::Backward, _, Some(to)) => {
                        let olds = (0..sizes[*variable]).filter(|&old| test.admits(old));
                        branch.exact.extend(olds.map(|old| (to, old, next)));
                    }
                    (_, &Test::Is(old), to) => branch.exact.push((old, to.unwrap_or(old), next)),
                    (_, _, to) => branch.loose.push((test.clone(), to, next)),
                }
            }
            branch.exact.sort_unstable();
            branch.loose.extend(below.map(|next| (Test::ANY, None, next)));
            below = Some(Relation(self.0.insert_full(branch).0 as u32));
        }
        below
    }
}
