//! The crate as its users see it.

mod cues;
mod faults;
mod properties;
mod running;
mod saves;
