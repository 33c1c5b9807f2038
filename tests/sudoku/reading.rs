//! Files as players have them.

use crate::reference::{rows, sample};
use excover::sudoku::{Grid, ReadError, Reader, Size, Symbols};
use std::io::{self, Read};

/// Each puzzle as a line, or the error in its place.
pub fn read(text: &str) -> Vec<String> {
    let show = |entry: Result<(usize, Grid), ReadError>| match entry {
        Ok((_, grid)) => grid.to_string(),
        Err(error) => error.to_string(),
    };
    Reader::new(text.as_bytes()).unwrap().map(show).collect()
}

#[track_caller]
pub fn assert_reads(text: &str, expected: &[&dyn ToString]) {
    let expected: Vec<_> = expected.iter().map(|entry| entry.to_string()).collect();
    assert_eq!(read(text), expected, "\n{text}");
}

pub fn block(grid: &Grid, between: &str, blank: &str) -> String {
    rows(grid, between, blank).join("\n")
}

/// A 9x9 grid with bars between its boxes and `border` between its bands.
fn boxed(grid: &Grid, blank: &str, bar: &str, border: &str) -> String {
    let barred = |row: &String| [&row[..3], &row[3..6], &row[6..]].join(bar);
    let rows: Vec<_> = rows(grid, "", blank).iter().map(barred).collect();
    rows.chunks(3).map(|band| band.join("\n")).collect::<Vec<_>>().join(&format!("\n{border}\n"))
}

/// A 9x9 grid whose first, fifth and last rows are empty.
fn with_empty_rows() -> Grid {
    let mut cells = sample(9, 1).cells().to_vec();
    [0, 4, 8].into_iter().for_each(|row| cells[row * 9..][..9].fill(0));
    Grid::from_cells(&cells).unwrap()
}

#[test]
fn remarks_beside_a_one_line_puzzle_are_not_cells() {
    let (a, solution) = (sample(9, 1), "123456789".repeat(9));
    for line in [
        format!("{a} ED=7.1/1.2/1.2 no. 15"),
        format!("{a};24;easy"),
        format!("00001d5d6314 {a}  2.5"),
        format!("{} {a}", "0123456789012345678901234567890a".repeat(2)),
        format!("17\t2024-03-01\t\"{a}\"\t{solution}"),
        format!("{solution},{a}"),
        format!("{{\"puzzle\":\"{a}\"}}"),
        format!("\u{1b}[31m{a}\u{1b}[0m # 1.2"),
        a.to_string().replace("...", "…"),
        rows(&a, "", ".").join(" "),
        rows(&a, ",", "0").join(","),
    ] {
        assert_reads(&format!("# saved 2024-03-01\n{}\n{line}\n", "-".repeat(80)), &[&a]);
    }
}

#[test]
fn every_blank_works_in_every_layout() {
    for grid in [sample(9, 2), with_empty_rows()] {
        for blank in [".", "0", "_", "*", "-", "x", "X"] {
            for text in [
                rows(&grid, "", blank).concat(),
                block(&grid, "", blank),
                block(&grid, " ", blank),
                block(&grid, ", ", blank),
                rows(&grid, "", blank).join("\n\n"),
                boxed(&grid, blank, "|", "---+---+---"),
                boxed(&grid, blank, " | ", "----|-----|----"),
                boxed(&grid, blank, " ", ""),
            ] {
                assert_reads(&format!("{text}\n\n{text}"), &[&grid, &grid]);
            }
        }
    }
}

#[test]
fn borders_are_not_rows() {
    let a = sample(9, 3);
    for border in
        ["---|---|---", "---------", "-----------", "===========", "───┼───┼───", ":--- ---:"]
    {
        assert_reads(&format!("*-----------*\n{}\n{border}", boxed(&a, ".", "!", border)), &[&a]);
    }
    let ruled = rows(&a, " | ", " ").into_iter().map(|row| format!("| {row} |\n+---+---+\n"));
    assert_reads(&ruled.collect::<String>(), &[&a]);
    let labelled =
        ('A'..).zip(rows(&a, " ", ".")).map(|(label, row)| format!("{label} | {row} |\n"));
    assert_reads(&format!("    1 2 3 4 5 6 7 8 9\n{}", labelled.collect::<String>()), &[&a]);
    let lists = rows(&a, ", ", "0").join("],\n [");
    assert_reads(&format!("[[{lists}]]"), &[&a]);
}

