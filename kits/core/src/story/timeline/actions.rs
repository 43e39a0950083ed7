//! `start_timeline` and `stop_timeline`.

use gw_sim::{Action, Cause, Compile, Compiler, Game, Id, Located, Name, State, Who};
use schemars::JsonSchema;
use serde::Deserialize;

use super::checks::started_timeline;
use super::{Timeline, start_timeline, stop_timeline};
use crate::story::actions::living;

pub(super) struct Start {
    id: Id<Timeline>,
    this: Option<Who>,
    target: Option<Who>,
}

/// Starts a run of a Timeline. Naming a missing entity starts nothing.
#[derive(Deserialize, JsonSchema)]
#[schemars(rename = "StartTimeline")]
pub(super) struct StartSource {
    /// Which Timeline.
    id: Located<Id<Timeline>>,
    /// The run's `self`; without this it has none.
    #[serde(rename = "self")]
    this: Option<Located<Name>>,
    /// The run's `target`; without this it has none.
    target: Option<Located<Name>>,
}

impl Compile for Start {
    type Source = StartSource;

    fn compile(source: Located<StartSource>, cx: &mut Compiler) -> Option<Self> {
        let [this, target] =
            [&source.this, &source.target].map(|who| who.as_ref().map(|who| cx.who(who)));
        Some(Self { id: started_timeline(cx, &source.id)?, this, target })
    }
}

impl Action for Start {
    fn perform(&self, game: &Game, state: &mut State, cause: &Cause) -> Option<()> {
        let this = living(self.this.as_ref(), state, cause)?;
        let target = living(self.target.as_ref(), state, cause)?;
        start_timeline(game, state, game.get(&self.id)?, Cause::new(this, target), cause);
        Some(())
    }
}

pub(super) struct Stop {
    id: Id<Timeline>,
    this: Option<Who>,
}

/// Ends runs of a Timeline without their other steps.
#[derive(Deserialize, JsonSchema)]
pub(super) struct StopSource {
    /// Which Timeline.
    id: Located<Id<Timeline>>,
    /// Whose run; without this, all of them.
    #[serde(rename = "self")]
    this: Option<Located<Name>>,
}

impl Compile for Stop {
    type Source = StopSource;

    fn compile(source: Located<StopSource>, cx: &mut Compiler) -> Option<Self> {
        let this = source.this.as_ref().map(|who| cx.who(who));
        Some(Self { id: cx.document(&source.id)?, this })
    }
}

impl Action for Stop {
    fn perform(&self, _: &Game, state: &mut State, cause: &Cause) -> Option<()> {
        // A run outlives its `self`, so that entity need not be alive.
        let this = match &self.this {
            Some(who) => Some(who.id(state, cause)?.clone()),
            None => None,
        };
        stop_timeline(state, &self.id, this.as_ref());
        Some(())
    }
}
