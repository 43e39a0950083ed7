//! The [model](super::model) as rules over zones and levels, which sets of states can be taken through.

use std::collections::BTreeMap;

use gw_core::explore::{Errand, HOLD};
use gw_sim::{Digest, HashedMap};

use super::atlas::PointId;
use super::ledger::{Facts, Key};
use super::model::{Lesson, Model, Outcome};
use super::offers::{Need, Role, Way};
use super::relation::{Clause, Relation, Relations, Test};

/// One outcome of one lesson, by one way.
pub(super) struct Rule {
    pub way: Way,
    /// Which lesson of its offer, and which outcome of that.
    outcome: Option<(usize, usize)>,
    pub clauses: Vec<Clause>,
    /// Why nothing is known of what follows it, if that is so.
    pub gap: Option<String>,
}

/// Some rules that lead from one zone to one zone.
#[derive(Clone, Copy)]
pub(super) struct Link {
    pub relation: Relation,
    pub to: usize,
    /// Whether they lead nowhere new.
    pub is_idle: bool,
    /// Whether they change no fact.
    pub is_walk: bool,
    /// Whether they can be made in a wider zone of the scene too, and so can [wait](super::agenda).
    pub waits: bool,
}

pub(super) struct Space {
    /// The fact of each level, with its values. The first of those is the first state's.
    pub levels: HashedMap<Key, Vec<Digest>>,
    /// The middle of each zone.
    pub zones: Vec<PointId>,
    /// How many points each has.
    pub sizes: Vec<usize>,
    /// The number of each scene's first zone.
    first_zones: Vec<usize>,
    pub rules: Vec<Rule>,
    pub relations: Relations,
    /// Those from each zone.
    pub links: Vec<Vec<Link>>,
}

impl Rule {
    pub fn lesson<'a>(&self, model: &'a Model) -> Option<&'a Lesson> {
        Some(&model.lessons(self.way.offer?)[self.outcome?.0])
    }

    pub fn outcome<'a>(&self, model: &'a Model) -> Option<&'a Outcome> {
        Some(&self.lesson(model)?.outcomes[self.outcome?.1])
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

    pub fn is_assumed(&self, model: &Model) -> bool {
        let is_glance = |offer: usize| model.offers.all[offer].role == Role::Glance;
        self.outcome(model).is_some_and(|it| it.is_assumed)
            && !self.way.offer.is_some_and(is_glance)
    }

    pub fn is_playable(&self, model: &Model) -> bool {
        !self.is_assumed(model)
            && self.way.offer.is_none_or(|offer| {
                !matches!(model.offers.all[offer].of.errand, Errand::None | Errand::Fall)
            })
    }

    pub fn apply(&self, values: &[u16]) -> Vec<u16> {
        let mut after = values.to_vec();
        self.clauses.iter().for_each(|it| {
            after[usize::from(it.level)] = it.to.unwrap_or(values[usize::from(it.level)])
        });
        after
    }
}

impl Space {
    pub fn new(model: &Model) -> Self {
        let mut space = Self {
            levels: super::order::levels(model),
            zones: Vec::new(),
            sizes: Vec::new(),
            first_zones: Vec::new(),
            rules: Vec::new(),
            relations: Relations::default(),
            links: Vec::new(),
        };
        for (scene, chart) in (0..).zip(model.atlas.0.values()) {
            space.first_zones.push(space.zones.len());
            space
                .zones
                .extend(chart.zones.iter().map(|zone| PointId { scene, index: zone.middle }));
            space.sizes.extend(chart.zones.iter().map(|zone| zone.size));
        }
        let mut trees = BTreeMap::new();
        for (ways, chart) in model.offers.ways.iter().zip(model.atlas.0.values()) {
            let widest = chart.zones.iter().map(|zone| zone.size).max();
            let anywhere =
                Vec::from_iter(ways.anywhere.iter().flat_map(|way| space.add_rules(way, model)));
            for own in &ways.by_zone {
                let own = Vec::from_iter(own.iter().flat_map(|way| space.add_rules(way, model)));
                let is_widest = Some(space.sizes[space.links.len()]) == widest;
                let rules = own.iter().chain(&anywhere).copied();
                let links = space.links_of(rules, is_widest, model, &mut trees);
                space.links.push(links);
            }
        }
        space
    }

    pub fn zone(&self, point: PointId, model: &Model) -> usize {
        self.first_zones[usize::from(point.scene)] + model.atlas.point(point).zone
    }

    /// Each state in which a new game comes to rest, with its zone.
    pub fn starts(&self, model: &Model) -> Vec<(usize, Vec<u16>)> {
        let start = |opening: &Outcome| {
            Some((
                self.zone(opening.arrival?, model),
                self.values(&Facts(opening.sets.clone()), model),
            ))
        };
        model.openings.iter().filter_map(start).collect()
    }

    /// The value of each level among `facts`. One that the level does not have counts as its first.
    pub fn values(&self, facts: &Facts, model: &Model) -> Vec<u16> {
        let levels = self.levels.iter().map(|(key, values)| {
            values.iter().position(|it| *it == model.ledger.value(facts, *key))
        });
        levels.map(|value| value.unwrap_or(0) as u16).collect()
    }

    pub fn facts(&self, values: &[u16], model: &Model) -> Facts {
        let all = self
            .levels
            .iter()
            .zip(values)
            .map(|((key, known), &value)| (*key, known[usize::from(value)]));
        model.ledger.with(&Facts::default(), all)
    }

