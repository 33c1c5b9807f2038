//! Reading drawn boards and pieces, and drawing tilings.

use excover::ExactCover;
use excover::tiling::{
    Board, Piece, Puzzle, Rules, Settings, Shape, Statement, read_board, read_pieces, write_svg,
};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::io::{self, Read};

#[test]
fn a_board_reads_the_same_however_it_is_typed() {
    let expected = Shape::new([[0, 0, 1], [0, 0, 2], [0, 1, 0], [0, 1, 1], [0, 2, 1]]).unwrap();
    for text in [
        ".##\n##.\n.#.\n",
        "\u{feff}.##\r\n##\r\n.#\r\n\x1a",
        "My board: the F\n\n  .##  \n  ##.\n  .#.\n\n\n",
        "# drawn in 2024\n.....\n..##.\n| a comment\n.##..\n// another\n..#..\n",
        ". # #\n# # .\n. # .\n",
        "F,,\n,#,#\n#,#,\n,#,\n,,\n",
        "\t#\t#\n#\t#\t\n\t#\t\n",
        "\".\";\"#\";\"#\"\n\"#\";\"#\";\".\"\n\".\";\"#\";\".\"\n",
        ".##\n\n##.\n\n.#.\n",
    ] {
        assert_eq!(text.parse::<Shape>().unwrap(), expected, "{text:?}");
    }
    assert_eq!("##\n##\n\n##\n##".parse::<Shape>().unwrap(), Shape::cuboid(2, 2, 2).unwrap());
}

#[test]
fn a_shape_reads_the_same_in_any_marks_and_as_a_program_prints_it() {
    let expected: Shape = ".#.\n###".parse().unwrap();
    for text in [
        "010\n111",
        "T\n0 1 0\n1 1 1",
        "0,1,0\n1,1,1",
        "0.0 1.0 0.0\n1.0 1.0 1.0",
        "FALSE;TRUE;FALSE\nTRUE;TRUE;TRUE",
        " #\n###",
        "    #\n  # # #",
        " X \nXXX",
        "_X_\nXXX",
        "_#_\n###",
        "-*-\n***",
        "□■□\n■■■",
        "[(0, 1), (1, 0), (1, 1), (1, 2)]",
        "{(-1, 0), (0, -1), (0, 0), (0, 1)}",
        "[[0, 0, 1], [0, 1, 0], [0, 1, 1], [0, 1, 2]]",
        "[[0, 1, 0], [1, 1, 1]]",
        "[[0, 0, 0], [0, 1, 0], [1, 1, 1]]",
        "array([[False,  True, False],\n       [ True,  True,  True]])",
        "[\".#.\", \"###\"]",
    ] {
        assert_eq!(text.parse::<Board>().unwrap().shape(), &expected, "{text:?}");
        let pieces = read_pieces(text.as_bytes()).unwrap();
        assert!(pieces.iter().map(Piece::shape).eq([&expected]), "{text:?}");
    }
    for text in [
        "T: 2\n010\n111\n\nI\n11\n",
        r#"{"T: 2": [[0, 1, 0], [1, 1, 1]], "I": "\u0023\u0023"}"#,
        "{'T x2': [(0, 1), (1, 0), (1, 1), (1, 2)], 'I': [(0, 0), (0, 1)]}",
    ] {
        let domino = Piece::new("I", "##".parse().unwrap());
        assert_eq!(
            read_pieces(text.as_bytes()).unwrap(),
            [Piece::new("T", expected.clone()).with_copies(2), domino]
        );
    }
    assert_eq!("[[0, 0], [0, 1], [1, 1]]".parse::<Shape>().unwrap(), "##\n.#".parse().unwrap());
    let setup = Statement::new("XOOX\nXXXX", "D: any\n##").set_up(&Settings::default()).unwrap();
    assert!(setup.warnings()[0].contains("line 1: O is taken for a piece"), "{setup:?}");
    assert!("-##-\n####".parse::<Board>().unwrap_err().to_string().contains("is - a free cell"));
}

