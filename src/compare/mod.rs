//! Heuristics side by side.
