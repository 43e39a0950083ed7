//! The skip from each tick of a copy, against the copy's own end.

use std::collections::BTreeSet;

use gw_core::skip_action;
use gw_sim::{Input, Tick};
use serde_json::Value as Json;

use super::outcome::Outcome;
use super::viewer::{RunKey, Viewer};
use super::watch::{Leg, Watch};
use super::{Allowances, Flaw, FlawKind, LikelyCause};
use crate::LONGEST_HOLD;
use crate::mishap::running;

/// How many paths are reported for one copy. Past these, they are likely to have one cause.
const MOST_PATHS: usize = 12;

/// What came of some skips.
#[derive(Default)]
pub(super) struct Tally {
    pub skips: u64,
    /// The paths that differed, as their author allows.
    pub allowed: BTreeSet<String>,
    mismatches: Vec<Mismatch>,
    /// The first skip that did not come to an end.
    failure: Option<Flaw>,
}

/// The first skip after which a path differed.
struct Mismatch {
    path: Vec<String>,
    /// Watched, and skipped.
    values: [Json; 2],
    /// The game on the tick before the press.
    before: Viewer,
    /// How many skips left it different.
    count: u64,
}

/// A skip, played out.
pub(super) struct Skipped {
    /// The press, and every input after it.
    pub inputs: Vec<Input>,
    pub outcome: Result<Outcome, FlawKind>,
}

impl Skipped {
    /// Presses the skip on the tick after `before`'s last, and goes on until `runs` are done.
    pub fn after(before: &Viewer, runs: &[RunKey]) -> Self {
        let mut viewer = before.clone();
        let press = Input::default().holding(skip_action(viewer.sim.game()));
        let (mut inputs, mut stepped) = (vec![press], viewer.step(press));
        while stepped.is_ok() && runs.iter().any(|run| run.is_running(viewer.state())) {
            // A fast-forward may take a whole hold before it gives way to the ordinary skip.
            if inputs.len() > 2 * LONGEST_HOLD.0 as usize {
                return Self {
                    inputs,
                    outcome: Err(FlawKind::Held { running: running(viewer.state()) }),
                };
            }
            let input;
            (input, stepped) = viewer.watch();
            inputs.push(input);
        }
        let outcome = stepped.and_then(|()| viewer.outcome());
        Self { inputs, outcome: outcome.map_err(|message| FlawKind::Stopped { message }) }
    }
}

pub(super) fn try_leg(watch: &Watch, leg: &Leg) -> Tally {
    let (mut tally, mut viewer) = (Tally::default(), leg.from.clone());
    for _ in 0..leg.ticks {
        let runs = viewer.skippable();
        if let Some((_, watched)) = watch.end_of(&runs) {
            tally.skips += 1;
            let Skipped { inputs, outcome } = Skipped::after(&viewer, &runs);
            match outcome {
                Ok(skipped) => tally.compare(watched, &skipped, &viewer),
                Err(kind) => {
                    tally.failure = Some(watch.flaw(viewer.state().tick(), kind, &inputs));
                    break;
                }
            }
        }
        // The copy has been this way before, and did not fail.
        _ = viewer.watch();
    }
    tally
}

impl Tally {
    fn compare(&mut self, watched: &Outcome, skipped: &Outcome, before: &Viewer) {
        for (path, values) in watched.differences(skipped) {
            let name = path.join(".");
            if Allowances::cover(before.sim.game(), &name) {
                self.allowed.insert(name);
            } else {
                self.note(Mismatch { path, values, before: before.clone(), count: 1 });
            }
        }
    }

    fn note(&mut self, mismatch: Mismatch) {
        if let Some(known) = self.mismatches.iter_mut().find(|known| known.path == mismatch.path) {
            known.count += mismatch.count;
        } else if self.mismatches.len() < MOST_PATHS {
            self.mismatches.push(mismatch);
        }
    }

    /// Adds what came of later skips.
    pub fn add(&mut self, later: Self) {
        self.skips += later.skips;
        self.allowed.extend(later.allowed);
        later.mismatches.into_iter().for_each(|mismatch| self.note(mismatch));
        self.failure = self.failure.take().or(later.failure);
    }

    /// What is wrong with the skips of `watch`, less what is `known` from other copies.
    pub fn flaws(self, watch: &Watch, known: &[Flaw]) -> Vec<Flaw> {
        let is_known = |path: &str| {
            let is_its = |flaw: &&Flaw| flaw.timeline.as_ref() == Some(&watch.start.timeline);
            let mut kinds = known.iter().filter(is_its).map(|flaw| &flaw.kind);
            kinds.any(|kind| matches!(kind, FlawKind::Skip { path: known, .. } if known == path))
        };
        let failure =
            self.failure.filter(|failure| known.iter().all(|flaw| !flaw.is_like(failure)));
        let new =
            self.mismatches.into_iter().filter(|mismatch| !is_known(&mismatch.path.join(".")));
        let flaws = new.map(|Mismatch { path, values: [watched, skipped], before, count }| {
            let runs = before.skippable();
            let end = watch.end_of(&runs).map_or(Tick(0), |(tick, _)| tick);
            let kind = FlawKind::Skip {
                cause: LikelyCause::of(&path, &before, end, &watch.start.timeline),
                path: path.join("."),
                watched,
                skipped,
                count,
                watched_trail: watch.trail(end, &[]),
            };
            watch.flaw(before.state().tick(), kind, &Skipped::after(&before, &runs).inputs)
        });
        failure.into_iter().chain(flaws).collect()
    }
}
