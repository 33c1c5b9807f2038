//! The variables for colours, and the clauses that tie them to options.

use super::Encoding;
use crate::methods::cdcl::trail::Trail;
use crate::model::{Entry, ItemId, Lists, Literal, Matrix, Multiplicity, OptionId};
use crate::tuning::learning::{
    MOST_TABLE_CLAUSES, MOST_TABLE_OPTIONS, MOST_TABLE_VARIABLES, SUPPORT_LITERALS,
};
use crate::work::Work;
use itertools::{Itertools, iproduct};
use smallvec::SmallVec;

/// The literal that each coloured entry asks for.
pub(super) fn literals(matrix: &Matrix) -> Vec<Option<Literal>> {
    let mut literals = vec![None; matrix.entry_bound()];
    for item in (matrix.primary_count()..matrix.item_count()).map(ItemId::new) {
        let own = |entry| Some(Literal::colored(matrix, entry));
        match (matrix.holders(matrix.entries(item)[0]), &matrix.entries(item)[1..]) {
            // A colour without a rival asks for nothing.
            ([], [_]) => {}
            ([], &[first, second]) => {
                literals[first.index()] = own(first);
                literals[second.index()] = own(first).map(|it| !it);
            }
            (_, colors) => colors.iter().for_each(|&entry| literals[entry.index()] = own(entry)),
        }
    }
    literals
}

/// Items that need one option, and whose options have nothing else but colours. Such an item is a
/// table of allowed colours. Clauses on those say as much, and its options need no variables.
#[derive(Default)]
pub(in crate::methods::cdcl) struct Tables {
    /// They ascend.
    items: Vec<ItemId>,
    /// Their options, with the place of each one's item, and the literals that each asks for.
    options: Vec<(OptionId, usize)>,
    asked: Lists<Literal>,
    is_eliminated: Vec<bool>,
}

impl Tables {
    pub fn is_empty(&self) -> bool {
        self.items.is_empty()
    }

    pub fn has(&self, item: ItemId) -> bool {
        self.items.binary_search(&item).is_ok()
    }

    pub fn is_eliminated(&self, variable: usize) -> bool {
        self.is_eliminated.get(variable) == Some(&true)
    }

    /// An option of each table that suits a whole assignment.
    pub fn complete(&self, trail: &Trail) -> impl Iterator<Item = OptionId> {
        let suits = |it: &(_, &[Literal])| it.1.iter().all(|&literal| trail.value(literal) > 0);
        let suiting = self.options.iter().zip(self.asked.iter()).filter(suits).map(|it| it.0);
        suiting.dedup_by(|a, b| a.1 == b.1).map(|option| option.0)
    }
}

type Clause = SmallVec<[Literal; 8]>;

/// The shortest clauses that say "all literals of some row are true", if they are at most so many.
fn distribute(rows: &Lists<Literal>, most: usize, work: &mut Work) -> Option<Vec<Clause>> {
    let variables = rows.values().iter().map(|it| it.variable()).sorted_unstable().dedup();
    if variables.count() > MOST_TABLE_VARIABLES && rows.values().len() > rows.len() {
        return None;
    }
    let mut clauses = vec![Clause::new()];
    for row in rows.iter() {
        let (mut kept, open): (Vec<_>, Vec<_>) =
            clauses.into_iter().partition(|clause| row.iter().any(|it| clause.contains(it)));
        let known = kept.len();
        for (clause, &literal) in iproduct!(&open, row) {
            *work += 20 + 5 * known as Work;
            let covers =
                |short: &Clause| short.iter().all(|it| *it == literal || clause.contains(it));
            if !clause.contains(&!literal) && !kept[..known].iter().any(covers) {
                kept.push(clause.iter().copied().chain([literal]).collect());
            }
        }
        clauses = Some(kept).filter(|kept| kept.len() <= MOST_TABLE_CLAUSES)?;
    }
    Some(clauses).filter(|clauses| clauses.len() <= most)
}

