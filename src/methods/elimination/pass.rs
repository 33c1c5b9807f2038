//! Runs a program, some rows at a time.

use super::accumulator::{Accumulator, TooLarge, zeros};
use super::decomposition::Part;
use super::graph::Graph;
use super::join::{Join, Pairs};
use super::method::Purpose;
use super::program::{MOST_WORDS, Program};
use super::table::{Semiring, Table, slot};
use crate::platform::threads;
use crate::tuning::elimination::{PAIR, SHARED_ROWS, STEP};
use crate::work::Work;
use std::ops::Range;
use std::sync::Arc;

/// The pairs that are made at a time, so that they stay in the first cache.
const BATCH: usize = 512;

/// Goes through the pairs of some rows in batches, and returns the work.
pub(super) fn for_pairs<E>(
    (join, table): (&Join, &Table),
    rows: Range<usize>,
    is_wanted: impl Fn(usize) -> bool,
    mut take: impl FnMut(&Pairs) -> Result<Work, E>,
) -> Result<Work, E> {
    let (mut pairs, mut wanted) = (Pairs::default(), [0; BATCH]);
    let (mut start, mut work) = (rows.start, 0);
    let mut size = (BATCH / join.origins.len().max(1)).max(1);
    while start < rows.end {
        let (end, mut count) = (rows.end.min(start + size), 0);
        for row in start..end {
            wanted[count] = row as u32;
            count += usize::from(is_wanted(row));
        }
        work += join.pair(table, &wanted[..count], &mut pairs) + take(&pairs)?;
        (start, size) =
            (end, (size * BATCH / pairs.sources.len().max(1)).clamp(1, BATCH.min(4 * size)));
    }
    Ok(work)
}

/// A step that is under way.
struct Running {
    join: Join,
    next_row: usize,
    work: Work,
    pairs: u64,
}

pub(super) struct Pass {
    pub graph: Arc<Graph>,
    pub program: Program,
    pub semiring: Semiring,
    step: usize,
    /// What the steps of the current chain have made, which at the end is the result.
    pub table: Table,
    /// The last table of each chain, until another takes it in.
    pub ends: Vec<Table>,
    /// If they are kept: the table before each step.
    pub record: Option<Vec<Table>>,
    stored_bytes: usize,
    running: Option<Running>,
    /// One for each thread of the step.
    accumulators: Vec<Accumulator>,
    /// For each half bit of load, the steps that are still to come.
    loads: Vec<u32>,
    /// The largest table so far, and the bits that it was expected to have.
    largest: (usize, f32),
    /// The binary logarithm of how many partial solutions a state stands for.
    pub merged: f64,
    pub work: Work,
    pub states: u64,
}

impl Pass {
    pub fn new(graph: &Arc<Graph>, program: Program, purpose: &Purpose) -> Self {
        let semiring = if *purpose == Purpose::Cheapest { Semiring::Least } else { Semiring::Sum };
        let mut loads = Vec::new();
        for step in &program.steps {
            let place = (2.0 * step.load) as usize;
            loads.resize(loads.len().max(place + 1), 0);
            loads[place] += 1;
        }
        Self {
            graph: graph.clone(),
            table: Table::unit(program.words, semiring),
            program,
            semiring,
            step: 0,
            ends: Vec::new(),
            record: (!matches!(purpose, Purpose::Count | Purpose::Totals(_))).then(Vec::new),
            stored_bytes: 0,
            running: None,
            accumulators: Vec::new(),
            loads,
            largest: (0, 0.0),
            merged: 0.0,
            work: 0,
            states: 0,
        }
    }

    pub fn is_finished(&self) -> bool {
        self.step == self.program.steps.len()
    }

    pub fn bytes(&self) -> usize {
        let running = self.running.as_ref().map_or(0, |running| running.join.bytes());
        let slots: usize = self.accumulators.iter().map(Accumulator::bytes).sum();
        self.stored_bytes + self.table.bytes() + running + slots
    }

