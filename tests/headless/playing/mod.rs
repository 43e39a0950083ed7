//! The app: a game as a person plays it.

mod aids;
mod idling;
mod menus;
mod rebinding;
mod replays;
mod settings;
