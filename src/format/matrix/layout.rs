//! Works out from the first lines what separates the cells, and where the header and the rows are.

use super::cells::{
    LABEL_NAMES, Separator, Splitter, is_among, is_clearly_a_header, is_filler, tick,
};
use crate::format::numbers::value;
use crate::format::source::Line;
use std::cmp::Reverse;
use std::collections::{BTreeMap, VecDeque};

/// The name of the column of costs, unless the user chooses another.
pub(super) const COST: &str = "cost";

pub(super) struct Layout {
    pub splitter: Splitter,
    /// Indexes into the sample. Other lines above the first row are titles.
    pub header: Option<usize>,
    pub first_row: usize,
    /// Whether the header has no cell above the labels, as when R or pandas prints a table.
    pub lacks_corner: bool,
    /// The mark that stands for 1, in lower case, where people have ticked the cells.
    pub tick: Option<String>,
    /// The columns in which the first rows hold nothing but zeros and ones.
    pub plain: Vec<bool>,
}

/// A line that is no comment or empty row.
struct Split<'s> {
    index: usize,
    text: &'s str,
    /// Up to the last that is not empty.
    cells: Vec<String>,
    fields: usize,
}

impl Split<'_> {
    /// The cells that are not empty, and the corner.
    fn named(&self) -> usize {
        let named = self.cells.iter().filter(|cell| !cell.is_empty()).count();
        named + usize::from(named > 1 && self.cells[0].is_empty())
    }

    fn values(&self) -> impl Iterator<Item = bool> {
        self.cells.iter().filter_map(|cell| value(cell))
    }

    fn indent(&self) -> usize {
        self.text.len() - self.text.trim_start().len()
    }
}

impl Layout {
    /// `None` if the sample is nothing like a table. A cell that is `cost` shows the header.
    pub fn of(sample: &VecDeque<Line>, cost: &str) -> Option<Self> {
        let lines = sample.iter().map(|line| &*line.text).enumerate();
        let lines: Vec<_> = lines.filter(|(_, line)| !is_filler(line)).collect();
        let splitter = Splitter::new(separator(&lines.iter().map(|it| it.1).collect::<Vec<_>>())?);
        let split = |&(index, text): &(usize, _)| {
            let mut cells: Vec<_> = splitter.split(text).iter().map(String::from).collect();
            let fields = cells.len();
            while cells.pop_if(|cell| cell.is_empty()).is_some() {}
            Split { index, text, cells, fields }
        };
        let lines: Vec<_> = lines.iter().map(split).collect();
        let words = lines.iter().take_while(|line| line.values().next().is_none()).count();
        let has_costs = |line: &Split<'_>| {
            line.named() > 1 && line.cells.iter().any(|it| it.eq_ignore_ascii_case(cost))
        };
        let (header, mut first_row) =
            match (lines.iter().take(words + 1).position(has_costs), splitter.separator) {
                (Some(header), _) => (Some(header), header + 1),
                (None, Separator::Mark(_)) => delimited_start(&lines, sample),
                (None, separator) => spaced_start(&lines, separator)?,
            };
        // pandas prints the name of its index on a line of its own.
        let is_indented = splitter.separator == Separator::Spaces
            && header.is_some_and(|it| lines[it].indent() > 0);
        first_row += usize::from(
            is_indented
                && lines
                    .get(first_row)
                    .is_some_and(|it| it.fields == 1 && it.values().next().is_none()),
        );
        let rows = lines.get(first_row..).filter(|rows| !rows.is_empty())?;
        let lacks_corner = splitter.separator != Separator::Nothing
            && header.is_some_and(|header| {
                let (header, first) = (&lines[header], &rows[0]);
                let cell =
                    |row: usize| rows.get(row).and_then(|it| it.cells.first()).map(|it| &**it);
                let is_numbered = [["0", "1", "2"], ["1", "2", "3"]].map(|it| it.map(Some));
                let is_label = is_numbered.contains(&[0, 1, 2].map(cell))
                    || cell(0).and_then(value).is_none()
                    || first.text.starts_with('"') && !first.text.ends_with('"');
                first.cells.len() == header.fields + 1
                    && (header.indent() > first.indent() || header.fields > 1 && is_label)
            });
        let mut plain = vec![true; rows.iter().map(|row| row.fields).max()?];
        for row in rows {
            row.cells.iter().zip(&mut plain).for_each(|(cell, is)| *is &= value(cell).is_some());
        }
        let is_sheet = header.is_some() && matches!(splitter.separator, Separator::Mark(_));
        let tick = usual_tick(rows).filter(|_| is_sheet);
        let (header, first_row) = (header.map(|at| lines[at].index), rows[0].index);
        Some(Self { splitter, header, first_row, lacks_corner, tick, plain })
    }

    /// What a cell says, if it is a zero or a one.
    pub fn value(&self, cell: &str) -> Option<bool> {
        value(cell).or_else(|| {
            let usual = self.tick.as_ref()?;
            tick(cell).filter(|&is_one| !is_one || cell.to_lowercase() == *usual)
        })
    }
}

