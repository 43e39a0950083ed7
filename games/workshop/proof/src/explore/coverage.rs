//! Finding the states that play may reach, and in which no lesson says what a move does.

use std::collections::{BTreeMap, BTreeSet};

use gw_core::explore::COUNT;
use gw_sim::{Digest, FactKind};

use super::model::Model;
use super::offers::Way;
use super::sets::Pairs;
use super::sets::rules::{Clause, Values};
use super::space::{FIRST_FACT, SCENE, Space, ZONE};
use super::trial::Request;
use super::views::Views;
use super::{Budget, Stop, holes};
use crate::verify::in_parallel;

/// How many states are found for one move at a time, and more as it has more lessons.
const MIN_SAMPLES: usize = 512;
/// A number that has this many values may be a count of things that are each done once.
const TALLY_VALUES: u16 = 3;

pub(super) struct Coverage<'a> {
    space: &'a Space,
    pairs: &'a Pairs,
    views: Views<'a>,
    /// What changes along with each number that may be a tally.
    tallies: BTreeMap<usize, BTreeSet<usize>>,
    /// The ways of each offer, with what those want.
    ways: BTreeMap<usize, Vec<(Way, Vec<Clause>)>>,
}

/// A case that no lesson of an offer covers.
struct Hole {
    tests: Vec<Clause>,
    /// Among the offer's.
    way: usize,
    /// It shares this with those that one trial would do for.
    mark: Digest,
}

/// What one offer lacks.
struct Lack {
    offer: usize,
    holes: Vec<Hole>,
    /// The variables that can tell which of those play may reach.
    variables: BTreeSet<usize>,
    /// The tallies that it changes.
    tallies: Vec<usize>,
}

impl<'a> Coverage<'a> {
    pub fn new(model: &Model, space: &'a Space, pairs: &'a Pairs, is_possible: &[bool]) -> Self {
        let (variables, mut all) = (&space.variables, BTreeMap::<_, Vec<_>>::new());
        for (scene, ways) in (0..).zip(&model.offers.ways) {
            for (offer, way) in ways.all().filter_map(|way| Some((way.offer?, way))) {
                let Some(mut wanted) = variables.clauses(&way.needs, &[], model) else { continue };
                wanted.insert(0, variables.start_of(way, scene, model));
                all.entry(offer).or_default().push((way.clone(), wanted));
            }
        }
        let views = Views::new(model, space, is_possible);
        let is_tally = |&variable: &usize| {
            let fact = variables.key(variable).map(|key| &model.ledger.accounts[&key].fact);
            space.sizes[variable] >= TALLY_VALUES
                && fact.is_some_and(|it| [FactKind::VAR, FactKind::PROP, COUNT].contains(&it.kind))
        };
        let tallies = (0..space.sizes.len()).filter(is_tally).map(|it| (it, views.tally(it)));
        Self { space, pairs, tallies: tallies.collect(), views, ways: all }
    }

    /// Some trials that would each teach something.
    pub fn missing(mut self, model: &Model, budget: &Budget<'_>) -> Result<Vec<Request>, Stop> {
        let offers = Vec::from_iter(self.ways.keys().copied());
        let mut lacks = in_parallel(&offers, None, |&offer| self.lack(offer, model));
        lacks.retain(|lack| !lack.holes.is_empty());

        let tallies = BTreeSet::from_iter(lacks.iter().flat_map(|lack| &lack.tallies));
        self.views.make(tallies.into_iter().map(|it| &self.tallies[it]).collect(), budget)?;
        self.views.make(lacks.iter().map(|lack| &lack.variables).collect(), budget)?;
        Ok(in_parallel(&lacks, None, |lack| self.requests(lack, model)).concat())
    }

    fn lack(&self, offer: usize, model: &Model) -> Lack {
        let (variables, ways) = (&self.space.variables, &self.ways[&offer]);
        let is_anywhere = ways.iter().any(|(way, _)| way.stand.is_none());
        let (mut guards, mut written) = (Vec::new(), BTreeSet::new());
        for lesson in model.lessons(offer) {
            let Some(mut guard) =
                variables.clauses(&lesson.guard.barred, &lesson.guard.facts, model)
            else {
                continue;
            };
            guard.extend(is_anywhere.then(|| Clause::is(SCENE, lesson.stand.scene)));
            for place in if is_anywhere { variables.extent(lesson, model) } else { vec![None] } {
                guards.push((lesson, Vec::from_iter(guard.iter().cloned().chain(place))));
            }
            let sets = lesson.outcomes.iter().flat_map(|it| &it.sets);
            written.extend(sets.filter_map(|(key, _)| variables.variable(*key)));
        }

        let tested = BTreeSet::from_iter(guards.iter().flat_map(|it| &it.1).map(|it| it.variable));
        let mut lack =
            Lack { offer, holes: Vec::new(), variables: BTreeSet::new(), tallies: Vec::new() };
        for (number, (way, wanted)) in ways.iter().enumerate() {
            let holds = |it: &usize| {
                way.stand.is_none_or(|stand| guards[*it].0.holds_at(stand, &model.atlas))
            };
            let alive = Vec::from_iter((0..guards.len()).filter(holds));
            let (own, mark) =
                (Vec::from_iter(alive.iter().map(|&it| &guards[it].1[..])), Digest::of(&alive));
            for hole in holes::find(&own, wanted, self.pairs) {
                let asked = Vec::from_iter(hole.iter().filter(|it| tested.contains(&it.variable)));
                let mark = Digest::of((asked, mark));
                lack.variables.extend(hole.iter().map(|it| it.variable));
                lack.holes.push(Hole { tests: hole, way: number, mark });
            }
        }
        let is_placed = guards.iter().any(|(it, _)| !it.guard.areas.is_empty());
        lack.variables.retain(|&it| !variables.is_spread(it) || it == ZONE && is_placed);
        if guards.is_empty() {
            lack.variables.clear();
        }
        lack.tallies
            .extend(written.intersection(&tested).filter(|it| self.tallies.contains_key(it)));
        lack
    }

    fn requests(
        &self,
        Lack { offer, holes, variables: viewed, tallies }: &Lack,
        model: &Model,
    ) -> Vec<Request> {
        let cases = Vec::from_iter(holes.iter().map(|it| &it.tests[..]));
        let mut is_met = self.views.meets(viewed, &cases);
        for tally in tallies {
            let is_counted = self.views.meets(&self.tallies[tally], &cases);
            is_met
                .iter_mut()
                .zip(is_counted)
                .for_each(|(is_met, is_counted)| *is_met &= is_counted);
        }
        let (mut marks, most) = (BTreeSet::new(), MIN_SAMPLES + model.lessons(*offer).len() / 4);
        let holes =
            holes.iter().zip(is_met).filter(|(hole, is_met)| *is_met && marks.insert(hole.mark));
        let holes = Vec::from_iter(holes.map(|(hole, _)| hole).take(most));
        let examples =
            self.views.examples(viewed, &Vec::from_iter(holes.iter().map(|it| &it.tests[..])));
        let request = |(Hole { tests, way, .. }, example): (&Hole, Option<Values>)| {
            let (way, variables, example) =
                (&self.ways[offer][*way].0, &self.space.variables, example?);
            let liked = Vec::from_iter(viewed.range(FIRST_FACT..).map(|&it| (it, example[it])));
            let values = self.pairs.complete(tests, &liked)?;
            let (facts, stand) =
                (variables.facts(&values, model), way.stand.unwrap_or(variables.point(&values)));
            Some(Request { offer: *offer, facts, stand, to: way.to })
        };
        holes.into_iter().zip(examples).filter_map(request).collect()
    }
}
