//! Runs by names alone, so that a save outlives an edit of the documents.

use std::collections::{BTreeMap, BTreeSet};

use gw_sim::{Game, Id, Name, Restore, Row, SavedCause, Tick, verbatim};
use serde::ser::{Error, Serializer};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::checks::fields_read;
use super::lane::Lane;
use super::outline::{self, Outlines};
use super::resume::Resume;
use super::runs::{Body, Run, Runs};
use super::turn::RunScope;
use super::{Held, Timeline};

#[derive(Serialize, Deserialize)]
pub(super) struct SavedRuns {
    runs: Vec<SavedRun>,
    left_behind: BTreeMap<Name, Vec<SavedRun>>,
    used: BTreeSet<Name>,
}

#[derive(Serialize, Deserialize)]
struct SavedRun {
    cause: SavedCause,
    started: Tick,
    clock: u64,
    held: Held,
    lane: SavedLane,
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty", deserialize_with = "verbatim")]
    passed: BTreeSet<(Name, Name)>,
}

/// A step's id means something only within its Timeline, and so is renamed by hand.
#[derive(Serialize, Deserialize)]
pub(super) struct SavedLane {
    pub timeline: Id<Timeline>,
    #[serde(deserialize_with = "verbatim")]
    pub step: Option<Name>,
    #[serde(deserialize_with = "verbatim")]
    pub begun: Option<SavedProgress>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub lanes: Vec<SavedLane>,
    #[serde(default, skip_serializing_if = "Option::is_none", deserialize_with = "verbatim")]
    pub then: Option<Vec<Name>>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct SavedProgress {
    pub kind: Name,
    pub clock: u64,
    /// A kit's progress may have no form in JSON; that comes out as the save's own error.
    #[serde(serialize_with = "or_fail", deserialize_with = "as_ok")]
    pub progress: Result<Json, String>,
}

fn or_fail<S: Serializer>(
    progress: &Result<Json, String>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    progress.as_ref().map_err(S::Error::custom)?.serialize(serializer)
}

fn as_ok<'de, D: serde::Deserializer<'de>>(
    deserializer: D,
) -> Result<Result<Json, String>, D::Error> {
    Json::deserialize(deserializer).map(Ok)
}

impl Row for Runs {
    const NAME: &str = "timelines";
    type Saved = SavedRuns;

    fn save(&self, game: &Game) -> Option<SavedRuns> {
        let save = |runs: &[Run]| runs.iter().filter_map(|run| SavedRun::of(run, game)).collect();
        let left_behind = self.left_behind.iter().filter(|(_, runs)| !runs.is_empty());
        let saved = SavedRuns {
            runs: save(self.list()),
            left_behind: left_behind.map(|(scene, runs)| (scene.clone(), save(runs))).collect(),
            used: self.used.clone(),
        };
        (!saved.runs.is_empty() || !saved.left_behind.is_empty() || !saved.used.is_empty())
            .then_some(saved)
    }

    fn load(saved: SavedRuns, cx: &mut Restore<'_>) -> Self {
        let mut outlines = cx.is_patched().then(|| cx.outline::<Outlines>(outline::NAME)).flatten();
        outlines.iter_mut().flatten().for_each(|(timeline, outline)| outline.rename(timeline, cx));
        let mut runs = Self::default();
        runs.used = saved.used;
        runs.used.retain(|id| {
            let is_there = cx.game().named::<Timeline>(id).is_some();
            if !is_there {
                cx.vanished(id, "a `once` Timeline that has run is forgotten");
            }
            is_there
        });
        let mut load = |saved: Vec<SavedRun>| -> Vec<Run> {
            let loaded = saved.into_iter().filter_map(|run| {
                let id = run.lane.timeline.clone();
                let run = run.load(outlines.as_ref(), cx);
                // What could not go on can at least be had again.
                run.is_none().then(|| runs.used.remove(id.name()));
                run
            });
            loaded.collect()
        };
        let present = load(saved.runs);
        let left_behind = saved.left_behind.into_iter().map(|(scene, runs)| (scene, load(runs)));
        runs.left_behind = left_behind.collect();
        present.into_iter().for_each(|run| runs.put_in(run));
        runs
    }
}

impl SavedRun {
    fn of(run: &Run, game: &Game) -> Option<Self> {
        let Body { cause, lane, scope } = run.body.as_deref()?;
        Some(Self {
            cause: cause.save(game),
            started: run.started,
            clock: scope.clock,
            held: scope.held.clone(),
            lane: SavedLane::of(lane),
            passed: scope.passed.clone(),
        })
    }

