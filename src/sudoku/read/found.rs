//! Makes puzzles of cells and rules, and holds them until they are handed out.

use super::error::{ReadError, Warnings, invalid};
use super::spelling::Speller;
use super::{cages, cells};
use crate::sudoku::{Grid, Rule, Size};
use std::collections::VecDeque;
use std::io;

/// A puzzle and the line on which it starts, counted from 1.
pub type Entry = Result<(usize, Grid), ReadError>;

#[derive(Default)]
pub struct Found {
    pub entries: VecDeque<Entry>,
    pub warnings: Warnings,
    pub speller: Speller,
    /// The only number of digits to accept.
    pub size: Option<Size>,
    /// The rules of every puzzle.
    pub common: Vec<Rule>,
    /// The rules of the next puzzle, and the line of the first.
    pub rules: Option<(usize, Vec<Rule>)>,
    /// The line of the rules that stood above the first puzzle.
    pub leading_rules: Option<usize>,
    pub any: bool,
}

impl Found {
    /// `drawn` is the size whose boxes the puzzle's borders show.
    pub fn puzzle(&mut self, line: usize, cells: &[char], drawn: Option<Size>) {
        let grid = self.shape(cells).and_then(|size| {
            if cells::is_layout(cells) && !self.has(|rule| matches!(rule, Rule::Jigsaw(_))) {
                return Err("these are jigsaw regions; give them with --jigsaw".into());
            }
            self.speller.grid(cells, size, self.has(Rule::needs_values))
        });
        match grid {
            Ok(grid) => self.grid(line, grid, drawn),
            Err(cause) => self.fault(line, cause),
        }
    }

    /// The size of overlapping grids, if the rules or the cells call for them.
    pub fn shape(&self, cells: &[char]) -> Result<Option<Size>, String> {
        let told = self.size.filter(|size| size.is_overlapping());
        if !self.has(|rule| matches!(rule, Rule::Grids(_))) {
            let may_be_samurai = self.size.is_none_or(|size| size.side() == 9);
            return Ok(
                told.or((may_be_samurai && cells::is_samurai(cells)).then_some(Size::SAMURAI))
            );
        }
        let rules: Vec<_> = self.all_rules().cloned().collect();
        let boxes = self.boxes().find_map(|(rows, columns)| Size::with_boxes(rows, columns).ok());
        let size = Rule::reshape(self.size.or(boxes).unwrap_or_default(), &rules);
        size.map(Some).map_err(|error| error.to_string())
    }

    #[inline]
    pub fn grid(&mut self, line: usize, grid: Grid, drawn: Option<Size>) {
        if self.any
            && let Some(rules) = self.leading_rules.take()
        {
            self.warnings.add(rules, "these rules apply to the first puzzle only".into());
        }
        let is_bare = self.rules.is_none() && self.common.is_empty() && self.size.is_none();
        if is_bare && drawn.is_none() && grid.size() == Size::CLASSIC {
            return self.push(Ok((line, grid)));
        }
        let grid = self.under_rules(grid, drawn).map_err(|cause| invalid(line, cause));
        self.rules = None;
        self.push(grid.map(|grid| (line, grid)));
    }

    fn under_rules(&self, mut grid: Grid, drawn: Option<Size>) -> Result<Grid, String> {
        let own = grid.size();
        let differs = |size: &Size| {
            size.side() != own.side() || size.is_overlapping() && !size.has_cells_of(own)
        };
        if let Some(size) = self.size.filter(differs) {
            return Err(format!("the puzzle is {} instead of {size}", grid.size()));
        }
        let is_jigsaw = self.has(|rule| matches!(rule, Rule::Jigsaw(_)));
        let told = self.boxes().next().map(|(rows, columns)| format!("{rows}x{columns}"));
        match (drawn.filter(|_| !is_jigsaw && !grid.size().is_overlapping()), told) {
            (Some(drawn), Some(told)) if drawn.box_shape() != told => {
                let drawn = drawn.box_shape();
                return Err(format!("this grid draws {drawn} boxes instead of {told}"));
            }
            (Some(drawn), _) => grid.set_boxes(drawn),
            (None, None) if !is_jigsaw && !grid.size().has_boxes() && self.size.is_none() => {
                let (size, side) = (own, own.side());
                return Err(format!(
                    "a {size} grid has no boxes; give its regions with --jigsaw, or --boxes 1x{side} \
                     for a Latin square"
                ));
            }
            (None, _) => {}
        }
        let keeps_boxes = !is_jigsaw && self.boxes().next().is_none();
        let shape =
            Rule::of_size(grid.size()).filter(|it| keeps_boxes || matches!(it, Rule::Grids(_)));
        let rules: indexmap::IndexSet<_> = shape.chain(self.all_rules().cloned()).collect();
        grid.with_rules(rules).map_err(|error| error.to_string())
    }

    fn all_rules(&self) -> impl Iterator<Item = &Rule> {
        self.common.iter().chain(self.rules.iter().flat_map(|(_, rules)| rules))
    }

    fn boxes(&self) -> impl Iterator<Item = (usize, usize)> {
        self.all_rules().filter_map(|rule| match *rule {
            Rule::Boxes(rows, columns) => Some((rows, columns)),
            _ => None,
        })
    }

    fn has(&self, test: fn(&Rule) -> bool) -> bool {
        self.all_rules().any(test)
    }

    pub fn add_rules(&mut self, line: usize, rules: Vec<Rule>) {
        if !rules.is_empty() {
            self.rules.get_or_insert((line, Vec::new())).1.extend(rules);
        }
    }

    pub fn fault(&mut self, line: usize, cause: impl Into<String>) {
        self.rules = None;
        self.push(Err(invalid(line, cause)));
    }

    pub fn close(&mut self, error: Option<io::Error>) {
        let cages = self.rules.iter().flat_map(|(_, rules)| rules).filter_map(|rule| match rule {
            Rule::Cage(cage) => Some(cage.cells()),
            Rule::Thermometer(cells) => Some(&cells[..]),
            _ => None,
        });
        let cells: Vec<_> = cages.flatten().copied().collect();
        match (error, &self.rules) {
            (Some(error), _) => self.push(Err(error.into())),
            // Cages or thermometers alone are a puzzle without givens.
            (None, &Some((line, _))) if !cells.is_empty() => {
                let size = self.shape(&[]).ok().flatten().or(self.size);
                let size = size.unwrap_or_else(|| cages::likely_size(&cells));
                self.grid(line, Grid::empty(size), None);
            }
            (None, _) if !self.any => self.push(Err(ReadError::NoPuzzle)),
            (None, _) => {}
        }
        self.warnings.close();
    }

    #[inline]
    fn push(&mut self, entry: Entry) {
        self.any = true;
        self.entries.push_back(entry);
    }
}
