//! Gamewright's one loop: input, menus and settings round a simulation, with no device.
//!
//! A window, a command and a test all drive the same [`App`], by plain [`Event`]s and lengths of
//! time or by one tick's input at a time. The simulation sees only ticks: no frame rate, menu or
//! setting can change its hash.

mod app;
mod clock;
mod input;
mod menu;
mod settings;
mod transition;

use gw_frame::RegisterSettings;
use gw_sim::{Kit, Registry};

pub use app::App;
pub use input::{Axis, Button, Event, Key, PadId, PressError, Presses};
pub use menu::{Page, Selection};
pub use settings::{EFFECTS_VOLUME, MUSIC_VOLUME, SettingsFile, is_full_screen, quality};

/// What every game has, whichever kits it lists: InputMaps, the title screen and the first settings.
pub struct AppKit;

impl Kit for AppKit {
    const ID: &str = "kit.app";

    fn register(kit: &mut Registry) {
        kit.document::<input::InputMap>();
        kit.index(input::Bindings::index);
        kit.block::<menu::TitleScreen>("titleScreen");
        for setting in settings::ALL {
            kit.setting(setting);
        }
    }
}
