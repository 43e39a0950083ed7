//! The simulation's only clock: a count of ticks.

use std::fmt;
use std::ops::Add;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How many ticks make a second.
pub const TICKS_PER_SECOND: u32 = 60;

/// A moment. The first tick is 1, so a game that has not stepped yet is at 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Tick(pub u64);

/// A length of time, in ticks.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
pub struct Ticks(#[schemars(range(max = 600_000_000))] pub u32);

/// A length of time in seconds, as a document gives it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, JsonSchema)]
pub struct Secs(#[schemars(range(min = 0, max = 10_000_000))] pub f64);

impl Tick {
    /// How long it is since `earlier`.
    pub fn since(self, earlier: Tick) -> Ticks {
        Ticks(self.0.saturating_sub(earlier.0).try_into().unwrap_or(u32::MAX))
    }
}

impl Add<Ticks> for Tick {
    type Output = Tick;

    fn add(self, later: Ticks) -> Tick {
        Tick(self.0.saturating_add(later.0.into()))
    }
}

impl fmt::Display for Tick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Ticks {
    /// This length in seconds.
    pub const fn secs(self) -> f32 {
        self.0 as f32 / TICKS_PER_SECOND as f32
    }
}

impl Secs {
    /// The nearest whole number of ticks; a half rounds up.
    pub fn ticks(self) -> Ticks {
        Ticks((self.0 * f64::from(TICKS_PER_SECOND)).round() as u32)
    }
}
