//! Bots: players made of code, who have nothing but an [`Input`] for each tick.

mod course;
mod hands;
mod monkey;
mod person;
mod route;
mod search;
mod seek;
mod shrink;
mod walk;
mod wary;

use glam::Vec3;
use gw_core::{Answers, ShownScreen, Speech, answer_in};
use gw_sim::{EventKey, Input, InputAction, Pointing, Sim, State};
use rand_core::Rng;
use rand_pcg::Pcg32;

pub use monkey::{Monkey, MonkeyFailure, MonkeyReport};
pub(crate) use person::Slowness;
pub use seek::{Seek, SeekError};
pub(crate) use walk::heading;

/// The next input of a player who reads on through `speech`, and gives the answer number `index`.
pub(crate) fn answer(state: &State, speech: Option<&Speech>, index: usize) -> Input {
    let wanted = speech.and_then(|speech| match &speech.answers {
        Some(answers) if answers.selected != index => Some(InputAction::DOWN),
        Some(answers) => answers.is_ready.then_some(InputAction::CONFIRM),
        None => speech.awaits_press.then_some(InputAction::CONFIRM),
    });
    let fresh = wanted.filter(|&action| !state.player_side().held().contains(action));
    fresh.map_or_else(Input::default, |action| Input::default().holding(action))
}

/// What the player is being asked, and the answers: by a modal Screen, or else by `speech`.
pub(crate) fn question(sim: &Sim, speech: Option<&Speech>) -> Option<(String, Answers)> {
    match ShownScreen::of(sim.game(), sim.state()) {
        Some(screen) => Some((screen.id().to_string(), screen.question().0)),
        None => Some((speech?.text.clone(), speech?.answers.clone()?)),
    }
    .filter(|(_, answers)| !answers.ids.is_empty())
}

/// As [`answer`], for any [`question`]. A Screen's is answered by the mouse, which needs no search.
pub(crate) fn respond(sim: &Sim, speech: Option<&Speech>, index: usize) -> Input {
    let Some(screen) = ShownScreen::of(sim.game(), sim.state()) else {
        return answer(sim.state(), speech, index);
    };
    let (answers, targets) = screen.question();
    let target = targets.get(index).or(targets.last()).filter(|_| answers.is_ready);
    Input::default().pointed(target.copied().map(Pointing::Click))
}

/// Whether a [`question`] was answered on `sim`'s last tick.
pub(crate) fn is_answered(sim: &Sim) -> bool {
    sim.events().iter().any(|event| answer_in(event).is_some())
}

/// Whether the player was the `self` of any of `setbacks` on the last tick.
pub(crate) fn is_set_back(state: &State, setbacks: &[EventKey]) -> bool {
    let player = state.entities().player().map(|player| player.id());
    state
        .events()
        .iter()
        .any(|event| setbacks.contains(&event.key()) && event.this.as_ref() == player)
}

pub(crate) fn position(sim: &Sim) -> Vec3 {
    sim.state().entities().player().map_or(Vec3::ZERO, |player| player.pos)
}

/// A number from 0 up to but not including `limit`.
fn below(random: &mut Pcg32, limit: u32) -> u32 {
    random.next_u32() % limit
}
