//! The search: every state that play can reach, learning moves as it needs them, and a way to each.

use super::coverage::{missing, ways_by_offer};
use super::diagram::{Firing, Merge, Node};

use super::model::Model;
use super::scout::Scout;
use super::sets::{Growth, States};
use super::space::Space;
use super::{Budget, Stop};
use crate::verify::in_parallel;

/// All that play can reach.
pub(super) struct Reach {
    pub space: Space,
    pub states: States,
    /// Whether each rule can be taken.
    pub has_fired: Vec<bool>,
    starts: Vec<(usize, Vec<u16>)>,
    /// How the states were come to. Its nodes are in `forest`.
    history: Vec<Growth>,
    forest: super::diagram::Forest,
    /// Those that moves which bots can make lead to.
    playable: States,
}

/// One move of a way through the game.
#[derive(Clone)]
pub(super) struct Step {
    pub rule: usize,
    /// The state after it, with its zone.
    pub after: (usize, Vec<u16>),
}

/// Each round takes every state through the lessons so far, and then tries the moves that those do
/// not cover. A round that finds none is the last.
pub(super) fn search(model: &mut Model, budget: &Budget<'_>) -> Result<Reach, Stop> {
    let mut scout = Scout::default();
    scout.begin(model);
    loop {
        scout.run(model, budget)?;

        let reach = Reach::new(model, budget)?;

        let (ways, trials) = (ways_by_offer(model, &reach.space, &reach.states), model.trial_count);
        let mut open = Vec::from_iter(0..ways.len());
        while !open.is_empty() {
            let found = in_parallel(&open, None, |&offer| {
                missing(offer, &ways[offer], (model, &reach.space), &reach.states.forest)
            });
            let requests = found.concat();
            budget.check(model)?;
            model.try_all(&requests, true);
            requests.iter().for_each(|request| scout.resume(model, request));
            open = requests.iter().map(|request| request.offer).collect();
            open.dedup();
        }
        if model.trial_count == trials {
            return Ok(reach);
        }
    }
}

impl Reach {
    fn new(model: &Model, budget: &Budget<'_>) -> Result<Self, Stop> {
        let space = Space::new(model);
        let (starts, mut history) = (space.starts(model), Vec::new());
        let mut states = States::of(&starts, &space);
        let is_playable = Vec::from_iter(space.rules.iter().map(|rule| rule.is_playable(model)));
        states.grow(
            &space,
            &mut Firing::new(&space.relations, &is_playable),
            Some(&mut history),
            budget,
        )?;
        let (playable, is_allowed) = (states.compact(), vec![true; space.rules.len()]);
        let mut firing = Firing::new(&space.relations, &is_allowed);
        states.grow(&space, &mut firing, Some(&mut history), budget)?;
        let has_fired = firing.has_fired;
        Ok(Self {
            states: states.compact(),
            forest: states.forest,
            space,
            has_fired,
            starts,
            history,
            playable,
        })
    }

    /// The rules that can be taken.
    pub fn fired(&self) -> impl Iterator<Item = &super::space::Rule> {
        self.space
            .rules
            .iter()
            .zip(&self.has_fired)
            .filter(|(_, has_fired)| **has_fired)
            .map(|(rule, _)| rule)
    }

    /// Which rules are as `is_wanted` says.
    pub fn rules(&self, is_wanted: impl Fn(&super::space::Rule) -> bool) -> Vec<bool> {
        self.space
            .rules
            .iter()
            .zip(&self.has_fired)
            .map(|(rule, has_fired)| *has_fired && is_wanted(rule))
            .collect()
    }

    /// A way from a new game to one of `goal`, which bots can take if there is such a one.
    pub fn way_to(&self, goal: &States, model: &Model) -> Option<Vec<Step>> {
        let easy = goal.merge(Merge::Intersection, &self.playable).plainest(&self.space);
        let (mut state, mut steps) = (easy.or_else(|| goal.plainest(&self.space))?, Vec::new());
        let mut by_zone = vec![Vec::new(); self.space.zones.len()];
        self.history
            .iter()
            .enumerate()
            .for_each(|(time, growth)| by_zone[growth.to].push((time, growth.root)));
        while !self.starts.contains(&state) {
            let first = by_zone[state.0]
                .partition_point(|&(_, root)| !self.forest.contains(root, &state.1));
            let (time, _) = *by_zone[state.0].get(first)?;
            let Growth { from, relation, .. } = self.history[time];
            let earlier =
                by_zone[from].iter().rfind(|&&(then, _)| then < time).map(|&(_, root)| root);
            let (rule, before) = self.step_back(&state.1, relation, (from, earlier), model)?;
            steps.push(Step { rule, after: std::mem::replace(&mut state, (from, before)) });
        }
        steps.reverse();
        Some(self.shortened(state, steps, model))
    }

