//! What a complete search says of the game.

use std::collections::BTreeSet;

use gw_core::explore::{LINE, dialogue_lines};
use gw_core::{Item, Quest, Timeline};
use gw_sim::{FactRef, Name};
use serde_json::json;

use super::endings::Ending;
use super::guide::{Guide, wait_a_while};
use super::ledger::Key;
use super::model::Model;
use super::paths::Step;
use super::reach::{Halt, Reach};
use super::report::{Exploration, FoundTour, Unreached};
use super::sets::Merge;
use super::{Stop, alive, dead_ends, graph, marks};
use crate::verify::in_parallel;

pub(super) const UNCOUNTED: &str = "an ending depends on a number that has too many values";
/// The orders of only so many cutscenes are compared.
const MAX_ORDERED: usize = 64;
/// How many more ways to an ending the bots try, when they cannot play the first.
const MAX_OTHER_WAYS: usize = 8;

pub(super) fn judge(first: &Reach<'_>, found: &mut Exploration) -> Result<(), Stop> {
    let model = first.model;
    // With a kit that it cannot model, any state may have a way out that the search does not know.
    let is_modelled = found.unknowns.is_empty();
    let ((gaps, alive), closer) = first.insist(|reach| {
        let is_asked = is_modelled && !first.budget.tours_cutscenes;
        let alive = is_asked.then(|| alive::find(reach)).transpose()?;
        Ok((gaps(reach)?, alive))
    })?;
    let reach = closer.as_ref().unwrap_or(first);
    found.states = Some(reach.states.count());
    found.is_exact = reach.is_exact();
    found.unknowns.extend(gaps);
    let shown = shown(reach.fired().filter_map(|rule| rule.outcome(model)).chain(&model.openings));
    if found.unknowns.is_empty() {
        found.unreached = unreached(&shown, model);
    }
    if reach.budget.tours_cutscenes {
        return tour_cutscenes(reach, &shown, found);
    }

    let winning = tour_endings(reach, &shown, found)?;
    let mut fatal = Vec::new();
    if let Some(alive) = alive {
        let ask = |closer: &Reach<'_>| {
            let own =
                (closer.followed != reach.followed).then(|| alive::find(closer)).transpose()?;
            let ((alive, is_known), mut all) = (own.as_ref().unwrap_or(&alive), found.clone());
            all.unknowns.extend((!is_known).then(|| UNCOUNTED.into()));
            Ok((dead_ends::find(closer, alive, &winning, &mut all)?, all))
        };
        ((fatal, *found), _) = reach.insist(ask)?;
    }
    if reach.is_exact() {
        found.either_order = either_order(reach, &shown)?;
    }
    found.graph = Some(graph::draw(reach, model, &shown, &fatal));
    Ok(())
}

/// Each reason why what follows some move is not known.
fn gaps(reach: &Reach<'_>) -> Result<BTreeSet<String>, Halt> {
    let mut all = BTreeSet::from_iter(reach.fired().filter_map(|rule| rule.gap.clone()));
    for gap in all.clone() {
        // This has doubts unless play can really come to it.
        let is_its = reach.rules(|rule| rule.gap.as_ref() == Some(&gap));
        let way = reach.way_through(&is_its, (&reach.states, None))?.unwrap_or_default();
        all.extend(reach.is_assumed(&way).then(|| UNCOUNTED.into()));
    }
    all.extend(reach.model.openings.iter().filter_map(|it| reach.model.gap(it)));
    Ok(all)
}

/// Finds a tour to each ending that is `shown`, and gives the way to the first.
fn tour_endings(
    reach: &Reach<'_>,
    shown: &BTreeSet<Key>,
    found: &mut Exploration,
) -> Result<Vec<Step>, Stop> {
    let endings = Ending::all(&reach.model.game).iter();
    let endings =
        Vec::from_iter(endings.filter(|it| shown.contains(&marks::ENDING.of(&it.name).key())));
    let wins = in_parallel(&endings, None, |ending| Ok(reach.insist(|it| win(ending, it))?.0));
    let (mut first_way, has_no_gap) = (None, found.unknowns.is_empty());
    for (number, (ending, win)) in (1..).zip(endings.iter().zip(wins)) {
        let Some((way, tour)) = win? else {
            let unreached = Unreached { kind: "ending", id: ending.name.to_string() };
            found.unreached.extend(has_no_gap.then_some(unreached));
            continue;
        };
        let is_assumed = reach.is_assumed(&way);
        first_way.get_or_insert(way);
        match tour {
            Ok(mut tour) => {
                // Two names may differ only in letters that no file's name has.
                if found.wins.iter().any(|(_, it)| it.name == tour.name) {
                    tour.name += &format!("_{number}");
                }
                found.wins.push((ending.name.clone(), tour));
            }
            Err(why) => {
                found.unknowns.push(format!(
                    "the bots could not play to the ending `{}`: {why}",
                    ending.name
                ));
                found.unknowns.extend(is_assumed.then(|| UNCOUNTED.into()));
            }
        }
    }
    Ok(first_way.unwrap_or_default())
}

