//! What a stretch of play has read and written, fact by fact.
//!
//! `gw explore` plays a move once, and trusts the result in every state that agrees on what was read.
//! So whatever lets a fact decide something must say so here. In ordinary play there is no trace,
//! and a note costs one test.

use std::collections::BTreeMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use gw_content::Name;

use crate::{Fact, FactKind, FactRef, Game, Sim, State, Tick, Var};

/// What was done with a fact.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Usage {
    /// Its value decided something.
    Read,
    /// It was given a value that depends on its old one, which decided nothing else.
    Update,
    /// It was given a value, whatever it had.
    Write,
    /// It was read, but is up to the player from moment to moment, as a distance is.
    Guess,
    /// It is [left open](Trace::leaving_open), and a comparison of it was taken to go one way.
    Assume,
    /// The player has seen what it names, such as a line.
    Show,
    /// Something happened that cannot be modelled. The fact's `id` says what.
    Gap,
}

/// One use of a fact.
pub type Note = (Usage, Fact);

/// The notes of one [poll](State::poll).
#[non_exhaustive]
pub struct Poll {
    /// The fact that says whether it is made, and how.
    pub owner: Fact,
    /// What it read.
    pub notes: Vec<Note>,
    /// Whether it found something to do.
    pub has_fired: bool,
}

/// All that has been noted since it was last [taken](Trace::take).
#[derive(Default)]
#[non_exhaustive]
pub struct Notes {
    /// Those outside any poll, in order.
    pub direct: Vec<Note>,
    /// Each poll.
    pub polls: Vec<Poll>,
    /// How many ways each [fork](State::fork) could go.
    pub forks: Vec<usize>,
}

#[derive(Default)]
struct Log {
    notes: Notes,
    /// The way that each fork is to go, with the next one last.
    ways: Vec<usize>,
    trusts_guesses: bool,
    /// How each comparison of an open fact has gone, by its code and the bits of its two sides.
    assumed: BTreeMap<(usize, [u64; 2]), bool>,
}

impl Log {
    fn fork(&mut self, count: usize) -> usize {
        self.notes.forks.push(count);
        self.ways.pop().unwrap_or(0)
    }
}

/// Collects the notes of a state and of its clones.
#[derive(Clone)]
pub struct Trace {
    log: Arc<Mutex<Log>>,
    vars: Arc<[Name]>,
    open: Arc<[u64]>,
}

impl Trace {
    /// One for `game`, in which forks go the given `ways`, and after those their first.
    pub fn new(game: &Game, ways: &[usize]) -> Self {
        let log = Log { ways: ways.iter().rev().copied().collect(), ..Log::default() };
        let vars = game.vars.keys().cloned().collect();
        Self { log: Arc::new(Mutex::new(log)), vars, open: Arc::default() }
    }

    /// Has each comparison of the numbers whose facts have these [keys](FactRef::key) be a fork.
    #[must_use]
    pub fn leaving_open(self, keys: &[u64]) -> Self {
        Self { open: keys.into(), ..self }
    }

    /// Gives what has been noted, and begins afresh.
    pub fn take(&self) -> Notes {
        std::mem::take(&mut self.log().notes)
    }

    fn log(&self) -> MutexGuard<'_, Log> {
        self.log.lock().unwrap_or_else(PoisonError::into_inner)
    }

    #[cold]
    fn note(&self, usage: Usage, fact: FactRef<'_>) {
        self.log().notes.direct.push((usage, fact.owned()));
    }

    /// What `work` gives, and its notes, which are not kept.
    fn apart<T>(&self, work: impl FnOnce() -> T) -> (T, Vec<Note>) {
        let first = self.log().notes.direct.len();
        let done = work();
        (done, self.log().notes.direct.split_off(first))
    }

    fn keep(&self, notes: impl IntoIterator<Item = Note>) {
        self.log().notes.direct.extend(notes);
    }

    /// Works out an `and` or an `or`, and keeps only the reads of the side that settles it. So forty
    /// rules that each begin with a var of their own do not make a move depend on all forty.
    #[cold]
    pub(crate) fn join(
        &self,
        settles: bool,
        [left, right]: [&dyn Fn() -> Option<bool>; 2],
    ) -> Option<bool> {
        // A side whose entity is missing has no value, and then nor has the whole.
        let is_existence = |(_, fact): &Note| fact.kind == FactKind::ENTITY;
        let cost = |notes: &[Note]| notes.iter().filter(|note| !is_existence(note)).count();
        let (first, mut kept) = self.apart(left);
        if first.is_none() || first == Some(settles) && cost(&kept) == 0 {
            self.keep(kept);
            return first;
        }
        let (second, others) = self.apart(right);
        let needs_first = first == Some(settles);
        if second == Some(settles) && (!needs_first || cost(&others) < cost(&kept)) {
            kept.retain(is_existence);
            kept.extend(others);
        } else if !needs_first {
            kept.extend(others);
        }
        self.keep(kept);
        if needs_first { first } else { second }
    }

    /// Works out the comparison whose code is at `site`. If a side is open, it goes either way.
    #[cold]
    pub(crate) fn compare(
        &self,
        site: usize,
        sides: &dyn Fn() -> Option<[f64; 2]>,
        test: &dyn Fn(f64, f64) -> bool,
    ) -> Option<bool> {
        let first = self.log().notes.direct.len();
        let sides = sides()?;
        let (mut log, mut is_open) = (self.log(), false);
        for (usage, fact) in &mut log.notes.direct[first..] {
            if *usage == Usage::Read && self.open.contains(&fact.borrowed().key()) {
                (*usage, is_open) = (Usage::Assume, true);
            }
        }
        if !is_open {
            return Some(test(sides[0], sides[1]));
        }
        let key = (site, sides.map(f64::to_bits));
        let holds = log.assumed.get(&key).copied().unwrap_or_else(|| log.fork(2) == 1);
        log.assumed.insert(key, holds);
        Some(holds)
    }
}

