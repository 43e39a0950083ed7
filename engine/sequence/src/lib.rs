#![doc = include_str!("../README.md")]
//!
//! Always: what a tick does depends only on the store and the code that it runs. There is no
//! global, clock or platform mathematics, and no mistake or damaged save makes the crate panic.

mod cue;
pub mod curve;
mod fault;
mod key;
mod lerp;
#[cfg(feature = "serde")]
mod save;
mod seq;
mod state;
mod steps;
mod store;
mod tree;

pub use cue::{Cursor, Progress};
pub use fault::{Fault, FaultKind};
pub use key::Key;
pub use lerp::Lerp;
pub use seq::{Close, Seq};
pub use state::State;
pub use store::{MAX_DEPTH, MAX_LEN, Sequences};
