//! The one door for replays of earlier versions. Nothing past it knows of them.

use std::panic::{AssertUnwindSafe, catch_unwind};

use gw_sim::{Input, Sim, StateHash};

use super::{Replay, RowHash, Take, Track};

/// `replay`, which was read from a file of `version`, as this release would hold it.
///
/// Version 1 hashed rows that are now written otherwise, and its skips left out the time that they
/// now live through. Its world can still be compared, as far as the first skip or other change in the
/// engine. That is done here, and its hashes are then dropped.
pub(super) fn upgrade(version: u32, mut replay: Replay) -> Replay {
    if version < 2 {
        let (mut compared, mut is_whole) = (0, true);
        for take in &mut replay.takes {
            let agreed = compare_world(take);
            compared += if is_whole { agreed } else { 0 };
            is_whole &= agreed == take.inputs.len();
        }
        replay.compared = (!is_whole).then_some(compared);
    }
    replay
}

/// Plays `take` while its world is as recorded, and gives how many ticks that was.
///
/// A fast-forward had an input for each game tick, which the game ignored. It is one played tick
/// now, so those are left out.
fn compare_world(take: &mut Take) -> u64 {
    let Some(recorded) = std::mem::take(&mut take.hashes).remove("world") else { return 0 };
    let (mut sim, mut inputs, mut next) = (take.start.clone(), Track::default(), 0);
    while let Some(input) = take.inputs.at(next) {
        let before = sim.state().tick();
        // A panic is for whoever plays the replay to meet.
        if !catch_unwind(AssertUnwindSafe(|| sim.step(input).is_ok())).unwrap_or(false) {
            break;
        }
        let lived = u64::from(sim.state().tick().since(before).0);
        let Some(last) = (next + lived).checked_sub(1).filter(|_| lived > 0) else { break };
        let hash = take.inputs.at(last).and_then(|input| world_hash(&sim, input));
        if hash.is_none() || hash != recorded.at(last).flatten() {
            break;
        }
        inputs.push(input, 1);
        next = last + 1;
    }
    let agreed = inputs.len();
    for (input, ticks) in take.inputs.stretches() {
        let passed = ticks.min(next);
        inputs.push(input, ticks - passed);
        next -= passed;
    }
    take.inputs = inputs;
    agreed
}

/// Version 1's world began with the actions that were held.
fn world_hash(sim: &Sim, input: Input) -> Option<RowHash> {
    let held = sim.game().input_actions().filter(|&(action, _)| input.held().contains(action));
    let mut held: Vec<_> = held.map(|(_, name)| name).collect();
    held.sort_unstable();
    let (snapshot, held) = (sim.snapshot().ok()?, serde_json::to_string(&held).ok()?);
    let fields = snapshot.row_text("world")?.strip_prefix('{')?;
    Some(u64::from(StateHash::of(&format!("{{\"held\":{held},{fields}"))) as RowHash)
}
