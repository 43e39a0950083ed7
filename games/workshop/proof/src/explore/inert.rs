//! Entities that the story cannot tell the loss of, such as a coin that only adds to a score.
//!
//! Nothing but its own moves asks after such a one, and they change nothing else that is asked. So
//! the search can leave it lying, and whatever can happen without it can happen all the same.

use std::collections::BTreeSet;

use gw_core::explore::POSITION;
use gw_sim::{Digest, FactKind};

use super::ledger::{Account, Key};
use super::model::Model;
use super::offers::SceneWays;

/// The keys of their facts.
pub(super) fn facts(model: &Model) -> BTreeSet<Key> {
    let accounts = &model.ledger.accounts;
    let entity = |key: Key| {
        let fact = accounts.get(&key)?.fact.borrowed();
        [FactKind::ENTITY, POSITION]
            .contains(&fact.kind)
            .then(|| fact.as_kind(FactKind::ENTITY).key())
    };
    let varies = |key: &Key| accounts.get(key).is_some_and(Account::varies);
    let only_goes = |key: &Key| matches!(accounts[key].values[..], [_, (Digest::ABSENT, _)]);
    let subject = |offer: usize| model.offers.all[offer].subject().map(|it| it.borrowed().key());

    let changing = accounts.keys().copied().filter(varies);
    let mut felt =
        BTreeSet::from_iter(changing.clone().filter(|it| !only_goes(it)).filter_map(entity));
    for offer in 0..model.offers.all.len() {
        let own = subject(offer);
        let is_foreign = |key: &Key| varies(key) && (own.is_none() || entity(*key) != own);
        for lesson in model.lessons(offer) {
            let sets = lesson.outcomes.iter().flat_map(|it| &it.sets).map(|(key, _)| *key);
            let asked = lesson
                .guard
                .facts
                .iter()
                .map(|(key, _)| *key)
                .chain(lesson.guard.barred.iter().map(|it| it.key));
            felt.extend(asked.chain(sets.clone()).filter(is_foreign).filter_map(entity));
            if lesson.destinations().next().is_some() || sets.into_iter().any(|it| is_foreign(&it))
            {
                felt.extend(own);
            }
        }
    }
    for way in model.offers.ways.iter().flat_map(SceneWays::all) {
        let needed = way.needs.iter().filter_map(|need| entity(need.key));
        felt.extend(needed.filter(|it| Some(*it) != way.offer.and_then(subject)));
    }
    changing.filter(|key| entity(*key).is_some_and(|it| !felt.contains(&it))).collect()
}
