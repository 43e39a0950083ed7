//! Everything that crosses crates, as one test binary.
#![expect(clippy::unwrap_used, reason = "a test's helpers fail by panicking, as the test does")]

mod harness;

mod actions;
mod bots;
mod budget;
mod checks;
mod command;
mod control;
mod dialogue;
mod expressions;
mod fighting;
mod layers;
mod machines;
mod maps;
mod nesting;
mod outside_kit;
mod platformer;
mod playing;
mod properties;
mod saves;
mod screens;
mod skipping;
mod staging;
mod starting;
mod steps;
mod styles;
mod ticks;
mod tours;
mod travel;
mod verify;
mod village;
mod walking;
