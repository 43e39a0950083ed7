//! Gamewright's window, clock, keyboard, pads and speakers.
