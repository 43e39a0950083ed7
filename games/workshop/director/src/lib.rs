//! The Director.
