//! A replay being played, one tick at a time.

use std::collections::{BTreeSet, VecDeque};

use gw_sim::{Input, Phase, Sim};

use super::{Replay, ReplayError, Take, row_hashes};

/// A [`Replay`] being played by someone who steps the game themselves: [`cue`](Self::cue), step,
/// [`check`](Self::check).
pub struct Playback {
    takes: VecDeque<Take>,
    /// How many ticks of the first take have been cued.
    played: u64,
}

impl Playback {
    /// The playback of `replay`, and the game as it begins.
    pub fn new(replay: Replay) -> (Self, Sim) {
        let start = replay.takes.first().map(|take| take.start.clone());
        let start = start.unwrap_or_else(|| Sim::new(replay.game, Phase::Play));
        (Self { takes: replay.takes.into(), played: 0 }, start)
    }

    /// The next tick's input, or `None` at the end. Where the player loaded a save, `cut_to` is
    /// first given the game to go on with.
    pub fn cue(&mut self, mut cut_to: impl FnMut(&Sim)) -> Option<Input> {
        loop {
            if let Some(input) = self.takes.front()?.inputs.at(self.played) {
                self.played += 1;
                return Some(input);
            }
            self.takes.pop_front();
            self.played = 0;
            cut_to(&self.takes.front()?.start);
        }
    }

    /// Compares `sim`, which has stepped the last cue, with the recording.
    ///
    /// # Errors
    /// If any row differs.
    pub fn check(&self, sim: &Sim) -> Result<(), ReplayError> {
        let take = self.takes.front().filter(|take| (1..=take.hashed()).contains(&self.played));
        let Some(take) = take else { return Ok(()) };
        let now = row_hashes(sim).map_err(|error| ReplayError::Unsavable(error.to_string()))?;
        let recorded = |row| take.hashes.get(row)?.at(self.played - 1).flatten();
        let rows: BTreeSet<_> = now.keys().chain(take.hashes.keys()).collect();
        let differing = rows.into_iter().filter(|&row| now.get(row).copied() != recorded(row));
        match differing.cloned().collect::<Vec<_>>() {
            rows if rows.is_empty() => Ok(()),
            rows => Err(ReplayError::Differs { tick: sim.played_tick(), rows }),
        }
    }
}
