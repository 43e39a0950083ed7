//! What can only be said of a Timeline once all of them are compiled.

use std::mem;

use gw_sim::{Compiler, FieldSet, Game, Id, Loc, Located, Name, NameMap, Problem};

use super::script::Script;
use super::steps::{Call, Until};
use super::turn::MAX_DEPTH;
use super::{Steps, Timeline};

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

/// A called Timeline is part of its caller's run, and is skipped or not as that is.
pub(super) fn called_skips(cx: &mut Compiler) {
    let (game, mut problems) = (cx.game(), Vec::new());
    for (id, caller) in game.all::<Timeline>().filter(|(_, it)| it.is_cutscene()) {
        let differs =
            |it: &Timeline| it.is_cutscene() && it.is_skippable() != caller.is_skippable();
        for call in caller.steps_of::<Call>().filter(|it| game.get(&it.id).is_some_and(differs)) {
            let can = if caller.is_skippable() { "can" } else { "cannot" };
            let message =
                format!("{} {can} be skipped here, since it plays as part of {id}", call.id);
            let fix = "give both the same \"skippable\", or start it with `start_timeline`";
            problems.push((call.at, Problem::warning("timeline.called-skip", message).fix(fix)));
        }
    }
    problems.into_iter().for_each(|(at, problem)| cx.report(at, problem));
}

/// How deep lanes can nest in each Timeline, through its calls. One that leads to a cycle is left out.
fn depths(game: &Game) -> NameMap<u32> {
    let (mut depths, mut callers) = (NameMap::default(), NameMap::<Vec<Name>>::default());
    let mut calls_left = NameMap::default();
    for (id, timeline) in game.all::<Timeline>() {
        let called = timeline.steps_of::<Call>().map(|call| call.value.id.name().clone());
        let called = called.map(|it| callers.entry(it).or_default().push(id.name().clone()));
        calls_left.insert(id.name().clone(), called.count());
    }
    let leaves = calls_left.iter().filter(|&(_, &left)| left == 0);
    let mut ready: Vec<_> = leaves.map(|(id, _)| id.clone()).collect();
    while let Some(id) = ready.pop() {
        let script = game.named::<Timeline>(&id).map(|timeline| &timeline.script);
        depths.insert(id.clone(), script.map_or(0, |it| depth(it, it.top, &depths)));
        for caller in callers.get(&id).into_iter().flatten() {
            calls_left[caller] -= 1;
            ready.extend((calls_left[caller] == 0).then(|| caller.clone()));
        }
    }
    depths
}

fn depth(script: &Script, list: Steps, called: &NameMap<u32>) -> u32 {
    let steps = script.indices(list).map(|index| &script.steps[index]);
    let inner = steps.flat_map(|step| {
        let call = step.as_a::<Call>().and_then(|call| called.get(call.id.name()).copied());
        step.lists.iter().map(|&list| depth(script, list, called)).chain(call)
    });
    inner.map(|depth| depth + 1).max().unwrap_or(0)
}

pub(super) fn calls(cx: &mut Compiler) {
    let depths = depths(cx.game());
    call_cycles(cx, &depths);
    // A script's every jump is a call, so its author would not see how deep they go.
    let deep =
        cx.game().all::<Timeline>().filter(|(id, _)| depths.get(id.name()) > Some(&MAX_DEPTH));
    let calls = deep.flat_map(|(_, timeline)| {
        timeline.steps_of::<Call>().max_by_key(|it| depths.get(it.id.name()))
    });
    let last =
        calls.filter(|it| depths.get(it.id.name()) <= Some(&MAX_DEPTH) && cx.is_imported(it.at));
    for at in Vec::from_iter(last.map(|call| call.at)) {
        let message = format!("from here, a cutscene nests deeper than the limit of {MAX_DEPTH}");
        let fix = "go on in another cutscene, with <<start_timeline>> in place of this";
        cx.report(at, Problem::error("limit.nesting", message).fix(fix));
    }
}

fn call_cycles(cx: &mut Compiler, acyclic: &NameMap<u32>) {
    let game = cx.game();
    let calls = game
        .all::<Timeline>()
        .filter(|(id, _)| !acyclic.contains_key(id.name()))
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
