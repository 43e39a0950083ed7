//! Why a game cannot be played, or stopped.

use std::path::PathBuf;

use gw_render::RenderError;
use gw_sim::Fault;

/// Why [`play`](crate::play) gave up. A missing pad or sound device is no error.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum HostError {
    /// There is no desktop to put a window on.
    #[error(
        "there is no display to open a window on. Start the game from a desktop, \
         or draw a moment of it to a file with `gw shot`"
    )]
    NoDisplay,
    /// The desktop would not give or keep a window.
    #[error("the window failed: {0}")]
    Window(String),
    /// There is no picture, even from a new renderer.
    #[error(transparent)]
    Render(#[from] RenderError),
    /// The game went past a limit.
    #[error(transparent)]
    Game(#[from] Fault),
    /// A kit or the engine panicked, and has said how. The saves are as they were.
    #[error("the game panicked. {}", match replay {
        Ok(path) => format!("To have it happen again, give `gw replay` the game and {}", path.display()),
        Err(cause) => format!("There is no replay of it: {cause}"),
    })]
    Panic {
        /// The replay of its last minute or two, or why there is none.
        replay: Result<PathBuf, String>,
    },
}
