//! Having the bots play a way that the search has found, which makes it a tour.
//!
//! Each move is first tried in the fewest steps. If the real game then differs from the search's,
//! as when the bot has strayed into a region, it is tried again with more waypoints.

mod errands;
mod waiting;

use std::collections::BTreeSet;

use gw_core::explore::{Attempt, COUNT, HOLD, STATE, TIMING, entity_of};
use gw_sim::{Digest, FactKind, Name, Sim, Ticks};

use super::atlas::PointId;
use super::ledger::{Facts, Key};
use super::model::Model;
use super::offers::Offer;
use super::paths::Step;
use super::sets::rules::Values;
use super::space::{Rule, SCENE, Space};
use crate::tour::draft::{Cue, Draft};
use waiting::settle;
pub(super) use waiting::wait_a_while;

/// How far apart waypoints are on each try.
const SPACINGS_ON_FOOT_M: [f32; 3] = [f32::INFINITY, 8.0, 1.5];
const SPACINGS_IN_A_LEVEL_M: [f32; 3] = [12.0, 5.0, 25.0];
/// A move whose outcome is up to chance is made again this often, until it has the one that is wanted.
const MAX_REPEATS: usize = 8;
/// Every order of so many moves is tried, to win a race against their timers.
const MAX_RACED: usize = 4;

pub(super) struct Guide<'a> {
    model: &'a Model,
    pub draft: Draft,
    /// Where the player was last, as the search has it.
    point: PointId,
    /// The walks since then.
    route: Vec<&'a Rule>,
    /// The vars and counts in which the real game differs from the search's.
    differing: BTreeSet<Key>,
}

/// One move, with what should come of it.
struct Task<'a> {
    rule: &'a Rule,
    offer: Option<&'a Offer>,
    before: Facts,
    after: Facts,
    scene: u16,
    /// Whether its entity is gone by the way's end.
    is_final: bool,
}

impl<'a> Guide<'a> {
    /// Plays `steps` from a new game, or says which of them no bot could.
    pub fn play(steps: &[Step], space: &'a Space, model: &'a Model) -> Result<Self, String> {
        let point =
            model.openings.iter().find_map(|it| it.arrival).ok_or("the game does not begin")?;
        let mut guide = Self {
            model,
            draft: Draft::new(&model.game),
            point,
            route: Vec::new(),
            differing: BTreeSet::new(),
        };
        guide.draft.take(Cue::Wait(Ticks(1)))?;
        settle(&mut guide.draft)?;
        let facts = |state: Option<&Values>| {
            state.map_or_else(Facts::default, |it| space.variables.facts(it, model))
        };
        let (mut before, last) =
            (facts(space.starts.first()), facts(steps.last().map(|it| &it.after)));
        let mut timed = Vec::new();
        for (index, step) in steps.iter().enumerate() {
            let rule = &space.rules[step.rule];
            let (offer, after) =
                (rule.way.offer.map(|offer| &model.offers.all[offer]), facts(Some(&step.after)));
            let is_quiet =
                rule.outcome(model).is_none_or(|it| it.arrival.is_none() && it.marks.is_empty());
            if rule.way.to.is_some() && is_quiet && after == before && index + 1 < steps.len() {
                guide.route.push(rule);
                continue;
            }
            let subject = offer.and_then(Offer::subject).map(|fact| fact.borrowed().key());
            let is_final =
                subject.is_some_and(|key| model.ledger.value(&last, key) == Digest::ABSENT);
            let task = Task {
                rule,
                offer,
                before: std::mem::replace(&mut before, after.clone()),
                after,
                scene: step.after[SCENE],
                is_final,
            };
            let done = guide.perform(&task).or_else(|why| guide.race(&task, &timed).ok_or(why));
            done.map_err(|why| format!("{} failed, at {why}", rule.words(model)))?;
            timed.extend(timers(rule, model).next().is_some().then_some(task));
        }
        Ok(guide)
    }

    fn perform(&mut self, task: &Task<'a>) -> Result<(), String> {
        let is_on_foot = self.model.atlas.chart(self.point.scene).terrain().radius_m().is_some();
        let spacings_m = if is_on_foot { SPACINGS_ON_FOOT_M } else { SPACINGS_IN_A_LEVEL_M };
        let tries = if self.route.is_empty() && task.rule.way.stand.is_none() {
            1
        } else {
            spacings_m.len()
        };
        let (mut best, mut why) = (None::<(BTreeSet<Key>, Draft)>, String::new());
        for spacing_m in spacings_m.into_iter().take(tries) {
            match self.attempt(task, spacing_m) {
                Ok((differing, draft))
                    if best.as_ref().is_none_or(|(least, _)| differing.len() < least.len()) =>
                {
                    best = Some((differing, draft));
                }
                Ok(_) => {}
                Err(cause) => why = cause,
            }
            if best.as_ref().is_some_and(|(differing, _)| differing.is_subset(&self.differing)) {
                break;
            }
        }
        (self.differing, self.draft) = best.ok_or(why)?;
        self.arrive(task);
        Ok(())
    }

