//! The tests of Timelines. They need no kit but core, so an edit to a step rebuilds little.
#![expect(clippy::unwrap_used, reason = "a test's helpers fail by panicking, as the test does")]

mod nesting;
mod sequenced;
mod starting;
mod steps;