    /// How many of its expected bits a table really has, once one is large enough to tell.
    pub fn density(&self) -> Option<f64> {
        let (rows, bits) = self.largest;
        (rows >= 64).then(|| (rows as f64).log2() / f64::from(bits.max(1.0)))
    }

    /// The work that seems left, at some density.
    pub fn work_left(&self, density: f64) -> f64 {
        let cost = |(place, &steps): (usize, &u32)| {
            let load = 0.5 * place as f64 + 0.25;
            // Costs in the state add rows that no boundary accounts for, by a factor and not a power.
            let bits =
                load * density.min(1.0) + (density - 1.0).max(0.0) * f64::from(self.largest.1);
            f64::from(steps) * (STEP as f64 + PAIR as f64 * bits.exp2())
        };
        self.loads.iter().enumerate().filter(|it| *it.1 > 0).map(cost).sum()
    }

    /// Goes on for about so much work, within so many bytes.
    pub fn run(&mut self, work: Work, threads: usize, memory: usize) -> Result<(), TooLarge> {
        let until = self.work.saturating_add(work);
        while !self.is_finished() && self.work < until {
            let mut running = match self.running.take() {
                Some(running) => running,
                None => self.begin_step(threads, memory)?,
            };
            self.join_rows(&mut running, until.saturating_sub(self.work))?;
            if running.next_row < self.table.len() {
                self.running = Some(running);
            } else {
                self.end_step(running, memory)?;
            }
        }
        Ok(())
    }

    fn begin_step(&mut self, threads: usize, memory: usize) -> Result<Running, TooLarge> {
        let (rows, steps) = (self.table.len(), &self.program.steps);
        if let Part::Chain(chain) = steps[self.step].part
            && 30 * self.ends[chain].len() * (self.program.words + 1) * 4 > memory
        {
            return Err(TooLarge);
        }
        let join = Join::new(self, self.step, rows);
        let (moves, links) = (join.origins.len().max(1), self.program.links[self.step].len());
        self.work += STEP + (join.bytes() / 4 + 5 * moves * links) as Work;
        // Rows can meet only if they differ in nothing but the bits that the moves change.
        let touched: u32 = join.touched.iter().map(|bits| bits.count_ones()).sum();
        let meeting = touched.min(rows.max(1).ilog2() + 1);
        let bits = self.table.value_bits + join.values.value_bits + moves.ilog2() + 1 + meeting;
        let limbs = if self.semiring == Semiring::Sum { bits.div_ceil(64) as usize } else { 1 };

        let is_first = self.step == self.program.chains[self.ends.len()].start;
        let before = if is_first { 0.0 } else { steps[self.step - 1].bits };
        let mut growth = 1.2 * f64::from(steps[self.step].bits - before).max(0.0).exp2();
        if rows > 1000 {
            let sample: Vec<_> = (0..64).map(|at| (at * (rows / 64)) as u32).collect();
            let mut pairs = Pairs::default();
            self.work += join.pair(&self.table, &sample, &mut pairs);
            growth = growth.min(0.1 + pairs.sources.len() as f64 / 64.0).max(0.7);
        }
        let expected = (rows as f64 * growth.min(moves as f64)) as usize;
        let shards = if rows * moves.isqrt() < SHARED_ROWS { 1 } else { threads };
        self.accumulators.resize_with(shards, Accumulator::default);
        // The slots get two thirds of what is left, and the next table the rest.
        let free = memory.saturating_sub(self.stored_bytes + self.table.bytes() / 2 + join.bytes());
        let (words, bytes) = (self.program.words, free / 3 * 2 / shards);
        for accumulator in &mut self.accumulators {
            accumulator.prepare((words, limbs), expected / shards, bytes)?;
        }
        Ok(Running { join, next_row: 0, work: 0, pairs: 0 })
    }

