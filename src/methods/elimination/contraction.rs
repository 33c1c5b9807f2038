//! Builds a tree from its leaves, by joining all that has one item in common: the narrowest first.

use super::decomposition::{Part, append};
use super::graph::{Graph, Touch};
use super::planner::Effort;
use rand::RngExt;
use smallvec::{SmallVec, smallvec};
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// An item with more units than this is not weighed again after each change.
const FEW_UNITS: usize = 32;

/// An option, or a chain that has no place yet.
pub(super) struct Unit {
    pub part: Part,
    /// Its boundary, and for an option all its items.
    pub touches: SmallVec<[Touch; 4]>,
    bits: f32,
    options: u32,
}

/// Units that share no option, and have them all.
pub(super) struct Forest {
    pub units: Vec<Unit>,
    pub chains: Vec<Vec<Part>>,
}

impl Forest {
    pub fn of_options(graph: &Graph) -> Self {
        let unit = |option| {
            let touches: SmallVec<_> = graph.uses(option).map(|(item, _)| (item, 1)).collect();
            let bits = touches.iter().map(|&(item, inside)| graph.bits(item, inside)).sum();
            Unit { part: Part::Options(smallvec![option]), touches, bits, options: 1 }
        };
        Self { units: graph.matrix.options().map(unit).collect(), chains: Vec::new() }
    }
}

struct Contraction<'g> {
    graph: &'g Graph,
    units: Vec<Option<Unit>>,
    chains: Vec<Vec<Part>>,
    /// For each item its units, and some that are gone.
    holders: Vec<Vec<u32>>,
    /// All 0 between uses.
    inside: Vec<u32>,
    touches: Vec<Touch>,
}

impl Contraction<'_> {
    /// The bits of the widest unit of an item, and of all joined. Their boundary is left in `touches`.
    fn weigh(&mut self, item: u32, effort: &mut Effort<'_>) -> (f32, f32) {
        let Self { graph, units, holders, inside, touches, .. } = self;
        holders[item as usize].retain(|&unit| units[unit as usize].is_some());
        touches.clear();
        let mut widest = 0f32;
        for unit in holders[item as usize].iter().flat_map(|&unit| &units[unit as usize]) {
            widest = widest.max(unit.bits);
            effort.work += 10 + 3 * unit.touches.len() as u64;
            for &(other, count) in &unit.touches {
                touches.extend((inside[other as usize] == 0).then_some((other, 0)));
                inside[other as usize] += count;
            }
        }
        touches.iter_mut().for_each(|it| it.1 = std::mem::take(&mut inside[it.0 as usize]));
        touches.retain(|&(other, count)| count < graph.degrees[other as usize]);
        (widest, touches.iter().map(|&(other, count)| graph.bits(other, count)).sum())
    }

    /// Joins the units of the item that was weighed last.
    fn join(&mut self, item: u32, bits: f32) {
        let holders = std::mem::take(&mut self.holders[item as usize]);
        let mut units: Vec<_> =
            holders.iter().filter_map(|&it| self.units[it as usize].take()).collect();
        // The widest chain goes on, or else the longest, which keeps a flattened tree narrow.
        units.sort_by_key(|unit| Reverse((unit.options > 1, unit.bits as u32 / 4, unit.options)));
        let options = units.iter().map(|unit| unit.options).sum();
        let mut parts: Vec<_> = units.into_iter().map(|unit| unit.part).collect();
        let chain = if let Part::Chain(chain) = parts[0] {
            parts.remove(0);
            chain
        } else {
            self.chains.push(Vec::new());
            self.chains.len() - 1
        };
        append(self.graph, &mut self.chains[chain], Some(item), parts);
        for &(other, _) in &self.touches {
            self.holders[other as usize].push(self.units.len() as u32);
        }
        let touches = self.touches[..].into();
        self.units.push(Some(Unit { part: Part::Chain(chain), touches, bits, options }));
    }
}

/// Joins everything, or only where that widens nothing. `None` if that takes too long or is too wide.
pub(super) fn contract(widens: bool, noise: f32, effort: &mut Effort<'_>) -> Option<Forest> {
    let graph = effort.graph;
    let units: Vec<_> = Forest::of_options(graph).units.into_iter().map(Some).collect();
    let mut holders = vec![Vec::new(); graph.kinds.len()];
    for (number, unit) in (0..).zip(units.iter().flatten()) {
        unit.touches.iter().for_each(|&(item, _)| holders[item as usize].push(number));
    }
    effort.work += 30 * graph.entries();
    let inside = vec![0; holders.len()];
    let mut state =
        Contraction { graph, units, chains: Vec::new(), holders, inside, touches: Vec::new() };

    // An item waits under its latest key. Without one, it is not waiting.
    let key = |bits: f32| (bits * 1024.0) as u32;
    let offsets: Vec<f32> =
        graph.kinds.iter().map(|_| noise * effort.rng.random::<f32>()).collect();
    let (mut keys, mut waiting) = (vec![None; offsets.len()], BinaryHeap::new());
    let mut changed: Vec<u32> = (0..offsets.len() as u32).collect();
    loop {
        for item in changed.drain(..) {
            effort.go_on()?;
            let new = match (state.holders[item as usize].len(), keys[item as usize]) {
                (0, _) => continue,
                (..=FEW_UNITS, _) => key(state.weigh(item, effort).1 + offsets[item as usize]),
                (_, Some(_)) => continue,
                (units, None) => key((units as f32).log2()),
            };
            keys[item as usize] = Some(new);
            waiting.push(Reverse((new, item)));
            effort.work += 60;
        }
        let Some(Reverse((waited, item))) = waiting.pop() else { break };
        if keys[item as usize].take_if(|latest| *latest == waited).is_none() {
            continue;
        }
        effort.go_on()?;
        let (widest, bits) = state.weigh(item, effort);
        let now = key(bits + offsets[item as usize]);
        if state.holders[item as usize].len() < 2 || !(widens || bits <= widest + 0.01) {
            continue;
        } else if now > waited {
            keys[item as usize] = Some(now);
            waiting.push(Reverse((now, item)));
        } else {
            effort.allows_width(bits)?;
            state.join(item, bits);
            effort.work += 300;
            changed.extend(state.touches.iter().map(|touch| touch.0));
        }
    }
    Some(Forest { units: state.units.into_iter().flatten().collect(), chains: state.chains })
}
