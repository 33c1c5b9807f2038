//! Says which methods and reductions are sound for a query, and refuses settings that contradict
//! each other. Nothing else decides that.

use crate::engine::Engine;
use crate::model::Matrix;
use crate::solver::config::{Config, Memo, Symmetry};
use crate::solver::error::Error;
use crate::solver::strategy::Strategy;
use crate::symmetry::GroupError;

/// What a query asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Question {
    /// A few solutions, which any method may find first.
    Few,
    /// Perhaps all, for which the depth-first search is best unless it is stuck.
    All,
    Count,
    /// The counts by option, by cost or by size.
    Counts,
    Sample,
    Diagram,
    Estimate,
    Split,
    Trace,
    /// So many of the cheapest solutions.
    Best(usize),
    Group,
    /// Solutions up to symmetry.
    Classes,
}

impl Question {
    fn name(self) -> &'static str {
        match self {
            Self::Few | Self::All => "find solutions",
            Self::Count | Self::Counts => "count",
            Self::Sample => "sample",
            Self::Diagram => "make a diagram",
            Self::Estimate => "estimate",
            Self::Split => "split a count",
            Self::Trace => "trace a search",
            Self::Best(1) => "find the cheapest solution",
            Self::Best(_) => "find several cheapest solutions",
            Self::Group | Self::Classes => "work with a problem's symmetries",
        }
    }

    /// Whether a method can answer it alone.
    fn is_answered_by(self, method: Strategy) -> bool {
        use Question::{All, Best, Count, Counts, Diagram, Few, Sample, Split};
        match method {
            Strategy::DepthFirst => true,
            Strategy::BranchAndCut => matches!(self, Best(_)),
            Strategy::Elimination => {
                matches!(self, Best(1) | Count | Counts | Sample | Diagram | Split)
            }
            _ => matches!(self, Few | All | Best(_)) && Strategy::METHODS.contains(&method),
        }
    }

    /// Whether a method is of use beside those.
    fn is_helped_by(self, method: Strategy) -> bool {
        match self {
            Self::Count | Self::Counts | Self::Sample => Strategy::METHODS.contains(&method),
            Self::Estimate => method == Strategy::Elimination,
            _ => false,
        }
    }
}

fn bit(method: Strategy) -> u16 {
    1 << method as u16
}

/// What a query may use.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Plan {
    pub question: Question,
    /// `Auto`, or the one method that runs.
    pub strategy: Strategy,
    /// A [`bit`] for each method that [runs](Self::runs).
    pub methods: u16,
    pub memo: Memo,
    /// Whether a search may skip what is an image of something else.
    pub symmetry: Symmetry,
    /// Whether the problem may be cut into components, whose items get new numbers.
    pub divides: bool,
    /// Whether the search may depart from its heuristic's order, in the endgame and by looking ahead.
    pub reorders: bool,
    /// Whether other heuristics count on trial.
    pub tries_heuristics: bool,
    /// Whether a solution is more than its items say. One branch cannot then stand for another.
    pub is_pruned: bool,
    pub threads: usize,
    pub seed: u64,
    pub memory: usize,
}

/// What keeps a method out, if anything does.
fn obstacle(
    method: Strategy,
    question: Question,
    config: &Config,
    matrix: &Matrix,
) -> Option<&'static str> {
    use Strategy::{Coloring, Counting, DepthFirst, Elimination, Learning, LocalSearch, Restarts};
    match method {
        DepthFirst => None,
        Strategy::Symmetry | Elimination if config.log.is_some() => Some("a proof"),
        _ if config.heuristic.is_some() => Some("a named heuristic"),
        _ if config.engine != Engine::Auto => Some("a named engine"),
        _ if config.pruner.is_some() && matches!(question, Question::Best(_)) => Some("a pruner"),
        Restarts | Learning | Counting | Coloring => None,
        _ if config.pruner.is_some() => Some("a pruner"),
        LocalSearch => matrix.has_weights().then_some("weights"),
        _ if matrix.has_helpers() && config.log.is_none() => Some("helper options"),
        Elimination if config.memo == Memo::Off => {
            Some("the memo off, which asks for the whole tree")
        }
        _ => None,
    }
}

fn refuse<T>(cause: String) -> Result<T, Error> {
    Err(Error::Settings { cause })
}