#[test]
fn titles_and_dates_are_not_cells() {
    let (a, b) = (sample(9, 1), sample(9, 2));
    let titles = [
        "Grid 01",
        "7",
        "2024",
        "20240301",
        "12.3.2024",
        "2024-03-01",
        "7.1",
        "No 1234567",
        "#2",
        "[Easy]",
        "Number of Givens: 25",
    ];
    for title in titles {
        for gap in ["\n", "\n\n"] {
            let grids = [&a, &b].map(|grid| format!("{title}{gap}{}{gap}", block(grid, "", "0")));
            assert_reads(&grids.concat(), &[&a, &b]);
        }
    }
}

#[test]
fn many_grids_need_nothing_between_them() {
    for side in [4, 6, 8, 9] {
        let grids: Vec<_> = (0..40).map(|salt| sample(side, salt)).collect();
        let expected: Vec<_> = grids.iter().map(Grid::to_string).collect();
        let blocks: Vec<_> = grids.iter().map(|grid| block(grid, "", ".")).collect();
        assert_eq!(read(&blocks.join("\n")), expected);
        assert_eq!(read(&blocks.join("\n12\n")), expected);
        for count in [1, 15, 16, 17, 40] {
            assert_eq!(read(&expected[..count].join("\n")), expected[..count]);
        }
    }
}

#[test]
fn only_the_puzzle_section_of_an_sdk_file_counts() {
    let (a, b) = (sample(9, 1), sample(9, 2));
    assert_reads(&format!("#Aauthor\n[Puzzle]\n{}\n[State]\n{b}\n", block(&a, "", ".")), &[&a]);
}

#[test]
fn spreadsheets_keep_their_empty_cells() {
    for separator in [",", ";", "\t"] {
        let (a, bare) = (sample(9, 4), separator.repeat(8));
        let sheet = block(&a, separator, "");
        assert_reads(&format!("Puzzle{bare}\n{bare}\n{sheet}\n{bare}\n{bare}"), &[&a]);
        assert_reads(&sheet.replace('\n', &format!("{separator}\n")), &[&a]);
        assert_reads(&sheet.replace('7', "\"7.0\""), &[&a]);
        assert_reads(&sheet.replace('7', "7.000e+00"), &[&a]);
        assert!(read(&sheet.replacen('7', "#N/A", 1))[0].contains("in row 2, column 9"));

        let sparse = with_empty_rows();
        let sheet = block(&sparse, separator, "");
        assert_reads(&sheet, &[&sparse]);
        // The extra row could be above the grid or below it.
        assert_reads(&format!("{sheet}\n{bare}"), &[&"line 2: this grid has 10 rows instead of 9"]);
    }
}

#[test]
fn a_data_set_is_read_by_its_header() {
    let (a, b, solution) = (sample(9, 1), sample(9, 2), "123456789".repeat(9));
    let text = format!(
        "note,Solution,Puzzle\n\"x, y\",{solution},{a}\nz,{solution},4.3E+78\n,,\nz,{a},{b}"
    );
    assert_reads(&text, &[&a, &"line 3: column 3 holds \"4.3E+78\", not a puzzle", &b]);
}

