//! Reads the tables of a finished pass backwards.

use super::decomposition::Part;
use super::join::{Join, Pairs};
use super::pass::{Pass, for_pairs};
use super::table::{Table, add_product, slot, to_big};
use crate::diagram::{EMPTY, NONE, NodeId, Nodes};
use crate::model::{Count, OptionId};
use crate::runtime::meter::{Halt, Meter};
use itertools::Itertools;
use num_bigint::BigUint;
use num_traits::ToPrimitive;
use rand::{Rng, RngExt};

/// A pass that has kept its tables, and has found a solution.
pub(crate) struct Record {
    pub(super) pass: Pass,
    /// The options of every solution, and the id of each option of the pass.
    pub(super) forced: Vec<OptionId>,
    pub(super) names: Vec<OptionId>,
}

/// A pair as its row, its move, and the row that it leads to.
type Edge = [usize; 3];

/// The values of a pair's row and of its move.
type Values<'v> = [&'v [u64]; 2];

/// A step, seen from its end.
struct Back<'r> {
    chain: usize,
    starts_chain: bool,
    part: &'r Part,
    before: &'r Table,
    after: &'r Table,
    join: Join,
}

impl Back<'_> {
    fn for_pairs(&self, meter: &mut Meter, mut take: impl FnMut(&Pairs)) -> Result<(), Halt> {
        let mut batches = 0u32;
        let take = |pairs: &Pairs| {
            take(pairs);
            batches += 1;
            if batches % 64 == 1 { meter.poll_again().map(|()| 0) } else { Ok(0) }
        };
        for_pairs((&self.join, self.before), 0..self.before.len(), |_| true, take).map(drop)
    }

    fn for_edges(&self, meter: &mut Meter, mut take: impl FnMut(&[Edge])) -> Result<(), Halt> {
        let (after, mut edges) = (self.after, Vec::new());
        let mut slots = vec![u32::MAX; 2 * after.len() + 1];
        let find = |slots: &[u32], state: &[u64]| {
            let mut at = slot(state, slots.len());
            while slots[at] != u32::MAX && !after.state(slots[at] as usize).iter().eq(state) {
                at = (at + 1) % slots.len();
            }
            at
        };
        for row in 0..after.len() {
            let at = find(&slots, after.state(row));
            slots[at] = row as u32;
        }
        self.for_pairs(meter, |pairs| {
            let edge = |(&(row, number), state): (&(u32, u32), &[u64])| {
                [row, number, slots[find(&slots, state)]].map(|it| it as usize)
            };
            edges.clear();
            let states = pairs.states.chunks_exact(after.words);
            edges.extend(pairs.sources.iter().zip(states).map(edge));
            take(&edges);
        })
    }

    fn option(&self, number: usize) -> Option<OptionId> {
        let Part::Options(options) = self.part else { return None };
        Some(options[(self.join.origins[number] as usize).checked_sub(1)?])
    }
}

/// Draws places in proportion to their weights.
struct Urn {
    /// The sum of the weights up to each, and its leading bits, which decide most draws.
    sums: Vec<BigUint>,
    tops: Vec<u64>,
    shift: u64,
}

impl Urn {
    fn new(weights: impl Iterator<Item = BigUint>) -> Self {
        let add = |sum: &mut BigUint, weight| {
            *sum += weight;
            Some(sum.clone())
        };
        let sums: Vec<_> = weights.scan(BigUint::ZERO, add).collect();
        let bits = sums.last().map_or(0, BigUint::bits);
        let shift = if bits <= 64 { 0 } else { bits - 10 };
        let tops = sums.iter().map(|sum| (sum >> shift).to_u64().unwrap_or(0)).collect();
        Self { sums, tops, shift }
    }

    fn draw(&self, rng: &mut impl Rng) -> usize {
        let last = self.tops[self.tops.len() - 1];
        loop {
            let top = rng.random_range(0..=last - u64::from(self.shift == 0));
            let mut place = self.tops.partition_point(|&sum| sum <= top);
            if self.shift > 0 && self.tops.contains(&top) {
                let unit = BigUint::from(1u8) << self.shift;
                let number = top * &unit + Count::from_big(unit).random_below(rng);
                place = self.sums.partition_point(|sum| *sum <= number);
            }
            if place < self.sums.len() {
                return place;
            }
        }
    }
}

