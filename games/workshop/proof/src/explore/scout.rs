//! Following up what has just been learnt, as with the next push of a block.
//!
//! It proves nothing. It only learns lessons early, so that the whole search needs fewer rounds.

use std::collections::{BTreeSet, VecDeque};

use gw_sim::Digest;

use super::atlas::PointId;
use super::ledger::{Facts, Key};
use super::model::Model;
use super::offers::Way;
use super::trial::Request;
use super::{Budget, Stop};

/// How often one move is tried at a time. More would try it in states that one lesson covers.
const TRIALS_PER_WAVE: usize = 2;
/// A change is followed up for this many walks.
const NEARBY: u8 = 6;

#[derive(Default)]
pub(super) struct Scout {
    /// Each value of each fact that it has followed up.
    met: BTreeSet<(Key, Digest)>,
}

impl Scout {
    /// Tries the moves that are near to where `requests` have led and have no lesson, and so on from those.
    pub fn follow_up(
        &mut self,
        mut requests: Vec<Request>,
        model: &mut Model,
        budget: &Budget<'_>,
    ) -> Result<(), Stop> {
        while !requests.is_empty() {
            model.refresh_ways();
            let mut states = Vec::from_iter(requests.iter().flat_map(|it| results(it, model)));
            states
                .retain(|(facts, _)| facts.0.iter().filter(|&&it| self.met.insert(it)).count() > 0);
            let mut counts = vec![0; model.offers.all.len()];
            requests = states.iter().flat_map(|(facts, at)| untried(facts, *at, model)).collect();
            requests.retain(|it| {
                counts[it.offer] += 1;
                counts[it.offer] <= TRIALS_PER_WAVE
            });
            model.try_all(&requests, false, budget)?;
        }
        Ok(())
    }
}

/// The states that `request` has led to, as far as their facts are asked.
fn results<'a>(
    request: &'a Request,
    model: &'a Model,
) -> impl Iterator<Item = (Facts, PointId)> + 'a {
    let outcomes = model
        .lesson(request.offer, &request.facts, request.stand)
        .into_iter()
        .flat_map(|it| &it.outcomes);
    outcomes.filter(|it| model.gap(it).is_none()).map(|outcome| {
        let sets = outcome.sets.iter().copied().filter(|(key, _)| model.ledger.is_asked(*key));
        (
            model.ledger.with(&request.facts, sets),
            outcome.arrival.or(request.to).unwrap_or(request.stand),
        )
    })
}

/// The moves that have no lesson for `facts`, within a few plain walks of `start`.
fn untried(facts: &Facts, start: PointId, model: &Model) -> Vec<Request> {
    let (ways, zone) =
        (&model.offers.ways[usize::from(start.scene)], |it| model.atlas.point(it).zone);
    let (mut open, mut met, mut requests) =
        (VecDeque::from([(start, NEARBY)]), vec![zone(start)], Vec::new());
    while let Some((point, range)) = open.pop_front() {
        let anywhere = ways.anywhere.iter().take_while(|_| range == NEARBY);
        for way in ways.by_zone[zone(point)]
            .iter()
            .chain(anywhere)
            .filter(|it| model.meets(&it.needs, facts))
        {
            let Way { offer, stand, to, .. } = *way;
            let stand = stand.unwrap_or(point);
            let is_plain = match offer.map(|offer| (offer, model.lesson(offer, facts, stand))) {
                Some((offer, None)) => {
                    requests.push(Request { offer, facts: facts.clone(), stand, to });
                    false
                }
                Some((_, Some(lesson))) => lesson.outcomes.iter().any(|outcome| {
                    let is_kept = |&(key, value): &_| {
                        !model.ledger.is_asked(key) || model.ledger.value(facts, key) == value
                    };
                    outcome.arrival.is_none() && outcome.sets.iter().all(is_kept)
                }),
                None => true,
            };
            if let Some(to) = to.filter(|&to| is_plain && range > 0 && !met.contains(&zone(to))) {
                met.push(zone(to));
                open.push_back((to, range - 1));
            }
        }
    }
    requests
}
