//! Finds lifted cover inequalities that a fractional solution violates.
//!
//! A *cover* is a set of options that do not all fit within an item's upper bound, so a solution has
//! fewer than all. *Lifting* gives each other option the largest coefficient under which that still
//! holds, in the order of Gu, Nemhauser and Savelsbergh. A lower bound is an upper bound on the
//! options that are left out. Where no cover is violated, `knapsack` suggests
//! other coefficients to lift. The values only guide the choice: the arithmetic is exact.

use super::program::Cut;
use super::{INTEGRALITY, knapsack};
use crate::model::OptionId;
use itertools::Itertools;

/// A cut is worth a row if it is violated by this much.
const VIOLATED: f64 = 0.02;

/// Lifting is given up once the coefficients add up to more.
const MOST_PROFIT: usize = 4000;

#[derive(Clone, Copy)]
pub(super) struct Term {
    pub option: OptionId,
    pub weight: u64,
    pub value: f64,
}

/// The key by which terms enter a cover.
type Order = fn(&Term) -> f64;

/// Cuts for the row that keeps the weights of `terms` within a range.
pub(super) fn violated(mut terms: Vec<Term>, [least, most]: [u64; 2], work: &mut u64) -> Vec<Cut> {
    let total: u64 = terms.iter().map(|term| term.weight).sum();
    let mut cuts = Vec::new();
    for (room, is_lower) in [(most, false), (total.saturating_sub(least), true)] {
        if is_lower {
            terms.iter_mut().for_each(|term| term.value = 1.0 - term.value);
        }
        let orders: [Order; 2] = [|it| -it.value, |it| (1.0 - it.value) / it.weight as f64];
        let covers = orders.into_iter().filter_map(|it| lifted_cover(&mut terms, room, it, work));
        let mut found: Vec<_> = covers.dedup().collect();
        if room < total && found.is_empty() {
            found.extend(lifted_face(&terms, room, work));
        }
        for (members, bound) in found {
            let (options, weights): (Vec<_>, Vec<u64>) = members.into_iter().unzip();
            let all: u64 = weights.iter().sum();
            let range = if is_lower { [all - bound, all] } else { [0, bound] };
            let weights = if all == options.len() as u64 { Vec::new() } else { weights };
            cuts.push(Cut { options, weights, range });
        }
    }
    cuts
}

/// The inequality so far, with the least weight at which its left side reaches each value.
struct Lifting {
    members: Vec<(Term, usize)>,
    lightest: Vec<u64>,
    bound: usize,
}

impl Lifting {
    /// The most that the left side reaches within a weight.
    fn best_within(&self, room: u64) -> usize {
        self.lightest.partition_point(|&weight| weight <= room) - 1
    }

    fn add(&mut self, term: Term, coefficient: usize, work: &mut u64) -> Option<()> {
        if coefficient > 0 {
            let length = Some(self.lightest.len() + coefficient).filter(|&it| it <= MOST_PROFIT)?;
            self.lightest.resize(length, u64::MAX);
            for value in (1..length).rev() {
                let with =
                    self.lightest[value.saturating_sub(coefficient)].saturating_add(term.weight);
                self.lightest[value] = self.lightest[value].min(with);
            }
            self.members.push((term, coefficient));
            *work += 2 * length as u64;
        }
        Some(())
    }

    /// Lifts an option that was taken to be out. One that does not fit counts as filling the room.
    fn lift_up(&mut self, term: Term, room: u64, work: &mut u64) -> Option<()> {
        self.add(term, self.bound - self.best_within(room.saturating_sub(term.weight)), work)
    }
}

/// The members of a violated cut with their coefficients, ascending, and its bound.
type Inequality = (Vec<(OptionId, u64)>, u64);

fn split(terms: &[Term], is_first: impl Fn(&Term) -> bool) -> (Vec<Term>, Vec<Term>) {
    terms.iter().copied().partition(is_first)
}

/// A cut among the fractional options, with the others fixed at their values, and then lifted.
fn lifted_face(terms: &[Term], room: u64, work: &mut u64) -> Option<Inequality> {
    let (whole, others) = split(terms, |it| it.value > 1.0 - INTEGRALITY);
    let (partial, rest) = split(&others, |it| it.value > INTEGRALITY);
    let room_left = room.checked_sub(whole.iter().map(|term| term.weight).sum())?;
    let coefficients = knapsack::separating(&partial, room_left, work)?;
    let (start, idle): (Vec<_>, Vec<_>) =
        partial.into_iter().zip(coefficients).partition(|it| it.1 > 0);
    lifted(start, whole, idle.into_iter().map(|it| it.0).chain(rest).collect(), room, work)
}

