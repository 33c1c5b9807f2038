//! A sum within bounds: weights on one item, or for different values an option for each set of them.

use super::encoding::{Encoding, Part, Shape, Topic, admit};
use super::{Condition, Key, NewRule, Rules, Variable};
use crate::limits;
use itertools::{Itertools, chain};
use num_integer::Integer;
use std::collections::BTreeMap;
use std::ops::{Bound, RangeBounds};

/// Listing the sets of different values stops after so many steps, or entries.
const MOST_SET_STEPS: usize = 50_000;
const MOST_SET_ENTRIES: usize = 20_000;

/// A term of [`Rules::linear`]: a [`Variable`] whose values are whole numbers, or a [`Condition`],
/// which counts 1 if it holds. Both convert with `into`.
#[derive(Clone, Debug)]
pub struct Term<V>(Source<V>);

#[derive(Clone, Debug)]
enum Source<V> {
    Number(Variable, fn(&V) -> Option<i64>),
    Condition(Condition<V>),
}

impl<V: Clone + TryInto<i64>> From<Variable> for Term<V> {
    fn from(variable: Variable) -> Self {
        Self(Source::Number(variable, |value| value.clone().try_into().ok()))
    }
}

impl<V> From<Condition<V>> for Term<V> {
    fn from(condition: Condition<V>) -> Self {
        Self(Source::Condition(condition))
    }
}

#[derive(Clone)]
pub(super) struct Sum {
    /// What each value of each variable adds.
    pub addends: BTreeMap<usize, Vec<i128>>,
    low: i128,
    high: i128,
}

/// Addends stay below this, so that no sum of them overflows.
const MOST_ADDEND: i128 = 1 << 96;

fn too_heavy() -> String {
    format!("is too large: its weights add up to more than {}, which is the limit", limits::WEIGHT)
}

