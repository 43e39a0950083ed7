//! `if`.

use gw_sim::{Compile, Compiler, ExprSource, Located};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::{CompileSteps, Condition, Flow, Step, StepSource, Steps, Turn};

pub struct If {
    condition: Condition,
    then: Steps,
    otherwise: Steps,
}

/// Does one list of steps or another.
#[derive(Deserialize, JsonSchema)]
pub struct IfSource {
    /// It is read once, as the step begins.
    cond: ExprSource,
    /// What to do if it holds.
    then: Vec<StepSource>,
    /// What to do if it does not, or has no value.
    #[serde(default)]
    r#else: Vec<StepSource>,
}

impl Compile for If {
    type Source = IfSource;

    fn compile(source: Located<IfSource>, cx: &mut Compiler) -> Option<Self> {
        let condition = Condition::compile(Some(&source.cond), cx);
        Some(Self { condition, then: cx.steps(&source.then), otherwise: cx.steps(&source.r#else) })
    }
}

impl Step for If {
    type Progress = ();

    fn begin(&self, turn: &mut Turn<'_>) -> Option<()> {
        let holds = self.condition.holds(turn.game, turn.state, turn.cause);
        turn.open_lane(if holds { self.then } else { self.otherwise });
        Some(())
    }

    fn step(&self, (): &mut (), turn: &mut Turn<'_>) -> Flow {
        turn.step_lanes()
    }

    fn skip(&self, (): &mut (), turn: &mut Turn<'_>) -> Flow {
        turn.step_lanes()
    }
}
