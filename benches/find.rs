//! Looks for one solution of hard problems: with each heuristic, with each search method alone, and
//! with all methods taking turns. `cargo bench --bench find -- NAME` selects by part of a name.

mod instances;

use excover::Engine;
use excover::compare::Comparison;
use instances::*;

const CASES: [Case; 10] = [
    ("queens-250", || built_in("queens-250")),
    ("langford-56", || built_in("langford-56")),
    ("langford-22", || built_in("langford-22")),
    ("exams-40", || exams(40, 39)),
    ("roster-18", || monthly_roster(18, 4, 1)),
    ("coloring-240", || graph_coloring(240, 980, 4, 1)),
    ("coloring-420", || graph_coloring(420, 1000, 3, 1)),
    ("nonogram-24", || built_in("nonogram-24-1")),
    ("sudoku-25", || built_in("sudoku-360-1")),
    ("y-20x25", || copies("####\n.#..", 20, 25)),
];

fn main() -> Result<(), excover::Error> {
    for (name, problem) in selected(&CASES) {
        let report = Comparison::new(&problem).finding_one().engines([Engine::Auto]).run()?;
        println!("{name}, one run each:\n{report}\n");
        assert!(report.counts_agree());
    }
    Ok(())
}
