use crate::support::{dlx, jealous_pigeons, read, sample, solutions};
use excover::Problem;
use std::fs;

struct Run {
    code: i32,
    stdout: String,
    stderr: String,
}

fn run(args: &[&str], input: &str) -> Run {
    let mut command = assert_cmd::cargo::cargo_bin_cmd!("excover");
    let output = command.args(args).write_stdin(input).output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|it| String::from_utf8(it).unwrap());
    Run { code: output.status.code().unwrap(), stdout, stderr }
}

/// The cost of each solution, ascending.
fn costs(problem: &Problem<String, usize>) -> Vec<i128> {
    let cost = |&id| i128::from(problem.option(id).unwrap().cost());
    let mut costs: Vec<_> = solutions(problem).iter().map(|it| it.iter().map(cost).sum()).collect();
    costs.sort();
    costs
}

#[test]
fn simplified_files_read_back_with_the_same_solutions_and_costs() {
    let max = i64::MAX;
    let special = [
        "a b\na\nb".into(),
        "1 2\n1\n1\n1 2\n1 2".into(),
        "0 1 2\n0 1\n1 2".into(),
        "forced a\na |3\nforced\nforced |1".into(),
        format!("a b c\na |{max}\nb |{max}\nc |{max}"),
        "0:1|a".into(),
        r#"{"version":1,"primary":[],"options":[]}"#.into(),
    ];
    for text in special.into_iter().chain((0..60).map(|seed| dlx(&sample(seed)))) {
        let run = run(&["simplify"], &text);
        assert_eq!(run.code, 0, "{text}: {}", run.stderr);
        assert_eq!(costs(read(&run.stdout).problem()), costs(read(&text).problem()), "{text}");
    }
}

#[test]
fn convert_warns_alike_with_and_without_givens() {
    let helper = r#"{"version":2,"primary":["a"],"options":[{"items":["a"],"helper":true}]}"#;
    for (text, warning) in [("a\na |2.5", "multiplied by 1e1"), (helper, "helper options")] {
        let given = run(&["convert", "--to", "opb", "--assume", "0"], text);
        assert!(given.stdout.ends_with("+1 x1 >= 1 ;\n") && given.stderr.contains(warning));
        assert_eq!(given.stderr, run(&["convert", "--to", "opb"], text).stderr);
    }
}

#[test]
fn simplify_lists_the_forced_options() {
    let run = run(&["simplify"], "a b | x\nx\na |2\nb\nb");
    assert_eq!(run.stdout, "b forced\nb\nb\nforced |2\n| forced option 1: a |2\n");
}

#[test]
fn check_speaks_in_the_users_names_and_positions() {
    let run = run(&["check"], "a b c d | x y\nx\na b\nb a |4\nb c\nc\nd x:red");
    let expected = "\
The problem has a solution.

items:   4 primary, 2 secondary
options: 5 (1 with a cost)
entries: 9 (1 with a colour)

Optional items that no option uses (1):
  y

Duplicate options (1):
  options 1, 2: a b

Options that can never be used (1):
  option 3: b c

Independent components (2):
  3 items: a b c
  2 items: d x
";
    assert_eq!((run.code, run.stdout.as_str()), (0, expected));
}

#[test]
fn check_explains_why_there_is_no_solution() {
    assert!(run(&["check"], "a b\na").stdout.contains("b: no option covers it"));
    let expected = "\
There is no solution. These 2 items cannot be covered together:
  a c
Together they need 2 options, but at most 1 can come from the 1 item that they depend on:
  b
";
    let text = run(&["check"], "a b c\na b\nb c").stdout;
    assert!(text.starts_with(expected), "{text}");
    assert!(run(&["check"], &jealous_pigeons(2)).stdout.contains("compete for:\n  h0 h1\n"));
    let triangle = "a b c\na b\nb c\na c";
    assert!(
        run(&["check"], triangle)
            .stdout
            .contains("  1: a b c\nEach option then weighs a multiple of 2")
    );
    let json: serde_json::Value =
        run(&["check", "--format", "json"], triangle).stdout.parse().unwrap();
    assert_eq!((&json["verdict"], &json["modulus"]), (&"unsolvable".into(), &2.into()));
    assert_eq!(json["weights"], serde_json::json!({"a": 1, "b": 1, "c": 1}));
    let open = run(&["check", "--timeout", "0.05"], &jealous_pigeons(40)).stdout;
    assert!(open.contains("not known") && open.contains("Unfinished"), "{open}");
}

