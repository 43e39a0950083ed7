//! Gamewright's views, and the plain data that they make.
