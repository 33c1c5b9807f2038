//! Printed grids.

use crate::reference::{JIGSAW, diagonal, plain, sample};
use excover::sudoku::{Format, Grid, Reader, Rules, Size, Symbols, Writer};

fn written(format: Format, rules: &Rules, grids: &[Grid]) -> String {
    let mut writer = Writer::new(Vec::new(), format);
    grids.iter().for_each(|grid| writer.grid(rules, grid).unwrap());
    String::from_utf8(writer.finish().unwrap()).unwrap()
}

#[test]
fn every_text_format_reads_back() {
    for variant in Size::ALL.iter().map(|size| plain(size.side())).chain([JIGSAW]) {
        let large = [Symbols::FromZero, Symbols::Letters, Symbols::Numbers];
        for symbols in large.into_iter().filter(|_| variant.side > 9).chain([Symbols::FromOne]) {
            let grids = [1, 2].map(|salt| sample(variant.side, salt).with_symbols(symbols));
            for format in [Format::Line, Format::Spaced, Format::Pretty] {
                let text = written(format, &variant.rules(), &grids);
                let read = Reader::new(text.as_bytes()).unwrap().map(|entry| entry.expect(&text).1);
                assert_eq!(read.collect::<Vec<_>>(), grids, "\n{text}");
            }
        }
    }
}

#[test]
fn spaced_grids_have_an_empty_line_between_them() {
    let grid: Grid = "1.....2..3.....4".parse().unwrap();
    let one = "1 . . .\n. . 2 .\n. 3 . .\n. . . 4\n";
    assert_eq!(
        written(Format::Spaced, &plain(4).rules(), &[grid.clone(), grid]),
        [one, one].join("\n")
    );
}

#[test]
fn pretty_draws_the_regions() {
    let grid = ["1.....2..3.....4".parse().unwrap()];
    let boxes = "\
┌─────┬─────┐
│ 1 . │ . . │
│ . . │ 2 . │
├─────┼─────┤
│ . 3 │ . . │
│ . . │ . 4 │
└─────┴─────┘
";
    assert_eq!(written(Format::Pretty, &plain(4).rules(), &grid), boxes);
    let jigsaw = "\
┌───────────┬───┐
│ 1   .   . │ . │
├───┐   ┌───┘   │
│ . │ . │ 2   . │
│   └───┼───┐   │
│ .   3 │ . │ . │
│   ┌───┘   └───┤
│ . │ .   .   4 │
└───┴───────────┘
";
    let rules = Rules::jigsaw("AAAB CABB CCDB CDDD".as_bytes()).unwrap();
    assert_eq!(written(Format::Pretty, &rules, &grid), jigsaw);
}

#[test]
fn a_sheet_shows_each_given_and_grows_by_pages() {
    let grids: Vec<_> = (0..7).map(|salt| sample(9, salt)).collect();
    let sheet = written(Format::Svg, &diagonal(9).rules(), &grids);
    assert_eq!(sheet.matches("bold").count(), grids.iter().map(Grid::givens).sum::<usize>());
    assert!(sheet.contains(r#"width="210mm" height="594mm""#) && sheet.ends_with("</svg>\n"));
}

#[test]
fn a_remark_on_a_sheet_stays_text() {
    let mut writer = Writer::new(Vec::new(), Format::Svg);
    writer.remark("<b> & co").unwrap();
    assert!(String::from_utf8(writer.finish().unwrap()).unwrap().contains(">&lt;b&gt; &amp; co<"));
}

#[test]
fn a_grid_of_another_size_is_refused() {
    let error = Writer::new(Vec::new(), Format::Pretty).grid(&Rules::default(), &sample(4, 1));
    assert_eq!(error.unwrap_err().to_string(), "the puzzle is 4x4, but the rules are for 9x9");
}
