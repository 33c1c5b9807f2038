//! Tells the title and the comments of a board from rows of letters and of labels.

use super::Warnings;
use super::lines::{Form, Line};
use super::row::{Mark, Row, Style, is_label, is_mark, opened};
use crate::tiling::geometry::grid::Grid;

/// The lines of the drawing, and whether its marks may be words.
pub(super) fn after<'t>(
    lines: &'t [Line],
    grid: Grid,
    may_have_labels: bool,
    warnings: &mut Warnings,
) -> (Vec<&'t Line>, bool) {
    let is_labelled = may_have_labels && is_labelled(lines);
    let is_comment = |&(index, line): &(usize, &Line)| {
        line.form == Form::Remark && !(is_labelled && is_among_rows(lines, index))
    };
    let kept = lines.iter().enumerate().filter(|entry| !is_comment(entry));
    let mut lines: Vec<_> = kept.map(|(_, line)| line).collect();
    let first = if is_labelled { first_labelled_row(&lines) } else { first_row(&lines, grid) };
    warnings.extend(
        lines.drain(..first).filter(|line| line.form == Form::Text).take(20).map(Line::as_title),
    );
    (lines, is_labelled)
}

fn has_labels(line: &Line) -> bool {
    line.words().count() > 1 && line.words().any(is_label)
}

/// Whether a line is several characters that stand apart, and no size such as `3 x 3`.
pub(super) fn is_spaced(line: &Line) -> bool {
    let is_size = line.words().count() == 3 && line.words().nth(1) == Some("x");
    line.words().count() > 1
        && line.words().all(is_mark)
        && !(is_size && line.text().ends_with(char::is_numeric))
}

/// Whether the marks stand apart and some are words, other than in a title.
fn is_labelled(lines: &[Line]) -> bool {
    let drawn = || lines.iter().filter(|line| matches!(line.form, Form::Row | Form::Text));
    let is_run = |word: &str| !is_mark(word) && !is_label(word) && word != "|";
    if drawn().any(|line| line.form == Form::Row && line.words().any(is_run)) {
        return false;
    }
    if lines.iter().any(is_picture_with_open_cell) {
        return true;
    }
    // Words above rows of plain characters are a title, so look from the first such row on.
    let is_sure = |line: &&Line| line.form == Form::Row || is_spaced(line);
    let mut from_sure = drawn().skip_while(|line| !is_sure(line)).peekable();
    match (from_sure.peek().copied(), drawn().rev().take(2).collect::<Vec<_>>().as_slice()) {
        // Digits are labels, so the words above them are too.
        (Some(first), _) if first.words().all(|word| word.parse::<u8>().is_ok()) => {
            drawn().any(has_labels)
                && (from_sure.any(has_labels) || !drawn().any(|line| line.raw.contains('#')))
        }
        (Some(_), _) => from_sure.any(has_labels),
        // The last row may be a single label, but not a run of one letter.
        (None, [last, above]) if !has_labels(last) => {
            has_labels(above) && !repeats_mostly(last.text())
        }
        (None, last) => last.first().is_some_and(|last| has_labels(last)),
    }
}

fn repeats_mostly(text: &str) -> bool {
    let repeats = text.as_bytes().windows(2).filter(|pair| pair[0] == pair[1]).count();
    2 * repeats >= text.len() && !text.starts_with(char::is_numeric)
}

fn is_picture_with_open_cell(line: &Line) -> bool {
    let is_open = |word| opened(word).is_some();
    let is_place = |word| word == "|" || is_mark(word) || is_open(word);
    line.words().count() > 1 && line.words().all(is_place) && line.words().any(is_open)
}

/// Whether a line that starts like a comment has as many words as a row next to it.
fn is_among_rows(lines: &[Line], index: usize) -> bool {
    let (line, near) = (&lines[index], [index.wrapping_sub(1), index + 1]);
    let mut near = near.into_iter().filter_map(|index| lines.get(index));
    is_picture_with_open_cell(line) || near.any(|row| row.words().count() == line.words().count())
}

/// Above labels, a title is one line that a blank line follows, or that is much shorter.
fn first_labelled_row(lines: &[&Line]) -> usize {
    match lines {
        [title, next, ..] if title.form == Form::Text && !is_picture_with_open_cell(title) => {
            let is_short = 2 * title.words().count() < next.words().count();
            usize::from(
                next.form == Form::Blank && lines.len() > 2 || is_short && !is_spaced(title),
            )
        }
        _ => 0,
    }
}

/// The first line that is surely a row, or that looks like pieces and not like a word.
fn first_row(lines: &[&Line], grid: Grid) -> usize {
    let has_hashes = lines.iter().any(|line| line.form == Form::Row && line.raw.contains('#'));
    let is_column = lines.iter().all(|line| line.text().len() <= 1);
    let sure = lines.iter().find(|line| line.form == Form::Row);
    let sure = sure.and_then(|line| Row::parse(&line.raw, false).ok());
    let is_row = |index: usize| {
        let line = lines[index];
        let Ok(row) = Row::parse(&line.raw, false) else {
            return line.form == Form::Row || is_spaced(line);
        };
        let is_underline =
            line.text().bytes().all(|byte| byte == b'-') && (has_hashes || index > 0);
        let next = lines.get(index + 1).and_then(|next| Row::parse(&next.raw, false).ok());
        let below = next.map(|next| next.marks).unwrap_or_default();
        let stands_alone = lines.get(index + 1).is_some_and(|next| next.form == Form::Blank);
        match line.form {
            // The top row of a triangle of hexagons has one cell.
            Form::Text if grid == Grid::Hex && row.marks.len() == 1 && !stands_alone => true,
            Form::Text if sure.as_ref().is_some_and(|sure| stands_alone || heads(&row, sure)) => {
                false
            }
            Form::Text if is_spaced(line) || is_column => true,
            Form::Text => {
                !is_underline
                    && (line.raw.contains('#') || hangs_together(&row.marks, &below, grid))
            }
            form => form == Form::Row,
        }
    };
    (0..lines.len()).find(|&index| is_row(index)).unwrap_or(lines.len())
}

/// Whether a line is spaced unlike the drawing, or numbers its columns as a spreadsheet does.
fn heads(line: &Row<'_>, row: &Row<'_>) -> bool {
    let counts_on =
        |pair: &[Mark<'_>]| pair[0].text.as_bytes()[0] + 1 == pair[1].text.as_bytes()[0];
    let is_ruler = line.marks.len() > 2
        && line.marks.windows(2).all(counts_on)
        && (line.style == Style::Fields || ["0", "1"].contains(&line.marks[0].text));
    is_ruler || line.spacing().zip(row.spacing()).is_some_and(|(own, other)| own != other)
}

/// Whether most marks touch the same mark, in their row or the one below.
fn hangs_together(row: &[Mark<'_>], below: &[Mark<'_>], grid: Grid) -> bool {
    let holds = |marks: &[Mark<'_>], column: usize, text: &str| {
        let found = marks.binary_search_by_key(&column, |mark| mark.column);
        found.is_ok_and(|index| marks[index].text == text)
    };
    let touches = |&&Mark { column, text, .. }: &&Mark<'_>| {
        let beside = [column.wrapping_sub(1), column + 1];
        let under = if grid == Grid::Hex { beside } else { [column; 2] };
        text == "-"
            || beside.into_iter().any(|column| holds(row, column, text))
            || under.into_iter().any(|column| holds(below, column, text))
    };
    2 * row.iter().filter(touches).count() > row.len()
}
