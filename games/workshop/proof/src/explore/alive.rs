//! The states from which an ending can be reached.

use std::collections::BTreeSet;

use super::Stop;
use super::reach::{Halt, Reach};
use super::sets::{Merge, States};
use super::space::Rule;

/// How many rules have their doubts settled at a time.
const MAX_DOUBTED: usize = 12;

/// Those states, and whether it is known that they are all.
pub(super) fn find(reach: &Reach<'_>) -> Result<(States, bool), Halt> {
    let Reach { model, system, budget, states, .. } = reach;
    let is_sure = reach.sure(true, |rule| !rule.is_assumed(model));
    let mut alive = winnable(&is_sure, reach)?;
    while let Some(more) = left_anyway(&alive, reach)? {
        alive = system.grow_back(&alive.merge(Merge::Union, &more), states, &is_sure, budget)?;
    }
    let rest = states.merge(Merge::Difference, &alive);
    settle_doubts(&rest, &alive, reach)?;
    if rest.is_empty() || reach.fired().all(|rule| !rule.is_assumed(model)) {
        return Ok((alive, true));
    }
    let alive = winnable(&reach.sure(true, |_| true), reach)?;
    let dead = states.merge(Merge::Difference, &alive);
    settle_doubts(&dead, &alive, reach)?;
    Ok((alive, !dead.is_empty()))
}

/// What follows a gap is not known, and may be an ending.
fn is_end(rule: &Rule, reach: &Reach<'_>) -> bool {
    rule.gap.is_some() || rule.endings(reach.model).next().is_some()
}

/// The states from which the rules that are allowed can lead to an ending.
fn winnable(is_allowed: &[bool], reach: &Reach<'_>) -> Result<States, Stop> {
    let Reach { system, budget, states, .. } = reach;
    let ends = reach.rules(|rule| is_end(rule, reach));
    let ends = Vec::from_iter(ends.iter().zip(is_allowed).map(|(one, other)| one & other));
    system.grow_back(&system.sources(states, &ends, None, budget)?, states, is_allowed, budget)
}

/// The other states that some move takes into `alive`, however each comparison of an open number goes.
fn left_anyway(alive: &States, reach: &Reach<'_>) -> Result<Option<States>, Stop> {
    let Reach { model, system, budget, space, .. } = reach;
    let rest = reach.states.merge(Merge::Difference, alive);
    // Only a move that can lead out is worth the work.
    let assumed = reach.rules(|rule| rule.is_assumed(model));
    let near = system.sources(&rest, &assumed, Some(alive), budget)?;
    let is_near = system.enabled(&near, &assumed);
    let mut left = None::<States>;
    for offer in BTreeSet::from_iter(space.chosen(&is_near).map(|rule| rule.way.offer)) {
        let is_open = |rule: &Rule| {
            let mut needs = rule.way.needs.iter().filter_map(|it| space.variables.variable(it.key));
            rule.way.offer == offer && needs.all(|it| reach.followed.contains(&it))
        };
        let is_its = reach.rules(is_open);
        let [makes, may_stay] =
            [None, Some(&rest)].map(|to| system.sources(&near, &is_its, to, budget));
        let leaves = makes?.merge(Merge::Difference, &may_stay?);
        left = Some(left.map_or(leaves.clone(), |all| all.merge(Merge::Union, &leaves)));
    }
    Ok(left.filter(|it| !it.is_empty()))
}

/// Has doubts if a rule that is not sure is an ending for some of `rest`, or leads from there into `alive`.
fn settle_doubts(rest: &States, alive: &States, reach: &Reach<'_>) -> Result<(), Halt> {
    let Reach { model, system, budget, .. } = reach;
    let ends = system.enabled(rest, &reach.sure(false, |rule| is_end(rule, reach)));
    let doubts = reach.doubts.iter().zip(ends).filter(|(_, is_end)| *is_end);
    let mut doubted = BTreeSet::from_iter(doubts.flat_map(|(doubts, _)| doubts).copied());
    // A way that bots can take will be needed in any case.
    for is_playable in [true, false] {
        if rest.is_empty() || !doubted.is_empty() {
            break;
        }
        let is_unsure = reach.sure(false, |rule| rule.is_playable(model) == is_playable);
        let mut edge = system.sources(rest, &is_unsure, Some(alive), budget)?;
        for _ in 0..MAX_DOUBTED {
            let Some(state) = system.plainest(&edge) else { break };
            let steps = reach
                .likely_steps(&state)
                .filter(|it| is_unsure[it.rule] && system.contains(alive, &it.after));
            let doubts = steps.map(|step| &reach.doubts[step.rule]);
            doubted.extend(
                doubts
                    .min_by_key(|it| it.iter().filter(|it| !doubted.contains(it)).count())
                    .into_iter()
                    .flatten(),
            );
            let settled = reach
                .doubts
                .iter()
                .zip(&is_unsure)
                .map(|(own, is)| *is && own.iter().all(|it| doubted.contains(it)));
            let settled = system.sources(&edge, &Vec::from_iter(settled), Some(alive), budget)?;
            edge = edge.merge(Merge::Difference, &settled);
        }
    }
    if doubted.is_empty() { Ok(()) } else { Err(Halt::Doubt(doubted)) }
}
