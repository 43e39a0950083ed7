//! Work on every core, with results in the order of the work.

use std::num::NonZero;
use std::panic::resume_unwind;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;

use super::Progress;

/// What `work` gives for each of `pieces`.
pub(crate) fn in_parallel<P: Sync, R: Send>(
    pieces: &[P],
    progress: Option<&Progress<'_>>,
    work: impl Fn(&P) -> R + Sync,
) -> Vec<R> {
    let (taken, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let take_one = || {
        let index = taken.fetch_add(1, Ordering::Relaxed);
        let result = work(pieces.get(index)?);
        let done = done.fetch_add(1, Ordering::Relaxed) + 1;
        progress.into_iter().for_each(|tell| tell(done, pieces.len()));
        Some((index, result))
    };
    let take_all = || std::iter::from_fn(take_one).collect::<Vec<_>>();

    let cores = thread::available_parallelism().map_or(1, NonZero::get).min(pieces.len());
    let mut results = thread::scope(|scope| {
        // A thread that cannot be had only leaves more for the others.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, take_all).ok();
        let others: Vec<_> = (1..cores).filter_map(spawn).collect();
        let mut results = take_all();
        for other in others {
            results.extend(other.join().unwrap_or_else(|panic| resume_unwind(panic)));
        }
        results
    });
    results.sort_by_key(|&(index, _)| index);
    results.into_iter().map(|(_, result)| result).collect()
}
