//! A quick first look: it follows single states, for as long as they show anything new.
//!
//! It proves nothing. It only learns most lessons early, so that the whole search needs few rounds.

use std::collections::VecDeque;

use gw_sim::{Digest, HashedMap};
use indexmap::map::Entry;

use super::atlas::PointId;
use super::ledger::Facts;
use super::model::{Model, Outcome};
use super::offers::Way;
use super::trial::Request;
use super::{Budget, Stop};

/// How often one move is tried at a time. More would try it in states that one lesson covers.
const TRIALS_PER_WAVE: usize = 2;
/// It is tried once more for each so many ways that wait, since each wave looks at them all.
const BACKLOG: usize = 2000;

/// What has only just been learnt is followed up for this many walks, as the next push of a block is.
const NEARBY: u8 = 10;
const EVERYWHERE: u8 = u8::MAX;

#[derive(Default)]
pub(super) struct Scout {
    /// Each state that it follows, by a digest, with where it was come upon and how far it is followed.
    states: HashedMap<u64, (Facts, PointId, u8)>,
    /// The values and zones that some state has had.
    met: HashedMap<u64, ()>,
    /// The most facts that any state has changed.
    furthest: usize,
    /// States, each at the middle of a zone, that have been looked at.
    visited: HashedMap<u64, ()>,
    /// States, each at a point, and how many more walks it is followed for.
    open: VecDeque<(usize, PointId, u8)>,
    /// Ways that no lesson covers yet, each from a state and a point.
    waiting: Vec<(usize, PointId, Way)>,
}

impl Scout {
    /// Follows `facts` from `point`: everywhere if that is anything new, and otherwise for `range` walks.
    pub fn notice(&mut self, model: &Model, facts: &Facts, point: PointId, range: u8) {
        let facts =
            Facts(facts.0.iter().copied().filter(|(key, _)| model.ledger.is_asked(*key)).collect());
        let values = facts.0.iter().map(Digest::of).chain([Digest::of(point.scene)]);
        let new_count = values.filter(|&value| self.met.insert(value.into(), ()).is_none()).count();
        let is_new = new_count > 0 || facts.0.len() > self.furthest;
        let entry = self.states.entry(Digest::of(&facts).into());
        let was_new = matches!(&entry, Entry::Occupied(it) if it.get().2 == EVERYWHERE);
        let range = if is_new || was_new { EVERYWHERE } else { range };
        if range > 0 {
            self.furthest = self.furthest.max(facts.0.len());
            self.open.push_back((entry.index(), point, range));
            entry.or_insert((facts, point, range)).2 = range;
        }
    }

    pub fn begin(&mut self, model: &Model) {
        for (opening, point) in model.openings.iter().filter_map(|it| Some((it, it.arrival?))) {
            self.notice(model, &Facts(opening.sets.clone()), point, EVERYWHERE);
        }
    }

    /// Follows what came of a trial.
    pub fn resume(&mut self, model: &Model, request: &Request) {
        let lesson = model.lesson(request.offer, &request.facts, request.stand);
        for outcome in lesson
            .iter()
            .flat_map(|lesson| &lesson.outcomes)
            .filter(|it| model.gap(it).is_none() && !is_idle(model, &request.facts, it))
        {
            let to = outcome.arrival.or(request.to).unwrap_or(request.stand);
            self.notice(
                model,
                &model.ledger.with(&request.facts, outcome.sets.iter().copied()),
                to,
                NEARBY,
            );
        }
    }

    /// Goes on until it has nothing new to follow.
    pub fn run(&mut self, model: &mut Model, budget: &Budget<'_>) -> Result<(), Stop> {
        loop {
            model.refresh_ways();
            for (state, point, way) in std::mem::take(&mut self.waiting) {
                self.follow(model, (state, point, self.states[state].2), &way);
            }
            while let Some((state, point, range)) = self.open.pop_front() {
                self.visit(model, state, point, range);
            }
            let (mut counts, most) =
                (vec![0; model.offers.all.len()], TRIALS_PER_WAVE + self.waiting.len() / BACKLOG);
            let is_due = |(.., way): &mut (_, _, Way)| {
                way.offer.is_some_and(|offer| {
                    counts[offer] += 1;
                    counts[offer] <= most
                })
            };
            let due = Vec::from_iter(self.waiting.extract_if(.., is_due));
            let requests = due.iter().filter_map(|(state, point, way)| {
                let (facts, stand) = (self.states[*state].0.clone(), way.stand.unwrap_or(*point));
                Some(Request { offer: way.offer?, facts, stand, to: way.to })
            });
            let requests = Vec::from_iter(requests);
            if !requests.is_empty() {
                budget.check(model)?;
                model.try_all(&requests, false);
                requests.iter().for_each(|request| self.resume(model, request));
                // A state that was met before some fact was asked may be one that cannot be set up.
                let is_learnt =
                    |it: &Request| model.lesson(it.offer, &it.facts, it.stand).is_some();
                let learnt = due.into_iter().zip(&requests).filter(|(_, it)| is_learnt(it));
                self.waiting.extend(learnt.map(|(way, _)| way));
            } else if model.refresh_guards() {
                self.visited.clear();
                let states = self.states.values().enumerate().filter(|(_, it)| it.2 == EVERYWHERE);
                self.open.extend(states.map(|(state, (_, point, _))| (state, *point, EVERYWHERE)));
                self.begin(model);
            } else {
                return Ok(());
            }
        }
    }

    fn visit(&mut self, model: &Model, state: usize, point: PointId, range: u8) {
        let (ways, at) = (&model.offers.ways[usize::from(point.scene)], model.atlas.point(point));
        let middle =
            PointId { index: model.atlas.chart(point.scene).zones[at.zone].middle, ..point };
        let mut is_new = |what: u32| {
            self.visited
                .insert(Digest::of((state, point.scene, what, range == EVERYWHERE)).into(), ())
                .is_none()
        };
        if !is_new(middle.index) {
            return;
        }
        let anywhere = if is_new(u32::MAX) { &ways.anywhere[..] } else { &[] };
        for way in ways.by_zone[at.zone].iter().chain(anywhere) {
            if model.is_open(way, &self.states[state].0) {
                self.follow(model, (state, middle, range), way);
            }
        }
    }

    fn follow(&mut self, model: &Model, (state, point, range): (usize, PointId, u8), way: &Way) {
        let walk = |to| (range > 0).then(|| (state, to, range - u8::from(range != EVERYWHERE)));
        let Some(offer) = way.offer else { return self.open.extend(way.to.and_then(walk)) };
        let Some(lesson) = model.lesson(offer, &self.states[state].0, way.stand.unwrap_or(point))
        else {
            return self.waiting.push((state, point, way.clone()));
        };
        for outcome in lesson.outcomes.iter().filter(|outcome| model.gap(outcome).is_none()) {
            let (facts, to) = (&self.states[state].0, outcome.arrival.or(way.to).unwrap_or(point));
            if is_idle(model, facts, outcome) {
                self.open.extend(walk(to).filter(|_| to != point));
            } else {
                self.notice(model, &model.ledger.with(facts, outcome.sets.iter().copied()), to, 0);
            }
        }
    }
}

fn is_idle(model: &Model, facts: &Facts, outcome: &Outcome) -> bool {
    outcome
        .sets
        .iter()
        .all(|&(key, value)| !model.ledger.is_asked(key) || model.ledger.value(facts, key) == value)
}
