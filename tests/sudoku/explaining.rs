//! Each explained step, against the solution and the definition of its technique.

use crate::more_rules::{VARIANTS, variant};
use crate::oracle::{Cell, Oracle};
use excover::sudoku::{
    Format, Generator, Grid, Rules, Step, SudokuError, SudokuSolver, Technique, Writer,
};
use std::collections::{BTreeMap, BTreeSet, HashSet};

type Digits = BTreeSet<u8>;

/// The digits so far and the candidates, kept as a player would.
#[derive(Clone)]
struct Board<'o> {
    oracle: &'o Oracle,
    placed: BTreeMap<Cell, u8>,
    open: BTreeMap<Cell, Digits>,
}

impl Board<'_> {
    fn place(&mut self, cell: Cell, digit: u8) {
        assert!(self.open.remove(&cell).unwrap().contains(&digit));
        self.placed.insert(cell, digit);
        for (&other, digits) in &mut self.open {
            digits.retain(|&candidate| !self.oracle.clash(cell, digit, other, candidate));
        }
    }

    fn places(&self, house: &[Cell], digit: u8) -> Vec<Cell> {
        let has = |cell: &Cell| self.open.get(cell).is_some_and(|it| it.contains(&digit));
        house.iter().copied().filter(has).collect()
    }

    fn full_houses(&self) -> impl Iterator<Item = &Vec<Cell>> {
        self.oracle.houses.iter().filter(|house| house.len() == self.oracle.side)
    }

    /// The digits of each way to fill `cells` with different candidates that add up to `sum`.
    fn fillings(&self, cells: &[Cell], sum: u32, used: &Digits) -> Digits {
        let Some((cell, rest)) = cells.split_first() else {
            return if sum == 0 { used.clone() } else { Digits::new() };
        };
        let digits = self.open.get(cell).cloned().unwrap_or_else(|| [self.placed[cell]].into());
        let digits = digits.into_iter().filter(|it| !used.contains(it) && u32::from(*it) <= sum);
        digits
            .flat_map(|it| self.fillings(rest, sum - u32::from(it), &(used | &[it].into())))
            .collect()
    }

    /// Whether singles in `cells` alone end in a contradiction.
    fn singles_fail(mut self, cells: &[Cell]) -> bool {
        loop {
            for (sum, cage) in &self.oracle.cages {
                let kept = self.fillings(cage, *sum, &Digits::new());
                for cell in cage {
                    self.open.entry(*cell).and_modify(|digits| *digits = &*digits & &kept);
                }
            }
            let digits = || 1..=self.oracle.side as u8;
            let in_houses =
                self.full_houses().flat_map(|house| digits().map(move |it| (house, it)));
            let in_houses = in_houses
                .filter(|(house, digit)| !house.iter().any(|it| self.placed.get(it) == Some(digit)))
                .map(|(house, digit)| {
                    self.places(house, digit).iter().map(|&it| (it, digit)).collect()
                });
            let in_cells =
                self.open.iter().map(|(&cell, all)| all.iter().map(|&it| (cell, it)).collect());
            let needs: Vec<Vec<_>> = in_houses.chain(in_cells).collect();
            match needs.iter().find(|ways| ways.len() == 1 && cells.contains(&ways[0].0)) {
                _ if needs.iter().any(Vec::is_empty) => return true,
                Some(way) => self.place(way[0].0, way[0].1),
                None => return false,
            }
        }
    }

    fn justifies(&self, step: &Step) -> bool {
        use Technique::*;
        let (oracle, cells) = (self.oracle, step.cells());
        let removed: Vec<_> = step.removed().iter().map(|&(r, c, digit)| ((r, c), digit)).collect();
        let within = |cells: &[Cell], house: &[Cell]| cells.iter().all(|it| house.contains(it));
        let count = if matches!(step.technique(), NakedPair | HiddenPair | XWing) { 2 } else { 3 };
        if let &[(row, column, digit)] = step.placed() {
            let is_only_place =
                |house: &Vec<_>| house == cells && self.places(house, digit) == [(row, column)];
            return removed.is_empty()
                && match step.technique() {
                    NakedSingle => self.open[&(row, column)].len() == 1,
                    technique => technique == HiddenSingle && self.full_houses().any(is_only_place),
                };
        }
        let (first, digit) = removed[0];
        let is_one_digit = removed.iter().all(|it| it.1 == digit);
        match step.technique() {
            CageSum | Innies => {
                let total = (1..=oracle.side as u32).sum::<u32>();
                let innies = self.full_houses().filter_map(|house| {
                    let cages = || oracle.cages.iter().filter(|(_, cage)| within(cage, house));
                    let rest =
                        house.iter().filter(|it| !cages().any(|(_, cage)| cage.contains(it)));
                    rest.eq(cells).then(|| total - cages().map(|(sum, _)| sum).sum::<u32>())
                });
                let cages = oracle.cages.iter().filter(|it| it.1 == cells).map(|it| it.0);
                let sums: Vec<_> =
                    if step.technique() == Innies { innies.collect() } else { cages.collect() };
                sums.into_iter().any(|sum| {
                    let kept = self.fillings(cells, sum, &Digits::new());
                    removed
                        .iter()
                        .all(|(cell, digit)| cells.contains(cell) && !kept.contains(digit))
                })
            }
            Thermometer | NonConsecutive => removed.iter().all(|&(cell, digit)| {
                let other = cells[usize::from(cells[0] == cell)];
                self.open[&other].iter().all(|&it| oracle.clash(cell, digit, other, it))
            }),
            LockedCandidates => {
                let covers = |house: &Vec<_>| {
                    within(cells, house)
                        && removed.iter().all(|it| house.contains(&it.0) && !cells.contains(&it.0))
                };
                is_one_digit
                    && self.full_houses().any(|house| self.places(house, digit) == cells)
                    && oracle.houses.iter().any(covers)
            }
            NakedPair | NakedTriple => {
                let digits: Digits =
                    cells.iter().flat_map(|cell| self.open[cell].clone()).collect();
                let covers = |house: &Vec<_>| {
                    within(cells, house) && removed.iter().all(|it| house.contains(&it.0))
                };
                (cells.len(), digits.len()) == (count, count)
                    && removed.iter().all(|(cell, it)| digits.contains(it) && !cells.contains(cell))
                    && oracle.houses.iter().any(covers)
            }
            HiddenPair | HiddenTriple => self.full_houses().any(|house| {
                let is_confined = |&digit: &u8| {
                    let places = self.places(house, digit);
                    !places.is_empty() && within(&places, cells)
                };
                let digits: Digits = (1..=oracle.side as u8).filter(is_confined).collect();
                (cells.len(), digits.len()) == (count, count)
                    && removed.iter().all(|(cell, it)| cells.contains(cell) && !digits.contains(it))
            }),
            XWing | Swordfish => [|it: &Cell| *it, |it: &Cell| (it.1, it.0)].iter().any(|turn| {
                let (base, cover): (BTreeSet<_>, BTreeSet<_>) = cells.iter().map(turn).unzip();
                let is_confined = |&line: &usize| {
                    let mut lines =
                        oracle.houses.iter().filter(|it| it.iter().all(|it| turn(it).0 == line));
                    lines.any(|it| {
                        !self.places(it, digit).is_empty() && within(&self.places(it, digit), cells)
                    })
                };
                let mut losers = removed.iter().map(|it| turn(&it.0));
                is_one_digit
                    && (base.len(), cover.len()) == (count, count)
                    && base.iter().all(is_confined)
                    && losers.all(|(line, across)| !base.contains(&line) && cover.contains(&across))
            }),
            XyWing => {
                let [pivot, a, b] = [0, 1, 2].map(|at| &self.open[&cells[at]]);
                let sees_wings = |cell| oracle.sees(cell, cells[1]) && oracle.sees(cell, cells[2]);
                is_one_digit
                    && [pivot, a, b].iter().all(|digits| digits.len() == 2)
                    && (a & b, &(a ^ b)) == ([digit].into(), pivot)
                    && sees_wings(cells[0])
                    && removed.iter().all(|it| sees_wings(it.0))
            }
            Contradiction | Search => {
                let mut supposed = self.clone();
                supposed.place(first, digit);
                removed.len() == 1
                    && match step.technique() {
                        Search => !supposed.singles_fail(&oracle.cells()),
                        _ => supposed.singles_fail(cells),
                    }
            }
            _ => false,
        }
    }
}