impl Record {
    /// The steps from the last to the first, so that a chain comes after the one that takes it in.
    fn backwards(&self) -> impl Iterator<Item = Back<'_>> {
        let Pass { program, ends, table, record, .. } = &self.pass;
        let record = record.as_deref().unwrap_or_default();
        program.chains.iter().enumerate().rev().flat_map(move |(chain, steps)| {
            let end = ends.get(chain).unwrap_or(table);
            steps.clone().rev().map(move |step| Back {
                chain,
                starts_chain: step == steps.start,
                part: &program.steps[step].part,
                before: &record[step],
                after: record[..steps.end].get(step + 1).unwrap_or(end),
                join: Join::new(&self.pass, step, record[step].len()),
            })
        })
    }

    /// Follows so many solutions back. `chooser` gets the pairs that lead to a state, and returns
    /// something that picks one each time it is called.
    fn follow<P>(
        &self,
        count: usize,
        meter: &mut Meter,
        chooser: impl Fn(&mut dyn Iterator<Item = Values>) -> P,
        mut pick: impl FnMut(&P) -> usize,
    ) -> Result<Vec<Vec<OptionId>>, Halt> {
        let mut solutions = vec![self.forced.clone(); count];
        // For each chain, the row that each solution is in. The last table has only one.
        let mut rows = vec![Vec::new(); self.pass.program.chains.len()];
        rows.last_mut().into_iter().for_each(|last| *last = vec![0; count]);
        for back in self.backwards() {
            let mut own = std::mem::take(&mut rows[back.chain]);
            let targets: Vec<_> = own.iter().copied().sorted_unstable().dedup().collect();
            let states = targets.iter().map(|&row| back.after.state(row as usize));
            let places: foldhash::HashMap<_, usize> = states.zip(0..).collect();
            // Most pairs lead elsewhere, which one bit can tell.
            let mut filter = vec![false; 64 * targets.len() + 256];
            let size = filter.len();
            places.keys().for_each(|state| filter[slot(state, size)] = true);
            let mut leading = vec![Vec::new(); targets.len()];
            back.for_pairs(meter, |pairs| {
                let states = pairs.states.chunks_exact(back.after.words);
                for (&source, state) in pairs.sources.iter().zip(states) {
                    if filter[slot(state, size)]
                        && let Some(&place) = places.get(state)
                    {
                        leading[place].push(source);
                    }
                }
            })?;
            let values = |&(row, number): &(u32, u32)| {
                [back.before.value(row as usize), back.join.values.value(number as usize)]
            };
            let chooser = |it: &Vec<_>| (it.len() > 1).then(|| chooser(&mut it.iter().map(values)));
            let choosers: Vec<_> = leading.iter().map(chooser).collect();
            for (row, solution) in own.iter_mut().zip(&mut solutions) {
                let place = targets.partition_point(|target| target < row);
                let number;
                (*row, number) = leading[place][choosers[place].as_ref().map_or(0, &mut pick)];
                if let Part::Chain(chain) = *back.part {
                    rows[chain].push(back.join.origins[number as usize]);
                }
                solution.extend(back.option(number as usize).map(|it| self.names[it.index()]));
            }
            if !back.starts_chain {
                rows[back.chain] = own;
            }
        }
        Ok(solutions)
    }

    /// Independent solutions, each drawn uniformly.
    pub fn sample(
        &self,
        count: usize,
        rng: &mut impl Rng,
        meter: &mut Meter,
    ) -> Result<Vec<Vec<OptionId>>, Halt> {
        let weight = |[a, b]: Values| to_big(a) * to_big(b);
        self.follow(count, meter, |pairs| Urn::new(pairs.map(weight)), |urn| urn.draw(rng))
    }

    /// The values must be least costs.
    pub fn cheapest(&self, meter: &mut Meter) -> Result<Vec<OptionId>, Halt> {
        let cost = |[a, b]: Values| a[0].wrapping_add(b[0]).cast_signed();
        let solutions =
            self.follow(1, meter, |pairs| pairs.map(cost).position_min(), |it| it.unwrap_or(0));
        Ok(solutions?.concat())
    }

    /// Writes the number of solutions with each option that is in any.
    pub fn option_counts(&self, counts: &mut [Count], meter: &mut Meter) -> Result<(), Halt> {
        let total = self.pass.table.value(0);
        self.forced.iter().for_each(|it| counts[it.index()] = Count::from_big(to_big(total)));
        // For each chain and each row, the ways to complete it. Those that matter are at most the total.
        let limbs = self.pass.table.value_bits.div_ceil(64) as usize;
        let span = |row: usize| row * limbs..(row + 1) * limbs;
        let mut ways = vec![Vec::new(); self.pass.program.chains.len()];
        let one = || (0..limbs).map(|at| u64::from(at == 0)).collect();
        ways.last_mut().into_iter().for_each(|last| *last = one());
        for back in self.backwards() {
            let (later, join) = (std::mem::take(&mut ways[back.chain]), &back.join);
            let (mut earlier, mut by_move) =
                (vec![0; back.before.len() * limbs], vec![0; join.origins.len() * limbs]);
            back.for_edges(meter, |edges| {
                for &[row, number, next] in edges {
                    let (later, before) = (&later[span(next)], back.before.value(row));
                    add_product(&mut earlier[span(row)], later, join.values.value(number));
                    add_product(&mut by_move[span(number)], later, before);
                }
            })?;
            if let Part::Chain(chain) = *back.part {
                ways[chain] = vec![0; self.pass.ends[chain].len() * limbs];
            }
            for (number, sum) in by_move.chunks_exact(limbs).enumerate() {
                if let Part::Chain(chain) = *back.part {
                    ways[chain][span(join.origins[number] as usize)].copy_from_slice(sum);
                } else if let Some(option) = back.option(number) {
                    counts[self.names[option.index()].index()] = Count::from_big(to_big(sum));
                }
            }
            if !back.starts_chain {
                ways[back.chain] = earlier;
            }
        }
        Ok(())
    }

    /// The diagram of a sweep with its root, which reaches every node, unless it has too many.
    pub fn diagram(&self, most: usize, meter: &mut Meter) -> Result<Option<(Nodes, NodeId)>, Halt> {
        let (mut nodes, mut later) = (Nodes::default(), vec![EMPTY]);
        for back in self.backwards() {
            let mut earlier = vec![NONE; back.before.len()];
            back.for_edges(meter, |edges| {
                for &[row, _, next] in edges.iter().filter(|edge| back.option(edge[1]).is_none()) {
                    earlier[row] = later[next];
                }
                for &[row, number, next] in edges {
                    if let Some(option) = back.option(number).filter(|_| nodes.len() <= most) {
                        earlier[row] =
                            nodes.make(self.names[option.index()], earlier[row], later[next]);
                    }
                }
            })?;
            if nodes.len() > most {
                return Ok(None);
            }
            later = earlier;
        }
        let root =
            self.forced.iter().fold(later[0], |rest, &option| nodes.make(option, NONE, rest));
        Ok(Some((nodes, root)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::SeedableRng;

    #[test]
    fn an_urn_is_exact_where_the_leading_bits_do_not_decide() {
        // All three small weights lie within one value of the leading bits.
        let unit = BigUint::from(1u8) << 100;
        let urn = Urn::new([2400u32, 1, 0, 2, 1600].into_iter().map(|times| times * &unit));
        let (rng, mut drawn) = (&mut rand_chacha::ChaCha8Rng::seed_from_u64(1), [0; 5]);
        (0..400_300).for_each(|_| drawn[urn.draw(rng)] += 1);
        for (drawn, expected) in drawn.into_iter().zip([240_000, 100, 0, 200, 160_000]) {
            assert!(
                f64::from(drawn - expected).abs() <= 4.0 * f64::from(expected).sqrt(),
                "{drawn}"
            );
        }
    }
}