/// A delimiter that the last line has, unless spaces or nothing give more zeros and ones.
fn separator(lines: &[&str]) -> Option<Separator> {
    let values = |separator| {
        let splitter = Splitter::new(separator);
        let count = |line: &&str| {
            let cells = splitter.split(line);
            let values = cells.iter().filter_map(value).count();
            // Digits within names are no row.
            let needed =
                if separator == Separator::Nothing { cells.len() } else { cells.len() / 2 };
            if values >= needed || matches!(separator, Separator::Mark(_)) { values } else { 0 }
        };
        lines.iter().map(count).sum::<usize>()
    };
    let users = |mark: u8| lines.iter().filter(|line| line.as_bytes().contains(&mark)).count();
    let marks = b"\t;,"
        .iter()
        .filter(|&&mark| lines.iter().rev().take(2).any(|it| it.as_bytes().contains(&mark)));
    let mark = marks.max_by_key(|&&mark| (users(mark), values(Separator::Mark(mark))));
    let mark = mark.map(|&mark| Separator::Mark(mark));
    let bare = [Separator::Nothing, Separator::Spaces].map(|it| (values(it), it));
    let (most, bare) = bare.into_iter().max_by_key(|it| it.0)?;
    let has_no_spaces =
        bare == Separator::Spaces && lines.first()?.split_whitespace().nth(1).is_none();
    match mark {
        Some(mark) if values(mark) >= most || has_no_spaces && values(mark) > 0 => Some(mark),
        _ => (most > 0).then_some(bare),
    }
}

/// The header and the first row. The header is the line that fits the rows best, up to the first
/// that has a zero, a one or a tick.
fn delimited_start(lines: &[Split<'_>], sample: &VecDeque<Line>) -> (Option<usize>, usize) {
    let (last, is_ticked) = (&lines[lines.len() - 1], usual_tick(&lines[1..]).is_some());
    let has_values = |line: &Split<'_>| {
        line.values().next().is_some()
            || is_ticked && line.cells.iter().any(|it| tick(it) == Some(true))
    };
    let words = lines[..lines.len() - 1].iter().take_while(|line| !has_values(line)).count();
    let (first, rows) = (&lines[words], &lines[words..]);
    let names: Vec<_> = first.cells.iter().filter(|it| !it.is_empty()).cloned().collect();
    let numbers_two = matches!(&first.cells[..], [corner, a, b] if [a, b] == ["0", "1"]
        && (corner.is_empty() && last.cells.first().is_some_and(|it| !it.is_empty()) || is_among(corner, &LABEL_NAMES)));
    let may_head = rows.len() > 1 && (is_clearly_a_header(&names) || numbers_two);
    // Where zeros are written, no row is all words. Otherwise one may be, so the first line wins a tie.
    let is_numeric =
        rows.iter().all(has_values) && rows.iter().any(|it| it.values().any(|one| !one));
    let measured = if has_values(first) { rows } else { &lines[words.min(1)..] };
    let width = measured.iter().map(Split::named).max().unwrap_or(0);
    let fit = |&at: &usize| {
        let [line, next] = [at, at + 1].map(|at| sample[lines[at].index].number);
        let is_late = is_numeric && at + 1 == words;
        (
            lines[at].named().min(width),
            lines[at].fields == last.fields,
            is_late,
            next == line + 1,
            Reverse(at),
        )
    };
    let is_title = |&at: &usize| {
        lines[at].named() < 2 && lines[at].cells.len() < last.fields.min(width.max(2))
    };
    let best = (0..words).max_by_key(fit).filter(|at| !is_title(at));
    let is_outdone = best.is_none_or(|at| {
        lines[at].fields < first.fields - 1
            || 2 * lines[at].named() < width
            || lines[at].fields < first.fields
                && first.cells.iter().all(|it| it.is_empty() || it.parse::<u32>().is_ok())
    });
    match best {
        _ if may_head && is_outdone => (Some(words), words + 1),
        Some(at) => (Some(at), at + 1),
        None => (None, words),
    }
}

/// Between spaces every row is full, so the header is the line above the first zeros and ones.
fn spaced_start(lines: &[Split<'_>], separator: Separator) -> Option<(Option<usize>, usize)> {
    let is_row = |line: &Split<'_>| match separator {
        Separator::Nothing => line.text.trim_start().starts_with(['0', '1']),
        _ => 2 * line.values().count() >= line.cells.len().max(2) - 1,
    };
    let first = lines.iter().position(is_row)?;
    let names_index = first > 1 && lines[first - 1].fields == 1 && lines[first - 2].indent() > 0;
    let (line, above) = (&lines[first], first.checked_sub(1 + usize::from(names_index)));
    let heads = |next: &Split<'_>| {
        let is_printed = line.indent() > next.indent() && next.fields == line.fields + 1;
        let has_header = above.is_some_and(|above| lines[above].fields == line.fields);
        is_printed && line.cells[0] == "0" || !has_header && is_clearly_a_header(&line.cells)
    };
    match separator == Separator::Spaces && lines.get(first + 1).is_some_and(heads) {
        true => Some((Some(first), first + 1)),
        false => Some((above, above.map_or(first, |above| above + 1))),
    }
}

/// The commonest tick, if ticks outnumber zeros and ones. The first column may hold labels.
fn usual_tick(rows: &[Split<'_>]) -> Option<String> {
    let cells = || rows.iter().flat_map(|row| row.cells.iter().skip(1));
    let mut counts = BTreeMap::<String, usize>::new();
    for cell in cells().filter(|cell| tick(cell) == Some(true)) {
        *counts.entry(cell.to_lowercase()).or_default() += 1;
    }
    // A column of costs may have as many ones as there are rows.
    let values = cells().filter(|cell| value(cell).is_some()).count();
    let (usual, count) = counts.into_iter().max_by_key(|it| it.1)?;
    (count > values || count >= rows.len() && values <= rows.len()).then_some(usual)
}
