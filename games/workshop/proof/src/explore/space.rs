//! The [model](super::model) as rules over numbered variables, which [sets](super::sets) of states can be taken through.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use gw_core::explore::{Errand, HOLD};
use gw_sim::{Digest, HashedMap};

use super::atlas::PointId;
use super::ledger::{Facts, Key};
use super::model::{Lesson, Model, Outcome};
use super::offers::{Need, Role, Way};
use super::sets::rules::{Clause, Test, Values, add_write};
use super::sets::{Keeping, Variable};
use super::{Stop, inert, marks};

/// The variable that says which zone the player is in, and the one that says which scene that is of.
pub(super) const ZONE: usize = 0;
pub(super) const SCENE: usize = 1;
/// The variables from this one on are facts.
pub(super) const FIRST_FACT: usize = 2;

pub(super) const MAX_ZONES: usize = 60_000;

/// One outcome of one lesson, by one way. A lesson that has none has a rule that does nothing.
pub(super) struct Rule {
    pub way: Way,
    /// Which lesson of its offer, and which outcome of that.
    pub outcome: Option<(usize, usize)>,
    pub clauses: Vec<Clause>,
    /// Why nothing is known of what follows it, if that is so.
    pub gap: Option<String>,
}

pub(super) struct Space {
    pub variables: Variables,
    pub rules: Vec<Rule>,
    /// The numbers of the rules that are of one zone, by that. The rest come under `None`.
    by_zone: BTreeMap<Option<u16>, Vec<usize>>,
    /// The numbers of the rules of each way.
    pub ways: Vec<Range<usize>>,
    pub starts: Vec<Values>,
    /// How many values each variable has.
    pub sizes: Vec<u16>,
}

/// What the variables and their values stand for.
pub(super) struct Variables {
    /// Each fact that is asked and can change, with its values. The first of those is the first state's.
    facts: HashedMap<Key, HashedMap<u64, Digest>>,
    /// The middle of each zone.
    pub zones: Vec<PointId>,
    /// The number of each scene's first zone.
    first_zones: Vec<usize>,
}

impl Rule {
    pub fn lesson<'a>(&self, model: &'a Model) -> Option<&'a Lesson> {
        Some(&model.lessons(self.way.offer?)[self.outcome?.0])
    }

    pub fn outcome<'a>(&self, model: &'a Model) -> Option<&'a Outcome> {
        self.lesson(model)?.outcomes.get(self.outcome?.1)
    }

    /// What the player does, in words.
    pub fn words(&self, model: &Model) -> String {
        match (self.way.offer, self.way.to) {
            (Some(offer), _) => model.offers.all[offer].of.words.clone(),
            (None, to) => to
                .map_or_else(String::new, |to| format!("going to {:.0}", model.atlas.point(to).at)),
        }
    }

    pub fn has_mark(&self, model: &Model, mark: Key) -> bool {
        self.outcome(model).is_some_and(|outcome| outcome.marks.contains(&mark))
    }

    /// The marks of the endings that it shows.
    pub fn endings<'a>(&self, model: &'a Model) -> impl Iterator<Item = &'a Key> + use<'a> {
        let marks = self.outcome(model).into_iter().flat_map(|it| &it.marks);
        marks.filter(|mark| model.ledger.accounts[*mark].fact.kind == marks::ENDING)
    }

    pub fn is_assumed(&self, model: &Model) -> bool {
        let is_glance = |offer: usize| model.offers.all[offer].role == Role::Glance;
        self.outcome(model).is_some_and(|it| it.is_assumed)
            && !self.way.offer.is_some_and(is_glance)
    }

    pub fn is_playable(&self, model: &Model) -> bool {
        self.way.offer.is_none_or(|offer| {
            !matches!(model.offers.all[offer].of.errand, Errand::None | Errand::Fall)
        })
    }
}

impl Space {
    pub fn new(model: &Model) -> Result<Self, Stop> {
        let variables = Variables::new(model)?;
        let (mut rules, mut ranges) = (Vec::new(), Vec::new());
        for (scene, ways) in (0..).zip(&model.offers.ways) {
            for way in ways.all() {
                let first = rules.len();
                variables.add_rules(way, scene, model, &mut rules);
                ranges.push(first..rules.len());
            }
        }
        let mut by_zone = BTreeMap::<_, Vec<_>>::new();
        for (number, rule) in rules.iter().enumerate() {
            let zone = rule.way.stand.map(|point| variables.zone(point, model));
            by_zone.entry(zone).or_default().push(number);
        }
        let sizes = [variables.zones.len(), model.atlas.0.len()].into_iter();
        let sizes = sizes.chain(variables.facts.values().map(HashedMap::len)).map(|it| it as u16);
        let (sizes, starts) = (sizes.collect(), variables.starts(model));
        Ok(Self { variables, rules, by_zone, ways: ranges, starts, sizes })
    }

