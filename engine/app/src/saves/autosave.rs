//! The Game's `autosave`.

use gw_sim::{Block, Compile, Compiler, EventKey, Game, Located, Name, Sim};
use schemars::JsonSchema;
use serde::Deserialize;

/// The events that are checkpoints: the game is saved at the end of a tick that raises one.
pub(crate) struct Autosave(Vec<EventKey>);

impl Autosave {
    pub fn is_due(sim: &Sim) -> bool {
        sim.game().block(sim.game().id()).is_some_and(|Self(checkpoints)| {
            sim.events().iter().any(|event| checkpoints.contains(&event.key()))
        })
    }
}

/// The events that save the game, at the end of their tick.
#[derive(Deserialize, JsonSchema)]
pub(crate) struct AutosaveSource(Vec<Located<Name>>);

impl Compile for Autosave {
    type Source = AutosaveSource;

    fn compile(source: Located<Self::Source>, cx: &mut Compiler) -> Option<Self> {
        let known = |name: &Located<Name>| cx.event(name).map(|_| EventKey::of(name));
        Some(Self(source.0.iter().filter_map(known).collect()))
    }
}

impl Block for Autosave {
    type Of = Game;
}
