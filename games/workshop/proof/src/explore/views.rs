//! Views: what a few variables can be together, if all the others were always as a rule wants them.
//!
//! [Pairs](super::sets::Pairs) cannot tell that a plate is down just if the player or the goat is on
//! it, nor that three stones make a count of three at most. A view of those facts can.
//! It tells zones apart only by their regions.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::atlas::PointId;
use super::model::Model;
use super::sets::rules::{Clause, Test, Values, is_idle};
use super::sets::{States, System};
use super::space::{Space, ZONE};
use super::{Budget, Stop};
use crate::verify::in_parallel;

/// A view is widened to take in another's variables if it has this many for each that it lacks.
const SHARING: usize = 4;

/// A view that takes more memory than this is given up.
const MAX_BYTES: usize = 32 << 20;

struct View {
    followed: BTreeSet<usize>,
    system: System,
    states: States,
}

pub(super) struct Views<'a> {
    space: &'a Space,
    /// The rules that change each variable.
    writers: Vec<Vec<usize>>,
    rules: Vec<Vec<Clause>>,
    /// The number of each zone's set of regions.
    districts: Vec<u16>,
    all: Vec<View>,
}

impl<'a> Views<'a> {
    pub fn new(model: &Model, space: &'a Space, is_possible: &[bool]) -> Self {
        let mut kinds = indexmap::IndexSet::new();
        let district =
            |&it: &PointId| kinds.insert_full((it.scene, &model.atlas.point(it).areas)).0 as u16;
        let districts = space.variables.zones.iter().map(district).collect();
        let writers = vec![Vec::new(); space.sizes.len()];
        let mut views = Self { space, writers, rules: Vec::new(), districts, all: Vec::new() };
        let changing = space.chosen(is_possible).filter(|rule| !is_idle(&rule.clauses));
        views.rules =
            Vec::from_iter(BTreeSet::from_iter(changing.map(|rule| views.rough(&rule.clauses))));
        for (number, rule) in views.rules.iter().enumerate() {
            let writes = rule.iter().filter(|it| it.to.is_some());
            writes.for_each(|it| views.writers[it.variable].push(number));
        }
        views
    }

    /// `clauses`, with districts in place of zones.
    fn rough(&self, clauses: &[Clause]) -> Vec<Clause> {
        let district = |zone: u16| self.districts[usize::from(zone)];
        let mut clauses = clauses.to_vec();
        for Clause { test, to, .. } in clauses.iter_mut().filter(|it| it.variable == ZONE) {
            *test = match &*test {
                &Test::Is(zone) => Test::Is(district(zone)),
                Test::IsNot(barred) => {
                    let mut whole = BTreeSet::from_iter(barred.iter().map(|&zone| district(zone)));
                    let left = (0..).zip(&self.districts).filter(|(zone, _)| test.admits(*zone));
                    left.for_each(|(_, district)| _ = whole.remove(district));
                    Test::is_not(whole.into_iter())
                }
            };
            *to = to.map(district).filter(|&to| *test != Test::Is(to));
        }
        clauses
    }

    /// Whether a state may pass the tests of each of `cases`, by a view that has been [made](Self::make) for `variables`.
    pub fn meets(&self, variables: &BTreeSet<usize>, cases: &[&[Clause]]) -> Vec<bool> {
        self.ask(variables, cases, System::meets)
    }

    /// As [`meets`](Self::meets), with what its facts then are.
    pub fn examples(
        &self,
        variables: &BTreeSet<usize>,
        cases: &[&[Clause]],
    ) -> Vec<Option<Values>> {
        self.ask(variables, cases, System::examples)
    }

    fn ask<T>(
        &self,
        variables: &BTreeSet<usize>,
        cases: &[&[Clause]],
        ask: fn(&System, &States, &[&[Clause]]) -> Vec<T>,
    ) -> Vec<T> {
        let cases = Vec::from_iter(cases.iter().map(|it| self.rough(it)));
        let cases = Vec::from_iter(cases.iter().map(Vec::as_slice));
        self.of(variables).map_or_else(Vec::new, |view| ask(&view.system, &view.states, &cases))
    }

    /// `variable`, and the facts that are changed for good when it changes.
    pub fn tally(&self, variable: usize) -> BTreeSet<usize> {
        let is_spent = |&other: &usize| {
            let mut clauses = self.writers[other].iter().flat_map(|&rule| &self.rules[rule]);
            self.space.sizes[other] == 2
                && clauses.all(|it| it.variable != other || it.to != Some(0))
        };
        let writes = self.writers[variable].iter().flat_map(|&rule| &self.rules[rule]);
        let once = BTreeSet::from_iter(writes.filter(|it| it.to.is_some()).map(|it| it.variable));
        once.into_iter().filter(is_spent).chain([variable]).collect()
    }

    fn of(&self, variables: &BTreeSet<usize>) -> Option<&View> {
        self.all.iter().find(|view| view.followed.is_superset(variables))
    }

    /// Sees that there is one for each of `wanted`.
    pub fn make(
        &mut self,
        mut wanted: Vec<&BTreeSet<usize>>,
        budget: &Budget<'_>,
    ) -> Result<(), Stop> {
        wanted.retain(|it| self.of(it).is_none());
        wanted.sort_by_key(|it| Reverse(it.len()));
        let mut plans = Vec::<(usize, BTreeSet<usize>)>::new();
        for variables in wanted {
            let has_room = |(room, plan): &&mut (usize, BTreeSet<usize>)| {
                let lacking = variables.difference(plan).count();
                lacking * SHARING <= variables.len() && plan.len() + lacking <= *room
            };
            match plans.iter_mut().find(has_room) {
                Some((_, plan)) => plan.extend(variables),
                None => plans.push((2 * variables.len(), variables.clone())),
            }
        }
        for view in in_parallel(&plans, None, |(_, followed)| self.view(followed, budget)) {
            self.all.push(view?);
        }
        Ok(())
    }

    /// One that is too much work follows nothing, and so allows all.
    fn view(&self, followed: &BTreeSet<usize>, budget: &Budget<'_>) -> Result<View, Stop> {
        let seen = |&rule: &usize| {
            Vec::from_iter(
                self.rules[rule].iter().filter(|it| followed.contains(&it.variable)).cloned(),
            )
        };
        let rules =
            BTreeSet::from_iter(followed.iter().flat_map(|&it| &self.writers[it]).map(seen));
        let rules = Vec::from_iter(rules.iter().map(Vec::as_slice));
        let (mut variables, mut starts) = (self.space.kept(followed), self.space.starts.clone());
        variables[ZONE].size = self.districts.iter().max().map_or(0, |last| last + 1);
        starts.iter_mut().for_each(|it| it[ZONE] = self.districts[usize::from(it[ZONE])]);
        let cheap = Budget { max_set_bytes: MAX_BYTES.min(budget.max_set_bytes), ..*budget };
        let grown = System::new(&variables, &rules).and_then(|system| {
            let growth = system.grow(&system.states(&starts), &vec![true; rules.len()], &cheap)?;
            Ok(View { followed: followed.clone(), states: growth.states(), system })
        });
        match grown {
            Err(Stop::Memory) if !followed.is_empty() => {
                Ok(View { followed: followed.clone(), ..self.view(&BTreeSet::new(), budget)? })
            }
            grown => grown,
        }
    }
}
