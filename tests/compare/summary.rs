//! The statistics, on runs that are made up so that the values can be worked by hand.

use excover::compare::{Measure, Plot, Report, Run, Verdict};
use serde_json::json;

fn run(instance: &str, seed: usize, heuristic: &str, nodes: i64, seconds: f64, count: u64) -> Run {
    let (finished, status) = if nodes < 0 { (false, "unfinished") } else { (true, "finished") };
    let run = json!({
        "instance": instance, "heuristic": heuristic, "engine": "auto", "strategy": "depth-first",
        "seed": seed, "shuffled": seed > 0, "status": status, "finished": finished,
        "solutions": count.to_string(), "nodes": nodes.abs(), "dead_ends": 0, "seconds": seconds,
        "nodes_per_second": 0, "estimate": null, "nodes_by_depth": [nodes.abs()],
    });
    serde_json::from_str(&run.to_string()).unwrap()
}

/// The nodes of `a` and `b` for each seed of each instance, negative if the run is unfinished.
fn report(instances: &[&[[i64; 2]]], seconds_per_node: [f64; 2]) -> Report {
    let mut runs = Vec::new();
    for (instance, seeds) in instances.iter().enumerate() {
        for (seed, nodes) in seeds.iter().enumerate() {
            for ((name, nodes), cost) in ["a", "b"].iter().zip(nodes).zip(seconds_per_node) {
                let seconds = nodes.abs() as f64 * cost;
                runs.push(run(&instance.to_string(), seed, name, *nodes, seconds, 1));
            }
        }
    }
    runs.into_iter().collect()
}

#[track_caller]
fn assert_near(value: f64, expected: f64) {
    assert!((value / expected - 1.0).abs() < 1e-3, "{value} against {expected}");
}

#[test]
fn means_wins_and_ratios_match_worked_values() {
    // With the shift of 10, the ratios are 1/8, 1/4, 1/4 and 1/2. Their binary logarithms have
    // mean -2 and variance 2/3, so the margin is 3.1824 * sqrt(1/6) = 1.2992.
    let report = report(&[&[[790, 90], [790, 190], [790, 190], [790, 390]]], [1e-3, 1e-3]);
    let summary = report.summary();
    let (a, b) = (&summary.rows[0], &summary.rows[1]);
    assert_near(a.nodes.mean.unwrap(), 790.0);
    assert_near(b.nodes.mean.unwrap(), 190.0);
    assert_eq!((a.nodes.wins, b.nodes.wins, b.seconds.wins, b.finished), (0, 4, 4, 4));
    let ratio = b.nodes.ratio.unwrap();
    assert_near(ratio.value, 0.25);
    assert_near(ratio.interval.unwrap()[0], 0.10159);
    assert_near(ratio.interval.unwrap()[1], 0.61523);
    assert_eq!([&summary.fewest_nodes, &summary.fastest], [&Some("b".to_owned()); 2]);
    assert!(report.to_string().contains("0.25 (0.10-0.62) *"), "{report}");

    let turned = report.with_baseline("b").unwrap();
    let ratio = turned.summary().rows[0].nodes.ratio.unwrap();
    assert_near(ratio.value, 4.0);
    assert_eq!(ratio.verdict, Verdict::Worse);
}

#[test]
fn many_seeds_of_few_problems_do_not_feign_certainty() {
    // The sample is the two problems, with ratios 1/4 and 1/2: the margin is 12.706 * 0.5 bits.
    let report = report(&[&[[790, 190]; 30], &[[790, 390]; 10]], [1e-3, 1e-3]);
    let ratio = report.summary().rows[1].nodes.ratio.unwrap();
    assert_near(ratio.value, 0.35355);
    assert_near(ratio.interval.unwrap()[1], 28.902);
    assert!(
        report.to_string().contains("Fewest nodes: no clear winner. Fastest: no clear winner.")
    );
}

