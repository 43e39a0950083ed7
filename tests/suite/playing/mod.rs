//! The app and the host: a game as a person plays it.

mod aids;
mod autosaves;
mod bindings;
mod devices;
mod hurrying;
mod idling;
mod menus;
mod pads;
pub mod player;
mod rebinding;
mod replays;
mod settings;
mod slots;
mod sound;
mod window;
