//! Puts units in the order of a narrow sweep, by a beam search.
//!
//! A step takes a *group*: all that is left of a primary item, or one unit that has no such item.
//! Only groups that meet the boundary are tried, and the cheapest sweeps so far are kept.

use super::annealing::anneal;
use super::contraction::Forest;
use super::decomposition::{Decomposition, append, rooted};
use super::graph::{Graph, Kind, Touch};
use super::planner::Effort;
use crate::model::Lists;
use bitvec::vec::BitVec;
use rand::{Rng, RngExt};

/// An item with more units than this, such as a limit on their number, says nothing of what is near.
const FEW_UNITS: usize = 64;

/// A sweep is judged as if its boundary would last so many more steps.
const HORIZON: f64 = 8.0;

/// The bits that a group counts for more for each step that it lies further along the direction.
const DIRECTION: f32 = 4.0;

/// How a search is varied.
#[derive(Clone, Copy)]
pub(super) struct Style {
    pub width: usize,
    /// The rounds of annealing that follow.
    pub rounds: usize,
    /// In bits: how much a group counts for less for each older one on the boundary, and at random.
    pub age: f32,
    pub noise: f32,
    /// Whether it heads from one far end to another. A front that only keeps narrow for the moment
    /// may cross a grid on the diagonal.
    pub is_directed: bool,
}

#[derive(Clone, Default)]
struct Sweep {
    /// The boundary, oldest first.
    open: Vec<Touch>,
    done: BitVec<u32>,
    left: usize,
    /// All of `Beam::nearby` before this place is done.
    cursor: usize,
    hash: u64,
    bits: f32,
    cost: f64,
    /// Its last step, as a place in the history.
    last: usize,
}

struct Candidate {
    score: f64,
    parent: usize,
    group: u32,
    hash: u64,
    bits: f32,
}

struct Beam<'a> {
    graph: &'a Graph,
    touches: Lists<Touch>,
    /// The units of each item, and after those each unit as a group of its own.
    groups: Lists<u32>,
    /// For each unit, the smallest group that it is in.
    homes: Vec<u32>,
    is_group: Vec<bool>,
    /// All units, breadth-first from a far end.
    nearby: Vec<u32>,
    /// If there is a direction: how far along it each unit is.
    along: Vec<f32>,
    codes: Vec<u64>,
    /// For each item, its options inside the current sweep and in the current group.
    inside: Vec<u32>,
    added: Vec<u32>,
    touched: Vec<u32>,
    is_listed: Vec<bool>,
}

impl<'a> Beam<'a> {
    fn new(graph: &'a Graph, forest: &Forest, is_directed: bool, rng: &mut impl Rng) -> Self {
        let (items, units) = (graph.kinds.len(), forest.units.len());
        let mut touches = Lists::default();
        forest.units.iter().for_each(|unit| touches.push_slice(&unit.touches));
        let held = (0..units).flat_map(|unit| {
            let own = touches[unit].iter().map(|touch| touch.0 as usize);
            own.chain([items + unit]).map(move |group| (group, unit as u32))
        });
        let groups = Lists::grouped(items + units, held);
        let is_group = |item: usize| match graph.kinds[item] {
            Kind::Counter { .. } => groups[item].len() <= FEW_UNITS / 2,
            _ => graph.is_exclusive(item as u32),
        };
        let is_group: Vec<_> = (0..items).map(is_group).collect();
        let home = |unit: usize| {
            let own = touches[unit].iter().map(|it| it.0).filter(|&it| is_group[it as usize]);
            let best = own.min_by_key(|&it| (!graph.is_exclusive(it), groups[it as usize].len()));
            best.unwrap_or((items + unit) as u32)
        };
        let mut beam = Self {
            graph,
            homes: (0..units).map(home).collect(),
            is_listed: vec![false; groups.len()],
            touches,
            groups,
            is_group,
            nearby: Vec::new(),
            along: Vec::new(),
            codes: (0..units).map(|_| rng.random()).collect(),
            inside: vec![0; items],
            added: vec![0; items],
            touched: Vec::new(),
        };
        let mut far_ends = || {
            let first = rng.random_range(0..units as u32);
            beam.breadth_first((first..units as u32).chain(0..first)).0
        };
        let ends = far_ends();
        let tries = if is_directed { 4 } else { 0 };
        let others = (0..tries).map(|_| far_ends()).find(|it| it.last() != ends.last());
        let (nearby, from) = beam.breadth_first(ends.into_iter().rev());
        if let Some(others) = others {
            let to = beam.breadth_first(others.into_iter().rev()).1;
            beam.along = from.iter().zip(to).map(|(from, to)| from - to).collect();
        }
        beam.nearby = nearby;
        beam
    }

