//! Looks for ever better decompositions, with ever more work.

use super::beam::{Style, sweep};
use super::contraction::{Forest, contract};
use super::decomposition::{Decomposition, flattened};
use super::graph::Graph;
use super::program::Program;
use crate::runtime::meter::Meter;
use crate::tuning::elimination::{FIRST_TRY, MOST_BITS, MOST_SCALE, TRY_ENTRY};
use crate::work::Work;
use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;

/// One try: what it draws on, its work, and what ends it.
pub(super) struct Effort<'a> {
    pub graph: &'a Graph,
    pub rng: &'a mut Xoshiro256PlusPlus,
    pub work: Work,
    most: Work,
    most_bits: f32,
    meter: &'a mut Meter,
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

    /// Each round has a beam with annealing, for twice the work of the last round's, two sweeps with
    /// a direction, and a tree. Every other beam first makes trees of the thin parts.
    fn decompose(&mut self, tries: u32) -> Option<Decomposition> {
        let round = tries / 4;
        let (age, noise) = match round {
            0 => (1.0, 0.01),
            _ => [(0.1, 0.01), (0.2, 0.1)][round as usize / 2 % 2],
        };
        let scale = if tries.is_multiple_of(4) { 1 << round.min(MOST_SCALE.ilog2()) } else { 1 };
        let (width, rounds) = (usize::isqrt(scale), 5 * (scale - 1));
        let forest = match tries % 4 {
            0 if round.is_multiple_of(2) => contract(false, 0.0, self)?,
            2 => contract(true, if round == 0 { 0.0 } else { 1.0 }, self)?,
            _ => Forest::of_options(self.graph),
        };
        sweep(forest, Style { width, rounds, age, noise, is_directed: tries % 2 == 1 }, self)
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
        let most_bits = self.best.map_or(MOST_BITS, |best| MOST_BITS.min(2.0 * best.1 + 6.0));
        let mut effort = Effort {
            graph,
            rng: &mut self.rng,
            work: 0,
            most: 6 * self.price,
            most_bits,
            meter,
            polled: 0,
            is_too_wide: false,
        };
        let program = effort.decompose(self.tries).and_then(|chains| {
            let chains = if self.is_linear { flattened(&chains) } else { chains };
            let program = Program::new(graph, chains, self.has_totals);
            effort.work += 60 * graph.entries();
            effort.is_too_wide = program.is_none();
            program
        });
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
}
