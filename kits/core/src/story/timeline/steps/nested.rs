//! The steps that hold other steps: `if`, `together` and `call`.

use gw_sim::{Cause, Compile, Compiler, ExprSource, Game, Id, Located, Name, Who};
use schemars::JsonSchema;
use serde::Deserialize;

use crate::story::actions::living;
use crate::story::seen::Gate;
use crate::story::timeline::checks::started_timeline;
use crate::story::timeline::turn::Leaving;
use crate::story::timeline::{CompileSteps, Flow, Step, StepSource, Steps, Timeline, Turn};

pub struct If {
    gate: Gate,
    then: Steps,
    otherwise: Steps,
}

/// Does one list of steps or another.
#[derive(Deserialize, JsonSchema)]
pub struct IfSource {
    /// It is read once, as the step begins.
    cond: ExprSource,
    /// Whether it holds only one time, ever.
    #[serde(default)]
    once: bool,
    /// What to do if it holds.
    then: Vec<StepSource>,
    /// What to do if it does not, or has no value.
    #[serde(default)]
    r#else: Vec<StepSource>,
}

impl Compile for If {
    type Source = IfSource;

    fn compile(source: Located<IfSource>, cx: &mut Compiler) -> Option<Self> {
        let gate = Gate::compile(Some(&source.cond), source.once, &cx.step_id(), cx);
        Some(Self { gate, then: cx.steps(&source.then), otherwise: cx.steps(&source.r#else) })
    }
}

impl Step for If {
    type Progress = ();

    fn begin(&self, turn: &mut Turn<'_>) -> Option<()> {
        let holds = self.gate.is_open(turn.env());
        if holds {
            self.gate.pass(turn.state);
        }
        turn.open_lane(if holds { self.then } else { self.otherwise });
        Some(())
    }

    fn step(&self, (): &mut (), turn: &mut Turn<'_>) -> Flow {
        turn.step_lanes()
    }
}

pub struct Together(Vec<Steps>);

/// Lists of steps that begin at once. It ends with the last of them.
#[derive(Deserialize, JsonSchema)]
pub struct TogetherSource(Vec<Vec<StepSource>>);

impl Compile for Together {
    type Source = TogetherSource;

    fn compile(lanes: Located<Self::Source>, cx: &mut Compiler) -> Option<Self> {
        Some(Self(lanes.0.iter().map(|lane| cx.steps(lane)).collect()))
    }
}

impl Step for Together {
    type Progress = ();

    fn begin(&self, turn: &mut Turn<'_>) -> Option<()> {
        self.0.iter().for_each(|&steps| turn.open_lane(steps));
        Some(())
    }

    fn step(&self, (): &mut (), turn: &mut Turn<'_>) -> Flow {
        turn.step_lanes()
    }
}

pub struct Call {
    pub(in crate::story::timeline) id: Id<Timeline>,
    pub(in crate::story::timeline) this: Option<Who>,
}

/// Does another Timeline's steps inside this run.
#[derive(Deserialize, JsonSchema)]
pub struct CallSource {
    /// Which Timeline.
    id: Located<Id<Timeline>>,
    /// Its steps' `self`; without this, the caller's.
    #[serde(rename = "self")]
    this: Option<Located<Name>>,
}

impl Compile for Call {
    type Source = CallSource;

    fn compile(source: Located<CallSource>, cx: &mut Compiler) -> Option<Self> {
        let this = source.this.as_ref().map(|who| cx.who(who));
        Some(Self { id: started_timeline(cx, &source.id)?, this })
    }
}

impl Call {
    /// What the called steps read, when `this` is their `self`.
    pub(in crate::story::timeline) fn cause(
        &self,
        this: Option<Name>,
        game: &Game,
        callers: &Cause,
    ) -> Cause {
        // They were checked against their own `on`, so they can read no other kind of event.
        let reads_this_event =
            game.get(&self.id).is_some_and(|called| called.on == callers.event());
        let mut cause = if reads_this_event {
            callers.clone()
        } else {
            Cause::new(None, callers.target.clone())
        };
        cause.last_stood = callers.last_stood.filter(|_| this == callers.this);
        cause.this = this;
        cause
    }
}

impl Step for Call {
    /// The called steps' `self`.
    type Progress = Option<Name>;

    fn begin(&self, turn: &mut Turn<'_>) -> Option<Option<Name>> {
        let this = living(self.this.as_ref(), turn.state, turn.cause)?;
        turn.open_timeline(turn.game.get(&self.id)?);
        Some(this.or_else(|| turn.cause.this.clone()))
    }

    fn step(&self, this: &mut Option<Name>, turn: &mut Turn<'_>) -> Flow {
        let flow = turn.step_lanes_as(&self.cause(this.clone(), turn.game, turn.cause));
        turn.tick.leaving.take_if(|leaving| *leaving == Leaving::Timeline);
        flow
    }
}
