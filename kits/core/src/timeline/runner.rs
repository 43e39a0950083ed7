//! Starting, stepping and stopping runs.

use std::mem;

use gw_sim::{Cause, Env, Event, EventKey, Game, HashedMap, Id, Name, State, Tick, Ticks};

use super::runs::{Body, Run, Runs, runs};
use super::turn::TickScope;
use super::{DONE, Flow, REFUSED, STARTED, STOPPED, Timeline};
use crate::{Ground, has_control};

/// How often one skip may move its run's clock. Only a kit's step that never ends comes near this.
const MOST_JUMPS: u32 = 1_000_000;

/// The Timelines that start on each kind of event, by id.
pub(super) struct Triggers(HashedMap<EventKey, Vec<Id<Timeline>>>);

impl Triggers {
    pub fn index(game: &Game) -> Self {
        Self(crate::by_event(game.all::<Timeline>().map(|(id, timeline)| (timeline.on, id))))
    }
}

fn started_by(game: &Game, kind: EventKey) -> &[Id<Timeline>] {
    game.index::<Triggers>().and_then(|triggers| triggers.0.get(&kind)).map_or(&[], Vec::as_slice)
}

pub(super) fn is_trigger(game: &Game, kind: EventKey) -> bool {
    !started_by(game, kind).is_empty()
}

pub(super) fn hear_trigger(game: &Game, state: &mut State, event: &Event) {
    for timeline in started_by(game, event.key()).iter().filter_map(|id| game.get(id)) {
        if timeline.condition.holds(game, state, event) {
            start_timeline(state, timeline, Cause::clone(event), event);
        }
    }
}

/// Starts a run of `timeline` that has the `self`, `target` and `event` of `cause`, if one may start.
///
/// `reason` is the cause of whatever asks for it.
pub fn start_timeline(state: &mut State, timeline: &Timeline, cause: Cause, reason: &Cause) {
    let is_used_up =
        timeline.once && state.row_mut::<Runs>().used.contains(timeline.script.timeline.name());
    if !is_used_up {
        start(state, timeline, cause, reason);
    }
}

fn start(state: &mut State, timeline: &Timeline, cause: Cause, reason: &Cause) {
    let (id, now) = (&timeline.script.timeline, state.tick());
    let is_elsewhere = timeline.scene().is_some_and(|scene| scene.name() != state.scene());
    let runs = state.row_mut::<Runs>();
    if is_elsewhere || runs.has(id, cause.this.as_ref()) {
        return;
    }
    let (fields, this) = ((id.name().clone(),), cause.this.clone());
    if runs.list().len() >= Runs::MOST {
        // Refusing what a refusal asked for would never end.
        if !reason.is(&REFUSED) {
            state.raise(REFUSED.with(fields).about(this));
        }
        return;
    }
    if timeline.once {
        runs.used.insert(id.name().clone());
    }
    runs.start(timeline, cause, now);
    state.raise(STARTED.with(fields).about(this));
}

/// Ends the run of the Timeline `id` for `this`, or with no `this` all of them, without their other steps.
///
/// Runs that were left behind in other scenes are ended too.
pub fn stop_timeline(state: &mut State, id: &Id<Timeline>, this: Option<&Name>) {
    let is_meant = |run: &Run| run.timeline == *id && (this.is_none() || run.this.as_ref() == this);
    stop(state, is_meant);
    let mut left_behind = mem::take(&mut state.row_mut::<Runs>().left_behind);
    for run in left_behind.values_mut().flat_map(|runs| runs.extract_if(.., |run| is_meant(run))) {
        raise_stopped(state, run);
    }
    state.row_mut::<Runs>().left_behind = left_behind;
}

fn stop(state: &mut State, is_meant: impl Fn(&Run) -> bool) {
    while let Some(index) = runs(state).iter().position(&is_meant) {
        let run = state.row_mut::<Runs>().remove(index);
        raise_stopped(state, run);
    }
}

fn raise_stopped(state: &mut State, run: Run) {
    state.raise(STOPPED.with((run.timeline.name().clone(),)).about(run.this));
}