    /// The variables, for a diagram of only those that are `followed`.
    pub fn kept(&self, followed: &BTreeSet<usize>) -> Vec<Variable> {
        let keeping = |variable| match followed.contains(&variable) {
            true if self.variables.is_spread(variable) => Keeping::Spread,
            true => Keeping::Whole,
            false => Keeping::Hidden,
        };
        let sizes = self.sizes.iter().enumerate();
        sizes.map(|(variable, &size)| Variable { size, keeping: keeping(variable) }).collect()
    }

    /// Roughly how much memory its rules take, with the lessons behind them.
    pub fn bytes(&self) -> usize {
        // A lesson, a view and a diagram's rules each hold much the same again.
        const COPIES: usize = 4;
        let own = |rule: &Rule| size_of::<Rule>() + size_of_val(&rule.clauses[..]);
        COPIES * self.rules.iter().map(own).sum::<usize>()
    }

    pub fn chosen<'a>(&'a self, is_chosen: &'a [bool]) -> impl Iterator<Item = &'a Rule> {
        self.rules.iter().zip(is_chosen).filter(|(_, is_chosen)| **is_chosen).map(|(rule, _)| rule)
    }

    /// The numbers of the rules that are of just `zone`, or with `None` of no one zone.
    pub fn rules_of(&self, zone: Option<u16>) -> &[usize] {
        self.by_zone.get(&zone).map_or(&[], Vec::as_slice)
    }
}

impl Variables {
    fn new(model: &Model) -> Result<Self, Stop> {
        let inert = inert::facts(model);
        let accounts = model.ledger.accounts.iter();
        let varying = accounts.filter(|(key, it)| it.varies() && !inert.contains(key));
        let facts = varying
            .map(|(key, it)| (*key, it.values.iter().map(|it| (it.0.into(), it.0)).collect()));
        let mut all = Self { facts: facts.collect(), zones: Vec::new(), first_zones: Vec::new() };
        for (scene, chart) in (0..).zip(model.atlas.0.values()) {
            all.first_zones.push(all.zones.len());
            all.zones.extend(chart.zones.iter().map(|zone| PointId { scene, index: zone.middle }));
        }
        if all.zones.len() > MAX_ZONES { Err(Stop::Zones) } else { Ok(all) }
    }

    pub fn zone(&self, point: PointId, model: &Model) -> u16 {
        (self.first_zones[usize::from(point.scene)] + model.atlas.point(point).zone) as u16
    }

    /// The middle of the zone that the player is in.
    pub fn point(&self, values: &[u16]) -> PointId {
        self.zones[usize::from(values[ZONE])]
    }

    /// That of `variable`, if it is a fact.
    pub fn key(&self, variable: usize) -> Option<Key> {
        Some(*self.facts.get_index(variable.checked_sub(FIRST_FACT)?)?.0)
    }

    pub fn variable(&self, key: Key) -> Option<usize> {
        Some(FIRST_FACT + self.facts.get_index_of(&key)?)
    }

    /// Whether `variable` says where the player is, or what has the player's attention.
    pub fn is_spread(&self, variable: usize) -> bool {
        variable == ZONE || self.key(variable) == Some(HOLD.whole().key())
    }

    /// Each state in which a new game comes to rest.
    fn starts(&self, model: &Model) -> Vec<Values> {
        let start = |it: &Outcome| Some(self.values(&Facts(it.sets.clone()), it.arrival?, model));
        model.openings.iter().filter_map(start).collect()
    }

    /// Those of a player at `point` among `facts`. A value that is not known counts as the first.
    pub fn values(&self, facts: &Facts, point: PointId, model: &Model) -> Values {
        let facts = self.facts.iter().map(|(key, values)| {
            values.get_index_of(&u64::from(model.ledger.value(facts, *key))).unwrap_or(0) as u16
        });
        [self.zone(point, model), point.scene].into_iter().chain(facts).collect()
    }

    pub fn facts(&self, values: &[u16], model: &Model) -> Facts {
        let all = self.facts.iter().zip(&values[FIRST_FACT..]);
        let all = all.map(|((key, known), &value)| (*key, known[usize::from(value)]));
        model.ledger.with(&Facts::default(), all)
    }

