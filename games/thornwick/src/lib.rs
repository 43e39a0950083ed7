//! A small adventure, made with Gamewright.
