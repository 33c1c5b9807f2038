//! The JSON form of a problem.
