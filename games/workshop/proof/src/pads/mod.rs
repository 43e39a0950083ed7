//! Skipping with real hands: each binding of the skip, pressed in every awkward way.
//!
//! The trials need no device. They send an [`App`](gw_app::App) the events that a host would, so all
//! that lies between a driver and the simulation is tried. A `Rehearsal` is for a real pad.

mod bench;
mod cases;
mod display;
mod monitor;
mod rehearsal;
mod trials;
mod verdict;

pub use cases::PadCase;
pub use rehearsal::Rehearsal;
pub use trials::{PadOutcome, PadTrial, PadTrials};