fn shown<'a>(outcomes: impl Iterator<Item = &'a super::model::Outcome>) -> BTreeSet<Key> {
    outcomes.flat_map(|outcome| &outcome.marks).copied().collect()
}

fn way_to_mark(mark: Key, reach: &Reach<'_>) -> Result<Option<Vec<Step>>, Halt> {
    let Reach { model, .. } = *reach;
    reach.way_through(&reach.rules(|rule| rule.has_mark(model, mark)), (&reach.states, None))
}

type Win = (Vec<Step>, Result<FoundTour, String>);

/// A way to `ending` if there is one, and the tour that bots made of it.
/// If they cannot, as when it takes a race that
/// they lose, they try ways that end in other moves.
fn win(ending: &Ending, reach: &Reach<'_>) -> Result<Option<Win>, Halt> {
    let Reach { model, budget, .. } = *reach;
    let mark = marks::ENDING.of(&ending.name).key();
    if reach.fired().all(|rule| !rule.has_mark(model, mark)) {
        return Ok(None);
    }
    let mut way = way_to_mark(mark, reach)?.unwrap_or_default();
    way.pop();
    let tour = tour_to(ending, &way, reach, model);
    if tour.is_ok() {
        return Ok(Some((way, tour)));
    }

    let asks = reach.rules(|rule| rule.has_mark(model, mark));
    let won = reach.system.sources(&reach.states, &asks, None, budget)?;
    let not_yet = reach.states.merge(Merge::Difference, &won);
    let last_move = |way: &[Step]| way.last().map(|step| reach.rule(step).way.offer);
    let mut failed = Vec::from_iter(last_move(&way));
    for _ in 0..MAX_OTHER_WAYS {
        let others = reach.rules(|it| it.is_playable(model) && !failed.contains(&it.way.offer));
        let Some(other) = reach.way_through(&others, (&not_yet, Some(&won)))? else { break };
        match tour_to(ending, &other, reach, model) {
            Ok(tour) => return Ok(Some((other, Ok(tour)))),
            Err(_) => failed.extend(last_move(&other)),
        }
    }
    Ok(Some((way, tour)))
}

fn tour_to(
    ending: &Ending,
    way: &[Step],
    reach: &Reach<'_>,
    model: &Model,
) -> Result<FoundTour, String> {
    let Guide { mut draft, .. } = Guide::play(way, reach.space, model)?;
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
fn either_order(reach: &Reach<'_>, shown: &BTreeSet<Key>) -> Result<Vec<[Name; 2]>, Stop> {
    let Reach { model, budget, .. } = *reach;
    let cutscenes = model.game.all::<Timeline>().filter(|(_, it)| it.is_cutscene());
    let cutscenes =
        cutscenes.map(|(id, _)| (marks::TIMELINE.of(id.name()).key(), id.name().clone()));
    let cutscenes =
        Vec::from_iter(cutscenes.filter(|(mark, _)| shown.contains(mark)).take(MAX_ORDERED));
    let mut growth = reach.system.grow(
        &reach.system.states(&reach.space.starts),
        &reach.rules(|_| true),
        budget,
    )?;
    let (space, begins_one) =
        (&reach.space, reach.rules(|rule| cutscenes.iter().any(|it| rule.has_mark(model, it.0))));
    let later = cutscenes.iter().map(|(mark, _)| {
        let after = growth.after(
            &reach.rules(|rule| rule.has_mark(model, *mark)),
            &reach.system,
            budget,
        )?;
        let is_enabled = reach.system.enabled(&after, &begins_one);
        Ok(self::shown(space.chosen(&is_enabled).filter_map(|rule| rule.outcome(model))))
    });
    let later = later.collect::<Result<Vec<_>, Stop>>()?;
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
fn tour_cutscenes(
    reach: &Reach<'_>,
    shown: &BTreeSet<Key>,
    found: &mut Exploration,
) -> Result<(), Stop> {
    let Reach { model, .. } = *reach;
    let mut played = self::shown(model.openings.iter().take(1));
    let mut ways = vec![("the opening".to_owned(), Vec::new())];
    for (id, timeline) in model.game.all::<Timeline>().filter(|(_, it)| it.is_cutscene()) {
        for step in timeline.steps() {
            let mark = marks::TIMELINE_STEP.of(id.name()).part(step.id).key();
            if !shown.contains(&mark) || played.contains(&mark) {
                continue;
            }
            let (Some(way), _) = reach.insist(|it| way_to_mark(mark, it))? else { continue };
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
        Guide::play(way, reach.space, model).map(|guide| guide.draft.steps)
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
    Ok(())
}
