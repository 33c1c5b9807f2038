//! A Sudoku as JavaScript states it, and as it is told back for drawing.

use crate::fault::Fault;
use crate::progress;
use excover::format::lookup;
use excover::sudoku::{Grid, Reader, Rule, Rules, Size};
use serde::Deserialize;
use serde_json::{Value, json};
use std::collections::{BTreeMap, BTreeSet};

/// The rules that are switched on and off by name.
const VARIANTS: [Rule; 5] =
    [Rule::Diagonal, Rule::Windows, Rule::AntiKnight, Rule::AntiKing, Rule::NonConsecutive];

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Setup {
    text: Option<String>,
    side: Option<usize>,
    samurai: bool,
    blank: bool,
    cells: Option<Vec<u8>>,
    variants: Option<Vec<String>>,
}

/// JavaScript numbers the cells without the holes between overlapping grids.
pub struct Puzzle {
    pub grid: Grid,
    pub rules: Rules,
    /// Each cell's place in the library's list.
    positions: Vec<usize>,
}

impl Setup {
    fn start(&self) -> Result<Grid, Fault> {
        let size = match (&self.text, self.side, self.samurai) {
            (Some(text), None, false) => {
                let (grid, warnings) = Reader::new(text.as_bytes())?.single()?;
                warnings.iter().for_each(|warning| progress::warn(None, warning));
                return Ok(grid);
            }
            (None, side, false) => side.map_or(Ok(Size::default()), Size::new)?,
            (None, None, true) => Size::SAMURAI,
            _ => return Err(Fault::new("a Sudoku takes only one of text, side and samurai")),
        };
        Ok(Grid::empty(size))
    }

    pub fn read(&self) -> Result<Puzzle, Fault> {
        let mut grid = self.start()?;
        let size = grid.size();
        let positions: Vec<_> = (0..size.cells()).filter(|&at| size.has_cell(at)).collect();
        let mut list = Rules::of(&grid)?.list().to_vec();
        if self.blank {
            list.retain(|rule| !matches!(rule, Rule::Cage(_) | Rule::Thermometer(_)));
        }
        if let Some(names) = &self.variants {
            list.retain(|rule| !VARIANTS.contains(rule));
            for name in names {
                let known = VARIANTS.map(|rule| (rule.to_string(), rule));
                list.push(lookup("variant", name, known).map_err(Fault::new)?);
            }
        }
        if self.blank || self.cells.is_some() {
            let mut all = vec![0; size.cells()];
            if let Some(cells) = &self.cells {
                let (wanted, given) = (positions.len(), cells.len());
                if wanted != given {
                    return Err(Fault::new(format!(
                        "cells: the grid has {wanted}, and not {given}"
                    )));
                }
                positions.iter().zip(cells).for_each(|(&at, &digit)| all[at] = digit);
            }
            grid = grid.with_cells(&all)?;
        }
        let grid = grid.with_rules(list)?;
        Ok(Puzzle { rules: Rules::of(&grid)?, grid, positions })
    }
}

impl Puzzle {
    pub fn cell(&self, position: usize) -> usize {
        self.positions.partition_point(|&it| it < position)
    }

    /// The cell in a row and a column, both from 1.
    pub fn cell_at(&self, (row, column): (usize, usize)) -> usize {
        self.cell((row - 1) * self.grid.size().width() + column - 1)
    }

    pub fn cells_at(&self, places: &[(usize, usize)]) -> Vec<usize> {
        places.iter().map(|&place| self.cell_at(place)).collect()
    }

    pub fn digits(&self, grid: &Grid) -> Vec<u8> {
        self.positions.iter().map(|&at| grid.cells()[at]).collect()
    }

    pub fn candidates(&self, grid: &Grid) -> Vec<Vec<u8>> {
        self.positions.iter().map(|&at| grid.candidates(at).collect()).collect()
    }

    pub fn outline(&self) -> Value {
        let (grid, rules, size) = (&self.grid, &self.rules, self.grid.size());
        let mut regions = BTreeMap::<_, Vec<_>>::new();
        for (cell, &at) in self.positions.iter().enumerate() {
            regions.entry(rules.region_of(at)).or_default().push(cell);
        }
        // In a Latin square the boxes are the rows.
        let is_jigsaw = rules.list().iter().any(|rule| matches!(rule, Rule::Jigsaw(_)));
        if !is_jigsaw && size.box_height().min(size.box_width()) == 1 {
            regions.clear();
        }
        let mut shaded: BTreeSet<_> =
            rules.extra_regions().flatten().map(|&at| self.cell(at)).collect();
        if rules.list().contains(&Rule::Diagonal) && size.width() == size.side() {
            let lines = 1..=size.side();
            shaded.extend(
                lines.flat_map(|it| self.cells_at(&[(it, it), (it, size.side() + 1 - it)])),
            );
        }
        let clashes: BTreeSet<_> =
            rules.clashes(grid).iter().flat_map(|it| self.cells_at(&it.cells())).collect();
        let cages = rules
            .all_cages()
            .iter()
            .map(|it| json!({ "sum": it.sum(), "cells": self.cells_at(it.cells()) }));
        let variants = VARIANTS.iter().filter(|it| rules.list().contains(it)).map(Rule::to_string);
        let is_free =
            |&at: &usize| grid.cells()[at] != 0 || grid.candidates(at).count() == size.side();
        let has_struck = !self.positions.iter().all(is_free);
        json!({
            "side": size.side(),
            "symbols": (1..=size.side() as u8).map(|digit| grid.spell(digit)).collect::<Value>(),
            "cells": self.digits(grid),
            "places": self.positions.iter().map(|at| [at / size.width(), at % size.width()]).collect::<Vec<_>>(),
            "regions": Vec::from_iter(regions.into_values()),
            "shaded": shaded,
            "cages": cages.collect::<Value>(),
            "thermometers": rules.thermometers().map(|it| self.cells_at(it)).collect::<Value>(),
            "variants": variants.collect::<Value>(),
            "clashes": clashes,
            "hasStruck": has_struck,
            "plain": !has_struck && rules.list().is_empty(),
        })
    }
}
