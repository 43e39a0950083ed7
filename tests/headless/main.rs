//! The tests that need no device, and so link no wgpu, winit or egui.
#![expect(clippy::unwrap_used, reason = "a test's helpers fail by panicking, as the test does")]

mod actions;
mod allocation;
mod bad_input;
mod bots;
mod budget;
mod checks;
mod control;
mod dialogue;
mod expressions;
mod fighting;
mod health;
mod layers;
mod machines;
mod maps;
mod markup;
mod patches;
mod platformer;
mod playing;
mod properties;
mod regions;
mod saves;
mod screens;
mod skipping;
mod staging;
mod story;
mod ticks;
mod tiled;
mod top_down;
mod toughness;
mod tours;
mod travel;
mod verify;
mod village;
mod walking;
mod yarn;