    /// What `needs` and `facts` want of the levels, unless no state can meet them.
    pub fn clauses(
        &self,
        needs: &[Need],
        facts: &[(Key, Digest)],
        model: &Model,
    ) -> Option<Vec<Clause>> {
        let exact = facts.iter().map(|(key, value)| (*key, std::slice::from_ref(value), false));
        let mut tests = BTreeMap::<u16, Test>::new();
        for (key, wanted, is_barred) in
            needs.iter().map(|it| (it.key, &it.values[..], it.is_barred)).chain(exact)
        {
            let Some((level, _, values)) = self.levels.get_full(&key) else {
                (wanted.contains(&model.ledger.value(&Facts::default(), key)) != is_barred)
                    .then_some(())?;
                continue;
            };
            let mut named = wanted
                .iter()
                .filter_map(|it| Some(values.iter().position(|value| value == it)? as u16));
            let new =
                if is_barred { Test::IsNot(named.collect()) } else { Test::Is(named.next()?) };
            let both = match (tests.remove(&(level as u16)), new) {
                (None, new) => new,
                (Some(Test::Is(value)), other) | (Some(other), Test::Is(value)) => {
                    other.admits(value).then_some(Test::Is(value))?
                }
                (Some(Test::IsNot(some)), Test::IsNot(more)) => Test::IsNot([some, more].concat()),
            };
            tests.insert(level as u16, both);
        }
        Some(tests.into_iter().map(|(level, test)| Clause { level, test, to: None }).collect())
    }

    /// Adds the rules of `way`, and gives their numbers.
    fn add_rules(&mut self, way: &Way, model: &Model) -> std::ops::Range<usize> {
        let first = self.rules.len();
        let Some(offer) = way.offer else {
            let clauses = self.clauses(&way.needs, &[], model);
            self.rules.extend(clauses.map(|clauses| Rule {
                way: way.clone(),
                outcome: None,
                clauses,
                gap: None,
            }));
            return first..self.rules.len();
        };
        for (number, lesson) in model.lessons(offer).iter().enumerate() {
            let is_here = !lesson.outcomes.is_empty()
                && way.stand.is_none_or(|stand| lesson.holds_at(stand, &model.atlas));
            let Some(tests) =
                is_here.then(|| self.clauses(&way.needs, &lesson.guard.facts, model)).flatten()
            else {
                continue;
            };
            for (index, outcome) in lesson.outcomes.iter().enumerate() {
                let (mut clauses, gap) = (tests.clone(), model.gap(outcome));
                outcome
                    .sets
                    .iter()
                    .filter(|_| gap.is_none())
                    .for_each(|&set| _ = self.add_write(&mut clauses, set));
                self.rules.push(Rule {
                    way: way.clone(),
                    outcome: Some((number, index)),
                    clauses,
                    gap,
                });
            }
        }
        first..self.rules.len()
    }

    fn add_write(&self, clauses: &mut Vec<Clause>, (key, value): (Key, Digest)) -> Option<()> {
        let (level, _, values) = self.levels.get_full(&key)?;
        let (level, to) = (level as u16, values.iter().position(|it| *it == value)? as u16);
        match clauses.binary_search_by_key(&level, |clause| clause.level) {
            Ok(index) => clauses[index].to = (clauses[index].test != Test::Is(to)).then_some(to),
            Err(index) => {
                clauses.insert(index, Clause { level, test: Test::IsNot(Vec::new()), to: Some(to) })
            }
        }
        Some(())
    }

    /// The links of the next zone, whose rules are among `rules`.
    fn links_of(
        &mut self,
        rules: impl Iterator<Item = usize>,
        is_widest: bool,
        model: &Model,
        trees: &mut BTreeMap<Vec<u32>, Relation>,
    ) -> Vec<Link> {
        let zone = self.links.len();
        let mut groups = BTreeMap::<_, Vec<u32>>::new();
        for (number, rule) in rules.map(|number| (number as u32, &self.rules[number])) {
            let lesson = rule.lesson(model);
            if rule.way.stand.is_none()
                && lesson.is_some_and(|it| !it.holds_at(self.zones[zone], &model.atlas))
            {
                continue;
            }
            let to = rule
                .outcome(model)
                .and_then(|it| it.arrival)
                .or(rule.way.to)
                .filter(|_| rule.gap.is_none());
            let to = to.map_or(zone, |point| self.zone(point, model));
            let is_idle = to == zone && rule.clauses.iter().all(|clause| clause.to.is_none());
            // Moves are taken one after another, so that one sweep goes far. Answers exclude each other anyway.
            let is_answer = rule
                .way
                .needs
                .iter()
                .any(|it| it.key == HOLD.whole().key() && it.values != [Digest::ABSENT]);
            let offer = rule.way.offer.filter(|_| to == zone && !is_idle && !is_answer);
            let waits = rule.way.stand.is_none() && !is_answer && !is_widest;
            groups
                .entry((is_idle, to != zone, to, offer.is_none(), offer, waits))
                .or_default()
                .push(number);
        }
        let link = |((is_idle, _, to, _, _, waits), numbers): (_, Vec<u32>)| {
            let mut clauses = numbers.iter().flat_map(|&rule| &self.rules[rule as usize].clauses);
            let is_walk = clauses.all(|clause| clause.to.is_none());
            let relation = *trees.entry(numbers).or_insert_with_key(|numbers| {
                self.relations.add(
                    numbers
                        .iter()
                        .map(|&rule| (rule, &self.rules[rule as usize].clauses[..]))
                        .collect(),
                )
            });
            Link { relation, to, is_idle, is_walk, waits }
        };
        groups.into_iter().map(link).collect()
    }
}
