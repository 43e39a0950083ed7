//! `do`.

use gw_sim::{ActionSource, Actions, Compile, Compiler, Located, Unfinished};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::story::timeline::{Flow, Step, Turn};

pub struct Do(Actions);

/// Performs actions, in order and in no time.
#[derive(Deserialize, JsonSchema)]
pub struct DoSource(Vec<ActionSource>);

impl Compile for Do {
    type Source = DoSource;

    fn compile(source: Located<Self::Source>, cx: &mut Compiler) -> Option<Self> {
        let owner = format!("the Timeline {}", cx.id().value);
        Some(Self(cx.actions(&source.0, &owner)))
    }
}

impl Step for Do {
    /// The index of the next action. It is past 0 between ticks only when the budget ran out.
    type Progress = usize;

    fn begin(&self, _: &mut Turn<'_>) -> Option<usize> {
        Some(0)
    }

    fn step(&self, next: &mut usize, turn: &mut Turn<'_>) -> Flow {
        match self.0.perform(*next, turn.game, turn.state, turn.cause) {
            Ok(()) => Flow::Done,
            Err(Unfinished(index)) => {
                *next = index;
                Flow::Hold
            }
        }
    }
}
