//! What a kind of step must say of itself: how it begins, and how it goes on.

use std::any::Any;

use gw_sim::{Compile, Compiler, Loc, Registry, Restore, Who};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::Value as Json;

use super::script::Head;
use super::{Staging, StepSource, Turn};

/// A kind of Timeline step, written as `{"id": …, "<name>": <source>}`.
///
/// It has nothing to do about skipping: a skipped step is stepped on every tick, as a watched one is.
pub trait Step: Compile {
    /// All that it remembers between ticks. This goes into saves.
    type Progress: Clone + Serialize + DeserializeOwned + Send + Sync + 'static;

    /// Begins it. `None` passes it over, as when its entity is missing.
    fn begin(&self, turn: &mut Turn<'_>) -> Option<Self::Progress>;

    /// Goes on by one tick. The first call is on the tick that it begins.
    fn step(&self, progress: &mut Self::Progress, turn: &mut Turn<'_>) -> Flow;

    /// Whom it moves or turns, if anyone. The step waits while the player is talking to them.
    fn mover(&self) -> Option<&Who> {
        None
    }

    /// Whether `progress`, which was saved before a patch, still makes sense. If not, the step begins again.
    fn fits(&self, _progress: &Self::Progress) -> bool {
        true
    }

    /// Tells views what to show while it lasts.
    fn show<'a>(&'a self, _progress: &'a Self::Progress, _staging: &mut Staging<'a>) {}
}

/// Whether a step has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Flow {
    /// It has, and the next begins on this tick.
    Done,
    /// It goes on next tick.
    Wait,
    /// It goes on next tick, and must not be passed over even by a skip that has lasted too long:
    /// the budget is spent, say.
    Hold,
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

/// The name of each kind of step of every offered kit, listed or not.
pub(crate) fn step_names(registry: &Registry) -> impl Iterator<Item = &'static str> {
    registry.all::<StepType>().iter().chain(registry.unlisted()).map(|entry| entry.name)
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
    fn mover(&self) -> Option<&Who>;
    fn show<'a>(&'a self, progress: &'a dyn Any, staging: &mut Staging<'a>);
    fn load(&self, progress: Json, cx: &Restore<'_>) -> Option<Progress>;
}

impl<S: Step> AnyStep for S {
    fn begin(&self, turn: &mut Turn<'_>) -> Option<Progress> {
        let progress = Step::begin(self, turn)?;
        Some(turn.tick.spares.fill(progress))
    }

    fn go_on(&self, progress: &mut dyn Any, turn: &mut Turn<'_>) -> Flow {
        match progress.downcast_mut() {
            Some(progress) => self.step(progress, turn),
            None => Flow::Done,
        }
    }

    fn mover(&self) -> Option<&Who> {
        Step::mover(self)
    }

    fn show<'a>(&'a self, progress: &'a dyn Any, staging: &mut Staging<'a>) {
        progress
            .downcast_ref()
            .into_iter()
            .for_each(|progress| Step::show(self, progress, staging));
    }

    fn load(&self, progress: Json, cx: &Restore<'_>) -> Option<Progress> {
        let progress = cx.read::<S::Progress>(progress).ok();
        Some(Box::new(progress.filter(|progress| self.fits(progress))?))
    }
}
