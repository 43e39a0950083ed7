//! What has been learnt of the game. Each lesson is one trial of a move, and holds in every state
//! that agrees with that trial's on what it read: its guard.

use std::collections::BTreeSet;
use std::sync::Arc;

use gw_sim::{Digest, Game, Name};

use super::atlas::{Atlas, PointId};
use super::guards::{Deciders, Guard, Influence, is_place, standing};
use super::ledger::{Facts, Key, Ledger};
use super::lessons::Lessons;
use super::offers::{Need, Offers, Role};
use super::trial::{self, Bench, Ending, Misfit, Record, Request, Tried};
use super::{Budget, Stop};
use crate::verify::in_parallel;

/// So many moves are tried at a time, on however many cores.
const BATCH: usize = 128;
const MAX_LONE_REFUSALS: usize = 8;

/// What one poll read in one trial.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Poll {
    pub owner: Key,
    pub reads: BTreeSet<Key>,
    pub has_fired: bool,
}

pub(super) struct Lesson {
    pub before: Facts,
    pub stand: PointId,
    /// Where it leads, if it is a walk.
    to: Option<PointId>,
    /// Its `polls` have been taken out.
    pub record: Record,
    /// In the order of their owners. Most are the same in every trial, and are shared.
    pub polls: Vec<Arc<Poll>>,
    pub misfit: Option<Misfit>,
    pub guard: Guard,
    pub outcomes: Vec<Outcome>,
}

#[derive(PartialEq)]
pub(super) struct Outcome {
    pub sets: Vec<(Key, Digest)>,
    /// Where the game puts the player, if it does.
    pub arrival: Option<PointId>,
    pub marks: Vec<Key>,
    pub echo: Option<Name>,
    gap: Option<String>,
    /// Whether it takes a comparison of an open number to go one way.
    pub is_assumed: bool,
}

pub(super) struct Model {
    pub game: Arc<Game>,
    pub ledger: Ledger,
    pub atlas: Atlas,
    pub offers: Offers,
    /// Those of each offer.
    lessons: Vec<Lessons>,
    pub trial_count: usize,
    /// The ways in which a new game comes to rest.
    pub openings: Vec<Outcome>,
    influence: Influence,
    polls: BTreeSet<Arc<Poll>>,
    /// The revisions of the ledger and of the influence when the guards were last worked out.
    guarded_at: (usize, usize),
    /// Whether numbers that have very many values may be left open.
    is_rough: bool,
}

impl Model {
    pub fn new(game: &Arc<Game>, is_rough: bool) -> Self {
        let Tried { endings, new, .. } = trial::opening(game);
        let first = endings.first().map_or_else(
            || Arc::new(gw_sim::Sim::new(Arc::clone(game), gw_sim::Phase::Play)),
            |it| Arc::clone(&it.sim),
        );
        let mut model = Self {
            game: Arc::clone(game),
            ledger: Ledger::new(first),
            atlas: Atlas::default(),
            offers: Offers::new(game),
            lessons: Vec::new(),
            trial_count: 0,
            openings: Vec::new(),
            influence: Influence::default(),
            polls: BTreeSet::new(),
            guarded_at: (0, 0),
            is_rough,
        };
        new.into_iter().for_each(|fact| model.ledger.open(fact));
        for ending in endings {
            let (facts, new) = model.ledger.read(&ending.sim);
            new.into_iter().for_each(|fact| model.ledger.open(fact));
            let opening =
                model.outcome(Ending { sets: facts.0.clone(), facts, has_moved: true, ..ending });
            model.openings.push(opening);
        }
        model.refresh_ways();
        model
    }

    pub fn lessons(&self, offer: usize) -> &[Lesson] {
        self.lessons.get(offer).map_or(&[], Lessons::all)
    }

    /// A lesson of `offer` that holds for a player at `stand` among `facts`.
    pub fn lesson(&self, offer: usize, facts: &Facts, stand: PointId) -> Option<&Lesson> {
        let holds =
            |it: &Lesson| it.holds_at(stand, &self.atlas) && self.meets(&it.guard.barred, facts);
        self.lessons.get(offer)?.find(facts, &self.ledger, holds)
    }

    pub fn meets(&self, needs: &[Need], facts: &Facts) -> bool {
        needs.iter().all(|need| need.admits(self.ledger.value(facts, need.key)))
    }