#[test]
fn a_bad_puzzle_is_named_and_the_rest_are_read() {
    let (a, b) = (sample(9, 1), sample(9, 2));
    let line = a.to_string();
    let between =
        |bad: &str, error: &str| assert_reads(&format!("{a}\n{bad}\n{b}"), &[&a, &error, &b]);
    between(&line[1..], "line 2: the puzzle has 80 cells; a 9x9 puzzle has 81");
    between(&format!("{line}5 easy"), "line 2: the puzzle has 82 cells; a 9x9 puzzle has 81");
    between(&line[..20], "line 2: found 20 cells, which make no whole puzzle or grid");
    between(
        &format!("o{}", &line[1..]),
        "line 2: 'o' in row 1, column 1 is neither a blank nor one of 1-9",
    );

    between(
        &line.replace('.', "?").replacen(|_| true, "?", 1),
        "line 2: '?' in row 1, column 1 is neither a blank nor one of 1-9",
    );

    let damaged = |change: fn(&mut Vec<String>), error: &str| {
        let mut rows = rows(&a, "", ".");
        change(&mut rows);
        for gap in ["\n\n", "\nNext\n"] {
            assert_reads(&[rows.join("\n"), boxed(&b, ".", " ", "")].join(gap), &[&error, &b]);
        }
    };
    damaged(|rows| _ = rows.pop(), "line 1: this grid has 8 rows instead of 9");
    damaged(|rows| rows.push(rows[0].clone()), "line 1: this grid has 10 rows instead of 9");
    damaged(|rows| _ = rows[3].pop(), "line 4: this row has 8 cells instead of 9");
    damaged(|rows| rows[0].push('.'), "line 1: this row has 10 cells instead of 9");
    damaged(
        |rows| rows[8].replace_range(1..2, "l"),
        "line 1: 'l' in row 9, column 2 is neither a blank nor one of 1-9",
    );
}

#[test]
fn large_puzzles_tell_their_own_spelling() {
    for side in [12, 16, 25] {
        for symbols in [Symbols::FromOne, Symbols::FromZero, Symbols::Letters, Symbols::Numbers] {
            let grid = sample(side, 1).with_symbols(symbols);
            let line = grid.to_string();
            let cells: Vec<_> = line
                .split_terminator(if line.contains(' ') { " " } else { "" })
                .filter(|cell| !cell.is_empty())
                .collect();
            let spaced = cells.chunks(side).map(|row| row.join(" ") + "\n").collect::<String>();
            for text in
                [&line, &line.to_lowercase(), &spaced, &spaced.replace(' ', ";").replace('.', "")]
            {
                assert_eq!(text.parse::<Grid>().unwrap(), grid, "{text}");
                assert_reads(text, &[&line]);
            }
        }
    }
    let grid = sample(16, 1);
    assert_reads(&block(&grid, "", "0"), &[&grid]);
}

#[test]
fn a_doubtful_spelling_needs_a_flag() {
    let whole = sample(16, 1).to_string();
    let text = whole.replace('G', ".");
    assert_reads(&text, &[&"line 1: the digits could be 1-G or 0-F; say which with --symbols"]);
    assert_reads(&format!("{whole}\n{text}"), &[&whole, &text]);
    let first =
        |symbols| Reader::new(text.as_bytes()).unwrap().symbols(symbols).next().unwrap().unwrap().1;
    assert_eq!(first(Symbols::FromZero).cells()[0], first(Symbols::FromOne).cells()[0] + 1);
}

#[test]
fn a_size_refuses_other_sizes() {
    let text = format!("{}\n{}", sample(4, 1), sample(9, 1));
    let entries: Vec<_> =
        Reader::new(text.as_bytes()).unwrap().size(Size::new(4).unwrap()).collect();
    assert_eq!(entries[0].as_ref().unwrap(), &(1, sample(4, 1)));
    assert_eq!(
        entries[1].as_ref().unwrap_err().to_string(),
        "line 2: the puzzle is 9x9 instead of 4x4"
    );
}

#[test]
fn input_without_puzzles_is_an_error_even_if_endless() {
    for text in ["", "\n# nothing\n", "id,puzzle\n", "Dear diary"] {
        assert_reads(text, &[&ReadError::NoPuzzle]);
    }
    let mut reader = Reader::new(b"a title".chain(io::repeat(b'\n'))).unwrap();
    assert!(reader.next().unwrap().unwrap_err().to_string().contains("without a Sudoku"));
    assert!(reader.next().is_none());
}
