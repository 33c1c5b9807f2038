//! N queens, as a whole use of the `ExactCover` trait: `cargo run --release --example queens -- 12`

use excover::{Builder, ExactCover, Solution};
use std::process::ExitCode;

/// Keeps the board within the limit on options.
const LARGEST: usize = 1000;

struct Queens(usize);

#[derive(Debug, PartialEq, Eq, Hash)]
enum Line {
    Rank(usize),
    File(usize),
    Rising(usize),
    Falling(usize),
}

impl ExactCover for Queens {
    type Item = Line;
    /// A rank and a file.
    type Choice = (usize, usize);
    /// The file of each rank's queen.
    type Output = Vec<usize>;

    fn encode(&self, builder: &mut Builder<Line, (usize, usize)>) {
        use Line::*;
        let n = self.0;
        builder.primary((0..n).flat_map(|i| [Rank(i), File(i)]));
        builder.secondary((0..2 * n).flat_map(|d| [Rising(d), Falling(d)]));
        for (r, f) in (0..n).flat_map(|r| (0..n).map(move |f| (r, f))) {
            builder.option((r, f), [Rank(r), File(f), Rising(r + f), Falling(r + n - f)]);
        }
    }

    fn decode(&self, solution: &Solution<(usize, usize)>) -> Vec<usize> {
        let mut files = vec![0; self.0];
        solution.choices().for_each(|&(rank, file)| files[rank] = file);
        files
    }
}

fn show(n: usize) -> Result<(), excover::Error> {
    for queen in Queens(n).solve()?.unwrap_or_default() {
        println!("{}Q{}", ". ".repeat(queen), " .".repeat(n - 1 - queen));
    }
    println!("{} solutions", Queens(n).count()?);
    Ok(())
}

fn main() -> ExitCode {
    let argument = std::env::args_os().nth(1).unwrap_or("8".into());
    let shown = match argument.to_string_lossy().parse() {
        Ok(n @ 1..=LARGEST) => show(n).map_err(|error| error.to_string()),
        _ => Err(format!("N must be a number from 1 to {LARGEST}, not {argument:?}")),
    };
    shown.inspect_err(|cause| eprintln!("queens: {cause}")).map_or(2.into(), |()| ExitCode::SUCCESS)
}
