//! The harness of the headless suite, with the real `gw` and a desktop to run it on.

mod command;
pub mod desktop;
pub mod tape;

pub use command::{GW, Ran, gw};
pub use gw_harness::*;
