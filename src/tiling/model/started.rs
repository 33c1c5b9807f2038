//! Finds the pieces that the letters on a board stand for, and checks them.

use super::board::{Board, position};
use super::encoding::placed;
use super::item::Choice;
use super::layout::{Layout, PlacedPiece, Start};
use super::placements::Placements;
use crate::tiling::error::TilingError;
use crate::tiling::geometry::grid::{Cell, signed};
use crate::tiling::geometry::shape::Shape;
use crate::tiling::picture::letters::{Letter, LetterSet};
use crate::tiling::pieces::kinds::Kinds;
use crate::tiling::settings::Settings;
use crate::{Builder, Solver, Uniqueness};
use std::collections::{BTreeMap, BTreeSet};

/// Touching copies under one letter must come apart within this many nodes.
const SPLIT_NODES: u64 = 100_000;

pub(crate) fn resolve(
    board: &Board,
    kinds: &Kinds,
    settings: &Settings,
) -> Result<Start, TilingError> {
    let mut start = Start { open: board.open.clone(), ..Start::default() };
    let mut by_letter = BTreeMap::<Letter, Vec<Cell>>::new();
    for (&cell, mark) in &board.marks {
        match Letter::parse(mark).filter(|_| !board.open.contains(&cell)) {
            Some(letter) => by_letter.entry(letter).or_default().push(cell),
            None => _ = start.labels.insert(cell, mark.clone()),
        }
    }
    let reader = Reader { board, kinds, settings, has_labels: !start.labels.is_empty() };
    for (&letter, cells) in &by_letter {
        let name = letter.as_str();
        if reader.is_label(name, cells) {
            start.labels.insert(cells[0], name.into());
        } else if !reader.is_blank(name, cells) {
            let pieces = reader.pieces_under(name, cells)?.into_iter();
            start.pieces.extend(pieces.map(|piece| PlacedPiece { letter: Some(letter), ..piece }));
        }
    }
    for (name, cells) in &board.placed {
        let piece = reader.piece(name, cells).filter(|_| !kinds.named(name).is_empty());
        start.pieces.push(piece.ok_or_else(|| reader.wrong_shape(name, cells))?);
    }
    reader.check_room_and_copies(&start)?;
    Ok(start)
}

struct Reader<'r> {
    board: &'r Board,
    kinds: &'r Kinds,
    settings: &'r Settings,
    has_labels: bool,
}

