//! Replays: where a game began, what was pressed, and what every row of the state came to.

mod error;
mod file;
mod input;
mod journal;
mod playback;
mod track;
mod upgrade;
mod viewer;

use std::collections::BTreeMap;
use std::sync::Arc;

use gw_sim::{Fault, Game, Input, SaveError, Sim};

pub use error::ReplayError;
pub use playback::Playback;
pub use viewer::ReplayViewer;

pub(crate) use journal::Journal;

use track::Track;

/// A recording of play, which can be played again and checked on every tick.
#[derive(Clone)]
pub struct Replay {
    game: Arc<Game>,
    takes: Vec<Take>,
    /// Why a tick could not be hashed. Such a recording is never written.
    unsavable: Option<String>,
    compared: Option<u64>,
}

/// A stretch of unbroken play. Loading a save begins another.
#[derive(Clone)]
struct Take {
    start: Sim,
    inputs: Track<Input>,
    /// Each row's hash after each tick, or `None` while the row is empty.
    hashes: BTreeMap<String, Track<Option<RowHash>>>,
}

/// Half of a hash: enough to tell two states apart, at half the size.
type RowHash = u32;

impl Replay {
    /// How large a replay's file may be.
    pub const MAX_BYTES: u64 = 256 << 20;

    /// A recording of no ticks, that begins where `start` stands.
    pub fn new(start: &Sim) -> Self {
        Self {
            game: start.game().clone(),
            takes: vec![Take::new(start)],
            unsavable: None,
            compared: None,
        }
    }

    /// The recording of `inputs`, played from `start`. It ends with a tick that fails.
    pub fn of(start: &Sim, inputs: impl IntoIterator<Item = Input>) -> Self {
        let (mut replay, mut sim) = (Self::new(start), start.clone());
        let _ = inputs.into_iter().try_for_each(|input| replay.step(&mut sim, input));
        replay
    }

    /// Steps `sim` and records the tick. The input is recorded first, so it outlives a panic.
    ///
    /// A `sim` that is not at the tick where the recording left off is taken to have been loaded.
    ///
    /// # Errors
    /// If the game went past a limit.
    pub fn step(&mut self, sim: &mut Sim, input: Input) -> Result<(), Fault> {
        if !self.takes.last().is_some_and(|take| take.ends_at(sim)) {
            self.cut_to(sim);
        }
        let Some(take) = self.takes.last_mut() else { return sim.step(input) };
        take.inputs.push(input, 1);
        let stepped = sim.step(input);
        match row_hashes(sim) {
            Ok(hashes) => take.note(hashes),
            Err(error) => self.unsavable = Some(error.to_string()),
        }
        stepped
    }

    /// Goes on from `sim`, which has taken the place of the one that was being recorded.
    pub fn cut_to(&mut self, sim: &Sim) {
        self.takes.pop_if(|take| take.inputs.len() == 0);
        self.takes.push(Take::new(sim));
    }

    /// How many ticks it holds.
    pub fn ticks(&self) -> u64 {
        self.takes.iter().map(|take| take.inputs.len()).sum()
    }

    /// If an earlier release recorded it, and its hashes cannot all be compared any more: how many
    /// of its first ticks were found to be as recorded. The rest are played unchecked.
    pub fn compared_ticks(&self) -> Option<u64> {
        self.compared
    }

    /// Plays all of it, and gives the game as it ends.
    ///
    /// # Errors
    /// At the first tick that differs from the recording, or that fails.
    pub fn play(self) -> Result<Sim, ReplayError> {
        let (mut playback, mut sim) = Playback::new(self);
        while let Some(input) = playback.cue(|start| sim = start.clone()) {
            sim.step(input)?;
            playback.check(&sim)?;
        }
        Ok(sim)
    }
}

impl Take {
    fn new(start: &Sim) -> Self {
        Self { start: start.clone(), inputs: Track::default(), hashes: BTreeMap::new() }
    }

    fn ends_at(&self, sim: &Sim) -> bool {
        self.start.played_tick().0.saturating_add(self.inputs.len()) == sim.played_tick().0
    }

    /// How many ticks have hashes: all, all but one that panicked, or none in an upgraded replay.
    fn hashed(&self) -> u64 {
        self.hashes.values().map(Track::len).max().unwrap_or(0)
    }

    /// Whether it has the hashes that a file must have.
    fn is_hashed(&self) -> bool {
        matches!(self.inputs.len().checked_sub(self.hashed()), Some(0 | 1))
    }

    fn note(&mut self, hashes: BTreeMap<String, RowHash>) {
        let before = self.inputs.len() - 1;
        for (row, hash) in hashes {
            let track = self.hashes.entry(row).or_default();
            track.push(None, before - track.len());
            track.push(Some(hash), 1);
        }
    }
}

fn row_hashes(sim: &Sim) -> Result<BTreeMap<String, RowHash>, SaveError> {
    let hashes = sim.snapshot()?.into_row_hashes();
    Ok(hashes.map(|(row, hash)| (row, u64::from(hash) as RowHash)).collect())
}
