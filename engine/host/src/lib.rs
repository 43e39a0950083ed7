//! Gamewright's devices: the window, the clock, keys, mouse, pads and speakers.
//!
//! It decides nothing about the game. It turns what devices report into the app's plain events, and
//! the app's frames and cues into pictures and sound. Only a window and a picture are essential.

mod attention;
mod decoder;
mod error;
mod host;
mod keyboard;
mod outlet;
mod pace;
mod pads;
mod recovery;
mod screen;
mod signals;
mod speakers;

use gw_app::{App, Overseer, Saves, SettingsFile};
use gw_frame::Settings;
use gw_sim::Sim;
use winit::error::EventLoopError;
use winit::event_loop::EventLoop;

pub use error::HostError;
pub use host::Observed;
pub use keyboard::key;
pub use pads::{Pads, pad_event};
pub use speakers::Speakers;

/// Plays `sim` in a window until the player quits, with `overrides` laid over their own settings.
///
/// Call it once, on the main thread. Ctrl-C ends the game as closing its window does.
///
/// # Errors
/// If there can be no window or no picture, or the game goes past a limit or panics.
pub fn play(sim: Sim, overrides: Settings) -> Result<(), HostError> {
    play_observed(sim, overrides, |_| {})
}

/// As [`play`], telling `observe` what happens: for a log, a recording or a test.
///
/// # Errors
/// As for [`play`].
pub fn play_observed(
    sim: Sim,
    overrides: Settings,
    observe: impl FnMut(Observed<'_>),
) -> Result<(), HostError> {
    play_overseen(sim, overrides, &mut (), observe)
}

/// As [`play_observed`], with `overseer` between the player and the game.
///
/// # Errors
/// As for [`play`].
pub fn play_overseen(
    sim: Sim,
    overrides: Settings,
    overseer: &mut dyn Overseer,
    observe: impl FnMut(Observed<'_>),
) -> Result<(), HostError> {
    let failed = |cause: EventLoopError| HostError::Window(cause.to_string());
    let event_loop = EventLoop::new().map_err(|cause| match cause {
        EventLoopError::Os(_) | EventLoopError::NotSupported(_) => HostError::NoDisplay,
        cause => failed(cause),
    })?;
    let app = match SettingsFile::for_game(sim.game()) {
        Some(file) => App::with_file(sim, file, &overrides),
        None => {
            eprintln!("There is no config folder, so settings last until you quit.");
            App::new(sim, overrides)
        }
    };
    let app = match Saves::for_game(app.sim().game()) {
        Some(saves) => app.with_saves(saves),
        None => {
            eprintln!("There is no data folder, so nothing can be saved.");
            app
        }
    };
    signals::listen();
    let mut host = host::Host::new(app, overseer, observe);
    let ran = event_loop.run_app(&mut host).map_err(failed);
    ran.and(host.finish())
}
