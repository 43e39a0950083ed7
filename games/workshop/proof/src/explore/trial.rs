//! Trying one move on the real game, in a state that is made up from facts.

use std::collections::BTreeSet;
use std::sync::Arc;

use gw_core::explore::{self, Attempt, HOLD, MOVED, POSITION, Site, WALKED};
use gw_core::{TICK, has_control};
use gw_sim::{
    Digest, Fact, FactKind, Game, HashedMap, Input, Name, Notes, Phase, Sim, State, Trace, Usage,
};

use super::atlas::{Atlas, PointId};
use super::ledger::{Facts, Key, Ledger};
use super::marks;
use super::offers::{Offer, Role};
use crate::LONGEST_HOLD;
use crate::mishap::unless_panic;

/// How many ways chance may go in one move.
const MAX_OUTCOMES: usize = 256;
/// With control, the game has this long to come to rest.
const MAX_RESTLESS_TICKS: u32 = 120;
/// A hold in which nothing happens for this long may be waiting for a run that has been stopped.
const STALL_TICKS: u32 = 1800;
/// Each move makes ids from a number of its own, so that what it spawns is the same fact each time.
const IDS_PER_MOVE: u64 = 1000;

/// What to try.
#[derive(Clone)]
pub(super) struct Request {
    pub offer: usize,
    pub facts: Facts,
    pub stand: PointId,
    /// Where a walk leads.
    pub to: Option<PointId>,
}

/// All that was noted, over every outcome.
#[derive(Default)]
pub(super) struct Record {
    /// What decided something.
    pub reads: BTreeSet<Key>,
    /// What was changed from its old value, which decided nothing else.
    pub updates: BTreeSet<Key>,
    /// The open numbers that were compared.
    pub assumed: BTreeSet<Key>,
    /// The props that went with their entities, and were not changed before that.
    pub lost: BTreeSet<Key>,
    /// What was written or changed.
    pub stirred: BTreeSet<Key>,
    /// What each poll read, by its owner, and whether it acted.
    pub polls: HashedMap<Key, (BTreeSet<Key>, bool)>,
}

impl Record {
    /// What it read, in polls too.
    pub fn all_reads(&self) -> impl Iterator<Item = Key> {
        self.polls.values().flat_map(|it| &it.0).chain(&self.reads).copied()
    }
}

/// One way in which a move ended.
pub(super) struct Ending {
    pub sim: Arc<Sim>,
    pub facts: Facts,
    pub sets: Vec<(Key, Digest)>,
    /// Whether the game put the player somewhere.
    pub has_moved: bool,
    pub marks: BTreeSet<Key>,
    /// The name of the first event about the move's entity.
    pub echo: Option<Name>,
    pub gap: Option<String>,
    /// Whether it takes a comparison of an open number to go one way.
    pub is_assumed: bool,
}

/// Why a move could not be tried in the state that was asked for.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Misfit {
    /// A fact would not take its value.
    Refused,
    /// No move ever ends in it. It changes by itself, as when a plate is down with nobody on it, or
    /// an entity is there and yet nowhere.
    Impossible,
}

#[derive(Default)]
pub(super) struct Tried {
    pub before: Facts,
    pub record: Record,
    /// None if the move cannot be made there.
    pub endings: Vec<Ending>,
    /// The facts that it names, and that have no account.
    pub new: Vec<Fact>,
    pub guesses: Vec<Fact>,
    pub misfit: Option<Misfit>,
}

#[derive(Clone, Copy)]
pub(super) struct Bench<'a> {
    pub ledger: &'a Ledger,
    pub atlas: &'a Atlas,
}

/// Plays a new game until it is first at rest, in each way that chance allows.
pub(super) fn opening(game: &Arc<Game>) -> Tried {
    let mut start = Sim::new(Arc::clone(game), Phase::Play);
    start.edit(Attempt::begin_game);
    let ledger = Ledger::new(Arc::new(start.clone()));
    let mut tried = Tried::default();
    tried.play_each_way(&start, (&ledger, &[]), None, |sim| {
        first_tick(sim, Input::default(), |_, _| Some(()))
    });
    tried
}

