//! Weights, helper options and rules, against brute force.

mod authors;
mod helpers;
mod oracle;
mod planners;
mod rules;
mod weights;
