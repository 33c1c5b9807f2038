//! Damaged files never panic the reader, and no word in them passes in silence.

use crate::reference::{JIGSAW_6, rows, sample};
use excover::sudoku::{Cage, CageFile, Format, Grid, Reader, Rules, Size, Symbols, Writer};
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

const PIECES: [&str; 34] = [
    "{",
    "]",
    "=",
    "r1c1",
    "Ж",
    ":",
    "\n",
    "\n\n",
    "\r",
    " ",
    "\t",
    ",",
    ";",
    "|",
    "-",
    "---------\n",
    ";;;;;;;;\n",
    "\"",
    "0",
    "9",
    "x",
    "G",
    "z",
    "17",
    "99",
    "1e1",
    "#",
    "[",
    "[Puzzle]\n",
    "puzzle,",
    "é",
    "│",
    "\u{1b}[",
    "\0",
];

fn mutate(text: &mut Vec<u8>, rng: &mut ChaCha8Rng) {
    let start = rng.random_range(0..=text.len());
    let end = text.len().min(start + rng.random_range(0..40));
    match rng.random_range(0..5) {
        0 => _ = text.drain(start..end),
        1 => _ = text.splice(start..start, text[start..end].repeat(rng.random_range(1..90))),
        2 => text.insert(start, rng.random()),
        3 => _ = text.splice(start..end.min(start + 1), PIECES.choose(rng).unwrap().bytes()),
        _ => _ = text.splice(start..start, PIECES.choose(rng).unwrap().bytes()),
    }
}

#[test]
fn mutated_files_are_read_or_refused() {
    let mut files =
        vec![format!("id,puzzle\n1,{}", sample(9, 1)), "1.3456.89".repeat(81), JIGSAW_6.into()];
    let line = sample(9, 1).to_string();
    files.extend([
        format!("[{{\"puzzle\": \"{line}\"}},\n{:?}]", sample(9, 2).cells()),
        format!(":0000:x:{line}:123 456::"),
        format!("{line} 3=r1c1+r1c2 17=r9c9+r8c9"),
        "aabb\naccb\nddee\nd..e\na=6 b=7\nc=5 d=8 e=9".into(),
        "1 23 456 789 12 3 4 5 6\n".repeat(9),
        line.replace('.', " "),
        sample(9, 1).with_alphabet(&"АБВГДЕЖЗИ".parse().unwrap()).unwrap().to_string(),
    ]);
    for size in Size::ALL {
        let grid = sample(size.side(), 1);
        files.push(grid.clone().with_symbols(Symbols::Numbers).to_string());
        let layouts = [("", "."), (" ", "-"), (";", ""), (" | ", " ")];
        files.extend(layouts.map(|(between, blank)| rows(&grid, between, blank).join("\n")));
    }
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    let (mut accepted, mut refused) = (0, 0);
    for _ in 0..5000 {
        let mut text = files.choose(&mut rng).unwrap().clone().into_bytes();
        (0..rng.random_range(1..5)).for_each(|_| mutate(&mut text, &mut rng));
        if let Ok(rules) = Rules::jigsaw(&text[..]) {
            assert_eq!(Size::new(rules.size().side()).unwrap(), rules.size());
        }
        if let Ok(file) = CageFile::read(&text[..]) {
            _ = Rules::new(file.size()).cages(file.cages().to_vec());
        }
        // Bytes that are no text are refused at once.
        for entry in Reader::new(&text[..]).into_iter().flatten() {
            let Ok((_, grid)) = entry else {
                refused += 1;
                continue;
            };
            accepted += 1;
            assert!(Grid::empty(grid.size()).with_cells(grid.cells()).is_ok());
        }
    }
    assert!(accepted > 500 && refused > 500, "{accepted} accepted, {refused} refused");
}

