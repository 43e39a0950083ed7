//! Starting, stepping, skipping and stopping runs.

use std::mem;

use gw_sim::{Cause, Event, EventKey, Game, HashedMap, Id, InputAction, Name, State, Ticks};

use super::lane::Lane;
use super::runs::{Body, Runs, runs};
use super::turn::RunScope;
use super::{DONE, Flow, Held, REFUSED, STARTED, STOPPED, Timeline};

/// How often one skip may move its run's clock. Only a kit's step that never ends comes near this.
const MOST_JUMPS: u32 = 1_000_000;

pub(super) struct Triggers {
    /// The Timelines that start on each kind of event, by id.
    on: HashedMap<EventKey, Vec<Id<Timeline>>>,
    skip: InputAction,
}

impl Triggers {
    pub fn index(game: &Game) -> Self {
        let mut on = HashedMap::<_, Vec<_>>::default();
        for (id, timeline) in game.all::<Timeline>() {
            timeline.on.into_iter().for_each(|event| on.entry(event).or_default().push(id.clone()));
        }
        Self { on, skip: game.input_action("skip").unwrap_or(InputAction::CONFIRM) }
    }
}

/// The action that skips: `skip` in a game that has one, and otherwise `confirm`.
pub fn skip_action(game: &Game) -> InputAction {
    game.index::<Triggers>().map_or(InputAction::CONFIRM, |triggers| triggers.skip)
}

fn started_by<'a>(game: &'a Game, event: &Event) -> &'a [Id<Timeline>] {
    game.index::<Triggers>()
        .and_then(|triggers| triggers.on.get(&event.key()))
        .map_or(&[], Vec::as_slice)
}

pub(super) fn is_trigger(game: &Game, event: &Event) -> bool {
    !started_by(game, event).is_empty()
}

pub(super) fn hear_trigger(game: &Game, state: &mut State, event: &Event) {
    for timeline in started_by(game, event).iter().filter_map(|id| game.get(id)) {
        if timeline.condition.holds(game, state, event) {
            start_timeline(state, timeline, Cause::clone(event), event);
        }
    }
}

/// Starts a run of `timeline` that has the `self`, `target` and `event` of `cause`, if one may start.
///
/// `reason` is the cause of whatever asks for it.
pub fn start_timeline(state: &mut State, timeline: &Timeline, cause: Cause, reason: &Cause) {
    let id = &timeline.script.timeline;
    let is_elsewhere = timeline.scene().is_some_and(|scene| scene.name() != state.scene());
    let runs = state.row_mut::<Runs>();
    let is_running = runs.list().iter().any(|run| run.this == cause.this && run.timeline == *id);
    if is_elsewhere || is_running || (timeline.once && runs.used.contains(id.name())) {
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
    let lane = Lane::new(&timeline.script, timeline.script.top);
    runs.push(timeline, Body { cause, lane, clock: 0, is_skipping: false, held: Held::default() });
    state.raise(STARTED.with(fields).about(this));
}

/// Ends the run of the Timeline `id` for `this`, or with no `this` all of them, without their other steps.
pub fn stop_timeline(state: &mut State, id: &Id<Timeline>, this: Option<&Name>) {
    let is_meant = |run: &super::runs::Run| {
        run.timeline == *id && (this.is_none() || run.this.as_ref() == this)
    };
    while let Some(index) = runs(state).iter().position(is_meant) {
        let run = state.row_mut::<Runs>().remove(index);
        state.raise(STOPPED.with((id.name().clone(),)).about(run.this));
    }
}

/// Comes first in the tick, so the only runs that it can mark are those that were running already.
pub(super) fn hear_skip(game: &Game, state: &mut State) {
    if !state.controls().is_pressed(skip_action(game)) {
        return;
    }
    let mut skipped = false;
    for run in
        state.row_mut::<Runs>().iter_mut().filter(|run| run.manner.cutscene && run.manner.skippable)
    {
        if let Some(body) = &mut run.body {
            (body.is_skipping, body.held, skipped) = (true, Held::default(), true);
        }
    }
    if skipped {
        state.controls_mut().spend_presses();
    }
}

pub(super) fn step(game: &Game, state: &mut State) {
    let runs = state.row_mut::<Runs>();
    runs.begin_turn();
    let mut scope = RunScope { spares: mem::take(&mut runs.cache.spares), ..RunScope::default() };
    while let Some(mut body) = state.row_mut::<Runs>().take_next() {
        let is_done = advance(game, state, &mut body, &mut scope) == Flow::Done;
        let skipped = body.is_skipping;
        if let Some(run) = state.row_mut::<Runs>().put_back(body, is_done) {
            state.raise(DONE.with((run.timeline.name().clone(), skipped)).about(run.this));
            state.announce(game);
        }
    }
    state.row_mut::<Runs>().cache.spares = scope.spares;
}

/// Takes a run through this tick or, if it is being skipped, through every tick that it can.
fn advance(game: &Game, state: &mut State, body: &mut Body, scope: &mut RunScope) -> Flow {
    (scope.clock, scope.is_skipping) = (body.clock, body.is_skipping);
    mem::swap(&mut scope.held, &mut body.held);
    let mut jumps = 0;
    let flow = loop {
        match body.lane.advance(game, state, &body.cause, scope) {
            // The tick before a step ends is visited too, so that whatever begins next finds the
            // other lanes just where watching would have left them.
            Flow::Wait(Ticks(left)) if scope.is_skipping && jumps < MOST_JUMPS => {
                scope.clock = scope.clock.saturating_add(left.saturating_sub(1).max(1).into());
                jumps += 1;
            }
            Flow::Wait(_) if scope.is_skipping => {
                state.fail(format!(
                    "skipping {} does not come to an end",
                    body.lane.script.timeline
                ));
                break Flow::Hold;
            }
            flow => break flow,
        }
    };
    mem::swap(&mut scope.held, &mut body.held);
    // A skip that had to hold goes on from the very moment that it had reached.
    (body.clock, body.is_skipping) =
        (scope.clock.saturating_add((!scope.is_skipping).into()), scope.is_skipping);
    flow
}
