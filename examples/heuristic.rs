//! Writes a heuristic, and compares it with the built-in ones on Langford pairs: place two copies
//! of each number `k` in a row, with `k` other numbers between them.

use excover::compare::Comparison;
use excover::heuristic::{Candidate, Consult, Heuristic, Named};
use excover::{Builder, Problem};

const NUMBERS: usize = 11;

#[derive(Debug, PartialEq, Eq, Hash)]
enum Item {
    Number(usize),
    Place(usize),
}

/// Among the items with the fewest options, takes the largest number: it is the hardest to fit.
#[derive(Clone)]
struct LargestNumber(Problem<Item, ()>);

impl Heuristic for LargestNumber {
    fn score(&mut self, candidate: &Candidate) -> u64 {
        match self.0.item(candidate.item()) {
            Some(Item::Number(k)) => (NUMBERS - k) as u64,
            _ => u64::MAX,
        }
    }

    fn consult(&self) -> Consult {
        Consult::OnTies
    }
}

fn main() -> Result<(), excover::Error> {
    use Item::*;
    let mut builder = Builder::new();
    builder.primary((1..=NUMBERS).map(Number).chain((0..2 * NUMBERS).map(Place)));
    for k in 1..=NUMBERS {
        for place in 0..2 * NUMBERS - k - 1 {
            builder.option((), [Number(k), Place(place), Place(place + k + 1)]);
        }
    }
    let problem = builder.build()?;
    let ours = Named::new("largest-number", LargestNumber(problem.clone()));
    println!("{}", Comparison::new(&problem).also(ours).run()?);
    Ok(())
}