    /// All units, and the distance of each from the first of `starts` that reaches it.
    fn breadth_first(&self, starts: impl Iterator<Item = u32>) -> (Vec<u32>, Vec<f32>) {
        let (items, mut seen) = (self.inside.len(), vec![false; self.groups.len()]);
        let (mut order, mut next, mut distances) = (Vec::new(), 0, vec![0.0; self.homes.len()]);
        let mut is_new = |group: usize| !std::mem::replace(&mut seen[group], true);
        for start in starts {
            order.extend(is_new(items + start as usize).then_some(start));
            while let Some(&unit) = order.get(next) {
                let known = order.len();
                next += 1;
                for &(item, _) in &self.touches[unit as usize] {
                    let units = &self.groups[item as usize];
                    let is_local = units.len() <= FEW_UNITS || self.is_group[item as usize];
                    if is_local && is_new(item as usize) {
                        order.extend(units.iter().filter(|&&it| is_new(items + it as usize)));
                    }
                }
                let distance = distances[unit as usize] + 1.0;
                order[known..].iter().for_each(|&it| distances[it as usize] = distance);
            }
        }
        (order, distances)
    }

    /// How far along the direction a group is, in the mean.
    fn place_of(&self, group: u32) -> f32 {
        if self.along.is_empty() {
            return 0.0;
        }
        let units = &self.groups[group as usize];
        units.iter().map(|&it| self.along[it as usize]).sum::<f32>() / units.len() as f32
    }

    fn undone<'s>(&'s self, group: u32, sweep: &'s Sweep) -> impl Iterator<Item = u32> + 's {
        let done = sweep.done.as_raw_slice();
        let is_left = move |&unit: &u32| done[unit as usize / 32] >> (unit % 32) & 1 == 0;
        self.groups[group as usize].iter().copied().filter(is_left)
    }

    /// The groups that meet the boundary, oldest first, or else one that starts a new part.
    fn list_groups(&mut self, sweep: &mut Sweep, groups: &mut Vec<u32>) {
        let left = |&(item, inside): &Touch| self.graph.degrees[item as usize] - inside;
        let most =
            sweep.open.iter().map(left).min().map_or(0, |least| 8 * least + FEW_UNITS as u32);
        groups.clear();
        for touch @ &(item, _) in &sweep.open {
            if self.is_group[item as usize] {
                groups.extend((left(touch) <= most).then_some(item));
            } else if self.groups[item as usize].len() <= FEW_UNITS {
                groups.extend(self.undone(item, sweep).map(|unit| self.homes[unit as usize]));
            }
        }
        groups.retain(|&group| !std::mem::replace(&mut self.is_listed[group as usize], true));
        groups.iter().for_each(|&group| self.is_listed[group as usize] = false);
        if groups.is_empty() {
            while sweep.done[self.nearby[sweep.cursor] as usize] {
                sweep.cursor += 1;
            }
            groups.push(self.homes[self.nearby[sweep.cursor] as usize]);
        }
    }

    /// Adds up in `added` what a group brings. Returns the hash of the sweep with it.
    fn gather(&mut self, group: u32, sweep: &Sweep, effort: &mut Effort<'_>) -> u64 {
        let (mut added, mut touched) =
            (std::mem::take(&mut self.added), std::mem::take(&mut self.touched));
        let mut hash = sweep.hash;
        effort.work += 30 + 2 * self.groups[group as usize].len() as u64;
        for unit in self.undone(group, sweep) {
            hash ^= self.codes[unit as usize];
            effort.work += 6 * self.touches[unit as usize].len() as u64;
            for &(item, count) in &self.touches[unit as usize] {
                touched.extend((added[item as usize] == 0).then_some(item));
                added[item as usize] += count;
            }
        }
        (self.added, self.touched) = (added, touched);
        hash
    }

    fn set_inside(&mut self, sweep: &Sweep, times: u32) {
        sweep.open.iter().for_each(|&(item, inside)| self.inside[item as usize] = times * inside);
    }

    /// The bits that the gathered group adds to the boundary.
    fn widening(&mut self) -> f32 {
        let change = |item: u32| {
            let (before, more) =
                (self.inside[item as usize], std::mem::take(&mut self.added[item as usize]));
            self.graph.bits(item, before + more) - self.graph.bits(item, before)
        };
        self.touched.drain(..).map(change).sum()
    }

    fn take(&mut self, sweep: &mut Sweep, group: u32, effort: &mut Effort<'_>) {
        self.gather(group, sweep, effort);
        for (item, inside) in &mut sweep.open {
            *inside += std::mem::take(&mut self.added[*item as usize]);
        }
        let new =
            self.touched.drain(..).map(|it| (it, std::mem::take(&mut self.added[it as usize])));
        sweep.open.extend(new.filter(|touch| touch.1 > 0));
        sweep.open.retain(|&(item, inside)| inside < self.graph.degrees[item as usize]);
        for &unit in &self.groups[group as usize] {
            sweep.left -= usize::from(!sweep.done.replace(unit as usize, true));
        }
        effort.work += 150 + 4 * sweep.open.len() as u64;
    }

