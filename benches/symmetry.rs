//! Counts symmetric problems on one thread, with symmetry and without.
//! `cargo bench --bench symmetry -- NAME` selects by part of a name.

mod instances;

use excover::{Error, Solver, Symmetry};
use instances::*;
use std::time::Duration;

const LIMIT: Duration = Duration::from_secs(10);

const CASES: [Case; 8] = [
    ("queens-15", || built_in("queens-15")),
    ("pentomino-6x10", || pentomino_box([1, 6, 10])),
    ("pentomino-2x5x6", || pentomino_box([2, 5, 6])),
    ("dominoes-16x16", || copies("##", 16, 16)),
    ("transversals-17", || built_in("transversals-17")),
    ("cubic-16", || built_in("cubic-16")),
    ("latin-7", || latin_squares(7)),
    ("latin-8", || latin_squares(8)),
];

fn main() -> Result<(), Error> {
    println!("{:18}{:>24}{:>12}{:>12}", "one run each", "solutions", "default", "without");
    for (name, problem) in selected(&CASES) {
        let (mut counts, mut times) = (Vec::new(), String::new());
        for symmetry in [Symmetry::Auto, Symmetry::Off] {
            let mut solver = Solver::new(&problem).symmetry(symmetry).timeout(LIMIT);
            match solver.count() {
                Err(Error::Stopped(_)) => times += &format!("{:>12}", "cut off"),
                count => {
                    counts.push(count?.to_string());
                    times += &format!("{:10.3} s", solver.stats().elapsed().as_secs_f64());
                }
            }
        }
        counts.dedup();
        assert!(counts.len() <= 1, "{name}: {counts:?}");
        println!("{name:18}{:>24}{times}", counts.concat());
    }
    Ok(())
}
