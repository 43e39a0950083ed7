//! Sets of states, and all that they lead to or come from. Nothing here knows of games.

mod census;
mod diagram;
mod layout;
mod order;
mod pairs;
mod relation;
pub mod rules;
mod saturation;

pub use diagram::Merge;
pub use layout::{Keeping, Variable};
pub use pairs::{Allowed, Pairs};

use super::{Budget, Stop};
use census::Census;
use diagram::{Forest, Node};
use layout::Layout;
use relation::{Direction, Relation};
use rules::{Clause, Values, is_idle};
use saturation::Saturation;

/// Each level takes some of the stack.
const MAX_LEVELS: usize = 1500;

/// A set of states, in a forest that has nothing else.
#[derive(Clone)]
pub struct States {
    forest: Forest,
    root: Node,
}

impl States {
    fn at(root: Node, other: &Forest) -> Self {
        let mut forest = Forest::default();
        Self { root: forest.import(other, root), forest }
    }

    fn copy_to(&self, forest: &mut Forest) -> Node {
        forest.import(&self.forest, self.root)
    }

    pub fn is_empty(&self) -> bool {
        self.root == Node::EMPTY
    }

    pub fn count(&self) -> f64 {
        self.forest.counts()[self.root.index()]
    }

    pub fn merge(&self, how: Merge, other: &Self) -> Self {
        let mut forest = self.forest.clone();
        let theirs = other.copy_to(&mut forest);
        Self::at(forest.merge(how, self.root, theirs), &forest)
    }
}

/// Some variables, and the rules that change them. A choice of rules is a flag for each.
pub struct System {
    layout: Layout,
    /// Their clauses are of levels.
    rules: Vec<Vec<Clause>>,
    /// The numbers of the rules, in the order of their clauses.
    sorted: Vec<usize>,
}

impl System {
    pub fn new(variables: &[Variable], rules: &[&[Clause]]) -> Result<Self, Stop> {
        let layout = Layout::new(variables, rules);
        if layout.sizes.len() > MAX_LEVELS {
            return Err(Stop::Memory);
        }
        let rules = Vec::from_iter(rules.iter().map(|rule| layout.clauses(rule)));
        let mut sorted = Vec::from_iter(0..rules.len());
        sorted.sort_by_key(|&rule| &rules[rule]);
        Ok(Self { layout, rules, sorted })
    }

    pub fn states(&self, each: &[Values]) -> States {
        let mut forest = Forest::default();
        let root = each.iter().fold(Node::EMPTY, |all, values| {
            let single = forest.single(&self.layout.levels(values));
            forest.merge(Merge::Union, all, single)
        });
        States::at(root, &forest)
    }

    pub fn contains(&self, states: &States, values: &[u16]) -> bool {
        states.forest.contains(states.root, &self.layout.levels(values))
    }

    /// The one of `states` in which the fewest variables have changed.
    pub fn plainest(&self, states: &States) -> Option<Values> {
        Some(self.layout.values(&states.forest.plainest(states.root)?))
    }

    /// Whether one of `states` passes the tests of each of `rules`.
    pub fn meets(&self, states: &States, rules: &[&[Clause]]) -> Vec<bool> {
        let rules = Vec::from_iter(rules.iter().map(|rule| self.layout.clauses(rule)));
        Census::new(states, &self.layout.sizes)
            .meets(&Vec::from_iter(rules.iter().map(Vec::as_slice)))
    }

    /// For each of `rules`, one of `states` that passes its tests.
    pub fn examples(&self, states: &States, rules: &[&[Clause]]) -> Vec<Option<Values>> {
        let rules = Vec::from_iter(rules.iter().map(|rule| self.layout.clauses(rule)));
        let census = Census::new(states, &self.layout.sizes);
        let examples = census.examples(&Vec::from_iter(rules.iter().map(Vec::as_slice)));
        examples.into_iter().map(|levels| Some(self.layout.values(&levels?))).collect()
    }

