//! The facts that have been met, and a real state for each of their values.

use std::collections::BTreeSet;
use std::sync::Arc;

use glam::Vec3;
use gw_core::explore::{FactSource, HOLD, POSITION, entity_of, with_player};
use gw_sim::{Digest, Fact, FactKind, HashedMap, Sim};

/// A fact that has more values than this is taken to have no bound.
const MAX_VALUES: usize = 256;
/// Places and conversations are many without being endless.
const MAX_PLACES: usize = 8192;

/// A number that has more values than this may be [left open](Ledger::settle_numbers).
const MAX_EXACT_VALUES: usize = 16;

/// A [fact's key](gw_sim::FactRef::key).
pub(super) type Key = u64;

/// A state's facts, as far as they differ from the first state's. They are sorted by key.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Facts(pub Vec<(Key, Digest)>);

impl Facts {
    /// The keys whose values may differ in the two.
    pub fn keys_with<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Key> + 'a {
        let only_theirs = other.0.iter().filter(|(key, _)| self.get(*key).is_none());
        self.0.iter().chain(only_theirs).map(|(key, _)| *key)
    }

    fn get(&self, key: Key) -> Option<Digest> {
        self.0.binary_search_by_key(&key, |(key, _)| *key).ok().map(|index| self.0[index].1)
    }
}

pub(super) struct Account {
    pub fact: Fact,
    /// Its place among the game's sources. A fact that has none has no value, and is only noted.
    pub source: Option<usize>,
    /// Each value with a state that has it, beginning with the first state's.
    pub values: Vec<(Digest, Arc<Sim>)>,
    /// Whether it has ever decided anything. The rest are left out of the search.
    pub is_asked: bool,
}

impl Account {
    /// The key of the fact of the entity that it is about, if it is about one.
    pub fn entity(&self) -> Key {
        self.fact.borrowed().as_kind(FactKind::ENTITY).part(None).key()
    }

    /// Whether it is asked and can change, and so tells states apart.
    pub fn varies(&self) -> bool {
        self.is_asked && self.values.len() > 1
    }
}

pub(super) struct Ledger {
    first: Arc<Sim>,
    /// Those of the first state come first.
    pub accounts: HashedMap<Key, Account>,
    first_count: usize,
    /// How often a fact has come to be asked, or ceased to be.
    pub revision: usize,
    /// The numbers that the search does not follow. Each comparison of one goes either way.
    pub left_open: Vec<Key>,
    /// Those that cannot be left open.
    counted: Vec<Key>,
}

impl Ledger {
    pub fn new(first: Arc<Sim>) -> Self {
        let mut ledger = Self {
            first,
            accounts: HashedMap::default(),
            first_count: 0,
            revision: 0,
            left_open: Vec::new(),
            counted: Vec::new(),
        };
        let (facts, new) = ledger.read(&ledger.first);
        new.into_iter().for_each(|fact| ledger.open(fact));
        for (key, value) in facts.0 {
            ledger.accounts[&key].values[0].0 = value;
        }
        ledger.first_count = ledger.accounts.len();
        ledger
    }

    pub fn source(&self, index: usize) -> &FactSource {
        &self.first.game().registry().all()[index].item
    }

    pub fn open(&mut self, fact: Fact) {
        let source = self
            .first
            .game()
            .registry()
            .all::<FactSource>()
            .iter()
            .position(|it| it.item.kind == fact.kind);
        let values = vec![(Digest::ABSENT, Arc::clone(&self.first))];
        let (key, is_basic) =
            (fact.borrowed().key(), [FactKind::ENTITY, HOLD].contains(&fact.kind));
        self.accounts.entry(key).or_insert(Account { fact, source, values, is_asked: false });
        if is_basic {
            self.ask(key);
        }
    }

    pub fn ask(&mut self, key: Key) {
        let is_new = |it: &&mut Account| it.source.is_some() && !it.is_asked;
        if let Some(account) = self.accounts.get_mut(&key).filter(is_new)
            && !self.left_open.contains(&key)
        {
            account.is_asked = true;
            self.revision += 1;
        }
    }

    /// Counts again each open number that has been `read` other than by a comparison and,
    /// stops counting each other that it `may_open` and that has many values, such as a purse. Gives the keys of both.
    pub fn settle_numbers(
        &mut self,
        may_open: impl Fn(Key) -> bool,
        read: &BTreeSet<Key>,
    ) -> Vec<Key> {
        let mut changed = Vec::from_iter(self.left_open.extract_if(.., |key| read.contains(key)));
        self.counted.extend(&changed);
        for (&key, account) in self.accounts.iter_mut().filter(|(_, it)| it.is_asked) {
            if account.values.len() > MAX_EXACT_VALUES
                && account.fact.scene.is_none()
                && [FactKind::VAR, FactKind::PROP].contains(&account.fact.kind)
                && !self.counted.contains(&key)
                && may_open(key)
            {
                account.is_asked = false;
                self.left_open.push(key);
                changed.push(key);
            }
        }
        self.revision += changed.len();
        changed
    }

