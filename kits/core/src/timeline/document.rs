//! Timeline documents, and their checks.

use std::any::Any;
use std::mem;
use std::sync::Arc;

use gw_sim::{
    Compiler, Document, DocumentKind, EventKey, ExprSource, Id, Loc, Located, Name, NameMap,
    Problem,
};
use schemars::JsonSchema;
use serde::Deserialize;

use super::script::{Draft, Script};
use super::{CompileSteps, Step, StepSource};
use crate::{Condition, Scene};

/// Things that happen one after another: a cutscene, a boss's phases, a villager's round.
pub struct Timeline {
    pub(super) on: Option<EventKey>,
    pub(super) condition: Condition,
    pub(super) once: bool,
    pub(super) manner: Manner,
    scene: Option<Id<Scene>>,
    pub(super) script: Arc<Script>,
}

/// How a Timeline's runs behave. Each run has a copy, so that asking after it looks nothing up.
#[derive(Clone, Copy)]
pub(super) struct Manner {
    pub cutscene: bool,
    pub skippable: bool,
}

impl Timeline {
    /// Whether it takes the player's control.
    pub fn is_cutscene(&self) -> bool {
        self.manner.cutscene
    }

    /// Whether it is a cutscene that the skip ends.
    pub fn is_skippable(&self) -> bool {
        self.manner.cutscene && self.manner.skippable
    }

    /// The only scene in which it starts, if it has one.
    pub fn scene(&self) -> Option<&Id<Scene>> {
        self.scene.as_ref()
    }

    /// Its steps of the kind `S`, however deep, and where each is written.
    pub fn steps_of<S: Step>(&self) -> impl Iterator<Item = Located<&S>> {
        let steps = self.script.steps.iter();
        steps.filter_map(|step| {
            Some(Located { at: step.at, value: (&*step.code as &dyn Any).downcast_ref()? })
        })
    }
}

/// Things that happen one after another.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct TimelineSource {
    /// The event that starts it. Without one, `start_timeline` must.
    on: Option<Located<Name>>,
    /// What must hold for that event to start it.
    r#where: Option<Located<ExprSource>>,
    /// Whether it starts only one time, ever.
    #[serde(default)]
    once: bool,
    /// Whether the player has no control while it runs.
    #[serde(default)]
    cutscene: bool,
    /// Whether the skip ends it, if it is a cutscene; true if this is left out.
    skippable: Option<bool>,
    /// The only scene in which it starts.
    scene: Option<Located<Id<Scene>>>,
    /// What happens, in order.
    steps: Vec<StepSource>,
}

impl Document for Timeline {
    const KIND: DocumentKind = DocumentKind::new("Timeline", "tl.", "timelines", ".timeline.json");
    type Source = TimelineSource;

    fn compile(source: TimelineSource, cx: &mut Compiler) -> Self {
        let id = cx.id();
        let manner =
            Manner { cutscene: source.cutscene, skippable: source.skippable.unwrap_or(true) };
        if source.on.is_none() {
            cx.notes::<Starts>().without_on.insert(id.value.clone(), id.at);
            if let Some(condition) = &source.r#where {
                let problem =
                    Problem::warning("timeline.idle-where", "`where` is read only for an `on`");
                cx.report(
                    condition.at,
                    problem.fix("add an `on`, or put the condition on what starts this"),
                );
            }
        }
        let on = source.on.and_then(|on| cx.on(&on));
        let condition = Condition::compile(source.r#where.as_deref(), cx);

        cx.notes::<Draft>().is_unskippable_cutscene = manner.cutscene && !manner.skippable;
        let top = cx.steps(&source.steps);
        let steps = mem::take(cx.notes::<Draft>()).steps;
        let script = Arc::new(Script { timeline: Id::new(id.value), steps, top });
        let scene = source.scene.and_then(|scene| cx.document(&scene));
        Self { on, condition, once: source.once, manner, scene, script }
    }
}

#[derive(Default)]
struct Starts {
    without_on: NameMap<Loc>,
    started: NameMap<()>,
}

/// Resolves the id of a Timeline that a document starts or calls.
pub fn started_timeline(cx: &mut Compiler, id: &Located<Id<Timeline>>) -> Option<Id<Timeline>> {
    // One that only starts itself never gets the chance.
    if *id.name() != cx.id().value {
        cx.notes::<Starts>().started.insert(id.name().clone(), ());
    }
    cx.document(id)
}

pub(super) fn never_started(cx: &mut Compiler) {
    let Starts { without_on, started } = mem::take(cx.notes());
    for (id, at) in without_on.into_iter().filter(|(id, _)| !started.contains_key(id)) {
        let problem = Problem::warning("timeline.never-started", format!("nothing starts {id}"));
        cx.report(at, problem.fix("give it an `on`, or start it with `start_timeline`"));
    }
}