/// Replays the explanation of a puzzle, and returns its techniques.
fn replay(oracle: &Oracle, puzzle: &Grid) -> Vec<Technique> {
    let mut solver = SudokuSolver::new(Rules::of(puzzle).unwrap()).unwrap();
    let solution = solver.solve(puzzle).unwrap().unwrap().cells().to_vec();
    let steps: Vec<_> = solver.explain(puzzle).unwrap().map(Result::unwrap).collect();
    let open = oracle.cells().into_iter().map(|cell| (cell, (1..=oracle.side as u8).collect()));
    let mut board = Board { oracle, placed: BTreeMap::new(), open: open.collect() };
    for cell in oracle.cells().into_iter().filter(|&cell| puzzle.cells()[oracle.at(cell)] != 0) {
        board.place(cell, puzzle.cells()[oracle.at(cell)]);
    }
    for step in &steps {
        let shown = |cell| step.before().candidates(oracle.at(cell)).collect::<Digits>();
        assert!(board.open.iter().all(|(&cell, digits)| shown(cell) == *digits), "{puzzle} {step}");
        assert!(board.justifies(step), "{puzzle}\n{step}");
        for &(row, column, _) in step.placed().iter().chain(step.removed()) {
            assert!(step.text().contains(&format!("r{row}c{column}")), "{step}");
        }
        for &(row, column, digit) in step.placed() {
            assert_eq!(solution[oracle.at((row, column))], digit);
            board.place((row, column), digit);
        }
        for &(row, column, digit) in step.removed() {
            assert_ne!(solution[oracle.at((row, column))], digit);
            assert!(board.open.get_mut(&(row, column)).unwrap().remove(&digit));
        }
    }
    assert!(board.open.is_empty());
    let hardest = steps.iter().map(Step::difficulty).max().unwrap();
    assert_eq!(hardest, solver.rules().grade(puzzle).unwrap(), "{puzzle}");
    assert_eq!(solver.hint(puzzle).unwrap().as_ref(), steps.first());
    steps.iter().map(Step::technique).collect()
}

