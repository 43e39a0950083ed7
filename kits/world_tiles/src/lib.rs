//! Gamewright's kit that streams and draws a map by chunks.
