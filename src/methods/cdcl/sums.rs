//! Items with weights, as bounds on sums of literals.
//!
//! Each group of a [`Sum`] gets a variable for each of its weights: "the group weighs at least this".
//! That is the order encoding. The sum is then one of steps, each from a weight to the next, and a
//! nogood can speak of "at least" and "less than" where options would list the cases.

use super::encoding::Encoding;
use super::trail::{Reason, Trail};
use crate::model::{Lists, Literal, Matrix, Sum};
use crate::work::Work;

/// A literal that adds `size` while it is true. It implies the steps before it in its group.
#[derive(Clone, Copy)]
struct Step {
    literal: Literal,
    size: i64,
    is_first: bool,
}

/// Constraints of the form "the true steps add up to at most so much".
#[derive(Default)]
pub(super) struct Sums {
    steps: Lists<Step>,
    /// How much more each may get, beyond the literals that were propagated.
    rooms: Vec<i64>,
    /// The most that one group adds. With that much room, nothing follows.
    widest: Vec<i64>,
    /// For each literal, its constraints and its size there.
    uses: Lists<(u32, i64)>,
}

/// The variables for "at least", which sums share where their groups rank the same options alike.
type Thresholds = foldhash::HashMap<Vec<Vec<Literal>>, usize>;

impl Encoding {
    /// `levels` are the options of each weight, ascending. Returns a literal for each level but the
    /// first, which is true if the group reaches it. Unless the group is needed, the first level
    /// is empty and stands for taking none.
    fn thresholds(&mut self, levels: &[Vec<Literal>], known: &mut Thresholds) -> Vec<Literal> {
        if let [_, top] = levels
            && top.len() == 1
        {
            return top.clone();
        }
        let first = *known.entry(levels.to_vec()).or_insert(self.variables);
        let literals: Vec<_> = (first..first + levels.len() - 1).map(Literal::positive).collect();
        if first < self.variables {
            return literals;
        }
        self.variables += literals.len();
        for (at, level) in levels.iter().enumerate().filter(|it| !it.1.is_empty()) {
            let (reached, passed) = (literals[..at].last().copied(), literals.get(at).copied());
            for implied in reached.into_iter().chain(passed.map(|it| !it)) {
                level.iter().for_each(|&option| self.clauses.push([!option, implied]));
            }
            if let (Some(reached), Some(passed)) = (reached, passed) {
                self.clauses.push([!passed, reached]);
            }
            self.clauses.push(level.iter().copied().chain(reached.map(|it| !it)).chain(passed));
        }
        literals
    }
}

impl Sums {
    /// Adds its variables to the encoding, and the clauses that define them.
    pub fn new(matrix: &Matrix, encoding: &mut Encoding) -> Self {
        let (mut sums, mut known) = (Self::default(), Thresholds::default());
        for sum in Sum::all(matrix) {
            let (mut base, mut span, mut groups) = (0, 0, Vec::new());
            for (group, &is_needed) in sum.groups.iter().zip(&sum.is_needed) {
                let none = (!is_needed).then(|| (0, Vec::new()));
                let levels = group.chunk_by(|a, b| a.weight == b.weight);
                let levels = levels.map(|it| {
                    (it[0].weight as i64, it.iter().map(|it| Literal::chosen(it.option)).collect())
                });
                let (weights, levels): (Vec<i64>, Vec<_>) = none.into_iter().chain(levels).unzip();
                (base, span) = (base + weights[0], span + weights[weights.len() - 1] - weights[0]);
                let sizes = weights.windows(2).map(|pair| pair[1] - pair[0]);
                let literals = encoding.thresholds(&levels, &mut known);
                groups.push(Vec::from_iter(literals.into_iter().zip(sizes)));
            }
            sums.add(&groups, sum.most as i64 - base, &mut encoding.clauses);
            // What the sum lacks of its greatest value is a sum of the opposite steps.
            for group in &mut groups {
                group.reverse();
                group.iter_mut().for_each(|step| step.0 = !step.0);
            }
            sums.add(&groups, base + span - sum.least as i64, &mut encoding.clauses);
        }
        if !sums.rooms.is_empty() {
            let uses = sums.steps.iter().zip(0..).flat_map(|(steps, sum)| {
                steps.iter().map(move |step| (step.literal.index(), (sum, step.size)))
            });
            sums.uses = Lists::grouped(2 * encoding.variables, uses);
        }
        sums
    }

    fn add(&mut self, groups: &[Vec<(Literal, i64)>], room: i64, given: &mut Lists<Literal>) {
        if room < 0 {
            return given.push([]);
        }
        let (mut steps, mut total, mut widest) = (Vec::new(), 0, 0);
        for group in groups {
            let mut reach = 0;
            for (at, &(literal, size)) in group.iter().enumerate() {
                if reach + size > room {
                    given.push([!literal]);
                    break;
                }
                reach += size;
                steps.push(Step { literal, size, is_first: at == 0 });
            }
            (total, widest) = (total + reach, widest.max(reach));
        }
        if total > room {
            self.steps.push(steps);
            self.rooms.push(room);
            self.widest.push(widest);
        }
    }

    /// Makes false what a true literal leaves no room for. A conflict is written to `conflict`,
    /// unless there is one already.
    #[inline]
    pub fn propagate(
        &mut self,
        literal: Literal,
        trail: &mut Trail,
        conflict: &mut Vec<Literal>,
        work: &mut Work,
    ) {
        for &(sum, size) in &self.uses[literal.index()] {
            self.rooms[sum as usize] -= size;
            let (room, steps) = (self.rooms[sum as usize], &self.steps[sum as usize]);
            *work += 4;
            if room >= self.widest[sum as usize] || !conflict.is_empty() {
                continue;
            }
            *work += 5 + 2 * steps.len() as Work;
            if room < 0 {
                conflict.extend(self.true_before(sum, trail.head as u32, trail));
                continue;
            }
            let mut reach = 0;
            for step in steps {
                reach = if step.is_first { 0 } else { reach };
                if trail.value(step.literal) == 0 {
                    reach += step.size;
                    if reach > room {
                        trail.assign(!step.literal, Reason::Sum(sum));
                    }
                }
            }
        }
    }

    pub fn has(&self, literal: Literal) -> bool {
        literal.index() < self.uses.len() && !self.uses[literal.index()].is_empty()
    }

    /// Gives back the room that a propagated literal took.
    pub fn undo(&mut self, literal: Literal) {
        self.uses[literal.index()].iter().for_each(|&(sum, size)| self.rooms[sum as usize] += size);
    }

    /// The steps that were true before a position of the trail.
    pub fn true_before(&self, sum: u32, end: u32, trail: &Trail) -> impl Iterator<Item = Literal> {
        let is_early =
            move |&it: &Literal| trail.value(it) > 0 && trail.assignment(it).position < end;
        self.steps[sum as usize].iter().map(|step| step.literal).filter(is_early)
    }

    pub fn len(&self, sum: u32) -> usize {
        self.steps[sum as usize].len()
    }
}
