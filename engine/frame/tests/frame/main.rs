//! The frame's data, with no GPU.

mod animation;
mod basics;
mod models;
mod sample;
mod sheets;
mod ui;
