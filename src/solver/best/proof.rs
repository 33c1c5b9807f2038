//! Proves what a search for the cheapest solution has found, by a second search that knows it.
//!
//! So the first may use every method and thread, and the proof has no step for an incumbent that
//! was beaten, or for a heuristic's trees.

use super::component::Component;
use super::division::Division;
use super::rounds::Rounds;
use crate::model::OptionId;
use crate::proof::{Combination, Session};
use crate::runtime::meter::Halt;
use crate::runtime::plan::Question;
use crate::runtime::setup::Setup;
use crate::solver::query::Query;
use crate::solver::{Error, Solver};

impl<C> Solver<C> {
    /// Proves that a solution is the cheapest, or that there is none. Returns why not, if it stops.
    pub(super) fn prove_cheapest(
        &mut self,
        mut session: Session,
        cheapest: Option<&[OptionId]>,
    ) -> Result<Option<Halt>, Error> {
        if let Some(solution) = cheapest.filter(|_| !session.has_costs()) {
            return session.solved(solution).map(|()| None);
        }
        let ending = self.proving(&mut session, true, |solver, session| {
            solver.search.settings.checkpoint = None;
            solver.search.run(Question::Best(1), |query| search(query, session, cheapest))
        })?;
        match (ending, cheapest) {
            (Err(halt), _) => Ok(Some(halt)),
            (Ok(()), Some(solution)) => session.optimal(solution).map(|()| None),
            (Ok(()), None) => session.refuted().map(|()| None),
        }
    }
}

fn search(
    query: &mut Query<'_>,
    session: &mut Session,
    cheapest: Option<&[OptionId]>,
) -> Result<(), Halt> {
    let Some(mut division) = Division::resumed(query, 1, None) else { return Ok(()) };
    let Some(solution) = cheapest else { return refute(division, query) };
    division.offer(solution);
    let mut bounds = Combination::default();
    for &(item, shift) in &division.shifts {
        bounds.add(session.log.row(item, shift > 0), shift.unsigned_abs(), 0);
    }
    // The checker is quickest on the last, whose steps rest on no supposition.
    division.components.sort_by_key(|component| component.options.len());
    let (cost, count) = (query.matrix.total_cost(solution), division.components.len());
    if count == 0 {
        session.require_cheaper(cost, std::mem::take(&mut bounds), None);
    }
    for place in 0..count {
        let component = &mut division.components[place];
        let Setup { log: Some(log), matrix, .. } = &component.setup else { continue };
        let mut log =
            session.suppose_cheaper((log, matrix), component.incumbents.cutoff(), &mut bounds);
        if place + 1 == count {
            session.require_cheaper(cost, std::mem::take(&mut bounds), Some(&mut log));
        }
        component.setup.log = Some(log.clone());
        finish(Rounds::for_one(&division, place), &mut division, query)?;
        log.clause([]);
    }
    Ok(())
}

/// Only a component without solutions may write, since the others would prune by their incumbents.
fn refute(mut division: Division, query: &mut Query<'_>) -> Result<(), Halt> {
    let mut place = 0;
    if let Some(mut trial) = Division::resumed(query, 1, None).filter(|it| it.components.len() > 1)
    {
        trial.components.iter_mut().for_each(|component| component.setup.log = None);
        finish(Rounds::new(&trial), &mut trial, query)?;
        place = trial.components.iter().position(Component::is_impossible).unwrap_or(place);
    }
    finish(Rounds::for_one(&division, place), &mut division, query)
}

fn finish(mut rounds: Rounds, division: &mut Division, query: &mut Query<'_>) -> Result<(), Halt> {
    while !rounds.is_finished() {
        rounds.run(division, query)?;
    }
    Ok(())
}
