//! Gives the pieces of a picture letters and colours that tell them apart.

use super::letters::{Letter, LetterSet};
use super::text::Color;
use super::tiled::Tiling;
use crate::tiling::geometry::cell_map::CellMap;
use crate::tiling::model::layout::PlacedPiece;

#[rustfmt::skip]
const PALETTE: [[u8; 3]; 12] = [
    [5, 2, 2], [2, 4, 5], [5, 4, 1], [2, 4, 2], [4, 2, 4], [5, 3, 1],
    [1, 3, 3], [5, 3, 4], [2, 2, 5], [4, 4, 2], [4, 3, 2], [3, 5, 4],
];

impl Tiling {
    /// No piece gets a letter that names another, since the picture would then read as that piece.
    pub(super) fn marks(&self, owners: &CellMap<usize>) -> Vec<Letter> {
        let pieces = self.pieces();
        let mut used = LetterSet::default();
        pieces.iter().filter_map(|piece| piece.letter).for_each(|letter| _ = used.insert(letter));
        let mut seen = used;
        let own = |piece: &PlacedPiece| {
            piece.letter.or_else(|| Letter::parse(&piece.name).filter(|&name| seen.insert(name)))
        };
        if let Some(letters) = pieces.iter().map(own).collect() {
            return letters;
        }
        let mut letters: Vec<_> = pieces.iter().map(|piece| piece.letter).collect();
        for (index, piece) in pieces.iter().enumerate().filter(|(_, piece)| piece.letter.is_none())
        {
            let foreign = self.board.foreign_letters[piece.kind];
            let letter = foreign.union(used).first_missing(0).or_else(|| {
                let mut near = LetterSet::default();
                let touching = self.neighbours(piece, owners).filter_map(|other| letters[other]);
                touching.for_each(|letter| _ = near.insert(letter));
                foreign.union(near).first_missing(index).or(near.first_missing(index))
            });
            used.insert(*letters[index].insert(letter.unwrap_or(Letter::nth(index))));
        }
        letters.into_iter().flatten().collect()
    }

    /// A colour for each piece: that of its kind, or the next that no neighbour has.
    pub(super) fn shades(&self, owners: &CellMap<usize>) -> Vec<Color> {
        let mut marks: Vec<usize> = Vec::with_capacity(self.pieces().len());
        for piece in self.pieces() {
            let taken = self.neighbours(piece, owners).filter_map(|other| marks.get(other));
            let taken = taken.fold(0u16, |set, mark| set | 1 << mark);
            let mut choices = (piece.kind..).map(|mark| mark % PALETTE.len()).take(PALETTE.len());
            marks.push(choices.find(|mark| taken >> mark & 1 == 0).unwrap_or(0));
        }
        marks.into_iter().map(|mark| Color(PALETTE[mark])).collect()
    }

    fn neighbours(
        &self,
        piece: &PlacedPiece,
        owners: &CellMap<usize>,
    ) -> impl Iterator<Item = usize> {
        let around = piece.cells.iter().flat_map(|&cell| self.shape().grid.neighbours(cell));
        around.filter_map(|cell| owners.get(cell))
    }
}
