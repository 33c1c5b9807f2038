//! The items and choices of compiled rules, which carry the user's names.

use super::{Key, Rule, Variable};
use crate::analysis::Names;
use crate::{ItemId, OptionId, Problem, Solution};
use std::collections::HashMap;
use std::fmt::{self, Debug, Display};
use std::hash::{Hash, Hasher};
use std::sync::Arc;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Role {
    /// The primary item whose options are a variable's values.
    Variable(Variable),
    /// The secondary item whose colour is its value.
    Value(Variable),
    /// One of the items of a rule.
    Rule(Rule, u32),
}

/// An item that stands for a variable, or for a part of a rule. It is displayed by their name.
#[derive(Clone)]
pub struct Item {
    pub(super) role: Role,
    pub(super) name: Arc<str>,
    /// The value or the variable that this part of a rule is about.
    pub(super) detail: Option<Arc<str>>,
}

impl Item {
    /// The variable that it stands for, if any.
    pub fn variable(&self) -> Option<Variable> {
        match self.role {
            Role::Variable(variable) | Role::Value(variable) => Some(variable),
            Role::Rule(..) => None,
        }
    }

    /// The rule that it is a part of, if any.
    pub fn rule(&self) -> Option<Rule> {
        if let Role::Rule(rule, _) = self.role { Some(rule) } else { None }
    }

    /// The name of its variable or rule.
    pub fn name(&self) -> &str {
        &self.name
    }
}

impl PartialEq for Item {
    fn eq(&self, other: &Self) -> bool {
        self.role == other.role
    }
}

impl Eq for Item {}

impl Hash for Item {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.role.hash(state);
    }
}

impl Display for Item {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.role, &self.detail) {
            (Role::Value(_), _) => write!(f, "value({})", self.name),
            (_, Some(detail)) => write!(f, "{}[{detail}]", self.name),
            (_, None) => f.write_str(&self.name),
        }
    }
}

crate::readable::debug_as_display!(Item);

/// What an option of compiled rules means.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Choice<N, V> {
    /// The variable of this name has this value.
    Value(N, V),
    /// A step of a rule, such as a tuple or a move. The values determine which are chosen.
    Auxiliary,
}

impl<N, V> Choice<N, V> {
    /// The variable's name and value, unless it is auxiliary.
    pub fn value(&self) -> Option<(&N, &V)> {
        if let Self::Value(name, value) = self { Some((name, value)) } else { None }
    }
}

/// The value of each variable in a solution of compiled rules.
pub fn assignment<N: Key, V: Key>(solution: &Solution<Choice<N, V>>) -> HashMap<N, V> {
    let values = solution.choices().filter_map(Choice::value);
    values.map(|(name, value)| (name.clone(), value.clone())).collect()
}

/// Lets [`Report::describe`](crate::analysis::Report::describe) speak of variables and rules.
impl<N: Debug, V: Debug> Names for Problem<Item, Choice<N, V>> {
    fn item(&self, item: ItemId) -> String {
        self.item(item).map(Item::to_string).unwrap_or_default()
    }

    fn label(&self, option: OptionId) -> String {
        option.to_string()
    }

    fn option(&self, id: OptionId) -> String {
        let Some(option) = self.option(id) else { return String::new() };
        match (option.choice(), option.items().next()) {
            (Choice::Value(name, value), _) => format!("{name:?} = {value:?}"),
            (_, item) => format!("a step of {}", item.map_or("a rule", |(item, _)| item.name())),
        }
    }
}
