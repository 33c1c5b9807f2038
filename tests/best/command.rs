//! The flags and the output of `excover best`.

use crate::cases::queens;
use assert_cmd::Command;
use serde_json::Value;
use std::fs;
use std::path::Path;

/// Runs `best` on a board of 18 queens, and returns the exit code, stdout and stderr.
fn best(folder: &Path, flags: &str) -> (i32, String, String) {
    let problem = serde_json::to_string(&queens(18, 0, 5).problem()).unwrap();
    fs::write(folder.join("queens.json"), problem).unwrap();
    let mut command = Command::new(env!("CARGO_BIN_EXE_excover"));
    command.current_dir(folder).args(["best", "queens.json", "--threads", "1"]);
    let output = command.args(flags.split(' ')).output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    (output.status.code().unwrap(), stdout, stderr)
}

/// The cost, the bound, and whether it is proven.
fn summary(json: &str) -> (i64, i64, bool) {
    let line: Value = serde_json::from_str(json).unwrap();
    let number = |name: &str| line[name].as_i64().unwrap();
    (number("cost"), number("bound"), line["proven"].as_bool().unwrap())
}

#[test]
fn a_stopped_search_can_be_kept_and_improved() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, kept) = (folder.path(), folder.path().join("kept.json"));
    let (code, _, stderr) = best(folder, "--max-nodes 60 --format json -o kept.json");
    assert!(code == 3 && !kept.exists() && stderr.contains("kept.json.partial"), "{stderr}");
    assert!(!summary(&fs::read_to_string(folder.join("kept.json.partial")).unwrap()).2);

    let (code, _, stderr) = best(folder, "--max-nodes 60 --format json -o kept.json --keep-best");
    let (cost, bound, proven) = summary(&fs::read_to_string(&kept).unwrap());
    assert!(code == 3 && !proven && stderr.contains(&format!("less than {bound}")), "{stderr}");

    let (_, stdout, _) = best(folder, "--max-nodes 0 --format json --keep-best --start kept.json");
    assert_eq!(summary(&stdout).0, cost);
    let (code, stdout, _) = best(folder, "--format json --start kept.json");
    let (least, least_bound, proven) = summary(&stdout);
    assert!(code == 0 && proven && least == least_bound && bound <= least && least <= cost);

    let (code, stdout, _) = best(folder, "--max-nodes 0 --keep-best -o kept.json");
    assert_eq!((code, stdout.as_str()), (3, ""));
    assert_eq!(
        summary(&fs::read_to_string(&kept).unwrap()).0,
        cost,
        "no solution replaces nothing"
    );
}

#[test]
fn reaching_the_gap_is_success() {
    let folder = tempfile::tempdir().unwrap();
    let (code, stdout, _) = best(folder.path(), "--gap 40% --format json");
    let (cost, bound, proven) = summary(&stdout);
    assert!(code == 0 && !proven && 10 * (cost - bound) <= 4 * cost, "{stdout}");
    let (_, text, _) = best(folder.path(), "--gap 0.4");
    assert!(text.starts_with(&format!("| cost {cost}\n| unproven: bound {bound}, gap ")), "{text}");
}

#[test]
fn bad_values_are_refused() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("empty"), "\n").unwrap();
    fs::write(folder.path().join("short"), "\n{\"options\":[0]}\n").unwrap();
    for (flags, phrase) in [
        ("-k 1000000000", "from 1 to 1000000"),
        ("-k 0", "from 1 to 1000000"),
        ("--gap 5", "such as 1%"),
        ("--gap nan%", "such as 1%"),
        ("--start missing", "missing"),
        ("--start empty", "no solution to start from"),
        ("--start short", "line 2"),
    ] {
        let (code, stdout, stderr) = best(folder.path(), flags);
        assert!(code == 2 && stdout.is_empty() && stderr.contains(phrase), "{flags}: {stderr}");
    }
}
