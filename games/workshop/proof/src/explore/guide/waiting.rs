//! The steps of a tour that let the game go on by itself.

use gw_core::explore::Attempt;
use gw_core::{Timeline, check_skip, is_talking, is_watching, runs_of};
use gw_sim::{Input, InputAction, Sim, Ticks};

use crate::LONGEST_HOLD;
use crate::tour::draft::{Cue, Draft};

/// How long a bot stands waiting for something to come of a move.
const LONGEST_LINGER: Ticks = Ticks(600);

/// Waits for `has_come`, if that is soon.
pub fn wait_a_while(draft: &mut Draft, has_come: impl Fn(&Sim) -> bool) -> Result<(), String> {
    let mut later = draft.sim.clone();
    let is_over = |_: &u32| has_come(&later) || later.step(Input::default()).is_err();
    match (0..LONGEST_LINGER.0).find(is_over) {
        Some(ticks @ 1..) => draft.take(Cue::Wait(Ticks(ticks))).and_then(|()| settle(draft)),
        _ => Ok(()),
    }
}

pub(super) fn wait_until(draft: &mut Draft, is_over: impl Fn(&Sim) -> bool) -> Result<(), String> {
    let (mut sim, mut ticks) = (draft.sim.clone(), 0);
    while !is_over(&sim) {
        ticks += 1;
        (ticks < LONGEST_HOLD.0).then_some(()).ok_or("a wait that never ended")?;
        crate::mishap::step(&mut sim, Input::default())?;
    }
    if ticks == 0 { Ok(()) } else { draft.take(Cue::Wait(Ticks(ticks))) }
}

/// Skips and reads on, until the player has control or must answer.
pub(super) fn settle(draft: &mut Draft) -> Result<(), String> {
    const MAX_STEPS: usize = 256;
    /// What one tick raises, rules and machines have heard by this many later.
    const ECHO_TICKS: u32 = 3;
    let skippable = |sim: &Sim| {
        let (game, state) = (sim.game(), sim.state());
        let is_never = matches!(
            check_skip(game, state, InputAction::CONFIRM.into()),
            Err(gw_core::NoSkip::Unskippable)
        );
        let mut cutscenes = runs_of(state)
            .filter(|run| game.get::<Timeline>(run.timeline).is_some_and(Timeline::is_cutscene));
        cutscenes.next().filter(|_| is_watching(state) && !is_never).map(|run| run.timeline.clone())
    };
    let is_reading =
        |sim: &Sim| is_talking(sim.state()) && sim.state().is_top_claim(&gw_core::DIALOGUE_CLAIM);
    for _ in 0..MAX_STEPS {
        if !Attempt::is_under_way(draft.sim.state()) {
            let mut later = draft.sim.clone();
            let is_astir =
                |sim: &Sim| Attempt::is_under_way(sim.state()) || !sim.vars().eq(draft.sim.vars());
            match (1..=ECHO_TICKS)
                .find(|_| later.step(Input::default()).is_ok() && is_astir(&later))
            {
                Some(ticks) => draft.take(Cue::Wait(Ticks(ticks)))?,
                None => return Ok(()),
            }
        } else if let Some(id) = skippable(&draft.sim) {
            draft.take(Cue::Skip(id))?;
        } else if is_reading(&draft.sim) {
            draft.take(Cue::Read)?;
        } else {
            // A player who is held for ever has come to a dead end.
            let is_over = |sim: &Sim| {
                !Attempt::is_under_way(sim.state()) || skippable(sim).is_some() || is_reading(sim)
            };
            if wait_until(draft, is_over).is_err() {
                return Ok(());
            }
        }
    }
    Ok(())
}
