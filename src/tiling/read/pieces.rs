//! Reads a file of pieces.

use super::drawing::Drawing;
use super::heading::Heading;
use super::lines::{self, Form, Line, quoted};
use super::marks::Content;
use super::{Warnings, printed};
use crate::Multiplicity;
use crate::tiling::error::{TilingError, at_most};
use crate::tiling::geometry::grid::Grid;
use crate::tiling::geometry::shape::{MAX_CELLS, Shape};
use crate::tiling::pieces::piece::{Piece, default_name};
use std::collections::{HashMap, HashSet};
use std::io::Read;
use std::iter::Peekable;

const LOOSE_PLUS: &str = "a + must stand directly between two layers of a piece";

/// Reads pieces. They are drawn like [boards](super::read_board), but a blank line starts the next
/// piece, and only `+` the next layer. A line above a drawing may give its name, its
/// [copies](crate::tiling::parse_copies) after a colon, or both. A piece that is drawn with a letter
/// of its own has that name. A list or a dictionary of printed shapes reads too.
///
/// ```
/// let pieces = excover::tiling::read_pieces("corner: 3\n##\n#.\n\nIIII\n".as_bytes())?;
/// assert_eq!((pieces[0].name(), pieces[0].copies().max()), ("corner", 3));
/// assert_eq!((pieces[1].name(), pieces[1].shape().cells().len()), ("I", 4));
/// # Ok::<(), excover::tiling::TilingError>(())
/// ```
pub fn read_pieces(input: impl Read) -> Result<Vec<Piece>, TilingError> {
    read_pieces_on(input, Grid::Square)
}

/// Like [`read_pieces`], on any grid.
pub fn read_pieces_on(input: impl Read, grid: Grid) -> Result<Vec<Piece>, TilingError> {
    pieces(&lines::decode(input)?, grid, &mut Warnings::new())
}

pub(in crate::tiling) fn pieces(
    text: &str,
    grid: Grid,
    warnings: &mut Warnings,
) -> Result<Vec<Piece>, TilingError> {
    if let Some(tree) = printed::parse(text)? {
        return printed::pieces(&tree, grid);
    }
    let mut lines = lines::read(text, grid, Content::Pieces)?;
    lines.retain(|line| line.form != Form::Remark);
    find_lettered_rows(&mut lines)?;
    if lines.iter().all(|line| line.form != Form::Row) {
        return Err(TilingError::NoDrawing);
    }
    // The title of the file is what stands above the first piece's heading.
    let words = lines.iter().take_while(|line| matches!(line.form, Form::Text | Form::Blank));
    let mut titles: Vec<_> = words.filter(|line| line.form == Form::Text).collect();
    let start = titles.pop().map_or(0, |heading| heading.number);
    for title in titles.iter().take(20) {
        if Heading::parse(title.number, title.text()).is_ok_and(|it| it.copies.is_some()) {
            return Err(lacks_drawing(title));
        }
        warnings.push(title.as_title());
    }
    let (mut found, mut cells) = (Vec::new(), 0);
    let mut lines = lines.iter().skip_while(|line| line.number < start).peekable();
    while let Some(piece) = next_piece(&mut lines, grid)? {
        cells += piece.shape.area();
        at_most(MAX_CELLS, "cells in the pieces", cells)?;
        found.push(piece);
    }
    Ok(named(found))
}

/// The letter and how often it occurs, if the line holds nothing else but dots.
fn only_letter(line: &Line) -> Option<(char, usize)> {
    let mut symbols = line.symbols().filter(|c| !['.', '…'].contains(c));
    let letter = symbols.next().filter(char::is_ascii_alphanumeric)?;
    symbols
        .try_fold((letter, 1), |(_, count), next| (next == letter).then_some((letter, count + 1)))
}

/// A line of one letter is a row, except next to rows of `#`, where it is a name.
fn find_lettered_rows(lines: &mut [Line]) -> Result<(), TilingError> {
    let has_hashes =
        |line: &Line| line.form == Form::Row && line.raw.contains(['#', '▲', '▼', '△', '▽']);
    let is_mixed = lines.iter().any(has_hashes);
    let mut blocks =
        lines.split_mut(|line| line.form == Form::Blank).filter(|b| !b.is_empty()).peekable();
    while let Some(block) = blocks.next() {
        // Among drawings of #, a blank line may also stand between a name and its drawing.
        let heads_next = blocks.peek().is_some_and(|next| next[0].form == Form::Row);
        let is_apart = |line: &Line| heads_next || only_letter(line).is_some_and(|(_, n)| n < 3);
        if block.iter().any(has_hashes) || (is_mixed && matches!(block, [line] if is_apart(line))) {
            continue;
        }
        let name_lines = usize::from(starts_with_name(block)?);
        for line in block[name_lines..].iter_mut().filter(|line| only_letter(line).is_some()) {
            line.form = Form::Row;
        }
    }
    Ok(())
}

