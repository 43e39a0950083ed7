//! From what a pad really sends to the app's [`Event`](crate::Event)s, by SDL's mappings.
//!
//! Nothing here touches a device or depends on the system that it runs on. So the code that reads a
//! player's pad also reads a recording of it, and a [`VirtualPad`] of any system.

mod database;
mod device;
mod fallback;
mod mapping;
mod numbering;
mod reader;
mod virtual_pad;
mod wire;

pub use database::{MAPPINGS_LICENCE, Mappings};
pub use device::{Device, RawAxis, RawEvent, System};
pub use reader::{PadReader, PluggedPad};
pub use virtual_pad::{Control, VirtualPad};
