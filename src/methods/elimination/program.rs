//! A decomposition, with the place of each item in the states and the likely size of each table.

use super::decomposition::{Decomposition, Part};
use super::graph::{Graph, Kind};
use crate::model::{ItemId, Lists};
use std::ops::Range;

/// The most words of a state.
pub(super) const MOST_WORDS: usize = 8;

/// This bit of its first word is set in every state, so that none is 0.
pub(super) const MARK: u64 = 1 << 63;

/// An item's bits in a state.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Field {
    pub word: u8,
    pub shift: u8,
    pub width: u8,
}

impl Field {
    #[inline]
    pub fn mask(self) -> u64 {
        ((1 << self.width) - 1) << self.shift
    }

    #[inline]
    pub fn read(self, state: &[u64]) -> u64 {
        (state[usize::from(self.word)] & self.mask()) >> self.shift
    }
}

/// What a step does about one item of its part.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub item: u32,
    /// Its place in the part's states, if the part is a chain.
    pub source: Field,
    /// Its place in the table's states, which it may have before the step, after it, or both.
    pub field: Field,
    pub was_open: bool,
    pub stays_open: bool,
    /// The weight of its options that are still to come.
    pub outside: u64,
}

pub(super) struct Step {
    pub part: Part,
    /// The binary logarithms of the states that it seems to make, and of the pairs that it joins.
    pub bits: f32,
    pub load: f32,
}

#[derive(Default)]
pub(super) struct Program {
    pub steps: Vec<Step>,
    /// For each step.
    pub links: Lists<Link>,
    pub chains: Vec<Range<usize>>,
    /// The words of a state. If there are totals, the last holds the cost so far.
    pub words: usize,
    pub has_totals: bool,
    /// The pairs that all steps seem to join, and the bits of the largest table.
    pub cost: f64,
    pub widest: f32,
}

/// An item on a boundary, with the number and the weight of its options inside.
#[derive(Clone, Copy, Default)]
struct Open {
    item: u32,
    inside: u32,
    weight: u64,
    field: Field,
}

fn width(kind: Kind) -> u8 {
    match kind {
        Kind::Free | Kind::Once { .. } => 1,
        Kind::Colored { width } => width as u8,
        // One more bit holds the sum of two, and tells the result of a comparison.
        Kind::Counter { min, max } => (65 - max.unwrap_or(min).max(1).leading_zeros()) as u8,
    }
}

/// Finds room for a field among the bits that are not `taken`.
fn allocate(taken: &mut [u64; MOST_WORDS], width: u8) -> Option<Field> {
    let field = (0..).zip(&*taken).find_map(|(word, &used)| {
        let starts = (0..width).fold(u64::MAX, |starts, shift| starts & !used >> shift);
        (starts != 0).then(|| Field { word, shift: starts.trailing_zeros() as u8, width })
    })?;
    taken[usize::from(field.word)] |= field.mask();
    Some(field)
}

impl Program {
    /// `None` if a state would take too many words.
    pub fn new(graph: &Graph, decomposition: Decomposition, has_totals: bool) -> Option<Self> {
        let (mut steps, mut links, mut chains) = (Vec::new(), Lists::default(), Vec::new());
        let (mut words, mut ends) = (1, Vec::<(Vec<Open>, f32)>::new());
        // For each item: where it is on the current boundary, and in the current part.
        let mut places: Vec<[Option<u32>; 2]> = vec![[None; 2]; graph.kinds.len()];
        let (mut own, mut brought) = (Vec::new(), Vec::<Open>::new());
        for chain in decomposition {
            let (mut open, mut taken) = (Vec::<Open>::new(), [0; MOST_WORDS]);
            let (first, mut boundary, mut size) = (steps.len(), 0f32, 0f32);
            taken[0] = MARK;
            for part in chain {
                let part_size = match &part {
                    &Part::Chain(inner) => {
                        brought = std::mem::take(&mut ends[inner].0);
                        ends[inner].1
                    }
                    Part::Options(options) => {
                        for (item, weight) in options.iter().flat_map(|&it| graph.uses(it)) {
                            let place = *places[item as usize][1].get_or_insert_with(|| {
                                brought.push(Open { item, ..Open::default() });
                                brought.len() as u32 - 1
                            });
                            brought[place as usize].inside += 1;
                            brought[place as usize].weight += weight;
                        }
                        brought.iter().for_each(|it| places[it.item as usize][1] = None);
                        (1.0 + options.len() as f32).log2()
                    }
                };
                // The items that close go first, and leave their bits to those that open.
                let inside = |it: &Open| {
                    it.inside + places[it.item as usize][0].map_or(0, |at| open[at as usize].inside)
                };
                brought.sort_by_key(|it| inside(it) < graph.degrees[it.item as usize]);
                let mut matched = 0.0;
                for new in brought.drain(..) {
                    let (item, kind) = (new.item, graph.kinds[new.item as usize]);
                    let place = places[item as usize][0].take();
                    let old = place.map_or(Open::default(), |at| open.swap_remove(at as usize));
                    if let Some(moved) = place.and_then(|at| open.get(at as usize)) {
                        places[moved.item as usize][0] = place;
                    }
                    let (inside, weight) = (old.inside + new.inside, old.weight + new.weight);
                    let was_open = place.is_some();
                    let stays_open = inside < graph.degrees[item as usize];
                    let opens = stays_open && !was_open;
                    let field = if opens { allocate(&mut taken, width(kind))? } else { old.field };
                    let both = Open { item, inside, weight, field };
                    if stays_open {
                        words = words.max(usize::from(field.word) + 1);
                        places[item as usize][0] = Some(open.len() as u32);
                        open.push(both);
                    } else {
                        taken[usize::from(field.word)] &= !field.mask();
                    }
                    let bits = [old, new, both].map(|it| graph.bits(item, it.inside));
                    let is_fixed = match kind {
                        Kind::Once { required } => required && !stays_open,
                        Kind::Counter { min, max } => max == Some(min) && !stays_open,
                        _ => true,
                    };
                    boundary += bits[2] - bits[0];
                    matched += bits[0].min(bits[1]) * if is_fixed { 1.0 } else { 0.3 };
                    let total = graph.matrix.total_weight(ItemId::new(item as usize));
                    let (source, outside) = (new.field, total.saturating_sub(weight));
                    own.push(Link { item, source, field, was_open, stays_open, outside });
                }
                let load = size + (part_size - matched).max(0.5);
                size = boundary.clamp(0.0, size + part_size);
                links.push(own.drain(..));
                steps.push(Step { part, bits: size, load: load.max(size) });
            }
            open.iter().for_each(|it| places[it.item as usize][0] = None);
            ends.push((open, size));
            chains.push(first..steps.len());
        }
        let words = Some((words + usize::from(has_totals)).next_power_of_two())
            .filter(|&it| it <= MOST_WORDS)?;
        // A pair of two tables costs a product, and the smaller has states that the rest would rule out.
        let price = |step: &Step| if matches!(step.part, Part::Chain(_)) { 3.0 } else { 1.0 };
        let cost = steps.iter().map(|step| 30.0 + f64::from(step.load).exp2() * price(step)).sum();
        let widest = steps.iter().map(|step| step.bits).fold(0.0, f32::max);
        Some(Self { steps, links, chains, words, has_totals, cost, widest })
    }
}
