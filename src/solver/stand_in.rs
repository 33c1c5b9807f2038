//! Queries that are answered by a plain one on another matrix, which stands in for the problem's.

use super::Solver;
use super::error::Error;
use crate::model::{ItemId, Matrix, Solution};
use rand::SeedableRng;
use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

impl<C> Solver<C> {
    /// Runs a query on another matrix. It may change the settings and the givens meanwhile.
    pub(super) fn on_matrix<T>(&mut self, matrix: Matrix, run: impl FnOnce(&mut Self) -> T) -> T {
        let (settings, givens) = (self.search.settings.clone(), self.search.givens.clone());
        let own = std::mem::replace(&mut self.search.matrix, matrix.into());
        let kept = std::mem::take(&mut self.search.kept);
        let result = run(self);
        self.search.kept = kept;
        (self.search.matrix, self.search.settings, self.search.givens) = (own, settings, givens);
        result
    }

    /// A solution that depends on the [`seed`](Self::seed), if there is one.
    ///
    /// It is the [`first`](Self::first) with the options in a random order, and takes about as long.
    /// So it is within reach where a count is not, but unlike those of [`sample`](Self::sample),
    /// some solutions are likelier than others.
    ///
    /// ```
    /// let mut builder = excover::Builder::new();
    /// builder.primary(0..100);
    /// (0..600).for_each(|face| _ = builder.option(face % 6, [face / 6]));
    /// let solver = excover::Solver::new(&builder.build()?);
    /// let roll = |seed| solver.clone().seed(seed).random_solution();
    /// assert_eq!(roll(1)?, roll(1)?);
    /// assert_ne!(roll(1)?, roll(2)?);
    /// # Ok::<(), excover::Error>(())
    /// ```
    pub fn random_solution(&mut self) -> Result<Option<Solution<C>>, Error> {
        self.search.check_options(&[])?;
        let matrix = &self.search.matrix;
        let items: Vec<_> = (0..matrix.item_count()).map(ItemId::new).collect();
        let mut originals: Vec<_> = matrix.options().collect();
        let mut numbers = originals.clone();
        originals.shuffle(&mut ChaCha8Rng::seed_from_u64(self.search.settings.seed));
        matrix.options().zip(&originals).for_each(|(number, it)| numbers[it.index()] = number);
        let found = self.on_matrix(matrix.permuted(&items, &originals), |solver| {
            let givens = &mut solver.search.givens;
            for option in givens.assumed.iter_mut().chain(&mut givens.forbidden) {
                *option = numbers[option.index()];
            }
            solver.search.settings.renumber_pruner(&originals);
            solver.find_first()
        })?;
        Ok(found.map(|found| {
            let options: Vec<_> = found.options().iter().map(|it| originals[it.index()]).collect();
            Solution::new(&self.source, &options)
        }))
    }
}
