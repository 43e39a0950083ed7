//! `light`. The new light is state at once, and only its picture eases.

use std::collections::BTreeMap;

use gw_frame::Atmosphere;
use gw_sim::{Compile, Compiler, Located, Name, PlainRow, Secs, State, Ticks};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::story::timeline::{Flow, Step, Turn};

/// Changes the present scene's light, for good, and goes straight on.
#[derive(Deserialize, JsonSchema)]
pub struct Relight {
    /// The light, written as a scene's is; without this, the scene's own.
    to: Option<Atmosphere>,
    /// How long it is seen to take.
    #[serde(default)]
    secs: Secs,
}

/// The scenes whose light a step has changed, each with how long the change is seen to take.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Lights(BTreeMap<Name, (Option<Atmosphere>, Ticks)>);

impl PlainRow for Lights {
    const NAME: &str = "light";
}

impl Lights {
    /// What the last step asked for in the present scene.
    pub fn chosen(state: &State) -> (Option<Atmosphere>, Ticks) {
        state.row().and_then(|Self(lights)| lights.get(state.scene())).copied().unwrap_or_default()
    }
}

impl Compile for Relight {
    type Source = Self;

    fn compile(source: Located<Self>, _: &mut Compiler) -> Option<Self> {
        Some(source.value)
    }
}

impl Step for Relight {
    type Progress = ();

    fn begin(&self, _: &mut Turn<'_>) -> Option<()> {
        Some(())
    }

    fn step(&self, (): &mut (), turn: &mut Turn<'_>) -> Flow {
        let scene = turn.state.scene().clone();
        turn.state.row_mut::<Lights>().0.insert(scene, (self.to, self.secs.ticks()));
        Flow::Done
    }
}
