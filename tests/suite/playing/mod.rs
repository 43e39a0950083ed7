//! The host: a game as a person plays it, with devices and files.

mod aids;
mod autosaves;
mod bindings;
mod devices;
mod hurrying;
mod pads;
mod pads_window;
mod replays;
mod slots;
pub mod sound;
mod window;
