//! The flags for solutions up to symmetry.

use crate::cli::failure::note;
use crate::symmetry::{Group, GroupError};
use crate::{Error, Solver};

#[derive(clap::Args)]
pub struct DistinctFlags {
    /// Take solutions for one if a symmetry of the problem turns one into the other
    #[arg(long)]
    distinct: bool,
    /// Let those symmetries exchange options of different cost too
    #[arg(long, requires = "distinct")]
    ignore_costs: bool,
}

impl DistinctFlags {
    /// The group, if one is asked for.
    pub fn group<C>(&self, solver: &mut Solver<C>) -> Result<Option<Group>, Error> {
        if !self.distinct {
            return Ok(None);
        }
        let group = if self.ignore_costs { solver.group() } else { solver.group_keeping_costs() }?;
        if !group.is_complete() {
            return Err(GroupError::Incomplete.into());
        }
        note(format_args!("excover: distinct under a group of order {}", group.order()));
        Ok(Some(group))
    }
}
