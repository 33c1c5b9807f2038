//! A sequence that an automaton accepts: an option for each position and move, with the states as
//! colours. At each position, it keeps the states that can be reached and can still accept, and
//! merges those that accept the same.

use super::encoding::{Encoding, Part, Topic, admit};
use super::{Key, NewRule, Rules, Set, Variable};
use itertools::Itertools;
use std::collections::BTreeMap;

/// For each state, where each value leads. The start is state 0.
type Moves = Vec<BTreeMap<u32, usize>>;

/// The moves from one state at one position: a place of the variable, and the next state.
type Exits = Vec<(usize, u32)>;

impl<N: Key, V: Key> Rules<N, V> {
    /// The variables' values, in order, lead from `start` to one of the `accepting` states. Each of
    /// `moves` is a state, a value and the next state. A value without a move is not allowed there,
    /// and none may have two.
    pub fn automaton<S: Key>(
        &mut self,
        variables: impl IntoIterator<Item = Variable>,
        start: S,
        moves: impl IntoIterator<Item = (S, V, S)>,
        accepting: impl IntoIterator<Item = S>,
    ) -> NewRule<'_> {
        let variables: Vec<_> = variables.into_iter().collect();
        self.add("automaton", &variables, |rules, variables| {
            let mut states = Set::from_iter([start]);
            let mut table = Moves::new();
            for (number, (from, value, to)) in moves.into_iter().enumerate() {
                admit(number)?;
                let [from, to] = [from, to].map(|state| states.insert_full(state).0);
                table.resize_with(states.len(), BTreeMap::new);
                let Some(known) = rules.values.get_index_of(&value) else { continue };
                if table[from].insert(known as u32, to).is_some_and(|other| other != to) {
                    let from = &states[from];
                    return Err(format!("has two moves from state {from:?} on {value:?}"));
                }
            }
            table.resize_with(states.len(), BTreeMap::new);
            let mut accepts = vec![false; states.len()];
            for (number, state) in accepting.into_iter().enumerate() {
                admit(number)?;
                states.get_index_of(&state).into_iter().for_each(|state| accepts[state] = true);
            }
            let layers = rules.layers(variables, &table, &accepts)?;
            Ok(layers.map_or_else(Encoding::impossible, |it| rules.encode_layers(variables, &it)))
        })
    }

    /// For each variable, the exits of the merged states before it. `None` if nothing is accepted.
    fn layers(
        &self,
        variables: &[usize],
        moves: &Moves,
        accepts: &[bool],
    ) -> Result<Option<Vec<Set<Exits>>>, String> {
        let exits = |variable: usize, state: usize| {
            let (values, moves) = (&self.domains[variable].values, moves[state].iter());
            moves.filter_map(move |(value, &to)| Some((values.get_index_of(value)?, to)))
        };
        let (mut reached, mut steps) = (vec![vec![0]], 0);
        for (position, &variable) in variables.iter().enumerate() {
            let all = reached[position].iter().flat_map(|&state| exits(variable, state));
            let next = all.map(|(_, to)| to).sorted_unstable();
            // Each move is an option of four entries, unless merging spares it.
            steps += next.len();
            admit(4 * steps)?;
            reached.push(next.dedup().collect());
        }
        let mut merged: Vec<_> = accepts.iter().map(|accepts| accepts.then_some(0)).collect();
        let mut layers = Vec::new();
        for (&variable, states) in variables.iter().zip(&reached).rev() {
            let mut layer = Set::default();
            let merge = |&state: &usize| {
                let useful =
                    exits(variable, state).filter_map(|(place, to)| Some((place, merged[to]?)));
                let useful: Exits = useful.collect();
                (!useful.is_empty()).then(|| layer.insert_full(useful).0 as u32)
            };
            let numbers: Vec<_> = states.iter().map(merge).collect();
            states.iter().zip(numbers).for_each(|(&state, number)| merged[state] = number);
            layers.push(layer);
        }
        layers.reverse();
        Ok(merged[0].map(|_| layers))
    }

    fn encode_layers(&self, variables: &[usize], layers: &[Set<Exits>]) -> Encoding {
        let mut encoding = Encoding::default();
        let mut before = None;
        for (position, (&variable, layer)) in variables.iter().zip(layers).enumerate() {
            let step = encoding.primary(1, Topic::Variable(variable));
            let has_states = layers.get(position + 1).is_some_and(|next| next.len() > 1);
            let after = has_states.then(|| encoding.secondary(Topic::State(variable)));
            for (exits, from) in layer.iter().zip(0..) {
                let is_blind =
                    exits.len() == self.size(variable) && exits.iter().all(|it| it.1 == exits[0].1);
                for &(place, to) in exits.iter().take(if is_blind { 1 } else { exits.len() }) {
                    let parts = [
                        Some(Part::Item(step)),
                        (!is_blind).then_some(Part::read(variable, place)),
                        before.map(|item| Part::Colored { item, color: from }),
                        after.map(|item| Part::Colored { item, color: to }),
                    ];
                    encoding.options.push(parts.into_iter().flatten());
                }
            }
            before = after;
        }
        encoding
    }
}
