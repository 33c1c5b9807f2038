//! A problem as bounds and clauses, and what follows from them.
//!
//! Beside the options, each pair of a secondary item and a colour is a variable. It is true just
//! when a chosen option holds the pair, so each solution is one assignment.

use super::bounds::Bounds;
use super::clauses::Clauses;
use super::sums::Sums;
use super::trail::{Literal, Reason, Trail};
use crate::model::{Entry, ItemId, Lists, Matrix, OptionId};
use crate::tuning::learning::SUPPORT_LITERALS;
use crate::work::Work;

pub(super) struct Constraints {
    pub trail: Trail,
    pub bounds: Bounds,
    sums: Sums,
    pub variables: usize,
    pub clauses: Clauses,
    /// True literals that cannot all be. It is empty unless there is a conflict.
    pub conflict: Vec<Literal>,
    /// Whether a conflict needs no decision, so that there is no further solution.
    pub is_refuted: bool,
    pub work: Work,
}

fn chosen(option: &OptionId) -> Literal {
    Literal::positive(option.index())
}

fn colored(matrix: &Matrix, entry: Entry) -> Literal {
    Literal::positive(matrix.option_count() + entry.index() - matrix.item_count())
}

impl Constraints {
    pub fn new(matrix: &Matrix) -> Self {
        let (mut members, mut rooms, mut given) = (Lists::default(), Vec::new(), Lists::default());
        let mut at_most = |room: usize, literals: Vec<Literal>, given: &mut Lists<Literal>| {
            if room == 0 {
                literals.iter().for_each(|&literal| given.push([!literal]));
            } else if room < literals.len() {
                members.push(literals);
                rooms.push(room as i32);
            }
        };
        for item in (0..matrix.item_count()).map(ItemId::new).filter(|&it| !matrix.is_weighted(it))
        {
            let (plain, colors) = (matrix.entries(item)[0], &matrix.entries(item)[1..]);
            let options = || matrix.holders(plain).iter().map(chosen);
            let times = matrix.multiplicities().get(item.index()).copied().unwrap_or((..=1).into());
            let users = options().chain(colors.iter().map(|&entry| colored(matrix, entry)));
            at_most(times.max(), users.collect(), &mut given);
            match (times.min(), options().len().checked_sub(times.min())) {
                (0, _) => {}
                (1, _) => given.push(options()),
                (_, Some(spare)) => at_most(spare, options().map(|it| !it).collect(), &mut given),
                (_, None) => given.push([]),
            }
            for &entry in colors {
                let (color, holders) = (colored(matrix, entry), matrix.holders(entry));
                holders.iter().for_each(|option| given.push([!chosen(option), color]));
                given.push(holders.iter().map(chosen).chain([!color]));
            }
        }
        let supports = add_supports(matrix, &mut given);
        let mut variables = matrix.option_count() + matrix.entry_bound() - matrix.item_count();
        let sums = Sums::new(matrix, &mut variables, &mut given);
        let mut this = Self {
            trail: Trail::new(variables),
            work: (supports + 30 * (given.values().len() + members.values().len())) as Work,
            bounds: Bounds::new(variables, members, rooms),
            sums,
            variables,
            clauses: Clauses::new(variables),
            conflict: Vec::new(),
            is_refuted: false,
        };
        given.iter().for_each(|clause| this.require(clause));
        this
    }

    /// Adds a clause for good, at level 0. None of its literals may have been propagated as false.
    pub fn require(&mut self, clause: &[Literal]) {
        match *clause {
            [] => self.is_refuted = true,
            [unit] if self.trail.value(unit) == 0 => self.trail.assign(unit, Reason::Decision),
            [unit] => self.is_refuted |= self.trail.value(unit) < 0,
            _ => _ = self.clauses.add(clause, 0),
        }
    }

