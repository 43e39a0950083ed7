//! The order of a diagram's levels, on which its size depends.

use std::collections::{BTreeMap, BTreeSet};

use gw_core::explore::HOLD;
use gw_sim::{Digest, HashedMap};

use super::inert;
use super::ledger::Key;
use super::model::Model;

/// The facts that are asked and can change, with their values. Those that one move goes by are
/// near to each other, and the hold comes first.
pub(super) fn levels(model: &Model) -> HashedMap<Key, Vec<Digest>> {
    let inert = inert::facts(model);
    let accounts = model.ledger.accounts.iter();
    let varying = accounts.filter(|(key, it)| it.varies() && !inert.contains(key));
    let levels: HashedMap<_, Vec<_>> =
        varying.map(|(key, it)| (*key, it.values.iter().map(|it| it.0).collect())).collect();
    let hold = levels.get_index_of(&HOLD.whole().key());
    let order = arrange(hold, &ties(model, &levels));
    let ordered = order.into_iter().filter_map(|level| levels.get_index(level));
    ordered.map(|(key, values)| (*key, values.clone())).collect()
}

/// For each level, how strongly it is tied to each other: by what one move changes together, and
/// less by what that change depends on. A fact that is tied to many is tied weakly to each.
fn ties(model: &Model, levels: &HashedMap<Key, Vec<Digest>>) -> Vec<BTreeMap<usize, f64>> {
    const READ_SHARE: f64 = 0.2;
    let mut ties = vec![BTreeMap::<usize, f64>::new(); levels.len()];
    for offer in 0..model.offers.all.len() {
        let source = model.offers.all[offer].source.as_ref().map(|(fact, _)| fact.borrowed().key());
        for lesson in model.lessons(offer) {
            let asked = lesson.guard.facts.iter().map(|(key, _)| *key).chain(source);
            let asked = BTreeSet::from_iter(asked.filter_map(|key| levels.get_index_of(&key)));
            for outcome in &lesson.outcomes {
                let changed = outcome.sets.iter().filter(|set| !lesson.guard.facts.contains(set));
                let changed =
                    Vec::from_iter(changed.filter_map(|(key, _)| levels.get_index_of(key)));
                let together = changed.iter().map(|it| (*it, 1.0 / changed.len() as f64));
                let others =
                    together.chain(asked.iter().map(|it| (*it, READ_SHARE / asked.len() as f64)));
                for (other, weight) in others {
                    for pair in changed
                        .iter()
                        .filter(|it| **it != other)
                        .flat_map(|&it| [[it, other], [other, it]])
                    {
                        let tie = ties[pair[0]].entry(pair[1]).or_default();
                        *tie = tie.max(weight);
                    }
                }
            }
        }
    }
    let totals = Vec::from_iter(ties.iter().map(|own| own.values().sum::<f64>()));
    for (level, own) in ties.iter_mut().enumerate() {
        own.iter_mut().for_each(|(other, tie)| *tie /= (totals[level] * totals[*other]).sqrt());
    }
    ties
}

/// The levels in an order such that ties are short, with `first` at the top.
///
/// Each level begins as a chain of one, and the two that are most strongly tied are joined until none is.
fn arrange(first: Option<usize>, ties: &[BTreeMap<usize, f64>]) -> Vec<usize> {
    let mut chains = Vec::from_iter((0..ties.len()).map(|level| vec![level]));
    let mut between = BTreeMap::<[usize; 2], f64>::new();
    for (level, own) in ties.iter().enumerate().filter(|(level, _)| Some(*level) != first) {
        let later = own.range(level + 1..).filter(|(other, _)| Some(**other) != first);
        between.extend(later.map(|(other, tie)| ([level, *other], *tie)));
    }

    loop {
        let strength = |(&[one, other], tie): (&[usize; 2], &f64)| {
            tie / chains[one].len().min(chains[other].len()) as f64
        };
        let strongest = between.iter().max_by(|a, b| strength(*a).total_cmp(&strength(*b)));
        let Some((&[kept, gone], _)) = strongest else { break };
        let (one, other) = (std::mem::take(&mut chains[kept]), std::mem::take(&mut chains[gone]));
        chains[kept] = joined(&one, &other, ties);
        for (pair, tie) in Vec::from_iter(between.extract_if(.., |pair, _| pair.contains(&gone))) {
            let other = pair[0] + pair[1] - gone;
            if other != kept {
                *between.entry([kept.min(other), kept.max(other)]).or_default() += tie;
            }
        }
    }
    let pull =
        |chain: &[usize]| -> f64 { chain.iter().filter_map(|level| ties[first?].get(level)).sum() };
    for chain in &mut chains {
        let (top, bottom) = chain.split_at(chain.len() / 2);
        if pull(top) < pull(bottom) {
            chain.reverse();
        }
    }
    chains.sort_by_key(|chain| (chain.first().copied() != first, pull(chain) == 0.0));
    chains.concat()
}

/// The two chains end to end, each the way round that makes the ties between them shortest.
fn joined(one: &[usize], other: &[usize], ties: &[BTreeMap<usize, f64>]) -> Vec<usize> {
    let facing = |chain: &[usize], partner: &[usize]| {
        let partner = BTreeSet::from_iter(partner);
        let middle = (chain.len() - 1) as f64 / 2.0;
        let tie = |level: usize| {
            let across = ties[level].iter().filter(|(other, _)| partner.contains(other));
            across.map(|(_, tie)| tie).sum::<f64>()
        };
        let lean: f64 = chain
            .iter()
            .enumerate()
            .map(|(place, &level)| (place as f64 - middle) * tie(level))
            .sum();
        let mut chain = chain.to_vec();
        if lean < 0.0 {
            chain.reverse();
        }
        chain
    };
    let (top, bottom) = (facing(one, other), facing(other, one));
    top.into_iter().chain(bottom.into_iter().rev()).collect()
}
