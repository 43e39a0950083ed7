//! What becomes of runs when the player travels.
//!
//! A run whose `self` stays behind stays with it: it is not running until the player is back, and then
//! goes on from where it was. A cutscene goes along, as does the run that did the travelling.

use gw_sim::State;

use super::runs::Runs;

pub(crate) fn leave_scene(state: &mut State) {
    let (scene, mut runs) = (state.scene().clone(), std::mem::take(state.row_mut::<Runs>()));
    let entities = state.entities();
    let player = entities.player().map(|player| player.id());
    let mut index = 0;
    while let Some(run) = runs.list().get(index) {
        let has_self_here = run
            .this
            .as_ref()
            .is_some_and(|this| Some(this) != player && entities.get(this).is_some());
        if has_self_here && !run.manner.cutscene && run.body.is_some() {
            let run = runs.take_out(index);
            runs.left_behind.entry(scene.clone()).or_default().push(run);
        } else {
            index += 1;
        }
    }
    // A point of the old scene is nowhere in the new one.
    runs.iter_mut()
        .filter_map(|run| run.body.as_mut())
        .for_each(|body| body.scope.held.look = None);
    *state.row_mut() = runs;
}

pub(crate) fn resume_scene(state: &mut State) {
    let scene = state.scene().clone();
    let runs = state.row_mut::<Runs>();
    for run in runs.left_behind.remove(&scene).into_iter().flatten() {
        if !runs.has(&run.timeline, run.this.as_ref()) {
            runs.put_in(run);
        }
    }
}
