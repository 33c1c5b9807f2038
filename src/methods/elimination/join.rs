//! Finds the pairs of a table's rows and a part's that agree, and the state of each pair.
//!
//! Each row of the part becomes a *move*: a few masks, with which any state of the table is tested
//! and changed at once in all its items.

use super::decomposition::Part;
use super::graph::Kind;
use super::pass::Pass;
use super::program::{Field, Link, MOST_WORDS};
use super::table::{Semiring, Table};
use crate::model::OptionId;
use std::ops::Range;

type Words = [u64; MOST_WORDS];

/// A move's masks. It applies if `state & TEST == WANT`, and no counter is out of range: adding
/// `ABOVE` sets no guard bit, and adding `BELOW` sets them all. It makes `(state | SET) + ADD`.
const TEST: usize = 0;
const WANT: usize = 1;
const ABOVE: usize = 2;
const BELOW: usize = 3;
const SET: usize = 4;
const ADD: usize = 5;
const MASKS: usize = 6;

/// A table with fewer rows does not repay building a sieve.
const SIEVE_ROWS: usize = 48;

/// A batch of pairs: the row of the table and the move of each, and their states.
#[derive(Default)]
pub(super) struct Pairs {
    pub sources: Vec<(u32, u32)>,
    pub states: Vec<u64>,
}

/// For each byte of a state that is tested and each of its values, the moves that accept it.
#[derive(Default)]
struct Sieve {
    bytes: Vec<(usize, u32)>,
    /// The words of a set of moves.
    words: usize,
    accepted: Vec<u64>,
}

#[derive(Default)]
pub(super) struct Join {
    pub semiring: Semiring,
    words: usize,
    moves: Vec<u64>,
    /// For each move: its row in the part's table, or else its option counted from 1, or 0 for none.
    pub origins: Vec<u32>,
    /// The values of the moves, in rows without states.
    pub values: Table,
    keep: Words,
    guards: Words,
    /// The bits of a state that a move may change.
    pub touched: Words,
    /// Counters whose values in a range are all alike from here on, and become its start.
    clamps: Vec<(Field, Range<u64>)>,
    sieve: Option<Sieve>,
    /// If the moves are many: the bits that all of them test, and the moves that want each value.
    common: Words,
    ranges: foldhash::HashMap<Words, Range<usize>>,
}

/// Adds to a move what it does about one item, of which it has `value`. `None` if it never applies.
#[inline]
fn encode(kind: Kind, link: &Link, value: u64, masks: &mut [u64], words: usize) -> Option<()> {
    let Link { field, was_open, stays_open, outside, .. } = *link;
    let mut put =
        |mask, bits: u64| masks[mask * words + usize::from(field.word)] |= bits << field.shift;
    let all = (1 << field.width) - 1;
    let (mut test, mut want, mut result) = (0, 0, SET);
    match kind {
        Kind::Once { required: true } if value == 0 && !stays_open => {
            (test, want) = was_open.then_some((1, 1))?;
        }
        Kind::Free | Kind::Once { .. } => test = value,
        Kind::Colored { .. } if value == 0 || value == all => test = value,
        Kind::Colored { .. } => test = all & !value,
        Kind::Counter { min, max } => {
            let cap = max.unwrap_or(min);
            let value = if max.is_some() { value } else { value.min(cap) };
            let least = min.saturating_sub(outside).saturating_sub(value);
            let most = if max.is_some() { cap.checked_sub(value)? } else { cap };
            (least <= most && (was_open || least == 0)).then_some(())?;
            if was_open {
                let guard = all / 2 + 1;
                put(ABOVE, guard - 1 - most);
                put(BELOW, guard - least);
                (test, want) = if least == most { (all, least) } else { (0, 0) };
            }
            if stays_open {
                put(ADD, value);
            }
            result = ADD;
        }
    }
    if was_open {
        put(TEST, test);
        put(WANT, want);
    }
    if stays_open && result == SET {
        put(SET, value);
    }
    Some(())
}

