//! Looks for the symmetries at the root of a search, for no more work than it is granted.

use super::explorer::Explorer;
use super::reducer::Reducer;
use crate::engine::Engine;
use crate::methods::depth_first::halves::Halver;
use crate::methods::depth_first::walk::{Node, Walk};
use crate::model::Matrix;
use crate::runtime::meter::{Halt, Meter};
use crate::runtime::task::{Givens, Task};
use crate::solver::settings::{Settings, Symmetry};
use crate::symmetry::automorphism::Automorphisms;
use crate::tuning::symmetry::{DETECTION_ENTRY, REMAINDER_FACTOR};
use crate::work::Work;

/// The least that an attempt costs.
pub(crate) fn price(matrix: &Matrix) -> Work {
    DETECTION_ENTRY * (matrix.rows().values().len() + matrix.item_count()) as Work
}

/// One attempt.
pub(crate) struct Detection {
    pub group: Automorphisms,
    pub work: Work,
    /// Whether the problem has several components. It is not asked unless there is a symmetry.
    pub apart: bool,
}

impl Detection {
    /// `in_vain` of the work may be spent before a first symmetry turns up, and `most` in all.
    pub fn run(
        walk: &Walk,
        meter: &Meter,
        givens: &Givens,
        in_vain: Work,
        most: Work,
    ) -> Result<Self, Halt> {
        // Most problems have no symmetry, and the sparse engine is the quickest to build.
        let mut explorer = Explorer::new(walk.on_engine(Engine::Cells), meter, givens, most);
        let group = match explorer.arrive(&Task::ROOT) {
            Some(Node::Open) => explorer.automorphisms(in_vain)?,
            _ => Automorphisms::trivial(),
        };
        let apart =
            !group.generators.is_empty() && Halver::new().components(&mut explorer.walk).is_some();
        Ok(Self { group, apart, work: explorer.work().max(price(walk.matrix())) })
    }

    pub fn is_symmetric(&self) -> bool {
        !self.group.generators.is_empty()
    }

    pub fn reducer(
        &self,
        (walk, meter): (&Walk, &Meter),
        givens: &Givens,
        settings: &Settings,
        tasks: Vec<Task>,
    ) -> Reducer {
        let most = self.work.saturating_mul(REMAINDER_FACTOR);
        let mut walk = walk.maker()(settings.chooser());
        // What looking ahead drops depends on the order of the items, which would hide symmetries.
        walk.lookahead = None;
        let explorer = Explorer::new(walk, meter, givens, most);
        let eager = settings.symmetry == Symmetry::On;
        Reducer::new(explorer, tasks, self.group.size(), eager, settings.memory / 4)
    }
}