    /// Everywhere that the entity whose position has `key` has stood by itself.
    pub fn places(&self, key: Key) -> impl Iterator<Item = Vec3> {
        self.accounts.get(&key).into_iter().flat_map(|Account { fact, values, .. }| {
            let own = values.iter().filter(|(value, _)| *value != with_player());
            own.filter_map(|(_, sim)| Some(entity_of(fact, sim.state())?.pos))
        })
    }

    pub fn is_asked(&self, key: Key) -> bool {
        self.accounts.get(&key).is_some_and(|account| account.is_asked)
    }

    /// Keeps `sim`, whose facts are `facts`, for each value that no other state has shown.
    pub fn add_donor(&mut self, facts: &Facts, sim: &Arc<Sim>) {
        for &(key, value) in &facts.0 {
            let Some(Account { fact, values, .. }) = self.accounts.get_mut(&key) else { continue };
            let limit = if [POSITION, HOLD].contains(&fact.kind) { MAX_PLACES } else { MAX_VALUES };
            if values.len() < limit && values.iter().all(|(known, _)| *known != value) {
                values.push((value, Arc::clone(sim)));
            }
        }
    }

    pub fn donor(&self, key: Key, value: Digest) -> Option<&Arc<Sim>> {
        self.accounts
            .get(&key)?
            .values
            .iter()
            .find(|(known, _)| *known == value)
            .map(|(_, sim)| sim)
    }

    fn first_value(&self, key: Key) -> Digest {
        self.accounts.get(&key).map_or(Digest::ABSENT, |account| account.values[0].0)
    }

    pub fn value(&self, facts: &Facts, key: Key) -> Digest {
        facts.get(key).unwrap_or_else(|| self.first_value(key))
    }

    /// `facts`, with `values` in place of what it has.
    pub fn with(&self, facts: &Facts, values: impl IntoIterator<Item = (Key, Digest)>) -> Facts {
        let Facts(mut all) = facts.clone();
        for (key, value) in values {
            match (all.binary_search_by_key(&key, |(key, _)| *key), value == self.first_value(key))
            {
                (Ok(index), true) => _ = all.remove(index),
                (Ok(index), false) => all[index].1 = value,
                (Err(index), false) => all.insert(index, (key, value)),
                (Err(_), true) => {}
            }
        }
        Facts(all)
    }

    /// The facts of `sim`, and those of them that have no account yet.
    pub fn read(&self, sim: &Sim) -> (Facts, Vec<Fact>) {
        let (mut facts, mut new, mut is_listed) =
            (Vec::new(), Vec::new(), vec![false; self.first_count]);
        let mut list = |fact: gw_sim::FactRef<'_>, value| {
            let key = fact.key();
            let Some((index, _, account)) = self.accounts.get_full(&key) else {
                new.push(fact.owned());
                return facts.push((key, value));
            };
            is_listed.get_mut(index).into_iter().for_each(|it| *it = true);
            facts.extend((account.values[0].0 != value).then_some((key, value)));
        };
        let (game, state) = (sim.game(), sim.state());
        let sources = game.registry().all::<FactSource>();
        state.unnoted(|| {
            sources.iter().for_each(|source| (source.item.list)(game, state, &mut list))
        });
        let gone = self.accounts.keys().zip(is_listed).filter(|(_, is_listed)| !is_listed);
        facts.extend(gone.map(|(key, _)| (*key, Digest::ABSENT)));
        facts.sort_unstable();
        (Facts(facts), new)
    }

    /// Gives the asked facts of `sim`, which are `now`, the values that they have in `wanted`.
    pub fn write(&self, sim: &mut Sim, now: &Facts, wanted: &Facts) {
        let differing =
            wanted.keys_with(now).filter(|&key| self.value(now, key) != self.value(wanted, key));
        let copies = differing.filter_map(|key| {
            let account = self.accounts.get(&key).filter(|account| account.is_asked)?;
            Some((
                account.source?,
                &account.fact,
                self.donor(key, self.value(wanted, key))?.state(),
            ))
        });
        let mut copies = Vec::from_iter(copies);
        copies.sort_by_key(|&(source, ..)| source);
        sim.edit(|game, state| {
            // What began in a donor must not seem to begin after what begins now.
            let latest = copies.iter().map(|(.., donor)| donor.tick()).fold(state.tick(), Ord::max);
            state.wind_to(latest, 0);
            copies.iter().for_each(|&(source, fact, donor)| {
                (self.source(source).copy)(game, fact, donor, state)
            });
        });
    }
}
