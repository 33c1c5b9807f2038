//! Looks for ever better decompositions, with ever more work.

use super::beam::{Style, sweep};
use super::contraction::{Forest, contract};
use super::graph::Graph;
use super::program::Program;
use crate::runtime::meter::Meter;
use crate::tuning::elimination::{FIRST_TRY, MOST_BITS, MOST_WIDTH, TRY_ENTRY};
use crate::work::Work;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

/// The work of one try, and what ends it.
pub(super) struct Effort<'m> {
    pub work: Work,
    most: Work,
    most_bits: f32,
    meter: &'m mut Meter,
    polled: Work,
    is_too_wide: bool,
}

impl Effort<'_> {
    pub fn go_on(&mut self) -> Option<()> {
        if self.work > self.polled + FIRST_TRY {
            self.polled = self.work;
            self.meter.poll_again().ok()?;
        }
        (self.work < self.most).then_some(())
    }

    pub fn allows_width(&mut self, bits: f32) -> Option<()> {
        self.is_too_wide = bits > self.most_bits;
        (!self.is_too_wide).then_some(())
    }
}

pub(super) struct Planner {
    /// Whether only a sweep will do, and whether each state holds a cost.
    is_linear: bool,
    has_totals: bool,
    rng: Xoshiro256PlusPlus,
    tries: u32,
    /// The tries in a row that have met too wide a boundary.
    pub too_wide: u32,
    /// The best cost so far, and its widest boundary.
    best: Option<(f64, f32)>,
    pub work: Work,
    /// About what the next try will take.
    pub price: Work,
}

impl Planner {
    pub fn new(graph: &Graph, is_linear: bool, has_totals: bool) -> Self {
        let (rng, price) =
            (Xoshiro256PlusPlus::seed_from_u64(0), FIRST_TRY + TRY_ENTRY * graph.entries());
        Self { is_linear, has_totals, rng, tries: 0, too_wide: 0, best: None, work: 0, price }
    }

    /// Makes one more try, and returns its program if that seems the best so far.
    pub fn improve(&mut self, graph: &Graph, meter: &mut Meter) -> Option<Program> {
        let most_bits = self.best.map_or(MOST_BITS, |best| best.1 + 6.0);
        let mut effort = Effort {
            work: 0,
            most: 4 * self.price,
            most_bits,
            meter,
            polled: 0,
            is_too_wide: false,
        };
        let program = self.attempt(graph, &mut effort);
        self.work += effort.work;
        self.too_wide = if effort.is_too_wide { self.too_wide + 1 } else { 0 };
        if program.is_some() || effort.is_too_wide {
            self.tries += 1;
        }
        self.price = self.price.max(effort.work);
        let program = program.filter(|it| self.best.is_none_or(|best| it.cost < best.0))?;
        self.best = Some((program.cost, program.widest));
        Some(program)
    }

    /// Each round has a sweep over what is left once the thin parts are trees, a tree, and a sweep
    /// over the options themselves. Its beams are twice as wide as the last round's.
    fn attempt(&mut self, graph: &Graph, effort: &mut Effort<'_>) -> Option<Program> {
        let (round, rng) = (self.tries / 3, &mut self.rng);
        let (age, noise) =
            [(1.0, 0.01), (0.1, 0.01), (0.3, 0.1)][(round + self.tries % 3 / 2) as usize % 3];
        let mut style = Style { width: 1 << round.min(MOST_WIDTH.ilog2()), age, noise };
        let forest = match self.tries % 3 {
            0 => contract(graph, false, 0.0, rng, effort)?,
            1 => Forest::of_options(graph),
            _ => {
                style.width = 1;
                contract(graph, true, if round == 0 { 0.0 } else { 1.0 }, rng, effort)?
            }
        };
        let decomposition = sweep(graph, forest, style, rng, effort)?;
        let decomposition = if self.is_linear { decomposition.flattened() } else { decomposition };
        effort.work += 60 * graph.entries();
        let program = Program::new(graph, decomposition, self.has_totals);
        effort.is_too_wide = program.is_none();
        program
    }
}
