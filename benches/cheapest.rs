//! Proves the least cost of problems with random costs on one thread, by default and with each of the
//! two methods alone. `cargo bench --bench cheapest -- NAME` selects by part of a name.

mod instances;

use excover::heuristic::Mrv;
use excover::{Best, Error, Solver, Strategy};
use instances::*;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::time::Duration;

const LIMIT: Duration = Duration::from_secs(10);

const CASES: [Case; 6] = [
    ("queens-24", || built_in("queens-24")),
    ("langford-24", || built_in("langford-24")),
    ("latin-9", || latin_squares(9)),
    ("roster-18", || monthly_roster(18, 4, 1)),
    ("dominoes-40x40", || copies("##", 40, 40)),
    ("pentomino-5x12", || pentomino_box([1, 5, 12])),
];

fn main() -> Result<(), Error> {
    println!("one run each        cost         default  branch and cut     depth-first");
    for (name, problem) in selected(&CASES) {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let auto = Solver::new(&with_costs(&problem, || rng.random_range(0..1000))).timeout(LIMIT);
        let alone = [auto.clone().strategy(Strategy::BranchAndCut), auto.clone().heuristic(Mrv)];
        let (mut costs, mut times) = (Vec::new(), String::new());
        for mut solver in [auto].into_iter().chain(alone) {
            match solver.best(1)? {
                Best::Unproven { .. } => times += &format!("{:>16}", "cut off"),
                best => {
                    costs.extend(best.solutions().iter().map(|it| it.cost().to_string()));
                    times += &format!("{:14.3} s", solver.stats().elapsed().as_secs_f64());
                }
            }
        }
        costs.dedup();
        assert!(costs.len() <= 1, "{name}: {costs:?}");
        println!("{name:16}{:>8}{times}", costs.concat());
    }
    Ok(())
}
