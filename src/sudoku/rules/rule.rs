//! The rules beyond rows, columns and the usual boxes, each of which is one word of text.

use super::{Cage, Layout};
use crate::sudoku::{Size, SudokuError};
use itertools::Itertools;
use std::fmt;
use std::str::FromStr;

/// One rule of a variant. A cell is a row and a column, counted from 1.
///
/// Each is written as one word, which follows the cells of a puzzle that carries it.
///
/// ```
/// use excover::sudoku::Rule;
///
/// assert_eq!("thermo=r1c1+r2c2".parse::<Rule>()?, Rule::Thermometer(vec![(1, 1), (2, 2)]));
/// assert_eq!(Rule::AntiKnight.to_string(), "anti-knight");
/// # Ok::<(), excover::sudoku::SudokuError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rule {
    /// `boxes=3x2`: the rows and columns of a box. One row makes a Latin square.
    Boxes(usize, usize),
    /// `grids=r1c1+r7c7`, or `samurai`: the top left cells of [overlapping](Size::overlapping) grids.
    Grids(Vec<(usize, usize)>),
    /// `jigsaw=AAABCABBCCDBCDDD`: irregular regions take the place of the boxes.
    Jigsaw(Layout),
    /// `diagonal`: each long diagonal holds every digit.
    Diagonal,
    /// `windows`: each window of a Hyper Sudoku holds every digit. Windows are as large as boxes,
    /// which must be square, and stand one cell from each other and from the edge, so 9x9 has four.
    Windows,
    /// `region=r1c1+r4c4`: these cells hold different digits.
    Region(Vec<(usize, usize)>),
    /// `anti-knight`: cells that are a knight's move apart hold different digits.
    AntiKnight,
    /// `anti-king`: cells that touch, even at a corner, hold different digits.
    AntiKing,
    /// `non-consecutive`: the digits of cells that share an edge do not differ by one.
    NonConsecutive,
    /// `thermo=r1c1+r1c2`: the digits rise along these cells, from the bulb to the tip.
    Thermometer(Vec<(usize, usize)>),
    /// `3=r1c1+r1c2`: these cells hold different digits with this sum.
    Cage(Cage),
}

impl Rule {
    /// The five grids of a Samurai Sudoku.
    pub fn samurai() -> Self {
        Self::Grids(Size::SAMURAI.corners().collect())
    }

    /// Whether it only tells the [`Size`].
    pub(in crate::sudoku) fn is_shape(&self) -> bool {
        matches!(self, Self::Boxes(..) | Self::Grids(_))
    }

    /// Whether exchanging two digits can break it.
    pub(in crate::sudoku) fn needs_values(&self) -> bool {
        matches!(self, Self::Cage(_) | Self::NonConsecutive | Self::Thermometer(_))
    }

    pub(in crate::sudoku) fn cage(&self) -> Option<&Cage> {
        if let Self::Cage(cage) = self { Some(cage) } else { None }
    }

    /// The rules that say how `size` differs from what its number of cells suggests.
    pub(in crate::sudoku) fn of_size(size: Size) -> impl Iterator<Item = Self> {
        let is_told = !size.has_usual_boxes()
            || !size.has_boxes()
            || size.is_overlapping() && size.side() != 9;
        let boxes = is_told.then(|| Self::Boxes(size.box_height(), size.box_width()));
        boxes
            .into_iter()
            .chain(size.is_overlapping().then(|| Self::Grids(size.corners().collect())))
    }

