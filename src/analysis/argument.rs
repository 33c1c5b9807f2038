//! Looks for a short proof that there is no solution.

use crate::methods::arguments::{Argument, Colorings, Shortages};
use crate::model::Matrix;
use crate::runtime::budget::Deadline;
use crate::runtime::method::{Finding, Method, Turn};
use crate::runtime::scheduler::{Entrant, Role, Scheduler};
use crate::tuning::schedule::{TURN, weight};
use crate::{CancelToken, Problem, Strategy};
use std::sync::Arc;
use std::time::Duration;

/// A counting or colouring argument that a problem has no solution, if one turns up in time.
///
/// `None` proves nothing: many problems without a solution have no such argument.
///
/// ```
/// use excover::analysis::{Argument, argument};
///
/// // Pairs cannot make up five.
/// let mut builder = excover::Builder::new();
/// builder.primary(0..5);
/// (0..5).for_each(|a| _ = builder.option((), [a, (a + 1) % 5]));
/// let found = argument(&builder.build()?, std::time::Duration::from_secs(60));
/// assert!(matches!(found, Some(Argument::Coloring(it)) if it.modulus() == 2));
/// # Ok::<(), excover::BuildError>(())
/// ```
pub fn argument<I, C>(problem: &Problem<I, C>, timeout: Duration) -> Option<Argument> {
    find(problem.matrix(), &Deadline::after(timeout, &CancelToken::new()))
}

/// Counting goes first, since its arguments are the easier to follow.
pub(super) fn find(matrix: &Arc<Matrix>, deadline: &Deadline) -> Option<Argument> {
    let (first, second) = (matrix.clone(), matrix.clone());
    let counting = Entrant::new(Strategy::Counting, move || Box::new(Shortages::new(&first)) as _);
    let coloring = Entrant::new(Strategy::Coloring, move || Box::new(Colorings::new(&second)) as _);
    let entrants = vec![counting.weighing(weight::COUNTING), coloring.weighing(weight::ARGUMENT)];
    let mut both: Scheduler = Scheduler::of(Role::Finders, entrants);
    while !deadline.has_passed() {
        match both.run(&mut Turn::new(16 * TURN)) {
            Finding::Refuted(argument) => return Some(argument),
            Finding::Nothing => {}
            _ => break,
        }
    }
    None
}
