//! A quick first look: it follows single states, for as long as they show anything new.
//!
//! It proves nothing. It only learns most lessons early, so that the whole search needs few rounds.

use gw_sim::{Digest, HashedMap};

use super::atlas::PointId;
use super::ledger::Facts;
use super::model::{Model, Outcome};
use super::offers::Way;
use super::trial::Request;
use super::{Budget, Stop};

/// How often one move is tried at a time. More would try it in states that one lesson covers.
const TRIALS_PER_WAVE: usize = 2;

#[derive(Default)]
pub(super) struct Scout {
    /// Each state that it follows, by a digest, with where it was come upon.
    states: HashedMap<u64, (Facts, PointId)>,
    /// The values and zones that some state has had.
    met: HashedMap<u64, ()>,
    /// The most facts that any state has changed.
    furthest: usize,
    /// States, each at the middle of a zone, that have been looked at.
    visited: HashedMap<u64, ()>,
    open: Vec<(usize, PointId)>,
    /// Ways that no lesson covers yet, each from a state and a point.
    waiting: Vec<(usize, PointId, Way)>,
}

impl Scout {
    /// Follows `facts` at `point`, if that is anything new.
    pub fn notice(&mut self, model: &Model, facts: &Facts, point: PointId) {
        let facts =
            Facts(facts.0.iter().copied().filter(|(key, _)| model.ledger.is_asked(*key)).collect());
        let values = facts.0.iter().map(Digest::of).chain([Digest::of(point.scene)]);
        let new_count = values.filter(|&value| self.met.insert(value.into(), ()).is_none()).count();
        let entry = self.states.entry(Digest::of(&facts).into());
        if new_count > 0
            || facts.0.len() > self.furthest
            || matches!(entry, indexmap::map::Entry::Occupied(_))
        {
            self.furthest = self.furthest.max(facts.0.len());
            self.open.push((entry.index(), point));
            entry.or_insert((facts, point));
        }
    }

    /// Follows what came of a trial that the whole search asked for.
    pub fn resume(&mut self, model: &Model, request: &Request) {
        let lesson = model.lesson(request.offer, &request.facts, request.stand);
        for outcome in
            lesson.iter().flat_map(|lesson| &lesson.outcomes).filter(|it| model.gap(it).is_none())
        {
            let to = outcome.arrival.or(request.to).unwrap_or(request.stand);
            self.notice(
                model,
                &model.ledger.with(&request.facts, outcome.sets.iter().copied()),
                to,
            );
        }
    }

    /// Goes on until it has nothing new to follow.
    pub fn run(&mut self, model: &mut Model, budget: &Budget<'_>) -> Result<(), Stop> {
        loop {
            model.refresh_ways();
            for (state, point, way) in std::mem::take(&mut self.waiting) {
                self.follow(model, state, point, &way);
            }
            while let Some((state, point)) = self.open.pop() {
                self.visit(model, state, point);
            }
            let mut counts = vec![0; model.offers.all.len()];
            let requests = self.waiting.iter().filter_map(|(state, point, way)| {
                let offer = way.offer.filter(|&offer| counts[offer] < TRIALS_PER_WAVE)?;
                counts[offer] += 1;
                Some(Request {
                    offer,
                    facts: self.states[*state].0.clone(),
                    stand: way.stand.unwrap_or(*point),
                    to: way.to,
                })
            });
            let requests = Vec::from_iter(requests);
            if !requests.is_empty() {
                if model.trial_count / 2000 != (model.trial_count + requests.len()) / 2000 { super::log(format_args!("scout {} states {} waiting {}", model.trial_count, self.states.len(), self.waiting.len())); model.debug(); }
budget.check(model)?;
                model.try_all(&requests);
            } else if model.refresh_guards() {
                self.visited.clear();
                self.open.extend(
                    self.states.values().enumerate().map(|(state, (_, point))| (state, *point)),
                );
                for opening in &model.openings {
                    opening
                        .arrival
                        .into_iter()
                        .for_each(|point| self.notice(model, &Facts(opening.sets.clone()), point));
                }
            } else {
                return Ok(());
            }
        }
    }

    fn visit(&mut self, model: &Model, state: usize, point: PointId) {
        let (ways, at) = (&model.offers.ways[usize::from(point.scene)], model.atlas.point(point));
        let middle =
            PointId { index: model.atlas.chart(point.scene).zones[at.zone].middle, ..point };
        let mut is_new =
            |what: u64| self.visited.insert(mixed(state, point.scene, what), ()).is_none();
        if !is_new(middle.index.into()) {
            return;
        }
        let anywhere = if is_new(u64::from(u32::MAX)) { &ways.anywhere[..] } else { &[] };
        for way in ways.by_zone[at.zone].iter().chain(anywhere) {
            if model.is_open(way, &self.states[state].0) {
                self.follow(model, state, middle, way);
            }
        }
    }

    fn follow(&mut self, model: &Model, state: usize, point: PointId, way: &Way) {
        let Some(offer) = way.offer else { return self.open.extend(way.to.map(|to| (state, to))) };
        let Some(lesson) = model.lesson(offer, &self.states[state].0, way.stand.unwrap_or(point))
        else {
            return self.waiting.push((state, point, way.clone()));
        };
        for outcome in lesson.outcomes.iter().filter(|outcome| model.gap(outcome).is_none()) {
            let (facts, to) = (&self.states[state].0, outcome.arrival.or(way.to).unwrap_or(point));
            if is_idle(model, facts, outcome) {
                self.open.extend((to != point).then_some((state, to)));
            } else {
                self.notice(model, &model.ledger.with(facts, outcome.sets.iter().copied()), to);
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

fn mixed(state: usize, scene: u16, what: u64) -> u64 {
    let packed = ((state as u64) << 42) ^ (u64::from(scene) << 32) ^ what;
    (packed ^ (packed >> 31)).wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(29)
}
