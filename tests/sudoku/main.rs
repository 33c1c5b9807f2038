//! The Sudoku library and commands.

#[cfg(feature = "cli")]
mod commands;
mod explaining;
mod forms;
mod generating;
mod more_rules;
mod mutations;
mod oracle;
mod reading;
mod reference;
mod solving;
mod variants;
mod writing;