    /// Draws all consequences. Tells whether that led to no conflict.
    pub fn propagate(&mut self) -> bool {
        let Self { trail, bounds, sums, clauses, conflict, work, .. } = self;
        conflict.clear();
        while let Some(&literal) = trail.literals.get(trail.head).filter(|_| conflict.is_empty()) {
            trail.head += 1;
            *work += 15;
            bounds.propagate(literal, trail, conflict, work);
            sums.propagate(literal, trail, conflict, work);
            clauses.propagate(!literal, trail, conflict, work);
        }
        conflict.is_empty()
    }

    pub fn backjump(&mut self, level: u32, undone: impl FnMut(Literal)) {
        let end = self.trail.end_of(level);
        let propagated = &self.trail.literals[end..self.trail.head.max(end)];
        self.bounds.undo(propagated);
        self.sums.undo(propagated);
        self.trail.backjump(level, undone);
    }

    /// Whether all the true literals that made `literal` true pass a test. It adds to `work`.
    #[inline]
    pub fn all_causes(&self, literal: Literal, mut test: impl FnMut(Literal) -> bool) -> bool {
        let assignment = self.trail.assignment(literal);
        match assignment.reason {
            Reason::Decision => false,
            Reason::Literal(cause) => test(cause),
            Reason::Clause(clause) => {
                self.clauses.literals(clause).iter().all(|&other| other == literal || test(!other))
            }
            Reason::Bound(bound) => {
                self.bounds.true_before(bound, assignment.position, &self.trail).all(test)
            }
            Reason::Sum(sum) => {
                self.sums.true_before(sum, assignment.position, &self.trail).all(test)
            }
        }
    }

    /// What it costs to go through the causes of a literal.
    pub fn reading(&self, literal: Literal) -> Work {
        match self.trail.assignment(literal).reason {
            Reason::Decision | Reason::Literal(_) => 10,
            Reason::Clause(clause) => 20 + 4 * self.clauses.literals(clause).len() as Work,
            Reason::Bound(bound) => 20 + 2 * self.bounds.len(bound) as Work,
            Reason::Sum(sum) => 20 + 2 * self.sums.len(sum) as Work,
        }
    }
}

/// Where most options of a needed item colour the same secondary item, adds for each colour: "if it
/// is this colour, the item takes an option that allows it". That rules a colour out as soon as one
/// item has no use for it. Returns the work.
fn add_supports(matrix: &Matrix, given: &mut Lists<Literal>) -> usize {
    let (mut room, mut work) = (SUPPORT_LITERALS * matrix.rows().values().len(), 0);
    let mut uses: Vec<(ItemId, OptionId, Entry)> = Vec::new();
    for (item, _) in matrix.multiplicities().iter().enumerate().filter(|(_, times)| times.min() > 0)
    {
        let options = matrix.holders(Entry(item as u32));
        if matrix.entry_bound() == matrix.item_count() || work > 50 * room {
            break;
        }
        uses.clear();
        for &option in options {
            let secondary = matrix.row(option).iter().filter(|&&entry| !matrix.is_primary(entry));
            uses.extend(secondary.map(|&entry| (matrix.item(entry), option, entry)));
        }
        uses.sort_unstable();
        work += 30 * uses.len();
        for uses in uses.chunk_by(|a, b| a.0 == b.0).filter(|uses| 2 * uses.len() > options.len()) {
            let is_silent =
                |option: &&OptionId| uses.binary_search_by_key(*option, |it| it.1).is_err();
            let silent: Vec<_> = options.iter().filter(is_silent).map(chosen).collect();
            let colors = &matrix.entries(uses[0].0)[1..];
            let Some(left) = room.checked_sub(uses.len() + colors.len() * (1 + silent.len()))
            else {
                continue;
            };
            room = left;
            let mut by_color = uses.to_vec();
            by_color.sort_unstable_by_key(|it| it.2);
            for &entry in colors {
                let later = &by_color[by_color.partition_point(|it| it.2 < entry)..];
                let same = later.iter().take_while(|it| it.2 == entry).map(|it| chosen(&it.1));
                given.push(same.chain(silent.iter().copied()).chain([!colored(matrix, entry)]));
            }
        }
    }
    work
}