    /// Why nothing can be said of what follows `outcome`, if that is so.
    pub fn gap(&self, outcome: &Outcome) -> Option<String> {
        outcome.gap.clone().or_else(|| {
            let mut asked = outcome.sets.iter().filter(|(key, _)| self.ledger.is_asked(*key));
            let (key, _) = asked.find(|&&(key, value)| self.ledger.donor(key, value).is_none())?;
            Some(format!("{} has no bound", self.ledger.accounts[key].fact))
        })
    }

    /// Tries each of `requests` on every core, and learns from them in order.
    ///
    /// A state that cannot be set up is a gap if it `is_reached`. Otherwise it is only passed over.
    pub fn try_all(
        &mut self,
        requests: &[Request],
        is_reached: bool,
        budget: &Budget<'_>,
    ) -> Result<(), Stop> {
        // One move's trials are kept apart, since the first may do for the rest.
        let mut turns = vec![0; self.offers.all.len()];

        let mut numbered = Vec::from_iter(requests.iter().map(|it| {
            turns[it.offer] += 1;
            (turns[it.offer], it)
        }));
        numbered.sort_by_key(|(turn, _)| *turn);
        for batch in numbered.chunks(BATCH) {
            budget.check(self)?;
            let untried = batch
                .iter()
                .map(|(_, it)| *it)
                .filter(|it| self.lesson(it.offer, &it.facts, it.stand).is_none());
            self.try_batch(&Vec::from_iter(untried), is_reached);
        }
        Ok(())
    }

    fn try_batch(&mut self, requests: &[&Request], is_reached: bool) {
        let bench = Bench { ledger: &self.ledger, atlas: &self.atlas };
        let offers = &self.offers.all;
        let tried =
            in_parallel(requests, None, |request| bench.try_move(&offers[request.offer], request));
        self.trial_count += requests.len();

        let read = BTreeSet::from_iter(tried.iter().flat_map(|it| it.record.all_reads()));
        let useful = requests.iter().zip(tried).filter(|(_, it)| is_reached || it.misfit.is_none());
        useful.for_each(|(request, tried)| self.learn(request, tried));
        let may_open = |key| self.is_rough && !self.influence.is_polled(key);
        for key in self.ledger.settle_numbers(may_open, &read) {
            self.forget(key);
        }
    }

    /// Drops the lessons that went by the number `key`, since it is now taken in another way.
    fn forget(&mut self, key: Key) {
        for lessons in &mut self.lessons {
            lessons.revise(|Lesson { guard, record, polls, .. }| {
                guard.facts.retain(|fact| fact.0 != key);
                let mut read =
                    polls.iter().map(|it| &it.reads).chain([&record.reads, &record.assumed]);
                read.all(|keys| !keys.contains(&key))
            });
        }
    }

    fn learn(
        &mut self,
        request: &Request,
        Tried { before, mut record, endings, new, guesses, misfit }: Tried,
    ) {
        new.into_iter().for_each(|fact| self.ledger.open(fact));
        let role = self.offers.all[request.offer].role;
        let endings =
            endings.into_iter().filter(|it| !matches!(role, Role::Probe(_)) || it.gap.is_some());
        let mut outcomes = Vec::new();
        for outcome in endings.map(|ending| self.outcome(ending)) {
            outcomes.extend((!outcomes.contains(&outcome)).then_some(outcome));
        }
        if misfit.is_none() {
            for owner in record.polls.keys() {
                self.offers.add_probe(&self.ledger.accounts[owner].fact, &self.atlas);
            }
            self.influence.learn(&record, &before, &self.ledger);
            guesses.iter().for_each(|guess| _ = self.offers.add_approach(guess, &self.atlas));
        }
        if let (Role::Probe(owner), None) = (role, misfit) {
            let reads = record.polls.swap_remove(&owner).unwrap_or_default().0;
            record = Record {
                reads: reads.into_iter().chain(standing(owner, &self.ledger)).collect(),
                ..Record::default()
            };
        }
        // The state may be one that play never comes to. So at first the lesson is of that state alone.
        let refused = self.lessons(request.offer).iter().filter(|it| it.misfit == misfit);
        if misfit == Some(Misfit::Refused) && refused.count() < MAX_LONE_REFUSALS {
            record
                .reads
                .extend(self.ledger.accounts.keys().filter(|it| self.ledger.is_asked(**it)));
        }
        let polls = self.share_polls(&mut record);
        let mut lesson = Lesson {
            before,
            stand: request.stand,
            to: request.to,
            record,
            polls,
            misfit,
            guard: Guard::default(),
            outcomes,
        };
        let deciders = self.ask_deciders(&lesson);
        lesson.guard = Guard::new(&lesson, &deciders, &self.ledger, &self.atlas);
        self.lessons.resize_with(self.offers.all.len(), Lessons::default);
        if self.lesson(request.offer, &lesson.before, request.stand).is_none() {
            self.lessons[request.offer].push(lesson);
        }
    }

