//! Gamewright's renderer: a frame to pixels, on wgpu.
//!
//! A window and an image are drawn by the same code, and a picture depends only on its frame, size,
//! quality and world scale. No type of wgpu's shows in the API, and a fault of the GPU is an error,
//! not a panic.

mod adapters;
mod encoder;
mod error;
mod flat;
mod gpu;
mod images;
mod level;
mod overlay;
mod pipeline;
mod readback;
mod renderer;
mod sheets;
mod stats;
mod upscaler;
mod window;
mod world;

pub use error::RenderError;
pub use renderer::Renderer;
pub use stats::Stats;
pub use window::{Window, WindowSurface};
