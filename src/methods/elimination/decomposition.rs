//! An order in which to join tables.

use super::graph::Graph;
use crate::model::OptionId;
use smallvec::SmallVec;

/// What a table takes in at one step.
#[derive(Clone, Debug)]
pub(super) enum Part {
    /// Options of which a solution has at most one.
    Options(SmallVec<[OptionId; 4]>),
    /// The last table of an earlier chain.
    Chain(usize),
}

/// A chain starts from the table of no options, and takes in its parts one after the other. Each but
/// the last is a part of one other chain, and the last covers all options. A single chain is a sweep,
/// and several make a tree.
pub(super) type Decomposition = Vec<Vec<Part>>;

/// Appends parts to a chain. Options that exclude each other become one part, which saves steps.
pub(super) fn append(graph: &Graph, chain: &mut Vec<Part>, item: Option<u32>, parts: Vec<Part>) {
    let mut options = Vec::new();
    for part in parts {
        match part {
            Part::Options(own) => options.extend(own),
            Part::Chain(_) => chain.push(part),
        }
    }
    let exclusive = |option| {
        let own = graph.uses(option).map(|(item, _)| item).filter(|&it| graph.is_exclusive(it));
        item.filter(|&it| graph.is_exclusive(it)).or_else(|| own.min())
    };
    options.sort_by_cached_key(|&option| exclusive(option));
    let together = |&a: &_, &b: &_| exclusive(a).is_some() && exclusive(a) == exclusive(b);
    chain.extend(options.chunk_by(together).map(|options| Part::Options(options.into())));
}

/// The chains that `root` needs, each after its own parts, and that last.
pub(super) fn rooted(mut chains: Vec<Vec<Part>>, root: Vec<Part>) -> Decomposition {
    let (mut ordered, mut open) = (Vec::new(), vec![(root, 0)]);
    while let Some((chain, next)) = open.last_mut() {
        match chain.get(*next) {
            Some(Part::Options(_)) => *next += 1,
            Some(&Part::Chain(inner)) => open.push((std::mem::take(&mut chains[inner]), 0)),
            None => {
                ordered.extend(open.pop().map(|(chain, _)| chain));
                if let Some((outer, next)) = open.last_mut() {
                    outer[*next] = Part::Chain(ordered.len() - 1);
                    *next += 1;
                }
            }
        }
    }
    ordered
}

/// The sweep that takes the options in the same order.
pub(super) fn flattened(chains: &Decomposition) -> Decomposition {
    let (mut sweep, mut open) = (Vec::new(), Vec::from_iter(chains.last().map(|it| it.iter())));
    while let Some(chain) = open.last_mut() {
        match chain.next() {
            Some(&Part::Chain(inner)) => open.push(chains[inner].iter()),
            Some(options) => sweep.push(options.clone()),
            None => _ = open.pop(),
        }
    }
    vec![sweep]
}