impl Reader<'_> {
    /// A lone character among labels is one too, as the first nine days of a calendar are.
    fn is_label(&self, letter: &str, cells: &[Cell]) -> bool {
        let is_number = || letter.parse::<u8>().is_ok() && self.piece(letter, cells).is_none();
        cells.len() == 1 && self.kinds.named(letter).is_empty() && (self.has_labels || is_number())
    }

    /// Whether the letter is drawn in place of `#`.
    fn is_blank(&self, letter: &str, cells: &[Cell]) -> bool {
        let (named, area) = (self.kinds.named(letter), self.board.shape.area());
        if cells.len() == area {
            // The picture of a single piece has its name, or else the first letter that is no name.
            let names = self.kinds.list.iter().map(|kind| kind.letters);
            let first = names.fold(LetterSet::default(), LetterSet::union).first_missing(0);
            let is_picture = !named.is_empty() || first == Letter::parse(letter);
            return !is_picture || self.piece(letter, cells).is_none();
        }
        if !letter.eq_ignore_ascii_case("x") || self.board.marks.len() < area {
            return false;
        }
        if named.is_empty() {
            // Where pieces are lettered in turn, X follows W.
            return !self.board.marks.values().any(|mark| mark.eq_ignore_ascii_case("w"));
        }
        let most = |&kind: &usize| {
            let kind = &self.kinds.list[kind];
            kind.copies.max().saturating_mul(kind.area)
        };
        named.iter().all(|kind| cells.len() > most(kind))
    }

    /// The piece with the shape of these cells, which must have this name if any piece has.
    fn piece(&self, name: &str, cells: &[Cell]) -> Option<PlacedPiece> {
        self.kinds.list.iter().find(|kind| kind.area == cells.len())?;
        let (kind, named) = (self.kinds.find(&self.shape_of(cells))?, self.kinds.named(name));
        (named.is_empty() || named.contains(&kind)).then(|| PlacedPiece {
            name: self.kinds.list[kind].name.clone(),
            kind,
            letter: None,
            cells: cells.to_vec(),
        })
    }

    fn shape_of(&self, cells: &[Cell]) -> Shape {
        Shape::at_origin(self.board.shape.grid, cells.iter().copied().map(signed))
    }

    /// The cells are one piece, or each connected part is one, or several copies that touch.
    fn pieces_under(&self, letter: &str, cells: &[Cell]) -> Result<Vec<PlacedPiece>, TilingError> {
        if let Some(piece) = self.piece(letter, cells) {
            return Ok(vec![piece]);
        }
        let (mut pieces, mut left) = (Vec::new(), BTreeSet::from_iter(cells.iter().copied()));
        while let Some(first) = left.pop_first() {
            self.settings.check()?;
            let (mut part, mut next) = (vec![first], 0);
            while let Some(&cell) = part.get(next) {
                part.extend(self.board.shape.grid.neighbours(cell).filter(|c| left.remove(c)));
                next += 1;
            }
            part.sort_unstable();
            match self.piece(letter, &part) {
                Some(piece) => pieces.push(piece),
                None => pieces.extend(self.split(letter, &part)?),
            }
        }
        Ok(pieces)
    }

    /// The only way to cut cells into copies of the piece with this name.
    fn split(&self, name: &str, cells: &[Cell]) -> Result<Vec<PlacedPiece>, TilingError> {
        let Some(&kind) = self.kinds.named(name).first() else {
            return Err(self.wrong_shape(name, cells));
        };
        let part = Layout::new(&self.shape_of(cells), Start::default(), &[]);
        let shape = [&self.kinds.shapes[kind]].into_iter();
        let placements = Placements::new(&part, shape, &self.kinds.motions, self.settings)?;
        let mut builder = Builder::new();
        builder.primary(0..cells.len());
        for id in placements.ids() {
            builder.option(Choice(Some(id)), placements.cells(id).iter().map(|&it| it as usize));
        }
        let problem = builder.build().map_err(crate::Error::from)?;
        // Sliding keeps the reading order, so the part's nth cell is the nth of `cells`.
        let on_board = |cell| Some(cells[part.shape.cells.binary_search(&cell).ok()?]);
        let piece = |id| {
            let cells = part.cells_of(placements.cells(id)).into_iter().filter_map(on_board);
            self.piece(name, &cells.collect::<Vec<_>>())
        };
        match Solver::new(&problem).max_nodes(SPLIT_NODES).uniqueness() {
            Ok(Uniqueness::One(only)) => Ok(placed(&only).into_iter().filter_map(piece).collect()),
            Ok(Uniqueness::None) => Err(self.wrong_shape(name, cells)),
            _ => Err(self.misplaced(
                name,
                cells[0],
                "touches other copies, and it is not clear where each ends: give each a letter of its own",
            )),
        }
    }

    fn wrong_shape(&self, name: &str, cells: &[Cell]) -> TilingError {
        let Some(&kind) = self.kinds.named(name).first() else {
            let place = position(&self.board.shape, cells[0]);
            let cause = format!(
                "the {name} at {place} names no piece, and its cells have the shape of none: draw a free cell as #"
            );
            return TilingError::Misplaced { piece: name.into(), cause };
        };
        let (own, drawn) = (&self.kinds.shapes[kind], self.shape_of(cells));
        let all = own.grid.motions(self.board.shape.is_flat());
        let fault = if own.area() != drawn.area() {
            format!("covers {} of the board's cells, but has {}", drawn.area(), own.area())
        } else if own.canonical(&all) != drawn.canonical(&all) {
            "has the wrong shape".into()
        } else if self.kinds.motions.len() == 1 {
            "is turned, but must stay as drawn".into()
        } else {
            "is mirrored, which the rules forbid".into()
        };
        self.misplaced(name, cells[0], &fault)
    }

    fn misplaced(&self, name: &str, cell: Cell, fault: &str) -> TilingError {
        let cause = format!("piece {name} at {} {fault}", position(&self.board.shape, cell));
        TilingError::Misplaced { piece: name.into(), cause }
    }

    fn check_room_and_copies(&self, start: &Start) -> Result<(), TilingError> {
        let (mut taken, mut used) = (start.open.clone(), vec![0; self.kinds.list.len()]);
        for piece in &start.pieces {
            if let Some(&cell) = piece.cells.iter().find(|&&cell| !taken.insert(cell)) {
                return Err(self.misplaced(&piece.name, cell, "lies on a cell that is not free"));
            }
            used[piece.kind] += 1;
            let most = self.kinds.list[piece.kind].copies.max();
            if used[piece.kind] > most {
                let fault = format!("is one too many: the puzzle has {most} of that shape");
                return Err(self.misplaced(&piece.name, piece.cells[0], &fault));
            }
        }
        Ok(())
    }
}
