//! Queries that write a proof, and the formula that it refers to.

use super::{Error, Solver, Strategy};
use crate::format::export::{self, Columns};
use crate::format::{Document, WriteError};
use crate::model::Solution;
use crate::proof::{Proof, Session};
use crate::runtime::plan::{Plan, Question};
use std::io::Write;

/// Proofs.
impl<C> Solver<C> {
    /// Has [`first`](Self::first) prove that there is no solution, and [`best`](Self::best) that
    /// there is no cheaper one. The program VeriPB checks the proof against the
    /// [formula](Self::write_formula). If `first` finds a solution, the proof states just that.
    ///
    /// A query that is stopped leaves no proof. Other queries are refused, and so are a pruner and a
    /// [gap](Self::gap). The search that writes the proof runs on one thread.
    ///
    /// ```
    /// let mut builder = excover::Builder::new();
    /// builder.primary(['a', 'b', 'c']);
    /// for pair in [['a', 'b'], ['b', 'c'], ['a', 'c']] {
    ///     builder.option((), pair);
    /// }
    /// let proof = excover::Proof::in_memory();
    /// let mut solver = excover::Solver::new(&builder.build()?).proof(proof.clone());
    /// assert!(solver.first()?.is_none());
    /// assert!(String::from_utf8(proof.take().unwrap())?.contains("conclusion UNSAT"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    #[must_use]
    pub fn proof(mut self, proof: impl Into<Proof>) -> Self {
        self.search.settings.proof = Some(proof.into());
        self
    }

    /// Writes the problem in the OPB format, with a last constraint for each assumed option, and then
    /// for each forbidden one. `x(k+1)` is option `k`.
    pub fn write_formula(&self, output: impl Write) -> Result<(), WriteError> {
        let refuse = |cause: String| Err(WriteError::Lossy(cause));
        match self.search.check_options(&[]) {
            Err(error) => refuse(error.to_string()),
            _ if self.search.settings.pruner.is_some() => refuse("OPB cannot hold a pruner".into()),
            Ok(()) => export::opb(&self.columns(), output),
        }
    }

    fn columns(&self) -> Columns<'_> {
        let mut columns = Columns::of(&self.search.matrix, 0);
        if let Some((options, count)) = &self.search.settings.positions {
            (columns.numbers, columns.count) = (Some(&options.choices[..]), *count);
        }
        Columns { givens: Some(&self.search.givens), ..columns }
    }

    /// Checks the settings and opens the proof, if one is wanted.
    pub(super) fn begin_proof(&self, question: Question) -> Result<Option<Session>, Error> {
        let Some(proof) = &self.search.settings.proof else { return Ok(None) };
        self.search.check_options(&[])?;
        let session = Session::begin(proof, &self.search.matrix, &self.columns())?;
        let mut settings = self.search.settings.clone();
        settings.write_to(&session.log);
        Plan::new(question, &settings, &self.search.matrix)?;
        Ok(Some(session))
    }

    /// Runs a search whose methods write to the proof. If it `follows` another search, it shares
    /// that one's limits and statistics.
    pub(super) fn proving<T>(
        &mut self,
        session: &mut Session,
        follows: bool,
        run: impl FnOnce(&mut Self, &mut Session) -> T,
    ) -> T {
        let earlier = follows.then(|| self.stats().clone());
        let result = self.on_matrix(self.search.matrix.for_proof(), |solver| {
            let settings = &mut solver.search.settings;
            settings.write_to(&session.log);
            earlier
                .iter()
                .for_each(|it| settings.limits = settings.limits.after(it.elapsed, it.nodes));
            run(solver, session)
        });
        if let (Some(walk), Some(earlier)) = (&mut self.search.walk, earlier) {
            walk.stats.nodes += earlier.nodes;
            walk.stats.dead_ends += earlier.dead_ends;
            walk.stats.elapsed += earlier.elapsed;
        }
        result
    }

    /// Where several methods could answer, a search without the proof first shows which one does.
    /// The others then add no steps, and nothing is written on the way to a solution.
    pub(super) fn first_with(
        &mut self,
        mut session: Session,
    ) -> Result<Option<Solution<C>>, Error> {
        use Strategy::{Auto, Coloring, Counting, DepthFirst, Learning};
        let proof = self.search.settings.proof.take();
        let plan = Plan::new(Question::Few, &self.search.settings, &self.search.matrix);
        let is_auto = plan.is_ok_and(|plan| plan.strategy == Auto);
        let mut first = if is_auto { self.find_first() } else { Ok(None) };
        self.search.settings.proof = proof;
        if let Ok(None) = first {
            let winner = self.stats().strategy();
            let winner =
                [DepthFirst, Learning, Counting, Coloring].contains(&winner).then_some(winner);
            let own = self.search.settings.strategy;
            let mut prove = |strategy| {
                self.proving(&mut session, is_auto, |solver, _| {
                    solver.search.settings.strategy = strategy;
                    solver.find_first()
                })
            };
            first = match winner.filter(|_| is_auto).map(&mut prove) {
                // An argument may have held only for one component, or with stronger reasoning on weights.
                None | Some(Err(Error::Undecided { .. })) => prove(own),
                Some(first) => first,
            };
        }
        match first? {
            Some(solution) => session.solved(solution.options()).map(|()| Some(solution)),
            None => session.refuted().map(|()| None),
        }
    }
}

impl Document {
    /// A solver whose proofs and formulas number the options by their [positions](Self::position),
    /// as [`write`](Self::write) does.
    pub fn solver(&self) -> Solver<usize> {
        let (mut solver, options) = (Solver::new(self.problem()), self.problem().shared_options());
        solver.search.settings.positions =
            Some((options.clone(), options.choices.len() + self.skipped()));
        solver
    }
}
