//! The cheapest ways to take one solution from each component.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// The components that do not take their cheapest solution, as places in the order below, each with
/// the rank of the solution that it takes.
type Departures = Vec<(usize, usize)>;

/// Yields a rank for each component, in the order of rising total cost. Each list of `costs` ascends,
/// and is not empty.
///
/// The components are ordered by the step to their second solution. Every combination then follows
/// from exactly one that costs no more, by a change to its last departure.
pub(super) fn cheapest_first(costs: Vec<Vec<i128>>) -> impl Iterator<Item = Vec<usize>> {
    let mut order: Vec<_> =
        (0..costs.len()).filter(|&component| costs[component].len() > 1).collect();
    order.sort_by_key(|&component| costs[component][1] - costs[component][0]);
    let mut waiting = BinaryHeap::from([Reverse((0, Departures::new()))]);
    std::iter::from_fn(move || {
        let Reverse((_, departures)) = waiting.pop()?;
        let mut follow = |kept: usize, (place, rank): (usize, usize)| {
            if order.get(place).is_some_and(|&component| rank < costs[component].len()) {
                let next = [&departures[..kept], &[(place, rank)]].concat();
                let extra = |&(place, rank): &(usize, usize)| {
                    costs[order[place]][rank] - costs[order[place]][0]
                };
                waiting.push(Reverse((next.iter().map(extra).sum::<i128>(), next)));
            }
        };
        match departures.last() {
            None => follow(0, (0, 1)),
            Some(&(place, rank)) => {
                follow(departures.len() - 1, (place, rank + 1));
                follow(departures.len(), (place + 1, 1));
                if rank == 1 {
                    follow(departures.len() - 1, (place + 1, 1));
                }
            }
        }
        let mut ranks = vec![0; costs.len()];
        departures.iter().for_each(|&(place, rank)| ranks[order[place]] = rank);
        Some(ranks)
    })
}
