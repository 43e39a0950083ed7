//! A saved run's place in Timelines that have been patched.
//!
//! Each step is found by its id, wherever it now lies. The run goes on from the step that it had in
//! hand, does each step that it had yet to do, and passes over each that it had done. A new step is
//! done if it lies ahead of that place.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::sync::Arc;

use gw_sim::{Name, Restore, Who};
use serde_json::{Value as Json, json};

use super::Timeline;
use super::lane::Lane;
use super::outline::{Outlines, Status};
use super::save::SavedLane;
use super::script::{Script, Steps, Written};
use super::steps::{Call, Together};

/// A Timeline's id and a step's.
type Key = (Name, Name);

pub(super) struct Resume<'a> {
    statuses: BTreeMap<Key, Status>,
    in_hand: BTreeMap<Key, &'a SavedLane>,
    /// Steps that are no longer in their own Timeline, by id. They may have moved to one that it calls.
    strays: BTreeMap<Name, Key>,
    /// Timelines that the run was inside, by a `call` that is gone.
    orphans: BTreeSet<Name>,
    has_outline: bool,
    /// The run's clock and `self`, for a step that has been wrapped round the one in hand.
    clock: u64,
    this: Option<Name>,
    /// The steps that it has done, and will meet again.
    pub passed: BTreeSet<Key>,
}

impl<'a> Resume<'a> {
    /// `done` has what an earlier patch had the run pass over.
    pub fn new(
        top: &'a SavedLane,
        done: &BTreeSet<Key>,
        (clock, this): (u64, Option<Name>),
        outlines: Option<&Outlines>,
        cx: &Restore<'_>,
    ) -> Self {
        let lanes: Vec<_> = top.and_inner().collect();
        let key = |lane: &SavedLane| Some((lane.timeline.name().clone(), lane.step.clone()?));
        let in_hand: BTreeMap<_, _> =
            lanes.iter().filter_map(|&lane| Some((key(lane)?, lane))).collect();
        let mut statuses = BTreeMap::new();
        for timeline in lanes.iter().map(|lane| lane.timeline.name()).collect::<BTreeSet<_>>() {
            let own: Vec<_> =
                lanes.iter().copied().filter(|it| it.timeline.name() == timeline).collect();
            let is_passed = |id: &Name| done.contains(&(timeline.clone(), id.clone()));
            let known =
                outlines.and_then(|all| all.get(timeline)).map(|it| it.statuses(&own, is_passed));
            statuses
                .extend(known.into_iter().flatten().map(|(id, it)| ((timeline.clone(), id), it)));
        }
        statuses.extend(done.iter().map(|key| (key.clone(), Status::Done)));
        statuses.extend(in_hand.keys().map(|key| (key.clone(), Status::InHand)));

        let is_gone = |(timeline, id): &Key| {
            cx.game().named::<Timeline>(timeline).is_none_or(|it| it.script.index_of(id).is_none())
        };
        let strays = statuses.keys().filter(|key| is_gone(key));
        let strays = strays.map(|key| (key.1.clone(), key.clone())).collect();
        let gone = in_hand.iter().filter(|(key, _)| is_gone(key));
        let called =
            gone.flat_map(|(_, lane)| lane.lanes.iter().filter(|it| it.timeline != lane.timeline));
        let orphans = called.map(|lane| lane.timeline.name().clone()).collect();
        let has_outline = outlines.is_some();
        Self {
            statuses,
            in_hand,
            strays,
            orphans,
            has_outline,
            clock,
            this,
            passed: BTreeSet::new(),
        }
    }

    fn key(&self, script: &Script, step: &Written) -> Key {
        let own = (script.timeline.name().clone(), step.id.clone());
        self.strays
            .get(&step.id)
            .filter(|_| !self.statuses.contains_key(&own))
            .cloned()
            .unwrap_or(own)
    }

    /// `None` if the step is new.
    fn status(&self, script: &Script, step: &Written) -> Option<Status> {
        self.statuses.get(&self.key(script, step)).copied()
    }

    /// The lists inside `step`. A `call` has one only if the run may be inside it.
    fn lists(
        &self,
        script: &Arc<Script>,
        step: &Written,
        cx: &Restore<'_>,
    ) -> Vec<(Arc<Script>, Steps)> {
        let Some(called) = step.as_a::<Call>().and_then(|call| cx.game().get(&call.id)) else {
            return step.lists.iter().map(|&list| (Arc::clone(script), list)).collect();
        };
        let called = &called.script;
        let is_inside = match self.status(script, step) {
            None => {
                self.orphans.contains(called.timeline.name())
                    || called.steps.iter().any(|step| self.strays.contains_key(&step.id))
            }
            status => status == Some(Status::InHand),
        };
        is_inside.then(|| (Arc::clone(called), called.top)).into_iter().collect()
    }

