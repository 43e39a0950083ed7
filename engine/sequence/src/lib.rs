//! Things that happen over time, written as plain Rust.