fn lifted_cover(terms: &mut [Term], room: u64, order: Order, work: &mut u64) -> Option<Inequality> {
    *work += 60 * terms.len() as u64;
    terms.sort_by(|a, b| order(a).total_cmp(&order(b)).then(b.weight.cmp(&a.weight)));
    let mut weight = 0;
    let size = 1 + terms.iter().position(|term| {
        weight += term.weight;
        weight > room
    })?;
    let (mut cover, mut rest) = (Vec::new(), terms[size..].to_vec());
    // The cover is made minimal at the expense of its fractional members.
    for &term in terms[..size].iter().rev() {
        if weight - term.weight > room && term.value < 1.0 - INTEGRALITY {
            weight -= term.weight;
            rest.push(term);
        } else {
            cover.push(term);
        }
    }
    let (whole, partial) = split(&cover, |it| it.value > 1.0 - INTEGRALITY);
    partial.first().filter(|term| term.value > INTEGRALITY)?;
    lifted(partial.into_iter().map(|term| (term, 1)).collect(), whole, rest, room, work)
}

/// Lifts the inequality with the coefficients of `start`, if the result is violated.
fn lifted(
    start: Vec<(Term, usize)>,
    whole: Vec<Term>,
    mut rest: Vec<Term>,
    room: u64,
    work: &mut u64,
) -> Option<Inequality> {
    rest.sort_by(|a, b| b.value.total_cmp(&a.value).then(b.weight.cmp(&a.weight)));
    // The whole members are taken to be in at first, which leaves this room.
    let mut room_left = room.checked_sub(whole.iter().map(|term| term.weight).sum())?;
    let mut lifting = Lifting { members: Vec::new(), lightest: vec![0], bound: 0 };
    start.into_iter().try_for_each(|(term, coefficient)| lifting.add(term, coefficient, work))?;
    lifting.bound = lifting.best_within(room_left);
    let (early, late) = split(&rest, |it| it.value > INTEGRALITY && it.weight <= room_left);
    early.into_iter().try_for_each(|term| lifting.lift_up(term, room_left, work))?;
    for term in whole {
        room_left += term.weight;
        let coefficient = lifting.best_within(room_left).saturating_sub(lifting.bound);
        lifting.bound += coefficient;
        lifting.add(term, coefficient, work)?;
    }
    late.into_iter().try_for_each(|term| lifting.lift_up(term, room, work))?;
    let Lifting { members, bound, .. } = lifting;
    let left: f64 = members.iter().map(|&(term, factor)| term.value * factor as f64).sum();
    let members = members.iter().map(|&(term, it)| (term.option, it as u64)).sorted_unstable();
    (left > bound as f64 + VIOLATED).then(|| (members.collect(), bound as u64))
}

#[cfg(test)]
mod tests {
    use super::*;
    use rand::{RngExt, SeedableRng};

    #[test]
    fn no_cut_removes_a_solution() {
        let (mut rng, mut cuts) = (rand_chacha::ChaCha8Rng::seed_from_u64(1), 0);
        for _ in 0..500 {
            let mut term = |option| Term {
                option: OptionId::new(option),
                weight: rng.random_range(1..30),
                value: rng.random_range(-0.6..1.6f64).clamp(0.0, 1.0),
            };
            let terms: Vec<_> = (0..8).map(&mut term).collect();
            let sum: f64 = terms.iter().map(|term| term.value * term.weight as f64).sum();
            let range = [sum as u64 - rng.random_range(0..=sum as u64 / 4), sum.ceil() as u64];
            for cut in violated(terms.clone(), range, &mut 0) {
                cuts += 1;
                for set in 0..256 {
                    let has = |option: &OptionId| set >> option.index() & 1;
                    let weight: u64 =
                        terms.iter().map(|term| term.weight * has(&term.option)).sum();
                    let weights = cut.weights.iter().chain(std::iter::repeat(&1));
                    let left: u64 =
                        cut.options.iter().zip(weights).map(|(it, weight)| weight * has(it)).sum();
                    let is_within =
                        |value, [least, most]: [u64; 2]| (least..=most).contains(&value);
                    assert!(!is_within(weight, range) || is_within(left, cut.range));
                }
            }
        }
        assert!(cuts > 200, "{cuts}");
    }
}