impl Encoding {
    pub(super) fn eliminate_tables(&mut self, matrix: &Matrix) {
        let mut rows = Lists::default();
        for item in (0..matrix.primary_count()).map(ItemId::new) {
            let options = matrix.holders(matrix.entries(item)[0]);
            let is_plain = |entry: &&Entry| matrix.color(**entry).is_none();
            let is_row = |&it: &OptionId| matrix.row(it).iter().filter(is_plain).count() == 1;
            if matrix.multiplicities()[item.index()] != Multiplicity::ONCE
                || matrix.is_weighted(item)
                || options.len() > MOST_TABLE_OPTIONS
                || !options.iter().all(is_row)
            {
                continue;
            }
            rows.clear();
            for &option in options {
                rows.push(matrix.row(option).iter().filter_map(|it| self.colors[it.index()]));
            }
            let Some(clauses) = distribute(&rows, 1 + 2 * options.len(), &mut self.work) else {
                continue;
            };
            clauses.into_iter().for_each(|clause| self.derive(clause));
            let tables = &mut self.tables;
            tables.is_eliminated.resize(matrix.option_count(), false);
            for (&option, row) in options.iter().zip(rows.iter()) {
                tables.is_eliminated[option.index()] = true;
                tables.options.push((option, tables.items.len()));
                tables.asked.push_slice(row);
                self.clauses.push([!Literal::chosen(option)]);
            }
            tables.items.push(item);
        }
    }

    /// Returns the literals of the item's colours that must exclude one another.
    pub(super) fn add_colors(&mut self, matrix: &Matrix, item: ItemId) -> Vec<Literal> {
        let mut used = Vec::new();
        for &entry in &matrix.entries(item)[1..] {
            let (own, holders) = (Literal::colored(matrix, entry), matrix.holders(entry));
            if let Some(color) = self.colors[entry.index()] {
                let open =
                    holders.iter().filter(|option| !self.tables.is_eliminated(option.index()));
                open.for_each(|&option| self.clauses.push([!Literal::chosen(option), color]));
            }
            if self.colors[entry.index()] != Some(own) {
                self.clauses.push([!own]);
                continue;
            }
            used.push(own);
            if !holders.iter().any(|option| self.tables.is_eliminated(option.index())) {
                self.clauses.push(holders.iter().map(|&it| Literal::chosen(it)).chain([!own]));
            }
        }
        used
    }

    /// Where most options of a needed item colour the same secondary item, adds for each colour: "if
    /// it is this colour, the item takes an option that allows it". That rules a colour out as soon
    /// as one item has no use for it.
    pub(super) fn add_supports(&mut self, matrix: &Matrix) {
        let (mut room, mut work) = (SUPPORT_LITERALS * matrix.rows().values().len(), 0);
        let mut uses: Vec<(ItemId, OptionId, Entry)> = Vec::new();
        for item in (0..matrix.primary_count()).map(ItemId::new) {
            let options = matrix.holders(matrix.entries(item)[0]);
            if matrix.entry_bound() == matrix.item_count() || work > 50 * room {
                break;
            } else if matrix.multiplicities()[item.index()].min() == 0 || self.tables.has(item) {
                continue;
            }
            uses.clear();
            for &option in options {
                let secondary =
                    matrix.row(option).iter().filter(|&&entry| !matrix.is_primary(entry));
                uses.extend(secondary.map(|&entry| (matrix.item(entry), option, entry)));
            }
            uses.sort_unstable();
            work += 30 * uses.len();
            for uses in uses.chunk_by(|a, b| a.0 == b.0).filter(|it| 2 * it.len() > options.len()) {
                let is_silent =
                    |option: &OptionId| uses.binary_search_by_key(option, |it| it.1).is_err();
                let silent: Vec<_> =
                    options.iter().copied().filter(is_silent).map(Literal::chosen).collect();
                let entries = &matrix.entries(uses[0].0)[1..];
                let needed = uses.len() + entries.len() * (1 + silent.len());
                let Some(left) = room.checked_sub(needed) else {
                    continue;
                };
                room = left;
                let mut by_color = uses.to_vec();
                by_color.sort_unstable_by_key(|it| it.2);
                for &entry in entries {
                    let Some(color) = self.colors[entry.index()] else { continue };
                    let later = &by_color[by_color.partition_point(|it| it.2 < entry)..];
                    let same =
                        later.iter().take_while(|it| it.2 == entry).map(|it| Literal::chosen(it.1));
                    self.derive(same.chain(silent.iter().copied()).chain([!color]));
                }
            }
        }
        self.work += work as Work;
    }
}
