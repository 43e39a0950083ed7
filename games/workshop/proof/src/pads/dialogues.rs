//! Whether each device can get through the game's Dialogues, which lead into and out of cutscenes.

use gw_core::max_dialogue_choices;
use gw_sim::{Game, InputAction};
use indexmap::IndexMap;

use super::PadCase;
use super::controller::{Controller, Setup};
use super::models::Model;
use crate::{Flaw, FlawKind};

/// Every Dialogue takes the same actions, so none need be played.
pub(super) fn flaws(game: &Game, models: &[Model], setup: &Setup) -> Vec<Flaw> {
    let Some(choices) = max_dialogue_choices(game) else { return Vec::new() };
    let fault = |controller: &Controller| {
        let lacks = |action| controller.giving(action, &setup.bindings).next().is_none();
        if lacks(InputAction::CONFIRM) {
            Some("nothing gives `confirm`, so a Dialogue holds the player")
        } else {
            (choices > 1 && lacks(InputAction::UP) && lacks(InputAction::DOWN))
                .then_some("nothing gives `up` or `down`, so a Dialogue has only its first choice")
        }
    };
    let mut devices = IndexMap::<_, Vec<_>>::new();
    for (name, controller) in models.iter().flat_map(|model| &model.variants) {
        if let Some(why) = fault(controller) {
            devices.entry(why).or_default().push(name.clone());
        }
    }
    let flaw = |(why, devices): (&str, _)| {
        let (binding, message) = ("any key or button".into(), why.into());
        Flaw::of_game(FlawKind::Pad { binding, devices, case: PadCase::Answer, message })
    };
    devices.into_iter().map(flaw).collect()
}
