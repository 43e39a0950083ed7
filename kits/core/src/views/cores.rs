//! Shares out the work of [`View::prepare`](gw_frame::View::prepare).

use std::thread;

/// What `work` makes of each of `items`, in order. The share of a thread that fails is left out,
/// so this is only for filling caches.
pub fn on_every_core<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    let cores = thread::available_parallelism().map_or(1, usize::from);
    let (shares, work) = (items.chunks(items.len().div_ceil(cores).max(1)), &work);
    thread::scope(|scope| {
        let threads = Vec::from_iter(shares.flat_map(|share| {
            let work = move || Vec::from_iter(share.iter().map(work));
            thread::Builder::new().spawn_scoped(scope, work)
        }));
        threads.into_iter().flat_map(|thread| thread.join().unwrap_or_default()).collect()
    })
}
