use assert_cmd::assert::Assert;
use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::{Value, json};
use std::fs;
use tempfile::TempDir;

const PROBLEM: &str = "a b\na\nb\na b\n";

fn compare(folder: &TempDir, input: &str, arguments: &str) -> Assert {
    let mut command = cargo_bin_cmd!("excover");
    command.current_dir(folder).arg("compare").args(arguments.split_whitespace());
    command.write_stdin(input).assert()
}

fn printed(run: Assert) -> String {
    String::from_utf8(run.success().get_output().stdout.clone()).unwrap()
}

/// Holds the folder `set`, with two problems and what else such a folder has.
fn folder() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir_all(folder.path().join("set/more")).unwrap();
    let files = [("a.dlx", PROBLEM), ("more/b.txt", "x y\nx\ny\n"), ("README", "Hi!"), (".x", "?")];
    for (name, text) in files {
        fs::write(folder.path().join("set").join(name), text).unwrap();
    }
    folder
}

#[test]
fn items_that_start_with_a_hash_are_preferred() {
    assert!(printed(compare(&folder(), "a #b\na\n#b\na #b\n", "")).contains("preferred"));
    assert!(!printed(compare(&folder(), PROBLEM, "")).contains("preferred"));
    let folder = folder();
    compare(&folder, "a #b\na\n#b\n", "--checkpoint runs").success();
    compare(&folder, "a #b\na\n#b\n", "--checkpoint runs").success();
    compare(&folder, "#a b\n#a\nb\n", "--checkpoint runs").code(2);
}

#[test]
fn json_keeps_its_form() {
    let text = printed(compare(&folder(), PROBLEM, "--format json --engine links --heuristic mrv"));
    let mut report: Value = serde_json::from_str(&text).unwrap();
    for timed in ["seconds", "nodes_per_second"] {
        assert!(report["runs"][0][timed].take().is_f64());
    }
    assert_eq!(report["summary"].take()["rows"][0]["finished"], 1);
    let run = json!({
        "instance": "standard input", "heuristic": "mrv", "engine": "links", "seed": 0,
        "strategy": "depth-first", "shuffled": false, "status": "finished", "finished": true,
        "solutions": "2", "nodes": 3, "dead_ends": 0, "seconds": null, "nodes_per_second": null,
        "estimate": null, "nodes_by_depth": [2, 1],
    });
    assert_eq!(report, json!({"version": 1, "counts_agree": true, "runs": [run], "summary": null}));
}

#[test]
fn a_folder_gives_a_row_for_each_run_and_may_hold_the_result_file() {
    let folder = folder();
    let flags = "set ./set/a.dlx --family queens-4 --seeds 2 --heuristic mrv --format csv \
                 --checkpoint set/runs.json";
    let csv = printed(compare(&folder, "", flags));
    let start = |line: &str| line.split(',').take(8).collect::<Vec<_>>().join(" ");
    let expected = [
        "instance heuristic engine seed shuffled finished status solutions",
        "set/a.dlx mrv auto 0 false true finished 2",
        "set/a.dlx mrv auto 1 true true finished 2",
        "set/more/b.txt mrv auto 0 false true finished 1",
        "set/more/b.txt mrv auto 1 true true finished 1",
        "queens-4 mrv auto 0 false true finished 2",
        "queens-4 mrv auto 1 true true finished 2",
    ];
    assert_eq!(csv.replace('\\', "/").lines().map(start).collect::<Vec<_>>(), expected);
    // The times come from the file too.
    assert_eq!(printed(compare(&folder, "", flags)), csv);
}

#[test]
fn the_plots_are_written_beside_the_table() {
    let folder = folder();
    for (flags, plot) in
        [("", "Nodes at each depth"), ("--seeds 2 --versus random", "time of random")]
    {
        let table = printed(compare(&folder, PROBLEM, &format!("--svg p.svg --title R&D {flags}")));
        let svg = fs::read_to_string(folder.path().join("p.svg")).unwrap();
        assert!(table.starts_with("heuristic") && svg.contains("R&amp;D") && svg.contains(plot));
    }
    assert!(printed(compare(&folder, PROBLEM, "--svg - -o runs.csv")).starts_with("<svg"));
    assert!(fs::read_to_string(folder.path().join("runs.csv")).unwrap().starts_with("instance,"));
}

#[test]
fn mistakes_are_named_and_no_input_is_replaced() {
    let folder = folder();
    fs::create_dir(folder.path().join("empty")).unwrap();
    let mistakes = [
        ("set -o set/more/../a.dlx", "would overwrite the input"),
        ("set/a.dlx --svg set/a.dlx", "would overwrite the input"),
        ("set/a.dlx --checkpoint set/a.dlx", "would overwrite the input"),
        ("set --checkpoint set/a.dlx", "of another kind"),
        ("set --checkpoint x -o ./x", "would overwrite the checkpoint"),
        ("set --checkpoint none/x", "result file none/x"),
        ("set --assume 0", "refer to one file"),
        ("set --baseline best", "choose from adaptive, mrv"),
        ("set --heuristic mvr", "no heuristic \"mvr\""),
        ("set missing.dlx", "missing.dlx"),
        ("empty", "holds no problem"),
        ("--family pentomino-9", "from 3 to 6"),
        ("set --by-instance --format csv", "--by-instance"),
    ];
    for (flags, message) in mistakes {
        let run = compare(&folder, "", flags).code(2);
        let stderr = String::from_utf8_lossy(&run.get_output().stderr);
        assert!(stderr.contains(message), "{flags}: {stderr}");
    }
    assert_eq!(fs::read_to_string(folder.path().join("set/a.dlx")).unwrap(), PROBLEM);
}
