//! Settings that several kits obey.

use gw_frame::{RegisterSettings, Setting, SettingGroup, SettingRange};
use gw_sim::Registry;

use crate::world::control::ASSIST;
use crate::world::scene::Scene;

/// While it is off, no view may flash or blink.
pub const FLASHES: Setting = Setting::new("flashes", "Flashes", SettingRange::Switch(true))
    .in_group(SettingGroup::Access)
    .explained("With this off, nothing flashes or blinks.");

const ASSIST_SETTING: Setting = Setting::for_aid("assist", "Assist", ASSIST)
    .explained("Blows still land, but never take the last of your health.")
    .offered_when(|game| game.all::<Scene>().any(|(_, scene)| scene.play().is_some()));

pub(crate) fn register(kit: &mut Registry) {
    kit.setting(ASSIST_SETTING);
    kit.setting(FLASHES);
}
