//! Gamewright's one loop: input, menus, settings and saves round a simulation, with no device.
//!
//! A window, a command and a test all drive the same [`App`], by plain [`Event`]s and lengths of
//! time or by one tick's input at a time. The simulation sees only ticks: no frame rate or menu
//! can change its hash, and a setting that affects play reaches it only as input.

mod app;
mod clock;
mod disk;
mod hooks;
mod icon;
mod input;
mod menu;
mod pad;
mod profile;
mod replay;
mod saves;
mod settings;
mod toast;
mod transition;
mod words;

use gw_frame::RegisterSettings;
use gw_sim::{Kit, Registry};

pub use app::App;
pub use disk::{PendingWrite, log_path, real_path, rename, write_whole};
pub use hooks::AppHooks;
pub use icon::Icon;
pub use input::{Axis, Binding, Bindings, Button, Event, Key, Lettering, PadId, PadInfo};
pub use input::{PressError, Presses};
pub use menu::{Page, Selection};
pub use pad::{Control, Device, MAPPINGS_LICENCE, Mappings, PadReader, PluggedPad, RawAxis};
pub use pad::{RawEvent, System, VirtualPad};
pub use profile::{Profile, ProfilePanel};
pub use replay::{Playback, Replay, ReplayError, ReplayViewer};
pub use saves::{Saves, Slot, SlotError};
pub use settings::{
    AMBIENCE_VOLUME, EFFECTS_VOLUME, MUSIC_VOLUME, VOICE_VOLUME, is_full_screen, quality, ui_zoom,
};
pub use settings::{Preferences, SettingsFile, WindowFile, WindowSize};

/// What every game has, whichever kits it lists: InputMaps, the title screen and the first settings.
pub struct AppKit;

impl Kit for AppKit {
    const ID: &str = "kit.app";

    fn register(kit: &mut Registry) {
        kit.document::<input::InputMap>();
        kit.check(input::lock_outs);
        kit.check(input::unknown_defaults);
        kit.check(input::unread_actions);
        kit.index(input::Bindings::index);
        kit.block::<menu::TitleScreen>("titleScreen");
        kit.document::<gw_frame::Theme>();
        kit.block::<Icon>("icon");
        kit.upgrade::<gw_sim::Game>(menu::TitleScreen::upgrade);
        kit.block::<saves::Autosave>("autosave");
        words::register(kit);
        for setting in settings::ALL {
            kit.setting(setting);
        }
    }
}