    /// `task` may need the timers of some `earlier` ones to be running, which the search takes to last
    /// as long as need be. So this makes them all again, in each order, until one is quick enough.
    fn race(&mut self, task: &Task<'a>, earlier: &[Task<'a>]) -> Option<()> {
        let (model, rule) = (self.model, task.rule);
        let is_read =
            |key| rule.lesson(model).is_some_and(|it| it.guard.facts.iter().any(|it| it.0 == key));
        let needed = earlier.iter().rev().filter(|it| timers(it.rule, model).any(is_read));
        let mut tasks = vec![task];
        for other in needed {
            if tasks.len() < MAX_RACED
                && tasks.iter().all(|it| it.rule.way.offer != other.rule.way.offer)
            {
                tasks.push(other);
            }
        }
        let count = Some(tasks.len()).filter(|count| *count > 1)?;
        let mut start = self.draft.clone();
        self.walk(&mut start, task, f32::INFINITY).ok()?;
        (self.differing, self.draft) =
            (0..(1..=count).product()).find_map(|mut order: usize| {
                let (mut draft, mut left) = (start.clone(), tasks.clone());
                for count in (1..=count).rev() {
                    let next = left.remove(order % count);
                    self.act(&mut draft, next, f32::INFINITY).ok()?;
                    order /= count;
                }
                self.linger(&mut draft, task).ok()?;
                Some((self.compare(&draft.sim, task).ok()?, draft))
            })?;
        self.arrive(task);
        Some(())
    }

    fn arrive(&mut self, task: &Task<'_>) {
        let (way, arrival) =
            (&task.rule.way, task.rule.outcome(self.model).and_then(|it| it.arrival));
        let walked = self.route.drain(..).next_back().and_then(|rule| rule.way.to);
        self.point = arrival.or(way.to).or(way.stand).or(walked).unwrap_or(self.point);
    }

    fn attempt(&self, task: &Task<'_>, spacing_m: f32) -> Result<(BTreeSet<Key>, Draft), String> {
        let mut draft = self.draft.clone();
        if self.is_done_already(task) {
            return Ok((self.differing.clone(), draft));
        }
        self.walk(&mut draft, task, spacing_m)?;
        let repeats =
            task.rule.way.offer.is_some_and(|offer| {
                self.model.lessons(offer).iter().any(|it| it.outcomes.len() > 1)
            });
        let mut why = String::new();
        for _ in 0..if repeats { MAX_REPEATS } else { 1 } {
            self.act(&mut draft, task, spacing_m)?;
            self.linger(&mut draft, task)?;
            match self.compare(&draft.sim, task) {
                Ok(differing) => return Ok((differing, draft)),
                Err(cause) => why = format!("its end: {cause}"),
            }
        }
        Err(why)
    }

    /// Lets the game settle. What the search has at once may really take a while, as when a goat has
    /// to walk to a plate, so it then waits for that if it comes soon.
    fn linger(&self, draft: &mut Draft, task: &Task<'_>) -> Result<(), String> {
        settle(draft)?;
        let ledger = &self.model.ledger;
        let sets = task.rule.outcome(self.model).into_iter().flat_map(|outcome| &outcome.sets);
        let awaited = Vec::from_iter(sets.filter(|(key, _)| {
            self.is_plain(*key) || ledger.is_asked(*key) && ledger.accounts[key].fact.kind == STATE
        }));
        let has_come = |sim: &Sim| {
            let real = ledger.read(sim).0;
            awaited.iter().all(|(key, value)| ledger.value(&real, *key) == *value)
        };
        wait_a_while(draft, has_come)
    }

    /// The vars and counts in which `sim` differs from what should come of `task`, unless that has not come at all.
    fn compare(&self, sim: &Sim, task: &Task<'_>) -> Result<BTreeSet<Key>, String> {
        let (ledger, state) = (&self.model.ledger, sim.state());
        let real = ledger.read(sim).0;
        let is_as = |facts, key| ledger.value(&real, key) == ledger.value(facts, key);
        let keys = real.keys_with(&task.after);
        let differing =
            BTreeSet::from_iter(keys.filter(|&key| self.is_plain(key) && !is_as(&task.after, key)));
        let is_held = ledger.value(&task.after, HOLD.whole().key()) != Digest::ABSENT;

        if self.model.atlas.0.get_index_of(state.scene()) != Some(task.scene.into()) {
            Err(format!("the player is in {}", state.scene()))
        // What a run does in the background may really have come sooner.
        } else if let Some(key) = differing.iter().find(|key| is_as(&task.before, **key)) {
            Err(format!("{} has not changed", ledger.accounts[key].fact))
        } else if is_held != Attempt::is_held(state) {
            Err(format!(
                "the player has {} to answer",
                if is_held { "nothing" } else { "something" }
            ))
        } else {
            Ok(differing)
        }
    }

    /// Whether it is a var or a count, which the real game must agree on. Foes and rounds go their own way.
    pub fn is_plain(&self, key: Key) -> bool {
        self.model
            .ledger
            .accounts
            .get(&key)
            .is_some_and(|it| it.is_asked && [FactKind::VAR, COUNT].contains(&it.fact.kind))
    }

    /// Whether its entity was picked up or felled on the way to something else.
    fn is_done_already(&self, task: &Task<'_>) -> bool {
        task.is_final
            && task.offer.and_then(Offer::subject).is_some_and(|fact| {
                entity_of(fact, self.draft.sim.state()).is_none()
                    && self.name_of(fact.id.as_ref()).is_some()
            })
    }

    /// `id`, if a document can name it.
    fn name_of<'n>(&self, id: Option<&'n Name>) -> Option<&'n Name> {
        id.filter(|id| !id.contains('#'))
    }
}

/// The keys of the timers that `rule` starts.
fn timers(rule: &Rule, model: &Model) -> impl Iterator<Item = Key> {
    let sets = rule.outcome(model).into_iter().flat_map(|outcome| &outcome.sets);
    let started = sets.filter(|(_, value)| *value != Digest::ABSENT).map(|(key, _)| *key);
    started.filter(|key| model.ledger.accounts[key].fact.kind == TIMING)
}
