//! The `excover` command: flags and printing around the library.

mod cluster;
mod compare;
mod failure;
mod files;
mod input;
mod interrupt;
mod long_run_flags;
mod output;
mod paths;
mod progress;
mod question;
mod search;
mod search_flags;
mod sudoku;
mod tile;
mod values;

use clap::{CommandFactory, Parser, Subcommand};
use failure::{Exit, Failure, Outcome};
use std::ffi::OsString;
use std::io::Write;

/// Solve, count and study exact-cover problems.
#[derive(Parser)]
#[command(name = "excover", bin_name = "excover", version)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(search::solve::Command),
    Count(search::count::Command),
    Best(search::best::Command),
    Sample(search::sample::Command),
    Estimate(search::estimate::Command),
    Symmetry(search::symmetry::Command),
    Diagram(search::diagram::Command),
    Check(files::check::Command),
    Simplify(files::simplify::Command),
    Verify(files::verify::Command),
    Convert(files::convert::Command),
    Compare(compare::Command),
    Split(cluster::split::Command),
    Work(cluster::work::Command),
    Merge(cluster::merge::Command),
    /// Solve, count and generate Sudokus
    #[command(subcommand)]
    Sudoku(sudoku::Command),
    Tile(tile::Command),
    /// Print a completion script for a shell
    #[command(after_help = "Example:\n  source <(excover completions bash)")]
    Completions {
        shell: clap_complete::Shell,
    },
}

/// Runs the command as a process of its own would, and returns its exit code. The first argument is
/// the program's name. It installs signal handlers, and may end the process.
pub fn run(arguments: impl Iterator<Item = OsString>) -> u8 {
    interrupt::survive_file_size_limit();
    let cli = Cli::try_parse_from(sudoku::with_typed_puzzle_last(arguments))
        .unwrap_or_else(|error| failure::in_plain_words(error).exit());
    let outcome = match cli.command {
        Command::Solve(command) => command.run(),
        Command::Count(command) => command.run(),
        Command::Best(command) => command.run(),
        Command::Sample(command) => command.run(),
        Command::Estimate(command) => command.run(),
        Command::Symmetry(command) => command.run(),
        Command::Diagram(command) => command.run(),
        Command::Split(command) => command.run(),
        Command::Work(command) => command.run(),
        Command::Merge(command) => command.run(),
        Command::Check(command) => command.run(),
        Command::Simplify(command) => command.run(),
        Command::Verify(command) => command.run(),
        Command::Convert(command) => command.run(),
        Command::Compare(command) => command.run(),
        Command::Sudoku(command) => command.run(),
        Command::Tile(command) => command.run(),
        Command::Completions { shell } => completions(shell),
    };
    outcome.err().map_or(Exit::Done, Failure::report) as u8
}

fn completions(shell: clap_complete::Shell) -> Outcome {
    // `generate` panics when a write fails, so it gets memory to write to.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "excover", &mut script);
    let mut output = output::Output::open(None)?;
    output.write_all(&script)?;
    Ok(output.finish()?)
}
