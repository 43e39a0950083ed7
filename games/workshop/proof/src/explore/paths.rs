//! Ways from a new game to the states that play can reach.
//!
//! One is found among the variables that are followed, and then taken step by step with all of them.
//! Where that fails, what it failed by is a [doubt](Halt::Doubt).

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::PoisonError;

use super::reach::{Halt, Reach};
use super::sets::rules::{Clause, Values, apply};
use super::sets::{Merge, States};
use super::space::{FIRST_FACT, Rule, ZONE};

/// One move of a way through the game.
#[derive(Clone)]
pub(super) struct Step {
    pub rule: usize,
    pub after: Values,
}

impl Reach<'_> {
    pub fn rule(&self, step: &Step) -> &Rule {
        &self.space.rules[step.rule]
    }

    /// Whether any of `steps` takes a comparison of an open number to go one way.
    pub fn is_assumed(&self, steps: &[Step]) -> bool {
        steps.iter().any(|step| self.rule(step).is_assumed(self.model))
    }

    /// Where `steps` lead.
    pub fn end_of<'a>(&'a self, steps: &'a [Step]) -> Option<&'a Values> {
        steps.last().map(|step| &step.after).or(self.space.starts.first())
    }

    /// A way to take one of the rules `is_wanted` from a state of `within`, into `target` if that is given.
    pub fn way_through(
        &self,
        is_wanted: &[bool],
        (within, target): (&States, Option<&States>),
    ) -> Result<Option<Vec<Step>>, Halt> {
        let sources = self.system.sources(within, is_wanted, target, self.budget)?;
        let Some(mut states) = self.states_to(&sources)? else { return Ok(None) };
        let first_source = states.iter().position(|it| self.system.contains(&sources, it));
        states.truncate(first_source.map_or(0, |at| at + 1));
        let first = self.space.starts.iter().find(|it| Some(&self.seen(it)) == states.first());
        let Some(first) = first else { return Ok(None) };
        let mut state = first.clone();

        // A stretch that ends with the facts that it began with gives way to a shortest walk.
        let lasts =
            BTreeMap::from_iter(states.iter().enumerate().map(|(at, it)| (&it[FIRST_FACT..], at)));
        let (mut steps, mut at) = (Vec::new(), 0);
        while let Some(next) = states.get(at + 1) {
            let last = lasts[&states[at][FIRST_FACT..]];
            if let Some(walk) = (last > at).then(|| self.walk(&state, states[last][ZONE])).flatten()
            {
                steps.extend(walk);
                at = last;
            } else {
                let Some(step) = self.step(&state, |it| self.seen(&it.after) == *next)? else {
                    return Ok(None);
                };
                steps.push(step);
                at += 1;
            }
            steps.last().into_iter().for_each(|step| state.clone_from(&step.after));
        }
        let last = self.step(&state, |step| {
            is_wanted[step.rule] && target.is_none_or(|it| self.system.contains(it, &step.after))
        })?;
        let ends_well = |steps: &[Step]| {
            let mut states = steps.iter().rev().map(|step| &step.after).chain([first]);
            let is_in =
                |set, state: Option<&Values>| state.is_some_and(|it| self.system.contains(set, it));
            let [after, before] = [states.next(), states.next()];
            target.is_none_or(|it| is_in(it, after)) && is_in(within, before)
        };
        Ok(last.map(|last| self.pruned(first, [steps, vec![last]].concat(), ends_well)))
    }

    /// `steps` from `start`, less each walk or move that the rest can do without, and so end well.
    fn pruned(
        &self,
        start: &Values,
        mut steps: Vec<Step>,
        ends_well: impl Fn(&[Step]) -> bool,
    ) -> Vec<Step> {
        let mut end = steps.len().saturating_sub(1);
        while end > 0 {
            let is_walk = |step: &&Step| self.rule(step).way.to.is_some();
            let begin = end - steps[..end].iter().rev().take_while(is_walk).count().max(1);
            let before = steps[..begin].last().map_or(start, |step| &step.after).clone();
            let rest = steps[end..].iter().scan(before, |state, step| {
                *state = apply(&self.rule(step).clauses, state)?;
                Some(Step { rule: step.rule, after: state.clone() })
            });
            let rest = Vec::from_iter(rest);
            if rest.len() == steps.len() - end {
                steps = Some([&steps[..begin], &rest].concat())
                    .filter(|it| ends_well(it))
                    .unwrap_or(steps);
            }
            end = begin;
        }
        steps
    }

    /// The states from a new game to one of `goal`, by moves that bots are sure to make if those will do.
    fn states_to(&self, goal: &States) -> Result<Option<Vec<Values>>, Halt> {
        let (system, model) = (&self.system, self.model);
        let mut kinds = vec![
            self.sure(true, |rule| rule.is_playable(model) && !rule.is_assumed(model)),
            self.sure(true, |rule| rule.is_playable(model)),
            self.rules(|rule| rule.is_playable(model)),
            self.rules(|_| true),
        ];
        kinds.dedup();
        let mut tiers = self.tiers.lock().unwrap_or_else(PoisonError::into_inner);
        for (tier, is_allowed) in kinds.iter().enumerate().take_while(|_| !goal.is_empty()) {
            if tier == tiers.len() {
                let starts = system.states(&self.space.starts);
                let growth = system.grow(
                    tiers.last().map_or(&starts, |it| &it.0),
                    is_allowed,
                    self.budget,
                )?;
                tiers.push((growth.states(), growth));
            }
            if let Some(end) = system.plainest(&goal.merge(Merge::Intersection, &tiers[tier].0)) {
                let states =
                    tiers[..=tier].iter_mut().rev().try_fold(vec![end], |mut states, it| {
                        states.extend(it.1.trace_back(states.last()?, system)?);
                        Some(states)
                    });
                return Ok(states.map(|states| states.into_iter().rev().collect()));
            }
        }
        Ok(None)
    }

    /// `state`, with 0 for each variable that is not followed.
    fn seen(&self, state: &[u16]) -> Values {
        let mut seen = vec![0; state.len()];
        self.followed.iter().for_each(|&variable| seen[variable] = state[variable]);
        seen
    }

    /// The steps from `state`, if every variable that is not followed were as they want it.
    pub fn likely_steps<'a>(&'a self, state: &'a [u16]) -> impl Iterator<Item = Step> + 'a {
        let rules = [Some(state[ZONE]), None].into_iter().flat_map(|it| self.space.rules_of(it));
        rules.filter_map(|&rule| {
            let clauses = self.space.rules[rule]
                .clauses
                .iter()
                .filter(|it| self.followed.contains(&it.variable));
            clauses.clone().all(|it| it.test.admits(state[it.variable])).then_some(())?;
            Some(Step { rule, after: apply(&Vec::from_iter(clauses.cloned()), state)? })
        })
    }

    fn steps<'a>(&'a self, state: &'a [u16], zone: Option<u16>) -> impl Iterator<Item = Step> + 'a {
        let step = |&rule: &usize| {
            Some(Step { rule, after: apply(&self.space.rules[rule].clauses, state)? })
        };
        self.space.rules_of(zone).iter().filter_map(step)
    }

    fn awkwardness(&self, step: &Step) -> (bool, bool) {
        (!self.rule(step).is_playable(self.model), self.rule(step).is_assumed(self.model))
    }

    /// A step from `state` that `is_wanted`, and that bots can take if there is such a one.
    fn step(&self, state: &[u16], is_wanted: impl Fn(&Step) -> bool) -> Result<Option<Step>, Halt> {
        let steps = self.steps(state, Some(state[ZONE])).chain(self.steps(state, None));
        if let Some(step) = steps.filter(&is_wanted).min_by_key(|step| self.awkwardness(step)) {
            return Ok(Some(step));
        }
        let unmet = self.likely_steps(state).filter(&is_wanted).map(|step| {
            let unmet =
                self.rule(&step).clauses.iter().filter(|it| !it.test.admits(state[it.variable]));
            (self.awkwardness(&step), BTreeSet::from_iter(unmet.map(|it: &Clause| it.variable)))
        });
        let least = unmet
            .filter(|it| !it.1.is_empty())
            .min_by(|a, b| a.0.cmp(&b.0).then(a.1.len().cmp(&b.1.len())));
        least.map_or(Ok(None), |(_, variables)| Err(Halt::Doubt(variables)))
    }

    /// The fewest moves that take `start` to the zone `goal`, and change no fact that is followed.
    fn walk(&self, start: &Values, goal: u16) -> Option<Vec<Step>> {
        let is_walk = |step: &Step| {
            let mut facts = self.followed.range(FIRST_FACT..);
            self.awkwardness(step) == (false, false) && facts.all(|&it| step.after[it] == start[it])
        };
        let mut came_by = BTreeMap::from([(start[ZONE], None)]);
        let mut open = VecDeque::from([start.clone()]);
        while let Some(from) = open.pop_front().filter(|_| !came_by.contains_key(&goal)) {
            for step in self.steps(&from, Some(from[ZONE])).filter(is_walk) {
                came_by.entry(step.after[ZONE]).or_insert_with(|| {
                    open.push_back(step.after.clone());
                    Some((from[ZONE], step))
                });
            }
        }
        let back =
            std::iter::successors(came_by.get(&goal)?.as_ref(), |(from, _)| came_by[from].as_ref());
        let mut steps = Vec::from_iter(back.map(|(_, step)| step.clone()));
        steps.reverse();
        Some(steps)
    }
}
