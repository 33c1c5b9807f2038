//! Counts tilings up to symmetry without listing them.
//!
//! By Burnside's lemma the number of classes is the mean, over the symmetries, of the number of
//! tilings that each leaves unchanged. Those counts are the ones that
//! [`Solver::count_distinct_under`] makes, but its mean cannot serve: a symmetry may apply to only
//! some tilings, and the number of all may come from a cluster.

use super::symmetry::Symmetry;
use super::terms::{self, Term, WHOLE};
use crate::runtime::task::Givens;
use crate::symmetry::classes::burnside::unchanged_by;
use crate::tiling::error::TilingError;
use crate::tiling::model::item::{Choice, PlacementId};
use crate::tiling::model::puzzle::Puzzle;
use crate::tiling::settings::Settings;
use crate::{Count, Error, Multiplicity, Solver};
use num_bigint::BigInt;
use std::collections::BTreeSet;

impl Puzzle {
    /// The number of tilings, where two are the same if a rotation or reflection of the board
    /// turns one into the other.
    pub fn count_distinct(&self) -> Result<Count, TilingError> {
        self.count_within(true, &Settings::default())
    }

    /// The number of all tilings or of the `distinct` ones, with limits.
    pub fn count_within(&self, distinct: bool, settings: &Settings) -> Result<Count, TilingError> {
        let count = |solver| settings.watched(solver, Solver::count);
        if distinct {
            return self.count_distinct_within(settings, count);
        }
        match count(settings.apply(Solver::new(&self.problem_within(settings)?))) {
            Err(Error::Stopped(it)) => Err(TilingError::Stopped {
                reason: it.reason(),
                partial_count: it.partial_count().clone(),
            }),
            outcome => Ok(outcome?),
        }
    }

    /// The number of distinct tilings. It takes several counts, and leaves each of them to `count`.
    ///
    /// ```
    /// use excover::tiling::{Puzzle, Rules, Settings, Shape, soma};
    ///
    /// let puzzle = Puzzle::new(&Shape::cuboid(3, 3, 3)?, &soma(), Rules::default())?;
    /// let count = puzzle.count_distinct_within(&Settings::default(), |it| it.threads(2).count())?;
    /// assert_eq!(count, 240);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count_distinct_within(
        &self,
        settings: &Settings,
        mut count: impl FnMut(Solver<Choice>) -> Result<Count, Error>,
    ) -> Result<Count, TilingError> {
        self.classes(None, settings, &mut count)
    }

    /// The number of distinct tilings, when the number of all `tilings` is known, as from a
    /// [cluster](crate::cluster). That is nearly all of the work.
    pub fn count_distinct_among(
        &self,
        tilings: &Count,
        settings: &Settings,
    ) -> Result<Count, TilingError> {
        self.classes(Some(tilings), settings, &mut |it| settings.watched(it, Solver::count))
    }

    fn classes(
        &self,
        tilings: Option<&Count>,
        settings: &Settings,
        count: &mut dyn FnMut(Solver<Choice>) -> Result<Count, Error>,
    ) -> Result<Count, TilingError> {
        // The number of classes times `WHOLE`, and never more while it is incomplete.
        let mut total = BigInt::ZERO;
        let symmetries = self.symmetries(settings)?;
        let mut add = |counted: Result<Count, Error>, factor: BigInt| {
            let known = match &counted {
                Ok(count) => count,
                Err(Error::Stopped(stopped)) => stopped.partial_count(),
                Err(_) => &Count::ZERO,
            };
            total += BigInt::from(known.to_big().into_owned()) * factor;
            counted.map(drop).map_err(TilingError::from)
        };
        let add_term = |Term { symmetry, copies, factor }| {
            if let Some(tilings) =
                tilings.filter(|_| symmetry.is_identity() && copies == self.copies)
            {
                return add(Ok(tilings.clone()), factor);
            }
            let part = Self { copies, ..self.clone() };
            let problem = part.problem_within(settings)?;
            if !symmetry.is_identity() {
                let moves = part.permutation(&problem, symmetry)?;
                settings.check()?;
                let unchanged = unchanged_by(&moves, &Givens::default(), Choice(None));
                let solver = Solver::new(&unchanged.map_err(Error::from)?);
                return add(count(settings.apply(solver)), factor);
            }
            let group = Symmetry::keeping(&symmetries, &part.copies);
            for (size, barred) in part.cases(&group, settings)? {
                let mut solver = settings.apply(Solver::new(&problem));
                let is_barred = |id| barred.binary_search(&id).is_ok();
                let options = problem.options().filter(|it| it.choice().0.is_some_and(is_barred));
                solver.forbid(options.map(|it| it.id()));
                add(count(solver), &factor * size)?;
            }
            Ok(())
        };
        let outcome =
            terms::of(&symmetries, &self.copies, settings)?.into_iter().try_for_each(add_term);
        let classes =
            Count::from_big((total.to_biguint().unwrap_or_default() + WHOLE - 1u8) / WHOLE);
        if let Err(TilingError::Stopped { reason, .. }) = outcome {
            return Err(TilingError::Stopped { reason, partial_count: classes });
        }
        outcome?;
        let divides = total == BigInt::from(classes.to_big().into_owned()) * WHOLE;
        if tilings.is_some_and(|tilings| !divides || classes > *tilings) {
            return Err(TilingError::ImpossibleTotal);
        }
        assert!(divides, "Burnside's sum is a whole number of classes");
        Ok(classes)
    }

    /// Splits a count into cases, each with a factor and the placements that it does without.
    ///
    /// A piece that is used once is in equally many tilings at each place of an orbit, so it need
    /// be tried at only one. There is a case for each size of orbit. The solver's own reduction
    /// gains as much on long counts, but it starts late, and not at all without the memo.
    fn cases(
        &self,
        group: &[&Symmetry],
        settings: &Settings,
    ) -> Result<Vec<(usize, Vec<PlacementId>)>, TilingError> {
        let is_candidate =
            |&copies| (copies == Multiplicity::ONCE && group.len() > 1).then(Vec::new);
        // Each placement with the size of its orbit, or with 0 unless it is the first in that.
        let mut kinds: Vec<_> = self.copies.iter().map(is_candidate).collect();
        for (step, id) in self.placements.ids().enumerate() {
            settings.check_at(step)?;
            let kind = self.placements.kind(id);
            let Some(places) = &mut kinds[kind] else { continue };
            let images = group.iter().filter_map(|symmetry| self.image(symmetry, id));
            let orbit: BTreeSet<_> =
                images.filter(|&it| self.placements.kind(it) == kind).collect();
            places.push((id, if orbit.first() == Some(&id) { orbit.len() } else { 0 }));
        }
        let orbits = |places: &Vec<(_, usize)>| places.iter().filter(|it| it.1 > 0).count();
        let Some(places) = kinds.into_iter().flatten().min_by_key(orbits) else {
            return Ok(vec![(1, Vec::new())]);
        };
        let sizes: BTreeSet<_> = places.iter().map(|it| it.1).filter(|&size| size > 0).collect();
        let case = |size| (size, places.iter().filter(|it| it.1 != size).map(|it| it.0).collect());
        Ok(sizes.into_iter().map(case).collect())
    }
}