impl<N: Key, V: Key> Rules<N, V> {
    /// The sum of some variables, or the number of some conditions that hold, is within `bounds`.
    pub fn sum(
        &mut self,
        terms: impl IntoIterator<Item: Into<Term<V>>>,
        bounds: impl RangeBounds<i64>,
    ) -> NewRule<'_> {
        self.add_sum("sum", terms.into_iter().map(|term| (1, term.into())).collect(), bounds)
    }

    /// The sum of some terms, each times its coefficient of either sign, is within `bounds`.
    pub fn linear(
        &mut self,
        terms: impl IntoIterator<Item = (i64, impl Into<Term<V>>)>,
        bounds: impl RangeBounds<i64>,
    ) -> NewRule<'_> {
        let terms = terms.into_iter().map(|(factor, term)| (factor, term.into()));
        self.add_sum("linear", terms.collect(), bounds)
    }

    fn add_sum(
        &mut self,
        kind: &str,
        terms: Vec<(i64, Term<V>)>,
        bounds: impl RangeBounds<i64>,
    ) -> NewRule<'_> {
        let end = |bound: Bound<&i64>, inwards: i128| match bound {
            Bound::Included(&end) => i128::from(end),
            Bound::Excluded(&end) => i128::from(end) + inwards,
            Bound::Unbounded => -inwards * (i128::MAX / 2),
        };
        let (low, high) = (end(bounds.start_bound(), 1), end(bounds.end_bound(), -1));
        let variable = |(_, term): &(i64, Term<V>)| match &term.0 {
            Source::Number(variable, _) => *variable,
            Source::Condition(condition) => condition.variable,
        };
        let variables: Vec<_> = terms.iter().map(variable).dedup().collect();
        self.add(kind, &variables, |rules, _| {
            let mut sum = Sum { addends: BTreeMap::new(), low, high };
            for term in &terms {
                rules.add_term(&mut sum, variable(term).index(), term)?;
            }
            admit(sum.addends.values().map(Vec::len).sum())?;
            let encoding = sum.by_weights()?;
            Ok(Encoding { shape: Shape::Sum(sum), ..encoding })
        })
    }

    fn add_term(
        &self,
        sum: &mut Sum,
        variable: usize,
        (factor, term): &(i64, Term<V>),
    ) -> Result<(), String> {
        let addends = sum.addends.entry(variable).or_insert_with(|| vec![0; self.size(variable)]);
        let mut add = |place: usize, number: i64| {
            addends[place] += i128::from(*factor) * i128::from(number);
            (addends[place].abs() < MOST_ADDEND).then_some(()).ok_or_else(too_heavy)
        };
        let mut places = 0..self.size(variable);
        match &term.0 {
            Source::Number(_, number) => places.try_for_each(|place| {
                let value = self.value(variable, place);
                let unfit = || format!("adds up {value:?}, which is no whole number of 64 bits");
                add(place, number(value).ok_or_else(unfit)?)
            }),
            Source::Condition(condition) => match self.listed(variable, condition) {
                (listed, false) => listed.into_iter().try_for_each(|place| add(place, 1)),
                (listed, true) => {
                    places.try_for_each(|it| add(it, listed.binary_search(&it).is_err().into()))
                }
            },
        }
    }

    /// A sum of variables that all differ, with that rule included. Each value is an item, which a
    /// variable takes unless the chosen set of values leaves it out. `None` if the sets are too
    /// many, or if what a value adds depends on its variable.
    pub(super) fn encode_sets(&self, sum: &Sum) -> Option<Encoding> {
        let mut encoding = Encoding::default();
        let whole = encoding.primary(1, Topic::Whole);
        let mut items = foldhash::HashMap::default();
        for (&variable, addends) in &sum.addends {
            let values = self.domains[variable].values.iter().zip(addends);
            for (place, (&value, &addend)) in values.enumerate() {
                let new = || (addend, encoding.primary(1, Topic::Value(value)));
                let (usual, item) = *items.entry(value).or_insert_with(new);
                (usual == addend).then_some(())?;
                encoding.add_use(variable, place, item, 1);
            }
        }
        let values: Vec<_> = items.into_values().sorted_unstable().collect();
        let total = |values: &[(i128, u32)]| values.iter().map(|it| it.0).sum::<i128>();
        // Each state is the sum so far, the values still wanted, the next value, and those left out.
        let mut stack = vec![(0, sum.addends.len(), 0, vec![Part::Item(whole)])];
        let mut steps = 0;
        while let Some((so_far, wanted, next, mut left_out)) = stack.pop() {
            let rest = &values[next..];
            steps += 1 + values.len() / 16;
            if steps > MOST_SET_STEPS || encoding.options.values().len() > MOST_SET_ENTRIES {
                return None;
            } else if wanted > rest.len()
                || so_far + total(&rest[..wanted]) > sum.high
                || so_far + total(&rest[rest.len() - wanted..]) < sum.low
            {
                continue;
            } else if wanted == 0 {
                encoding.options.push(chain(left_out, rest.iter().map(|it| Part::Item(it.1))));
                continue;
            }
            stack.push((so_far + rest[0].0, wanted - 1, next + 1, left_out.clone()));
            left_out.push(Part::Item(rest[0].1));
            stack.push((so_far, wanted, next + 1, left_out));
        }
        Some(encoding)
    }
}

impl Sum {
    /// Each value weighs what it adds beyond the least of its variable.
    fn by_weights(&self) -> Result<Encoding, String> {
        let (mut base, mut span, mut unit, mut excesses) = (0, 0, 0, Vec::new());
        for (&variable, addends) in &self.addends {
            let least = addends.iter().copied().min().unwrap_or(0);
            base += least;
            span += addends.iter().max().map_or(0, |most| most - least);
            for (place, addend) in addends.iter().enumerate().filter(|it| *it.1 > least) {
                unit = (addend - least).gcd(&unit);
                excesses.push((variable, place, addend - least));
            }
        }
        let (low, high) = ((self.low - base).max(0), (self.high - base).min(span));
        let mut encoding = Encoding::default();
        if (low, high) == (0, span) {
            return Ok(encoding);
        }
        let unit = unit.max(1);
        let (least, most) = (Integer::div_ceil(&low, &unit), Integer::div_floor(&high, &unit));
        if least > most {
            return Ok(Encoding::impossible());
        }
        let total: i128 = excesses.iter().map(|it| it.2 / unit).sum();
        if total > limits::WEIGHT.min(usize::MAX as u64 - 1).into() {
            return Err(too_heavy());
        }
        let is_plain = total == excesses.len() as i128;
        let item = match (least as usize, most as usize) {
            (0, 1) if is_plain => encoding.secondary(Topic::Whole),
            (least, _) if high == span => encoding.primary(least.., Topic::Whole),
            (least, most) => encoding.primary(least..=most, Topic::Whole),
        };
        for (variable, place, excess) in excesses {
            encoding.add_use(variable, place, item, (excess / unit) as u64);
        }
        Ok(encoding)
    }
}
