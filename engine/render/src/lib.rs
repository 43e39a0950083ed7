//! Gamewright's renderer: a frame to pixels, on wgpu.