    /// The groups of the best sweep that it finds.
    fn search(&mut self, style: Style, effort: &mut Effort<'_>) -> Option<Vec<u32>> {
        let units = self.homes.len();
        let start = Sweep { done: BitVec::repeat(false, units), left: units, ..Sweep::default() };
        let (mut sweeps, mut history) = (vec![start], vec![(0, 0)]);
        let (mut groups, mut candidates) = (Vec::new(), Vec::new());
        let (mut best, mut seen) = ((f64::INFINITY, 0), foldhash::HashSet::default());
        while !sweeps.is_empty() {
            effort.go_on()?;
            for (parent, sweep) in sweeps.iter_mut().enumerate() {
                self.list_groups(sweep, &mut groups);
                if sweep.last == 0 {
                    let any = |_| self.homes[effort.rng.random_range(0..units as u32) as usize];
                    groups.extend((1..style.width).map(any));
                }
                self.set_inside(sweep, 1);
                let first = groups.iter().map(|&it| self.place_of(it)).fold(f32::MAX, f32::min);
                for (age, &group) in groups.iter().enumerate() {
                    let (hash, bits) =
                        (self.gather(group, sweep, effort), sweep.bits + self.widening());
                    let bias = style.age * age as f32 / groups.len() as f32
                        + style.noise * effort.rng.random::<f32>()
                        + (DIRECTION * (self.place_of(group) - first)).min(40.0);
                    let score = sweep.cost + HORIZON * f64::from(bits + bias).exp2();
                    candidates.push(Candidate { score, parent, group, hash, bits });
                }
                self.set_inside(sweep, 0);
            }
            let kept = (4 * style.width).min(candidates.len()) - 1;
            candidates.select_nth_unstable_by(kept, |a, b| a.score.total_cmp(&b.score));
            candidates.truncate(kept + 1);
            candidates.sort_by(|a, b| a.score.total_cmp(&b.score));
            seen.clear();
            let chosen: Vec<_> =
                candidates.drain(..).filter(|it| seen.insert(it.hash)).take(style.width).collect();
            effort.allows_width(chosen[0].bits)?;
            // A sweep's last child takes its place, so that a greedy search copies nothing.
            let mut children = vec![0; sweeps.len()];
            chosen.iter().for_each(|it| children[it.parent] += 1);
            let mut parents: Vec<_> = sweeps.drain(..).map(Some).collect();
            for Candidate { parent, group, hash, bits, .. } in chosen {
                children[parent] -= 1;
                let mut sweep = if children[parent] == 0 {
                    parents[parent].take()?
                } else {
                    effort.work += 60 + units as u64 / 256;
                    parents[parent].clone()?
                };
                self.take(&mut sweep, group, effort);
                history.push((sweep.last, group));
                sweep.cost += f64::from(bits).exp2();
                (sweep.hash, sweep.bits, sweep.last) = (hash, bits, history.len() - 1);
                if sweep.cost < best.0 && sweep.left == 0 {
                    best = (sweep.cost, sweep.last);
                } else if sweep.cost < best.0 {
                    sweeps.push(sweep);
                }
            }
        }
        let places = std::iter::successors(Some(best.1), |&at| Some(history[at].0));
        let mut groups: Vec<_> = places.take_while(|&at| at > 0).map(|at| history[at].1).collect();
        groups.reverse();
        Some(groups)
    }
}

/// `None` if that takes too long or is too wide. The forest must have a unit.
pub(super) fn sweep(forest: Forest, style: Style, effort: &mut Effort) -> Option<Decomposition> {
    let graph = effort.graph;
    let mut beam = Beam::new(graph, &forest, style.is_directed, effort.rng);
    effort.work += if style.is_directed { 50 } else { 25 }
        * (beam.touches.values().len() + beam.groups.len()) as u64;
    let groups = beam.search(style, effort)?;
    let mut parts: Vec<_> = forest.units.into_iter().map(|unit| Some(unit.part)).collect();
    let (mut steps, mut touches) = (Vec::new(), Lists::default());
    for group in groups {
        let (mut own, mut touched) = (Vec::new(), Vec::new());
        for &unit in &beam.groups[group as usize] {
            let Some(part) = parts[unit as usize].take() else { continue };
            own.push(part);
            touched.extend_from_slice(&beam.touches[unit as usize]);
        }
        touched.sort_unstable();
        let by_item = touched.chunk_by(|a, b| a.0 == b.0);
        touches.push(by_item.map(|all| (all[0].0, all.iter().map(|it| it.1).sum())));
        steps.push((Some(group).filter(|&it| (it as usize) < graph.kinds.len()), own));
    }
    let mut root = Vec::new();
    for step in anneal(&touches, style.rounds, effort)? {
        let (item, own) = std::mem::take(&mut steps[step as usize]);
        append(graph, &mut root, item, own);
    }
    assert!(parts.iter().all(Option::is_none), "a sweep takes every unit");
    Some(rooted(forest.chains, root))
}
