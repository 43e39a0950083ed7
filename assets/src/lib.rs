//! Thornwick's models and sounds.
