//! Files that other tools write.

use crate::support::{dlx, error, labels, read};
use excover::format::{Document, Format};

#[test]
fn printed_matrices_read_alike() {
    let texts = [
        "[[1, 0, 1], [0, 1, 0]]",
        "[\n  [true, false, true],\n  [false, true, false]\n]",
        "# rows\nA = [[True, False, True],  # first\n [np.False_, np.True_, np.False_]]",
        "[(1, 0, 1), (0, 1, 0)]",
        "((1, 0, 1), (0, 1, 0))",
        "[[1 0 1]\n [0 1 0]]",
        "[[1. 0.\n  1.]\n [0. 1.\n  0.]]",
        "array([[1, 0, 1],\n       [0, 1, 0]], shape=(2, 3), dtype=int8)",
        r#"[["c1", "c2", "c3"], [1, 0, 1], [0, 1, 0]]"#,
        "   c1  c2  c3\n0   1   0   1\n1   0   1   0",
        "       c1  c2  c3\nshift\nAnn     1   0   1\nBob     0   1   0",
        "  c1 c2 c3\nA  TRUE FALSE  TRUE\nB FALSE  TRUE FALSE",
        "\"c1\" \"c2\" \"c3\"\n\"1\" 1 0 1\n\"2\" 0 1 0",
        "name c1 c2 c3\nAnn 1 0 1\nBob 0 1 0",
    ];
    for text in texts {
        assert_eq!(dlx(read(text).problem()), "c1 c2 c3\nc1 c3\nc2\n", "{text:?}");
    }
    let r = read("     [,1] [,2]\n[1,]    1    0\n[2,]    0    1");
    assert!(dlx(r.problem()).ends_with("[,1] [,2]\n[,1]\n[,2]\n"));
    let pandas = read("   0  1\n0  1  0\n1  1  1");
    assert!(dlx(pandas.problem()).ends_with("\n0 1\n0\n0 1\n"));
}

