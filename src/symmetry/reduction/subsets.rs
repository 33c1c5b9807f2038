//! Branches on whole orbits of options, which gains all of a small group even if it fixes no item.
//!
//! The orbits that meet an item are taken in turn. A solution belongs to the first of them that it
//! uses, and within that orbit to the very subset that it uses. Subsets that are images of each
//! other have equally many solutions, so one of them stands for all.

use super::explorer::Explorer;
use crate::model::OptionId;
use crate::runtime::task::{Step, Task};
use crate::symmetry::automorphism::{Automorphisms, Orbits};
use crate::tuning::symmetry::MOST_SUBSET_BRANCHES;
use std::collections::BTreeSet;

/// The branches, unless there are too many. `options` are those of an item at the task's node.
pub(super) fn branches(
    explorer: &mut Explorer,
    task: &Task,
    group: &Automorphisms,
    orbits: &Orbits,
    options: &[OptionId],
) -> Option<Vec<Task>> {
    let (mut rest, mut branches) = (task.clone(), Vec::new());
    for (option, _) in orbits.among(options) {
        let orbit = orbits.of(option);
        if orbit.len() > u64::BITS as usize {
            return None;
        }
        let (mut seen, mut open) = (BTreeSet::new(), vec![0]);
        while let Some(subset) = open.pop() {
            explorer.follow(&rest.then(members(subset).map(|at| Step::Take(orbit[at])), 1));
            let engine = explorer.walk.engine();
            let live: Vec<_> = (0..orbit.len()).filter(|&at| engine.is_live(orbit[at])).collect();
            for larger in live.iter().map(|at| subset | 1 << at) {
                if !seen.contains(&larger) {
                    seen.extend(images(larger, &orbit, group));
                    open.push(larger);
                }
            }
            if subset != 0 {
                let taken = members(subset).map(|at| Step::Take(orbit[at]));
                let steps = taken.chain(live.iter().map(|&at| Step::Skip(orbit[at])));
                branches.push(rest.then(steps, images(subset, &orbit, group).len() as u64));
            }
            if branches.len() + open.len() > MOST_SUBSET_BRANCHES {
                return None;
            }
        }
        rest.steps.extend(orbit.into_iter().map(Step::Skip));
    }
    branches.push(rest);
    branches.retain(|branch| explorer.arrive(branch).is_some());
    Some(branches)
}

fn members(subset: u64) -> impl Iterator<Item = usize> {
    (0..u64::BITS as usize).filter(move |at| subset >> at & 1 == 1)
}

fn images(subset: u64, orbit: &[OptionId], group: &Automorphisms) -> BTreeSet<u64> {
    let (mut images, mut open) = (BTreeSet::from([subset]), vec![subset]);
    while let Some(subset) = open.pop() {
        for generator in &group.generators {
            let place = |at: usize| orbit.partition_point(|&o| o < generator.image(orbit[at]));
            let image = members(subset).fold(0, |image, at| image | 1 << place(at));
            open.extend(images.insert(image).then_some(image));
        }
    }
    images
}
