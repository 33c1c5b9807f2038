//! Visits every solution of a small remainder, many nodes at a time.
//!
//! A depth-first search of so small a problem spends most of its time on mispredicted branches.
//! Here a batch of nodes at one depth goes through each step together, with no branch that depends
//! on a node, so the CPU overlaps their work. The tree is the same; only the order differs.

use super::Tally;
use super::board::{Board, CLOSED, OptionSet, PerItem, Remainder};
use crate::engine::simd::{Kernel, Lanes, Simd};

/// How many nodes go through a step together.
const BATCH: usize = 64;

#[derive(Clone, Copy)]
struct Node<const W: usize, const V: usize> {
    needs: PerItem<V>,
    live: OptionSet<W>,
    /// The item to branch on, and how many of its branches are left.
    item: u8,
    branches: u8,
}

/// The unfinished nodes of one depth.
struct Layer<const W: usize, const V: usize> {
    nodes: Box<[Node<W, V>]>,
    len: usize,
}

pub(super) struct Sweep<const W: usize, const V: usize> {
    board: Board<W, V>,
    layers: Vec<Layer<W, V>>,
}

/// A [`Sweep`] of any size.
pub(super) trait AnySweep: Send {
    /// Adds the remainder's tree to `tally`, and tells whether it had at most `budget` nodes.
    fn run(
        &mut self,
        simd: Simd,
        remainder: &Remainder<'_>,
        budget: u64,
        tally: &mut Tally,
    ) -> bool;
}

impl<const W: usize, const V: usize> AnySweep for Sweep<W, V> {
    fn run(
        &mut self,
        simd: Simd,
        remainder: &Remainder<'_>,
        budget: u64,
        tally: &mut Tally,
    ) -> bool {
        simd.run(Run { sweep: self, remainder, budget, tally })
    }
}

impl<const W: usize, const V: usize> Sweep<W, V> {
    pub fn boxed() -> Box<dyn AnySweep> {
        Box::new(Self { board: Board::new(), layers: Vec::new() })
    }

    /// Makes sure that the layers up to `depth` exist.
    fn reach(&mut self, depth: usize) {
        let blank = Node { needs: PerItem::ZERO, live: [0; W], item: 0, branches: 0 };
        while self.layers.len() <= depth {
            self.layers.push(Layer { nodes: vec![blank; 2 * BATCH].into(), len: 0 });
        }
    }
}

#[inline(always)]
fn first<const W: usize>(set: OptionSet<W>) -> usize {
    let used = (0..W).map(|n| u32::from(set[n] != 0) << n).sum::<u32>();
    let word = used.trailing_zeros() as usize % W;
    64 * word + set[word].trailing_zeros() as usize % 64
}

/// Takes the next branch of each of the top parents, and drops those that have no more.
/// Returns how many children it wrote.
#[inline(always)]
fn branch<const W: usize, const V: usize>(
    board: &Board<W, V>,
    parents: &mut Layer<W, V>,
    children: &mut [Node<W, V>],
) -> usize {
    let (conflicts, rows) = (&board.conflicts[..64 * W], &board.rows[..64 * W]);
    let start = parents.len.saturating_sub(BATCH);
    let batch = &mut parents.nodes[start..parents.len];
    let mut kept = 0;
    for (index, child) in (0..batch.len()).zip(children) {
        let parent = batch[index];
        let column = &board.columns[usize::from(parent.item) % 128];
        let option = first::<W>(std::array::from_fn(|n| parent.live[n] & column[n]));
        child.needs = parent.needs.zip(&rows[option], u8::wrapping_sub);
        let mut live: OptionSet<W> =
            std::array::from_fn(|n| parent.live[n] & !conflicts[option][n]);
        for &item in &board.repeated[option * board.repeats..][..board.repeats] {
            let full = u64::from(child.needs.0.as_flattened()[usize::from(item) % (32 * V)] == 0)
                .wrapping_neg();
            (0..W).for_each(|n| live[n] &= !(board.columns[usize::from(item) % 128][n] & full));
        }
        child.live = live;
        batch[kept] = Node { branches: parent.branches - 1, ..parent };
        batch[kept].live[option / 64] ^= 1 << (option % 64);
        kept += usize::from(parent.branches > 1);
    }
    parents.len = start + kept;
    batch.len()
}

/// Chooses an item for each of the `fresh` nodes above the layer's top, and keeps the open ones.
#[inline(always)]
fn choose<const W: usize, const V: usize>(
    board: &Board<W, V>,
    layer: &mut Layer<W, V>,
    fresh: usize,
    tally: &mut Tally,
    lanes: impl Lanes,
) {
    let batch = &mut layer.nodes[layer.len..][..fresh];
    let (mut kept, mut solved) = (0, 0);
    for index in 0..fresh {
        let node = batch[index];
        let (branches, item) = board.choose(&node.live, &node.needs, lanes);
        batch[kept] = Node { item, branches, ..node };
        kept += usize::from(branches != 0 && branches != CLOSED);
        solved += usize::from(branches == CLOSED);
    }
    layer.len += kept;
    tally.solutions += solved as u64;
    tally.dead_ends += (fresh - kept - solved) as u64;
}

struct Run<'a, const W: usize, const V: usize> {
    sweep: &'a mut Sweep<W, V>,
    remainder: &'a Remainder<'a>,
    budget: u64,
    tally: &'a mut Tally,
}

impl<const W: usize, const V: usize> Kernel for Run<'_, W, V> {
    type Output = bool;

    #[inline(always)]
    fn run(self, lanes: impl Lanes) -> bool {
        let Self { sweep, remainder, budget, tally } = self;
        sweep.board.load(remainder);
        sweep.reach(0);
        let root = &mut sweep.layers[0].nodes[0];
        let options = remainder.options.len();
        root.live =
            std::array::from_fn(|n| !u64::MAX.unbounded_shl(options.saturating_sub(64 * n) as u32));
        root.needs = PerItem::ZERO;
        for (need, (_, demand)) in root.needs.0.as_flattened_mut().iter_mut().zip(remainder.items) {
            *need = demand.need as u8;
        }
        choose(&sweep.board, &mut sweep.layers[0], 1, tally, lanes);

        let mut depth = 0;
        loop {
            if sweep.layers[depth].len == 0 {
                let Some(above) = depth.checked_sub(1) else { return true };
                depth = above;
                continue;
            }
            sweep.reach(depth + 1);
            let (upper, lower) = sweep.layers.split_at_mut(depth + 1);
            let (parents, children) = (&mut upper[depth], &mut lower[0]);
            let mut nodes = 0;
            while parents.len > 0 && children.len < BATCH {
                let fresh = branch(&sweep.board, parents, &mut children.nodes[children.len..]);
                choose(&sweep.board, children, fresh, tally, lanes);
                nodes += fresh as u64;
            }
            tally.add_nodes(depth, nodes);
            if tally.nodes > budget {
                sweep.layers.iter_mut().for_each(|layer| layer.len = 0);
                return false;
            }
            depth += 1;
        }
    }
}
