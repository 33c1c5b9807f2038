//! Lists, frames, letters, candidates, drawn boxes and cages, as other programs write them.

use crate::reading::{assert_reads, block, read};
use crate::reference::{JIGSAW_6, rows, sample, with_cages};
use excover::sudoku::{Cage, CageFile, Format, Grid, Reader, Rules, Size, Writer};
use serde_json::json;

fn written(format: Format, grid: &Grid) -> String {
    let mut writer = Writer::new(Vec::new(), format);
    writer.grid(&Rules::new(grid.size()), grid).unwrap();
    String::from_utf8(writer.finish().unwrap()).unwrap()
}

/// Each of these texts, between two good puzzles, must give one error.
#[track_caller]
fn assert_reported(texts: &[String]) {
    let good = sample(9, 5);
    for text in texts {
        let entries = read(&format!("{good}\n{text}\n{good}"));
        assert!(entries.len() == 3 && entries[1].starts_with("line "), "{text}\n{entries:?}");
    }
}

#[test]
fn every_puzzle_of_a_list_is_read() {
    for side in [4, 6, 9, 16] {
        let (a, b) = (sample(side, 1), sample(side, 2));
        let [line_a, line_b] = [&a, &b].map(Grid::to_string);
        let nested = |grid: &Grid| json!(grid.cells().chunks(side).collect::<Vec<_>>());
        let with_nulls = |grid: &Grid| {
            json!(grid.cells().iter().map(|&d| (d > 0).then_some(d)).collect::<Vec<_>>())
        };
        let solution = json!(vec![vec![1; side]; side]);
        for value in [
            json!([line_a, line_b]),
            json!({"title": "Two", "count": 2, "puzzles": [line_a, line_b]}),
            json!([{"id": 1, "puzzle": line_a}, {"id": 2, "grid": line_b, "level": "easy"}]),
            json!([nested(&a), nested(&b)]),
            json!([{"board": nested(&a), "solution": solution}, {"board": nested(&b)}]),
            json!([with_nulls(&a), with_nulls(&b)]),
            json!([rows(&a, "", "."), rows(&b, "", ".")]),
            json!([block(&a, " ", "."), block(&b, " ", ".")]),
        ] {
            for text in [value.to_string(), format!("{value:#}")] {
                let grids =
                    Reader::new(text.as_bytes()).unwrap().map(|entry| entry.expect(&text).1);
                assert_eq!(grids.collect::<Vec<_>>(), [a.clone(), b.clone()], "{text}");
            }
        }
        for text in [format!("['{a}', '{b}']"), format!("{a} {b}"), format!("{a},{b}")] {
            assert_reads(&text, &[&a, &b]);
        }
    }
    let (a, short) = (sample(9, 1), &sample(9, 2).to_string()[1..]);
    let error = "line 3: the puzzle has 80 cells; a 9x9 puzzle has 81";
    assert_reads(&format!("{:#}", json!([a.to_string(), short])), &[&a, &error]);
    assert_reads(&format!("[\n\"{a}\",\n\"{a}\""), &[&a, &a]);
}

#[test]
fn spaces_can_be_the_blanks() {
    let (a, b) = (sample(9, 1), sample(9, 2));
    let line = a.to_string().replace('.', " ");
    for text in [
        line.clone(),
        format!("{line}  "),
        json!([line]).to_string(),
        format!("id,puzzle\n1,{line}"),
        block(&a, "", " "),
        block(&a, " ", " "),
        rows(&a, " ", " ").iter().map(|row| row.trim_end()).collect::<Vec<_>>().join("\n"),
    ] {
        assert_reads(&format!("{text}\n{b}"), &[&a, &b]);
    }
}

