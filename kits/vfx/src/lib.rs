//! Gamewright's kit for effects on the view.
