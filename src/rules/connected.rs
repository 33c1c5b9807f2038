//! Connectivity, which no small matrix expresses: a graph for a pruner to watch.

use super::encoding::{Encoding, Part, Shape, Topic, admit};
use super::{Condition, Key, NewRule, Rules, Set};
use crate::model::Lists;
use std::sync::Arc;

pub(super) struct Graph {
    pub neighbors: Lists<u32>,
    /// For each option of a variable that it involves, the nodes that this decides, and how.
    pub effects: foldhash::HashMap<usize, Vec<(u32, bool)>>,
}

impl<N: Key, V: Key> Rules<N, V> {
    /// The nodes whose conditions hold are connected by the edges between them, or there are none.
    ///
    /// The problem gets a [pruner](crate::Builder::pruner) for it, and so cannot be written to a file.
    pub fn connected<K: Key>(
        &mut self,
        nodes: impl IntoIterator<Item = (K, Condition<V>)>,
        edges: impl IntoIterator<Item = (K, K)>,
    ) -> NewRule<'_> {
        let (keys, conditions): (Vec<_>, Vec<_>) = nodes.into_iter().unzip();
        let variables: Vec<_> = conditions.iter().map(|condition| condition.variable).collect();
        self.add("connected", &variables, |rules, variables| {
            admit(variables.iter().map(|&variable| rules.size(variable)).sum())?;
            let (mut nodes, mut effects) =
                (Set::default(), foldhash::HashMap::<_, Vec<_>>::default());
            for (key, condition) in keys.into_iter().zip(&conditions) {
                let (node, true) = nodes.insert_full(key.clone()) else {
                    return Err(format!("lists the node {key:?} twice"));
                };
                let (variable, holds) = rules.resolve(condition)?;
                for (option, holds) in (rules.domains[variable].first_option..).zip(holds) {
                    effects.entry(option).or_default().push((node as u32, holds));
                }
            }
            let mut arcs = Vec::new();
            for (from, to) in edges {
                let unknown = |key| format!("has an edge to {key:?}, which is none of its nodes");
                let [from, to] =
                    [from, to].map(|key| nodes.get_index_of(&key).ok_or_else(|| unknown(key)));
                let (from, to) = (from?, to?);
                arcs.extend([(from, to as u32), (to, from as u32)]);
                admit(arcs.len())?;
            }
            let neighbors = Lists::grouped(nodes.len(), arcs.iter().copied());
            let shape = Shape::Connected(Arc::new(Graph { neighbors, effects }));
            // The one option puts the rule in force, so that explanations can name it.
            let mut encoding = Encoding { shape, ..Encoding::default() };
            let item = encoding.primary(1, Topic::Whole);
            encoding.options.push([Part::Item(item)]);
            Ok(encoding)
        })
    }
}
