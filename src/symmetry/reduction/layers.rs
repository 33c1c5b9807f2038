//! Branches on an item that takes several options, by all the sets of options that it can take.
//!
//! The sets of one size are a layer, with one set for each class of isomorphic remainders. Adding an
//! option to each set of a layer reaches each set of the next once for each of its members.

use super::explorer::Explorer;
use crate::engine::{ForcedMoves, Status};
use crate::model::{Count, ItemId, OptionId};
use crate::runtime::meter::Halt;
use crate::runtime::task::{Step, Task};
use crate::symmetry::automorphism::Form;
use crate::tuning::symmetry::{MOST_LAYER_SETS, MOST_LAYERS};
use num_bigint::BigUint;
use std::collections::BTreeMap;

struct Class {
    /// Its weight is the number of sets in the class, times the parent's weight.
    task: Task,
    /// The options that the item has left.
    options: Vec<OptionId>,
    /// One of them for each orbit, with the size of the orbit.
    orbits: Vec<(OptionId, u64)>,
}

/// The branches, unless there are too many. The explorer stands at the task's node.
pub(super) fn branches(
    explorer: &mut Explorer,
    task: &Task,
    item: ItemId,
) -> Result<Option<Vec<Task>>, Halt> {
    let need = explorer.walk.engine().demand(item).need as usize;
    // With weights, the size of a set does not say whether it is enough.
    if need > MOST_LAYERS || explorer.walk.matrix().has_weights() {
        return Ok(None);
    }
    // A forced move could add to a set behind the layers' back, so the path spells out the past ones.
    let spelt = task.then(explorer.walk.chosen().iter().map(|&option| Step::Take(option)), 1);
    let (mut candidates, mut branches, mut sets) = (vec![spelt], Vec::new(), 0);
    for size in 0..=MOST_LAYERS {
        sets += candidates.len();
        if sets > MOST_LAYER_SETS {
            break;
        }
        let Some(layer) = classes(explorer, std::mem::take(&mut candidates), item)? else { break };
        for Class { task: mut set, options, orbits } in layer.into_values() {
            let (reached, times) = (set.weight.to_big(), BigUint::from(size.max(1)));
            if &*reached % &times != BigUint::ZERO {
                return Ok(None);
            }
            set.weight = Count::from_big(&*reached / times);
            candidates.extend(orbits.iter().map(|&(next, n)| set.then([Step::Take(next)], n)));
            if size >= need {
                set.steps.drain(task.steps.len()..set.steps.len() - size);
                branches.push(set.then(options.into_iter().map(Step::Skip), 1));
            }
        }
        if candidates.is_empty() {
            return Ok(Some(branches));
        }
    }
    Ok(None)
}

/// Merges the sets that leave isomorphic remainders. A set that is solved has no form.
fn classes(
    explorer: &mut Explorer,
    sets: Vec<Task>,
    item: ItemId,
) -> Result<Option<BTreeMap<Option<Form>, Class>>, Halt> {
    let mut classes = BTreeMap::new();
    for task in sets {
        explorer.follow(&task);
        let engine = explorer.walk.engine();
        let mut options = Vec::new();
        let form = match engine.settle(ForcedMoves::Leave, &mut Vec::new()) {
            Status::DeadEnd(_) => continue,
            Status::Solved => None,
            Status::Open(_) => {
                if engine.demand(item).room > 0 {
                    engine.options_of(item, &mut options);
                }
                let Some(identity) = explorer.identify(Some(item))? else { return Ok(None) };
                Some(identity.form)
            }
        };
        if let Some(Class { task: known, .. }) = classes.get_mut(&form) {
            known.weight += &task.weight;
        } else {
            let orbits = if options.is_empty() {
                Vec::new()
            } else {
                explorer.group().orbits().among(&options)
            };
            classes.insert(form, Class { task, options, orbits });
        }
    }
    Ok(Some(classes))
}