/// Files that read without a warning, in every form.
fn clean_files() -> Vec<String> {
    let (grid, large) = (sample(9, 1), sample(16, 1));
    let block = |grid, between, blank| rows(grid, between, blank).join("\n");
    let numbered = (0..).zip(rows(&grid, ",", "0")).map(|(at, row)| format!("\n{at},{row}"));
    let pretty = |grid: &Grid| {
        let mut writer = Writer::new(Vec::new(), Format::Pretty);
        writer.grid(&Rules::of(grid).unwrap(), grid).unwrap();
        String::from_utf8(writer.finish().unwrap()).unwrap()
    };
    let small = sample(4, 1);
    let ruled = format!("{small} diagonal 3=r1c1+r1c2 thermo=r2c1+r2c2");
    vec![
        format!("{grid}\n{grid}"),
        format!("{small}\n{small}"),
        format!("{} {}", sample(6, 1), JIGSAW_6.replace(' ', "")),
        format!("{}\n3 r1c1 r1c2\nanti-king", block(&small, " ", ".")),
        format!("[Puzzle]\n{}", block(&grid, "", ".")),
        format!(",0,1,2,3,4,5,6,7,8{}", numbered.collect::<String>()),
        format!(":0000:x:{grid}:123 456::"),
        format!(
            "3x3::k:{}",
            (0..81).map(|cell| format!("{}:", 45 * 256 + cell / 9)).collect::<String>()
        ),
        format!("[ \"{grid}\", {{ \"puzzle\": \"{grid}\" }} ]"),
        format!("{:?}", small.cells().chunks(4).collect::<Vec<_>>()),
        grid.to_string().replace('.', " "),
        rows(&grid, "", ".").join(" "),
        "1 23 456 789 12 3 4 5 6\n".repeat(9),
        block(&grid, " ", "0"),
        block(&grid, " ", " "),
        block(&grid, ";", ""),
        block(&large, "", "."),
        pretty(&ruled.parse().unwrap()),
        pretty(&grid),
        ruled,
    ]
}

const WORDS: [&str; 12] =
    ["x", "7", "0", "12", "2024", "easy", "Row", "r1c1", "r1c1+r1c2=5", "diagnal", "1.5", "é"];

/// Puts a word, with a space on either side, between any two words or lines of `text`.
fn with_a_word(text: &str) -> impl Iterator<Item = String> {
    let is_break = |at: usize| text.as_bytes().get(at).is_none_or(|it| b" \n,;:\"".contains(it));
    let gaps = (0..=text.len()).filter(move |&at| is_break(at) || is_break(at.wrapping_sub(1)));
    gaps.flat_map(move |at| {
        let (before, after) = text.split_at(at);
        let around = |gap| {
            [at, at + 1, at + 7]
                .map(|word| format!("{before}{gap}{}{gap}{after}", WORDS[word % WORDS.len()]))
        };
        [around(" "), around("\n")].concat()
    })
}

#[test]
fn an_added_word_changes_the_puzzle_or_is_reported_unless_it_is_a_comment() {
    let read = |text: &str| {
        let mut reader = Reader::new(text.as_bytes()).unwrap();
        let grids = reader.by_ref().map(|entry| Some(entry.ok()?.1)).collect::<Option<Vec<_>>>();
        grids.filter(|_| reader.warnings().is_empty())
    };
    for file in clean_files() {
        let clean = Some(read(&file).expect(&file));
        // In an empty field, x and 0 are the blank that it was.
        let is_blank =
            |text: &String| file.contains(";;") && (text.contains(" x ") || text.contains(" 0 "));
        for text in with_a_word(&file).filter(|text| !is_blank(text)) {
            assert_ne!(read(&text), clean, "\n{text}");
        }
        assert_eq!(read(&format!("# easy r1c1\n// 7\n{file}\n # diagonal")), clean);
    }
    let read = |text: &str| CageFile::read(text.as_bytes()).ok();
    for file in [
        "3 r1c1 r1c2\n4=r4c4",
        "aa..\n....\n....\n...b\na=3 b=4",
        "3 - - -\n- - - -\n- - - -\n- - - 4\n1 1 . .\n. . . .\n. . . .\n. . . 2",
        r#"[{"sum": 3, "cells": [[1, 1], [1, 2]]}, {"sum": 4, "cells": [[4, 4]]}]"#,
    ] {
        let clean = read(file).expect(file);
        assert_eq!(clean.cages(), [Cage::new(3, [(1, 1), (1, 2)]), Cage::new(4, [(4, 4)])]);
        for text in with_a_word(file) {
            assert_ne!(read(&text).as_ref(), Some(&clean), "\n{text}");
        }
    }
}
