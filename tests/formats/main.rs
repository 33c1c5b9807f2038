//! The file formats, and the help for wrong encodings.

mod check;
#[cfg(feature = "cli")]
mod cli;
mod dlx;
mod export;
mod foreign;
mod json;
mod limits;
mod matrix;
mod mutation;
mod programs;
mod round_trip;
mod simplify;
mod spreadsheets;
mod support;
