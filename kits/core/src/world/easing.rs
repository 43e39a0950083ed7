//! The curves that documents can name.

use gw_sequence::curve;
use gw_sim::Ticks;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How a change is spread over its time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Ease {
    /// Evenly.
    #[default]
    Linear,
    /// It gathers speed, as a falling thing does.
    In,
    /// It slows to a stop.
    Out,
    /// It sets off and stops gently.
    InOut,
}

impl Ease {
    /// How much of a change that takes `length` is made after `elapsed`: from 0 to exactly 1.
    #[inline]
    pub fn fraction(self, elapsed: Ticks, length: Ticks) -> f32 {
        if elapsed >= length {
            return 1.0;
        }
        let time = elapsed.0 as f32 / length.0 as f32;
        match self {
            Self::Linear => time,
            Self::In => curve::ease_in(time),
            Self::Out => curve::ease_out(time),
            Self::InOut => curve::smooth(time),
        }
    }
}