/// Whether the first line is a name, though it could be a row.
fn starts_with_name(block: &[Line]) -> Result<bool, TilingError> {
    let [first, second, ..] = block else { return Ok(false) };
    let (Some((name, _)), Some((letter, width))) =
        (only_letter(first), block[1..].iter().find_map(only_letter))
    else {
        return Ok(false);
    };
    let is_lone = first.text().len() == 1;
    if name != letter || (is_lone && block[1..].iter().any(|line| line.raw.contains('.'))) {
        return Ok(!first.raw.contains('.'));
    }
    // Spaces or delimiters before or after a letter give it a place in a row.
    if first.raw.len() == 1 && width > 1 && second.raw.starts_with(letter) {
        let cause = format!(
            "is {name} a name or a row? Write \"{name}:\" for a name, or \"{name}.\" for a row"
        );
        return Err(first.error(cause));
    }
    Ok(false)
}

struct Found<'t> {
    heading: Option<Heading>,
    letter: Option<&'t str>,
    shape: Shape,
}

fn lacks_drawing(heading: &Line) -> TilingError {
    heading.error(format!("no drawing of # and . follows {}", quoted(heading.text())))
}

/// A heading if there is one, then rows with a `+` between their layers.
fn next_piece<'t>(
    lines: &mut Peekable<impl Iterator<Item = &'t Line>>,
    grid: Grid,
) -> Result<Option<Found<'t>>, TilingError> {
    let mut next = |form| lines.next_if(|line| line.form == form);
    while next(Form::Blank).is_some() {}
    let heading = next(Form::Text);
    while next(Form::Blank).is_some() {}
    let Some(first) = next(Form::Row) else {
        return match (next(Form::NextLayer), heading) {
            (Some(plus), _) => Err(plus.error(LOOSE_PLUS)),
            (None, Some(heading)) => Err(lacks_drawing(heading)),
            (None, None) => Ok(None),
        };
    };
    let (mut drawing, mut row) = (Drawing::new(grid), Some(first));
    while let Some(line) = row {
        drawing.push(line, false)?;
        row = next(Form::Row);
        if let Some(plus) = row.is_none().then(|| next(Form::NextLayer)).flatten() {
            drawing.end_layer();
            row = Some(next(Form::Row).ok_or_else(|| plus.error(LOOSE_PLUS))?);
        }
    }
    let (shape, letter) = drawing.finish_uniform()?;
    // A row in two marks must not pass for the name of this piece, or of the next.
    let could_be_a_row = |line: &&Line| {
        let symbols: HashSet<_> = line.symbols().collect();
        let is_like = letter.is_some_and(|it| symbols.len() == 1 || line.raw.contains(it))
            || symbols.contains(&'0') && symbols.contains(&'1');
        is_like
            && symbols.len() <= 2
            && !symbols.contains(&':')
            && line.symbols().count() == first.symbols().count().max(2)
    };
    let below = lines.peek().copied().filter(|line| line.form == Form::Text);
    if let Some(line) = heading.into_iter().chain(below).find(could_be_a_row) {
        let text = quoted(line.text());
        return Err(line.error(format!(
            "is {text} a name or a row? End a name with a colon, or draw with # and ."
        )));
    }
    let heading = heading.map(|line| Heading::parse(line.number, line.text())).transpose()?;
    Ok(Some(Found { heading, letter, shape }))
}

/// A piece is named by its heading, by a letter that no other is drawn with, or else in turn.
fn named(pieces: Vec<Found<'_>>) -> Vec<Piece> {
    let mut users = HashMap::<&str, usize>::new();
    pieces
        .iter()
        .filter_map(|found| found.letter)
        .for_each(|it| *users.entry(it).or_default() += 1);
    let name = |found: &Found<'_>| -> Option<String> {
        let given = found.heading.as_ref().map(|h| h.name.as_str()).filter(|name| !name.is_empty());
        given.or(found.letter.filter(|letter| users[letter] == 1)).map(Into::into)
    };
    let taken: HashSet<_> = pieces.iter().filter_map(name).collect();
    let mut unused = (0..).map(default_name).filter(|name| !taken.contains(name));
    let pieces = pieces.into_iter().map(|found| {
        let name = name(&found).or_else(|| unused.next()).unwrap_or_default();
        let copies = found.heading.and_then(|heading| heading.copies);
        Piece::new(name, found.shape).with_copies(copies.unwrap_or(Multiplicity::ONCE))
    });
    pieces.collect()
}