    /// What `needs` and `facts` want, unless no state can meet them.
    pub fn clauses<'a>(
        &self,
        needs: impl IntoIterator<Item = &'a Need>,
        facts: &[(Key, Digest)],
        model: &Model,
    ) -> Option<Vec<Clause>> {
        let needs = needs.into_iter().map(|it| (it.key, &it.values[..], it.is_barred));
        let exact = facts.iter().map(|(key, value)| (*key, std::slice::from_ref(value), false));
        let mut tests = BTreeMap::<usize, Test>::new();
        for (key, wanted, is_barred) in needs.chain(exact) {
            let Some((index, _, values)) = self.facts.get_full(&key) else {
                (wanted.contains(&model.ledger.value(&Facts::default(), key)) != is_barred)
                    .then_some(())?;
                continue;
            };
            let mut named =
                wanted.iter().filter_map(|it| Some(values.get_index_of(&u64::from(*it))? as u16));
            let new = if is_barred { Test::is_not(named) } else { Test::Is(named.next()?) };
            let both = match (tests.remove(&index), new) {
                (None, new) => new,
                (Some(Test::Is(value)), other) | (Some(other), Test::Is(value)) => {
                    other.admits(value).then_some(Test::Is(value))?
                }
                (Some(Test::IsNot(some)), Test::IsNot(more)) => {
                    Test::is_not(some.into_iter().chain(more))
                }
            };
            tests.insert(index, both);
        }
        let clause = |(index, test)| Clause { variable: FIRST_FACT + index, test, to: None };
        Some(tests.into_iter().map(clause).collect())
    }

    /// That the player be where `way` of `scene` begins.
    pub fn start_of(&self, way: &Way, scene: u16, model: &Model) -> Clause {
        way.stand.map_or(Clause::is(SCENE, scene), |it| Clause::is(ZONE, self.zone(it, model)))
    }

    /// Where in its scene `lesson` holds, as clauses of which any one will do. `None` is everywhere.
    pub fn extent(&self, lesson: &Lesson, model: &Model) -> Vec<Option<Clause>> {
        if !lesson.guard.is_exact && lesson.guard.areas.is_empty() {
            return vec![None];
        }
        let zones = (0..).zip(&self.zones).filter(|(_, it)| it.scene == lesson.stand.scene);
        let (inside, outside): (Vec<_>, Vec<_>) =
            zones.partition(|(_, it)| lesson.holds_at(**it, &model.atlas));
        if lesson.guard.is_exact || lesson.guard.areas.iter().any(|(_, is_in)| *is_in) {
            inside.into_iter().map(|(zone, _)| Some(Clause::is(ZONE, zone))).collect()
        } else {
            let test = Test::is_not(outside.into_iter().map(|(zone, _)| zone));
            vec![(test != Test::ANY).then_some(Clause { variable: ZONE, test, to: None })]
        }
    }

    fn add_rules(&self, way: &Way, scene: u16, model: &Model, rules: &mut Vec<Rule>) {
        let start = self.start_of(way, scene, model);
        let mut add = |mut clauses: Vec<Clause>, outcome, gap, to: Option<PointId>| {
            to.into_iter().for_each(|to| add_write(&mut clauses, ZONE, self.zone(to, model)));
            if let Some(to) = to.filter(|to| to.scene != scene) {
                add_write(&mut clauses, SCENE, to.scene);
            }
            rules.push(Rule { way: way.clone(), outcome, clauses, gap });
        };
        let Some(offer) = way.offer else {
            let needs = self.clauses(&way.needs, &[], model).into_iter();
            return needs
                .for_each(|it| add([vec![start.clone()], it].concat(), None, None, way.to));
        };
        let is_probe = matches!(model.offers.all[offer].role, Role::Probe(_));
        let lessons = model.lessons(offer).iter().enumerate();
        for (number, lesson) in lessons.filter(|(_, it)| !is_probe || !it.outcomes.is_empty()) {
            let is_here = way
                .stand
                .map_or(lesson.stand.scene == scene, |it| lesson.holds_at(it, &model.atlas));
            let Some(tests) = is_here
                .then(|| {
                    self.clauses(
                        way.needs.iter().chain(&lesson.guard.barred),
                        &lesson.guard.facts,
                        model,
                    )
                })
                .flatten()
            else {
                continue;
            };
            let extent = if way.stand.is_some() { vec![None] } else { self.extent(lesson, model) };
            for place in extent {
                let place = Vec::from_iter(place.into_iter().chain([start.clone()]));
                if lesson.outcomes.is_empty() {
                    add([&place[..], &tests].concat(), Some((number, 0)), None, None);
                }
                for (index, outcome) in lesson.outcomes.iter().enumerate() {
                    let (mut clauses, gap) = ([&place[..], &tests].concat(), model.gap(outcome));
                    let sets = outcome.sets.iter().filter(|_| gap.is_none());
                    sets.filter_map(|&set| self.number(set))
                        .for_each(|(variable, to)| add_write(&mut clauses, variable, to));
                    let to = outcome.arrival.or(way.to).filter(|_| gap.is_none());
                    add(clauses, Some((number, index)), gap, to);
                }
            }
        }
    }

    /// The numbers of a fact and its value.
    fn number(&self, (key, value): (Key, Digest)) -> Option<(usize, u16)> {
        let (index, _, values) = self.facts.get_full(&key)?;
        Some((FIRST_FACT + index, values.get_index_of(&u64::from(value))? as u16))
    }
}
