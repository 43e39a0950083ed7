//! The app and the host: a game as a person plays it.

mod bindings;
mod devices;
mod menus;
mod player;
mod settings;
mod sound;
mod window;
