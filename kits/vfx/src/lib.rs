//! What the game feels like: Styles, which answer events with effects, and the shake.
//!
//! All of it lives in views. Nothing here is state, so nothing here can change the hash, and a
//! picture is a function of the ticks before it.

mod answer;
mod effects;
mod flash;
mod numbers;
mod particles;
mod pulse;
mod shake;
mod sound;
mod style;

use gw_core::Core;
use gw_frame::{RegisterReports, RegisterSettings, RegisterViews};
use gw_sim::{Kit, Registry};

/// `kit.vfx`.
pub struct Vfx;

impl Kit for Vfx {
    const ID: &str = "kit.vfx";
    const NEEDS: &[&str] = &[Core::ID];

    fn register(kit: &mut Registry) {
        kit.document::<style::Style>();
        kit.upgrade::<style::Style>(numbers::Number::upgrade);
        kit.index(answer::Listeners::index);
        kit.setting(shake::SETTING);
        kit.setting(effects::RUMBLE);
        kit.report(shake::report);
        kit.view(shake::Shaking::default);
        kit.view(effects::Effects::default);
    }
}
