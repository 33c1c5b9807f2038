//! The techniques beyond singles. Each only eliminates candidates.

use super::Difficulty::{self, Hard, Medium};
use super::board::Board;
use crate::sudoku::Size;
use crate::sudoku::digits::{self, Digits};

type Technique = fn(&mut Board<'_>);

/// Easiest first.
pub const ALL: [(Difficulty, Technique); 8] = [
    (Medium, locked_candidates),
    (Medium, naked_subsets::<2>),
    (Medium, hidden_subsets::<2>),
    (Hard, naked_subsets::<3>),
    (Hard, hidden_subsets::<3>),
    (Hard, fish::<2>),
    (Hard, fish::<3>),
    (Hard, xy_wings),
];

/// If a digit's places in one house all lie in a second, it leaves the rest of the second.
fn locked_candidates(board: &mut Board) {
    let rules = board.rules;
    for (index, house) in rules.houses().iter().enumerate() {
        let open = house.cells.iter().fold(0, |open, &cell| open | board.candidates[cell]);
        for digit in digits::each(open) {
            let places = board.places(&house.cells, digit);
            let cells = || positions(places).map(|at| house.cells[at]);
            let Some(first) = cells().next() else { continue };
            for other in rules.houses_of(first) {
                if *other != index && cells().all(|cell| rules.houses_of(cell).contains(other)) {
                    for &cell in &rules.houses()[*other].cells {
                        if !rules.houses_of(cell).contains(&index) {
                            board.eliminate(cell, digits::only(digit));
                        }
                    }
                }
            }
        }
    }
}

/// If N cells of a house have only N digits between them, those leave its other cells.
fn naked_subsets<const N: u32>(board: &mut Board) {
    let size = board.rules.size();
    for house in board.rules.houses() {
        let sets = table(size, |at| board.candidates[house.cells[at]]);
        subsets(&sets, N, &mut |places, digits| {
            for at in positions(digits::all(size) & !places) {
                board.eliminate(house.cells[at], digits);
            }
        });
    }
}

/// If N digits have only N cells of a house between them, other digits leave those cells.
fn hidden_subsets<const N: u32>(board: &mut Board) {
    for house in board.rules.houses() {
        let sets = table(board.rules.size(), |at| board.places(&house.cells, at as u8 + 1));
        subsets(&sets, N, &mut |digits, places| {
            for at in positions(places) {
                board.eliminate(house.cells[at], !digits);
            }
        });
    }
}

/// If in N rows a digit has only N columns, it leaves the rest of those columns, and likewise with
/// rows and columns exchanged. This is the X-wing for 2 and the swordfish for 3.
fn fish<const N: u32>(board: &mut Board) {
    let size = board.rules.size();
    for lines in board.rules.houses().chunks(size.side()).take(2) {
        for digit in digits::each(digits::all(size)) {
            let sets = table(size, |line| board.places(&lines[line].cells, digit));
            subsets(&sets, N, &mut |base, cover| {
                for line in positions(digits::all(size) & !base) {
                    for at in positions(cover) {
                        board.eliminate(lines[line].cells[at], digits::only(digit));
                    }
                }
            });
        }
    }
}

/// If a cell `xy` sees cells `xz` and `yz`, then `z` leaves every cell that sees both of those.
fn xy_wings(board: &mut Board) {
    let marks = board.candidates.clone();
    let pairs: Vec<_> = (0..marks.len()).filter(|&cell| marks[cell].count_ones() == 2).collect();
    for &pivot in &pairs {
        let is_wing = |&&cell: &&usize| {
            (marks[cell] & marks[pivot]).is_power_of_two() && board.are_peers(pivot, cell)
        };
        let wings: Vec<usize> = pairs.iter().filter(is_wing).copied().collect();
        for (index, &first) in wings.iter().enumerate() {
            for &second in
                wings[..index].iter().filter(|&&c| marks[c] ^ marks[first] == marks[pivot])
            {
                for cell in 0..marks.len() {
                    if board.are_peers(cell, first) && board.are_peers(cell, second) {
                        board.eliminate(cell, marks[first] & marks[second]);
                    }
                }
            }
        }
    }
}

fn positions(set: Digits) -> impl Iterator<Item = usize> {
    digits::each(set).map(|position| usize::from(position) - 1)
}

fn table(size: Size, mut set: impl FnMut(usize) -> Digits) -> [Digits; Size::MAX_SIDE] {
    std::array::from_fn(|at| if at < size.side() { set(at) } else { 0 })
}

/// Reports each choice of `count` non-empty sets whose union has `count` members: which sets they
/// are, and that union.
fn subsets(sets: &[Digits], count: u32, report: &mut impl FnMut(Digits, Digits)) {
    let mut open: smallvec::SmallVec<[(Digits, Digits); 32]> = smallvec::smallvec![(0, 0)];
    while let Some((chosen, union)) = open.pop() {
        if chosen.count_ones() == count {
            report(chosen, union);
            continue;
        }
        let next = (Digits::BITS - chosen.leading_zeros()) as usize;
        for (at, &set) in sets.iter().enumerate().skip(next) {
            if set != 0 && (union | set).count_ones() <= count {
                open.push((chosen | 1 << at, union | set));
            }
        }
    }
}
