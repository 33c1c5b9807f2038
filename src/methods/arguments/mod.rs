//! Arguments that there is no solution, which need no search and which a person can check.

mod argument;
mod coloring;
mod shortage;

pub use argument::{Argument, Coloring, Shortage};

pub(crate) use coloring::Colorings;
pub(crate) use shortage::Shortages;

use crate::presolve::with_cliques;
use crate::runtime::method::{Finding, Method, Turn};
use crate::runtime::setup::Setup;

/// A search for an argument, which writes what it finds to the proof if there is one.
pub(crate) struct Arguing<M>(M, Setup);

impl Arguing<Colorings> {
    pub fn by_coloring(setup: Setup) -> Self {
        Self(Colorings::new(&setup.matrix), setup)
    }
}

impl Arguing<Shortages> {
    /// It counts cliques as well as items.
    pub fn by_counting(mut setup: Setup) -> Self {
        let mut work = 0;
        setup.matrix = with_cliques(&setup.matrix, &mut work).map_or(setup.matrix, Into::into);
        let mut shortages = Shortages::new(&setup.matrix);
        // Its first turn pays for the cliques too.
        shortages.simplex.work += work;
        Self(shortages, setup)
    }
}

impl<M: Method> Method for Arguing<M> {
    fn run(&mut self, turn: &mut Turn) -> Finding {
        let finding = self.0.run(turn);
        if let (Finding::Refuted(argument), Some(log)) = (&finding, &self.1.log) {
            argument.write(&self.1.matrix, log);
        }
        finding
    }
}
