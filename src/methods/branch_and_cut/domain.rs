//! Which options are chosen and which are still free at a node, with an engine to make forced moves.

use super::node::{Decision, Node, Question};
use crate::engine::{Backend, ForcedMoves, Status};
use crate::lp::Subproblem;
use crate::model::{Entry, Matrix, OptionId};
use crate::work::Work;
use std::sync::Arc;

pub(super) struct Domain {
    pub matrix: Arc<Matrix>,
    /// Its latest save is the root.
    engine: Box<dyn Backend>,
    root_chosen: usize,
    pub chosen: Vec<OptionId>,
    /// As of the latest [`Self::settle`].
    pub free: Vec<OptionId>,
    scratch: Vec<OptionId>,
    root_free: Vec<OptionId>,
    scanned: Work,
}

impl Domain {
    /// Every item of the matrix must have room for an option.
    pub fn new(matrix: &Arc<Matrix>, mut engine: Box<dyn Backend>) -> Self {
        engine.reset();
        engine.save();
        let (chosen, free, scratch) = Default::default();
        let root_free = matrix.options().collect();
        Self {
            matrix: matrix.clone(),
            engine,
            root_chosen: 0,
            chosen,
            free,
            scratch,
            root_free,
            scanned: 0,
        }
    }

    pub fn part(&self) -> Subproblem<'_> {
        Subproblem { chosen: &self.chosen, free: &self.free }
    }

    pub fn is_free(&self, option: OptionId) -> bool {
        self.engine.is_live(option)
    }

    pub fn work(&self) -> Work {
        self.engine.work() + self.scanned
    }

    pub fn go_to_root(&mut self) {
        self.engine.restore();
        self.engine.save();
        self.chosen.truncate(self.root_chosen);
    }

    /// Makes the current state, which must be settled, the root.
    pub fn keep_as_root(&mut self) {
        self.engine.save();
        self.root_chosen = self.chosen.len();
        self.root_free.clone_from(&self.free);
    }

    /// Goes to a node, and tells whether its decisions agree with one another and with the root.
    pub fn go_to(&mut self, node: &Node) -> bool {
        self.go_to_root();
        let mut from_root = self.chosen.clone();
        from_root.sort_unstable();
        let mut later = node.start.chosen.iter().filter(|it| from_root.binary_search(it).is_err());
        if !later.all(|&option| self.fix(option, true)) {
            return false;
        }
        self.scanned += 1000 + 6 * self.root_free.len() as Work;
        for &option in &self.root_free {
            if !node.start.free[option.index()] && self.engine.is_live(option) {
                self.engine.exclude(option);
            }
        }
        node.path[node.applied..].iter().all(|&decision| self.decide(decision))
    }

    /// Takes an option or rules it out, and tells whether that was still possible.
    pub fn fix(&mut self, option: OptionId, taken: bool) -> bool {
        if !self.engine.is_live(option) {
            return self.chosen.contains(&option) == taken;
        }
        if taken {
            self.engine.take(option);
            self.chosen.push(option);
        } else {
            self.engine.exclude(option);
        }
        true
    }

    fn decide(&mut self, (question, answer): Decision) -> bool {
        match question {
            Question::Option(option) => self.fix(option, answer),
            Question::Pair(item, entry) => {
                let holds = |option, entry| self.matrix.row(option).contains(&entry);
                let plain = Entry(item.index() as u32);
                if let Some(&option) = self.chosen.iter().find(|&&option| holds(option, plain)) {
                    return holds(option, entry) == answer;
                }
                self.scratch.clear();
                self.engine.options_of(item, &mut self.scratch);
                for &option in self.scratch.iter().filter(|&&it| holds(it, entry) != answer) {
                    self.engine.exclude(option);
                }
                true
            }
        }
    }

    /// Makes the forced moves. At an open node, it lists the free options.
    pub fn settle(&mut self) -> Status {
        let status = self.engine.settle(ForcedMoves::Make, &mut self.chosen);
        self.free.clear();
        if let Status::Open(_) = status {
            self.engine.live_options(&mut self.free);
        }
        status
    }

    /// What a decision and its forced moves would do to `options`: take them (`true`) or rule them
    /// out. It is `None` at a dead end. The state stays as it was.
    pub fn preview(
        &mut self,
        decision: Decision,
        (chosen, options): (usize, &[OptionId]),
    ) -> Option<Vec<(OptionId, bool)>> {
        let before = self.chosen.len();
        self.scanned += 5 * options.len() as Work;
        self.engine.save();
        let alive = self.decide(decision)
            && !matches!(
                self.engine.settle(ForcedMoves::Make, &mut self.chosen),
                Status::DeadEnd(_)
            );
        let fixings = alive.then(|| {
            let gone = options.iter().filter(|&&option| !self.engine.is_live(option));
            let taken = self.chosen[chosen..].iter().map(|&option| (option, true));
            gone.map(|&option| (option, false)).chain(taken).collect()
        });
        self.engine.restore();
        self.chosen.truncate(before);
        fixings
    }
}
