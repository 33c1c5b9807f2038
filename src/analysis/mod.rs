//! Help with an encoding.