#[test]
fn any_added_word_changes_the_puzzle_or_warns_or_fails() {
    let outcome = |board: &str, pieces: &str| {
        let statement = Statement::new(board, pieces);
        let setup = statement.set_up(&Settings::default()).ok()?;
        Some(format!("{:?} {:?}", statement.read().ok()?, setup.warnings()))
    };
    let with_words = |text: &'static str| {
        let edges = text
            .match_indices(['\n', ' ', ','])
            .flat_map(|(at, _)| [at, at + 1])
            .chain([0, text.len()]);
        edges.flat_map(move |at| {
            [" zq ", " 7 ", "\nzq\n", "\n\nzq 7\n\n"]
                .map(|word| format!("{}{word}{}", &text[..at], &text[at..]))
        })
    };
    let mut unnoticed = Vec::new();
    for (board, pieces) in [
        ("Title\n\n.##\n###\n", "Set\n\nL: 2\n##\n#.\n\n#\n+\n#\n"),
        ("0110\n1111\n", "10\n11\n\n011\n110\n"),
        ("A A #\nA # #\n", "AA\nA.\n\n #\n###\n"),
        ("Mon Tue\nWed Thu\n", "{'D: 2': [(0, 0), (0, 1)]}"),
        (",#,#\n#,#,\n", "[[[1, 1, 1, 1]], [(0, 0), (0, 1)]]"),
    ] {
        let before = outcome(board, pieces).unwrap();
        let boards = with_words(board).map(|board| (board, pieces.to_owned()));
        for (board, pieces) in
            boards.chain(with_words(pieces).map(|pieces| (board.to_owned(), pieces)))
        {
            // `# zq` starts a comment.
            let is_comment = [&board, &pieces]
                .iter()
                .any(|it| it.lines().any(|it| it.replace(' ', "").starts_with("#zq")));
            if !is_comment && outcome(&board, &pieces).as_ref() == Some(&before) {
                unnoticed.push((board, pieces));
            }
        }
    }
    assert!(unnoticed.is_empty(), "{unnoticed:#?}");
}

#[test]
fn pieces_have_names_copies_and_layers() {
    let text = "My pieces\n\nA: 2\n##\n\n###\n\nscrew x0..1\n##\n#.\n+\n.#\n..\nPiece 4:\n#\n: any\n####\n";
    let pieces = read_pieces(text.as_bytes()).unwrap();
    let summary =
        |piece: &Piece| (piece.name().to_owned(), piece.copies(), piece.shape().cells().len());
    let expected = [
        ("A".to_owned(), 2.into(), 2),
        ("B".to_owned(), 1.into(), 3),
        ("screw".to_owned(), (0..=1).into(), 4),
        ("Piece 4".to_owned(), 1.into(), 1),
        ("C".to_owned(), (0..).into(), 4),
    ];
    assert_eq!(pieces.iter().map(summary).collect::<Vec<_>>(), expected);
}

#[test]
fn mistakes_are_named_with_their_line() {
    for (text, message) in [
        ("", "nothing is drawn"),
        ("A title alone\n", "nothing is drawn"),
        ("###\n#o#\n", "line 2: 'o' in column 2"),
        ("##.\n# #\n", "line 2: the marks do not line up"),
        ("##  #\n#   ##\n", "line 1: the marks do not line up"),
        ("010\n11\n", "line 2: the first row has 3 places"),
        ("010\n121\n", "line 2: the rows above are zeros and ones"),
        ("[[1, 0], [1, 1]]", "could be coordinates or rows"),
        ("[(0, 0), (0, 2), (0, 2)]", "no cell twice"),
        ("[(0, 0), (0, 1), x]", "expected a shape"),
        ("##  ###\n", "line 1: the marks do not line up"),
        ("\n...\n", "line 2: this drawing has no #"),
        ("##\nooo\n", "line 2: "),
    ] {
        let errors =
            [read_board(text.as_bytes()).unwrap_err(), read_pieces(text.as_bytes()).unwrap_err()];
        for error in errors {
            assert!(error.to_string().contains(message), "{text:?}: {error}");
        }
    }
    for (text, message) in [
        ("L: 3..1\n##\n", "line 1: \"3..1\" is not a number of copies"),
        ("L: -2\n##\n", "line 1: \"-2\" is not a number of copies"),
        ("L: 2 copies\n##\n", "line 1: \"2 copies\" is not a number of copies"),
        ("L (2)\n##\n", "line 1: does \"L (2)\" give copies?"),
        ("oxo\nxxx\n", "line 1: is \"oxo\" a name or a row?"),
        ("xxx\noxo\n\nxx\n", "line 2: is \"oxo\" a name or a row?"),
        ("L: 2\nM\n##\n", "line 1: no drawing"),
        ("##\n+\n\n##\n", "line 2: a + must stand"),
    ] {
        let error = read_pieces(text.as_bytes()).unwrap_err();
        assert!(error.to_string().contains(message), "{text:?}: {error}");
    }
}