impl Bench<'_> {
    pub fn try_move(self, offer: &Offer, request: &Request) -> Tried {
        let Self { ledger, atlas } = self;
        let (base, facts) = &atlas.chart(request.stand.scene).base;
        let (mut sim, trace) = (Sim::clone(base), Trace::new(base.game(), &[]));
        sim.set_trace(Some(trace.clone()));
        sim.edit(|game, state| Attempt::put_player(game, state, atlas.point(request.stand).at));
        ledger.write(&mut sim, facts, &request.facts);
        sim.edit(|game, state| {
            state.wind_to(state.tick(), (request.offer as u64 + 1) * IDS_PER_MOVE);
            Attempt::prepare(game, state);
            if matches!(offer.of.site, Site::Behind { .. }) || offer.role == Role::Glance {
                Attempt::pin_player(state);
            }
        });

        let (before, new) = ledger.read(&sim);
        let mut tried = Tried { before, new, ..Tried::default() };
        let mut notes = trace.take();
        notes.direct.clear();
        let has_acted = notes.polls.iter().any(|poll| poll.has_fired);
        tried.take(notes, ledger, &mut Run::default());
        let differing = |facts: &Facts| {
            let differs =
                |&key: &Key| ledger.value(facts, key) != ledger.value(&request.facts, key);
            request.facts.keys_with(facts).filter(|key| ledger.is_asked(*key)).find(differs)
        };
        let refused = differing(&tried.before).map(|key| {
            let entity = ledger.accounts[&key].entity();
            let [is_there, has_it] =
                [entity, key].map(|it| ledger.value(&request.facts, it) != Digest::ABSENT);
            let is_absurd = ledger.accounts[&key].fact.kind == POSITION && is_there != has_it;
            tried.record.reads.extend(is_absurd.then_some(entity));
            (key, if has_acted || is_absurd { Misfit::Impossible } else { Misfit::Refused })
        });
        let misfit = refused.or_else(|| {
            let mut idle = sim.clone();
            idle.step_with(Input::default(), |tick| _ = tick.live()).ok()?;
            let notes =
                Some(trace.take()).filter(|it| it.polls.iter().any(|poll| poll.has_fired))?;
            let key = differing(&ledger.read(&idle).0)?;
            tried.take(notes, ledger, &mut Run::default());
            Some((key, Misfit::Impossible))
        });
        if let Some((key, misfit)) = misfit {
            let gap = Some(format!("{} could not be set", ledger.accounts[&key].fact));
            let (sim, facts, marks) = (Arc::new(sim), request.facts.clone(), BTreeSet::new());
            tried.endings.push(Ending {
                sim,
                facts,
                sets: Vec::new(),
                has_moved: false,
                marks,
                echo: None,
                gap,
                is_assumed: false,
            });
            tried.record.reads.insert(key);
            return Tried { before: request.facts.clone(), misfit: Some(misfit), ..tried };
        }

        let act = |game: &Game, state: &mut State| {
            (offer.of.act)(game, state)?;
            if let Some(to) = request.to {
                Attempt::put_player(game, state, atlas.point(to).at);
                [WALKED, MOVED]
                    .into_iter()
                    .for_each(|kind| state.note(Usage::Write, || kind.whole()));
            }
            Some(())
        };
        let input =
            offer.of.press.map_or(Input::default(), |action| Input::default().holding(action));
        let subject = offer.subject().and_then(|fact| fact.id.as_ref());
        let anywhere = (offer.role == Role::Glance).then(|| POSITION.whole().key());
        let open = Vec::from_iter(ledger.left_open.iter().copied().chain(anywhere));
        tried.play_each_way(&sim, (ledger, &open), subject, |sim| match offer.role.is_question() {
            true => Ok(sim.edit(act).map(|()| None)),
            false => first_tick(sim, input, act),
        });
        if tried.record.reads.contains(&FactKind::CONTROL.whole().key()) {
            tried.record.reads.insert(HOLD.whole().key());
        }
        if tried.record.reads.contains(&POSITION.whole().key()) {
            tried.record.reads.extend(offer.position().map(|fact| fact.key()));
        }
        tried
    }
}

/// How a move has begun: not at all, or with the player standing there if ticks are to follow.
type Begun = Result<Option<Option<glam::Vec3>>, String>;

fn first_tick(
    sim: &mut Sim,
    input: Input,
    act: impl FnOnce(&Game, &mut State) -> Option<()>,
) -> Begun {
    let mut stand = None;
    let begin = |game: &Game, state: &mut State| {
        stand = act(game, state)
            .map(|()| Some(state.entities().player().map_or(glam::Vec3::NAN, |it| it.pos)));
    };
    sim.step_after(input, begin).map_err(|fault| fault.message)?;
    Ok(stand)
}

