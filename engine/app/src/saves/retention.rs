//! Which of a playthrough's autosaves are kept.
//!
//! Any moment may be a hopeless one, so a newer save never stands in for all of the older ones.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use gw_sim::TICKS_PER_SECOND;

use super::Label;

const MINUTE: u32 = 60 * TICKS_PER_SECOND;
/// Lengths of play. The last autosave is kept from each of the latest few periods of each length.
const PERIODS: [u32; 3] = [MINUTE, 10 * MINUTE, 60 * MINUTE];
const MAX_PERIODS: usize = 3;
const MAX_CHECKPOINTS: usize = 3;
/// The latest so many are kept, and the one that was played furthest.
const MAX_BRANCHES: usize = 8;

/// The numbers of those to keep, among the autosaves of one playthrough.
pub(super) fn kept(mut autosaves: Vec<Label>) -> BTreeSet<u64> {
    autosaves.sort_by_key(|label| Reverse(label.number));
    let latest = first_of_each(&autosaves, |label| label.branch).take(MAX_BRANCHES);
    let furthest = autosaves.iter().max_by_key(|label| (label.played_ticks, label.number));

    let mut kept: BTreeSet<_> = last_checkpoints(&autosaves).collect();
    for &Label { branch, .. } in latest.chain(furthest) {
        let own: Vec<_> = autosaves.iter().copied().filter(|it| it.branch == branch).collect();
        kept.extend(last_checkpoints(&own));
        for period in PERIODS {
            let ends = first_of_each(&own, |label| (label.played_ticks / period).into());
            kept.extend(ends.take(MAX_PERIODS).map(|label| label.number));
        }
    }
    kept
}

fn last_checkpoints(latest_first: &[Label]) -> impl Iterator<Item = u64> {
    latest_first.iter().filter(|it| it.checkpoint).take(MAX_CHECKPOINTS).map(|it| it.number)
}

fn first_of_each(labels: &[Label], group: impl Fn(&Label) -> u64) -> impl Iterator<Item = &Label> {
    let mut seen = BTreeSet::new();
    labels.iter().filter(move |label| seen.insert(group(label)))
}
