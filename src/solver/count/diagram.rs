//! All solutions as a diagram, by a memoised search or by elimination.

use crate::diagram::{Diagram, DiagramError, NODE_BYTES, NONE, NodeId, Nodes};
use crate::methods::depth_first::counter::Cache;
use crate::methods::depth_first::recorder::Recorder;
use crate::methods::elimination::{Elimination, Purpose};
use crate::runtime::frontier::Frontier;
use crate::runtime::goal::{Goal, Pause};
use crate::runtime::meter::Halt;
use crate::runtime::method::Shared;
use crate::runtime::plan::Question;
use crate::runtime::portfolio::Portfolio;
use crate::runtime::scheduler::{Entrant, Role};
use crate::runtime::task::Task;
use crate::solver::Solver;
use crate::solver::error::Error;
use crate::solver::query::Query;
use crate::solver::strategy::Strategy;

/// Diagrams.
impl<C> Solver<C> {
    /// All solutions as a ZDD. See [`diagram`](crate::diagram).
    ///
    /// It is the record of a count without symmetry: by elimination, or with the memo at every node.
    /// The count and the diagram each get half of the [`memory`](Self::memory).
    pub fn diagram(&mut self) -> Result<Diagram<C>, Error> {
        self.build_diagram(false)
    }

    /// Like [`diagram`](Self::diagram), but options ascend along every path, as most programs for
    /// ZDDs expect. Such a diagram can be much larger, unless related options are near each other.
    pub fn ordered_diagram(&mut self) -> Result<Diagram<C>, Error> {
        self.build_diagram(true)
    }

    fn build_diagram(&mut self, ordered: bool) -> Result<Diagram<C>, Error> {
        let diagram = self.search.run_whole(Question::Diagram, |query| {
            let Some((nodes, root)) = query.record()? else { return Ok(None) };
            let diagram = Diagram::of_pruned(&self.source, nodes, root);
            if !ordered {
                return Ok(Some(diagram));
            }
            let mut limits = Ok(());
            let sorted = diagram.sorted(query.settings.memory, || {
                limits = query.meter.poll_again();
                limits.is_ok()
            });
            limits.map(|()| sorted)
        })?;
        Ok(diagram.ok_or(DiagramError::TooLarge)?)
    }
}

impl Query<'_> {
    /// The nodes and their root, unless they take too much memory.
    fn record(&mut self) -> Result<Option<(Nodes, NodeId)>, Halt> {
        let setup = self.setup().with_memory(self.plan.memory / 2);
        let most = (setup.plan.memory / NODE_BYTES).min(1 << 31);
        let cache = Cache::new(self.matrix, &setup.plan);
        let (price, portfolio) = (Elimination::price(&setup), Portfolio::new(self));
        let elimination =
            Shared::new(Elimination::new(setup, Purpose::Diagram, Frontier::root()).beside(&cache));
        if self.plan.runs(Strategy::Elimination) {
            let own = elimination.clone();
            let entrant = Entrant::new(Strategy::Elimination, move || Box::new(own) as _);
            portfolio.enter(Role::Elimination, price, vec![entrant]);
        }
        let mut counter = cache.counter_for(Recorder::new(most)).with_portfolio(&portfolio);
        self.walk.start(self.givens, Task::ROOT);
        while !counter.tally().is_full() {
            match counter.pursue(self.walk, &mut self.meter) {
                Ok(Pause::Due) => self.meter.poll(self.walk.stats.nodes)?,
                Ok(Pause::Finished) if !counter.tally().is_full() => {
                    let (nodes, root) = Recorder::finish(&counter);
                    drop((counter, cache));
                    return Ok(Some(nodes.pruned(root)));
                }
                Ok(Pause::Finished) | Err(Halt::Superseded) => break,
                Err(halt) => return Err(halt),
            }
        }
        // The search is overtaken or has no room, and elimination may need less.
        drop(counter);
        elimination.with(|elimination| {
            let most_work = 10.0 * self.walk.work() as f64;
            if !self.plan.runs(Strategy::Elimination)
                || !elimination.finish(&mut self.meter, &mut self.walk.stats.nodes, most_work)?
            {
                return Ok(None);
            }
            let record = elimination.record.as_ref();
            record
                .map_or(Ok(Some((Nodes::default(), NONE))), |it| it.diagram(most, &mut self.meter))
        })
    }
}
