//! The cases that no guard covers.

use std::collections::BTreeMap;

use super::sets::rules::Clause;
use super::sets::{Allowed, Pairs};
use super::space::ZONE;

/// Those that pass the tests of `wanted` and that `pairs` allow. Each is some tests, in no order.
pub(super) fn find(guards: &[&[Clause]], wanted: &[Clause], pairs: &Pairs) -> Vec<Vec<Clause>> {
    let mut search = Search { pairs, path: wanted.to_vec(), holes: Vec::new() };
    if guards.iter().all(|guard| !guard.is_empty())
        && let Some(allowed) = pairs.given(wanted)
    {
        let each = guards.iter().map(|&clauses| Guard { clauses, left: clauses.len() });
        search.split(&Vec::from_iter(each), &allowed, &mut Vec::new());
    }
    search.holes
}

#[derive(Clone, Copy)]
struct Guard<'a> {
    clauses: &'a [Clause],
    /// How many of them are yet to be met.
    left: usize,
}

struct Search<'a> {
    pairs: &'a Pairs,
    path: Vec<Clause>,
    holes: Vec<Vec<Clause>>,
}

impl Search<'_> {
    /// Goes through the values of the variable that most of `guards` test, and that is not yet `decided`.
    fn split(&mut self, guards: &[Guard<'_>], allowed: &Allowed, decided: &mut Vec<usize>) {
        if guards.iter().any(|guard| guard.left == 0) {
            return;
        }
        let mut counts = BTreeMap::<usize, usize>::new();
        let tested = guards.iter().flat_map(|guard| guard.clauses).map(|it| it.variable);
        tested
            .filter(|it| !decided.contains(it))
            .for_each(|it| *counts.entry(it).or_default() += 1);
        let Some((variable, _)) = counts.into_iter().max_by_key(|&(_, count)| count) else {
            return self.holes.push(self.path.clone());
        };

        let tests = Vec::from_iter(guards.iter().map(|guard| {
            guard.clauses.iter().find(|it| it.variable == variable).map(|it| &it.test)
        }));
        // Values that no guard names are alike, until a trial shows otherwise.
        let mut cases = BTreeMap::<_, Vec<u16>>::new();
        for value in self.pairs.values(allowed, variable) {
            let alive = (0..guards.len()).filter(|&it| tests[it].is_none_or(|it| it.admits(value)));
            let alive = Vec::from_iter(alive);
            let case = ((variable != ZONE && alive.is_empty()).then_some(value), alive);
            cases.entry(case).or_default().push(value);
        }
        decided.push(variable);
        for ((_, alive), values) in cases {
            let rest = alive.into_iter().map(|it| Guard {
                left: guards[it].left - usize::from(tests[it].is_some()),
                ..guards[it]
            });
            let rest = Vec::from_iter(rest);
            if rest.iter().all(|guard| guard.left > 0) {
                let (test, old) = (self.pairs.among(variable, &values), self.path.clone());
                self.path.retain(|it| it.variable != variable);
                self.path.push(Clause { variable, test, to: None });
                self.split(&rest, &self.pairs.narrowed(allowed, variable, &values), decided);
                self.path = old;
            }
        }
        decided.pop();
    }
}