    fn share_polls(&mut self, record: &mut Record) -> Vec<Arc<Poll>> {
        let mut polls = Vec::new();
        for (owner, (mut reads, has_fired)) in std::mem::take(&mut record.polls) {
            // Most read nothing that has a value.
            reads.retain(|key| {
                self.ledger.accounts[key].source.is_some() || is_place(*key, &self.ledger)
            });
            if has_fired || !reads.is_empty() {
                let poll = Poll { owner, reads, has_fired };
                let poll = self.polls.get(&poll).cloned().unwrap_or_else(|| Arc::new(poll));
                self.polls.insert(Arc::clone(&poll));
                polls.push(poll);
            }
        }
        polls.sort_unstable_by_key(|poll| poll.owner);
        polls
    }

    fn outcome(
        &mut self,
        Ending { sim, facts, mut sets, has_moved, marks, echo, gap, is_assumed }: Ending,
    ) -> Outcome {
        sets.retain(|(key, _)| {
            self.ledger.accounts.get(key).is_some_and(|account| account.source.is_some())
        });
        if gap.is_none() {
            self.ledger.add_donor(&facts, &sim);
        }
        let arrival = has_moved.then(|| self.atlas.locate(&sim, &facts));
        Outcome { sets, arrival, marks: marks.into_iter().collect(), echo, gap, is_assumed }
    }

    fn ask_deciders(&mut self, lesson: &Lesson) -> Deciders {
        let deciders = self.influence.deciders(lesson, &self.ledger, &self.atlas);
        deciders.keys().for_each(|key| self.ledger.ask(key));
        deciders
    }

    pub fn refresh_ways(&mut self) {
        self.offers.refresh(&mut self.ledger, &mut self.atlas);
    }

    /// Narrows each guard by what has been learnt since it was made. Says whether anything had been.
    pub fn refresh_guards(&mut self) -> bool {
        self.influence.refresh(&self.ledger);
        if self.guarded_at == (self.ledger.revision, self.influence.revision) {
            return false;
        }
        let mut lessons = std::mem::take(&mut self.lessons);
        let deciders = lessons.iter().flat_map(Lessons::all).map(|it| self.ask_deciders(it));
        let mut deciders = Vec::from_iter(deciders).into_iter();
        for lessons in &mut lessons {
            lessons.revise(|lesson| {
                let deciders = deciders.next().unwrap_or_default();
                lesson.guard = Guard::new(lesson, &deciders, &self.ledger, &self.atlas);
                // A fact may have been out of step with another that was not yet asked.
                lesson.misfit != Some(Misfit::Refused)
            });
        }
        (self.lessons, self.guarded_at) =
            (lessons, (self.ledger.revision, self.influence.revision));
        true
    }
}

impl Lesson {
    /// Everywhere that it may take the player.
    pub fn destinations(&self) -> impl Iterator<Item = PointId> {
        self.outcomes.iter().filter_map(|it| it.arrival).chain(self.to)
    }

    pub fn holds_at(&self, stand: PointId, atlas: &Atlas) -> bool {
        stand.scene == self.stand.scene
            && (!self.guard.is_exact
                || stand == self.stand
                || atlas.point(stand).zone == atlas.point(self.stand).zone)
            && (atlas.point(stand).areas == atlas.point(self.stand).areas
                || self
                    .guard
                    .areas
                    .iter()
                    .all(|&(key, is_in)| atlas.is_in_area(stand, key) == is_in))
    }
}
