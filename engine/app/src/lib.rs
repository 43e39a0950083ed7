//! Gamewright's loop, with no device.
