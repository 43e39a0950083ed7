//! Runs by names alone, so that a save outlives an edit of the documents.

use std::collections::BTreeSet;
use std::sync::Arc;

use gw_sim::{Game, Id, Name, Restore, Row, SavedCause};
use serde::ser::{Error, Serializer};
use serde::{Deserialize, Serialize};
use serde_json::Value as Json;

use super::lane::Lane;
use super::runs::{Body, Runs};
use super::script::Script;
use super::{Held, Timeline};

#[derive(Serialize, Deserialize)]
pub(super) struct SavedRuns {
    runs: Vec<SavedRun>,
    used: BTreeSet<Name>,
}

#[derive(Serialize, Deserialize)]
struct SavedRun {
    timeline: Id<Timeline>,
    cause: SavedCause,
    clock: u64,
    skipping: bool,
    held: Held,
    lane: SavedLane,
}

#[derive(Serialize, Deserialize)]
struct SavedLane {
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
        let runs = self.list().iter().filter_map(|run| {
            let Body { cause, lane, clock, is_skipping, held } = run.body.as_deref()?;
            Some(SavedRun {
                timeline: run.timeline.clone(),
                cause: cause.save(game),
                clock: *clock,
                skipping: *is_skipping,
                held: held.clone(),
                lane: SavedLane::of(lane),
            })
        });
        let saved = SavedRuns { runs: runs.collect(), used: self.used.clone() };
        (!saved.runs.is_empty() || !saved.used.is_empty()).then_some(saved)
    }

    fn load(saved: SavedRuns, cx: &mut Restore<'_>) -> Self {
        let mut runs = Self::default();
        runs.used = saved.used;
        for run in saved.runs.into_iter().take(Self::MOST) {
            let id = run.timeline.clone();
            match run.load(cx.game()) {
                Ok((timeline, body)) => runs.push(timeline, body),
                Err(why) => cx.warn(format!("a run of {id} is stopped: {why}")),
            }
        }
        runs
    }
}

impl SavedRun {
    fn load(self, game: &Game) -> Result<(&Timeline, Body), String> {
        let timeline = game.get(&self.timeline).ok_or("the game no longer has that Timeline")?;
        let lane = self.lane.load(&timeline.script)?;
        let cause = self.cause.load(game);
        Ok((
            timeline,
            Body { cause, lane, clock: self.clock, is_skipping: self.skipping, held: self.held },
        ))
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
        Self { step, begun, lanes: lane.lanes.iter().map(Self::of).collect() }
    }

    fn load(self, script: &Arc<Script>) -> Result<Lane, String> {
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
            self.lanes.into_iter().map(|lane| lane.load(script)).collect::<Result<_, _>>()?;
        Ok(lane)
    }
}
