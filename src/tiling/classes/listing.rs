//! Lists tilings: all of them, or one of each class under the board's symmetries.

use super::symmetry::Symmetry;
use crate::symmetry::{Group, GroupError};
use crate::tiling::error::TilingError;
use crate::tiling::geometry::motion::Motion;
use crate::tiling::model::encoding::placed;
use crate::tiling::model::item::{Choice, Item, PlacementId};
use crate::tiling::model::puzzle::Puzzle;
use crate::tiling::picture::tiled::Tiling;
use crate::tiling::settings::Settings;
use crate::{Error, Problem, Solution, Solver};
use std::ops::ControlFlow::{self, Break, Continue};

impl Puzzle {
    /// Shows `visitor` up to `limit` tilings, until it breaks. If they are to be `distinct`, it sees
    /// one of those that the board's rotations and reflections turn into each other.
    ///
    /// ```
    /// use excover::tiling::{Puzzle, Rules, Settings, Shape, pentominoes};
    /// use std::ops::ControlFlow;
    ///
    /// let puzzle = Puzzle::new(&Shape::rectangle(3, 20)?, &pentominoes(), Rules::default())?;
    /// let mut tilings = Vec::new();
    /// puzzle.list(true, u64::MAX, &Settings::default(), |tiling| {
    ///     tilings.push(tiling);
    ///     ControlFlow::Continue(())
    /// })?;
    /// assert_eq!(tilings.len(), 2);
    /// # Ok::<(), excover::tiling::TilingError>(())
    /// ```
    pub fn list(
        &self,
        distinct: bool,
        limit: u64,
        settings: &Settings,
        mut visitor: impl FnMut(Tiling) -> ControlFlow<()>,
    ) -> Result<(), TilingError> {
        let problem = self.problem_within(settings)?;
        let symmetries =
            if distinct && limit > 1 { self.symmetries(settings)? } else { Vec::new() };
        let mut searched = Symmetry::keeping(&symmetries, &self.copies);
        let group = self.group(&problem, &searched, settings)?;
        if group.is_none() {
            searched.truncate(1);
        }
        let mut left = limit;
        let mut show = |solution: &Solution<Choice>| {
            // The group leaves out the symmetries that apply to only some tilings. Of the classes
            // that those join, the one with the least tiling is shown.
            let own = placed(solution);
            let image = |symmetry: &Symmetry| self.tiling_image(symmetry, &own);
            if searched.len() < symmetries.len()
                && symmetries.iter().filter_map(image).min()
                    < searched.iter().copied().filter_map(image).min()
            {
                return Continue(());
            }
            left -= 1;
            visitor(self.tiling(&own))?;
            if left == 0 { Break(()) } else { Continue(()) }
        };
        let solver = settings.apply(Solver::new(&problem));
        Ok(settings.watched(solver, |solver| match &group {
            Some(group) => solver.visit_distinct_under(group, show),
            None if limit == 1 => solver.first().map(|found| _ = found.as_ref().map(&mut show)),
            None => solver
                .visit_up_to(if symmetries.len() > 1 { u64::MAX } else { limit }, show)
                .map(drop),
        })?)
    }

    /// The symmetries as a group of the problem, unless it is trivial or too large to be held.
    fn group(
        &self,
        problem: &Problem<Item, Choice>,
        symmetries: &[&Symmetry],
        settings: &Settings,
    ) -> Result<Option<Group>, TilingError> {
        let (mut generators, mut motions, mut reached) =
            (Vec::new(), Vec::new(), vec![Motion::IDENTITY]);
        for symmetry in symmetries {
            if reached.contains(&symmetry.motion) {
                continue;
            }
            settings.check()?;
            generators.push(self.permutation(problem, symmetry)?);
            motions.push(symmetry.motion);
            while let Some(product) =
                (reached.iter().flat_map(|first| motions.iter().map(|&next| first.then(next))))
                    .find(|product| !reached.contains(product))
            {
                reached.push(product);
            }
        }
        match (!generators.is_empty()).then(|| Group::generated_by(problem, generators)) {
            Some(Err(GroupError::TooLarge)) => Ok(None),
            group => Ok(group.transpose().map_err(Error::from)?),
        }
    }

    /// The image of a tiling, ascending, if the puzzle has the pieces for it.
    fn tiling_image(
        &self,
        symmetry: &Symmetry,
        tiling: &[PlacementId],
    ) -> Option<Vec<PlacementId>> {
        let mut image: Vec<_> =
            tiling.iter().map(|&id| self.image(symmetry, id)).collect::<Option<_>>()?;
        image.sort_unstable();
        let mut used = vec![0; self.copies.len()];
        image.iter().for_each(|&id| used[self.placements.kind(id)] += 1);
        let allows = |(&copies, used): (&crate::Multiplicity, _)| {
            (copies.min()..=copies.max()).contains(&used)
        };
        self.copies.iter().zip(used).all(allows).then_some(image)
    }
}