impl Join {
    /// The join of a step, for a table of so many rows.
    pub fn new(pass: &Pass, step: usize, rows: usize) -> Self {
        let Pass { ref graph, ref program, ref ends, semiring, .. } = *pass;
        let (part, links, words) = (&program.steps[step].part, &program.links[step], program.words);
        let mut join = Self { semiring, words, keep: [u64::MAX; MOST_WORDS], ..Self::default() };
        links.iter().for_each(|link| join.note(graph.kinds[link.item as usize], link));
        if program.has_totals {
            join.touched[words - 1] = u64::MAX;
        }
        let mut add = |origin: usize, values: &mut dyn Iterator<Item = u64>, total: u64| {
            let start = join.moves.len();
            join.moves.resize(start + MASKS * words, 0);
            let masks = &mut join.moves[start..];
            if program.has_totals {
                masks[ADD * words + words - 1] = total;
            }
            let encode = |(link, value): (&Link, _)| {
                encode(graph.kinds[link.item as usize], link, value, masks, words)
            };
            match links.iter().zip(values).try_for_each(encode) {
                Some(()) => join.origins.push(origin as u32),
                None => join.moves.truncate(start),
            }
        };
        let cost =
            |option: OptionId| graph.costs.get(option.index()).map_or(0, |it| it.cast_unsigned());
        match part {
            Part::Options(options) => {
                add(0, &mut std::iter::repeat(0), 0);
                let mut uses = Vec::new();
                for (place, &option) in options.iter().enumerate() {
                    uses.clear();
                    uses.extend(graph.uses(option));
                    let value =
                        |link: &Link| uses.iter().find(|it| it.0 == link.item).map_or(0, |it| it.1);
                    add(place + 1, &mut links.iter().map(value), cost(option));
                }
            }
            &Part::Chain(chain) => {
                for row in 0..ends[chain].len() {
                    let state = ends[chain].state(row);
                    add(row, &mut links.iter().map(|it| it.source.read(state)), state[words - 1]);
                }
            }
        }
        if rows >= SIEVE_ROWS && join.origins.len() > 1 {
            join.index();
        }
        let values = &mut join.values;
        for origin in join.origins.iter().map(|&origin| origin as usize) {
            match part {
                &Part::Chain(chain) => values.rows.extend_from_slice(ends[chain].value(origin)),
                Part::Options(options) if semiring == Semiring::Least && origin > 0 => {
                    values.rows.push(cost(options[origin - 1]));
                }
                Part::Options(_) => values.rows.push(u64::from(semiring == Semiring::Sum)),
            }
        }
        (values.limbs, values.value_bits) = match *part {
            Part::Chain(chain) => (ends[chain].limbs, ends[chain].value_bits),
            Part::Options(_) => (1, 1),
        };
        join
    }

    /// Takes note of what all moves do about an item.
    fn note(&mut self, kind: Kind, link: &Link) {
        let (field, word) = (link.field, usize::from(link.field.word));
        if link.was_open {
            self.touched[word] |= field.mask();
            self.keep[word] &= !if link.stays_open { 0 } else { field.mask() };
        }
        if let Kind::Counter { min, max } = kind {
            if link.was_open {
                self.guards[word] |= 1 << (field.shift + field.width - 1);
            }
            let alike = min..max.map_or(u64::MAX, |max| (max + 1).saturating_sub(link.outside));
            if link.stays_open && alike.end > min + 1 {
                self.clamps.push((field, alike));
            }
        }
    }

    fn mask(&self, number: usize, mask: usize) -> &[u64] {
        &self.moves[(number * MASKS + mask) * self.words..][..self.words]
    }

    /// Builds the sieve, and sorts many moves by what they want of the bits that all of them test.
    fn index(&mut self) {
        let (count, words) = (self.origins.len(), self.words);
        if count > 64 {
            for word in 0..words {
                self.common[word] = (0..count).fold(!0, |all, it| all & self.mask(it, TEST)[word]);
            }
            let mut order: Vec<_> =
                (0..count).map(|it| (self.among_common(self.mask(it, WANT)), it)).collect();
            order.sort_unstable();
            let masks =
                |&(_, number): &(_, usize)| &self.moves[number * MASKS * words..][..MASKS * words];
            self.moves = order.iter().flat_map(masks).copied().collect();
            self.origins = order.iter().map(|&(_, number)| self.origins[number]).collect();
            for (place, (wanted, _)) in order.into_iter().enumerate() {
                self.ranges.entry(wanted).or_insert(place..place).end += 1;
            }
        }
        let mut sieve = Sieve { words: count.div_ceil(64), ..Sieve::default() };
        for word in 0..words {
            let any = (0..count).fold(0, |any, it| any | self.mask(it, TEST)[word]);
            for shift in
                (0..64).step_by(8).filter(|at| (any & !self.common[word]) >> at & 0xff != 0)
            {
                let bytes =
                    |it| [TEST, WANT].map(|mask| (self.mask(it, mask)[word] >> shift) as u8);
                sieve.add_byte(word, shift, (0..count).map(bytes));
            }
        }
        self.sieve = Some(sieve);
    }

    fn among_common(&self, state: &[u64]) -> Words {
        std::array::from_fn(|word| state.get(word).map_or(0, |bits| bits & self.common[word]))
    }

    pub fn bytes(&self) -> usize {
        let sieve = self.sieve.as_ref().map_or(0, |sieve| sieve.accepted.len());
        8 * (self.moves.len() + sieve) + self.values.bytes() + 100 * self.ranges.len()
    }

