//! Runs by names alone, so that a save outlives an edit of the documents.

use std::collections::{BTreeMap, BTreeSet};

use gw_sim::{Game, Id, Name, Restore, Row, SavedCause, Tick};
use serde::ser::{Error, Serializer};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::checks::fields_read;
use super::lane::Lane;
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
}

#[derive(Serialize, Deserialize)]
struct SavedLane {
    timeline: Id<Timeline>,
    step: Option<Name>,
    begun: Option<SavedProgress>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    lanes: Vec<SavedLane>,
}

#[derive(Serialize, Deserialize)]
struct SavedProgress {
    kind: Name,
    clock: u64,
    /// A kit's progress may have no form in JSON; that comes out as the save's own error.
    #[serde(serialize_with = "or_fail", deserialize_with = "as_ok")]
    progress: Result<Json, String>,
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
        let mut load = |saved: Vec<SavedRun>| -> Vec<Run> {
            let runs = saved.into_iter().filter_map(|run| {
                let id = run.lane.timeline.clone();
                run.load(cx.game())
                    .map_err(|why| cx.warn(format!("a run of {id} is stopped: {why}")))
                    .ok()
            });
            runs.collect()
        };
        let mut runs = Self::default();
        load(saved.runs).into_iter().for_each(|run| runs.put_in(run));
        runs.left_behind =
            saved.left_behind.into_iter().map(|(scene, runs)| (scene, load(runs))).collect();
        runs.used = saved.used;
        runs
    }
}

fn find<'a>(game: &'a Game, id: &Id<Timeline>) -> Result<&'a Timeline, String> {
    game.get(id).ok_or_else(|| format!("the game no longer has {id}"))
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
        })
    }

    fn load(self, game: &Game) -> Result<Run, String> {
        let Self { cause, started, clock, held, lane } = self;
        let timeline = find(game, &lane.timeline)?;
        let cause = cause.load(game).keeping(&fields_read(game, timeline));
        let mut body = Body::new(timeline, lane.load(game)?, cause);
        body.scope = RunScope { clock, held, ..body.scope };
        Ok(Run::new(timeline, body.into(), started))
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
        }
    }

    fn load(self, game: &Game) -> Result<Lane, String> {
        let script = &find(game, &self.timeline)?.script;
        let mut lane = Lane::new(script, <_>::default());
        let Some(id) = self.step else { return Ok(lane) };
        lane.at = script.steps.iter().position(|step| step.id == id);
        let step = lane.step().ok_or_else(|| format!("it no longer has the step \"{id}\""))?;
        if let Some(SavedProgress { kind, clock, progress }) = self.begun {
            if kind.as_str() != step.kind {
                return Err(format!(
                    "its step \"{id}\" was a `{kind}`, and is now a `{}`",
                    step.kind
                ));
            }
            let progress = step.code.load(progress?);
            lane.begun = Some((
                clock,
                progress.map_err(|error| format!("its step \"{id}\" cannot go on: {error}"))?,
            ));
        }
        lane.lanes =
            self.lanes.into_iter().map(|lane| lane.load(game)).collect::<Result<_, _>>()?;
        Ok(lane)
    }
}
