//! Reads shapes that a program has printed: lists of coordinates, and arrays of zeros and ones.

use super::heading::Heading;
use super::{Warnings, board};
use crate::format::lists::Tree;
use crate::format::numbers::value;
use crate::tiling::error::TilingError;
use crate::tiling::geometry::grid::Grid;
use crate::tiling::geometry::shape::Shape;
use crate::tiling::pieces::piece::{Piece, default_name};

type Elements = [(Option<String>, Tree)];

/// The value in a text, if it starts like a list or a dictionary.
pub(super) fn parse(text: &str) -> Result<Option<Tree>, TilingError> {
    Tree::parse(text).transpose().map_err(|error| TilingError::Grid { cause: error.to_string() })
}

/// One shape, a list of them, or a dictionary whose keys are headings.
pub(super) fn pieces(tree: &Tree, grid: Grid) -> Result<Vec<Piece>, TilingError> {
    let is_one = |(key, element): &(Option<String>, Tree)| match element {
        Tree::Text(row) => key.is_none() && !row.contains('\n'),
        _ => {
            key.is_none()
                && depth(element) < 2
                && !matches!(element, Tree::List { elements, .. } if has_text(elements))
        }
    };
    let (line, elements) = match tree {
        Tree::List { line, elements, .. } if !elements.iter().all(is_one) => (*line, elements),
        _ => return Ok(vec![Piece::new(default_name(0), shape(tree, grid, 1)?)]),
    };
    let piece = |(index, (key, element)): (usize, &(Option<String>, Tree))| {
        let heading = Heading::parse(line, &key.clone().unwrap_or_else(|| default_name(index)))?;
        Ok(Piece::new(heading.name, shape(element, grid, line)?)
            .with_copies(heading.copies.unwrap_or(1.into())))
    };
    elements.iter().enumerate().map(piece).collect()
}

/// `line` is that of the list around it.
pub(super) fn shape(tree: &Tree, grid: Grid, line: usize) -> Result<Shape, TilingError> {
    let drawn = |text: &str| board::uniform(text, grid, &mut Warnings::new());
    let refusal = |line, cause: &str| Err(TilingError::Syntax { line, cause: cause.into() });
    let expected = "expected a shape: a list of (row, column) or (layer, row, column), or rows of zeros and ones of one length";
    let (close, line, elements) = match tree {
        Tree::Text(drawing) => return drawn(drawing),
        Tree::List { close, line, elements } if elements.iter().all(|it| it.0.is_none()) => {
            (*close, *line, elements)
        }
        _ => return refusal(line, expected),
    };
    let row = |(_, row): &(_, Tree)| {
        if let Tree::Text(row) = row { Some(format!("{row}\n")) } else { None }
    };
    if let Some(drawing) = elements.iter().map(row).collect::<Option<String>>() {
        return drawn(&drawing);
    }
    let array = ones(tree).filter(|_| close != '}').map(|cells| Shape::on(grid, cells));
    let has_tuples =
        close != ')' && elements.iter().all(|it| matches!(it.1, Tree::List { close: ')', .. }));
    match (coordinates(elements).map(|cells| Shape::on(grid, cells)), array) {
        (Some(Ok(listed)), Some(Ok(array))) => {
            match (listed.is_connected(), array.is_connected()) {
                (false, true) => Ok(array),
                (true, false) => Ok(listed),
                // Coordinates mostly start at the origin, and arrays seldom have an empty row.
                _ if has_tuples || listed == array || array.size()[1] < elements.len() => {
                    Ok(listed)
                }
                _ => refusal(
                    line,
                    "these could be coordinates or rows of zeros and ones; write coordinates as (0, 1), or rows with true and false",
                ),
            }
        }
        (Some(Ok(shape)), _) | (_, Some(Ok(shape))) => Ok(shape),
        (Some(Err(error)), _) | (_, Some(Err(error))) => refusal(line, &error.to_string()),
        (None, None) => refusal(line, &format!("{expected}, with no cell twice")),
    }
}

fn depth(tree: &Tree) -> usize {
    match tree {
        Tree::List { elements, .. } => 1 + elements.first().map_or(0, |first| depth(&first.1)),
        _ => 0,
    }
}

fn has_text(elements: &Elements) -> bool {
    elements.iter().any(|element| matches!(element.1, Tree::Text(_)))
}

/// Different cells, all with two coordinates or all with three, moved to where none is negative.
fn coordinates(elements: &Elements) -> Option<Vec<[usize; 3]>> {
    // The offset is even, so that triangles keep their direction.
    let number = |(_, tree): &(_, Tree)| match tree {
        Tree::Word(word) => usize::try_from(word.parse::<i32>().ok()?.checked_add(1 << 30)?).ok(),
        _ => None,
    };
    let cell = |(_, tree): &(_, Tree)| match tree {
        Tree::List { close: ')' | ']', elements, .. } => elements.iter().map(number).collect(),
        _ => None,
    };
    let lists: Vec<Vec<_>> = elements.iter().map(cell).collect::<Option<_>>()?;
    let cell = |list: &Vec<_>| match (lists[0].len(), &list[..]) {
        (2, &[row, column]) => Some([0, row, column]),
        (3, &[layer, row, column]) => Some([layer, row, column]),
        _ => None,
    };
    let mut cells: Vec<_> = lists.iter().map(cell).collect::<Option<_>>()?;
    cells.sort_unstable();
    cells.is_sorted_by(|one, next| one < next).then_some(cells)
}

/// The places of the ones in an array of two or three dimensions.
fn ones(array: &Tree) -> Option<Vec<[usize; 3]>> {
    fn list(tree: &Tree) -> Option<Vec<&Tree>> {
        let Tree::List { close: ')' | ']', elements, .. } = tree else { return None };
        Some(elements.iter().map(|element| &element.1).collect())
    }
    let layers = if depth(array) == 3 { list(array)? } else { vec![array] };
    let (mut cells, mut width) = (Vec::new(), None);
    for (layer, rows) in layers.into_iter().enumerate() {
        for (row, places) in list(rows)?.into_iter().enumerate() {
            let places = list(places).filter(|it| *width.get_or_insert(it.len()) == it.len())?;
            for (column, place) in places.into_iter().enumerate() {
                let Tree::Word(word) = place else { return None };
                cells.extend(value(word)?.then_some([layer, row, column]));
            }
        }
    }
    Some(cells)
}