    /// A rule of `relation` that leads to `after`, and the state among `earlier` or the starts that it leads from.
    fn step_back(
        &self,
        after: &[u16],
        relation: super::relation::Relation,
        (zone, earlier): (usize, Option<Node>),
        model: &Model,
    ) -> Option<(usize, Vec<u16>)> {
        let mut rules = Vec::new();
        self.space.relations.all(relation, &mut rules);
        rules.sort_by_key(|&rule| (!self.space.rules[rule].is_playable(model), rule));
        rules.into_iter().find_map(|number| {
            let rule = &self.space.rules[number];
            let leads = |before: &&Vec<u16>| {
                rule.clauses.iter().all(|it| it.test.admits(before[usize::from(it.level)]))
                    && rule.apply(before) == after
            };
            let start = self
                .starts
                .iter()
                .filter(|(at, _)| *at == zone)
                .map(|(_, values)| values)
                .find(leads)
                .cloned();
            Some((number, start.or_else(|| self.forest.source(earlier?, after, &rule.clauses))?))
        })
    }

    /// `steps`, with a shortest walk in place of each stretch that ends with the facts that it began with.
    fn shortened(&self, start: (usize, Vec<u16>), steps: Vec<Step>, model: &Model) -> Vec<Step> {
        let (mut state, mut next, mut short) = (start, 0, Vec::new());
        while next < steps.len() {
            let same = (next..steps.len()).rev().filter(|&index| steps[index].after.1 == state.1);
            let walk = same
                .take(1)
                .find_map(|last| Some((last, self.walk(&state, steps[last].after.0, model)?)));
            let (last, taken) = walk.unwrap_or_else(|| (next, vec![steps[next].clone()]));
            short.extend(taken);
            (state, next) = (steps[last].after.clone(), last + 1);
        }
        short
    }

    /// The fewest moves that take `state` to the zone `goal`, and change nothing else.
    fn walk(
        &self,
        (zone, values): &(usize, Vec<u16>),
        goal: usize,
        model: &Model,
    ) -> Option<Vec<Step>> {
        let mut came_by = vec![None; self.space.zones.len()];
        let mut open = std::collections::VecDeque::from([*zone]);
        while let Some(from) = open.pop_front().filter(|from| *from != goal) {
            for link in
                self.space.links[from].iter().filter(|link| link.to != from && link.to != *zone)
            {
                let mut rules = Vec::new();
                self.space.relations.matching(link.relation, values, &mut rules);
                let is_walk = |rule: &super::space::Rule| {
                    rule.is_playable(model) && rule.apply(values) == *values
                };
                let rule = rules
                    .into_iter()
                    .map(|rule| rule as usize)
                    .find(|&rule| is_walk(&self.space.rules[rule]));
                if let Some(rule) = rule.filter(|_| came_by[link.to].is_none()) {
                    came_by[link.to] = Some((from, rule));
                    open.push_back(link.to);
                }
            }
        }
        let (mut steps, mut at) = (Vec::new(), goal);
        while at != *zone {
            let (from, rule) = came_by[at]?;
            steps.push(Step { rule, after: (std::mem::replace(&mut at, from), values.clone()) });
        }
        steps.reverse();
        Some(steps)
    }

    /// Where `steps` lead.
    pub fn end_of<'a>(&'a self, steps: &'a [Step]) -> Option<&'a (usize, Vec<u16>)> {
        steps.last().map(|step| &step.after).or(self.starts.first())
    }

    /// A way to take one of the rules `is_wanted` from a state of `within`, into `target` if that is given.
    pub fn way_through(
        &self,
        is_wanted: &[bool],
        (within, target): (&States, Option<&States>),
        model: &Model,
    ) -> Option<Vec<Step>> {
        let sources =
            within.sources(target, &self.space, &mut Firing::new(&self.space.relations, is_wanted));
        let mut steps = self.way_to(&sources, model)?;
        let (zone, values) = self.end_of(&steps)?.clone();
        let last = self.space.links[zone].iter().find_map(|link| {
            let mut rules = Vec::new();
            self.space.relations.matching(link.relation, &values, &mut rules);
            let steps = rules.into_iter().map(|rule| rule as usize).filter(|&rule| is_wanted[rule]);
            let mut steps = steps
                .map(|rule| Step { rule, after: (link.to, self.space.rules[rule].apply(&values)) });
            steps.find(|step| {
                target.is_none_or(|target| target.contains(step.after.0, &step.after.1))
            })
        });
        steps.push(last?);
        Some(steps)
    }
}