/// What is gathered in one outcome.
#[derive(Default)]
struct Run {
    written: BTreeSet<Key>,
    /// What was changed from its old value, so that to read it afterwards is to read that.
    updated: BTreeSet<Key>,
    marks: BTreeSet<Key>,
    forks: Vec<usize>,
    echo: Option<Name>,
    gap: Option<String>,
    is_assumed: bool,
}

impl Tried {
    fn play_each_way(
        &mut self,
        start: &Sim,
        (ledger, open): (&Ledger, &[Key]),
        subject: Option<&Name>,
        begin: impl Fn(&mut Sim) -> Begun,
    ) {
        let mut scripts = vec![Vec::new()];
        for count in 1.. {
            let Some(script) = scripts.pop() else { break };
            let trace = Trace::new(start.game(), &script).leaving_open(open);
            let (mut sim, mut run) = (start.clone(), Run::default());
            sim.set_trace(Some(trace.clone()));
            let played = unless_panic(|| {
                let begun = begin(&mut sim)?;
                if begun.flatten().is_some() {
                    self.settle(&mut sim, &trace, (ledger, subject), &mut run)?;
                }
                Ok(begun)
            });
            self.take(trace.take(), ledger, &mut run);
            let played = played.unwrap_or_else(|panic| Err(format!("a panic: {panic}")));
            let begun = played.unwrap_or_else(|why| {
                run.gap = Some(format!("the game stops: {why}"));
                Some(None)
            });
            for (fork, &ways) in run.forks.iter().enumerate().skip(script.len()) {
                let taken = script.iter().copied().chain(std::iter::repeat(0)).take(fork);
                scripts.extend((1..ways).map(|way| Vec::from_iter(taken.clone().chain([way]))));
            }
            if count >= MAX_OUTCOMES && !std::mem::take(&mut scripts).is_empty() {
                run.gap = Some(format!("chance can go over {MAX_OUTCOMES} ways in one move"));
            }
            if begun.is_some() || run.gap.is_some() || run.is_assumed {
                let ending = self.end(sim, start, begun.flatten(), ledger, run);
                self.endings.push(ending);
            }
        }
    }

    /// Steps until the game is at rest, or waits for the player.
    fn settle(
        &mut self,
        sim: &mut Sim,
        trace: &Trace,
        (ledger, subject): (&Ledger, Option<&Name>),
        run: &mut Run,
    ) -> Result<(), String> {
        let (mut calm_ticks, mut restless_ticks, mut last) = (0, 0, None);
        for _ in 0..LONGEST_HOLD.0 {
            let notes = trace.take();
            let has_acted = notes.polls.iter().any(|poll| poll.has_fired);
            self.take(notes, ledger, run);
            calm_ticks += 1;
            for event in sim.events().iter().filter(|event| !event.is(&TICK)) {
                calm_ticks = 0;
                marks::of_event(event)
                    .into_iter()
                    .for_each(|mark| _ = run.marks.insert(self.key(mark, ledger)));
                if run.echo.is_none() && subject.is_some() && event.this.as_ref() == subject {
                    run.echo = sim.game().event_type(event.key()).map(|it| it.name.clone());
                }
            }
            if !has_control(sim.state()) {
                self.record.stirred.insert(FactKind::CONTROL.whole().key());
            }
            if Attempt::is_under_way(sim.state()) {
                if calm_ticks == STALL_TICKS && !has_control(sim.state()) {
                    sim.edit(|_, state| Attempt::start_all_clocks(state));
                }
            } else {
                // A rule may act on every tick, and change nothing that is asked.
                let asked = || {
                    Vec::from_iter(
                        ledger.read(sim).0.0.into_iter().filter(|(key, _)| ledger.is_asked(*key)),
                    )
                };
                let now = (has_acted || restless_ticks > 2).then(asked);
                let is_still = now == std::mem::replace(&mut last, now.clone()) || !has_acted;
                restless_ticks += 1;
                if is_still && (calm_ticks >= 2 || restless_ticks >= MAX_RESTLESS_TICKS) {
                    break;
                } else if restless_ticks >= MAX_RESTLESS_TICKS {
                    run.gap =
                        Some("a rule or a state machine changes the state on every tick".into());
                    break;
                }
            }
            sim.edit(|_, state| Attempt::after_tick(state));
            sim.step_with(Input::default(), |tick| _ = tick.live())
                .map_err(|fault| fault.message)?;
        }
        Ok(())
    }

