//! The devices that every cutscene is tried with.

use gw_app::{PadReader, VirtualPad};
use gw_core::skip_action;
use gw_sim::{Game, InputAction, InputActions};

use super::controller::{Controller, Setup};
use super::{PadRecording, PlayedRecording, common_pads};

pub(super) const KEYBOARD: &str = "keyboard";

/// A kind of device, as it is on each system.
pub(super) struct Model {
    pub name: String,
    pub variants: Vec<(String, Controller)>,
}

impl Model {
    /// The keyboard, the common pads, and each pad that skipped something in one of `recordings`.
    pub fn all<'a>(
        game: &Game,
        setup: &Setup,
        recordings: impl Iterator<Item = (&'a PadRecording, &'a PlayedRecording)>,
    ) -> Vec<Self> {
        let keyboard = vec![(KEYBOARD.into(), Controller::keyboard())];
        let mut models = vec![Self { name: KEYBOARD.into(), variants: keyboard }];
        let reader = &mut PadReader::default();
        models.extend(common_pads().map(|(name, pads)| Self::pad(name, &pads, reader)));
        for (recording, played) in recordings {
            let reader = &mut PadReader::new(recording.mappings());
            for device in played.takes.iter().flat_map(|take| &take.pad) {
                let name = format!("{} on {} (recorded)", device.name, device.system);
                if models.iter().all(|known| known.name != name) {
                    let pad = VirtualPad::new(device.clone(), reader.mappings());
                    models.push(Self::pad(&name, &[pad], reader));
                }
            }
        }
        // With only what a cutscene hears, most pads are alike.
        use InputAction as A;
        let heard = InputActions::of(&[skip_action(game), A::CONFIRM, A::UP, A::DOWN]);
        for (_, controller) in models.iter_mut().flat_map(|model| &mut model.variants) {
            *controller = controller.only(heard, &setup.bindings);
        }
        models
    }

    fn pad(name: &str, pads: &[VirtualPad], reader: &mut PadReader) -> Self {
        let variant = |pad: &VirtualPad| {
            (format!("{name} on {}", pad.device().system), Controller::of(pad, reader))
        };
        Self { name: name.into(), variants: pads.iter().map(variant).collect() }
    }
}
