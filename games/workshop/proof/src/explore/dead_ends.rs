//! The moves after which no ending can be reached, and what is lost by each.

use std::collections::BTreeSet;

use gw_core::explore::COUNT;
use gw_sim::{FactKind, Value};
use serde_json::json;

use super::atlas::PointId;
use super::findings::UNCOUNTED;
use super::guide::Guide;

use super::paths::Step;
use super::reach::{Halt, Reach};
use super::report::{DeadEnd, Exploration, FoundTour};
use super::sets::rules::Clause;
use super::sets::{Merge, States};
use super::space::{Rule, ZONE};

use crate::bots::position;

/// No more are looked into. Mend these, and search again.
const MAX_DEAD_ENDS: usize = 12;

/// Adds each way out of `alive` to `found`, and gives its fatal rule. `winning` is a way to an ending.
pub(super) fn find(
    reach: &Reach<'_>,
    alive: &States,
    winning: &[Step],
    found: &mut Exploration,
) -> Result<Vec<usize>, Halt> {
    let Reach { model, budget, .. } = *reach;
    let (system, dead) = (&reach.system, reach.states.merge(Merge::Difference, alive));
    if reach.end_of(&[]).is_some_and(|start| system.contains(&dead, start)) {
        report(&[], "no ending can be reached from the start".to_owned(), reach, alive, found);
    }

    // Any step over one edge is the same dead end. So walks must lead into a trap that is not yet told of.
    let (all, mut untold, mut fatal) = (reach.rules(|_| true), dead.clone(), Vec::new());
    let (mut told, mut is_open) = (0, all.clone());
    for (is_playable, is_walk) in [(true, false), (true, true), (false, false), (false, true)] {
        let is_of_kind = reach
            .rules(|it| (it.is_playable(model), it.way.to.is_some()) == (is_playable, is_walk));
        while told < MAX_DEAD_ENDS && !dead.is_empty() {
            let is_wanted =
                Vec::from_iter(is_open.iter().zip(&is_of_kind).map(|(one, other)| one & other));
            let way = reach
                .way_through(&is_wanted, (alive, Some(if is_walk { &untold } else { &dead })))?;
            let Some((way, last)) = way.as_ref().and_then(|way| Some((way, way.last()?))) else {
                break;
            };
            let trap = system
                .grow(&system.states(std::slice::from_ref(&last.after)), &all, budget)?
                .states();
            let rule = reach.rule(last);
            let message =
                format!("after {}, {}", rule.words(model), loss(way, &trap, winning, reach));
            fatal.extend(report(way, message, reach, alive, found).then_some(last.rule));
            if is_walk {
                untold = untold.merge(Merge::Difference, &trap);
            }
            let alike = reach
                .space
                .rules
                .iter()
                .map(|it| it.way.offer.is_some() && it.way.offer == rule.way.offer);
            is_open.iter_mut().zip(alike).for_each(|(is_open, is_alike)| *is_open &= !is_alike);
            (is_open[last.rule], told) = (false, told + 1);
        }
    }
    if !dead.is_empty() && found.dead_ends.is_empty() && found.unknowns.is_empty() {
        found.unknowns.push("there is a dead end to which no way was found".into());
    }
    Ok(fatal)
}

/// The first thing on the `winning` way that can no longer be done, once `fatal` has led into `trap`.
fn loss(fatal: &[Step], trap: &States, winning: &[Step], reach: &Reach<'_>) -> String {
    let Reach { model, .. } = *reach;
    let (space, offers) = (&reach.space, &model.offers.all);
    let is_left = reach.system.enabled(trap, &reach.rules(|_| true));
    let left = || {
        space.chosen(&is_left).filter(|it| it.way.offer.is_none() || it.outcome(model).is_some())
    };
    if left().all(|rule| rule.way.offer.is_some_and(|offer| offers[offer].role.is_question())) {
        return "the player can do nothing more".into();
    }
    let is_plain = |clause: &&Clause| {
        let kind =
            space.variables.key(clause.variable).map(|key| model.ledger.accounts[&key].fact.kind);
        [FactKind::VAR, COUNT, FactKind::ENTITY].map(Some).contains(&kind)
    };
    let writes = |rule: &Rule| {
        Vec::from_iter(
            rule.clauses.iter().filter(is_plain).filter_map(|it| Some((it.variable, it.to?))),
        )
    };
    let done = fatal.iter().map(|step| &space.rules[step.rule]);
    let possible = BTreeSet::from_iter(left().chain(done).flat_map(writes));
    let is_lost =
        |step: &Step| writes(&space.rules[step.rule]).iter().any(|write| !possible.contains(write));
    let goal = winning.iter().position(is_lost).unwrap_or(winning.len().saturating_sub(1));
    let Some(lost) = winning.get(goal) else { return "no ending can be reached".into() };

    // If that is out of reach, a door on the way there is to blame.
    let zones = winning[..=goal].iter().map(|step| [Clause::is(ZONE, step.after[ZONE])]);
    let zones = Vec::from_iter(zones);
    let is_reached = reach.system.meets(trap, &Vec::from_iter(zones.iter().map(|it| &it[..])));
    let barred = is_reached.iter().rposition(|it| *it).map_or(0, |last| last + 1);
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
    reach: &Reach<'_>,
    alive: &States,
    found: &mut Exploration,
) -> bool {
    let Reach { model, .. } = *reach;
    // The real number may never be as the way takes it, and the bots would not see the difference.
    if reach.is_assumed(way) {
        found.unknowns.push(UNCOUNTED.into());
        return false;
    }
    let played = Guide::play(way, reach.space, model).and_then(|guide| {
        let (variables, sim) = (&reach.space.variables, &guide.draft.sim);
        let planned = reach.end_of(way).ok_or("the game does not begin")?;
        let middle = variables.point(planned);
        let point = model.atlas.chart(middle.scene).nearest(position(sim), 0.5, |_| true);
        let point = point.map_or(middle, |index| PointId { index, ..middle });
        let mut values = variables.values(&model.ledger.read(sim).0, point, model);
        for (variable, value) in values.iter_mut().enumerate() {
            if variables.key(variable).is_some_and(|key| !guide.is_plain(key)) {
                *value = planned[variable];
            }
        }
        if reach.system.contains(alive, &values) {
            Err("they came to a state that has a way out".to_owned())
        } else {
            Ok(guide.draft)
        }
    });
    let mut draft = match played {
        Ok(draft) => draft,
        Err(why) => {
            found
                .unknowns
                .push(format!("the bots could not play into a likely dead end ({message}): {why}"));

            return false;
        }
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
