//! Gamewright's simulation: entities, events, actions, saves and the kit registry.