    /// Whether `step`, or any inside it, has `status`.
    fn holds(
        &self,
        script: &Arc<Script>,
        step: &Written,
        status: Status,
        cx: &Restore<'_>,
    ) -> bool {
        self.status(script, step) == Some(status)
            || self.lists(script, step, cx).iter().any(|list| self.list_holds(list, status, cx))
    }

    fn list_holds(
        &self,
        (script, list): &(Arc<Script>, Steps),
        status: Status,
        cx: &Restore<'_>,
    ) -> bool {
        script.indices(*list).any(|index| self.holds(script, &script.steps[index], status, cx))
    }

    fn has_work(&self, script: &Arc<Script>, step: &Written, cx: &Restore<'_>) -> bool {
        self.holds(script, step, Status::Ahead, cx) || self.holds(script, step, Status::InHand, cx)
    }

    /// The run's lane in `list`.
    pub fn lane(&mut self, script: &Arc<Script>, list: Steps, cx: &Restore<'_>) -> Lane {
        let indices: Vec<_> = script.indices(list).collect();
        let steps = || indices.iter().map(|&index| &script.steps[index]);
        let pivot = (steps().position(|step| self.status(script, step) == Some(Status::InHand)))
            .or_else(|| steps().position(|step| self.holds(script, step, Status::InHand, cx)));
        let is_done = |step| self.holds(script, step, Status::Done, cx);
        let place = pivot.or_else(|| steps().rposition(is_done));
        let rest = steps().enumerate().filter(|&(at, step)| {
            Some(at) != pivot
                && (self.has_work(script, step, cx) || Some(at) > place && !is_done(step))
        });
        let mut rest: VecDeque<_> = rest.map(|(at, _)| indices[at]).collect();

        let mut lane = Lane::new(script, Steps::default());
        if let Some(index) = pivot.map(|at| indices[at])
            && self.take_up(&mut lane, index, cx).is_none()
        {
            rest.push_front(index);
        }
        rest.iter().for_each(|&index| self.pass_what_is_done(script, &script.steps[index], cx));
        lane.at = lane.at.or_else(|| rest.pop_front());
        let written = script.indices(Steps { first: lane.step().and_then(|step| step.next) });
        lane.then = (!written.eq(rest.iter().copied())).then(|| Box::new(rest));
        lane
    }

    /// Puts `lane` in the middle of the step `index`, unless that must begin again.
    fn take_up(&mut self, lane: &mut Lane, index: usize, cx: &Restore<'_>) -> Option<()> {
        let script = Arc::clone(&lane.script);
        let step = &script.steps[index];
        let mut lists = self.lists(&script, step, cx);
        let saved = self.in_hand.get(&self.key(&script, step)).copied();
        let begun =
            saved.and_then(|saved| saved.begun.as_ref()).filter(|it| it.kind.as_str() == step.kind);
        let (clock, progress) = match (begun, step.as_a::<Call>()) {
            (Some(begun), _) => (begun.clock, begun.progress.clone().ok()?),
            _ if !lists.iter().any(|list| self.list_holds(list, Status::InHand, cx)) => {
                return None;
            }
            (None, Some(Call { this: Some(Who::Named(id)), .. })) => (self.clock, json!(id)),
            (None, Some(_)) => (self.clock, json!(self.this)),
            (None, None) => (self.clock, Json::Null),
        };
        (lane.begun, lane.at) = (Some((clock, step.code.load(progress, cx)?)), Some(index));

        let were_open = saved.filter(|_| begun.is_some()).map(|saved| saved.lanes.len());
        if were_open == Some(0) {
            self.pass_what_is_done(&script, step, cx);
            return Some(());
        }
        if step.as_a::<Together>().is_none()
            && were_open.is_none_or(|count| count == 1)
            && lists.len() > 1
        {
            let branch = |status| lists.iter().position(|list| self.list_holds(list, status, cx));
            lists = Vec::from_iter(
                branch(Status::InHand)
                    .or_else(|| branch(Status::Ahead))
                    .map(|at| lists[at].clone()),
            );
        }
        for list in lists {
            // With no outline, a lane that has no step in hand can only be taken to have ended.
            let has_ended = !self.has_outline
                && were_open.is_some()
                && !self.list_holds(&list, Status::InHand, cx);
            let (script, steps) = list;
            lane.lanes.push(self.lane(
                &script,
                if has_ended { Steps::default() } else { steps },
                cx,
            ));
        }
        Some(())
    }

    /// Has the run pass over whatever it has done inside `step`, when it comes there.
    fn pass_what_is_done(&mut self, script: &Arc<Script>, step: &Written, cx: &Restore<'_>) {
        for (script, list) in self.lists(script, step, cx) {
            for inner in script.indices(list).map(|index| &script.steps[index]) {
                if self.status(&script, inner) == Some(Status::Done)
                    && !self.has_work(&script, inner, cx)
                {
                    self.passed.insert((script.timeline.name().clone(), inner.id.clone()));
                } else {
                    self.pass_what_is_done(&script, inner, cx);
                }
            }
        }
    }
}
