//! The Game's `autosave`.

use gw_sim::{Block, Compile, Compiler, EventKey, Game, Located, Name, Sim};

/// The events that are checkpoints: the game is saved at the end of a tick that raises one.
pub(crate) struct Autosave(Vec<EventKey>);

impl Autosave {
    pub fn is_due(sim: &Sim) -> bool {
        sim.game().block(sim.game().id()).is_some_and(|Self(checkpoints)| {
            sim.state().events().iter().any(|event| checkpoints.contains(&event.key()))
        })
    }
}

impl Compile for Autosave {
    type Source = Vec<Located<Name>>;

    fn compile(source: Located<Self::Source>, cx: &mut Compiler) -> Option<Self> {
        let known = |name: &Located<Name>| cx.event(name).map(|_| EventKey::of(name));
        Some(Self(source.value.iter().filter_map(known).collect()))
    }
}

impl Block for Autosave {
    type Of = Game;
}
