//! Joins the variables and the rules' encodings in one builder.
//!
//! A variable is a primary item with an option for each value. Those options come first, and carry
//! the uses of all rules. Only a variable that some option reads has a secondary item too.

use super::connectivity::Connectivity;
use super::encoding::{Encoding, Part, Shape, Topic};
use super::item::Role;
use super::{Choice, Item, Key, Rule, Rules, Variable};
use crate::model::{Color, Lists, Slot};
use crate::{BuildError, Builder, Multiplicity, OptionId};
use itertools::chain;
use std::borrow::Cow;
use std::fmt::Debug;
use std::hash::Hash;
use std::sync::Arc;

/// The options that switch a rule on and off.
pub(super) type Switch = [OptionId; 2];

impl<N: Key, V: Key> Rules<N, V> {
    /// Returns a switch for each of `switchable`, which are positions of rules, ascending.
    pub(super) fn compile<I, C>(
        &self,
        builder: &mut Builder<I, C>,
        switchable: &[usize],
    ) -> Vec<Switch>
    where
        I: From<Item> + Eq + Hash + Debug,
        C: From<Choice<N, V>>,
    {
        if let Some((rule, reason)) = self.refusal.clone() {
            builder.fail(BuildError::Rule { rule, reason });
        }
        let (colors, values, items) = Default::default();
        // It stops early only if the builder has an error to report.
        Output { rules: self, builder, colors, values, items }.write(switchable).unwrap_or_default()
    }

    pub(super) fn variable_item(&self, index: usize, role: fn(Variable) -> Role) -> Item {
        let role = role(Variable { owner: self.id, index: index as u32 });
        Item { role, name: self.domains[index].label.clone(), detail: None }
    }

    fn detail(&self, topic: Topic) -> Option<Arc<str>> {
        Some(match topic {
            Topic::Whole => return None,
            Topic::Value(value) => format!("{:?}", self.values[value as usize]).into(),
            Topic::Variable(variable) => self.domains[variable].label.clone(),
            Topic::State(variable) => format!("after {}", self.domains[variable].label).into(),
            Topic::Number(number) => number.to_string().into(),
        })
    }

    /// Each rule's encoding, where a sum of variables that all differ makes use of that.
    fn encodings(&self, switchable: &[usize]) -> Vec<Cow<'_, Encoding>> {
        let is_fixed = |rule: usize| switchable.binary_search(&rule).is_err();
        let mut different = vec![Vec::new(); self.domains.len()];
        for (index, rule) in self.rules.iter().enumerate().filter(|it| is_fixed(it.0)) {
            if let Shape::AllDifferent(variables) = &rule.encoding.shape {
                variables.iter().for_each(|&it| different[it].push((index, variables)));
            }
        }
        let mut encodings: Vec<_> =
            self.rules.iter().map(|it| Cow::Borrowed(&it.encoding)).collect();
        for (index, rule) in self.rules.iter().enumerate() {
            let Shape::Sum(sum) = &rule.encoding.shape else { continue };
            let Some(&first) = sum.addends.keys().next().filter(|_| !rule.encoding.uses.is_empty())
            else {
                continue;
            };
            let around = different[first].iter().filter(|(_, variables)| {
                sum.addends.keys().all(|variable| variables.binary_search(variable).is_ok())
            });
            if let Some(&(other, variables)) = around.min_by_key(|(_, variables)| variables.len())
                && let Some(sets) = self.encode_sets(sum)
            {
                encodings[index] = Cow::Owned(sets);
                if variables.len() == sum.addends.len() && is_fixed(index) {
                    encodings[other] = Cow::default();
                }
            }
        }
        for &rule in switchable {
            encodings[rule] = Cow::Owned(self.detached(&encodings[rule]));
        }
        encodings
    }

    /// The same rule without uses, so that it is out of force when none of its options is chosen.
    /// Each variable with uses gets a copy: an item, with an option that reads each value.
    fn detached(&self, encoding: &Encoding) -> Encoding {
        let mut copy = encoding.clone();
        let mut uses = std::mem::take(&mut copy.uses);
        uses.sort_by_key(|it| (it.variable, it.place));
        for mut uses in uses.chunk_by(|a, b| a.variable == b.variable) {
            let variable = uses[0].variable as usize;
            let item = copy.primary(1, Topic::Variable(variable));
            for place in 0..self.size(variable) {
                let own;
                (own, uses) = uses.split_at(uses.partition_point(|it| it.place as usize == place));
                let own = own.iter().map(|it| Part::Weighted { item: it.item, weight: it.weight });
                copy.options.push(chain([Part::Item(item), Part::read(variable, place)], own));
            }
        }
        copy
    }
}

/// An item of an option, with its colour and its weight.
type Entry = (Slot, Option<Color>, u64);

struct Output<'b, N, V, I, C> {
    rules: &'b Rules<N, V>,
    builder: &'b mut Builder<I, C>,
    /// The colours that are named by the numbers from 0.
    colors: Vec<Color>,
    /// For each variable, its secondary item if it is read.
    values: Vec<Option<Slot>>,
    /// For each rule, its items.
    items: Lists<Slot>,
}