impl Sim {
    /// For tools: has it be explored under `trace`, or with `None` played as usual.
    pub fn set_trace(&mut self, trace: Option<Trace>) {
        self.state.trace = trace;
    }

    /// For tools: changes the state between two ticks.
    pub fn edit<T>(&mut self, edit: impl FnOnce(&Game, &mut State) -> T) -> T {
        edit(&self.game, &mut self.state)
    }
}

impl State {
    /// Whether `gw explore` is trying a move on it. [`Stage::Play`](crate::Stage::Play) is then left out.
    #[inline]
    pub fn is_explored(&self) -> bool {
        self.trace.is_some()
    }

    /// Notes a use of a fact, if the state is being explored.
    #[inline]
    pub fn note<'a>(&self, usage: Usage, fact: impl FnOnce() -> FactRef<'a>) {
        if let Some(trace) = &self.trace {
            trace.note(usage, fact());
        }
    }

    /// As [`note`](Self::note), for the fact of `kind` about the entity `id`.
    #[inline]
    pub fn note_about(&self, usage: Usage, kind: FactKind, id: &Name) {
        self.note(usage, || self.fact_about(kind, id));
    }

    /// As [`note`](Self::note), for a prop of the entity `id`.
    #[inline]
    pub fn note_prop(&self, usage: Usage, id: &Name, prop: &Name) {
        self.note(usage, || self.fact_about(FactKind::PROP, id).part(prop));
    }

    #[inline]
    pub(crate) fn note_var(&self, usage: Usage, var: Var) {
        if let Some((trace, name)) =
            self.trace.as_ref().and_then(|it| Some((it, it.vars.get(var.0)?)))
        {
            trace.note(usage, FactKind::VAR.of(name));
        }
    }

    /// Says that `gw explore` cannot tell what comes of this, because `what` has happened.
    #[inline]
    pub fn note_gap(&self, what: impl FnOnce() -> String) {
        const GAP: FactKind = FactKind::new("gap");
        if let Some(trace) = &self.trace {
            trace.note(Usage::Gap, GAP.of(&Name::new(&what())));
        }
    }

    /// What `work` gives, which decides nothing, as the words of a line do not.
    #[inline]
    pub fn unnoted<T>(&self, work: impl FnOnce() -> T) -> T {
        match &self.trace {
            Some(trace) => trace.apart(work).0,
            None => work(),
        }
    }

    /// As [`unnoted`](Self::unnoted), for work that changes the state.
    pub fn unnoted_mut<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        match self.trace.clone() {
            Some(trace) => trace.apart(|| work(self)).0,
            None => work(self),
        }
    }

    /// What `work` gives, which is the new value of `fact`. To count up is not to read the count.
    #[inline]
    pub(crate) fn new_value<T>(
        &self,
        fact: impl FnOnce(&Trace) -> Option<Fact>,
        work: impl FnOnce() -> T,
    ) -> T {
        let Some(trace) = &self.trace else { return work() };
        let (fact, (value, notes)) = (fact(trace), trace.apart(work));
        let usage =
            |usage, read: &Fact| if Some(read) == fact.as_ref() { Usage::Update } else { usage };
        trace.keep(notes.into_iter().map(|(old, read)| (usage(old, &read), read)));
        value
    }

    /// Asks what is asked on every tick, and gives what there is to do, if anything.
    ///
    /// Between two moves a poll has nothing to do. So its reads matter only to a move that changes
    /// one of them, and that move then depends on `owner` too.
    #[inline]
    pub fn poll<'a, T>(
        &self,
        owner: impl FnOnce() -> FactRef<'a>,
        ask: impl FnOnce() -> Option<T>,
    ) -> Option<T> {
        let Some(trace) = &self.trace else { return ask() };
        let (owner, (found, notes)) = (owner().owned(), trace.apart(ask));
        let mut log = trace.log();
        let is_sure = log.trusts_guesses || notes.iter().all(|(usage, _)| *usage != Usage::Guess);
        let found = found.filter(|_| is_sure);
        log.notes.polls.push(Poll { owner, notes, has_fired: found.is_some() });
        found
    }

    /// Lets polls act on a [guess](Usage::Guess) for the rest of this move, whose business that is.
    pub fn trust_guesses(&self) {
        self.trace.iter().for_each(|trace| trace.log().trusts_guesses = true);
    }

    /// Which of `count` ways chance goes, if the state is being explored. Each will be tried.
    pub fn fork(&self, count: usize) -> Option<usize> {
        Some(self.trace.as_ref()?.log().fork(count))
    }

    /// For tools: sets the clock to `tick`, and has ids be made from the number `ids_made` on.
    pub fn wind_to(&mut self, tick: Tick, ids_made: u64) {
        (self.tick, self.ids_made) = (tick, ids_made);
    }
}

impl Trace {
    pub(crate) fn var(&self, var: Var) -> Option<Fact> {
        Some(FactKind::VAR.of(self.vars.get(var.0)?).owned())
    }
}
