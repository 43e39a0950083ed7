//! What a complete search says of the game.

use std::collections::BTreeSet;

use gw_core::explore::{LINE, dialogue_lines};
use gw_core::{Item, Quest, Timeline};
use gw_sim::{FactRef, Name};
use serde_json::json;

use super::diagram::{Firing, Merge};
use super::endings::Ending;
use super::guide::{Guide, wait_a_while};
use super::ledger::Key;
use super::model::Model;
use super::report::{Exploration, FoundTour, Unreached};
use super::search::{Reach, Step};
use super::{Budget, Stop, dead_ends, graph, marks};
use crate::verify::in_parallel;

/// The orders of only so many cutscenes are compared.
const MAX_ORDERED: usize = 64;
/// How many more ways to an ending the bots try, when they cannot play the first.
const MAX_OTHER_WAYS: usize = 8;

pub(super) fn judge(
    reach: &Reach,
    model: &Model,
    budget: &Budget<'_>,
    found: &mut Exploration,
) -> Result<(), Stop> {
    found.states = Some(reach.states.count());
    // With a kit that it cannot model, any state may have a way out that the search does not know.
    let is_modelled = found.unknowns.is_empty();
    let gaps = reach
        .fired()
        .filter_map(|rule| rule.gap.clone())
        .chain(model.openings.iter().filter_map(|it| model.gap(it)));
    found.unknowns.extend(BTreeSet::from_iter(gaps));
    let shown = shown(reach.fired().filter_map(|rule| rule.outcome(model)).chain(&model.openings));
    if found.unknowns.is_empty() {
        found.unreached = unreached(&shown, model);
    }
    if budget.tours_cutscenes {
        tour_cutscenes(reach, model, &shown, found);
        return Ok(());
    }

    let endings = Vec::from_iter(
        Ending::all(&model.game)
            .iter()
            .filter(|it| shown.contains(&marks::ENDING.of(&it.name).key())),
    );
    let wins = in_parallel(&endings, None, |ending| win(ending, reach, model));
    let first_way = wins.iter().map(|(way, _)| way.clone()).next().unwrap_or_default();
    for (number, (ending, (_, tour))) in (1..).zip(endings.iter().zip(wins)) {
        match tour {
            Ok(mut tour) => {
                // Two names may differ only in letters that no file's name has.
                tour.name += &found
                    .wins
                    .iter()
                    .find(|(_, it)| it.name == tour.name)
                    .map_or(String::new(), |_| format!("_{number}"));
                found.wins.push((ending.name.clone(), tour));
            }
            Err(why) => found
                .unknowns
                .push(format!("the bots could not play to the ending `{}`: {why}", ending.name)),
        }
    }
    let fatal = if is_modelled {
        dead_ends::find(reach, model, &first_way, budget, found)?
    } else {
        Vec::new()
    };
    found.either_order = either_order(reach, model, &shown, budget)?;
    found.graph = Some(graph::draw(reach, model, &shown, &fatal));
    Ok(())
}

fn shown<'a>(outcomes: impl Iterator<Item = &'a super::model::Outcome>) -> BTreeSet<Key> {
    outcomes.flat_map(|outcome| &outcome.marks).copied().collect()
}

fn way_to_mark(mark: Key, reach: &Reach, model: &Model) -> Option<Vec<Step>> {
    reach.way_through(&reach.rules(|rule| rule.has_mark(model, mark)), (&reach.states, None), model)
}

/// A way to `ending`, and the tour that bots made of it. If they cannot, as when it takes a race that
/// they lose, they try ways that end in other moves.
fn win(ending: &Ending, reach: &Reach, model: &Model) -> (Vec<Step>, Result<FoundTour, String>) {
    let mark = marks::ENDING.of(&ending.name).key();
    let mut way = way_to_mark(mark, reach, model).unwrap_or_default();
    way.pop();
    let tour = tour_to(ending, &way, reach, model);
    if tour.is_ok() {
        return (way, tour);
    }

    let (space, asks) = (&reach.space, reach.rules(|rule| rule.has_mark(model, mark)));
    let won = reach.states.sources(None, space, &mut Firing::new(&space.relations, &asks));
    let not_yet = reach.states.merge(Merge::Difference, &won);
    let last_move = |way: &[Step]| way.last().map(|step| space.rules[step.rule].way.offer);
    let mut failed = Vec::from_iter(last_move(&way));
    for _ in 0..MAX_OTHER_WAYS {
        let others = reach.rules(|it| it.is_playable(model) && !failed.contains(&it.way.offer));
        let Some(other) = reach.way_through(&others, (&not_yet, Some(&won)), model) else { break };
        match tour_to(ending, &other, reach, model) {
            Ok(tour) => return (other, Ok(tour)),
            Err(_) => failed.extend(last_move(&other)),
        }
    }
    (way, tour)
}

fn tour_to(
    ending: &Ending,
    way: &[Step],
    reach: &Reach,
    model: &Model,
) -> Result<FoundTour, String> {
    let Guide { mut draft, .. } = Guide::play(way, reach, model)?;
    wait_a_while(&mut draft, |sim| ending.holds(&model.game, sim.state()))?;
    if !ending.holds(&model.game, draft.sim.state()) {
        return Err("its condition was false at the way's end".into());
    }
    draft.steps.push(json!({ "expect": ending.written }));
    let name = &ending.name;
    Ok(FoundTour::new(&format!("win_{name}"), &format!("the ending `{name}`"), draft.steps))
}

