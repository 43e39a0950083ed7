//! What crosses Gamewright's crates.
