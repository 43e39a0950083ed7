//! From the time that frames take to the ticks that are due.

use std::time::Duration;

use gw_sim::TICKS_PER_SECOND;

/// A frame that took longer was a stall, and the rest of its time is let go.
const LONGEST_FRAME: Duration = Duration::from_millis(500);
/// A tick is no whole number of nanoseconds, so time is counted in billionths of a tick.
const PARTS_PER_TICK: u64 = 1_000_000_000;

#[derive(Default)]
pub(crate) struct Clock {
    parts: u64,
}

impl Clock {
    /// How many ticks fall in the next `elapsed`.
    pub fn ticks_in(&mut self, elapsed: Duration) -> u64 {
        let nanos = u64::from(elapsed.min(LONGEST_FRAME).subsec_nanos());
        let parts = self.parts + nanos * u64::from(TICKS_PER_SECOND);
        self.parts = parts % PARTS_PER_TICK;
        parts / PARTS_PER_TICK
    }

    /// How much of the next tick has gone by, from 0 to 1.
    pub fn fraction(&self) -> f32 {
        self.parts as f32 / PARTS_PER_TICK as f32
    }
}