#[test]
fn what_could_be_a_puzzle_is_read_or_reported() {
    let a = sample(9, 1);
    assert_reads(&format!("Puzzle 12: {}", rows(&a, " ", ".").join(" ")), &[&a]);
    let named = (1..).zip(rows(&a, " ", ".")).map(|(at, row)| format!("Row {at}: {row}\n"));
    assert_reads(&named.collect::<String>(), &[&a]);
    let (small, line) = (sample(4, 1), sample(4, 2));
    let (block_a, block_small) = (block(&a, "", "."), block(&small, "", "."));
    assert_reads(&format!("{block_a}\n{block_small}\n{line}"), &[&a, &small, &line]);
    assert_reads(&format!("{line}\n{block_small}"), &[&line, &small]);
    assert_reported(&[
        format!("{block_a}\n{}", &block_small[5..]),
        a.to_string().replace('.', " ")[..70].into(),
        rows(&a, "", " ")[1..].join("\n"),
        block(&a, "", "?"),
        block(&a, " ", "o"),
        rows(&a, " ", "?").join(" "),
        rows(&a, "\n", "0").join("\n")[..99].into(),
        rows(&a, " ", "0").join(" ").repeat(30),
        json!({"puzzle": null, "solution": "123456789".repeat(9)}).to_string(),
        json!({"puzzle": a.to_string(), "cages": [{"sum": 3, "cells": [0, 1]}]}).to_string(),
        format!("{a} 3 r1c1 r1c2"),
        format!("{block_a}\n3=r1c1+r1d2"),
        "2.... ...1. .1..5 .3..1 .....".replace(' ', "\n"),
        JIGSAW_6.replace(' ', "\n"),
        "3=r1c1+r1c2".into(),
        "0;0;1;0;;;\n1;3;4;0;;;\n2;1;0;4;;;\n3;0;0;0;;;".into(),
    ]);
}

#[test]
fn a_frame_of_labels_is_no_part_of_the_grid() {
    for side in [4, 6, 8, 9] {
        let grid = sample(side, 1);
        let labels: [fn(usize) -> String; 4] = [
            |at| at.to_string(),
            |at| (at + 1).to_string(),
            |at| char::from(b'A' + at as u8).into(),
            |at| format!("\"row{at}\""),
        ];
        for (label, blank) in labels.into_iter().flat_map(|label| [(label, "0"), (label, "")]) {
            let header: String = (0..side).map(|at| format!(",{}", label(at))).collect();
            let rows = rows(&grid, ",", blank).into_iter().enumerate();
            let body: String = rows.map(|(at, row)| format!("{},{row}\n", label(at))).collect();
            if side != 8 || label(0).len() == 1 && label(0) != "A" {
                assert_reads(&format!("{header}\n{body}"), &[&grid]);
                assert_reads(
                    &format!("{header}\n{body}").replace(',', ";").repeat(9),
                    &[&grid as &dyn ToString; 9],
                );
            }
            if side != 8 {
                assert_reads(&body, &[&grid]);
            }
        }
    }
}

#[test]
fn any_letters_can_be_the_digits() {
    for word in ["ACEKLOPRW", "abcdefghi", "EILMORSTX", "АБВГДЕЖЗИ", "DEINRS", "ABCEFGHJKLMNQRST"]
    {
        let alphabet = word.parse().unwrap();
        let grid = sample(word.chars().count(), 1).with_alphabet(&alphabet).unwrap();
        let texts =
            [Format::Line, Format::Spaced, Format::Pretty].map(|format| written(format, &grid));
        for text in texts.into_iter().chain([block(&grid, "", "."), block(&grid, ",", "")]) {
            assert_reads(&format!("Wordoku\n{text}"), &[&grid]);
            assert_eq!(text.parse::<Grid>().unwrap(), grid);
        }
    }
    let grid = sample(9, 1).with_alphabet(&"WORKPLACE".parse().unwrap()).unwrap();
    let text = grid.to_string().replace('W', ".");
    assert_reads(
        &text,
        &[&"line 1: the puzzle shows only the letters ACEKLOPR; give all 9 with --letters"],
    );
    let mut reader = Reader::new(text.as_bytes()).unwrap().alphabet("WORKPLACE".parse().unwrap());
    assert_eq!(reader.next().unwrap().unwrap().1.to_string(), text);
    for title in ["EASY", "hard", "A B C D E F G H I", "loading..."] {
        for side in [4, 9] {
            let grid = sample(side, 1);
            assert_reads(&format!("{title}\n{}\n{title}", block(&grid, "", ".")), &[&grid]);
        }
    }
}

fn candidates(grid: &Grid) -> Vec<String> {
    let list = |cell| grid.candidates(cell).map(|digit| digit.to_string()).collect();
    (0..grid.cells().len()).map(list).collect()
}