impl Plan {
    pub fn new(question: Question, config: &Config, matrix: &Matrix) -> Result<Self, Error> {
        let is_pruned = config.pruner.is_some();
        if config.checkpoint.is_some() && !matches!(question, Question::Count | Question::Best(_)) {
            return Err(Error::CannotResume);
        }
        let proves = config.log.is_some();
        let against_proof = match () {
            _ if config.proof.is_some() => {
                Some("this query; only those for the first and the cheapest solutions write one")
            }
            _ if !proves => None,
            _ if is_pruned => Some("a pruner, whose rule the formula does not hold"),
            _ if config.symmetry == Symmetry::On => Some("symmetry on"),
            _ if question == Question::Best(0) => Some("a query for no solutions"),
            _ => (config.gap > 0.0 && question != Question::Few).then_some("a gap"),
        };
        if let Some(what) = against_proof {
            return refuse(format!("a proof cannot be used with {what}"));
        }
        if question == Question::Classes && is_pruned {
            return Err(GroupError::Pruned.into());
        }
        if question == Question::Classes && matrix.has_helpers() {
            return refuse("solutions up to symmetry cannot be found with helper options".into());
        }
        let is_useful = |method| question.is_answered_by(method) || question.is_helped_by(method);
        let is_sound = |method| obstacle(method, question, config, matrix).is_none();
        let methods = match config.strategy {
            Strategy::Auto => Strategy::NAMED
                .iter()
                .copied()
                .filter(|&it| is_useful(it) && is_sound(it))
                .map(bit)
                .sum(),
            named if !question.is_answered_by(named) => {
                return refuse(format!("the {named} strategy cannot {}", question.name()));
            }
            named => match obstacle(named, question, config, matrix) {
                Some(what) => {
                    return refuse(format!("the {named} strategy cannot be used with {what}"));
                }
                None => bit(named),
            },
        };
        let only_walks = methods == bit(Strategy::DepthFirst);
        let strategy = if only_walks { Strategy::DepthFirst } else { config.strategy };
        let unsound = |what: &str| {
            refuse(format!(
                "{what} cannot be on with a pruner, whose rule may tell apart what looks alike"
            ))
        };
        let memo = match config.memo {
            Memo::On if is_pruned => return unsound("the memo"),
            _ if is_pruned => Memo::Off,
            Memo::Auto if question == Question::Diagram => Memo::On,
            chosen => chosen,
        };
        let symmetry = match config.symmetry {
            Symmetry::On if is_pruned => return unsound("symmetry"),
            Symmetry::On if matrix.has_helpers() => {
                return refuse("symmetry cannot be on with helper options".into());
            }
            _ if question == Question::Sample || matrix.has_helpers() || proves => Symmetry::Off,
            Symmetry::Auto
                if matches!(question, Question::Best(_)) && strategy != Strategy::Auto =>
            {
                Symmetry::Off
            }
            Symmetry::Auto if strategy == Strategy::Elimination => Symmetry::Off,
            Symmetry::Auto if memo == Memo::Off => Symmetry::Off,
            chosen => chosen,
        };
        Ok(Self {
            question,
            strategy,
            methods,
            memo,
            symmetry,
            divides: match question {
                Question::Best(_) => strategy != Strategy::DepthFirst,
                _ => memo != Memo::Off,
            },
            // Whoever names a heuristic gets exactly that search.
            reorders: config.heuristic.is_none() && !proves,
            tries_heuristics: strategy == Strategy::Auto && !is_pruned,
            is_pruned,
            // A seed must give the same samples however the threads would have met, and a proof
            // is one sequence of steps.
            threads: if question == Question::Sample || proves { 1 } else { config.threads },
            seed: config.seed,
            memory: config.memory,
        })
    }

    pub fn runs(&self, method: Strategy) -> bool {
        self.methods & bit(method) != 0
    }

    /// The methods other than the depth-first search that look for any solution, or show that there
    /// is none.
    pub fn finders(&self) -> impl Iterator<Item = Strategy> {
        let is_wanted = |&method: &Strategy| method != Strategy::DepthFirst && self.runs(method);
        Strategy::METHODS.iter().copied().filter(is_wanted)
    }

    pub fn uses_symmetry(&self) -> bool {
        self.symmetry != Symmetry::Off
    }

    /// Checks that work which another run has begun can be carried on. That run had a pruner or not,
    /// if that is known, and may have `reduced` the work by symmetry or by components.
    pub fn admit_stored(&self, was_pruned: Option<bool>, reduced: bool) -> Result<(), Error> {
        match (was_pruned, self.is_pruned) {
            (Some(true), false) => {
                refuse("this work was begun with a pruner, and needs the same one to go on".into())
            }
            (_, true) if reduced || was_pruned == Some(false) => {
                refuse("this work was begun without a pruner, and cannot go on with one".into())
            }
            _ => Ok(()),
        }
    }
}