    /// `size`, with any boxes and overlapping grids that `rules` call for.
    pub(in crate::sudoku) fn reshape(mut size: Size, rules: &[Self]) -> Result<Size, SudokuError> {
        let mut corners = size.is_overlapping().then(|| size.corners().collect::<Vec<_>>());
        for (index, rule) in rules.iter().enumerate() {
            let side = match rule {
                Self::Boxes(rows, columns) => Size::with_boxes(*rows, *columns)?.side(),
                Self::Jigsaw(layout) => layout.size().side(),
                Self::Grids(_) => size.side(),
                _ => continue,
            };
            let is_rival = |other: &&Self| {
                std::mem::discriminant(*other) == std::mem::discriminant(rule) && *other != rule
            };
            if let Some(rival) = rules[..index].iter().find(is_rival) {
                return Err(SudokuError::invalid(format!("{rule} contradicts {rival}")));
            }
            match rule {
                _ if side != size.side() => {
                    return Err(SudokuError::invalid(format!("{rule} does not fit a {size} grid")));
                }
                Self::Boxes(rows, columns) => size = Size::with_boxes(*rows, *columns)?,
                Self::Grids(grids) => corners = Some(grids.clone()),
                _ => {}
            }
        }
        corners.map_or(Ok(size), |corners| size.overlapping(corners))
    }

    /// The rule that a word of letters names.
    pub(in crate::sudoku) fn named(word: &str) -> Option<Self> {
        Some(match word.replace(['-', '_'], "").to_ascii_lowercase().as_str() {
            "diagonal" => Self::Diagonal,
            "windows" | "hyper" | "windoku" => Self::Windows,
            "antiknight" => Self::AntiKnight,
            "antiking" => Self::AntiKing,
            "nonconsecutive" => Self::NonConsecutive,
            "samurai" => Self::samurai(),
            _ => return None,
        })
    }
}

/// The row and column of `r2c3`.
pub fn parse_cell(word: &str) -> Option<(usize, usize)> {
    let (row, column) = word.strip_prefix(['r', 'R'])?.split_once(['c', 'C'])?;
    Some((row.parse().ok()?, column.parse().ok()?))
}

/// Cells as in `r1c1+r1c2`.
pub fn joined(cells: &[(usize, usize)]) -> String {
    cells.iter().map(|(row, column)| format!("r{row}c{column}")).join("+")
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Boxes(rows, columns) => write!(f, "boxes={rows}x{columns}"),
            Self::Grids(_) if *self == Self::samurai() => f.write_str("samurai"),
            Self::Grids(corners) => write!(f, "grids={}", joined(corners)),
            Self::Jigsaw(layout) => write!(f, "jigsaw={layout}"),
            Self::Diagonal => f.write_str("diagonal"),
            Self::Windows => f.write_str("windows"),
            Self::Region(cells) => write!(f, "region={}", joined(cells)),
            Self::AntiKnight => f.write_str("anti-knight"),
            Self::AntiKing => f.write_str("anti-king"),
            Self::NonConsecutive => f.write_str("non-consecutive"),
            Self::Thermometer(cells) => write!(f, "thermo={}", joined(cells)),
            Self::Cage(cage) => cage.fmt(f),
        }
    }
}

impl FromStr for Rule {
    type Err = SudokuError;

    fn from_str(word: &str) -> Result<Self, SudokuError> {
        let unknown = || {
            SudokuError::invalid(format!(
                "\"{word:.40}\" is no rule; rules look like diagonal, anti-knight, boxes=3x2, \
                 thermo=r1c1+r1c2 or 3=r1c1+r1c2"
            ))
        };
        let Some((name, value)) = word.split_once('=') else {
            return Self::named(word).ok_or_else(unknown);
        };
        let cells = |text: &str| text.split(['+', '<']).map(parse_cell).collect::<Option<Vec<_>>>();
        let cage = |sum: &str, text| Some(Self::Cage(Cage::new(sum.parse().ok()?, cells(text)?)));
        let rule = match name.to_ascii_lowercase().as_str() {
            "jigsaw" => Some(Self::Jigsaw(value.parse()?)),
            "boxes" => value.split_once(['x', 'X']).and_then(|(rows, columns)| {
                Some(Self::Boxes(rows.parse().ok()?, columns.parse().ok()?))
            }),
            "thermo" | "thermometer" => cells(value).map(Self::Thermometer),
            _ if word.contains('<') => None,
            "region" => cells(value).map(Self::Region),
            "grids" => cells(value).map(|mut corners| {
                corners.sort_unstable();
                Self::Grids(corners)
            }),
            _ => cage(name, value).or_else(|| cage(value, name)),
        };
        rule.ok_or_else(unknown)
    }
}
