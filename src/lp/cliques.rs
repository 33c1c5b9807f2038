//! Finds cliques that a fractional solution violates: sets of options of which no two go together,
//! but whose values add up to more than 1. They also carry the colours into the programme.

use crate::model::{Entry, Matrix, OptionId};
use itertools::Itertools;
use std::collections::{BTreeMap, BTreeSet};

/// A clique is worth a row if its values add up to this much.
const VIOLATED: f64 = 1.02;

/// Each fractional option is tried with this many partners.
const PARTNERS: usize = 4;

/// A clique is extended by at most this many options that have no value.
const MOST_LIFTED: usize = 200;

/// An option and its value in the fractional solution.
pub(crate) type Valued = (OptionId, f64);

pub(super) struct Separator<'a> {
    matrix: &'a Matrix,
    /// By item: the entry that the option being compared has for it.
    held: Vec<Option<Entry>>,
    pub work: u64,
}

impl<'a> Separator<'a> {
    pub fn new(matrix: &'a Matrix) -> Self {
        Self { matrix, held: vec![None; matrix.item_count()], work: 0 }
    }

    /// Violated cliques, found greedily within `budget` and extended by `free` options, in order.
    pub fn cliques(
        &mut self,
        support: &[Valued],
        free: &[OptionId],
        budget: u64,
    ) -> Vec<Vec<OptionId>> {
        let fractional = support.iter().filter(|it| it.1 < 0.999);
        let fractional =
            fractional.sorted_by(|a, b| b.1.total_cmp(&a.1)).map(|it| it.0).collect_vec();
        let values: foldhash::HashMap<_, _> = support.iter().copied().collect();
        let mut found = BTreeMap::new();
        for &seed in &fractional {
            let mut neighbours = fractional.clone();
            self.keep_clashing(&mut neighbours, seed);
            for &partner in neighbours.iter().take(PARTNERS) {
                let mut clique = self.grow(vec![partner], &neighbours, usize::MAX);
                clique.insert(0, seed);
                let sum: f64 = clique.iter().map(|option| values[option]).sum();
                if sum >= VIOLATED {
                    found.insert(BTreeSet::from_iter(clique), sum);
                }
            }
            if self.work > budget / 2 {
                break;
            }
        }
        // Cliques that overlap much cut off much the same, so each must bring a new option.
        let (mut cliques, mut used) = (Vec::new(), BTreeSet::new());
        for (clique, _) in found.into_iter().sorted_by(|a, b| b.1.total_cmp(&a.1)) {
            if self.work <= budget && !clique.is_subset(&used) {
                used.extend(&clique);
                cliques.push(self.grow(clique.into_iter().collect(), free, MOST_LIFTED));
            }
        }
        cliques
    }

    /// Adds at most so many of the `others` to a clique, each the first that clashes with all so far.
    fn grow(
        &mut self,
        mut clique: Vec<OptionId>,
        others: &[OptionId],
        most: usize,
    ) -> Vec<OptionId> {
        let mut rest = others.to_vec();
        clique.iter().for_each(|&member| self.keep_clashing(&mut rest, member));
        for _ in 0..most {
            let Some(&next) = rest.first() else { break };
            clique.push(next);
            self.keep_clashing(&mut rest, next);
        }
        clique
    }

    /// Keeps the candidates that cannot be in a solution together with `option`.
    fn keep_clashing(&mut self, all: &mut Vec<OptionId>, option: OptionId) {
        let matrix = self.matrix;
        let item = |entry| matrix.item(entry).index();
        matrix.row(option).iter().for_each(|&entry| self.held[item(entry)] = Some(entry));
        let clashes = |&entry: &Entry| {
            self.held[item(entry)].is_some_and(|held| held != entry || matrix.is_exclusive(entry))
        };
        self.work += (all.len() * (5 + matrix.row(option).len())) as u64;
        all.retain(|&other| other != option && matrix.row(other).iter().any(clashes));
        matrix.row(option).iter().for_each(|&entry| self.held[item(entry)] = None);
    }
}

/// Options of one colour that exclude each other: those that share an item, or a single one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Group {
    Alone(OptionId),
    Sharing(Entry),
}

/// The most violated clique of each coloured item that has one. It takes the heaviest group of each
/// colour, and so gives the bound of a programme that has a variable for each colour.
pub(super) fn color_cliques(
    matrix: &Matrix,
    support: &[Valued],
    free: &[OptionId],
) -> Vec<Vec<OptionId>> {
    let secondary = |option| matrix.row(option).iter().filter(|&&entry| !matrix.is_primary(entry));
    let mut weights = BTreeMap::<(Entry, Group), f64>::new();
    for &(option, value) in support {
        let exclusive = matrix.row(option).iter().filter(|&&entry| matrix.is_exclusive(entry));
        let groups = exclusive.map(|&entry| Group::Sharing(entry)).chain([Group::Alone(option)]);
        for &entry in secondary(option) {
            groups.clone().for_each(|group| *weights.entry((entry, group)).or_default() += value);
        }
    }
    let mut heaviest = BTreeMap::new();
    for ((entry, group), weight) in weights {
        let best = heaviest.entry(entry).or_insert((weight, group));
        *best = if weight >= best.0 { (weight, group) } else { *best };
    }
    // By item: the sum over its colours, and the group that stands in for colours with no value.
    let mut items = BTreeMap::new();
    for (&entry, &(weight, group)) in &heaviest {
        let (sum, stand_in, _) =
            items.entry(matrix.item(entry)).or_insert((0.0, group, Vec::new()));
        *stand_in = if weight > *sum { group } else { *stand_in };
        *sum += weight;
    }
    items.retain(|_, item| item.0 >= VIOLATED);
    for &option in free.iter().take(if items.is_empty() { 0 } else { usize::MAX }) {
        for entry in secondary(option) {
            let Some((_, stand_in, clique)) = items.get_mut(&matrix.item(*entry)) else { continue };
            let belongs = match heaviest.get(entry).map_or(*stand_in, |best| best.1) {
                Group::Alone(alone) => alone == option,
                Group::Sharing(shared) => matrix.row(option).contains(&shared),
            };
            if belongs || matrix.color(*entry).is_none() {
                clique.push(option);
            }
        }
    }
    items.into_values().map(|item| item.2).collect()
}
