//! The solver, against brute force and against answers that are known.

mod backtracker;
mod checkpoints;
mod clusters;
mod combined;
mod counting;
mod elimination;
mod explanations;
mod hooks;
mod kinds;
mod larger;
mod learning;
mod limits;
mod long_searches;
mod methods;
mod model;
mod oracle;
mod padding;
mod proofs;
mod properties;
mod puzzles;
mod sparse;
mod threads;
