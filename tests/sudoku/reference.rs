//! Plain Sudoku logic that shares nothing with the crate, and grids to test with.

use excover::sudoku::{Cage, Grid, Rule, Rules, Size};

pub const JIGSAW_6: &str = "AAAABB ACABBB CCCDDB CCDDDD EEEFFF EEEFFF";

/// The rules, as a test for whether two cells must differ.
#[derive(Clone, Copy, Debug)]
pub struct Variant {
    pub side: usize,
    pub diagonal: bool,
    pub layout: Option<&'static str>,
}

pub const fn plain(side: usize) -> Variant {
    Variant { side, diagonal: false, layout: None }
}

pub const fn diagonal(side: usize) -> Variant {
    Variant { diagonal: true, ..plain(side) }
}

pub const JIGSAW: Variant = Variant { layout: Some(JIGSAW_6), ..plain(6) };

fn box_height(side: usize) -> usize {
    (1..=side.isqrt()).rfind(|&height| side.is_multiple_of(height)).unwrap()
}

impl Variant {
    pub fn rules(self) -> Rules {
        let rules = match self.layout {
            Some(layout) => Rules::jigsaw(layout.as_bytes()).unwrap(),
            None => Rules::new(Size::new(self.side).unwrap()),
        };
        if self.diagonal { rules.with([Rule::Diagonal]).unwrap() } else { rules }
    }

    /// Every set of cells that must hold each digit once.
    pub fn houses(self) -> Vec<Vec<usize>> {
        let (side, height) = (self.side, box_height(self.side));
        let mut houses = std::collections::BTreeMap::<_, Vec<usize>>::new();
        for cell in 0..side * side {
            let (row, column) = (cell / side, cell % side);
            let region = match self.layout {
                Some(layout) => layout.as_bytes()[cell + row].into(),
                None => row / height * side + column / (side / height),
            };
            let diagonals = [(row == column, 0), (row + column == side - 1, 1)];
            let diagonals = diagonals.into_iter().filter(|(on, _)| self.diagonal && *on);
            let lines = [('r', row), ('c', column), ('b', region)];
            for key in lines.into_iter().chain(diagonals.map(|(_, number)| ('d', number))) {
                houses.entry(key).or_default().push(cell);
            }
        }
        houses.into_values().collect()
    }

    /// Counts up to `limit` solutions by backtracking.
    pub fn count(self, cells: &[u8], limit: u64) -> u64 {
        let houses = self.houses();
        let peers = |cell| {
            let peers = houses.iter().filter(|house| house.contains(&cell)).flatten();
            peers.copied().filter(|&peer| peer != cell).collect()
        };
        let peers: Vec<Vec<usize>> = (0..cells.len()).map(peers).collect();
        let clashes =
            |cell: usize| cells[cell] != 0 && peers[cell].iter().any(|&p| cells[p] == cells[cell]);
        if (0..cells.len()).any(clashes) {
            0
        } else {
            self.search(&peers, &mut cells.to_vec(), limit)
        }
    }

    fn search(self, peers: &[Vec<usize>], cells: &mut [u8], limit: u64) -> u64 {
        let taken = |cell: usize| peers[cell].iter().fold(1u32, |taken, &p| taken | 1 << cells[p]);
        let blanks = (0..cells.len()).filter(|&cell| cells[cell] == 0);
        let tightest =
            blanks.map(|cell| (cell, taken(cell))).max_by_key(|(_, set)| set.count_ones());
        let Some((cell, taken)) = tightest else { return 1 };
        let mut count = 0;
        for digit in (1..=self.side as u8).filter(|digit| taken >> digit & 1 == 0) {
            if count < limit {
                cells[cell] = digit;
                count += self.search(peers, cells, limit - count);
            }
        }
        cells[cell] = 0;
        count
    }
}

pub fn is_complete(houses: &[Vec<usize>], cells: &[u8]) -> bool {
    houses.iter().all(|house| {
        house.iter().fold(0u32, |seen, &cell| seen | 1 << cells[cell]) == (2 << house.len()) - 2
    })
}

pub fn extends(solution: &Grid, puzzle: &Grid) -> bool {
    solution.cells().iter().zip(puzzle.cells()).all(|(digit, given)| *given == 0 || given == digit)
}

/// A valid grid of shifted rows, with about half its cells blank. `salt` varies which.
pub fn sample(side: usize, salt: usize) -> Grid {
    let height = box_height(side);
    let cell = |cell: usize| {
        let (row, column) = (cell / side, cell % side);
        let digit = (row % height * (side / height) + row / height + column + salt) % side + 1;
        if (cell * cell + salt * cell + row) % 7 < 4 { digit as u8 } else { 0 }
    };
    Grid::from_cells(&(0..side * side).map(cell).collect::<Vec<_>>()).unwrap()
}

/// The rows of a grid, with `between` between their cells and `blank` for the blanks.
pub fn rows(grid: &Grid, between: &str, blank: &str) -> Vec<String> {
    let cells: Vec<_> =
        grid.to_string().chars().map(|c| c.to_string().replace('.', blank)).collect();
    cells.chunks(grid.size().side()).map(|row| row.join(between)).collect()
}

pub fn with_cages(grid: Grid, cages: impl IntoIterator<Item = Cage>) -> Grid {
    grid.with_rules(cages.into_iter().map(Rule::Cage)).unwrap()
}
