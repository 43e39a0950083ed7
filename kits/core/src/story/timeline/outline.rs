//! What a save records of each running Timeline: its steps' ids and how they nest.
//!
//! Once the document has been patched, only this can tell which steps a run has done.

use std::collections::BTreeMap;

use gw_sim::{Game, Name, Restore, State, verbatim};
use serde::{Deserialize, Serialize};

use super::lane::Lane;
use super::runs::Runs;
use super::save::SavedLane;
use super::script::{Script, Steps};

pub(super) const NAME: &str = "timelines";

/// Each Timeline's outline, by its id.
pub(super) type Outlines = BTreeMap<Name, Outline>;

/// Every list of steps, outer ones first.
#[derive(Serialize, Deserialize)]
pub(super) struct Outline(#[serde(deserialize_with = "verbatim")] Vec<List>);

/// The step that it is inside, and its own steps.
type List = (Option<Name>, Vec<Name>);

/// How far a run had got with a step.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Status {
    /// It is behind the run, or in a branch that was not taken.
    Done,
    InHand,
    Ahead,
}

pub(super) fn of_runs(_: &Game, state: &State) -> Outlines {
    fn add(lane: &Lane, outlines: &mut Outlines) {
        let script = &lane.script;
        outlines.entry(script.timeline.name().clone()).or_insert_with(|| Outline::of(script));
        lane.lanes.iter().for_each(|lane| add(lane, outlines));
    }
    let mut outlines = Outlines::new();
    let all = state.row::<Runs>().into_iter();
    let all = all.flat_map(|runs| runs.list().iter().chain(runs.left_behind.values().flatten()));
    all.flat_map(|run| &run.body).for_each(|body| add(&body.lane, &mut outlines));
    outlines
}

impl Outline {
    fn of(script: &Script) -> Self {
        let mut lists: Vec<(Option<Name>, Steps)> = vec![(None, script.top)];
        let mut outline = Vec::new();
        while let Some((owner, list)) = lists.pop() {
            let steps = || script.indices(list).map(|index| &script.steps[index]);
            outline.push((owner, steps().map(|step| step.id.clone()).collect()));
            lists.extend(
                steps()
                    .flat_map(|step| step.lists.iter().map(|&list| (Some(step.id.clone()), list))),
            );
        }
        Self(outline)
    }

    /// Gives its steps their present ids.
    pub fn rename(&mut self, timeline: &Name, cx: &Restore<'_>) {
        let ids = self.0.iter_mut().flat_map(|(owner, ids)| owner.iter_mut().chain(ids));
        ids.for_each(|id| *id = cx.renamed_in(timeline, id));
    }

    /// The status of each of its steps in a run whose lanes in this Timeline are `lanes`, and which is to pass over some.
    pub fn statuses(
        &self,
        lanes: &[&SavedLane],
        is_passed: impl Fn(&Name) -> bool,
    ) -> BTreeMap<Name, Status> {
        let lane_at = |id: &Name| lanes.iter().find(|lane| lane.step.as_ref() == Some(id));
        let mut statuses = BTreeMap::new();
        for (owner, ids) in &self.0 {
            let Some((at, lane)) =
                ids.iter().enumerate().find_map(|(at, id)| Some((at, lane_at(id)?)))
            else {
                // A step in hand that has opened no lane yet is a question, whose every branch may come.
                let is_ahead = owner.as_ref().is_some_and(|owner| {
                    statuses.get(owner) == Some(&Status::Ahead) && !is_passed(owner)
                        || lane_at(owner).is_some_and(|it| it.lanes.is_empty())
                });
                statuses.extend(
                    ids.iter().map(|id| {
                        (id.clone(), if is_ahead { Status::Ahead } else { Status::Done })
                    }),
                );
                continue;
            };
            statuses.extend(ids.iter().enumerate().map(|(index, id)| {
                let is_ahead = lane.then.as_ref().map_or(index > at, |then| then.contains(id));
                (
                    id.clone(),
                    if index == at {
                        Status::InHand
                    } else if is_ahead {
                        Status::Ahead
                    } else {
                        Status::Done
                    },
                )
            }));
        }
        statuses
    }
}
