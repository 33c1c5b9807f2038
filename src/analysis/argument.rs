//! Looks for a short proof that there is no solution.

use crate::methods::arguments::{Argument, Attempt, Colorings, Prover, Shortages};
use crate::model::Matrix;
use crate::runtime::budget::{Budget, Deadline};
use crate::tuning::schedule::TURN;
use crate::{CancelToken, Problem};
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
    (!deadline.has_passed()).then_some(())?;
    let mut provers: Vec<(Box<dyn Prover>, _)> = vec![
        (Box::new(Shortages::new(matrix)), 16 * TURN),
        (Box::new(Colorings::new(matrix)), 8 * TURN),
    ];
    while !provers.is_empty() && !deadline.has_passed() {
        let (mut prover, work) = provers.remove(0);
        match prover.advance(&mut Budget::new(work)) {
            Attempt::Proven(argument) => return Some(argument),
            Attempt::Unfinished => provers.push((prover, work)),
            Attempt::Failed => {}
        }
    }
    None
}
