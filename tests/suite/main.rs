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
mod maps;
mod machines;
mod nesting;
mod outside_kit;
mod playing;
mod platformer;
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
