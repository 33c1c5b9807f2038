use crate::{family, nodes};
use excover::Engine;
use excover::compare::Comparison;
use excover::heuristic::{Candidate, Heuristic, Named};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

#[test]
fn the_conflict_heuristics_beat_mrv_on_a_large_sudoku() {
    let names = ["mrv", "last-conflict", "conflict-history"];
    let comparison = Comparison::new(&family("sudoku-313-7")).only(names).unwrap();
    let report = comparison.engines([Engine::Cells]).timeout(Duration::MAX).run().unwrap();
    let [mrv, last, history] = names.map(|name| nodes(&report, name).iter().sum::<u64>());
    assert!(report.counts_agree() && last < mrv && history < mrv, "{report}");
}

/// MRV as a user writes it. It counts the branches that it is told of.
#[derive(Clone)]
struct OwnMrv {
    allows_endgame: bool,
    branches: Arc<AtomicU64>,
}

impl Heuristic for OwnMrv {
    fn score(&mut self, candidate: &Candidate) -> u64 {
        candidate.branches() as u64
    }

    fn allows_endgame(&self) -> bool {
        self.allows_endgame
    }

    fn on_branch(&mut self, _: &Candidate) {
        self.branches.fetch_add(1, Relaxed);
    }
}

#[test]
fn a_heuristic_may_leave_small_subtrees_to_the_endgame() {
    for name in ["queens-8", "cubic-6"] {
        let [all, upper] = [false, true].map(|allows_endgame| {
            let own = OwnMrv { allows_endgame, branches: Arc::default() };
            let comparison = Comparison::new(&family(name)).only(["mrv"]).unwrap().seeds(2);
            let comparison = comparison.also(Named::new("own", own.clone()));
            let report = comparison.timeout(Duration::MAX).run().unwrap();
            assert!(report.counts_agree() && report.summary().rows[1].same_trees, "{report}");
            own.branches.load(Relaxed)
        });
        assert!(10 * upper < all, "{name}: {upper} of {all}");
    }
}
