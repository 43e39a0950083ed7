//! What a kind of step must say of itself: how it begins, how it goes on, and how it skips.

use std::any::Any;

use gw_sim::{Compile, Compiler, Loc, Registry, Ticks};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use super::script::Head;
use super::{Staging, StepSource, Turn};

/// A kind of Timeline step, written as `{"id": …, "<name>": <source>}`.
pub trait Step: Compile {
    /// All that it remembers between ticks. This goes into saves.
    type Progress: Clone + Serialize + DeserializeOwned + Send + Sync + 'static;

    /// Begins it, watched or skipped. `None` passes it over, as when its entity is missing.
    fn begin(&self, turn: &mut Turn<'_>) -> Option<Self::Progress>;

    /// Goes on by one tick. The first call is on the tick that it begins.
    fn step(&self, progress: &mut Self::Progress, turn: &mut Turn<'_>) -> Flow;

    /// Goes on unseen, and must leave the game as [`step`](Self::step) would have.
    ///
    /// It may do everything at once and say [`Flow::Done`]. One that says [`Flow::Wait`] is called
    /// again at once with more time [elapsed](Turn::elapsed), which keeps it in order with other lanes.
    fn skip(&self, progress: &mut Self::Progress, turn: &mut Turn<'_>) -> Flow;

    /// Tells views what to show while it lasts.
    fn show<'a>(&'a self, _progress: &'a Self::Progress, _staging: &mut Staging<'a>) {}
}

/// Whether a step has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Flow {
    /// It has, and the next begins on this tick.
    Done,
    /// It ends in this long at the soonest. A skip jumps over that time.
    Wait(Ticks),
    /// It needs the game's next tick, skipped or not: the budget is spent, say.
    Hold,
}

impl Flow {
    /// It may end on any tick.
    pub const NEXT_TICK: Self = Self::Wait(Ticks(1));
}

/// Lets a kit register kinds of step.
pub trait RegisterSteps {
    /// Adds a kind of step.
    fn step<S: Step>(&mut self, name: &'static str);
}

impl RegisterSteps for Registry {
    fn step<S: Step>(&mut self, name: &'static str) {
        self.add_named(name, StepType(|cx, at| Some(Box::new(cx.part::<S>(at)?))));
        self.alternative::<StepSource, Head, S::Source>(name);
    }
}

#[derive(Clone, Copy)]
pub(super) struct StepType(pub fn(&mut Compiler, Loc) -> Option<Box<dyn AnyStep>>);

/// A [`Step::Progress`] of any kind.
pub(super) trait AnyProgress: Any + Send + Sync {
    fn duplicate(&self) -> Progress;
    fn to_json(&self) -> serde_json::Result<Json>;
}

pub(super) type Progress = Box<dyn AnyProgress>;

impl<P: Clone + Serialize + Send + Sync + 'static> AnyProgress for P {
    fn duplicate(&self) -> Progress {
        Box::new(self.clone())
    }

    fn to_json(&self) -> serde_json::Result<Json> {
        serde_json::to_value(self)
    }
}

impl Clone for Progress {
    fn clone(&self) -> Self {
        (**self).duplicate()
    }
}

/// The boxes of steps that have ended, kept so that a warm tick allocates nothing.
#[derive(Default)]
pub(super) struct Spares(Vec<Progress>);

impl Spares {
    pub fn keep(&mut self, progress: Progress) {
        if size_of_val(&*progress) > 0 {
            self.0.push(progress);
        }
    }

    fn fill<P: AnyProgress>(&mut self, progress: P) -> Progress {
        let mut spares = self.0.iter_mut().enumerate().rev().take_while(|_| size_of::<P>() > 0);
        match spares.find_map(|(index, spare)| {
            Some((index, (&mut **spare as &mut dyn Any).downcast_mut()?))
        }) {
            Some((index, spare)) => {
                *spare = progress;
                self.0.swap_remove(index)
            }
            None => Box::new(progress),
        }
    }
}

/// A [`Step`] of any kind.
pub(super) trait AnyStep: Any + Send + Sync {
    fn begin(&self, turn: &mut Turn<'_>) -> Option<Progress>;
    fn go_on(&self, progress: &mut dyn Any, turn: &mut Turn<'_>) -> Flow;
    fn show<'a>(&'a self, progress: &'a dyn Any, staging: &mut Staging<'a>);
    fn load(&self, progress: Json) -> serde_json::Result<Progress>;
}

impl<S: Step> AnyStep for S {
    fn begin(&self, turn: &mut Turn<'_>) -> Option<Progress> {
        let progress = Step::begin(self, turn)?;
        Some(turn.tick.spares.fill(progress))
    }

    fn go_on(&self, progress: &mut dyn Any, turn: &mut Turn<'_>) -> Flow {
        match progress.downcast_mut() {
            Some(progress) if turn.is_skipping() => self.skip(progress, turn),
            Some(progress) => self.step(progress, turn),
            None => Flow::Done,
        }
    }

    fn show<'a>(&'a self, progress: &'a dyn Any, staging: &mut Staging<'a>) {
        progress
            .downcast_ref()
            .into_iter()
            .for_each(|progress| Step::show(self, progress, staging));
    }

    fn load(&self, progress: Json) -> serde_json::Result<Progress> {
        Ok(Box::new(serde_json::from_value::<S::Progress>(progress)?))
    }
}
