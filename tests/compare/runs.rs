use crate::{family, nodes, rooks};
use excover::compare::{Comparison, Measure, Plot, Status, families};
use excover::heuristic::{Branches, Candidate, DeadEnd, Heuristic, Leftmost, Named, built_ins};
use excover::rules::Rules;
use excover::{Builder, CancelToken, Engine, Error, ExactCover, OptionId, Problem, Solver};
use std::collections::HashSet;
use std::time::Duration;

#[derive(Clone)]
struct Rightmost;

impl Heuristic for Rightmost {
    fn score(&mut self, candidate: &Candidate) -> u64 {
        u64::MAX - candidate.item().index() as u64
    }
}

#[test]
fn every_heuristic_runs_on_every_engine() {
    let comparison = Comparison::new(&rooks(5)).also(Named::new("mine", Rightmost));
    let report = comparison.timeout(Duration::MAX).run().unwrap();
    assert_eq!(report.runs().len(), (built_ins(0).len() + 1) * Engine::CONCRETE.len());
    assert_eq!(report.runs().last().unwrap().heuristic(), "mine");
    for run in report.runs() {
        assert_eq!((run.status(), run.solutions().to_u64()), (Status::Finished, Some(120)));
        assert_eq!(run.nodes_by_depth().iter().sum::<u64>(), run.nodes());
        assert!(run.elapsed() >= report.fastest().unwrap().elapsed());
    }
    assert!(report.counts_agree());
    assert!(report.to_string().ends_with("each with 120 solutions."), "{report}");
}

#[test]
fn an_unfinished_run_is_marked_with_an_estimate() {
    let comparison = || Comparison::new(&rooks(7)).only(["mrv"]).unwrap().timeout(Duration::MAX);
    let (whole, cut) = (comparison().run().unwrap(), comparison().max_nodes(500).run().unwrap());
    assert!(cut.fastest().is_none() && cut.to_string().contains("unfinished: ~"), "{cut}");
    for (whole, cut) in whole.runs().iter().zip(cut.runs()) {
        assert_eq!(cut.status(), Status::Unfinished);
        // Every probe of this tree sees the same branching, so the estimate is exact.
        let error = cut.estimated_nodes().unwrap() / whole.nodes() as f64 - 1.0;
        assert!(error.abs() < 0.01, "{cut:?} against {whole:?}");
    }
}

#[test]
fn cancelling_ends_the_comparison() {
    let token = CancelToken::new();
    token.cancel();
    for size in [14, 3] {
        let comparison = Comparison::new(&rooks(size)).timeout(Duration::MAX);
        assert!(matches!(comparison.cancel_with(token.clone()).run(), Err(Error::Stopped(_))));
    }
}

#[test]
fn seeds_change_the_trees_and_never_the_counts() {
    let known = [("queens-6", 4), ("langford-4", 2), ("cubic-6", 70), ("transversals-5", 15)];
    let colored = ["edges-3-1", "nonogram-6-2"]
        .map(|name| (name, Solver::new(&family(name)).count().unwrap().to_u64().unwrap()));
    let counts: Vec<_> = known.into_iter().chain(colored).collect();
    let comparison = Comparison::of(counts.iter().map(|&(name, _)| (name, family(name))));
    let comparison = comparison.seed(7).seeds(4).timeout(Duration::MAX);
    let (report, again) = (comparison.run().unwrap(), comparison.run().unwrap());
    assert_eq!(report.runs().len(), 6 * 4 * built_ins(0).len());
    for (run, again) in report.runs().iter().zip(again.runs()) {
        let count = counts.iter().find(|it| it.0 == run.instance()).unwrap().1;
        assert!(count > 0 && *run.solutions() == count, "{run:?}");
        assert_eq!((run.is_shuffled(), run.nodes()), (run.seed() != 7, again.nodes()));
    }
    let leftmost = nodes(&report, "leftmost");
    assert!(leftmost[..4].iter().collect::<HashSet<_>>().len() > 2, "{leftmost:?}");
    let original = Comparison::new(&family("queens-6")).timeout(Duration::MAX).run().unwrap();
    assert_eq!(leftmost[0], nodes(&original, "leftmost")[0]);
    assert!(report.to_string().ends_with("on 6 problems, and all their counts agree."));
}

#[test]
fn a_shuffle_keeps_weights_and_givens() {
    // The subsets of 1 to 8 that add up to 12 are counted directly, with 1 and without 3.
    let mut builder = Builder::new();
    builder.primary(["sum"]).times(12);
    (1..=8).for_each(|n| _ = builder.option((), []).weight("sum", n));
    let sum = |set: u32| (0..8).filter(|bit| set >> bit & 1 == 1).map(|bit| bit + 1).sum::<u32>();
    let count = (0..256).filter(|&set| sum(set) == 12 && set & 5 == 1).count() as u64;
    let comparison = Comparison::new(&builder.build().unwrap()).seeds(5).timeout(Duration::MAX);
    let report = comparison.given([OptionId::new(0)], [OptionId::new(2)]).run().unwrap();
    assert!(count > 1 && report.runs().iter().all(|run| *run.solutions() == count), "{report}");
}

#[test]
fn a_shuffle_keeps_helper_options_and_connectivity() {
    let mut rules = Rules::new();
    let cells: Vec<_> = (0..6).map(|cell| rules.variable(cell, 0..2)).collect();
    rules.connected(cells.iter().map(|it| it.is(1)).enumerate(), (0..5).map(|at| (at, at + 1)));
    rules.any_of([cells[0].is(1), cells[5].is(1)]);
    let comparison = || Comparison::new(&rules.problem().unwrap()).seeds(4).timeout(Duration::MAX);
    // Six stretches of the row start at each end, and the whole row is one of both.
    assert!(comparison().run().unwrap().runs().iter().all(|run| *run.solutions() == 11));
    let found = comparison().finding_one().max_nodes(10_000).run().unwrap();
    assert!(found.counts_agree() && found.runs().iter().any(|run| run.status() == Status::Unfit));
}

