//! No damage to a file makes a reader panic or goes unnoticed, and whatever still reads is a sound
//! problem.

use crate::support::{contents, labels, read, rng, spellings};
use excover::format::{Document, Format, write_json};
use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

const ORIGINALS: &[&str] = &[
    "who;a;b;cost\nAnn;x;;1,5\nBob;;x;2\n",
    "crew,cost,flights\nA,5,f1 f2\nB,2.5,f3\n",
    "0:9|h a\nh*8 a |0.5\nh\n",
    "{\"items\": [1, 2], \"sets\": [[1], [1, 2]]}\n",
    "array([[1, 0, 1],\n [0, 1, 0]], dtype=int8)\n",
    crate::programs::OPB,
    #[cfg(feature = "mip")]
    crate::programs::LP,
    #[cfg(feature = "mip")]
    crate::programs::MPS,
    "| note\na b 2:3|c 2|d | x y\na c x:red |7\nb |1 d y |-2\nx\n",
    "title\n\"a\",b,é\n1,0,1\n0,TRUE,0\n,,\n",
    ",a,b\nr,1,0\ns,0,1.0\n",
    "a b c\n101\n010\n",
    "1 0 1\n0 1 1\n",
    "name,a,cost\n\"A, b\",1,3.0\nB,1,0\n",
    "     [,1] [,2]\n[1,]    1    0\n[2,]    0    1\n",
    "Y = {'A': [1, (2, 3)], \"é\": frozenset({np.int64(4)})}\n",
    "$A\n[1] 1 4\n\n[[2]]\n[1] \"b\"\n",
    "2 2\n4 1 1\n-3 2\n1 2\n",
    "%%MatrixMarket matrix coordinate real symmetric\n2 2 2\n1 1 1\n2 1 1.0\n",
    "c note\np ec 2 2\ns 1\ns 1 2\n",
    include_str!("../fixtures/problem-v1.json"),
];

fn mutated(original: &str, rng: &mut ChaCha8Rng) -> Vec<u8> {
    const PIECES: &[&str] = &[
        "|",
        ":",
        " ",
        "\n",
        "\r",
        "\t",
        ",",
        ";",
        "\"",
        "0",
        "1",
        "-",
        ".",
        "#",
        "{",
        "}",
        "[",
        "]",
        "\\",
        "é",
        "\u{a0}",
        "\u{feff}",
        "\0",
        "null",
        "18446744073709551615",
    ];
    let mut bytes = original.as_bytes().to_vec();
    for _ in 0..rng.random_range(1..=4) {
        let start = rng.random_range(0..=bytes.len());
        let end = bytes.len().min(start + rng.random_range(0..6));
        let piece = match rng.random_range(0..6) {
            0 => vec![rng.random()],
            1 => bytes[start..end].repeat(2),
            2 => Vec::new(),
            _ => PIECES.choose(rng).unwrap().as_bytes().to_vec(),
        };
        bytes.splice(start..end, piece);
    }
    bytes
}

#[test]
fn damaged_problems_are_read_or_refused() {
    let mut rng = rng(2);
    let (mut accepted, mut refused) = (0, 0);
    for original in ORIGINALS.iter().cycle().take(16_000) {
        let bytes = mutated(original, &mut rng);
        let forced = *Format::ALL.choose(&mut rng).unwrap();
        for result in [Document::read(&bytes[..]), Document::read_as(&bytes[..], forced)] {
            let Ok(document) = result else {
                refused += 1;
                continue;
            };
            accepted += 1;
            assert!(spellings(&document).iter().all(|it| !it.is_empty() && !it.contains('\n')));
            let mut json = Vec::new();
            write_json(document.problem(), &mut json).unwrap();
            let again = Document::read(&json[..]).unwrap();
            assert_eq!(contents(again.problem()), contents(document.problem()));
        }
    }
    assert!(accepted > 1000 && refused > 1000, "{accepted} accepted, {refused} refused");
}

#[test]
fn any_added_word_changes_the_problem_or_warns_or_fails() {
    let outcome = |text: &str| {
        let it = Document::read(text.as_bytes()).ok()?;
        Some(format!("{} {:?} {:?}", contents(it.problem()), labels(&it), it.warnings()))
    };
    let is_comment =
        |line: &str| ["|", "c ", "c,", "*", "NAME "].iter().any(|it| line.starts_with(it));
    let (mut tried, mut unnoticed) = (0, Vec::new());
    for original in ORIGINALS {
        let before = outcome(original).unwrap();
        let edges = original.match_indices(|c: char| !c.is_alphanumeric() && !"._".contains(c));
        for at in edges.flat_map(|(at, edge)| [at, at + edge.len()]).chain([0]) {
            let cell = if original.contains(',') { ",zq," } else { " zq zq " };
            for word in [" zq ", " 7 ", "\nzq\n", cell, " 1 1 "] {
                let text = format!("{}{word}{}", &original[..at], &original[at..]);
                let line = text[..at + 1].rsplit('\n').next().unwrap();
                tried += 1;
                if !is_comment(line) && outcome(&text).as_ref() == Some(&before) {
                    unnoticed.push(text);
                }
            }
        }
    }
    assert!(tried > 5000 && unnoticed.is_empty(), "{tried}: {unnoticed:#?}");
}

#[test]
fn damaged_solutions_are_judged_or_refused() {
    let document = read("a b | x\nx\na x |2\nb\nb x");
    let mut rng = rng(3);
    let mut outcomes = [0; 3];
    for _ in 0..5000 {
        let bytes = mutated("{\"options\":[1,2],\"cost\":2}\n{\"options\":[0,1,3]}", &mut rng);
        for verdict in document.verify(&bytes[..]) {
            outcomes[verdict.map_or(2, |it| usize::from(it.fault().is_some()))] += 1;
        }
    }
    assert!(outcomes.iter().all(|&count| count > 50), "{outcomes:?}");
}
