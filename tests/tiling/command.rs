//! `excover tile`.

use assert_cmd::cargo::cargo_bin_cmd;
use std::fs;
use std::path::Path;

/// The exit code, stdout and stderr.
fn tile_in(folder: &Path, arguments: &str) -> (i32, String, String) {
    let mut command = cargo_bin_cmd!("excover");
    let output = command.current_dir(folder).args(arguments.split(' ')).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

fn tile(arguments: &str) -> (i32, String, String) {
    tile_in(Path::new("."), &format!("tile {arguments}"))
}

#[test]
fn counts_are_printed_alone() {
    for (arguments, count) in [
        ("--board 3x3x3 --pieces soma --distinct", "240"),
        ("--board 3x4x5 --pieces pentominoes --distinct --total 31520", "3940"),
        ("--board 5x10 --pieces Y --copies any", "10"),
        ("--board 5x10 --pieces y10 --distinct", "4"),
        ("--board 5x2 --pieces LL", "2"),
        ("--board 5x2 --pieces L --copies 2 --no-flip", "1"),
        ("--board 4x4 --pieces 2-ominoes --copies 99999999999999999999999", "0"),
        ("--board 2x2 --pieces domino --copies any --gaps", "7"),
        ("--board 2x4 --pieces one-sided-tetrominoes --copies 0..2", "4"),
        ("--board 4x4 --pieces dominoes --copies any --no-rotate", "1"),
        ("--board 4x4 --pieces dominoes --copies any --memo off --distinct", "9"),
        ("--board 4x7 --pieces tetrahexes --distinct", "9"),
        ("--board hexagon-2 --grid triangle --pieces diamonds --copies any", "20"),
        ("--board 3x3 --pieces dominoes --copies any --fewest-gaps", "18"),
    ] {
        let (exit, out, _) = tile(&format!("{arguments} --count"));
        assert_eq!((exit, out), (0, format!("{count}\n")), "{arguments}");
    }
}

#[test]
fn piped_pictures_are_plain_and_apart() {
    let (exit, out, _) = tile("--board 2x2 --pieces dominoes --copies 2 --all --threads 1");
    assert_eq!((exit, out.as_str()), (0, "A A\nB B\n\nA B\nA B\n"));
    let (_, out, _) =
        tile("--board 2x2 --pieces dominoes --copies 2 --all --distinct --format json");
    let tiling: serde_json::Value = serde_json::from_str(&out).unwrap();
    assert_eq!(tiling["pieces"][0]["cells"], serde_json::json!([[0, 0, 0], [0, 0, 1]]));
    let (_, out, _) = tile("--board 4x4 --pieces dominoes --copies any --limit 3");
    assert_eq!(out.split("\n\n").count(), 3);
}

#[test]
fn failures_have_their_exit_codes() {
    for (arguments, code, message) in [
        ("--board 7x9 --pieces pentominoes", 1, "63 cells, but the pieces have 60"),
        ("--board 7x9 --pieces pentominoes --count", 0, "63 cells, but the pieces have 60"),
        ("--board 1x5 --pieces X", 1, "no tiling"),
        ("--board 6x10 --pieces tetrominoes --copies 3", 1, "weighs"),
        ("--board 2x5 --pieces LX", 1, "piece X fits nowhere"),
        ("--board 2x5 --pieces LX --copies any", 0, "warning: piece X fits nowhere"),
        ("--board 3x5 --pieces X --copies any", 1, "cover the cell at row 1, column 1"),
        ("--board 4x4 --pieces pentominoes --fewest-gaps", 0, "1 gap, proven"),
        ("--board 6x6 --pieces hexiamonds --grid hex", 2, "the pieces are for the triangle grid"),
        ("--board 2x3x4 --pieces tetrahexes", 2, "only one layer"),
        ("--board 2x5 --pieces LL --open Jan", 2, "the board has no labels"),
        (
            "--board 100x100x100 --pieces dominoes --copies any --distinct --timeout 0.1",
            3,
            "time limit",
        ),
        ("--board 6x --pieces X", 2, "a size such as 6x10"),
        ("--board 0x5 --pieces X", 2, "at least one cell"),
        ("--board 99999999999999999999x9 --pieces X", 2, "the limit is 1000000"),
        ("--board 5x5 --pieces 99-ominoes", 2, "the limit is 12"),
        ("--board 5x5 --pieces LQ", 2, "FILNPTUVWXYZ"),
        ("--board 5x5 --pieces L --copies many", 2, "not a number of copies"),
        ("--board 6x10 --pieces pentominoes --count --max-nodes 99", 3, "partial"),
        ("--board 6x10 --pieces pentominoes --count --distinct --max-nodes 99", 3, "partial"),
        ("--board 6x10 --pieces pentominoes --all --max-nodes 99", 3, "partial"),
    ] {
        let (exit, _, errors) = tile(arguments);
        assert!(exit == code && errors.contains(message), "{arguments}: {exit} {errors}");
    }
}

#[test]
fn files_in_and_out() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| tile_in(folder.path(), arguments);
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).unwrap();
    fs::write(folder.path().join("ring"), "###\n#.#\n###\n").unwrap();
    fs::write(folder.path().join("set"), "a | b: 2\n##\n#.\n\n0,0: 2\n#\n").unwrap();

    let (_, count, _) = run("tile --board ring --pieces set --count");
    assert_eq!(count, "2\n");
    assert_eq!(run("tile --board ring --pieces set --dlx -o ring.dlx").0, 0);
    let document = excover::format::Document::read(read("ring.dlx").as_bytes()).unwrap();
    assert_eq!(excover::Solver::new(document.problem()).count().unwrap(), 2);

    assert_eq!(run("tile --board ring --pieces set --all --svg ring.svg").0, 0);
    let svg = read("ring.svg");
    assert_eq!(svg.matches("<g ").count(), 2);
    assert_eq!(run("tile --board 1x5 --pieces X --svg ring.svg").0, 1);
    assert_eq!(read("ring.svg"), svg, "a failed run keeps the old picture");
    assert_eq!(run("tile --board ring --pieces set -o ring").0, 2);
    assert_eq!(run("tile --board ring --pieces set -o both --svg both").0, 2);
    let stopped =
        "tile --board 6x6 --pieces dominoes --copies any --all --threads 1 --max-nodes 99";
    assert_eq!(run(&format!("{stopped} -o some --svg ring.svg")).0, 3);
    let kept = read("some.partial").split("\n\n").count();
    assert!(read("ring.svg") == svg && read("ring.svg.partial").matches("<g ").count() == kept);
    let (exit, out, errors) = run("tile --board ring --pieces set --svg missing/ring.svg");
    assert!(exit == 2 && out.is_empty() && errors.contains("missing/ring.svg"), "{errors}");
}

