//! Timeline documents, and their checks.

use std::mem;
use std::sync::Arc;

use gw_sim::{
    Compiler, Document, DocumentKind, EventKey, ExprSource, Id, Located, Name, Problem, Reads,
    Secs, Ticks,
};
use schemars::JsonSchema;
use serde::Deserialize;

use super::checks::Starts;
use super::script::{Draft, Script};
use super::{CompileSteps, Step, StepSource};
use crate::{Condition, Scene};

/// Things that happen one after another: a cutscene, a boss's phases, a villager's round.
pub struct Timeline {
    pub(super) on: Option<EventKey>,
    pub(super) condition: Condition,
    /// What `condition` reads.
    pub(super) reads: Reads,
    pub(super) file: String,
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
    pub skip_after: Ticks,
    pub skip_by: SkipBy,
    pub ends_with_self: bool,
    pub repeat: bool,
    pub waits_in_cutscene: bool,
}

/// How a cutscene is skipped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum SkipBy {
    /// Its steps are finished within one tick, and no other time passes.
    #[default]
    Finishing,
    /// Every tick of it is stepped as if watched, at once and unseen: for a scene whose rules depend on time passing.
    FastForward,
}

impl Timeline {
    /// How it is skipped.
    pub fn skip_by(&self) -> SkipBy {
        self.manner.skip_by
    }

    /// How long it must have run before a press is a skip.
    pub fn skip_after(&self) -> Ticks {
        self.manner.skip_after
    }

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
        steps.filter_map(|step| Some(Located { at: step.at, value: step.as_a()? }))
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
    /// Presses before it has run this long are no skip.
    #[serde(default)]
    skip_after_sec: Secs,
    /// How it is skipped.
    #[serde(default)]
    skip_by: SkipBy,
    /// Whether a run is stopped when its `self` is despawned.
    #[serde(default)]
    ends_with_self: bool,
    /// Whether a run starts again when it is done.
    #[serde(default)]
    repeat: bool,
    /// Whether a run holds still, deadlines and all, while the player has no control.
    waits_in_cutscene: Option<Located<bool>>,
    /// What happens, in order.
    steps: Vec<StepSource>,
}

impl Document for Timeline {
    const KIND: DocumentKind = DocumentKind::new("Timeline", "tl.", "timelines", ".timeline.json");
    type Source = TimelineSource;

    fn compile(source: TimelineSource, cx: &mut Compiler) -> Self {
        let id = cx.id();
        let waits = source.waits_in_cutscene.filter(|waits| waits.value);
        if let Some(waits) = waits.filter(|_| source.cutscene) {
            let problem = Problem::warning(
                "timeline.idle-wait",
                "a cutscene does not wait for cutscenes: it would wait for ever",
            );
            cx.report(waits.at, problem.fix("remove \"waitsInCutscene\""));
        }
        let manner = Manner {
            cutscene: source.cutscene,
            skippable: source.skippable.unwrap_or(true),
            skip_after: source.skip_after_sec.ticks(),
            skip_by: source.skip_by,
            ends_with_self: source.ends_with_self,
            repeat: source.repeat,
            waits_in_cutscene: waits.is_some() && !source.cutscene,
        };
        if source.on.is_none() {
            cx.notes::<Starts>().without_on.insert(id.value.clone(), id.at);
            Condition::refuse_without_on(cx);
        }
        let on = source.on.and_then(|on| cx.on(&on));
        let condition = Condition::compile(source.r#where.as_deref(), cx);

        let written = source.r#where.as_deref().filter(|_| condition.is_given());
        let reads = written.map(|written| cx.reads(written)).unwrap_or_default();
        let file = cx.place_of(id.at).0.to_owned();

        let top = cx.steps(&source.steps);
        let steps = mem::take(cx.notes::<Draft>()).steps;
        let script = Arc::new(Script { timeline: Id::new(id.value), steps, top });
        let scene = source.scene.and_then(|scene| cx.document(&scene));
        Self { on, condition, reads, file, once: source.once, manner, scene, script }
    }
}