pub(super) fn hear_despawn(_: &Game, state: &mut State, event: &Event) {
    stop(state, |run| run.manner.ends_with_self && run.this == event.this);
}

pub(super) fn step(game: &Game, state: &mut State) {
    let runs = state.row_mut::<Runs>();
    let answering = runs.answering.take();
    if runs.list().is_empty() {
        return;
    }
    let held_since = runs.cutscenes().filter_map(|run| Some(run.body.as_ref()?.started)).min();
    runs.begin_turn();
    let spares = mem::take(&mut runs.cache.spares);
    let mut tick = TickScope { spares, answering, ..TickScope::default() };
    let (mut scene, mut land) = (state.scene().clone(), Ground::of(game, state).land());
    let mut stepped = None;
    loop {
        let (runs, entities) = state.row_and_entities_mut::<Runs>();
        if let Some(body) = stepped {
            runs.put_back(body);
        }
        let Some(mut body) = runs.take_next(land, entities) else {
            runs.cache.spares = tick.spares;
            return;
        };
        let env = Env::new(game, state, &body.cause);
        if body.scope.coast(|coast| coast.poll(&env)).is_some()
            || is_held_up(state, &body, held_since)
        {
            stepped = Some(body);
            continue;
        }
        stepped = match advance(game, state, &mut body, &mut tick) {
            Flow::Done => {
                finish(game, state, body);
                None
            }
            _ => Some(body),
        };
        if scene != *state.scene() {
            (scene, land) = (state.scene().clone(), Ground::of(game, state).land());
        }
    }
}

/// Whether a run is to hold still on this tick, in which the oldest cutscene began on `held_since`.
fn is_held_up(state: &State, body: &Body, held_since: Option<Tick>) -> bool {
    // One that a cutscene started waits out the tick in which that ends, as it would after a skip.
    let began_in_cutscene =
        || body.scope.clock == 0 && held_since.is_some_and(|since| since < body.started);
    body.scope.manner.waits_in_cutscene && (!has_control(state) || began_in_cutscene())
}

/// Ends the run that has just done its last step, unless that step stopped it.
fn finish(game: &Game, state: &mut State, body: Box<Body>) {
    let skipped = body.scope.is_skipping || body.scope.hurried.is_some();
    let again = body.scope.manner.repeat.then(|| body.cause.clone());
    let runs = state.row_mut::<Runs>();
    let Some(run) = runs.put_back(body).map(|index| runs.remove(index)) else { return };
    state.raise(DONE.with((run.timeline.name().clone(), skipped)).about(run.this));
    if let Some(cause) = again
        && let Some(timeline) = game.get(&run.timeline)
    {
        start(state, timeline, cause, &Cause::default());
    }
    state.announce(game);
}

/// Takes a run through this tick or, if it is being skipped, through every tick that it can.
fn advance(game: &Game, state: &mut State, body: &mut Body, tick: &mut TickScope) -> Flow {
    let Body { cause, lane, scope, .. } = body;
    state.set_unseen(scope.is_skipping);
    let mut jumps = 0;
    let flow = loop {
        (scope.coast, tick.has_moved_on) = (None, false);
        match lane.advance(game, state, cause, scope, tick) {
            // The ticks on either side of a step's end are visited too, so that each lane finds
            // the others just where watching would have left them.
            Flow::Wait(Ticks(left)) if scope.is_skipping && jumps < MOST_JUMPS => {
                let jump = if tick.has_moved_on { 1 } else { left.saturating_sub(1).max(1) };
                scope.clock = scope.clock.saturating_add(jump.into());
                jumps += 1;
            }
            Flow::Wait(_) if scope.is_skipping => {
                state.fail(format!("skipping {} does not come to an end", lane.script.timeline));
                break Flow::Hold;
            }
            flow => break flow,
        }
    };
    state.set_unseen(false);
    // A skip that had to hold goes on from the very moment that it had reached.
    scope.clock = scope.clock.saturating_add((!scope.is_skipping).into());
    flow
}
