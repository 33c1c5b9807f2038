//! Comparing heuristics and engines.

use excover::compare::{Comparison, Status};
use excover::heuristic::{Candidate, Heuristic, Leftmost, Mrv, Named, built_ins};
use excover::{Builder, CancelToken, Engine, Error, Problem};
use std::time::Duration;

/// The `n!` ways to place `n` rooks.
fn rooks(n: usize) -> Problem<usize, ()> {
    let mut builder = Builder::new();
    builder.primary(0..2 * n);
    for square in 0..n * n {
        builder.option((), [square / n, n + square % n]);
    }
    builder.build().unwrap()
}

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
    let comparison =
        || Comparison::new(&rooks(7)).heuristics([Named::new("mrv", Mrv)]).timeout(Duration::MAX);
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
    let outcome = Comparison::new(&rooks(14)).timeout(Duration::MAX).cancel_with(token).run();
    assert!(matches!(outcome, Err(Error::Stopped(_))));
}

#[test]
fn names_stay_text_in_the_chart() {
    let report =
        Comparison::new(&rooks(3)).heuristics([Named::new("<b>&\0", Leftmost)]).run().unwrap();
    let mut svg = Vec::new();
    report.write_svg("</text><script>", &mut svg).unwrap();
    let svg = String::from_utf8(svg).unwrap();
    assert!(
        svg.contains(">&lt;b&gt;&amp;\u{fffd}<") && svg.contains(">&lt;/text&gt;&lt;script&gt;<")
    );
}

#[test]
fn tiny_and_empty_comparisons_can_be_drawn() {
    for comparison in [Comparison::new(&rooks(0)), Comparison::new(&rooks(2)).engines([])] {
        let mut svg = Vec::new();
        comparison.run().unwrap().write_svg("", &mut svg).unwrap();
        let svg = String::from_utf8(svg).unwrap();
        assert!(svg.ends_with("</svg>\n") && !svg.contains("NaN") && !svg.contains("inf"), "{svg}");
    }
}

#[cfg(feature = "cli")]
mod command {
    use assert_cmd::cargo::cargo_bin_cmd;
    use serde_json::{Value, json};

    fn compare(problem: &str, arguments: &[&str]) -> String {
        let mut command = cargo_bin_cmd!("excover");
        let run = command.arg("compare").args(arguments).write_stdin(problem).assert().success();
        String::from_utf8(run.get_output().stdout.clone()).unwrap()
    }

    #[test]
    fn items_that_start_with_a_hash_are_preferred() {
        assert!(compare("a #b\na\n#b\na #b\n", &[]).contains("preferred"));
        assert!(!compare("a b\na\nb\na b\n", &[]).contains("preferred"));
    }

    #[test]
    fn json_keeps_its_form() {
        let flags = ["--format", "json", "--engine", "links", "--heuristic", "mrv"];
        let mut report: Value = serde_json::from_str(&compare("a b\na\nb\na b\n", &flags)).unwrap();
        for timed in ["seconds", "nodes_per_second"] {
            assert!(report["runs"][0][timed].take().is_f64());
        }
        let run = json!({
            "heuristic": "mrv", "engine": "links", "status": "finished", "solutions": "2",
            "nodes": 3, "dead_ends": 0, "seconds": null, "nodes_per_second": null,
            "estimate": null, "nodes_by_depth": [2, 1],
        });
        assert_eq!(report, json!({"version": 1, "counts_agree": true, "runs": [run]}));
    }

    #[test]
    fn the_chart_is_written_beside_the_table() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("chart.svg");
        let table = compare("a\na\n", &["--svg", path.to_str().unwrap(), "--title", "R&D"]);
        assert!(table.starts_with("heuristic"));
        assert!(std::fs::read_to_string(path).unwrap().contains("R&amp;D"));
    }
}
