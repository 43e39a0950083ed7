//! A read-through: a run played once with nobody looking, to learn how long it is and what it does.

use gw_core::Timeline;
use gw_proof::{RunKey, Viewing};
use gw_sim::{Id, Input, Name, Sim, TICKS_PER_SECOND};

use super::{Chart, Verdicts};

/// A run that may never end is followed this long: one during play, or a cutscene that is stuck.
const LONGEST_ENDLESS: usize = 60 * TICKS_PER_SECOND as usize;
/// Shows where the run leaves things, and the camera's way back.
const TAIL_TICKS: usize = TICKS_PER_SECOND as usize;

pub(super) struct Reading {
    /// The input of each tick after the first. None of those ticks fails.
    pub inputs: Vec<Input>,
    pub chart: Chart,
    /// Only a cutscene has them.
    pub verdicts: Option<Verdicts>,
    /// Why it ends early, if it does.
    pub trouble: Option<String>,
}

impl Reading {
    /// Of the run for `this` that started on `sim`'s last tick.
    pub fn of(
        mut sim: Sim,
        timeline: &Id<Timeline>,
        this: Option<Name>,
        answers: &[usize],
    ) -> Self {
        let is_cutscene = sim.game().get(timeline).is_some_and(Timeline::is_cutscene);
        let viewing = is_cutscene.then(|| Viewing::of(sim.clone(), answers));
        let run = RunKey { timeline: timeline.clone(), this, started: sim.state().tick() };
        let mut trouble = viewing.as_ref().and_then(Viewing::flaw).map(|flaw| format!("{flaw:#}"));
        let mut inputs = match &viewing {
            Some(viewing) => viewing.inputs().to_vec(),
            None => vec![Input::default(); length_in_play(sim.clone(), &run)],
        };
        if trouble.is_some() {
            inputs.truncate(LONGEST_ENDLESS);
        }
        inputs.extend([Input::default(); TAIL_TICKS]);

        let verdicts = viewing.map(|viewing| Verdicts::new(viewing, sim.played_tick()));
        let mut chart = Chart::new(run, &sim);
        for tick in 1..=inputs.len() {
            if let Err(fault) = sim.step(inputs[tick - 1]) {
                inputs.truncate(tick - 1);
                trouble = Some(fault.to_string());
                break;
            }
            chart.note(tick, &sim);
        }
        Self { inputs, chart, verdicts, trouble }
    }
}

fn length_in_play(mut sim: Sim, run: &RunKey) -> usize {
    let goes_on = |_: &usize| run.is_running(sim.state()) && sim.step(Input::default()).is_ok();
    (0..LONGEST_ENDLESS).take_while(goes_on).count()
}