#[test]
fn the_cost_of_a_node_is_shown_apart_unless_times_are_too_short() {
    let trees: &[&[_]] = &[&[[1000; 2], [2000; 2], [4000; 2]]];
    let slow = report(trees, [1e-4, 6e-4]);
    assert!(slow.to_string().contains("b visits the same trees as a, at 6.00 times the cost"));
    assert_eq!(
        (&slow.summary().fewest_nodes, slow.summary().fastest.as_deref()),
        (&None, Some("a"))
    );

    let quick = report(trees, [1e-7, 6e-7]);
    let rows = &quick.summary().rows;
    assert_eq!(
        (rows[1].seconds.ratio.unwrap().verdict, rows[0].seconds.wins),
        (Verdict::TooShort, 0)
    );
    assert!(
        quick
            .to_string()
            .contains("as a.\nFewest nodes: no clear winner. Fastest: the times are too short")
    );
}

#[test]
fn an_unfinished_run_never_looks_better() {
    let gave_up = report(&[&[[790, -5], [790, -5], [-9, -5]]], [1e-3, 1e-3]);
    let b = &gave_up.summary().rows[1];
    assert_eq!((b.nodes.ratio.unwrap().value, b.nodes.mean, b.nodes.wins), (1.0, None, 0));

    let mut seeds = vec![[790, 90]; 20];
    seeds.push([790, -900]);
    let unreliable = report(&[&seeds], [1e-3, 1e-3]);
    let ratio = unreliable.summary().rows[1].nodes.ratio.unwrap();
    assert!(ratio.interval.unwrap()[1] < 1.0 && ratio.verdict == Verdict::Unclear);
    assert!(unreliable.to_string().contains(" >0.14 ("), "{unreliable}");
    assert!(unreliable.by_instance(Measure::Nodes).contains('>'));
}

#[test]
fn one_run_each_names_the_fastest_only_with_a_clear_lead() {
    let named = |nodes, cost| report(&[&[nodes]], [cost; 2]).to_string().contains("fastest");
    assert!(named([100, 200], 1e-3) && !named([100, 105], 1e-3) && !named([100, 200], 1e-6));
}

#[test]
fn a_wrong_count_is_noticed_within_its_problem() {
    let report = |runs: &[(&str, i64, u64)]| -> Report {
        let run = |(seed, &(instance, nodes, count))| run(instance, seed, "h", nodes, 1.0, count);
        runs.iter().enumerate().map(run).collect()
    };
    assert!(report(&[("p", 1, 5), ("p", -1, 3), ("q", 1, 9), ("p", 1, 5)]).counts_agree());
    assert!(!report(&[("p", 1, 5), ("p", -1, 6)]).counts_agree());
    let wrong = report(&[("p", 1, 5), ("q", 1, 5), ("q", 1, 4)]);
    assert!(!wrong.counts_agree() && wrong.to_string().contains("of q DISAGREE"));
}

#[test]
fn curves_pass_through_worked_points() {
    let report = report(&[&[[10, 100], [1000, 100], [100, -500], [10, 10]]], [1.0, 1.0]);
    // The curve of `b`, as shares of the square inside the axes.
    let curve = |plot| -> Vec<[f64; 2]> {
        let svg = report.figure().measure(Measure::Nodes).plots([plot]).to_string();
        let points = svg.split("points=\"").nth(2).unwrap().split('"').next().unwrap();
        let point = |text: &str| {
            let [x, y] = [0, 1].map(|at| text.split(',').nth(at).unwrap().parse::<f64>().unwrap());
            [(x - 86.0) / 280.0, (320.0 - y) / 280.0]
        };
        points.split_whitespace().map(point).collect()
    };
    assert_eq!(curve(Plot::Cactus), [[0.25, 0.0], [0.5, 0.5], [0.75, 0.5]]);
    assert_eq!(curve(Plot::Profile), [[0.0, 0.5], [1.0, 0.5], [1.0, 0.75], [1.0, 0.75]]);
}
