//! The `excover sudoku` commands.

use crate::reference::JIGSAW_6;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, Command, Stdio};

const PUZZLE: &str = "1.....2..3.....4";
const SOLUTION: &str = "1243342143122134";
const EXCOVER: &str = env!("CARGO_BIN_EXE_excover");

struct Ran {
    code: i32,
    out: String,
    err: String,
}

fn excover(arguments: &str, input: &str) -> Ran {
    let mut command = assert_cmd::Command::new(EXCOVER);
    let output = command.args(arguments.split(' ')).write_stdin(input).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Ran { code: output.status.code().unwrap(), out: text(output.stdout), err: text(output.stderr) }
}

#[track_caller]
fn check(arguments: &str, input: &str, code: i32, out: &str, err: &str) {
    let ran = excover(&format!("sudoku {arguments}"), input);
    assert_eq!((ran.code, ran.out.as_str()), (code, out), "{}", ran.err);
    assert!(ran.err.contains(err), "{}", ran.err);
}

fn spawn(arguments: &str) -> Child {
    let mut command = Command::new(EXCOVER);
    command.args(arguments.split(' ')).stdin(Stdio::piped()).stdout(Stdio::piped());
    command.stderr(Stdio::piped()).spawn().unwrap()
}

fn padded(start: &str) -> String {
    format!("{start:.<81}")
}

#[test]
fn solve_answers_each_puzzle_in_order() {
    check(&format!("solve {PUZZLE}"), "", 0, &format!("{SOLUTION}\n"), "");
    check(
        "solve",
        &padded("11"),
        1,
        "unsolvable\n",
        "line 1: no solution: digit 1 appears twice in row 1",
    );
    let batch = format!("{}\n{}\n{PUZZLE}\n", padded("11"), &padded("1")[..80]);
    check(
        "solve -",
        &batch,
        2,
        &format!("unsolvable\ninvalid\n{SOLUTION}\n"),
        "line 2: the puzzle has 80",
    );
    check(&format!("solve {}", &padded("1")[..80]), "", 2, "invalid\n", "the argument: line 1");
    check("solve missing-2024.txt", "", 2, "", "missing-2024.txt: ");
    check("solve", "", 2, "", "no Sudoku found");
}

#[test]
fn solve_tells_of_other_solutions_and_prints_them() {
    assert_eq!(excover(&format!("sudoku solve {PUZZLE}"), "").err, "");
    assert!(excover("sudoku solve 1234............", "").err.contains("has other solutions"));
    for (flags, input, count) in [
        ("--all", "1234............", 12),
        ("--all", "................", 288),
        ("--all --limit 5", "................\n1.....2..3.....4", 6),
        ("--limit 100 --format json", &padded(""), 100),
    ] {
        let ran = excover(&format!("sudoku solve {flags}"), input);
        let lines: std::collections::HashSet<_> = ran.out.lines().collect();
        assert_eq!((ran.code, ran.out.lines().count(), ran.err.as_str()), (0, count, ""));
        assert!(lines.len() >= count - usize::from(input.contains('\n')));
    }
    check("solve --all", "11..............", 1, "unsolvable\n", "row 1");
    let ran = excover("sudoku solve --all --max-nodes 1000", &padded(""));
    assert!(
        ran.code == 3 && ran.out.starts_with(char::is_numeric) && ran.out.ends_with("stopped\n")
    );
    for command in ["solve --limit 0", "count --limit 0", "puzzles 1 --threads 0"] {
        check(command, "", 2, "", "expected a whole number from 1");
    }
}

#[test]
fn a_typed_puzzle_may_start_with_dashes() {
    check("count -2-------------- --limit 100", "", 0, "72\n", "");
    check(&format!("count --limit 2 {:-<81}", "--3"), "", 0, "2+\n", "");
    check("count --limt 2", "", 2, "", "unexpected argument '--limt'");
}

#[test]
fn cages_come_from_a_flag_or_with_the_puzzle() {
    check("count --size 4 --cages 3=r1c1+r1c2", "", 0, "48\n", "");
    check("count --cages 3=r1c1+r1c2", "1...............", 0, "24\n", "");
    check("count --cages 3=r1c1+r1c2", "no puzzle", 2, "", "no Sudoku found");
    let batch = "................ 3=r1c1+r1c2\n................ 9=r1c1\n................\n";
    check("count", batch, 2, "48\ninvalid\n288\n", "line 2: cage 9=r1c1 is impossible");
    check("count --samurai", &padded("1"), 2, "invalid\n", "the puzzle is 9x9 instead of Samurai");
    check("grids 1 --size 6 --windows", "", 2, "", "windows need square boxes");
    check("grids 1 --size 9 --boxes 3x2", "", 2, "", "--boxes: the grid is 6x6, not 9x9");
    for format in ["line", "spaced", "pretty", "json"] {
        let arguments = format!(
            "sudoku puzzles 2 --killer --size 6 --difficulty easy --seed 1 --format {format}"
        );
        check("check", &excover(&arguments, "").out, 0, "proper easy\nproper easy\n", "");
    }
}

