//! Skipping with real hands: each binding of the skip, on each device, pressed in every awkward way.
//!
//! The trials need no device. Virtual pads send what real ones do, through the mappings that read real
//! ones, so all that lies between a driver and the simulation is tried. A `PadSession` is for real pads,
//! and leaves a recording that the trials can play.

mod answers;
mod attempt;
mod bench;
mod cases;
mod census;
mod common;
mod controller;
mod course;
mod dialogues;
mod display;
mod models;
mod monitor;
mod playback;
mod recording;
mod rehearsal;
mod scene;
mod session;
mod table;
mod trials;
mod verdict;

pub use cases::PadCase;
pub use census::{Census, KnownPad};
pub use common::common_pads;
pub use playback::{PlayedRecording, PlayedTake};
pub use recording::PadRecording;
pub use rehearsal::Rehearsal;
pub use session::{ListedScene, PadSession};
pub use trials::{PadOutcome, PadTrial, PadTrials};
