//! Proves that some permutations generate a group of a given order, by the random Schreier-Sims method.

use super::elements::{Element, then};
use super::moves::Moves;
use crate::model::{Count, OptionId};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::BTreeMap;

/// While the chain is incomplete, about every other random element extends it.
const MOST_VAIN_ELEMENTS: usize = 100;

/// A link of the stabiliser chain. Its generators fix the base points of all earlier links.
struct Link {
    base: OptionId,
    generators: Vec<Element>,
    /// For each point of the base's orbit, an element that takes it to the base.
    to_base: BTreeMap<OptionId, Element>,
}

impl Link {
    fn add(&mut self, generator: &Element) {
        self.generators.push(generator.clone());
        let mut open: Vec<_> = self.to_base.keys().copied().collect();
        while let Some(point) = open.pop() {
            for generator in &self.generators {
                let image = generator[point.index()];
                if !self.to_base.contains_key(&image) {
                    self.to_base.insert(image, then(&inverse(generator), &self.to_base[&point]));
                    open.push(image);
                }
            }
        }
    }
}

fn inverse(element: &[OptionId]) -> Element {
    let mut inverse: Element = element.into();
    element.iter().enumerate().for_each(|(from, to)| inverse[to.index()] = OptionId::new(from));
    inverse
}

/// Whether the group has at least `order` elements, as far as `most_points` of memory can show.
/// A yes is certain.
pub(crate) fn reaches_order(
    generators: &[&Moves<OptionId>],
    options: usize,
    order: &Count,
    most_points: usize,
) -> bool {
    let identity: Element = (0..options).map(OptionId::new).collect();
    let in_full = |moves: &&Moves<_>| identity.iter().map(|&o| moves.image(o)).collect();
    let mut pool: Vec<Element> = generators.iter().map(in_full).collect();
    pool.resize(pool.len() + 8, identity.clone());
    let (mut rng, mut links, mut vain) = (ChaCha8Rng::seed_from_u64(0), Vec::<Link>::new(), 0);
    while vain < MOST_VAIN_ELEMENTS {
        let sizes = links.iter().map(|link| link.to_base.len());
        if sizes.clone().fold(Count::from(1), |all, size| all * &(size as u64).into()) >= *order {
            return true;
        }
        if (sizes.sum::<usize>() + options) * options > most_points {
            break;
        }
        // Product replacement: each member of the pool takes in another.
        for slot in 0..pool.len() {
            let other = (slot + rng.random_range(1..pool.len())) % pool.len();
            pool[slot] = then(&pool[slot], &pool[other]);
        }
        let (mut rest, mut depth) = (pool[rng.random_range(0..pool.len())].clone(), 0);
        while let Some(back) = links.get(depth).and_then(|l| l.to_base.get(&rest[l.base.index()])) {
            (rest, depth) = (then(&rest, back), depth + 1);
        }
        let Some(&base) = identity.iter().find(|&&point| rest[point.index()] != point) else {
            vain += 1;
            continue;
        };
        if depth == links.len() {
            let to_base = BTreeMap::from([(base, identity.clone())]);
            links.push(Link { base, generators: Vec::new(), to_base });
        }
        links[..=depth].iter_mut().for_each(|link| link.add(&rest));
        vain = 0;
    }
    false
}