/// Fills the ranks in order, and checks that all ids that it is told fit its problem.
#[derive(Clone)]
struct ByRank(Problem<String, usize>);

impl Heuristic for ByRank {
    fn score(&mut self, candidate: &Candidate) -> u64 {
        let rank = self.0.item(candidate.item()).unwrap().strip_prefix("#rank_");
        rank.map_or(u64::MAX, |rank| rank.parse().unwrap())
    }

    fn order(&mut self, candidate: &Candidate, branches: &mut Branches<'_>) {
        let own: Vec<_> = self.0.options_of(candidate.item()).map(|it| it.id()).collect();
        assert!(branches.options().iter().all(|option| own.contains(option)));
        branches.sort_by_key(|option| *self.0.option(option).unwrap().choice());
    }

    fn on_dead_end(&mut self, at: &DeadEnd) {
        assert!(self.0.item(at.branched_on().unwrap()).unwrap().starts_with("#rank"));
    }
}

#[test]
fn a_heuristic_that_knows_the_items_is_not_misled_by_a_shuffle() {
    let queens = family("queens-6");
    let comparison = Comparison::new(&queens)
        .also(Named::new("held", ByRank(queens.clone())))
        .also_with("made", |problem| ByRank(problem.clone()))
        .only(["held", "made"])
        .unwrap();
    let report = comparison.seeds(4).timeout(Duration::MAX).run().unwrap();
    let tree = nodes(&report, "held")[0];
    assert_eq!([nodes(&report, "held"), nodes(&report, "made")], [[tree; 4], [tree; 4]]);
    assert!(report.summary().rows[1].same_trees && report.counts_agree());
}

#[test]
fn equal_names_are_told_apart() {
    let comparison = Comparison::of([("p", rooks(3)), ("p", rooks(4))]).only(["mrv", "mrv"]);
    let report = comparison.unwrap().also(Named::new("mrv", Leftmost)).run().unwrap();
    let names: Vec<_> = report.runs().iter().map(|it| [it.instance(), it.heuristic()]).collect();
    assert_eq!(names, [["p", "mrv"], ["p", "mrv (2)"], ["p (2)", "mrv"], ["p (2)", "mrv (2)"]]);
    assert!(report.counts_agree());
}

#[test]
fn other_methods_are_not_judged_by_nodes() {
    let comparison = Comparison::new(&family("queens-6")).only(["mrv"]).unwrap().finding_one();
    let report = comparison.seeds(2).max_nodes(10_000).run().unwrap();
    let auto = report.summary().rows.last().unwrap();
    assert_eq!((auto.name.as_str(), auto.finished, auto.nodes.mean), ("auto", 2, None));
    assert!(report.counts_agree() && report.summary().fewest_nodes.is_none());
}

#[test]
fn every_family_has_its_smallest_size_and_refuses_others() {
    let smallest = "queens-1 langford-1 transversals-1 cubic-1 sudoku-0 edges-2 words-1 nonogram-2";
    let counts = smallest.split(' ').map(|name| Solver::new(&family(name)).count().unwrap());
    assert_eq!(
        counts.map(|it| it > 0).collect::<Vec<_>>(),
        [1, 0, 1, 0, 1, 1, 0, 1].map(|it| it > 0)
    );
    for seed in 0..20 {
        // A picture of 2 by 2 is ambiguous only if it is a diagonal. Many have a blank line.
        let count = Solver::new(&family(&format!("nonogram-2-{seed}"))).count().unwrap();
        assert!(count == 1 || count == 2);
    }
    for name in ["", "kings", "queens-0", "queens-8-1", "pentomino-7", "edges-6-x", "all-3"] {
        assert!(families::select(name).is_err(), "{name}");
    }
}

#[test]
fn names_stay_text_in_every_output() {
    for seeds in [1, 2] {
        let comparison = Comparison::of([("=a,\"b", rooks(3))]).seeds(seeds);
        let comparison = comparison.also(Named::new("<b>&\0", Leftmost));
        let report = comparison.only(["<b>&\0"]).unwrap().run().unwrap();
        let svg = report.figure().title("</text><script>").to_string();
        assert!(svg.contains(">&lt;b&gt;&amp; <") && !svg.contains("<b>"));
        assert!(svg.contains(">&lt;/text&gt;&lt;script&gt;<"));
        let mut csv = Vec::new();
        report.write_csv(&mut csv).unwrap();
        assert!(String::from_utf8(csv).unwrap().contains("\n\"'=a,\"\"b\",<b>&\0,"));
    }
}

#[test]
fn tiny_empty_and_unfinished_comparisons_can_be_drawn() {
    let of = |n| Comparison::new(&rooks(n));
    for comparison in [of(0), of(0).seeds(2), of(2).engines([]), of(7).seeds(2).max_nodes(0)] {
        let report = comparison.run().unwrap();
        let profile = report.figure().plots([Plot::Profile]);
        for figure in [report.figure(), report.figure().measure(Measure::Nodes), profile] {
            let text = format!("{report}{}{figure}", report.by_instance(Measure::Time));
            assert!(text.ends_with("</svg>\n") && !text.contains("NaN"), "{text}");
            assert!(!text.replace("unfinished", "").contains("inf"), "{text}");
        }
    }
}
