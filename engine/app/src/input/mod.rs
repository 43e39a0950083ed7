//! From keys, buttons and sticks to one tick's [`Input`](gw_sim::Input).

mod backlog;
mod binding;
mod devices;
mod event;
mod map;
mod names;
mod presses;
mod stick;

pub use binding::{Button, Key};
pub use event::{Axis, Event, PadId};
pub use presses::{PressError, Presses};

pub(crate) use backlog::Backlog;
pub(crate) use devices::Devices;
pub(crate) use map::{Bindings, InputMap};