fn unreached(shown: &BTreeSet<Key>, model: &Model) -> Vec<Unreached> {
    let (game, mut all) = (&model.game, Vec::new());
    let mut check = |kind, mark: FactRef<'_>| {
        let id =
            Vec::from_iter([mark.id, mark.part].into_iter().flatten().map(Name::as_str)).join("/");
        all.extend((!shown.contains(&mark.key())).then_some(Unreached { kind, id }));
    };
    Ending::all(game).iter().for_each(|ending| check("ending", marks::ENDING.of(&ending.name)));
    for (id, timeline) in game.all::<Timeline>() {
        // One that is only called has no run of its own.
        let is_begun = timeline
            .steps()
            .any(|step| shown.contains(&marks::TIMELINE_STEP.of(id.name()).part(step.id).key()));
        if !is_begun && timeline.is_cutscene() {
            check("cutscene", marks::TIMELINE.of(id.name()));
            continue;
        }
        let lines = timeline.steps().filter(|step| ["say", "ask"].contains(&step.kind));
        lines.for_each(|step| check("line", marks::TIMELINE_STEP.of(id.name()).part(step.id)));
    }
    dialogue_lines(game).for_each(|(id, line)| check("line", LINE.of(&id).part(line)));
    for (id, quest) in game.all::<Quest>() {
        quest
            .stages()
            .iter()
            .for_each(|stage| check("stage", marks::STAGE.of(id.name()).part(&stage.id)));
    }
    game.all::<Item>().for_each(|(id, _)| check("item", marks::ITEM.of(id.name())));
    all
}

/// If a cutscene cannot follow itself, then whatever it can follow can come before its only playing.
fn either_order(
    reach: &Reach,
    model: &Model,
    shown: &BTreeSet<Key>,
    budget: &Budget<'_>,
) -> Result<Vec<[Name; 2]>, Stop> {
    let (space, is_allowed) = (&reach.space, vec![true; reach.space.rules.len()]);
    let cutscenes = model.game.all::<Timeline>().filter(|(_, it)| it.is_cutscene());
    let cutscenes =
        cutscenes.map(|(id, _)| (marks::TIMELINE.of(id.name()).key(), id.name().clone()));
    let cutscenes =
        Vec::from_iter(cutscenes.filter(|(mark, _)| shown.contains(mark)).take(MAX_ORDERED));
    let later = in_parallel(&cutscenes, None, |(mark, _)| {
        let starts = reach.rules(|rule| rule.has_mark(model, *mark));
        let mut after = reach.states.successors(space, &mut Firing::new(&space.relations, &starts));
        let mut firing = Firing::new(&space.relations, &is_allowed);
        after.grow(space, &mut firing, None, budget)?;
        let fired = space.rules.iter().zip(firing.has_fired).filter(|(_, has_fired)| *has_fired);
        Ok(self::shown(fired.filter_map(|(rule, _)| rule.outcome(model))))
    });
    let later = later.into_iter().collect::<Result<Vec<_>, Stop>>()?;
    let once = Vec::from_iter(
        cutscenes.iter().zip(&later).filter(|((mark, _), later)| !later.contains(mark)),
    );
    let pairs = once
        .iter()
        .enumerate()
        .flat_map(|(index, one)| once[index + 1..].iter().map(move |other| (one, other)));
    let either =
        pairs.filter(|(one, other)| one.1.contains(&other.0.0) && other.1.contains(&one.0.0));
    Ok(either.map(|(one, other)| [one.0.1.clone(), other.0.1.clone()]).collect())
}

/// Finds tours that between them begin every step of every cutscene that play can come to.
fn tour_cutscenes(reach: &Reach, model: &Model, shown: &BTreeSet<Key>, found: &mut Exploration) {
    let mut played = self::shown(model.openings.iter().take(1));
    let mut ways = vec![("the opening".to_owned(), Vec::new())];
    for (id, timeline) in model.game.all::<Timeline>().filter(|(_, it)| it.is_cutscene()) {
        for step in timeline.steps() {
            let mark = marks::TIMELINE_STEP.of(id.name()).part(step.id).key();
            let Some(way) = (shown.contains(&mark) && !played.contains(&mark))
                .then(|| way_to_mark(mark, reach, model))
                .flatten()
            else {
                continue;
            };
            played.extend(self::shown(
                way.iter().filter_map(|step| reach.space.rules[step.rule].outcome(model)),
            ));
            ways.retain(|(_, shorter): &(_, Vec<Step>)| {
                !way.iter()
                    .map(|it| it.rule)
                    .take(shorter.len())
                    .eq(shorter.iter().map(|it| it.rule))
            });
            ways.push((format!("{id}/{}", step.id), way));
        }
    }
    let tours = in_parallel(&ways, None, |(_, way)| {
        Guide::play(way, reach, model).map(|guide| guide.draft.steps)
    });
    for (number, ((goal, _), steps)) in (1..).zip(ways.iter().zip(tours)) {
        match steps {
            Ok(steps) => found.cutscene_tours.push(FoundTour::new(
                &format!("explored_{number}"),
                &format!("a way to {goal}"),
                steps,
            )),
            Err(why) => found.unknowns.push(format!("the bots could not play to {goal}: {why}")),
        }
    }
}
