//! Sorts the pieces of a puzzle by shape.

use super::piece::Piece;
use super::rules::Rules;
use crate::Multiplicity;
use crate::tiling::error::{TilingError, at_most};
use crate::tiling::geometry::motion::Motion;
use crate::tiling::geometry::shape::{MAX_CELLS, Shape};
use crate::tiling::model::item::Label;
use crate::tiling::picture::letters::LetterSet;
use crate::tiling::settings::Settings;
use indexmap::IndexSet;
use std::collections::{HashMap, HashSet};
use std::sync::Arc;

/// All the pieces that the rules turn into each other.
pub(crate) struct Kind {
    /// That of its first piece.
    pub name: Arc<str>,
    pub label: Arc<Label>,
    pub area: usize,
    pub copies: Multiplicity,
    /// The names of its pieces that are one letter.
    pub letters: LetterSet,
}

pub(crate) struct Kinds {
    pub list: Vec<Kind>,
    /// The canonical shape of each.
    pub shapes: IndexSet<Shape>,
    /// What a piece may do.
    pub motions: Vec<Motion>,
    by_name: HashMap<String, Vec<usize>>,
}

impl Kinds {
    pub fn new(
        board: &Shape,
        pieces: &[Piece],
        rules: Rules,
        settings: &Settings,
    ) -> Result<Self, TilingError> {
        let cells = pieces.iter().map(|piece| piece.shape().area()).sum();
        at_most(MAX_CELLS, "cells in the pieces", cells)?;
        let (list, shapes, by_name) = Default::default();
        let mut kinds = Self { list, shapes, motions: rules.motions(board), by_name };
        let mut words = HashSet::new();
        for piece in pieces {
            settings.check()?;
            check(piece, board)?;
            let shape = piece.shape();
            let shape = if rules.rotate {
                shape.canonical(&kinds.motions)
            } else {
                shape.as_given_on(board)
            };
            let (index, is_new) = kinds.shapes.insert_full(shape);
            if is_new {
                let name: Arc<str> = piece.name().into();
                let word = new_word(&name, index, &mut words);
                let label = Label { word, name: name.clone() }.into();
                let (area, letters) = (piece.shape().area(), LetterSet::default());
                kinds.list.push(Kind { name, label, area, copies: 0.into(), letters });
            }
            let kind = &mut kinds.list[index];
            let (old, new) = (kind.copies, piece.copies());
            kind.copies =
                (old.min().saturating_add(new.min())..=old.max().saturating_add(new.max())).into();
            kind.letters.insert_name(piece.name());
            kinds.by_name.entry(piece.name().into()).or_default().push(index);
        }
        Ok(kinds)
    }

    /// The kind whose pieces can take this shape.
    pub fn find(&self, shape: &Shape) -> Option<usize> {
        self.shapes.get_index_of(&shape.canonical(&self.motions))
    }

    /// The kinds of the pieces with this name.
    pub fn named(&self, name: &str) -> &[usize] {
        self.by_name.get(name).map_or(&[], Vec::as_slice)
    }

    /// The kind into which a motion turns each kind, if the puzzle has it.
    pub fn images(&self, motion: Motion) -> Vec<Option<usize>> {
        if self.motions.contains(&motion) {
            return (0..self.list.len()).map(Some).collect();
        }
        self.shapes.iter().map(|shape| self.find(&shape.moved(motion))).collect()
    }
}

fn check(piece: &Piece, board: &Shape) -> Result<(), TilingError> {
    let (name, copies, grid) = (piece.name(), piece.copies(), piece.shape().grid);
    if copies.min() > copies.max() {
        return Err(TilingError::Copies { text: format!("{}..{}", copies.min(), copies.max()) });
    }
    if grid != board.grid {
        let cause =
            format!("piece {name} is on the {grid} grid, but the board on the {} grid", board.grid);
        return Err(TilingError::Grid { cause });
    }
    Ok(())
}

fn new_word(name: &str, index: usize, taken: &mut HashSet<String>) -> String {
    let word: String = name.chars().map(|c| if c.is_alphanumeric() { c } else { '_' }).collect();
    let free = !word.is_empty() && taken.insert(word.clone());
    if free { word } else { format!("{word}.{index}") }
}
