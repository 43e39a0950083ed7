//! The moves after which no ending can be reached, and what is lost by each.

use std::collections::BTreeSet;

use gw_core::explore::COUNT;
use gw_sim::{FactKind, Value};
use serde_json::json;

use super::atlas::PointId;
use super::diagram::{Firing, Merge, Node};
use super::guide::Guide;
use super::ledger::Key;
use super::model::Model;

use super::report::{DeadEnd, Exploration, FoundTour};
use super::search::{Reach, Step};
use super::sets::States;
use super::space::Rule;
use super::{Budget, Stop, marks};
use crate::bots::position;

/// No more are looked into. Mend these, and search again.
const MAX_DEAD_ENDS: usize = 12;

/// Adds each dead end to `found`, and gives its fatal rule. `winning` is a way to an ending.
pub(super) fn find(
    reach: &Reach,
    model: &Model,
    winning: &[Step],
    budget: &Budget<'_>,
    found: &mut Exploration,
) -> Result<Vec<usize>, Stop> {
    let (space, is_allowed) = (&reach.space, vec![true; reach.space.rules.len()]);
    let (mut fatal, is_sure) = (Vec::new(), reach.rules(|rule| !rule.is_assumed(model)));
    let mut alive = winnable(&is_sure, reach, model, budget)?;
    if reach.fired().any(|rule| rule.is_assumed(model)) {
        if is_winnable_anyway(alive, &is_sure, reach, model, budget)? {
            return Ok(fatal);
        }
        alive = winnable(&is_allowed, reach, model, budget)?;
        if reach.states.merge(Merge::Difference, &alive).is_empty() {
            found.unknowns.push("an ending depends on a number that has too many values".into());
        }
    }
    let dead = reach.states.merge(Merge::Difference, &alive);
    if dead.is_empty() {
        return Ok(fatal);
    } else if reach.end_of(&[]).is_some_and(|(zone, values)| dead.contains(*zone, values)) {
        let message = "no ending can be reached from the start".to_owned();
        report(&[], message, (reach, model), &alive, found);
    }

    let leading_into = |target: &States| {
        let mut firing = Firing::new(&space.relations, &is_allowed);
        alive.sources(Some(target), space, &mut firing);
        firing.has_fired
    };
    let mut open = leading_into(&dead);
    for _ in 0..MAX_DEAD_ENDS {
        let rules =
            || space.rules.iter().zip(&open).filter(|(_, is_open)| **is_open).map(|(rule, _)| rule);
        let Some(first) = rules().min_by_key(|rule| !rule.is_playable(model)) else { break };
        let is_alike = Vec::from_iter(
            space
                .rules
                .iter()
                .zip(&open)
                .map(|(rule, is_open)| *is_open && rule.way.offer == first.way.offer),
        );
        let way = reach.way_through(&is_alike, (&alive, Some(&dead)), model).unwrap_or_default();
        let Some(last) = way.last() else {
            found.unknowns.push(format!(
                "no way was found to the dead end that follows {}",
                first.words(model)
            ));
            break;
        };
        let (mut trap, mut firing) = (
            States::of(std::slice::from_ref(&last.after), space),
            Firing::new(&space.relations, &is_allowed),
        );
        trap.grow(space, &mut firing, None, budget)?;
        let rule = &space.rules[last.rule];
        let message = format!(
            "after {}, {}",
            rule.words(model),
            loss(&way, &trap, &firing.has_fired, winning, (reach, model))
        );
        if report(&way, message, (reach, model), &alive, found) {
            fatal.push(last.rule);
        }
        // Any step over one edge is the same dead end.
        let (is_same_trap, is_walk) = (leading_into(&trap), |rule: &Rule| rule.way.to.is_some());
        let is_told = |index: usize, other: &Rule| match is_walk(rule)
            && is_walk(other)
            && is_same_trap[index]
        {
            true => true,
            false => {
                other.way.offer.is_some() && other.way.offer == rule.way.offer || index == last.rule
            }
        };
        open = space
            .rules
            .iter()
            .enumerate()
            .map(|(index, other)| open[index] && !is_told(index, other))
            .collect();
    }
    Ok(fatal)
}

/// The states from which the rules that are allowed can lead to an ending.
fn winnable(
    is_allowed: &[bool],
    reach: &Reach,
    model: &Model,
    budget: &Budget<'_>,
) -> Result<States, Stop> {
    let is_ending = |mark: &Key| model.ledger.accounts[mark].fact.kind == marks::ENDING;
    // What follows a gap is not known, and may be an ending.
    let ends = reach.rules(|rule| {
        rule.gap.is_some() || rule.outcome(model).is_some_and(|it| it.marks.iter().any(is_ending))
    });
    let ends = Vec::from_iter(ends.iter().zip(is_allowed).map(|(one, other)| one & other));
    let space = &reach.space;
    let mut alive = reach.states.sources(None, space, &mut Firing::new(&space.relations, &ends));
    alive.grow_back(&reach.states, space, is_allowed, budget)?;
    Ok(alive.compact())
}

