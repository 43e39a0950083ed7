//! What can only be said of a Timeline once all of them are compiled.

use std::mem;

use gw_sim::{Compiler, FieldSet, Game, Id, Loc, Located, Name, NameMap, Problem};

use super::Timeline;
use super::steps::{Call, Until};

#[derive(Default)]
pub(super) struct Starts {
    pub without_on: NameMap<Loc>,
    started: NameMap<()>,
}

/// Resolves the id of a Timeline that a document starts or calls.
pub(crate) fn started_timeline(
    cx: &mut Compiler,
    id: &Located<Id<Timeline>>,
) -> Option<Id<Timeline>> {
    // One that only starts itself never gets the chance.
    if *id.name() != cx.id().value {
        cx.notes::<Starts>().started.insert(id.name().clone(), ());
    }
    cx.document(id)
}

/// Says that it is no slip if nothing starts the Timeline `id`.
pub(crate) fn needs_no_start(cx: &mut Compiler, id: &Name) {
    cx.notes::<Starts>().started.insert(id.clone(), ());
}

pub(super) fn never_started(cx: &mut Compiler) {
    let Starts { without_on, started } = mem::take(cx.notes());
    for (id, at) in without_on.into_iter().filter(|(id, _)| !started.contains_key(id)) {
        let problem =
            Problem::warning("timeline.never-started", format!("nothing starts or calls {id}"));
        cx.report(at, problem.fix("give it an `on`, or start it with `start_timeline`"));
    }
}

/// `from`, and every Timeline that they call, however indirectly.
fn reached(game: &Game, from: impl Iterator<Item = Id<Timeline>>) -> NameMap<&Timeline> {
    let mut reached = NameMap::default();
    let mut unvisited: Vec<_> = from.collect();
    while let Some(id) = unvisited.pop() {
        if let Some(timeline) = game.get(&id).filter(|_| !reached.contains_key(id.name())) {
            reached.insert(id.name().clone(), timeline);
            unvisited.extend(timeline.steps_of::<Call>().map(|call| call.id.clone()));
        }
    }
    reached
}

/// The fields of its event that a run of `timeline` may read, in the steps that it calls too.
pub(super) fn fields_read(game: &Game, timeline: &Timeline) -> FieldSet {
    let all = reached(game, [timeline.script.timeline.clone()].into_iter()).into_values();
    all.filter(|called| called.on == timeline.on).flat_map(|it| &it.fields_read).copied().collect()
}

pub(super) fn endless_hold(cx: &mut Compiler) {
    let game = cx.game();
    let holders = game
        .all::<Timeline>()
        .filter(|(_, timeline)| timeline.is_cutscene() && !timeline.is_skippable());
    let untils = reached(game, holders.map(|(id, _)| id))
        .into_values()
        .flat_map(Timeline::steps_of::<Until>);
    let endless: Vec<_> =
        untils.filter(|until| until.timeout.is_none()).map(|until| until.at).collect();
    for at in endless {
        let problem =
            Problem::warning("timeline.endless-hold", "this could hold the player for ever");
        cx.report(at, problem.fix("give it a \"timeoutSec\", or let the cutscene be skipped"));
    }
}

pub(super) fn call_cycles(cx: &mut Compiler) {
    let game = cx.game();
    let calls = game
        .all::<Timeline>()
        .flat_map(|(id, timeline)| timeline.steps_of::<Call>().map(move |call| (id.clone(), call)));
    let cycles = calls.filter(|(caller, call)| {
        reached(game, [call.id.clone()].into_iter()).contains_key(caller.name())
    });
    for (caller, at) in cycles.map(|(caller, call)| (caller, call.at)).collect::<Vec<_>>() {
        let problem = Problem::error(
            "timeline.call-cycle",
            format!("this call comes back round to {caller}"),
        );
        let fix = match cx.is_imported(at) {
            true => "a cutscene must end: leave the loop to a node that `start_dialogue` opens",
            false => "to go round and round, give the Timeline \"repeat\"",
        };
        cx.report(at, problem.fix(fix));
    }
}