    /// Replaces `pairs` with those of some rows, and returns the work.
    pub fn pair(&self, table: &Table, rows: &[u32], pairs: &mut Pairs) -> u64 {
        pairs.sources.clear();
        pairs.states.clear();
        let work = match self.words {
            1 => self.pair_in::<1>(table, rows, pairs),
            2 => self.pair_in::<2>(table, rows, pairs),
            4 => self.pair_in::<4>(table, rows, pairs),
            _ => self.pair_in::<8>(table, rows, pairs),
        };
        for (field, alike) in &self.clamps {
            for state in pairs.states.chunks_exact_mut(self.words) {
                let value = field.read(state);
                let excess = if alike.contains(&value) { value - alike.start } else { 0 };
                state[usize::from(field.word)] -= excess << field.shift;
            }
        }
        work + (pairs.sources.len() * (2 + self.words + self.clamps.len())) as u64
    }

    fn pair_in<const W: usize>(&self, table: &Table, rows: &[u32], pairs: &mut Pairs) -> u64 {
        let moves = self.moves.as_chunks::<W>().0.as_chunks::<MASKS>().0;
        let (stride, mut work) = (table.stride(), 3 * rows.len());
        let has_counters = self.guards.iter().any(|&guards| guards != 0);
        for &row in rows {
            let state: [u64; W] = std::array::from_fn(|at| table.rows[row as usize * stride + at]);
            let mut emit = |number: usize, is_sifted: bool| {
                let masks = &moves[number];
                let misses = |at: usize| {
                    let [above, below] =
                        [ABOVE, BELOW].map(|it| state[at].wrapping_add(masks[it][at]));
                    (state[at] & masks[TEST][at] ^ masks[WANT][at])
                        | ((above | !below) & self.guards[at])
                };
                if is_sifted || (0..W).fold(0, |any, at| any | misses(at)) == 0 {
                    let made = |at: usize| {
                        (state[at] & self.keep[at] | masks[SET][at]).wrapping_add(masks[ADD][at])
                    };
                    pairs.states.extend_from_slice(&std::array::from_fn::<_, W, _>(made));
                    pairs.sources.push((row, number as u32));
                }
            };
            let Some(sieve) = &self.sieve else {
                work += 2 * moves.len();
                (0..moves.len()).for_each(|number| emit(number, false));
                continue;
            };
            let range = match moves.len() {
                ..=64 => 0..moves.len(),
                _ => self.ranges.get(&self.among_common(&state)).cloned().unwrap_or(0..0),
            };
            for block in range.start / 64..range.end.div_ceil(64) {
                let (from, to) =
                    (range.start.saturating_sub(64 * block), (range.end - 64 * block).min(64));
                let mut accepted = u64::MAX >> (64 - to) & u64::MAX << from;
                for (place, &(word, shift)) in sieve.bytes.iter().enumerate() {
                    let byte = (state[word % W] >> shift) as u8;
                    accepted &=
                        sieve.accepted[(place * 256 + usize::from(byte)) * sieve.words + block];
                }
                work +=
                    sieve.bytes.len() + usize::from(has_counters) * accepted.count_ones() as usize;
                while accepted != 0 {
                    emit(64 * block + accepted.trailing_zeros() as usize, !has_counters);
                    accepted &= accepted - 1;
                }
            }
        }
        work as u64
    }
}

impl Sieve {
    /// `moves` gives the bits of this byte that each move tests, and what it wants of them.
    fn add_byte(&mut self, word: usize, shift: u32, moves: impl Iterator<Item = [u8; 2]>) {
        // For each bit and each of its values, the moves that reject it.
        let mut rejecting = vec![0u64; 16 * self.words];
        for (number, [test, want]) in moves.enumerate() {
            for bit in (0..8).filter(|bit| test >> bit & 1 == 1) {
                let value = usize::from(want >> bit & 1 == 0);
                rejecting[(2 * bit + value) * self.words + number / 64] |= 1 << (number % 64);
            }
        }
        let start = self.accepted.len();
        self.accepted.resize(start + 256 * self.words, u64::MAX);
        for (bit, rejecting) in rejecting.chunks_exact(2 * self.words).enumerate() {
            let (low, high) = self.accepted[start..].split_at_mut(self.words << bit);
            let (zero, one) = rejecting.split_at(self.words);
            let rejecting = zero.iter().zip(one).cycle();
            for ((low, high), (zero, one)) in low.iter_mut().zip(high).zip(rejecting) {
                (*low, *high) = (*low & !zero, *low & !one);
            }
        }
        self.bytes.push((word, shift));
    }
}