impl<N: Key, V: Key, I, C> Output<'_, N, V, I, C>
where
    I: From<Item> + Eq + Hash + Debug,
    C: From<Choice<N, V>>,
{
    fn declare(&mut self, item: Item, times: Option<Multiplicity>) -> Option<Slot> {
        let slot = self.builder.slot_for(item.into())?;
        self.builder.declare(slot, times);
        Some(slot)
    }

    fn color(&mut self, number: usize) -> Option<Color> {
        while self.colors.len() <= number {
            self.colors.push(self.builder.color_named(&self.colors.len().to_string()));
        }
        Some(self.colors[number])
    }

    fn option(&mut self, choice: Choice<N, V>, entries: &[Entry], cost: i64) -> OptionId {
        let mut option = self.builder.option(choice.into(), []);
        for &(slot, color, weight) in entries {
            option.entry(slot, color);
            option.weigh(weight);
        }
        option.cost(cost).id()
    }

    fn write(&mut self, switchable: &[usize]) -> Option<Vec<Switch>> {
        let encodings = self.rules.encodings(switchable);
        let variables = self.declare_all(&encodings)?;
        let first_option = self.write_values(&encodings, &variables);
        let mut switches = Vec::new();
        for (index, encoding) in encodings.iter().enumerate() {
            let mut switch = None;
            if switchable.binary_search(&index).is_ok() {
                let (slot, options) = self.write_switch(index, encoding)?;
                switch = Some((slot, self.color(1), 1));
                switches.push(options);
            }
            let mut entries = Vec::new();
            for parts in encoding.options.iter() {
                entries.clear();
                for &part in parts {
                    entries.push(self.entry(index, part)?);
                }
                entries.extend(switch);
                let option = self.option(Choice::Auxiliary, &entries, 0);
                if let (Shape::Connected(graph), Some(first)) = (&encoding.shape, first_option) {
                    self.builder.pruner(Connectivity::new(graph, first, option));
                }
            }
        }
        Some(switches)
    }

    /// Returns the primary items of the variables.
    fn declare_all(&mut self, encodings: &[Cow<Encoding>]) -> Option<Vec<Slot>> {
        let rules = self.rules;
        let mut is_read: Vec<_> = rules.domains.iter().map(|domain| domain.is_shared).collect();
        for part in encodings.iter().flat_map(|encoding| encoding.options.values()) {
            if let Part::Read { variable, .. } = *part {
                is_read[variable as usize] = true;
            }
        }
        let mut variables = Vec::new();
        for (variable, is_read) in is_read.into_iter().enumerate() {
            let item = rules.variable_item(variable, Role::Variable);
            variables.push(self.declare(item, Some(Multiplicity::ONCE))?);
            let value =
                is_read.then(|| self.declare(rules.variable_item(variable, Role::Value), None));
            self.values.push(value.flatten());
        }
        for (index, encoding) in encodings.iter().enumerate() {
            let name: Arc<str> = rules.rules[index].name.as_str().into();
            self.items.push([]);
            for (&(times, topic), number) in encoding.items.iter().zip(0..) {
                let role = Role::Rule(Rule { owner: rules.id, index }, number);
                let item = Item { role, name: name.clone(), detail: rules.detail(topic) };
                let slot = self.declare(item, times)?;
                self.items.extend_last(slot);
            }
        }
        Some(variables)
    }

    /// Returns the first of their options. `items` are the variables' primary ones.
    fn write_values(&mut self, encodings: &[Cow<Encoding>], items: &[Slot]) -> Option<OptionId> {
        let rules = self.rules;
        let uses = encodings.iter().zip(self.items.iter()).flat_map(|(encoding, slots)| {
            encoding.uses.iter().map(|it| {
                let option = rules.domains[it.variable as usize].first_option + it.place as usize;
                (option, (slots[it.item as usize], None, it.weight))
            })
        });
        let uses = Lists::grouped(rules.domains.iter().map(|it| it.values.len()).sum(), uses);
        let (mut first, mut entries) = (None, Vec::new());
        for (variable, domain) in rules.domains.iter().enumerate() {
            for (place, &cost) in domain.costs.iter().enumerate() {
                entries.clear();
                entries.push((items[variable], None, 1));
                entries.extend(&uses[domain.first_option + place]);
                entries.extend(self.values[variable].map(|slot| (slot, self.color(place), 1)));
                let (name, value) = (&rules.names[variable], rules.value(variable, place));
                let choice = Choice::Value(name.clone(), value.clone());
                first.get_or_insert(self.option(choice, &entries, cost));
            }
        }
        first
    }

    /// "Off" covers the rule's primary items itself, and its colour bars the rule's options. Returns
    /// the item with that colour too.
    fn write_switch(&mut self, index: usize, encoding: &Encoding) -> Option<(Slot, Switch)> {
        let rules = self.rules;
        let item = |number, detail: &str| Item {
            role: Role::Rule(Rule { owner: rules.id, index }, number),
            name: rules.rules[index].name.as_str().into(),
            detail: Some(detail.into()),
        };
        let switch = self.declare(item(u32::MAX, "switch"), Some(Multiplicity::ONCE))?;
        let state = self.declare(item(u32::MAX - 1, "is on"), None)?;
        let [on, mut off] =
            [1, 0].map(|color| vec![(switch, None, 1), (state, self.color(color), 1)]);
        for (&slot, (times, _)) in self.items[index].iter().zip(&encoding.items) {
            let needed = times.map(|times| times.min() as u64).filter(|&needed| needed > 0);
            off.extend(needed.map(|weight| (slot, None, weight)));
        }
        Some((state, [on, off].map(|entries| self.option(Choice::Auxiliary, &entries, 0))))
    }

    fn entry(&mut self, rule: usize, part: Part) -> Option<Entry> {
        let slot = |item: u32| self.items[rule][item as usize];
        Some(match part {
            Part::Item(item) => (slot(item), None, 1),
            Part::Weighted { item, weight } => (slot(item), None, weight),
            Part::Colored { item, color } => (slot(item), self.color(color as usize), 1),
            Part::Read { variable, place } => {
                (self.values[variable as usize]?, self.color(place as usize), 1)
            }
        })
    }
}