#[test]
fn count_and_check_tell_none_one_and_many() {
    let batch = format!("11..............\n{PUZZLE}\n................\n");
    check("count", &batch, 0, "0\n1\n288\n", "row 1");
    check("count --limit 5", &batch, 0, "0\n1\n5+\n", "");
    check("count --diagonal ................", "", 0, "48\n", "");
    check("check", &batch, 1, "unsolvable\nproper easy\nambiguous\n", "");
    check("check", PUZZLE, 0, "proper easy\n", "");
}

#[test]
fn json_has_an_object_for_each_puzzle() {
    let ran = excover("sudoku solve --format json", &format!("{PUZZLE}\n{}", padded("?")));
    let lines: Vec<serde_json::Value> = ran.out.lines().map(|line| line.parse().unwrap()).collect();
    let solved =
        serde_json::json!({"line": 1, "puzzle": PUZZLE, "solution": SOLUTION, "status": "solved"});
    assert_eq!((lines.len(), &lines[0], &lines[1]["status"]), (2, &solved, &"invalid".into()));
}

#[test]
fn generated_puzzles_are_proper_under_their_rules() {
    let jigsaw = format!("--jigsaw {}", JIGSAW_6.replace(' ', ""));
    for rules in [
        "--size 9",
        "--diagonal",
        "--size 12 --symbols 0-f",
        &jigsaw,
        "--boxes 3x2",
        "--boxes 5x2",
        "--windows",
        "--size 5",
        "--samurai",
        "--size 6 --anti-knight --thermo r1c1,r2c2",
        "--size 6 --anti-king",
        "--size 6 --non-consecutive",
        "--letters WORKPLACE",
        "--cages 17=r1c1+r1c2",
    ] {
        for format in ["line", "pretty", "json"] {
            let made = excover(
                &format!("sudoku puzzles 2 --seed 1 --difficulty easy --format {format} {rules}"),
                "",
            );
            check(&format!("check {rules}"), &made.out, 0, "proper easy\nproper easy\n", "");
            // A puzzle carries its rules, but not how it is spelled.
            if !rules.contains("--symbols") && !rules.contains("--letters") {
                check("check", &made.out, 0, "proper easy\nproper easy\n", "");
            }
        }
    }
}

#[test]
fn threads_do_not_change_the_output() {
    let puzzles = excover("sudoku puzzles 50 --seed 1 --threads 1", "").out;
    check("puzzles 50 --seed 1 --threads 4", "", 0, &puzzles, "");
    let ambiguous = puzzles.replace(['1', '2'], ".").repeat(90);
    check(
        "solve --threads 4",
        &ambiguous,
        0,
        &excover("sudoku solve --threads 1", &ambiguous).out,
        "",
    );
}

#[test]
fn a_seed_fixes_the_output_on_any_instruction_set_and_number_of_threads() {
    for request in [
        "grids 27000 --method search",
        "grids 300 --size 16 --method search",
        "grids 50 --diagonal",
        "puzzles 12",
        "puzzles 2 --size 12",
        "puzzles 3 --size 6 --killer",
        "grids 2 --samurai --diagonal",
        "puzzles 1 --size 6 --non-consecutive",
    ] {
        let outputs = [("portable", 1), ("avx2", 2), ("neon", 3)].map(|(cap, threads)| {
            let arguments = format!("sudoku {request} --seed 1 --threads {threads}");
            let mut command = assert_cmd::Command::new(EXCOVER);
            command.args(arguments.split(' ')).env("EXCOVER_SIMD", cap);
            command.assert().success().get_output().stdout.clone()
        });
        assert!(
            !outputs[0].is_empty() && outputs.iter().all(|out| *out == outputs[0]),
            "{request}"
        );
    }
}

#[test]
fn a_long_file_of_ambiguous_puzzles_is_noted() {
    let input = format!("{PUZZLE}\n").repeat(100) + &"1234............\n".repeat(200);
    let ran = excover("sudoku solve", &input);
    assert_eq!((ran.code, ran.out.lines().count(), ran.err.lines().count()), (0, 300, 21));
    assert!(ran.err.ends_with("puzzles have other solutions; `sudoku check` says which\n"));
}

