//! Looks for the symmetries at the root of a search, for no more work than it is granted.

use super::explorer::Explorer;
use crate::methods::depth_first::walk::Node;
use crate::model::Matrix;
use crate::runtime::meter::Halt;
use crate::runtime::setup::Setup;
use crate::runtime::task::Task;
use crate::symmetry::automorphism::Automorphisms;
use crate::tuning::symmetry::DETECTION_ENTRY;
use crate::work::Work;

/// The least that an attempt costs.
pub(crate) fn price(matrix: &Matrix) -> Work {
    DETECTION_ENTRY * (matrix.rows().values().len() + matrix.item_count()) as Work
}

/// One attempt.
pub(crate) struct Detection {
    pub group: Automorphisms,
    pub work: Work,
}

impl Detection {
    /// `in_vain` of the work may be spent before a first symmetry turns up, and `most` in all.
    pub fn run(setup: &Setup, in_vain: Work, most: Work) -> Result<Self, Halt> {
        let mut explorer = Explorer::new(setup.sparse_walk(), setup, most);
        let group = match explorer.arrive(&Task::ROOT) {
            Some(Node::Open) => explorer.automorphisms(in_vain)?,
            _ => Automorphisms::trivial(),
        };
        Ok(Self { group, work: explorer.work().max(price(&setup.matrix)) })
    }

    pub fn is_symmetric(&self) -> bool {
        !self.group.generators.is_empty()
    }
}
