//! Gamewright's core kit: scenes, rules, Timelines, maps and screens.
