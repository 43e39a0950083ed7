//! Whatever a game's files say, it is refused quickly or it plays, and it keeps to its own folders.

mod any_game;
#[cfg(unix)]
mod confinement;
mod limits;
mod runaways;