#[test]
fn verify_judges_each_line_by_positions_in_the_input() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("problem.dlx");
    fs::write(&path, "a b | x\nx\na x |2\nb\nb x").unwrap();
    let verify = |solutions: &str| run(&["verify", path.to_str().unwrap()], solutions);

    let good = verify("\n{\"options\":[2,1],\"cost\":2,\"by\":\"me\"}\r\n");
    assert_eq!((good.code, good.stdout.as_str()), (0, "line 2: ok\n"));
    let faults = [
        ("[1]", "item \"b\" is covered 0 times"),
        ("[1,3]", "options 1 and 3 both use item \"x\""),
        ("[1,2,2]", "option 2 is used twice"),
        ("[0,1,2]", "option 0 has no primary item"),
        ("[4294967297,2]", "there is no option 4294967297"),
        ("[1,2],\"cost\":3", "the cost is 2, not 3"),
    ];
    for (options, fault) in faults {
        let bad = verify(&format!("{{\"options\":{options}}}\n{{\"options\":[1,2]}}"));
        assert!(bad.stdout.contains(fault) && bad.stdout.ends_with("2: ok\n"), "{}", bad.stdout);
        assert_eq!(bad.code, 1);
    }
    for (text, cause) in [("", "empty"), ("\na x", "line 2"), ("{\"options\":[-1]}", "line 1")] {
        let refused = verify(text);
        assert!(refused.code == 2 && refused.stderr.contains(cause), "{}", refused.stderr);
    }
    assert_eq!(run(&["verify"], "a\na").code, 2);
}

#[test]
fn a_refused_conversion_leaves_the_old_file() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.csv");
    fs::write(&path, "old").unwrap();
    let args = ["convert", "--to", "matrix", "-o", path.to_str().unwrap()];
    let refused = run(&args, "a\na |1");
    assert!(refused.code == 2 && refused.stderr.contains("cannot hold costs"));
    assert_eq!(fs::read_to_string(&path).unwrap(), "old");
    assert_eq!(run(&args, "a b\nb").code, 0);
    assert_eq!(fs::read_to_string(&path).unwrap(), "a,b\n0,1\n");
}

#[test]
fn an_ambiguous_file_asks_for_the_flag() {
    let refused = run(&["convert", "--to", "dlx"], "1 0\n0 1");
    assert!(refused.code == 2 && refused.stderr.contains("--from matrix"), "{}", refused.stderr);
    let named = run(&["convert", "--to", "dlx", "--from", "matrix"], "1 0\n0 1");
    assert_eq!(named.stdout, "c1 c2\nc1\nc2\n");
}

#[test]
fn solutions_are_printed_by_label() {
    let sheet = "who,Mon,pay\nAnn,1,3\nBob,1,2";
    let best = run(&["best", "--cost-column", "pay", "--format", "labels"], sheet);
    assert_eq!(best.stdout, "| cost 2\nBob\n");
    let json = r#"{"version":1,"primary":[1,2],"options":[{"items":[1],"choice":"a\nb"},[2]]}"#;
    assert_eq!(run(&["solve", "--format", "labels"], json).stdout, "\"a\\nb\"\n[\"2\"]\n");
}

#[test]
fn convert_warns_of_what_the_target_leaves_out_or_cannot_take() {
    for (to, warning) in [("cnf", "no costs"), ("dlx", "Knuth's programs refuse names")] {
        let run = run(&["convert", "--to", to], "wednesday\nwednesday |1");
        assert!(run.code == 0 && run.stderr.contains(warning), "{}", run.stderr);
    }
}