/// Whether every state leads into `alive`, however each comparison of an open number goes.
fn is_winnable_anyway(
    mut alive: States,
    is_sure: &[bool],
    reach: &Reach,
    model: &Model,
    budget: &Budget<'_>,
) -> Result<bool, Stop> {
    let space = &reach.space;
    let assumed = reach.fired().filter(|rule| rule.is_assumed(model));
    let offers = BTreeSet::from_iter(assumed.map(|rule| rule.way.offer));
    loop {
        let (rest, mut has_grown) = (reach.states.merge(Merge::Difference, &alive), false);
        if rest.is_empty() {
            return Ok(true);
        }
        for &offer in &offers {
            let is_its = reach.rules(|rule| rule.way.offer == offer);
            let [makes, may_stay] = [None, Some(&rest)]
                .map(|to| rest.sources(to, space, &mut Firing::new(&space.relations, &is_its)));
            let leaves = makes.merge(Merge::Difference, &may_stay);
            if !leaves.is_empty() {
                (alive, has_grown) = (alive.merge(Merge::Union, &leaves), true);
            }
        }
        if !has_grown {
            return Ok(false);
        }
        alive.grow_back(&reach.states, space, is_sure, budget)?;
    }
}

/// The first thing on the `winning` way that can no longer be done, once `fatal` has led into `trap`.
fn loss(
    fatal: &[Step],
    trap: &States,
    has_fired: &[bool],
    winning: &[Step],
    (reach, model): (&Reach, &Model),
) -> String {
    let (space, offers) = (&reach.space, &model.offers.all);
    let left = || {
        space.rules.iter().zip(has_fired).filter(|(_, has_fired)| **has_fired).map(|(rule, _)| rule)
    };
    if left().all(|rule| rule.way.offer.is_some_and(|offer| offers[offer].role.is_question())) {
        return "the player can do nothing more".into();
    }
    let is_plain = |level: u16| {
        let kind = space
            .levels
            .get_index(level.into())
            .map(|(key, _)| model.ledger.accounts[key].fact.kind);
        [FactKind::VAR, COUNT, FactKind::ENTITY].map(Some).contains(&kind)
    };
    let writes = |rule: &Rule| {
        Vec::from_iter(
            rule.clauses
                .iter()
                .filter(|it| is_plain(it.level))
                .filter_map(|it| Some((it.level, it.to?))),
        )
    };
    let done = fatal.iter().map(|step| &space.rules[step.rule]);
    let possible = BTreeSet::from_iter(left().chain(done).flat_map(writes));
    let is_lost =
        |step: &Step| writes(&space.rules[step.rule]).iter().any(|write| !possible.contains(write));
    let goal = winning.iter().position(is_lost).unwrap_or(winning.len().saturating_sub(1));
    let Some(lost) = winning.get(goal) else { return "no ending can be reached".into() };

    // If that is out of reach, a door on the way there is to blame.
    let is_reached = |step: &Step| trap.roots[step.after.0] != Node::EMPTY;
    let barred = winning[..=goal].iter().rposition(is_reached).map_or(0, |last| last + 1);
    let passage = winning[barred..=goal]
        .first()
        .and_then(|step| offers[space.rules[step.rule].way.offer?].passage.as_ref());
    match passage {
        Some(passage) => format!("`{passage}` can never open"),
        None => format!("the game can never go on by {}", space.rules[lost.rule].words(model)),
    }
}

/// Has the bots play `way`, and says whether the real game then stood in a dead end.
fn report(
    way: &[Step],
    message: String,
    (reach, model): (&Reach, &Model),
    alive: &States,
    found: &mut Exploration,
) -> bool {
    let played = Guide::play(way, reach, model).and_then(|guide| {
        let (space, (zone, values)) =
            (&reach.space, reach.end_of(way).ok_or("the game does not begin")?);
        let real = space.values(&model.ledger.read(&guide.draft.sim).0, model);
        let plain = space.levels.keys().zip(real.into_iter().zip(values));
        let values = Vec::from_iter(
            plain.map(|(key, (real, &planned))| if guide.is_plain(*key) { real } else { planned }),
        );
        let scene = space.zones[*zone].scene;
        let point = model.atlas.chart(scene).nearest(position(&guide.draft.sim), 0.5, |_| true);
        let zone = point.map_or(*zone, |index| space.zone(PointId { scene, index }, model));
        if alive.contains(zone, &values) {
            Err("they came to a state that has a way out".to_owned())
        } else {
            Ok(guide.draft)
        }
    });
    let Ok(mut draft) = played.map_err(|why| {
        found
            .unknowns
            .push(format!("the bots could not play into a likely dead end ({message}): {why}"))
    }) else {
        return false;
    };
    let (state, first) = (draft.sim.state(), model.game.vars());
    let changed =
        draft.sim.vars().zip(first).filter(|((_, now), (.., first))| now != first).filter_map(
            |((name, now), _)| match now {
                _ if !name.chars().all(|it| it.is_ascii_alphanumeric() || it == '_') => None,
                Value::Boolean(is) => Some(format!("{}var.{name}", if *is { "" } else { "not " })),
                _ => None,
            },
        );
    let facts = Vec::from_iter(
        [format!("game.scene == '{}'", state.scene())].into_iter().chain(changed.take(8)),
    );
    let scene = way
        .last()
        .and_then(|step| reach.space.rules[step.rule].way.stand)
        .map_or(state.scene(), |it| model.atlas.chart(it.scene).base.0.state().scene());
    let scene = scene.clone();
    draft.steps.push(json!({ "expect": facts.join(" and ") }));
    let tour =
        FoundTour::new(&format!("dead_end_{}", found.dead_ends.len() + 1), &message, draft.steps);
    found.dead_ends.push(DeadEnd { message, scene, tour });
    true
}