    /// Which of the rules `is_asked` can be taken from one of `states`.
    pub fn enabled(&self, states: &States, is_asked: &[bool]) -> Vec<bool> {
        let asked = self.rules.iter().zip(is_asked).filter(|(_, is_asked)| **is_asked);
        let asked = Vec::from_iter(asked.map(|(rule, _)| &rule[..]));
        let mut is_met = Census::new(states, &self.layout.sizes).meets(&asked).into_iter();
        is_asked.iter().map(|&is_asked| is_asked && is_met.next() == Some(true)).collect()
    }

    fn chosen(&self, is_allowed: &[bool]) -> Vec<&[Clause]> {
        let allowed = self.sorted.iter().filter(|&&rule| is_allowed[rule]);
        let mut rules = Vec::from_iter(allowed.map(|&rule| &self.rules[rule][..]));
        rules.dedup();
        rules
    }

    fn saturation(&self, is_allowed: &[bool], direction: Direction) -> Saturation {
        let mut rules = self.chosen(is_allowed);
        rules.retain(|rule| !is_idle(rule));
        Saturation::new(&rules, direction, &self.layout.sizes)
    }

    /// Those of `states` from which a rule that `is_allowed` leads into `target`, or with `None` anywhere.
    pub fn sources(
        &self,
        states: &States,
        is_allowed: &[bool],
        target: Option<&States>,
        budget: &Budget<'_>,
    ) -> Result<States, Stop> {
        let direction = if target.is_some() { Direction::Backward } else { Direction::Still };
        let mut once = Saturation::new(&[], direction, &self.layout.sizes);
        let within = target.map(|_| states.copy_to(&mut once.forest));
        let from = target.unwrap_or(states).copy_to(&mut once.forest);
        let root = match once.relation(&self.chosen(is_allowed), direction, &self.layout.sizes) {
            Some(relation) => once.lead(from, relation, within, budget)?,
            None => Node::EMPTY,
        };
        Ok(States::at(root, &once.forest))
    }

    /// All that the rules which are allowed can lead to from `start`.
    pub fn grow(
        &self,
        start: &States,
        is_allowed: &[bool],
        budget: &Budget<'_>,
    ) -> Result<Growth, Stop> {
        let mut saturation = self.saturation(is_allowed, Direction::Forward);
        let start = start.copy_to(&mut saturation.forest);
        let root = saturation.lead(start, Relation::THROUGH, None, budget)?;
        Ok(Growth { saturation, start, root })
    }

    /// All those of `within` from which the rules that are allowed can lead to `goal`.
    pub fn grow_back(
        &self,
        goal: &States,
        within: &States,
        is_allowed: &[bool],
        budget: &Budget<'_>,
    ) -> Result<States, Stop> {
        let mut saturation = self.saturation(is_allowed, Direction::Backward);
        let [goal, within] = [goal, within].map(|it| it.copy_to(&mut saturation.forest));
        let root = saturation.lead(goal, Relation::THROUGH, Some(within), budget)?;
        Ok(States::at(root, &saturation.forest))
    }
}

/// All that some states lead to, with the work that it took, from which more can quickly be told.
pub struct Growth {
    saturation: Saturation,
    start: Node,
    root: Node,
}

impl Growth {
    pub fn states(&self) -> States {
        States::at(self.root, &self.saturation.forest)
    }

    /// Those of them that can come after one of the rules `is_first`.
    pub fn after(
        &mut self,
        is_first: &[bool],
        system: &System,
        budget: &Budget<'_>,
    ) -> Result<States, Stop> {
        let (rules, sizes) = (system.chosen(is_first), &system.layout.sizes);
        let root = match self.saturation.relation(&rules, Direction::Forward, sizes) {
            Some(first) => self.saturation.lead(self.root, first, None, budget)?,
            None => Node::EMPTY,
        };
        Ok(States::at(root, &self.saturation.forest))
    }

    /// The states that lead to `goal` one by one, from the last back to one that it began with.
    pub fn trace_back(&mut self, goal: &[u16], system: &System) -> Option<Vec<Values>> {
        let earlier = self.saturation.trace_back(self.start, system.layout.levels(goal))?;
        Some(earlier.iter().map(|levels| system.layout.values(levels)).collect())
    }
}
