use crate::{family, nodes};
use excover::Engine;
use excover::compare::Comparison;
use std::time::Duration;

#[test]
fn the_conflict_heuristics_beat_mrv_on_a_large_sudoku() {
    let names = ["mrv", "last-conflict", "conflict-history"];
    let comparison = Comparison::new(&family("sudoku-313-7")).only(names).unwrap();
    let report = comparison.engines([Engine::Cells]).timeout(Duration::MAX).run().unwrap();
    let [mrv, last, history] = names.map(|name| nodes(&report, name).iter().sum::<u64>());
    assert!(report.counts_agree() && last < mrv && history < mrv, "{report}");
}
