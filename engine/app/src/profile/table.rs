//! Frames added up, and the parts of them that are worth showing.

use std::cmp::Reverse;
use std::fmt::{self, Display, Formatter};
use std::time::Duration;

use gw_sim::Timing;

/// How many rows are printed.
const PRINTED_ROWS: usize = 48;

/// The times of some frames. It is displayed as a table.
#[derive(Default)]
pub struct Profile {
    frames: u32,
    whole: Timing,
}

/// One part of a frame.
pub(super) struct Row<'a> {
    /// How many parts it lies within.
    pub depth: usize,
    pub name: &'a str,
    pub mean: Duration,
    pub worst: Duration,
}

impl Row<'_> {
    /// A part matters if it is always slow, or now and then. None outweighs the part that it lies within.
    fn weight(&self) -> Duration {
        self.mean + self.worst
    }

    /// Its mean and its worst, in milliseconds.
    pub fn figures(&self) -> [String; 2] {
        [self.mean, self.worst].map(|time| format!("{:.2}", time.as_secs_f64() * 1e3))
    }
}

impl Profile {
    /// Counts one more frame.
    pub fn include(&mut self, frame: &Timing) {
        self.frames = self.frames.saturating_add(1);
        self.whole.include(frame);
    }

    /// All of its frames together.
    pub fn whole(&self) -> &Timing {
        &self.whole
    }

    pub(super) fn heading(&self) -> String {
        match self.frames {
            0 => "No frames yet".into(),
            frames => {
                let rate = f64::from(frames) / self.whole.total.as_secs_f64();
                format!("{rate:.0} frames a second")
            }
        }
    }

    /// The whole frame and its parts, each followed by its own with the slowest first. Of more than
    /// `most`, the weightiest are kept; of equal ones, the earliest.
    pub(super) fn rows(&self, most: usize) -> Vec<Row<'_>> {
        let mut rows = Vec::new();
        self.list(0, "frame", &self.whole, &mut rows);
        let mut rows = Vec::from_iter(rows.into_iter().enumerate());
        rows.sort_by_key(|(_, row)| Reverse(row.weight()));
        rows.truncate(most);
        rows.sort_by_key(|&(place, _)| place);
        rows.into_iter().map(|(_, row)| row).collect()
    }

    fn list<'a>(&self, depth: usize, name: &'a str, timing: &'a Timing, rows: &mut Vec<Row<'a>>) {
        let mean = timing.total / self.frames.max(1);
        rows.push(Row { depth, name, mean, worst: timing.worst });
        let mut parts = Vec::from_iter(&timing.parts);
        parts.sort_by_key(|(_, part)| Reverse(part.total));
        parts.into_iter().for_each(|(name, part)| self.list(depth + 1, name, part, rows));
    }
}

impl Display for Profile {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, " mean ms  worst ms  {}", self.heading())?;
        for row in self.rows(PRINTED_ROWS) {
            let ([mean, worst], indent) = (row.figures(), "  ".repeat(row.depth));
            write!(f, "\n{mean:>8}  {worst:>8}  {indent}{}", row.name)?;
        }
        Ok(())
    }
}