#[test]
fn a_challenge_is_a_board_with_one_completion() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| tile_in(folder.path(), &format!("tile --pieces {arguments}"));
    for (pieces, board) in
        [("soma", "3x3x3"), ("tetrominoes --copies 2", "5x8"), ("tetrahexes", "4x7")]
    {
        let make = format!("{pieces} --board {board} --challenge --seed 3");
        assert_eq!(run(&format!("{make} -o started --svg started.svg")).0, 0);
        assert_eq!(run(&format!("{pieces} --board started --count")).1, "1\n");
        let started = fs::read_to_string(folder.path().join("started")).unwrap();
        assert!(started.contains('#') && run(&make).1 == started, "{started}");
    }
    let random = |seed: u32| run(&format!("soma --board 3x3x3 --random --seed {seed}")).1;
    assert!(random(1) == random(1) && random(1) != random(2));
}

#[test]
fn the_time_limit_holds_while_input_is_awaited() {
    let mut child = std::process::Command::new(env!("CARGO_BIN_EXE_excover"))
        .args("tile --board - --pieces soma --timeout 0.01".split(' '))
        .stdin(std::process::Stdio::piped())
        .stderr(std::process::Stdio::null())
        .spawn()
        .unwrap();
    let _open = child.stdin.take();
    assert_eq!(child.wait().unwrap().code(), Some(3));
}

#[test]
fn a_total_that_gives_no_whole_number_of_classes_is_refused() {
    let (exit, out, error) = tile("--board 3x3x3 --pieces soma --count --distinct --total 11521");
    assert_eq!((exit, out.as_str()), (2, ""));
    assert!(error.contains("cannot be the number of all tilings"), "{error}");
}
