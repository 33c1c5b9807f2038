//! Every rule, stated as plainly as possible. It shares nothing with the crate but the `Rule` type.

use excover::sudoku::Rule;

pub type Cell = (usize, usize);

pub struct Oracle {
    pub side: usize,
    pub width: usize,
    /// Cells with different digits. Rows come first, and then columns.
    pub houses: Vec<Vec<Cell>>,
    pub cages: Vec<(u32, Vec<Cell>)>,
    rules: Vec<Rule>,
}

impl Oracle {
    /// `height` is that of a box, unless the rules say otherwise.
    pub fn new(side: usize, mut height: usize, rules: &[Rule]) -> Self {
        let (mut corners, mut layout) = (vec![(1, 1)], None);
        let (mut houses, mut cages, mut extra) = (Vec::new(), Vec::new(), Vec::new());
        for rule in rules {
            match rule {
                Rule::Boxes(rows, _) => height = *rows,
                Rule::Grids(grids) => corners = grids.clone(),
                Rule::Jigsaw(regions) => layout = Some(regions.to_string().into_bytes()),
                Rule::Region(cells) => extra.push(cells.clone()),
                Rule::Cage(cage) => {
                    extra.push(cage.cells().to_vec());
                    cages.push((cage.sum(), cage.cells().to_vec()));
                }
                _ => {}
            }
        }
        let region = |r: usize, c: usize| match &layout {
            Some(layout) => usize::from(layout[r * side + c] - b'A'),
            None => r / height * height + c / (side / height),
        };
        let diagonal = rules.contains(&Rule::Diagonal);
        let keys: [&dyn Fn(usize, usize) -> usize; 5] = [
            &|r, _| r,
            &|_, c| c,
            &region,
            &|r, c| if diagonal && r == c { 0 } else { side },
            &|r, c| if diagonal && r + c == side - 1 { 0 } else { side },
        ];
        for key in keys {
            for (&(top, left), value) in corners.iter().flat_map(|c| (0..side).map(move |v| (c, v)))
            {
                let cells = (0..side * side).map(|at| (at / side, at % side));
                let cells = cells.filter(|&(r, c)| key(r, c) == value);
                houses.push(cells.map(|(r, c)| (top + r, left + c)).collect::<Vec<_>>());
            }
        }
        houses.retain(|house| !house.is_empty());
        houses.extend(extra);
        let width = corners.iter().map(|&(r, c)| r.max(c) + side - 1).max().unwrap();
        Self { side, width, houses, cages, rules: rules.to_vec() }
    }

    pub fn at(&self, (row, column): Cell) -> usize {
        (row - 1) * self.width + column - 1
    }

    pub fn cells(&self) -> Vec<Cell> {
        let cells: std::collections::BTreeSet<_> = self.houses.iter().flatten().copied().collect();
        cells.into_iter().collect()
    }

    pub fn sees(&self, a: Cell, b: Cell) -> bool {
        a != b && self.houses.iter().any(|house| house.contains(&a) && house.contains(&b))
    }

    /// Whether `x` in `a` and `y` in another cell `b` break a rule.
    pub fn clash(&self, a: Cell, x: u8, b: Cell, y: u8) -> bool {
        let (down, across) = (a.0.abs_diff(b.0), a.1.abs_diff(b.1));
        let breaks = |rule: &Rule| match rule {
            Rule::AntiKnight => x == y && down * across == 2,
            Rule::AntiKing => x == y && down.max(across) == 1,
            Rule::NonConsecutive => x.abs_diff(y) == 1 && down + across == 1,
            Rule::Thermometer(cells) => {
                cells.windows(2).any(|step| step == [a, b] && x >= y || step == [b, a] && y >= x)
            }
            _ => false,
        };
        self.rules.iter().any(breaks) || x == y && self.sees(a, b)
    }

    fn adds_up(&self, grid: &[u8]) -> bool {
        self.cages.iter().all(|(sum, cells)| {
            let digits = || cells.iter().map(|&cell| u32::from(grid[self.at(cell)]));
            digits().any(|digit| digit == 0) || digits().sum::<u32>() == *sum
        })
    }

    /// Up to `limit` solutions, by backtracking.
    pub fn solutions(&self, givens: &[u8], limit: usize) -> Vec<Vec<u8>> {
        let digits = |cell| {
            let given = givens[self.at(cell)];
            (1..=self.side as u8).filter(|&digit| given == 0 || given == digit).collect()
        };
        let open = self.cells().into_iter().map(|cell| (cell, digits(cell))).collect();
        let mut found = Vec::new();
        self.search(open, &mut vec![0; givens.len()], limit, &mut found);
        found
    }

    fn search(
        &self,
        mut open: Vec<(Cell, Vec<u8>)>,
        grid: &mut Vec<u8>,
        limit: usize,
        found: &mut Vec<Vec<u8>>,
    ) {
        let Some(next) = (0..open.len()).min_by_key(|&at| open[at].1.len()) else {
            return found.push(grid.clone());
        };
        let (cell, digits) = open.swap_remove(next);
        for digit in digits {
            grid[self.at(cell)] = digit;
            if found.len() < limit && self.adds_up(grid) {
                let mut rest = open.clone();
                for (other, digits) in &mut rest {
                    digits.retain(|&candidate| !self.clash(cell, digit, *other, candidate));
                }
                self.search(rest, grid, limit, found);
            }
        }
        grid[self.at(cell)] = 0;
    }
}