#[test]
fn endless_input_is_refused() {
    struct Endless(&'static [u8]);
    impl Read for Endless {
        fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
            self.0.iter().cycle().zip(&mut *buffer).for_each(|(from, to)| *to = *from);
            Ok(buffer.len())
        }
    }
    for pattern in [&b"#\n"[..], b"|comment........................\n", b"###############\n\n"] {
        assert!(read_board(Endless(pattern)).unwrap_err().to_string().contains("the limit"));
        assert!(read_pieces(Endless(pattern)).unwrap_err().to_string().contains("the limit"));
    }
}

#[test]
fn mutated_files_give_a_puzzle_or_an_error() {
    let seeds =
        ["Set\n\nL: 2\n###\n#..\n\nS x0..1\n##\n#.\n+\n.#\n..\n", "#,#,\n,#,#\n\n# # .\n# . #\n"];
    let splices = [
        "#",
        ".",
        "\n",
        "\r",
        " ",
        "+",
        ":",
        "x",
        "..",
        "99999999999999999999",
        ",",
        "\t",
        "\"",
        "…",
        "é",
        "\0",
        "|",
    ];
    let mut random = ChaCha8Rng::seed_from_u64(1);
    let (mut built, mut refused) = (0, 0);
    for _ in 0..10_000 {
        let mut bytes = seeds.choose(&mut random).unwrap().as_bytes().to_vec();
        for _ in 0..random.random_range(1..5) {
            let start = random.random_range(0..=bytes.len());
            let end = bytes.len().min(start + random.random_range(0..3));
            let noise = [random.random()];
            let splice = splices.choose(&mut random).unwrap().as_bytes();
            bytes
                .splice(start..end, if random.random_bool(0.2) { &noise } else { splice }.to_vec());
        }
        let board = read_board(&bytes[..]).unwrap_or_else(|_| Shape::cuboid(2, 3, 3).unwrap());
        let rules = Rules::default().gaps(true);
        match read_pieces(&bytes[..]).and_then(|pieces| Puzzle::new(&board, &pieces, rules)) {
            Ok(puzzle) => built += puzzle.problem().map(|_| 1).unwrap(),
            Err(_) => refused += 1,
        }
    }
    assert!(built > 500 && refused > 500, "{built} built, {refused} refused");
}

#[test]
fn pictures_show_pieces_holes_gaps_and_layers() {
    let draw = |board: &str, pieces: &str| {
        let pieces = read_pieces(pieces.as_bytes()).unwrap();
        let puzzle = Puzzle::new(&board.parse().unwrap(), &pieces, Rules::default().gaps(true));
        puzzle.unwrap().solve().unwrap().unwrap()
    };
    assert_eq!(draw("###.#\n#....", "L\n###\n#").to_string(), "L L L . -\nL . . . .");
    assert_eq!(draw("####", "D: 2\n##").to_string(), "A A B B");
    assert_eq!(draw("##\n#.\n\n#.\n..", "P\n##\n#.\n+\n#").to_string(), "P P   P .\nP .   . .");

    let mut svg = Vec::new();
    write_svg(&[draw("##", "<script>\n##")], &mut svg).unwrap();
    let svg = String::from_utf8(svg).unwrap();
    assert!(svg.contains("M0 0h32v32h-32zM32 0h32v32h-32z") && !svg.contains("script"), "{svg}");
}