    fn join_rows(&mut self, running: &mut Running, work: Work) -> Result<(), TooLarge> {
        let (join, first, table) = (&running.join, running.next_row, &self.table);
        let guess = 10 * join.origins.len() as Work;
        let per_row = running.work.checked_div(first as Work).unwrap_or(guess).max(1);
        let rows = first..table.len().min(first + 1 + (work / per_row).min(1 << 30) as usize);
        let shards = self.accumulators.len();
        // Each thread takes the rows that can meet only each other.
        let shard = |row: usize| {
            let state = table.state(row);
            let fixed: [u64; MOST_WORDS] =
                std::array::from_fn(|at| state.get(at).map_or(0, |it| it & !join.touched[at]));
            let mix =
                |all: u64, it: u64| (all ^ it).wrapping_mul(0x2545_f491_4f6c_dd1d).rotate_left(29);
            slot(&[fixed.into_iter().fold(0, mix)], shards)
        };
        let run = |(own, accumulator): (usize, &mut Accumulator)| {
            let mut count = 0;
            let add = |pairs: &Pairs| {
                count += pairs.sources.len() as u64;
                accumulator.add(pairs, table, join)
            };
            let is_own = |row| shards == 1 || shard(row) == own;
            Ok((for_pairs((join, table), rows.clone(), is_own, add)?, count))
        };
        for done in threads::each(self.accumulators.iter_mut().enumerate().collect(), run) {
            let (work, pairs) = done?;
            (self.work, running.work, running.pairs) =
                (self.work + work, running.work + work, running.pairs + pairs);
        }
        running.next_row = rows.end;
        Ok(())
    }

    fn end_step(&mut self, running: Running, memory: usize) -> Result<(), TooLarge> {
        let (words, limbs) = (self.program.words, self.accumulators[0].limbs);
        let count: usize = self.accumulators.iter().map(|accumulator| accumulator.len).sum();
        let (size, old) = (count * (words + limbs), std::mem::take(&mut self.table));
        let mut rows = match &mut self.record {
            Some(record) => {
                self.stored_bytes += old.bytes() + size_of::<Table>();
                record.push(old);
                Vec::new()
            }
            None => Some(old.rows)
                .filter(|rows| (size..=4 * size).contains(&rows.capacity()))
                .unwrap_or_default(),
        };
        if self.bytes() + 8 * size.max(rows.capacity()) > memory || count > u32::MAX as usize {
            return Err(TooLarge);
        } else if rows.capacity() == 0 {
            rows = zeros(if self.record.is_some() { size } else { size + size / 8 })?;
        }
        rows.resize(size, 0);
        let mut rest = &mut rows[..];
        let with_rows = |it: &mut Accumulator| rest.split_off_mut(..it.len * (words + limbs));
        let parts: Vec<_> = self.accumulators.iter_mut().map(with_rows).collect();
        let jobs = self.accumulators.iter_mut().zip(parts.into_iter().flatten()).collect();
        let drained = threads::each(jobs, |(accumulator, rows)| accumulator.drain_into(rows));
        let value_bits = drained.iter().map(|it| it.0).max().unwrap_or(1);
        self.work += drained.iter().map(|it| it.1).sum::<Work>();
        self.table = Table { rows, words, limbs, value_bits };

        let step = &self.program.steps[self.step];
        self.loads[(2.0 * step.load) as usize] -= 1;
        self.states += count as u64;
        self.merged += (running.pairs.max(1) as f64 / count.max(1) as f64).log2();
        if count > self.largest.0 {
            self.largest = (count, step.bits);
        }
        if let (Part::Chain(chain), None) = (&step.part, &self.record) {
            self.stored_bytes -= std::mem::take(&mut self.ends[*chain]).bytes();
        }
        self.step = if count == 0 { self.program.steps.len() } else { self.step + 1 };
        if self.is_finished() {
            self.accumulators.clear();
        } else if self.step == self.program.chains[self.ends.len()].end {
            self.stored_bytes += self.table.bytes();
            self.ends.push(std::mem::replace(&mut self.table, Table::unit(words, self.semiring)));
        }
        Ok(())
    }
}