#[test]
fn every_step_is_true_and_follows_from_its_technique() {
    let mut seen = HashSet::new();
    for (side, words) in VARIANTS {
        let (rules, oracle) = variant(side, words);
        for puzzle in Generator::new(rules).seed(1).puzzles(2).unwrap() {
            seen.extend(replay(&oracle, puzzle.unwrap().grid()));
        }
    }
    for puzzle in Generator::new(variant(6, "").0).seed(1).killer().puzzles(6).unwrap() {
        let grid = puzzle.unwrap().grid().clone();
        seen.extend(replay(&Oracle::new(6, 2, grid.rules()), &grid));
    }
    // These need a swordfish, an XY-wing, and a search.
    for puzzle in [
        "529410703006003002003200000052300076637050200190627530300069420200830600960742305",
        "....8...31.4....9.6..5..1.....8....2..9..2..7.4..9......1...3..5..3..72...6..4...",
        "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..",
    ] {
        seen.extend(replay(&Oracle::new(9, 3, &[]), &puzzle.parse().unwrap()));
    }
    assert_eq!(seen.len(), 16, "{seen:?}");
}

#[test]
fn only_a_proper_puzzle_is_explained() {
    let mut solver = SudokuSolver::new(variant(4, "").0).unwrap();
    let mut hint = |text: &str| solver.hint(&text.parse().unwrap());
    assert!(matches!(hint("1234............"), Err(SudokuError::Ambiguous)));
    assert!(hint("11..............").unwrap_err().to_string().contains("twice in row 1"));
    assert_eq!(hint("1243342143122134").unwrap(), None);
}

#[test]
fn a_step_is_drawn_with_its_candidates() {
    let (rules, puzzle) = (variant(4, "").0, "1.....2..3.....4".parse().unwrap());
    let step = SudokuSolver::new(rules.clone()).unwrap().hint(&puzzle).unwrap().unwrap();
    let mut writer = Writer::new(Vec::new(), Format::Svg);
    writer.step(&rules, &puzzle, &step).unwrap();
    let sheet = String::from_utf8(writer.finish().unwrap()).unwrap();
    let marks: usize = (0..16).map(|cell| step.before().candidates(cell).count()).sum();
    assert_eq!((sheet.matches("<text").count(), sheet.matches("<circle").count()), (marks + 1, 1));
    assert!(sheet.contains(step.text()));
}
