//! Everything that crosses crates, as one test binary.
#![expect(clippy::unwrap_used, reason = "a test's helpers fail by panicking, as the test does")]

mod harness;

mod actions;
mod allocation;
mod art;
mod bad_input;
mod bots;
mod budget;
mod checks;
mod command;
mod control;
mod dialogue;
mod director;
mod expressions;
mod fighting;
mod health;
mod layers;
mod machines;
mod maps;
mod nesting;
mod new_games;
mod outside_kit;
mod platformer;
mod playing;
mod properties;
mod regions;
mod saves;
mod schemas;
mod screens;
mod sequenced;
mod skipping;
mod staging;
mod starting;
mod steps;
mod styles;
mod ticks;
mod tiled;
mod top_down;
mod toughness;
mod tours;
mod travel;
mod verify;
mod village;
mod walking;
