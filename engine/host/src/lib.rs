//! Gamewright's devices: the window, the clock, keys, mouse, pads and speakers.
//!
//! It decides nothing about the game. It turns what devices report into the app's plain events, and
//! the app's frames and cues into pictures and sound. Only a window and a picture are essential.

mod audio_output;
mod awake;
mod channel;
mod decoder;
mod error;
mod focus;
mod host;
mod keyboard;
mod limiter;
mod log;
mod loops;
mod pace;
mod pads;
mod recorder;
mod recovery;
mod screen;
mod signals;
mod speakers;
mod stream;
mod system;
mod voices;
mod window;

use gw_app::{App, AppHooks, Saves, SettingsFile};
use gw_frame::Settings;
use gw_sim::{Profiler, Sim};
use winit::error::EventLoopError;
use winit::event_loop::EventLoop;

pub use audio_output::AudioOutput;
pub use error::HostError;
pub use host::Observed;
pub use log::{keep_log, log, show_failure, tell};
pub use recorder::Recorder;
pub use system::prepare_terminal;
pub use window::WindowMemory;
// For `gw pads` and the tests. They show the types of winit and kira, and change with them.
pub use keyboard::key;
pub use pads::{Pads, mappings};
pub use speakers::Speakers;

/// A profiler that goes by the wall's clock.
pub fn profiler() -> Profiler {
    let began = host::now();
    Profiler::start(move || host::now() - began)
}

/// Plays `sim` in a window until the player quits, with `overrides` laid over their own settings.
///
/// `hooks` stand between the player and the game, and `observe` is told what happens. Call it
/// once, on the main thread. Ctrl-C and logging off end the game as closing its window does.
///
/// After Cmd+Q on macOS it never returns, so last words belong in [`AppHooks::end`].
///
/// # Errors
/// If there can be no window or no picture, or the game goes past a limit or panics.
pub fn play(
    sim: Sim,
    overrides: Settings,
    hooks: &mut dyn AppHooks,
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
            tell("There is no config folder, so settings last until you quit.");
            App::new(sim, overrides)
        }
    };
    let app = app.with_system_languages(sys_locale::get_locales());
    log::translate_failures(&app.sight());
    let app = match Saves::for_game(app.sim().game()) {
        Some(saves) => app.with_saves(saves),
        None => {
            tell("There is no data folder, so nothing can be saved.");
            app
        }
    };
    signals::listen();
    let mut host = host::Host::new(app, hooks, observe);
    let ran = event_loop.run_app(&mut host).map_err(failed);
    ran.and(host.finish())
}