#[test]
fn a_grid_of_candidates_keeps_each_list() {
    let lists = ["1", "23456789", "78", "5", "123456789", "249", "6"];
    let lists: Vec<_> = (0..81).map(|cell| lists[cell * cell % 11 % 7].to_owned()).collect();
    let rows = |show: fn(&[String]) -> String| lists.chunks(9).map(show).collect::<Vec<_>>();
    let boxed =
        rows(|row| row.chunks(3).map(|cells| format!("| {:<30}", cells.join(" "))).collect());
    for text in [
        rows(|row| row.join(" ")).join("\n"),
        rows(|row| row.join(",")).join("\n"),
        rows(|row| row.iter().map(|list| format!("{list:<10}")).collect()).join("\n"),
        format!(
            ".-----.-----.\n{}\n:-----+-----:\n{}\n'-----'-----'",
            boxed[..3].join("\n"),
            boxed[3..].join("\n")
        ),
        lists.join(" "),
    ] {
        assert_eq!(candidates(&text.parse().expect(&text)), lists);
    }
    let mut typo = rows(|_| "1 . . . . . . . 2".into());
    typo[4] = "1 2 3 45 5 6 7 8 9".into();
    assert_reported(&[typo.join("\n")]);
}

#[test]
fn hodoku_strikes_candidates_by_digit_row_and_column() {
    let cells = format!("+5{}", ".".repeat(80));
    let line = format!(":0000:x:{cells}:123 923 132:411::");
    let (grid, warnings) = Reader::new(line.as_bytes()).unwrap().single().unwrap();
    assert_eq!(warnings, ["line 1: ignored \"411\""]);
    let lists = candidates(&grid);
    assert_eq!(
        [&lists[0], &lists[11], &lists[19], &lists[1]],
        ["5", "2345678", "23456789", "123456789"]
    );
    assert_reported(&[format!(":0000:x:{cells}:12::"), format!(":0000:x:{cells}.:::")]);
}

#[test]
fn borders_decide_the_boxes() {
    for (height, width) in [(3, 2), (2, 3), (4, 2), (2, 5), (5, 2), (4, 3), (2, 6), (3, 5), (8, 2)]
    {
        let size = Size::with_boxes(height, width).unwrap();
        let grid = sample(size.side(), 1);
        let mut writer = Writer::new(Vec::new(), Format::Pretty);
        writer.grid(&Rules::new(size), &grid).unwrap();
        let pretty = String::from_utf8(writer.finish().unwrap()).unwrap();
        let bars_only: Vec<_> = pretty.lines().filter(|line| !line.contains('─')).collect();
        for text in
            [pretty.replace('│', " "), bars_only.join("\n").replace('│', "|"), pretty.clone()]
        {
            let read: Grid = text.parse().expect(&text);
            assert_eq!((read.size(), &read), (size, &grid), "\n{text}");
        }
        assert_reads(&format!("{grid}\n{}", block(&grid, ",", "")), &[&grid, &grid]);
    }
    let tall = "12|..|..\n".repeat(6);
    let mut reader = Reader::new(tall.as_bytes()).unwrap().boxes(Size::new(6).unwrap());
    let error = reader.next().unwrap().unwrap_err();
    assert_eq!(error.to_string(), "line 1: this grid draws 3x2 boxes instead of 2x3");
}

#[test]
fn cages_stay_with_their_puzzle() {
    let cages = [Cage::new(3, [(1, 1), (1, 2)]), Cage::new(4, [(4, 4)])];
    for side in [4, 9, 16] {
        let (killer, plain) = (with_cages(sample(side, 1), cages.clone()), sample(side, 2));
        for format in [Format::Line, Format::Spaced, Format::Pretty] {
            let text = [&killer, &plain, &killer].map(|grid| written(format, grid)).join("\n");
            assert_reads(&text, &[&killer, &plain, &killer]);
        }
        assert_reads(&json!({"line": 1, "puzzle": killer.to_string()}).to_string(), &[&killer]);
    }
    assert_reads("3 r1c1 r1c2\n4 r4c4", &[&with_cages(Grid::empty(Size::default()), cages)]);
}

