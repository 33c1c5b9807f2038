//! Why a puzzle has no tiling, as weights on its board.

use crate::ItemId;
use crate::analysis::{self, Argument};
use crate::tiling::error::TilingError;
use crate::tiling::model::puzzle::Puzzle;
use crate::tiling::picture::weights::Weights;
use crate::tiling::settings::Settings;
use std::fmt;
use std::time::Duration;

/// A colouring argument: weights on the cells and pieces that no tiling can add up to.
///
/// It displays as the board with its weights, and the reasoning in words.
#[derive(Clone, Debug)]
pub struct Refutation {
    weights: Weights,
    argument: Argument,
}

impl Puzzle {
    /// A colouring argument that there is no tiling, if one turns up within `timeout`. `None` proves
    /// nothing.
    ///
    /// ```
    /// use excover::tiling::{Puzzle, Rules, Settings, Shape, tetrominoes};
    /// use std::time::Duration;
    ///
    /// let puzzle = Puzzle::new(&Shape::rectangle(4, 5)?, &tetrominoes(), Rules::default())?;
    /// let refutation = puzzle.refutation(Duration::from_secs(60), &Settings::default())?;
    /// assert_eq!(refutation.expect("the T is one of a kind").weights().cells().len(), 20);
    /// # Ok::<(), excover::tiling::TilingError>(())
    /// ```
    pub fn refutation(
        &self,
        timeout: Duration,
        settings: &Settings,
    ) -> Result<Option<Refutation>, TilingError> {
        let problem = self.problem_within(settings)?;
        let Some(argument) = analysis::argument(&problem, timeout) else { return Ok(None) };
        let weights: Vec<(ItemId, i64)> = match &argument {
            Argument::Coloring(coloring) => {
                coloring.weights().iter().map(|&(item, weight)| (item, weight.into())).collect()
            }
            Argument::Counting(shortage) => {
                let needs = shortage.needs().iter().map(|&(item, weight)| (item, weight as i64));
                let limits = shortage.limits().iter().map(|&(item, it)| (item, -(it as i64)));
                needs.chain(limits).collect()
            }
        };
        let named =
            weights.into_iter().filter_map(|(id, weight)| Some((problem.item(id)?, weight)));
        Ok(Some(Refutation { weights: self.weigh_items(named), argument }))
    }
}

impl Refutation {
    /// The weights, which can be drawn.
    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    /// Why the weights rule out a tiling, in a few sentences.
    pub fn reasoning(&self) -> String {
        let mut others: Vec<_> = self
            .weights
            .pieces()
            .map(|(name, it)| format!("each piece {name} weighs {it}"))
            .collect();
        let gaps = self.weights.gaps();
        others.extend((gaps != 0).then(|| format!("each gap weighs {gaps}")));
        let (others, whole) = match others.is_empty() {
            true => (String::new(), "the whole board weighs"),
            false => {
                (format!(" Besides, {}.", others.join(", ")), "the board and all pieces weigh")
            }
        };
        let (rule, total) = match &self.argument {
            Argument::Coloring(coloring) => (
                format!("a multiple of {}", coloring.modulus()),
                format!("{} more than a multiple", coloring.remainder()),
            ),
            Argument::Counting(shortage) => {
                let excess: u128 = shortage.exceptions().iter().map(|it| u128::from(it.1)).sum();
                let rule = match shortage.exceptions().len() {
                    0 => "at most 0".into(),
                    few => {
                        format!("at most 0, but for {few} placements that weigh {excess} in all")
                    }
                };
                (rule, format!("at least {}", shortage.needed() - shortage.available() + excess))
            }
        };
        format!(
            "Give the cells the weights shown.{others}\n\
             Wherever a piece lies, it and its cells weigh {rule}.\nBut {whole} {total}."
        )
    }
}

impl fmt::Display for Refutation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}\n{}", self.weights, self.reasoning())
    }
}