#[test]
fn printed_sets_read_alike() {
    let cases = [
        (r#"{"A": [1, 4], "B": [2.0]}"#, ["A", "B"]),
        ("{'A': {1, 4},\n 'B': frozenset({np.int64(2)})}", ["A", "B"]),
        ("Y = {0: (1, 4), (1, 'x'): (2,)}", ["0", "(1,x)"]),
        ("{'A': array([1, 4]), 'B': array([2])}", ["A", "B"]),
        ("$A\n[1] 1\n[2] 4\n\n$`B b`\n[1] \"2\"\n", ["A", "B b"]),
        ("[[1]]\n[1] 1 4\n\n[[2]]\n[1] 2\n", ["", ""]),
        ("[[1, 4], [2]]", ["", ""]),
        (r#"{"items": [1, 4, 2], "sets": [[1, 4], [2]]}"#, ["", ""]),
        (r#"{"subsets": {"A": [1, 4], "B": [2]}, "universe": [1, 4, 2]}"#, ["A", "B"]),
        ("[{1, 4}, {2}]", ["", ""]),
        ("{frozenset({1, 4}), frozenset({2})}", ["", ""]),
    ];
    for (text, expected) in cases {
        let document = read(text);
        assert!(dlx(document.problem()).ends_with("1 4 2\n1 4\n2\n"), "{text:?}");
        assert_eq!(labels(&document), expected);
    }
}

#[test]
fn lists_of_zeros_and_ones_are_never_guessed_at_in_silence() {
    let entries = |document: Document| -> usize {
        document.problem().options().map(|it| it.items().len()).sum()
    };
    let named = |text: &str, format| entries(Document::read_as(text.as_bytes(), format).unwrap());
    let square = "[[1,0],[0,1]]";
    assert!(read(square).warnings()[0].to_string().contains("--from lists"));
    assert_eq!(
        [entries(read(square)), named(square, Format::Json), named(square, Format::Lists)],
        [2, 2, 4]
    );
    assert_eq!(entries(read("[[0],[0,1]]")), 3);
    assert_eq!(entries(read("[{1,0},{0,1}]")), 4);
    let keyed = r#"{"A": [1,0,0], "B": [0,1,1]}"#;
    assert!(error(keyed).contains("rows or columns"));
    assert_eq!(named(keyed, Format::Matrix), 3);
}

#[test]
fn numbered_formats_read_alike() {
    let cases = [
        (" 3 2\n 0 2 1\n 3\n 0 1 2\n", Format::OrLibrary),
        ("c three\np ec 3\ns 1 3\nc more\ns 2", Format::Ec),
        ("p ec 3 2\ns 1 3\ns 2", Format::Ec),
        (
            "%%MatrixMarket matrix coordinate pattern general\n%\n2 3 3\n1 1\n2 2\n1 3",
            Format::MatrixMarket,
        ),
        (
            "%%MatrixMarket matrix coordinate real general\n2 3 4\n1 1 1.0\n2 1 0\n2 2 1e0\n1 3 1",
            Format::MatrixMarket,
        ),
        (
            "%%MatrixMarket matrix array integer general\n2 3\n1\n0\n0\n1\n1\n0",
            Format::MatrixMarket,
        ),
    ];
    for (text, format) in cases {
        for document in [read(text), Document::read_as(text.as_bytes(), format).unwrap()] {
            assert_eq!(document.format(), format);
            assert!(dlx(document.problem()).ends_with("1 2 3\n1 3\n2\n"), "{text:?}");
        }
    }
    assert!(dlx(read("2 2\n7 1 2\n-3 2 1 2").problem()).ends_with("1 2\n2 |7\n1 2 |-3\n"));
    for rest in
        ["coordinate pattern symmetric\n2 2 2\n1 1\n2 1", "array real symmetric\n2 2\n1\n1\n0"]
    {
        let document = read(&format!("%%MatrixMarket matrix {rest}"));
        assert!(dlx(document.problem()).ends_with("1 2\n1 2\n1\n"));
    }
}

#[test]
fn mistakes_name_their_line_and_cause() {
    let market = |rest: &str| format!("%%MatrixMarket matrix coordinate {rest}");
    let cases = [
        ("[[1,0,0],\n[0,1]]", "line 2: the first row has 3 cells, but this one has 2"),
        ("[[1,0,2],\n[0,1,1]]", "line 2: the option lists item \"1\" twice (in a matrix"),
        ("[[1 0 ... 0 1]\n [0 1 ... 1 0]]", "line 1: `...` stands for parts"),
        ("[[1,2],\n[3]", "line 2: expected `]`, but found the end"),
        ("[[1,2]]\n[[3]]", "line 2: expected nothing after the last option"),
        ("{'A': range(1, 3)}", "expected an option: a list of items, but found \"range\""),
        ("{'A': {'x': 1}}", "found `:`"),
        ("{'A': [1, None]}", "found \"None\""),
        ("    0  1 ...  9\n0   1  0 ...  1\n1   0  1 ...  0", "parts left out"),
        ("   a  b\nx  1  0\ny  0  1\n   c\nx  1\ny  0", "line 4: the first row has 3 cells"),
        (r#"{"items": [1], "sets": [[1], [2]]}"#, "unknown item \"2\""),
        (r#"{"sets": [[1], [2]], "costs": [3, 4]}"#, "\"costs\" is no option"),
        (r#"{"sets": [[1], [2]], "extra": [3, 4]}"#, "neither the items nor the options"),
        (r#"{"X": [1, 2], "Y": [[1], [2], [1, 2]]}"#, "these lists could be options"),
        (r#"[["A", [1, 2]], ["B", [3]]]"#, "pairs of a label and an option"),
        ("  (0, 0)\t1\n  (1, 1)\t1", "scipy.io.mmwrite"),
        ("p cnf 2 1\n1 2 0", "DIMACS CNF"),
        ("2 2\n5 1 1\n5 2 1", "line 3: the file ends where an item should be"),
        ("2 1\n5 1 1\n5 1 2", "line 3: more follows the 1 options"),
        ("2 1\n5 2 2 2", "line 2: the option lists item 2 twice"),
        ("p ec 2\ns 0 1", "line 2: expected an item, from 1 to 2, but found \"0\""),
        ("p ec 2 2\ns 1", "announces 2 options, but has 1"),
        ("p ec 2\n1 2", "line 2: expected `s`"),
        (&market("pattern general\n2 2 2\n1 1"), "line 3: the file ends after 1 of its 2"),
        (&market("pattern general\n2 2 1\n1 1\n2 2"), "line 4: more follows"),
        (&market("pattern general\n2 2 2\n1 2\n1 2"), "row 1, column 2 is given twice"),
        (&market("integer general\n2 2 1\n1 1 2"), "line 3: the value \"2\" is not 0 or 1"),
        (&market("complex general\n2 2 0"), "line 1: \"complex\" is no kind"),
    ];
    for (text, expected) in cases {
        assert!(error(text).contains(expected), "{text:?} gave {}", error(text));
    }
}
