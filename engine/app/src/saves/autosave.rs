//! The Game's `autosave`.

use gw_sim::{Block, Compile, Compiler, EventKey, Game, Located, Name, Sim};
use schemars::JsonSchema;
use serde::Deserialize;

/// The events that are checkpoints: the game is saved at the end of a tick that raises one.
pub(crate) struct Autosave(Vec<EventKey>);

impl Autosave {
    /// Whether the last tick was a checkpoint. In a game that names none, to enter a scene is one.
    pub fn is_checkpoint(sim: &Sim, is_new_scene: bool) -> bool {
        match sim.game().block(sim.game().id()) {
            Some(Self(checkpoints)) => {
                sim.events().iter().any(|event| checkpoints.contains(&event.key()))
            }
            None => is_new_scene,
        }
    }
}

/// The events that are checkpoints, and save the game. Without this list, entering a scene is one.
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
