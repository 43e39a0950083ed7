//! A Timeline step that is written as a sequence, so that it needs no `Progress` of its own.

use gamewright::core::{SequenceStep, Turn};
use gamewright::schemars::{self, JsonSchema};
use gamewright::sequence::{Seq, curve};
use gamewright::serde::Deserialize;
use gamewright::sim::{Compile, Compiler, Located};

use crate::tide::Tide;

const LENGTH_TICKS: u32 = 60;

/// Runs the water up for a second, and back to where it stood.
#[derive(Deserialize, JsonSchema)]
#[serde(crate = "gamewright::serde")]
pub struct Wave {
    /// Its crest, from 0 for low tide to 1 for high.
    #[schemars(range(min = 0, max = 1))]
    to: f32,
}

impl Compile for Wave {
    type Source = Self;

    fn compile(source: Located<Self>, _: &mut Compiler) -> Option<Self> {
        Some(source.value)
    }
}

impl SequenceStep for Wave {
    fn play(&self, s: Seq<'_>, turn: &mut Turn<'_>) -> bool {
        let tide = turn.state.row_mut::<Tide>();
        let now = tide.0;
        // The sequence keeps where the tide stood as it began, which is saved under its key.
        s.key("wave").open_saved(
            || now,
            |s, &mut from| {
                tide.0 = s.progress(0..=LENGTH_TICKS).map(from, self.to, curve::there_and_back);
                s.cue(LENGTH_TICKS)
            },
        )
    }
}
