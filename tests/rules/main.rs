//! Weights, helper options and rules, against brute force.

mod oracle;
mod weights;
