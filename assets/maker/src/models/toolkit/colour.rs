//! Colours, held in linear light so that they blend and multiply truly.

use glam::{Vec3, vec3};

/// Linear red, green and blue.
pub type Colour = Vec3;

/// The colour that a paint program calls `#RRGGBB`.
pub const fn hex(srgb: u32) -> Colour {
    let [_, red, green, blue] = srgb.to_be_bytes();
    vec3(linear(red), linear(green), linear(blue))
}

const fn linear(byte: u8) -> f32 {
    let encoded = byte as f32 / 255.0;
    if encoded <= 0.04045 {
        return encoded / 12.92;
    }
    // A constant cannot call `powf`; x^2.4 is x² times its fifth root, which Newton's method finds.
    let base = (encoded + 0.055) / 1.055;
    let square = base * base;
    let (mut root, mut step) = (1.0, 0);
    while step < 16 {
        root = (4.0 * root + square / (root * root * root * root)) / 5.0;
        step += 1;
    }
    square * root
}
