//! The commands that study or rewrite a problem file, and the file argument that others share.

pub mod check;
pub mod convert;
mod destination;
mod problem_file;
pub mod simplify;
pub mod verify;

pub use problem_file::ProblemFile;
