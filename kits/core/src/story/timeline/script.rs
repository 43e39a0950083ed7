//! A Timeline's steps, nested ones included, compiled into one flat list.

use std::any::Any;

use gw_sim::{Compiler, Id, Loc, Located, Mend, Name, NameMap, Problem};
use schemars::JsonSchema;
use serde::Deserialize;

use super::step::{AnyStep, StepType};
use super::{Step, Timeline};

/// An object with an `id`, and one more field that names the kind of step.
#[derive(Clone, Copy, Deserialize, JsonSchema)]
#[schemars(rename = "Step")]
pub struct StepSource(Loc);

/// A compiled list of steps, which a [`Turn`](super::Turn) can open a lane on.
#[derive(Clone, Copy, Debug, Default)]
pub struct Steps {
    pub(super) first: Option<usize>,
}

pub(super) struct Script {
    pub timeline: Id<Timeline>,
    pub steps: Vec<Written>,
    pub top: Steps,
}

impl Script {
    /// The index of each step of `list`, in order.
    pub fn indices(&self, list: Steps) -> impl Iterator<Item = usize> {
        std::iter::successors(list.first, |&index| self.steps[index].next)
    }

    pub fn index_of(&self, id: &Name) -> Option<usize> {
        self.steps.iter().position(|step| step.id == *id)
    }
}

/// One step of a script.
pub(super) struct Written {
    pub id: Name,
    pub kind: &'static str,
    pub at: Loc,
    pub line: usize,
    pub code: Box<dyn AnyStep>,
    /// The lists of steps inside it.
    pub lists: Vec<Steps>,
    /// The step after it in its own list.
    pub next: Option<usize>,
}

impl Written {
    pub fn as_a<S: Step>(&self) -> Option<&S> {
        (&*self.code as &dyn Any).downcast_ref()
    }
}

/// The script of the Timeline that is being compiled.
#[derive(Default)]
pub(super) struct Draft {
    pub steps: Vec<Written>,
    ids: NameMap<()>,
    /// The id of the step that is being compiled.
    step: Option<Name>,
    /// The lists that have been compiled, and that no step has claimed yet.
    lists: Vec<Steps>,
}

/// Lets a step compile the steps inside it.
pub trait CompileSteps {
    /// Compiles a list of steps of the present Timeline.
    fn steps(&mut self, sources: &[StepSource]) -> Steps;

    /// The id of the step that is being compiled, under which its text belongs.
    fn step_id(&mut self) -> Name;
}

impl CompileSteps for Compiler {
    fn steps(&mut self, sources: &[StepSource]) -> Steps {
        let (mut first, mut last) = (None, None::<usize>);
        for &StepSource(at) in sources {
            let Some(step) = compile_step(self, at) else { continue };
            let steps = &mut self.notes::<Draft>().steps;
            let index = steps.len();
            steps.push(step);
            match last.replace(index) {
                Some(last) => steps[last].next = Some(index),
                None => first = Some(index),
            }
        }
        *self.notes::<Draft>().lists.push_mut(Steps { first })
    }

    fn step_id(&mut self) -> Name {
        self.notes::<Draft>().step.clone().unwrap_or_else(|| "".into())
    }
}

#[derive(Deserialize, JsonSchema)]
#[schemars(extend("additionalProperties" = true))]
pub(super) struct Head {
    /// Its name in events and saves, which no other step of the Timeline has.
    id: Located<Name>,
    /// A note for people.
    #[serde(rename = "about")]
    _about: Option<Name>,
}

/// Offers `gw fix` an id for the step at `at`, such as `say_3fa2`.
///
/// Counting would give a new step the id of one that was removed, which saves may still name.
fn offer_id(cx: &mut Compiler, at: Loc) -> Option<()> {
    let (kind, _) = cx.fields(at).iter().find(|(key, _)| key.as_str() != "about")?;
    let seed = format!("{at:?} {} {}", cx.text_of(at).len(), cx.id().value);
    let id = format!("{}_{:06x}", kind.value, Name::hash_of(&seed) >> 40);
    cx.offer(Mend::tidy(format!("give this step the id \"{id}\"")).add_field(at, "id", id));
    Some(())
}

fn compile_step(cx: &mut Compiler, at: Loc) -> Option<Written> {
    if cx.field(at, "id").is_none() {
        offer_id(cx, at);
    }
    let Head { id, .. } = cx.read(at, &[])?;
    cx.declare_id(crate::story::ids::STEP_ID, &id);
    if cx.notes::<Draft>().ids.insert(id.value.clone(), ()).is_some() {
        let problem = Problem::error(
            "timeline.duplicate-step",
            format!("two steps are called \"{}\"", id.value),
        );
        cx.report(
            id.at,
            problem.fix("give one of them another id: a save names the step that a run is at"),
        );
    }
    let (_, line) = cx.place_of(at);
    let (kind, at) = cx.one_of::<StepType>(at, "step", &["id", "about"])?;
    let others = cx.notes::<Draft>().lists.len();
    let outer = cx.notes::<Draft>().step.replace(id.value.clone());
    let code = (kind.item.0)(cx, at);
    cx.notes::<Draft>().step = outer;
    let (lists, code) = (cx.notes::<Draft>().lists.split_off(others), code?);
    Some(Written { id: id.value, kind: kind.name, at, line, code, lists, next: None })
}