#[test]
fn rules_are_read_as_other_programs_write_them() {
    let (grid, layout) = (sample(6, 1), JIGSAW_6.replace(' ', ""));
    let jigsaw = format!("{grid} jigsaw={layout}");
    let beside = rows(&grid, "", ".").into_iter().zip(JIGSAW_6.split(' '));
    for text in [
        format!("{grid} {layout}"),
        format!("{grid};{}", layout.replace('A', "0").replace('B', "7")),
        format!("puzzle,regions\n{grid},{layout}"),
        json!({"puzzle": grid.to_string(), "regions": layout}).to_string(),
        beside.map(|(row, labels)| format!("{row}  {labels}\n")).collect(),
    ] {
        assert_reads(&text, &[&jigsaw]);
    }
    assert_reads(&format!("{grid} r1c1+r1c2=5"), &[&format!("{grid} 5=r1c1+r1c2")]);
    let cages = json!([{"sum": 5, "cells": [[0, 0], [0, 1]]}]);
    let text = json!({"grid": grid.to_string(), "cages": cages, "anti_king": true}).to_string();
    assert_reads(&text, &[&format!("{grid} anti-king 5=r1c1+r1c2")]);

    let columns = (1..=9).map(|column| Cage::new(45, (1..=9).map(|row| (row, column))));
    let killer = with_cages(Grid::empty(Size::default()), columns);
    let codes: String = (0..81).map(|cell| format!("{}:", 45 * 256 + cell % 9)).collect();
    assert_reads(&format!("3x3::k:{codes}"), &[&killer]);
    let arrows: Grid = format!("Z<<<<<<<<{}", "^".repeat(72)).parse().unwrap();
    assert_eq!((arrows.cages()[0].sum(), arrows.cages()[0].cells().len()), (35, 81));

    let mut cells = [0; 441];
    (cells[0], cells[440]) = (1, 9);
    let samurai = Grid::empty(Size::SAMURAI).with_cells(&cells).unwrap();
    let rows: Vec<_> = cells.chunks(21).map(|row| format!("{row:?}").replace('0', "-")).collect();
    assert_reads(&rows.join("\n"), &[&format!("{samurai} samurai")]);
}

#[test]
fn titles_are_named_without_burying_the_answers() {
    let text: String =
        (1..=30).map(|at| format!("Grid {at}\n{} 1.{at}\n", sample(9, at))).collect();
    let mut reader = Reader::new(text.as_bytes()).unwrap();
    assert_eq!(reader.by_ref().flatten().count(), 30);
    let named =
        ["line 1: ignored \"Grid 1\"", "line 2: ignored \"1.1\"", "ignored text on 58 more lines"];
    assert_eq!(reader.warnings(), named);
    assert!(format!("{} easy", sample(9, 1)).parse::<Grid>().is_err());
}

#[test]
fn a_cage_file_is_a_list_or_a_map() {
    let read = |text: &str| CageFile::read(text.as_bytes()).map_err(|error| error.to_string());
    let cages = [Cage::new(3, [(1, 1), (1, 2)]), Cage::new(4, [(4, 4)])];
    for text in [
        "3=r1c1+r1c2 4=r4c4",
        "# Killer\n3: R1C1, R1C2\n\n4: R4C4 # alone",
        "sum,cells\n3.0,\"r1c1 r1c2\"\n4,r4c4\n,",
        "r1c1 + r1c2 = 3\nr4c4 = 4",
        "aa..\n....\n....\n...b\na=3 b=4",
        "10 10 . .\n. . . .\n. . . .\n. . . 11\n\n10: 3\n11: 4",
        "a,a,.,.\n.,.,.,.\n.,.,.,.\n.,.,.,b\na,3\nb,4",
    ] {
        assert_eq!(read(text).expect(text).cages(), cages);
    }
    for (text, error) in [
        ("3 r1c1\n4 r1c2 r1d3", "line 2: \"r1d3\" is neither a sum nor a cell such as r1c2"),
        ("3 r1c1\nr1c2 r1c3", "line 2: the cage of r1c3 has no sum"),
        ("3 r1c1\n4", "line 2: the sum 4 has no cells"),
        ("aa..\n....\n....\n...b\na=3", "line 1: cage b has no sum"),
        ("aa..\n....\n....\n....\na=3 c=1", "line 5: no cell has the label \"c\""),
        ("", "line 1: found 0 labels"),
    ] {
        assert!(read(text).unwrap_err().starts_with(error), "{:?}", read(text));
    }
}