#[test]
fn steps_and_true_candidates_are_printed() {
    let first = "naked single: The only candidate left in r1c4 is 3.\n";
    check("hint", &format!("Easy\n{PUZZLE}"), 0, first, "line 1: ignored \"Easy\"");
    check("explain", "1234............\n11..............", 1, "ambiguous\n\nunsolvable\n", "row 1");
    let steps = excover("sudoku explain --format json", PUZZLE).out;
    let step: serde_json::Value = steps.lines().next().unwrap().parse().unwrap();
    assert_eq!((steps.lines().count(), &step["technique"]), (12, &"naked single".into()));
    assert_eq!(format!("{} {}", step["placed"], step["removed"]), "[[1,4,3]] []");
    let candidates = "1 2 34 34\n3 4 12 12\n24 13 1234 1234\n24 13 1234 1234\n";
    check("candidates --format spaced", "12..34..........", 0, candidates, "");
    check("count", candidates, 0, "12\n", "");
}

#[test]
fn encode_writes_dlx_text() {
    let dlx = excover("sudoku encode", &padded("")).out;
    let lines: Vec<_> = dlx.lines().filter(|line| !line.starts_with('|')).collect();
    assert_eq!((lines[0].split(' ').count(), lines.len() - 1), (324, 729));
    assert_eq!(lines[729], "r9c9 r9#9 c9#9 b9#9");
    check("encode", &format!("{PUZZLE}\n{PUZZLE}"), 2, "", "line 2: a DLX file holds one puzzle");
}

#[test]
fn a_refused_or_stopped_run_leaves_the_file_alone() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sudoku.txt");
    let run = |arguments: &str| {
        let mut command = Command::new(EXCOVER);
        command
            .arg("sudoku")
            .args(arguments.split(' '))
            .arg("-o")
            .arg(&path)
            .output()
            .unwrap()
            .status
            .code()
    };
    fs::write(&path, "old").unwrap();
    for (arguments, code) in [
        ("grids 0", 2),
        ("grids -1", 2),
        ("grids many", 2),
        ("grids 289 --size 4", 2),
        ("grids 73 --size 4 --first 1", 2),
        ("grids 1 --first 0", 2),
        ("grids 1 --first 10", 2),
        ("grids 1 --size 3", 2),
        ("grids 601 --format svg", 2),
        ("puzzles 1 --size 4 --difficulty hard", 2),
        ("puzzles 1000000000 --timeout 0.05", 3),
    ] {
        assert_eq!(run(arguments), Some(code), "{arguments}");
        assert_eq!(fs::read_to_string(&path).unwrap(), "old");
        // A stopped run keeps what it found in a second file.
        assert!(code == 3 || fs::read_dir(folder.path()).unwrap().count() == 1);
    }
    assert_eq!(run("grids 3 --first 2 --format spaced"), Some(0));
    let text = fs::read_to_string(&path).unwrap();
    assert_eq!(text.split("\n\n").filter(|grid| grid.starts_with("2 ")).count(), 3);
}

#[test]
fn a_stopped_run_keeps_its_answers() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("counts");
    let arguments = format!("count --timeout 1 -o {}", path.display());
    check(&arguments, &format!("{SOLUTION}\n{}", padded("")), 3, "", "counts.partial");
    assert_eq!(fs::read_to_string(path.with_extension("partial")).unwrap(), "1\n");
}

#[test]
fn limits_give_partial_results() {
    let batch = format!("{}\n{SOLUTION}", padded(""));
    check(
        "count --max-nodes 1000",
        &batch,
        3,
        "stopped\n1\n",
        "line 1: stopped by --max-nodes; partial",
    );
}

#[test]
fn a_pipe_is_answered_while_it_stays_open() {
    let mut child = spawn("sudoku count --limit 2");
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()));
    for _ in 0..2 {
        writeln!(input, "{}", padded("1")).unwrap();
        let mut answer = String::new();
        output.read_line(&mut answer).unwrap();
        assert_eq!(answer, "2+\n");
    }
    drop(input);
    assert!(child.wait().unwrap().success());
}

#[test]
fn the_timeout_ends_a_wait_for_input() {
    let mut child = spawn("sudoku solve --timeout 0.05");
    let _open = child.stdin.take();
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    let mut child = spawn("sudoku grids 1000000000");
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}
