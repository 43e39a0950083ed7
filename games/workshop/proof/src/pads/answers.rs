//! Giving each answer to a cutscene's questions, with one device alone.

use gw_app::App;
use gw_core::{CHOSEN, Speech};
use gw_sim::{InputAction, InputActions, Name, Sim};

use super::PadOutcome;
use super::bench::FRAME;
use super::controller::{Controller, PAD, Push, Setup};
use super::course::Course;
use crate::mishap::unless_panic;

/// More than a question takes to be ready for its answer, in pairs of frames.
const PATIENCE: usize = 30;

/// `None` if the cutscene never waits for the player.
pub(super) fn try_on(
    course: &Course,
    controller: &Controller,
    setup: &Setup,
) -> Option<PadOutcome> {
    let giving = |action| controller.giving(action, &setup.bindings);
    let fault = course.waits.iter().find_map(|(sim, speech)| {
        let text = &speech.text;
        if giving(InputAction::CONFIRM).next().is_none() {
            return Some(format!("nothing gives `confirm`, so the player is held at \"{text}\""));
        }
        let answers = speech.answers.as_ref()?;
        let can_give = |id: &Name| {
            giving(InputAction::CONFIRM).any(|confirm| {
                let moves = giving(InputAction::DOWN).chain(giving(InputAction::UP));
                moves.map(Some).chain([None]).any(|to_next| {
                    let frames = answers.ids.len() + PATIENCE;
                    unless_panic(|| gives(sim, id, (to_next, confirm), frames, setup)) != Ok(false)
                })
            })
        };
        let (_, choice) = answers.ids.iter().zip(&answers.texts).find(|(id, _)| !can_give(id))?;
        Some(format!("`up`, `down` and `confirm` cannot answer \"{text}\" with \"{choice}\""))
    });
    (!course.waits.is_empty()).then(|| fault.map_or(PadOutcome::Answers, PadOutcome::Wrong))
}

/// Whether the choice `id` can be come to by taps of `to_next`, and then given by one of `confirm`.
/// A game that stops, or that withdraws its question, is not the device's fault.
fn gives(
    sim: &Sim,
    id: &Name,
    (to_next, confirm): (Option<&Push>, &Push),
    max_taps: usize,
    setup: &Setup,
) -> bool {
    let mut sim = sim.clone();
    sim.assume_held(InputActions::default());
    let (mut app, mut chosen) = (setup.app(App::unseen, sim), None);
    for _ in 0..max_taps {
        let speech = Speech::of(app.sim().game(), app.sim().state());
        let Some(answers) = speech.and_then(|speech| speech.answers) else { return true };
        let push = match answers.ids.get(answers.selected) == Some(id) {
            true => answers.is_ready.then_some(confirm),
            false => to_next,
        };
        for is_down in [true, false] {
            push.iter().for_each(|push| push.send(&mut app, PAD, is_down));
            let stepped = app.advance(FRAME, |app, input| {
                app.step(input)?;
                let event = app.sim().events().iter().find(|event| event.is(&CHOSEN));
                chosen = event.map(|event| event.field(2) == Some(&id.clone().into()));
                Ok(())
            });
            if let Some(is_given) = chosen.or(stepped.is_err().then_some(true)) {
                return is_given;
            }
        }
    }
    false
}
