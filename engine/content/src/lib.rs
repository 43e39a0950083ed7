//! Gamewright's documents: files, findings and typed expressions.