    fn key(&mut self, fact: Fact, ledger: &Ledger) -> Key {
        let key = fact.borrowed().key();
        if !ledger.accounts.contains_key(&key) && !self.new.contains(&fact) {
            self.new.push(fact);
        }
        key
    }

    fn take(&mut self, Notes { direct, polls, forks, .. }: Notes, ledger: &Ledger, run: &mut Run) {
        run.forks.extend(forks);
        let polled = polls.into_iter().map(|poll| (Some((poll.owner, poll.has_fired)), poll.notes));
        for (poll, notes) in [(None, direct)].into_iter().chain(polled) {
            let owner = poll.map(|(owner, has_fired)| {
                let owner = self.key(owner, ledger);
                self.record.polls.entry(owner).or_default().1 |= has_fired;
                owner
            });
            for (usage, fact) in notes {
                if usage == Usage::Gap {
                    run.gap = run.gap.take().or(fact.id.map(|what| what.to_string()));
                    continue;
                } else if usage == Usage::Guess && !self.guesses.contains(&fact) {
                    self.guesses.push(fact.clone());
                }
                let (key, record) = (self.key(fact, ledger), &mut self.record);
                let is_old = !run.written.contains(&key) || run.updated.contains(&key);
                match (usage, owner) {
                    (Usage::Assume, None) => {
                        record.assumed.insert(key);
                        run.is_assumed = true;
                    }
                    // A poll is asked too often for each of its comparisons to go both ways.
                    (Usage::Read | Usage::Assume, Some(owner)) => {
                        _ = record.polls[&owner].0.insert(key)
                    }
                    (Usage::Read, None) if is_old => _ = record.reads.insert(key),
                    (Usage::Update, _) if is_old => {
                        record.updates.insert(key);
                        run.updated.insert(key);
                    }
                    (Usage::Write, _) => _ = run.written.insert(key),
                    (Usage::Show, _) => _ = run.marks.insert(key),
                    _ => {}
                }
            }
        }
    }

    fn end(
        &mut self,
        mut sim: Sim,
        start: &Sim,
        stand: Option<glam::Vec3>,
        ledger: &Ledger,
        run: Run,
    ) -> Ending {
        sim.edit(|_, state| Attempt::end(state));
        sim.set_trace(None);
        let (facts, new) = ledger.read(&sim);
        new.into_iter().for_each(|fact| _ = self.key(fact, ledger));
        let Run { written, updated, marks, echo, gap, is_assumed, .. } = run;

        let has_travelled = sim.state().scene() != start.state().scene();
        let feet = sim.state().entities().player().map(|player| player.pos);
        let has_moved = has_travelled
            || written.contains(&POSITION.whole().key())
            || stand.is_some_and(|stand| feet != Some(stand));
        let kind = |key: Key| {
            let new = || self.new.iter().find(|fact| fact.borrowed().key() == key);
            ledger
                .accounts
                .get(&key)
                .map(|account| &account.fact)
                .or_else(new)
                .map(|fact| fact.kind)
        };
        let changed = facts
            .keys_with(&self.before)
            .filter(|&key| ledger.value(&facts, key) != ledger.value(&self.before, key));
        let touched = BTreeSet::from_iter(changed.chain(written.iter().copied()));
        let record = &mut self.record;
        for &key in &touched {
            if kind(key) == Some(POSITION) {
                record.stirred.insert(MOVED.whole().key());
                // A follower is left, or a load put down, wherever the player is.
                if ledger.value(&self.before, key) == explore::with_player() && !has_travelled {
                    record.reads.extend([key, POSITION.whole().key()]);
                }
            } else if kind(key) == Some(FactKind::PROP)
                && ledger.value(&facts, key) == Digest::ABSENT
            {
                record
                    .lost
                    .extend((!written.contains(&key) && !updated.contains(&key)).then_some(key));
            } else if !written.contains(&key) {
                record.updates.insert(key);
            }
        }
        let stirred = [(has_moved, WALKED), (has_moved, MOVED), (has_travelled, FactKind::HERE)];
        record
            .stirred
            .extend(stirred.into_iter().filter(|(is, _)| *is).map(|(_, kind)| kind.whole().key()));
        record.stirred.extend(&touched);

        let sets = touched.into_iter().map(|key| (key, ledger.value(&facts, key))).collect();
        Ending { sim: Arc::new(sim), facts, sets, has_moved, marks, echo, gap, is_assumed }
    }
}
