//! The order of a diagram's levels, on which its size depends.
//!
//! What one rule goes by should be near together. Of two groups, the one that has more to do with
//! the rest goes lower, since a rule's work is in the levels from its highest down.

use std::collections::{BTreeMap, BTreeSet, BinaryHeap};

use super::layout::{Keeping, Variable};
use super::rules::{Clause, is_idle};

/// What a change depends on is tied to it by this share of what changes with it.
const READ_SHARE: f64 = 0.2;
const HUB_SHARE: f64 = 0.6;

/// A whole variable, whose `value` is then 0, or one value of a spread one.
#[derive(Clone, Copy)]
pub struct Item {
    pub variable: usize,
    pub value: u16,
}

/// The items that one rule changes, and those that it only reads.
type Use = [Vec<usize>; 2];

/// How strongly an item, or a group of them, is tied to each other.
type Ties = BTreeMap<usize, f64>;

/// All of them, from the top down.
pub fn items(variables: &[Variable], rules: &[&[Clause]]) -> Vec<Item> {
    let (mut items, mut firsts) = (Vec::new(), Vec::new());
    for (variable, it) in variables.iter().enumerate() {
        firsts.push(items.len());
        let count = match it.keeping {
            Keeping::Whole => 1,
            Keeping::Spread => it.size,
            Keeping::Hidden => 0,
        };
        items.extend((0..count).map(|value| Item { variable, value }));
    }
    let uses = rules.iter().filter(|rule| !is_idle(rule)).map(|rule| {
        let [mut changed, mut read] = [Vec::new(), Vec::new()];
        for Clause { variable, test, to } in *rule {
            let (list, first) =
                (if to.is_some() { &mut changed } else { &mut read }, firsts[*variable]);
            match variables[*variable].keeping {
                Keeping::Whole => list.push(first),
                Keeping::Spread => list
                    .extend(test.value().into_iter().chain(*to).map(|it| first + usize::from(it))),
                Keeping::Hidden => {}
            }
        }
        [changed, read]
    });
    let uses = BTreeSet::from_iter(uses);
    let is_whole =
        Vec::from_iter(items.iter().map(|it| variables[it.variable].keeping == Keeping::Whole));
    let hubs = hubs(&is_whole, &uses);
    let rest = |list: &Vec<usize>| {
        Vec::from_iter(list.iter().copied().filter(|it| !hubs.contains_key(it)))
    };
    let mut order =
        arrange(ties(items.len(), &uses.iter().map(|it| it.each_ref().map(rest)).collect()));
    order.sort_by_key(|item| hubs.get(item));
    order.into_iter().map(|index| items[index]).collect()
}

/// The items that share a rule with most of those that are whole, each with how many. They go last of all.
fn hubs(is_whole: &[bool], uses: &BTreeSet<Use>) -> BTreeMap<usize, usize> {
    let mut met = vec![BTreeSet::<usize>::new(); is_whole.len()];
    for items in uses.iter().map(|it| it.concat()) {
        items.iter().for_each(|&item| met[item].extend(items.iter().filter(|it| is_whole[**it])));
    }
    let most = HUB_SHARE * is_whole.iter().filter(|it| **it).count() as f64;
    met.iter().map(BTreeSet::len).enumerate().filter(|(_, count)| *count as f64 > most).collect()
}

/// Those of each item.
fn ties(count: usize, uses: &BTreeSet<Use>) -> Vec<Ties> {
    let mut ties = vec![Ties::new(); count];
    for [changed, read] in uses {
        let together = changed.iter().map(|&it| (it, 1.0 / changed.len() as f64));
        for (other, weight) in
            together.chain(read.iter().map(|&it| (it, READ_SHARE / read.len() as f64)))
        {
            for &one in changed.iter().filter(|it| **it != other) {
                for [from, to] in [[one, other], [other, one]] {
                    let tie = ties[from].entry(to).or_default();
                    *tie = tie.max(weight);
                }
            }
        }
    }
    ties
}

/// Each item begins as a group of one, and the two that are most strongly tied are joined until none is.
/// A tie counts for less the more ties its ends have, so that small groups form before a large one takes them in.
fn arrange(mut ties: Vec<Ties>) -> Vec<usize> {
    let mut groups = Vec::from_iter((0..ties.len()).map(|item| vec![item]));
    let mut volumes = Vec::from_iter(ties.iter().map(|own| own.values().sum::<f64>()));

    let strength = |volumes: &[f64], [one, other]: [usize; 2], tie: f64| {
        (tie / (volumes[one] * volumes[other])).to_bits()
    };
    let pairs = ties
        .iter()
        .enumerate()
        .flat_map(|(one, own)| own.range(one..).map(move |(&other, &tie)| ([one, other], tie)));
    let mut open =
        BinaryHeap::from_iter(pairs.map(|(pair, tie)| (strength(&volumes, pair, tie), pair)));
    while let Some((was, mut pair)) = open.pop() {
        let Some(&tie) = ties[pair[0]].get(&pair[1]) else { continue };
        if strength(&volumes, pair, tie) < was {
            open.push((strength(&volumes, pair, tie), pair));
            continue;
        }
        pair.sort_by_cached_key(|&group| ties[group].values().sum::<f64>().to_bits());
        let [upper, lower] = pair;
        volumes[lower] += volumes[upper];
        groups[lower] = pair.map(|group| std::mem::take(&mut groups[group])).concat();
        ties[lower].remove(&upper);
        for (other, tie) in std::mem::take(&mut ties[upper]).into_iter().filter(|it| it.0 != lower)
        {
            ties[other].remove(&upper);
            let both = tie + ties[lower].get(&other).unwrap_or(&0.0);
            ties[lower].insert(other, both);
            ties[other].insert(lower, both);
            open.push((strength(&volumes, [lower, other], both), [lower, other]));
        }
    }
    groups.concat()
}
