//! What `solve`, `count`, `best`, `sample` and `estimate` print, and their exit codes.

use crate::support::Folder;
use std::collections::BTreeSet;

#[test]
fn solve_prints_as_many_valid_solutions_as_asked_for() {
    let folder = Folder::new();
    folder.write("one.dlx", "a b c\nc a\nb c\nb\n");
    assert_eq!(folder.output("solve one.dlx"), "c a\nb\n");
    for (flags, expected) in [("--threads 1", 1), ("--limit 5", 5), ("--all --threads 3", 92)] {
        let text = folder.output(&format!("solve queens-8.dlx --format json {flags}"));
        assert_eq!(text.lines().count(), expected);
        assert_eq!(text.lines().collect::<BTreeSet<_>>().len(), expected);
        folder.write("found.jsonl", &text);
        folder.output("verify queens-8.dlx found.jsonl");
    }
}

#[test]
fn count_prints_only_the_number() {
    let folder = Folder::new();
    for flags in ["--engine links", "--engine bits --memo off", "--engine cells --threads 3"] {
        let run = folder.run(&format!("count queens-8.dlx {flags}"));
        assert_eq!((run.code, &*run.stdout, &*run.stderr), (Some(0), "92\n", ""));
    }
    let run = folder.run("count queens-8.dlx --stats");
    assert!(run.stdout == "92\n" && run.stderr.contains("nodes"), "{run:?}");
    assert_eq!(folder.output("count queens-3.dlx"), "0\n");
    folder.write("twice.dlx", "a b\na\nb\nb\n");
    assert_eq!(folder.output("count twice.dlx --by-option"), "2\t0\ta\n1\t1\tb\n1\t2\tb\n");
}

#[test]
fn best_prints_the_cheapest_first() {
    let folder = Folder::new();
    assert_eq!(folder.output("best tiny.dlx"), "| cost 3\na b |3\n");
    assert_eq!(
        folder.output("best tiny.dlx -k 9 --format json"),
        "{\"options\":[2],\"cost\":3,\"bound\":3,\"proven\":true}\n\
         {\"options\":[0,1],\"cost\":4,\"bound\":3,\"proven\":true}\n"
    );
}

#[test]
fn samples_follow_the_seed() {
    let folder = Folder::new();
    let draw =
        |seed| folder.output(&format!("sample queens-8.dlx -n 20 --format json --seed {seed}"));
    let samples = draw(1);
    assert_eq!(samples.lines().count(), 20);
    assert_eq!(samples, draw(1));
    assert_ne!(samples, draw(2));
    folder.write("samples.jsonl", &samples);
    folder.output("verify queens-8.dlx samples.jsonl");
}

#[test]
fn estimates_come_near_the_count() {
    let folder = Folder::new();
    let json = folder.output("estimate queens-10.dlx --probes 5000 --seed 1 --format json");
    let estimate: serde_json::Value = serde_json::from_str(&json).unwrap();
    assert!((500.0..1000.0).contains(&estimate["solutions"]["mean"].as_f64().unwrap()), "{json}");
    let text = folder.output("estimate tiny.dlx");
    assert!(text.contains("solutions  2 ("), "{text}");
}

#[test]
fn no_solution_is_exit_1() {
    let folder = Folder::new();
    for command in ["solve", "best", "sample"] {
        folder.run(&format!("{command} queens-3.dlx")).fails(1, &["no solution"]);
    }
}

#[test]
fn bad_input_is_exit_2_and_names_its_place_and_cause() {
    let folder = Folder::new();
    folder.write("bad.dlx", "north south\nnorth\nsouth west\n");
    for command in ["solve", "count", "best", "sample", "estimate"] {
        folder.run(&format!("{command} bad.dlx")).fails(2, &["bad.dlx", "line 3", "west"]);
        folder.run(&format!("{command} absent.dlx")).fails(2, &["absent.dlx"]);
        folder.run(&format!("{command} tiny.dlx --threads 0")).fails(2, &["--threads"]);
    }
}

#[test]
fn a_limit_is_exit_3() {
    let folder = Folder::new();
    for command in ["solve", "count", "best", "sample"] {
        folder.run(&format!("{command} queens-10.dlx --max-nodes 3")).fails(3, &["node"]);
    }
    folder.run("count queens-10.dlx --timeout 0").fails(3, &["time"]);
}

#[test]
fn options_are_assumed_and_forbidden_by_position() {
    let folder = Folder::new();
    // Four of the 92 solutions have a queen in a given corner.
    assert_eq!(folder.output("count queens-8.dlx --assume 0"), "4\n");
    assert_eq!(folder.output("count queens-8.dlx --forbid 0,7"), "84\n");
    assert_eq!(folder.output("count queens-8.dlx --assume 0,1"), "0\n");
    assert_eq!(folder.output("solve tiny.dlx --all --assume 1"), "a |2\nb |2\n");
    assert!(folder.output("best tiny.dlx --forbid 2").starts_with("| cost 4\n"));
    folder.run("solve tiny.dlx --assume 0 --forbid 0").fails(1, &[]);
    folder.run("count tiny.dlx --forbid 3").fails(2, &["--forbid", "3"]);
}

#[test]
fn counts_by_cost_and_by_size_ascend() {
    let folder = Folder::new();
    assert_eq!(folder.output("count tiny.dlx --by-cost"), "3\t1\n4\t1\n");
    assert_eq!(folder.output("count tiny.dlx --by-size"), "1\t1\n2\t1\n");
    assert_eq!(folder.output("count queens-8.dlx --by-size"), "8\t92\n");
}

#[test]
fn distinct_keeps_costs_and_names_its_group() {
    let folder = Folder::new();
    folder.write("twins.dlx", "a\na |1\na |9\n");
    for (flag, classes, order) in [("", "2\n", "order 1"), (" --ignore-costs", "1\n", "order 2")] {
        let run = folder.run(&format!("count twins.dlx --distinct{flag}"));
        assert!(run.stdout == classes && run.stderr.contains(order), "{run:?}");
    }
}

#[test]
fn a_strategy_that_would_have_no_effect_is_refused() {
    let folder = Folder::new();
    folder.run("count tiny.dlx --strategy learning").fails(2, &["learning", "cannot count"]);
    folder.run("best tiny.dlx --strategy branch-and-cut --engine links").fails(2, &["engine"]);
}

#[test]
fn a_diagram_ends_with_its_root() {
    let text = Folder::new().output("diagram tiny.dlx");
    let root = text.lines().count();
    assert!(text.ends_with(&format!("{:x}: (~0?0:{root:x})\n", root + 1)), "{text}");
}
