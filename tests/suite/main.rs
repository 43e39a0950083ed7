//! Everything that crosses crates, as one test binary.
#![expect(clippy::unwrap_used, reason = "a test's helpers fail by panicking, as the test does")]

mod harness;

mod actions;
mod budget;
mod checks;
mod command;
mod control;
mod expressions;
mod layers;
mod outside_kit;
mod playing;
mod properties;
mod saves;
mod skipping;
mod starting;
mod steps;
mod ticks;
mod walking;
