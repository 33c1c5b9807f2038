//! State a puzzle by its rules, and have them compiled to exact cover.
