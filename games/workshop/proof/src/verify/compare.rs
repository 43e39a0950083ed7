//! Another way through a viewing, held against the viewer's.

use std::collections::BTreeSet;

use gw_sim::{Aid, Input, Name, Sim};

use super::outcome::Outcome;
use super::{Allowances, Flaw, FlawKind, LikelyCause, Viewing};
use crate::mishap::{step, unless_panic};
use crate::run_key::oldest_cutscene;

/// How many paths are reported for one comparison. Past these, they are likely to have one cause.
const MAX_PATHS: usize = 12;

/// What came of a piece of the work.
#[derive(Default)]
pub(super) struct Tally {
    pub saves: u64,
    /// The paths that differed as their author allows, each after its cutscene.
    pub allowed: BTreeSet<(Name, String)>,
    pub flaws: Vec<Flaw>,
    /// What is a flaw only to one who is strict.
    pub gaps: Vec<Flaw>,
}

impl Tally {
    pub fn add(&mut self, later: Self) {
        self.saves += later.saves;
        self.allowed.extend(later.allowed);
        later.flaws.into_iter().for_each(|flaw| self.note(flaw));
        later.gaps.into_iter().for_each(|gap| add_if_new(&mut self.gaps, gap));
    }

    /// Adds `flaw`, unless it has been met before.
    pub fn note(&mut self, flaw: Flaw) {
        add_if_new(&mut self.flaws, flaw);
    }
}

pub(super) fn add_if_new(flaws: &mut Vec<Flaw>, flaw: Flaw) {
    if flaws.iter().all(|known| !known.is_like(&flaw)) {
        flaws.push(flaw);
    }
}

/// Whether two games have one hash. One that cannot be hashed is for the saves to report.
pub(super) fn agree(one: &Sim, other: &Sim) -> bool {
    unless_panic(|| one.agrees_with(other).unwrap_or(true)).unwrap_or(true)
}

/// A copy that parts from a viewing, to skip or to read at another pace.
pub(super) struct Detour<'a> {
    viewing: &'a Viewing,
    /// How many ticks of the viewing it shares, and the game after those.
    shared: (usize, &'a Sim),
    pace: Option<Aid>,
    pub sim: Sim,
    inputs: Vec<Input>,
    stopped: Option<String>,
}

impl<'a> Detour<'a> {
    pub fn new(viewing: &'a Viewing, shared: (usize, &'a Sim), pace: Option<Aid>) -> Self {
        Self { viewing, shared, pace, sim: shared.1.clone(), inputs: Vec::new(), stopped: None }
    }

    /// Steps a played tick, and says whether the game goes on.
    pub fn step(&mut self, input: Input) -> bool {
        let input = self.pace.map_or(input, |aid| input.aided_by(aid));
        self.inputs.push(input);
        self.stopped = step(&mut self.sim, input).err();
        self.stopped.is_none()
    }

    /// Compares it with the viewer on the game tick that it has come to.
    pub fn compare(mut self) -> Tally {
        let (lead, timeline) =
            (self.viewing.lead_to(self.shared.0), oldest_cutscene(self.shared.1));
        let mut tally = Tally::default();
        if let Some(message) = self.stopped.take() {
            tally.note(lead.flaw(timeline, FlawKind::Stopped { message }, &self.inputs));
            return tally;
        }
        let (watcher, watched) = self.watch();
        if agree(&watcher, &self.sim) {
            return tally;
        }
        let cause = match self.pace {
            _ if !agree(&watcher, &self.watch().0) => LikelyCause::HiddenState,
            Some(_) => LikelyCause::ReadsInput,
            None => LikelyCause::TellsApart,
        };
        for (path, [was, is]) in Outcome::differences(&watcher, &self.sim) {
            if Allowances::cover(watcher.game(), &path) {
                tally.allowed.extend(timeline.as_ref().map(|id| (id.name().clone(), path)));
            } else if tally.flaws.len() < MAX_PATHS {
                let (pace, watched_trail) = (self.pace, lead.trail(&watched));
                let kind =
                    FlawKind::Skip { path, watched: was, skipped: is, pace, cause, watched_trail };
                tally.note(lead.flaw(timeline.clone(), kind, &self.inputs));
            }
        }
        tally
    }

    /// The viewer on its game tick, and what they did since the two parted.
    fn watch(&self) -> (Sim, Vec<Input>) {
        let (shared, before) = self.shared;
        let ticks = self.sim.state().tick().since(before.state().tick()).0 as usize;
        let inputs = self.viewing.inputs[shared..].iter().copied();
        let inputs: Vec<_> =
            inputs.chain(std::iter::repeat(self.viewing.idle())).take(ticks).collect();
        let mut watcher = before.clone();
        // If it stops now and did not before, that shows as a difference.
        _ = inputs.iter().try_for_each(|&input| step(&mut watcher, input));
        (watcher, inputs)
    }
}
