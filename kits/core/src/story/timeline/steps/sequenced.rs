//! Steps that are written as sequences.

use gw_sequence::{Seq, Sequences};
use gw_sim::{Compile, Compiler, Located};
use serde::{Deserialize, Serialize};

use crate::story::timeline::{Flow, Step, Turn};

/// A kind of step that is written as a sequence. Register it as [`Sequenced`].
///
/// So that it can be saved, give each nested sequence a key, and keep state with `open_saved`.
///
/// ```
/// # use gw_core::{RegisterSteps, SequenceStep, Sequenced, Turn};
/// # use gw_sequence::{Seq, curve};
/// # use gw_sim::{Compile, Compiler, Located, Name, Registry, Who};
/// struct Hop(Who);
/// # impl Compile for Hop {
/// #     type Source = Name;
/// #     fn compile(who: Located<Name>, cx: &mut Compiler) -> Option<Self> {
/// #         Some(Self(cx.who(&who)))
/// #     }
/// # }
///
/// impl SequenceStep for Hop {
///     fn play(&self, s: Seq, turn: &mut Turn) -> bool {
///         let id = self.0.id(turn.state, turn.cause).cloned();
///         let Some(entity) = id.and_then(|id| turn.state.entities_mut().get_mut(&id)) else {
///             return true;
///         };
///         entity.pos.y = s.progress(0..=20).map(0.0, 0.5, curve::there_and_back);
///         s.cue(20)
///     }
/// }
///
/// # let mut kit = Registry::default();
/// kit.step::<Sequenced<Hop>>("hop");
/// ```
pub trait SequenceStep: Compile {
    /// One tick of it, from the tick on which the step begins. It gives true when it has ended.
    fn play(&self, s: Seq<'_>, turn: &mut Turn<'_>) -> bool;
}

/// A [`SequenceStep`] as a [`Step`].
pub struct Sequenced<S>(S);

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Playing {
    sequences: Sequences,
}

impl<S: SequenceStep> Compile for Sequenced<S> {
    type Source = S::Source;

    fn compile(source: Located<S::Source>, cx: &mut Compiler) -> Option<Self> {
        S::compile(source, cx).map(Self)
    }
}

impl<S: SequenceStep> Step for Sequenced<S> {
    type Progress = Playing;

    fn begin(&self, _: &mut Turn<'_>) -> Option<Playing> {
        Some(Playing::default())
    }

    fn step(&self, playing: &mut Playing, turn: &mut Turn<'_>) -> Flow {
        match playing.sequences.play(|s| self.0.play(s, turn)) {
            Ok(true) => Flow::Done,
            Ok(false) => Flow::Wait,
            Err(fault) => {
                turn.state.fail(format!("a step of {} went wrong: {fault}", turn.script.timeline));
                Flow::Hold
            }
        }
    }
}
