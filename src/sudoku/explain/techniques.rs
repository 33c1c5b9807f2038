//! The named techniques, which [`Technique`] defines.

use super::Difficulty;
use super::Technique::{self, *};
use super::candidates::{Candidates, Reason, listed};
use crate::sudoku::Size;
use crate::sudoku::digits::{self, Digits};
use crate::sudoku::rules::{House, HouseKind, PairKind};

type Sweep = fn(&mut Candidates<'_>);

/// Easiest first.
const ALL: [(Technique, Sweep); 14] = [
    (NakedSingle, naked_singles),
    (HiddenSingle, hidden_singles),
    (CageSum, cage_sums),
    (Thermometer, |grid| pairs(grid, Thermometer, PairKind::Rising(1))),
    (Innies, innies),
    (NonConsecutive, |grid| pairs(grid, NonConsecutive, PairKind::NonConsecutive)),
    (LockedCandidates, locked_candidates),
    (NakedPair, |grid| naked_subsets(grid, NakedPair, 2)),
    (HiddenPair, |grid| hidden_subsets(grid, HiddenPair, 2)),
    (NakedTriple, |grid| naked_subsets(grid, NakedTriple, 3)),
    (HiddenTriple, |grid| hidden_subsets(grid, HiddenTriple, 3)),
    (XWing, |grid| fish(grid, XWing, 2)),
    (Swordfish, |grid| fish(grid, Swordfish, 3)),
    (XyWing, xy_wings),
];

/// A sentence lists a sum's sets of digits only if they are at most this many.
const MAX_LISTED_SETS: usize = 6;

/// Applies the easiest technique up to `limit` that helps, and returns its difficulty.
pub fn apply_easiest(grid: &mut Candidates, limit: Difficulty) -> Option<Difficulty> {
    let mut allowed = ALL.iter().take_while(|(technique, _)| technique.difficulty() <= limit);
    allowed.find(|(_, sweep)| grid.is_changed_by(*sweep)).map(|(it, _)| it.difficulty())
}

fn naked_singles(grid: &mut Candidates) {
    for cell in 0..grid.open.len() {
        if grid.open[cell].is_power_of_two() {
            let digit = digits::lowest(grid.open[cell]);
            grid.place(cell, digit, |grid| {
                let (name, digit) = (grid.cell(cell), grid.spell(digit));
                let text = format!("The only candidate left in {name} is {digit}.");
                Reason(NakedSingle, vec![cell], text)
            });
        }
    }
}

/// The digits that have a place in a house, and those of them that have only one.
pub fn open_and_single(house: &House, open: &[Digits]) -> (Digits, Digits) {
    let (mut once, mut twice) = (0, 0);
    for &cell in &house.cells {
        twice |= once & open[cell];
        once |= open[cell];
    }
    (once, once & !twice)
}

fn hidden_singles(grid: &mut Candidates) {
    for house in grid.rules.houses().iter().filter(|house| house.is_full) {
        for digit in digits::each(open_and_single(house, &grid.open).1) {
            let has_digit = |&&cell: &&usize| grid.open[cell] & digits::only(digit) != 0;
            let Some(&cell) = house.cells.iter().find(has_digit) else { continue };
            grid.place(cell, digit, |grid| {
                let (digit, name, cell) = (grid.spell(digit), grid.house(house), grid.cell(cell));
                let text = format!("The only place left for {digit} in {name} is {cell}.");
                Reason(HiddenSingle, house.cells.clone(), text)
            });
        }
    }
}

fn cage_sums(grid: &mut Candidates) {
    for house in grid.rules.houses().iter().filter(|house| house.kind == HouseKind::Cage) {
        keep_combinations(grid, CageSum, house, |grid, sum| {
            format!("The cage of {} adds up to {sum}", grid.cells(&house.cells))
        });
    }
}

fn innies(grid: &mut Candidates) {
    for (innies, house) in grid.rules.innies() {
        keep_combinations(grid, Innies, innies, |grid, sum| {
            let (house, cells) = (&grid.rules.houses()[*house], grid.cells(&innies.cells));
            format!("The cages within {} leave a sum of {sum} for {cells}", grid.house(house))
        });
    }
}

/// Leaves the cells of a house only the digits of those combinations that still fit them.
fn keep_combinations(
    grid: &mut Candidates,
    technique: Technique,
    house: &House,
    premise: impl FnOnce(&Candidates, u32) -> String,
) {
    let Some(combinations) = &house.combinations else { return };
    let possible = || house.cells.iter().map(|&cell| grid.open[cell] | grid.placed[cell]);
    let anywhere = possible().fold(0, |all, digits| all | digits);
    let fits = |&set: &Digits| set & !anywhere == 0 && possible().all(|cell| cell & set != 0);
    let sets: smallvec::SmallVec<[Digits; 16]> =
        combinations.iter().copied().filter(fits).collect();
    let kept = sets.iter().fold(0, |kept, set| kept | set);
    grid.remove(house.cells.iter().copied(), !kept, |grid| {
        let sum = sets.first().map_or(0, |&set| digits::each(set).map(u32::from).sum());
        let terms = |&set: &Digits| Vec::from_iter(digits::each(set).map(|d| grid.spell(d)));
        let ways = match sets.len() {
            ..=MAX_LISTED_SETS => listed(sets.iter().map(|set| terms(set).join("+")), "or"),
            _ => format!("sets from {}", grid.spell_all(kept, "and")),
        };
        let text = format!("{}, which only {ways} can still make.", premise(grid, sum));
        Reason(technique, house.cells.clone(), text)
    });
}

/// Removes the digits of a cell that would leave nothing for the other cell of a pair.
fn pairs(grid: &mut Candidates, technique: Technique, kind: PairKind) {
    for pair in grid.rules.pairs().iter().filter(|pair| pair.kind == kind) {
        let [first, second] = pair.cells;
        for (cell, other) in [(first, second), (second, first)] {
            let left = grid.open[other];
            let leaves_none = |&digit: &u8| left != 0 && left & !pair.rules_out(cell, digit).1 == 0;
            let lost = digits::each(grid.open[cell]).filter(leaves_none).map(digits::only).sum();
            grid.remove([cell].into_iter(), lost, |grid| {
                let (other, left) = (grid.cell(other), grid.spell_all(left, "or"));
                let text =
                    format!("Cell {other} is {left}, and {}.", pair.describe(grid.rules.size()));
                Reason(technique, pair.cells.into(), text)
            });
        }
    }
}

fn locked_candidates(grid: &mut Candidates) {
    let rules = grid.rules;
    for (index, house) in rules.houses().iter().enumerate().filter(|(_, house)| house.is_full) {
        for digit in digits::each(open_and_single(house, &grid.open).0) {
            let places = chosen(house, grid.places(&house.cells, digit));
            let Some(first) = places.clone().next() else { continue };
            for other in rules.houses_of(first).iter().filter(|&&other| other != index) {
                if !places.clone().all(|cell| rules.houses_of(cell).contains(other)) {
                    continue;
                }
                let other = &rules.houses()[*other];
                let rest = other.cells.iter().filter(|&&c| !rules.houses_of(c).contains(&index));
                grid.remove(rest.copied(), digits::only(digit), |grid| {
                    let cells: Vec<_> = places.clone().collect();
                    let (house, other) = (grid.house(house), grid.house(other));
                    let (digit, names) = (grid.spell(digit), grid.cells(&cells));
                    let text = format!(
                        "In {house}, the only places for {digit} are {names}, which all lie in {other}."
                    );
                    Reason(LockedCandidates, cells, text)
                });
            }
        }
    }
}

fn naked_subsets(grid: &mut Candidates, technique: Technique, count: u32) {
    let size = grid.rules.size();
    for house in grid.rules.houses() {
        let sets = table(size, |at| house.cells.get(at).map_or(0, |&cell| grid.open[cell]));
        subsets(&sets, count, &mut |places, digits| {
            let others = !places & ((1 << house.cells.len()) - 1);
            grid.remove(chosen(house, others), digits, |grid| {
                let cells: Vec<_> = chosen(house, places).collect();
                let (house, names) = (grid.house(house), grid.cells(&cells));
                let digits = grid.spell_all(digits, "and");
                let text = format!("In {house}, {names} can hold only {digits} between them.");
                Reason(technique, cells, text)
            });
        });
    }
}

fn hidden_subsets(grid: &mut Candidates, technique: Technique, count: u32) {
    for house in grid.rules.houses().iter().filter(|house| house.is_full) {
        let sets = table(grid.rules.size(), |at| grid.places(&house.cells, at as u8 + 1));
        subsets(&sets, count, &mut |digits, places| {
            grid.remove(chosen(house, places), !digits, |grid| {
                let cells: Vec<_> = chosen(house, places).collect();
                let (house, names) = (grid.house(house), grid.cells(&cells));
                let digits = grid.spell_all(digits, "and");
                let text = format!("In {house}, the only places for {digits} are {names}.");
                Reason(technique, cells, text)
            });
        });
    }
}

fn fish(grid: &mut Candidates, technique: Technique, count: u32) {
    let size = grid.rules.size();
    for lines in grid.rules.parallel_lines() {
        let crossings =
            |among, cover| positions(among).flat_map(move |at| chosen(&lines[at], cover));
        for digit in digits::each(digits::all(size)) {
            let sets = table(size, |line| grid.places(&lines[line].cells, digit));
            subsets(&sets, count, &mut |base, cover| {
                let only = digits::only(digit);
                grid.remove(crossings(digits::all(size) & !base, cover), only, |grid| {
                    let is_row = lines[0].kind == HouseKind::Row;
                    let across = chosen(&lines[0], cover).map(|cell| size.coordinates(cell));
                    let across = across.map(|(row, column)| if is_row { column } else { row });
                    let text = format!(
                        "In {}, the only places for {} lie in {} {}, and each of those needs one.",
                        listed(positions(base).map(|at| grid.house(&lines[at])), "and"),
                        grid.spell(digit),
                        if is_row { "columns" } else { "rows" },
                        listed(across.map(|line| line.to_string()), "and"),
                    );
                    let cells = crossings(base, cover).filter(|&cell| grid.open[cell] & only != 0);
                    Reason(technique, cells.collect(), text)
                });
            });
        }
    }
}

fn xy_wings(grid: &mut Candidates) {
    let (rules, marks) = (grid.rules, grid.open.clone());
    let sees = |cell, other| rules.are_peers(cell, other);
    let pairs: Vec<_> = (0..marks.len()).filter(|&cell| marks[cell].count_ones() == 2).collect();
    for &pivot in &pairs {
        let is_wing =
            |&&cell: &&usize| (marks[cell] & marks[pivot]).is_power_of_two() && sees(pivot, cell);
        let wings: Vec<usize> = pairs.iter().filter(is_wing).copied().collect();
        for (index, &second) in wings.iter().enumerate() {
            for &first in
                wings[..index].iter().filter(|&&c| marks[c] ^ marks[second] == marks[pivot])
            {
                let shared = marks[first] & marks[second];
                let cells =
                    (0..marks.len()).filter(|&cell| sees(cell, first) && sees(cell, second));
                grid.remove(cells, shared, |grid| {
                    let spell = |digits| grid.spell_all(digits, "or");
                    let [x, y] = [first, second].map(|wing| spell(marks[wing] & marks[pivot]));
                    let [pivot_name, one, other] = [pivot, first, second].map(|c| grid.cell(c));
                    let z = spell(shared);
                    let text = format!(
                        "If {pivot_name} is {x}, then {one} is {z}. Otherwise it is {y}, and {other} \
                         is {z}. No cell that sees both can be {z}."
                    );
                    Reason(XyWing, vec![pivot, first, second], text)
                });
            }
        }
    }
}

fn positions(set: Digits) -> impl Iterator<Item = usize> + Clone {
    digits::each(set).map(|position| usize::from(position) - 1)
}

/// The cells at these positions of a house.
fn chosen(house: &House, places: Digits) -> impl Iterator<Item = usize> + Clone {
    positions(places).map(|at| house.cells[at])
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
