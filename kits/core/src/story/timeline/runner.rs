//! Starting, stepping and stopping runs.

use std::mem;

use gw_sim::{Cause, Event, EventKey, FieldSet, Game, HashedMap, Id, Name, Span, State, Usage};

use super::checks::fields_read;
use super::explore::{Pace, RUN, STOPPING, USED};
use super::fast_path::next_to_step;
use super::listeners::Listeners;
use super::runs::{Body, Mark, Run, Runs, runs, span_of_stepping};
use super::turn::TickScope;
use super::{DONE, Flow, REFUSED, STARTED, STOPPED, Timeline};
use crate::story::yarn::ReadThrough;
use crate::world::control::has_control;
use crate::world::flow::last_stood;
use crate::world::map::ground::Ground;

/// The Timelines that start on each kind of event, by id, and the fields of it that their runs keep.
pub(super) struct Triggers(HashedMap<EventKey, Vec<(Id<Timeline>, FieldSet)>>);

impl Triggers {
    pub fn index(game: &Game) -> Self {
        let all = game.all::<Timeline>().filter(|(_, timeline)| timeline.on.is_some());
        let all = all.filter(|_| !ReadThrough::is_on(game));
        Self(crate::story::by_event(all.map(|(id, it)| (it.on, (id, fields_read(game, it))))))
    }
}

fn started_by(game: &Game, kind: EventKey) -> &[(Id<Timeline>, FieldSet)] {
    game.index::<Triggers>().and_then(|triggers| triggers.0.get(&kind)).map_or(&[], Vec::as_slice)
}

pub(super) fn is_trigger(game: &Game, kind: EventKey) -> bool {
    !started_by(game, kind).is_empty()
}

pub(super) fn hear_trigger(game: &Game, state: &mut State, event: &Event) {
    for (id, kept) in started_by(game, event.key()) {
        let _span = Span::enter(|| id.name());
        if let Some(timeline) = game.get(id).filter(|it| it.condition.holds(game, state, event)) {
            start_timeline(game, state, timeline, event.keeping(kept), event);
        }
    }
}

/// Starts a run of `timeline` that has the `self`, `target` and `event` of `cause`, if one may start.
///
/// `reason` is the cause of whatever asks for it.
pub fn start_timeline(
    game: &Game,
    state: &mut State,
    timeline: &Timeline,
    cause: Cause,
    reason: &Cause,
) {
    if timeline.once {
        state.note(Usage::Read, || USED.of(timeline.script.timeline.name()));
    }
    let is_used_up =
        timeline.once && state.row_mut::<Runs>().used.contains(timeline.script.timeline.name());
    if !is_used_up {
        start(game, state, timeline, cause, reason);
    }
}

/// For tools: as [`start_timeline`], even if it is a `once` that has had its run.
pub fn start_timeline_anew(game: &Game, state: &mut State, timeline: &Timeline, cause: &Cause) {
    start(game, state, timeline, cause.keeping(&fields_read(game, timeline)), cause);
}

fn start(game: &Game, state: &mut State, timeline: &Timeline, cause: Cause, reason: &Cause) {
    let (id, now) = (&timeline.script.timeline, state.tick());
    let is_elsewhere = timeline.scene().is_some_and(|scene| scene.name() != state.scene());
    state.note(Usage::Read, || RUN.of(id.name()).part(cause.this.as_ref()));
    let runs = state.row_mut::<Runs>();
    if is_elsewhere || runs.has(id, cause.this.as_ref()) {
        return;
    }
    let (fields, this) = ((id.name().clone(),), cause.this.clone());
    if runs.limit_met(game, timeline).is_some() {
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
    state.note(Usage::Write, || STOPPING.of(id.name()));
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
    stop(state, |run| run.flags.ends_with_self && run.this == event.this);
    let its_runs = state.row_mut::<Runs>().iter_mut().filter(|run| run.this == event.this);
    for body in its_runs.flat_map(|run| &mut run.body) {
        body.cause.last_stood = event.last_stood;
    }
}

pub(super) fn step(game: &Game, state: &mut State) {
    if state.row_mut::<Runs>().list().is_empty() {
        return;
    }
    let listeners = state.unnoted(|| Listeners::of(game, state));
    let is_explored = state.is_explored();
    let runs = state.row_mut::<Runs>();
    if !listeners.is_empty() || is_explored {
        runs.leave_fast_paths();
    }
    runs.begin_turn();
    let mut tick = TickScope::new(listeners, mem::take(&mut runs.cache.spares));
    let (mut scene, mut ground) = (state.scene().clone(), Ground::of(game, state));
    let mut stepped = None;
    while let Some(mut body) = next_to_step(game, state, &ground, stepped) {
        let _span = span_of_stepping(state);
        let pace = if is_explored { Pace::of(state, &body) } else { Pace::Usual };
        if pace == Pace::Paused || body.scope.flags.waits_in_cutscene && !has_control(state) {
            stepped = Some(body);
            continue;
        }
        let events = state.events().len();
        let flow = advance(game, state, &mut body, &mut tick);
        pace.after_turn(state, &mut body, events, flow == Flow::Done);
        stepped = match flow {
            Flow::Done => {
                finish(game, state, body);
                None
            }
            _ => Some(body),
        };
        if scene != *state.scene() {
            (scene, ground) = (state.scene().clone(), Ground::of(game, state));
        }
    }
    state.row_mut::<Runs>().cache.spares = tick.spares;
}

/// Ends the run that has just done its last step, unless that step stopped it.
fn finish(game: &Game, state: &mut State, body: Box<Body>) {
    let Cause { this, last_stood, .. } = &body.cause;
    let is_gone = |this| last_stood.is_some() && state.entities().get(this).is_none();
    let repeats = body.scope.flags.repeat && !this.as_ref().is_some_and(is_gone);
    let again = repeats.then(|| body.cause.clone());
    let runs = state.row_mut::<Runs>();
    let Some(run) = runs.put_back(body).map(|index| runs.remove(index)) else { return };
    state.raise(DONE.with((run.timeline.name().clone(), run.mark.is_some())).about(run.this));
    if let Some(mut cause) = again
        && let Some(timeline) = game.get(&run.timeline)
    {
        cause.last_stood = None;
        start(game, state, timeline, cause, &Cause::default());
    }
    state.announce(game);
}

/// Takes a run through this tick.
fn advance(game: &Game, state: &mut State, body: &mut Body, tick: &mut TickScope) -> Flow {
    let Body { cause, lane, scope } = body;
    let run = state.row::<Runs>().and_then(Runs::stepping);
    tick.is_finishing = run.is_some_and(|run| run.mark == Some(Mark::Finishing));
    tick.spares_listeners = run.is_some_and(|run| tick.listeners.are_spared_by(run));
    (scope.fast_path, tick.leaving) = (None, None);
    let before = state.events().len();
    let flow = lane.advance(game, state, cause, scope, tick);
    scope.count_tick();
    // Its body was out, so `hear_despawn` could not tell it what its own steps did.
    let fell = cause.this.as_ref().and_then(|this| last_stood(this, &state.events()[before..]));
    cause.last_stood = fell.or(cause.last_stood);
    flow
}
