//! A matrix as clauses, bounds and sums over literals.

mod colors;
mod groups;
mod subsets;

pub(super) use colors::Tables;
pub(super) use subsets::Subsets;

use super::sums::Sums;
use crate::model::{ItemId, Lists, Literal, Matrix, Multiplicity};
use crate::proof::Log;
use crate::work::Work;

/// Which solutions must be left.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Wanted {
    /// At least one, if there is any. Some options may then lose their variables.
    One,
    /// Each solution is exactly one assignment.
    All,
}

#[derive(Default)]
pub(super) struct Encoding {
    pub variables: usize,
    pub clauses: Lists<Literal>,
    /// Sets of literals of which at most one is true.
    pub exclusive: Lists<Literal>,
    /// Sets of literals of which at most so many are true.
    pub counted: Lists<Literal>,
    pub rooms: Vec<i32>,
    pub sums: Sums,
    pub tables: Tables,
    /// By entry.
    colors: Vec<Option<Literal>>,
    /// It knows the variables that are defined here.
    pub log: Option<Log>,
    pub work: Work,
}

impl Encoding {
    pub fn new(matrix: &Matrix, subsets: Subsets, wanted: Wanted, log: Option<&Log>) -> Self {
        let (variables, colors) = (Literal::variables(matrix), colors::literals(matrix));
        let mut this = Self { variables, colors, log: log.cloned(), ..Self::default() };
        if wanted == Wanted::One {
            this.eliminate_tables(matrix);
        }
        let mut is_stated = vec![false; matrix.item_count()];
        this.add_subsets(matrix, subsets, &mut is_stated);
        this.add_groups(matrix, &mut is_stated);
        for item in (0..matrix.item_count()).map(ItemId::new) {
            if !(matrix.is_weighted(item) || is_stated[item.index()] || this.tables.has(item)) {
                this.add_item(matrix, item);
            }
        }
        this.add_supports(matrix);
        this.sums = Sums::new(matrix, &mut this);
        let literals = [&this.clauses, &this.exclusive, &this.counted].map(|it| it.values().len());
        this.work += 30 * literals.iter().sum::<usize>() as Work;
        this
    }

    /// Adds a clause that the formula of a proof does not have, but implies by propagation.
    fn derive(&mut self, clause: impl IntoIterator<Item = Literal>) {
        self.clauses.push(clause);
        if let Some(log) = &self.log {
            log.clause(self.clauses[self.clauses.len() - 1].iter().copied());
        }
    }

    fn at_most(&mut self, room: usize, literals: Vec<Literal>) {
        match room {
            0 => literals.iter().for_each(|&literal| self.clauses.push([!literal])),
            _ if room >= literals.len() => {}
            1 => self.exclusive.push(literals),
            _ if room + 1 == literals.len() => self.clauses.push(literals.iter().map(|&it| !it)),
            _ => {
                self.counted.push(literals);
                self.rooms.push(room as i32);
            }
        }
    }

    fn add_item(&mut self, matrix: &Matrix, item: ItemId) {
        let options = matrix.holders(matrix.entries(item)[0]).iter().map(|&it| Literal::chosen(it));
        let times = matrix.multiplicities().get(item.index()).copied().unwrap_or((..=1).into());
        let used = self.add_colors(matrix, item);
        self.between(times, options.collect(), used);
    }

    /// Bounds some literals. The upper bound holds for the `others` as well.
    fn between(&mut self, times: Multiplicity, mut literals: Vec<Literal>, others: Vec<Literal>) {
        match (times.min(), literals.len().checked_sub(times.min())) {
            (0, _) => {}
            (1, _) => self.clauses.push_slice(&literals),
            (_, Some(spare)) => self.at_most(spare, literals.iter().map(|&it| !it).collect()),
            (_, None) => self.clauses.push([]),
        }
        literals.extend(others);
        self.at_most(times.max(), literals);
    }

    /// A new variable for "one of these is true". The caller adds the clauses that say so.
    fn define(&mut self, literals: &[Literal]) -> Literal {
        let literal = Literal::positive(self.variables);
        self.variables += 1;
        self.log.iter_mut().for_each(|log| log.define(literal, literals));
        literal
    }
}
