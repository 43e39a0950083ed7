//! Skipping with real hands: each binding of the skip, on each device, pressed in every awkward way.
//!
//! The trials need no device. Virtual pads send what real ones do, through the mappings that read real
//! ones, so all that lies between a driver and the simulation is tried. A `Rehearsal` is for a real pad.

mod answers;
mod bench;
mod cases;
mod census;
mod common;
mod controller;
mod course;
mod display;
mod monitor;
mod rehearsal;
mod table;
mod trials;
mod verdict;

pub use cases::PadCase;
pub use census::{Census, KnownPad};
pub use common::common_pads;
pub(crate) use controller::Setup;
pub use rehearsal::Rehearsal;
pub use trials::{PadOutcome, PadTrial, PadTrials};
