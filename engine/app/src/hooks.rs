//! Tools that stand between the player and the game: a replay, a rehearsal, a display of the pads.
//!
//! The host calls a tool, and the tool calls the app, which knows nothing of it.

use gw_frame::{Sight, Ui};
use gw_sim::{Fault, Input};

use crate::{App, Event, PadInfo};

/// What a host tells of the game that it plays, and lets change it. `()` leaves it alone.
pub trait AppHooks {
    /// Is told once, before anything else.
    fn begin(&mut self, _app: &mut App) {}

    /// Is told of each pad that is there from the start, or is plugged in.
    fn meet(&mut self, _pad: PadInfo) {}

    /// Is called before each [`App::advance`], even while the game is paused.
    fn update(&mut self, _app: &mut App) {}

    /// Passes `event` on to the app.
    fn handle(&mut self, app: &mut App, event: Event) {
        app.handle(event);
    }

    /// Steps the app one tick, or has it [quit](App::quit). `input` is the player's, from [`App::advance`].
    ///
    /// # Errors
    /// If the game went past a limit.
    fn step(&mut self, app: &mut App, input: Input) -> Result<(), Fault> {
        app.step(input)
    }

    /// Draws over the whole picture.
    fn draw(&mut self, _sight: &Sight<'_>, _ui: &mut Ui) {}

    /// Is told that the picture has been handed to the display, which ends a frame.
    fn shown(&mut self) {}

    /// Is told once, after everything else, even if the game or the window has failed.
    fn end(&mut self, _app: &mut App) {}
}

impl AppHooks for () {}
