//! The last of the play, always kept, so that a panic can be had again.

use std::path::{Path, PathBuf};

use gw_sim::{Input, Sim, TICKS_PER_SECOND};

use super::{Replay, ReplayError};
use crate::disk;

/// Two laps are kept: the one in hand, and the whole one before it.
const LAP_TICKS: usize = 60 * TICKS_PER_SECOND as usize;

/// It costs a copy of the state each lap. Hashes, which cost far more, wait until it is written.
pub(crate) struct Journal {
    path: PathBuf,
    /// The game before the first of `inputs`.
    start: Sim,
    /// The game as the second lap began, once it has.
    halfway: Option<Sim>,
    inputs: Vec<Input>,
}

impl Journal {
    pub fn new(path: PathBuf, start: &Sim) -> Self {
        let inputs = Vec::with_capacity(2 * LAP_TICKS);
        Self { path, start: start.clone(), halfway: None, inputs }
    }

    /// Forgets all before `sim`, which has taken the place of the game so far.
    pub fn cut_to(&mut self, sim: &Sim) {
        (self.start, self.halfway) = (sim.clone(), None);
        self.inputs.clear();
    }

    /// Notes that `sim` is about to step with `input`.
    pub fn note(&mut self, sim: &Sim, input: Input) {
        let is_new_lap = !self.inputs.is_empty() && self.inputs.len().is_multiple_of(LAP_TICKS);
        if is_new_lap && let Some(halfway) = self.halfway.replace(sim.clone()) {
            self.start = halfway;
            self.inputs.drain(..LAP_TICKS);
        }
        self.inputs.push(input);
    }

    /// Writes it as a replay, and says where.
    pub fn write(&self) -> Result<&Path, ReplayError> {
        // The last tick may be the one that panics, so it is not stepped again and has no hashes.
        let (whole, last) = self.inputs.split_at(self.inputs.len().saturating_sub(1));
        let mut replay = Replay::of(&self.start, whole.iter().copied());
        if let (Some(take), &[input]) = (replay.takes.last_mut(), last) {
            take.inputs.push(input, 1);
        }
        disk::write_whole(&self.path, &replay.to_bytes()?)
            .map_err(|cause| ReplayError::Disk(self.path.clone(), cause.kind()))?;
        Ok(&self.path)
    }
}
