//! A piece of a search, as a path from the root.
//!
//! A path only says which options are in and which are out. It therefore means the same on every
//! engine and under every heuristic, which is what lets threads, checkpoints and parts share it.

use crate::model::{Count, ItemId, Matrix, OptionId};
use serde::{Deserialize, Serialize};

/// The options that the user has fixed. Every task starts from these.
#[derive(Clone, Debug, Default)]
pub(crate) struct Givens {
    pub assumed: Vec<OptionId>,
    pub forbidden: Vec<OptionId>,
    /// If there is a scope, the open items outside it are dropped after the forced moves. It holds
    /// whole components, and ascends.
    pub scope: Option<Vec<ItemId>>,
}

impl Givens {
    /// For each option, whether it is assumed and whether it is forbidden.
    pub fn states(&self, matrix: &Matrix) -> Vec<[bool; 2]> {
        let mut states = vec![[false; 2]; matrix.option_count()];
        for (side, options) in [&self.assumed, &self.forbidden].into_iter().enumerate() {
            let known = options.iter().filter(|option| option.index() < matrix.option_count());
            known.for_each(|option| states[option.index()][side] = true);
        }
        states
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Step {
    Take(OptionId),
    Skip(OptionId),
    /// Take the option, and afterwards come back and skip it. The number is the share of the tree
    /// that skipping leads to.
    Try(OptionId, f64),
}

impl Step {
    pub fn option(self) -> OptionId {
        let (Self::Take(option) | Self::Skip(option) | Self::Try(option, _)) = self;
        option
    }

    /// The step without its promise to come back.
    pub fn settled(self) -> Self {
        match self {
            Self::Try(option, _) => Self::Take(option),
            step => step,
        }
    }
}

/// The subtree at the end of a path, and one more subtree for each [`Step::Try`] on it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Task {
    pub steps: Vec<Step>,
    /// The share of the whole tree at the end of the path, if all branches were equally large.
    pub share: f64,
    /// Each of its solutions counts so many times, because symmetry has spared other tasks.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub weight: Count,
}

fn one() -> Count {
    Count::ONE
}

fn is_one(weight: &Count) -> bool {
    *weight == 1
}

impl Task {
    pub const ROOT: Self = Self { steps: Vec::new(), share: 1.0, weight: Count::ONE };

    /// The task further down the path, standing for `times` as many.
    pub fn then(&self, steps: impl IntoIterator<Item = Step>, times: u64) -> Self {
        let steps = self.steps.iter().copied().chain(steps).collect();
        Self { steps, share: self.share, weight: Count::from(times) * &self.weight }
    }

    pub fn is_weighted(&self) -> bool {
        self.weight != 1
    }

    pub fn total_share(&self) -> f64 {
        let rest = |step: &Step| if let Step::Try(_, share) = *step { share } else { 0.0 };
        self.share + self.steps.iter().map(rest).sum::<f64>()
    }

    /// Takes a single subtree, which has no `Try`, from a list of tasks.
    pub fn pop_subtree(tasks: &mut Vec<Self>) -> Option<Self> {
        let mut task = tasks.pop()?;
        let last_try = task.steps.iter().enumerate().rev().find_map(|(place, step)| match *step {
            Step::Try(option, share) => Some((place, option, share)),
            _ => None,
        });
        if let Some((place, option, share)) = last_try {
            tasks.push(Self {
                steps: [&task.steps[..place], &[Step::Skip(option)]].concat(),
                share,
                weight: task.weight.clone(),
            });
            task.steps.iter_mut().for_each(|step| *step = step.settled());
        }
        Some(task)
    }

    pub fn fits(&self, option_count: usize) -> bool {
        self.steps.iter().all(|step| step.option().index() < option_count)
    }
}
