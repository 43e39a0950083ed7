//! Whatever a game's files say, the commands keep to its own folders.

mod confinement;
mod limits;
