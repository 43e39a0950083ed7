//! Which rules can be relied on, when only some variables are followed.
//!
//! A rule is *sure* if its move does the same to those whatever the others are. Some lesson holds in
//! every state that play can reach, so that is to say that no lesson which could hold instead differs.

use std::collections::{BTreeMap, BTreeSet};

use gw_sim::Digest;

use super::model::Model;
use super::sets::rules::{Clause, Test};
use super::space::{Rule, Space, ZONE};
use crate::verify::in_parallel;

const MAX_ALIKE: usize = 4;

/// For each rule, some variables that would have to be followed for it to be sure.
pub(super) fn find(
    space: &Space,
    followed: &BTreeSet<usize>,
    has_fired: &[bool],
    model: &Model,
) -> Vec<Vec<usize>> {
    let is_followed = Vec::from_iter((0..space.sizes.len()).map(|it| followed.contains(&it)));
    let of_ways = in_parallel(&Vec::from_iter(space.ways.chunks(64)), None, |ways| {
        Vec::from_iter(ways.iter().flat_map(|way| {
            let fired =
                Vec::from_iter(way.clone().filter(|&it| has_fired[it]).map(|it| &space.rules[it]));
            let lessons =
                fired.chunk_by(|_, next| next.outcome.is_some_and(|(_, number)| number > 0));
            let mut judge =
                Judge { space, model, is_followed: &is_followed, lessons: BTreeMap::new() };
            let mut kinds = BTreeSet::new();
            for rules in lessons {
                // Of lessons that look alike, a few are enough to tell what else they depend on.
                let kind = Digest::of(Vec::from_iter(rules.iter().map(|it| judge.look(it))));
                if (0..MAX_ALIKE).any(|number| kinds.insert((kind, number))) {
                    judge.lessons.entry(zone(rules[0])).or_default().push(rules);
                }
            }
            Vec::from_iter(
                way.clone().map(|it| {
                    if has_fired[it] { judge.doubts(&space.rules[it]) } else { Vec::new() }
                }),
            )
        }))
    });
    of_ways.concat()
}

struct Judge<'a> {
    space: &'a Space,
    model: &'a Model,
    is_followed: &'a [bool],
    /// The rules of one way, by the one zone that they are of if there is one, and then by their lesson.
    lessons: BTreeMap<Option<u16>, Vec<&'a [&'a Rule]>>,
}

impl Judge<'_> {
    fn doubts(&self, rule: &Rule) -> Vec<usize> {
        let is_hidden = |it: &usize| !self.is_followed[*it];
        let needs =
            rule.way.needs.iter().filter_map(|need| self.space.variables.variable(need.key));
        let mut doubts = Vec::from_iter(needs.filter(is_hidden));
        let is_felt = rule.gap.is_some()
            || rule.endings(self.model).next().is_some()
            || rule.clauses.iter().any(|it| it.to.is_some() && self.is_followed[it.variable]);
        if !is_felt
            || rule.clauses.iter().all(|it| self.is_followed[it.variable] || it.test == Test::ANY)
        {
            return doubts;
        }
        let near =
            self.lessons.iter().filter(|(it, _)| it.zip(zone(rule)).is_none_or(|(a, b)| a == b));
        for others in near.flat_map(|(_, lessons)| lessons) {
            let splits = || splits(&rule.clauses, &others[0].clauses);
            if splits().all(|it| is_hidden(&it) && !doubts.contains(&it))
                && !others.iter().any(|other| self.does_for(other, rule))
            {
                // Two lessons that differ cannot both hold, and so something tells them apart.
                doubts.extend(splits().next());
            }
        }
        doubts
    }

    /// All of `rule` that can be seen in the variables that are followed.
    fn look(&self, rule: &Rule) -> Digest {
        let clauses =
            Vec::from_iter(rule.clauses.iter().filter(|it| self.is_followed[it.variable]));
        Digest::of((
            clauses,
            rule.gap.is_some(),
            rule.is_assumed(self.model),
            Vec::from_iter(rule.endings(self.model)),
        ))
    }

    /// Whether `other` comes to the same as `rule`, where the followed variables pass the tests of both.
    fn does_for(&self, other: &Rule, rule: &Rule) -> bool {
        let result = |own: &Rule, variable| {
            let tested = [rule, other]
                .into_iter()
                .filter_map(|it| clause(&it.clauses, variable)?.test.value());
            clause(&own.clauses, variable).and_then(|it| it.to).into_iter().chain(tested).next()
        };
        let writes = rule.clauses.iter().chain(&other.clauses).filter(|it| it.to.is_some());
        let mut felt = writes.map(|it| it.variable).filter(|it| self.is_followed[*it]);
        felt.all(|it| result(rule, it) == result(other, it))
            && rule.gap.is_some() == other.gap.is_some()
            && (rule.is_assumed(self.model) || !other.is_assumed(self.model))
            && rule.endings(self.model).eq(other.endings(self.model))
    }
}

fn zone(rule: &Rule) -> Option<u16> {
    clause(&rule.clauses, ZONE)?.test.value()
}

fn clause(clauses: &[Clause], variable: usize) -> Option<&Clause> {
    clauses.binary_search_by_key(&variable, |it| it.variable).ok().map(|index| &clauses[index])
}

/// The variables whose tests no value passes in both.
fn splits<'a>(one: &'a [Clause], other: &'a [Clause]) -> impl Iterator<Item = usize> + 'a {
    let excludes = |a: &Test, b: &Test| a.value().is_some_and(|value| !b.admits(value));
    let is_split = move |own: &&Clause| {
        clause(other, own.variable)
            .is_some_and(|it| excludes(&own.test, &it.test) || excludes(&it.test, &own.test))
    };
    one.iter().filter(is_split).map(|it| it.variable)
}