    /// `None` if it must be stopped, which has then been said.
    fn load(self, outlines: Option<&Outlines>, cx: &mut Restore<'_>) -> Option<Run> {
        let Self { cause, started, clock, held, lane: mut saved, mut passed } = self;
        let game = cx.game();
        let Some(timeline) = game.get(&saved.timeline) else {
            cx.vanished(&saved.timeline, "a run is stopped");
            return None;
        };
        let cause = cause.load(game).keeping(&fields_read(game, timeline));
        let lane = if cx.is_patched() {
            saved.follow_patch(outlines.is_some(), cx)?;
            let done = passed.iter().map(|(timeline, id)| {
                let timeline = cx.renamed(timeline);
                (timeline.clone(), cx.renamed_in(&timeline, id))
            });
            let run = (clock, cause.this.clone());
            let mut resume = Resume::new(&saved, &done.collect(), run, outlines, cx);
            let lane = resume.lane(&timeline.script, timeline.script.top, cx);
            passed = resume.passed;
            lane
        } else {
            let id = &timeline.script.timeline;
            saved.load(cx).or_else(|| {
                cx.warn(format!("a run of {id} is stopped: one of its steps cannot go on"));
                None
            })?
        };
        let mut body = Body::new(timeline, lane, cause);
        body.scope = RunScope { clock, held, passed, ..body.scope };
        Some(Run::new(timeline, body.into(), started))
    }
}

impl SavedLane {
    fn of(lane: &Lane) -> Self {
        let begun =
            lane.step().zip(lane.begun.as_ref()).map(|(step, (clock, progress))| SavedProgress {
                kind: step.kind.into(),
                clock: *clock,
                progress: (**progress)
                    .to_json()
                    .map_err(|error| format!("the step \"{}\": {error}", step.id)),
            });
        let step = lane.step().map(|step| step.id.clone());
        Self {
            timeline: lane.script.timeline.clone(),
            step,
            begun,
            lanes: lane.lanes.iter().map(Self::of).collect(),
            then: lane
                .then
                .as_ref()
                .map(|then| then.iter().map(|&at| lane.script.steps[at].id.clone()).collect()),
        }
    }

    /// The lane just as it was, in the documents that it was saved with.
    fn load(self, cx: &Restore<'_>) -> Option<Lane> {
        let script = &cx.game().get(&self.timeline)?.script;
        let mut lane = Lane::new(script, <_>::default());
        if let Some(then) = self.then {
            let then = then.iter().map(|id| script.index_of(id));
            lane.then = Some(Box::new(then.collect::<Option<_>>()?));
        }
        let Some(id) = self.step else { return Some(lane) };
        lane.at = script.index_of(&id);
        let step = lane.step()?;
        if let Some(SavedProgress { clock, progress, .. }) = self.begun {
            lane.begun = Some((clock, step.code.load(progress.ok()?, cx)?));
        }
        lane.lanes = self.lanes.into_iter().map(|lane| lane.load(cx)).collect::<Option<_>>()?;
        Some(lane)
    }

    /// It, and every lane inside it.
    pub fn and_inner(&self) -> impl Iterator<Item = &Self> {
        let mut left = vec![self];
        std::iter::from_fn(move || left.pop().inspect(|lane| left.extend(&lane.lanes)))
    }

    /// Gives its steps their present ids, and says which are gone. `None` if the run cannot go on.
    ///
    /// With no outline there is no telling what came before a step that is gone, unless only one step
    /// could have taken its place.
    fn follow_patch(&mut self, has_outline: bool, cx: &mut Restore<'_>) -> Option<()> {
        let timeline = self.timeline.name();
        let ids = self.step.iter_mut().chain(self.then.iter_mut().flatten());
        ids.for_each(|id| *id = cx.renamed_in(timeline, id));
        let steps = cx.game().get(&self.timeline).map_or(&[][..], |it| &it.script.steps);
        if let Some(id) = self.step.as_ref().filter(|&id| steps.iter().all(|step| step.id != *id)) {
            let path = format!("{timeline}/{id}");
            let has_moved = cx.game().declared_as(id).any(|it| it.kind == "step");
            if !has_outline {
                let begun = self.begun.as_ref();
                let mut alike = steps
                    .iter()
                    .filter(|step| begun.is_some_and(|it| it.kind.as_str() == step.kind));
                let (first, second) = (alike.next(), alike.next());
                let heir =
                    first.filter(|_| second.is_none() || begun.is_some_and(|it| it.clock == 0));
                self.step = heir.map(|step| step.id.clone());
            }
            if self.step.is_none() {
                cx.vanished(&path, "a run is stopped")
                    .into_iter()
                    .for_each(|it| it.is_progress = true);
                return None;
            } else if !has_moved || !has_outline {
                cx.vanished(&path, "a run goes on from another step");
            }
        }
        self.lanes.iter_mut().try_for_each(|lane| lane.follow_patch(has_outline, cx))
    }
}
