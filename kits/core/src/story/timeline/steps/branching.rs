//! `pick` and `return`.

use gw_sim::{Compile, Compiler, Located};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::story::pick::{CandidateSource, Pick};
use crate::story::timeline::turn::Leaving;
use crate::story::timeline::{CompileSteps, Flow, Step, StepSource, Steps, Turn};

pub struct PickStep(pub(crate) Pick<Steps>);

/// Does the steps of one of its candidates: of those whose `when` holds, the one picked least often.
#[derive(Deserialize, JsonSchema)]
pub struct PickSource(Vec<CandidateSource<Vec<StepSource>>>);

impl Compile for PickStep {
    type Source = PickSource;

    fn compile(source: Located<PickSource>, cx: &mut Compiler) -> Option<Self> {
        Some(Self(Pick::compile(&source.0, cx, |steps, cx| cx.steps(steps))))
    }
}

impl Step for PickStep {
    type Progress = ();

    fn begin(&self, turn: &mut Turn<'_>) -> Option<()> {
        let &steps = self.0.take(turn.game, turn.state, turn.cause)?;
        turn.open_lane(steps);
        Some(())
    }

    fn step(&self, (): &mut (), turn: &mut Turn<'_>) -> Flow {
        turn.step_lanes()
    }
}

pub struct Return(Leaving);

/// Ends this Timeline's steps, as if they were all done.
#[derive(Deserialize, JsonSchema)]
pub struct ReturnSource {
    /// Whether it also ends those of every Timeline that called this one.
    #[serde(default)]
    all: bool,
}

impl Compile for Return {
    type Source = ReturnSource;

    fn compile(source: Located<ReturnSource>, _: &mut Compiler) -> Option<Self> {
        Some(Self(if source.all { Leaving::Run } else { Leaving::Timeline }))
    }
}

impl Step for Return {
    type Progress = ();

    fn begin(&self, _: &mut Turn<'_>) -> Option<()> {
        Some(())
    }

    fn step(&self, (): &mut (), turn: &mut Turn<'_>) -> Flow {
        turn.tick.leaving = Some(self.0);
        Flow::Done
    }
}
