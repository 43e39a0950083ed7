//! What `gw verify` says of each tick of a cutscene, worked out in the background.

use std::sync::{Arc, OnceLock};

use gw_proof::{Flaw, Viewing};
use gw_sim::Tick;

/// What is known of one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Verdict {
    /// A skip and a save are both right.
    Sound,
    /// A save is right, and a press is no skip.
    Unskippable,
    /// A skip differs from watching, or a save has gone wrong by this tick.
    Flawed,
}

pub(crate) struct Verdicts {
    shared: Arc<Shared>,
    is_begun: bool,
}

struct Shared {
    viewing: Viewing,
    began: Tick,
    bad_save: OnceLock<Flaw>,
    ticks: Vec<OnceLock<Verdict>>,
}

impl Verdicts {
    pub fn new(viewing: Viewing, began: Tick) -> Self {
        // What cannot be watched to its end has nothing to compare a skip with.
        let first = viewing.flaw().map_or_else(OnceLock::new, |_| Verdict::Flawed.into());
        let ticks = vec![first; viewing.inputs().len()];
        let shared = Shared { viewing, began, bad_save: OnceLock::new(), ticks };
        Self { shared: Arc::new(shared), is_begun: false }
    }

    pub fn viewing(&self) -> &Viewing {
        &self.shared.viewing
    }

    /// The first save that goes wrong, once it is found.
    pub fn bad_save(&self) -> Option<&Flaw> {
        self.shared.bad_save.get()
    }

    /// Sets a thread to work, unless one has been. It gives up when these verdicts are dropped.
    #[expect(clippy::disallowed_methods, reason = "it steps copies of the game")]
    pub fn begin(&mut self) {
        if !std::mem::replace(&mut self.is_begun, true) && self.viewing().flaw().is_none() {
            let shared = Arc::clone(&self.shared);
            std::thread::spawn(move || judge(&shared));
        }
    }

    pub fn so_far(&self) -> impl Iterator<Item = Option<Verdict>> {
        self.shared.ticks.iter().map(|tick| tick.get().copied())
    }
}

fn judge(shared: &Arc<Shared>) {
    let flaw = shared.viewing.first_bad_save().map(|flaw| shared.bad_save.get_or_init(|| flaw));
    let saves_fail_from = flaw.map_or(u32::MAX, |flaw| flaw.tick.since(shared.began).0);
    let skips = shared.viewing.skips_differ().take_while(|_| Arc::strong_count(shared) > 1);
    for ((tick, differs), verdict) in (0..).zip(skips).zip(&shared.ticks) {
        verdict.get_or_init(|| match differs {
            _ if tick >= saves_fail_from => Verdict::Flawed,
            None => Verdict::Unskippable,
            Some(false) => Verdict::Sound,
            Some(true) => Verdict::Flawed,
        });
    }
}
