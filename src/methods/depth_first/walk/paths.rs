//! Turns a walk's stack into tasks.

use super::{Frame, Walk};
use crate::model::{Count, ItemId, OptionId};
use crate::runtime::task::{Step, Task};

/// The branch that a walk is in, at its deepest expanded node.
pub(crate) struct Branch {
    pub item: Option<ItemId>,
    pub number: usize,
    /// Whether its option rules out the earlier ones by itself.
    pub is_exclusive: bool,
}

impl Walk {
    /// What so many solutions of its task stand for.
    pub fn weigh(&self, found: Count) -> Count {
        found * &self.task.weight
    }

    pub fn branch(&self) -> Option<Branch> {
        let Frame { item, next, exclusive, .. } = *self.frames.last()?;
        Some(Branch { item, number: next.saturating_sub(1), is_exclusive: exclusive })
    }

    /// All that is left to do, the current open node included.
    pub fn remaining(&self) -> Task {
        let mut task = self.task.clone();
        for frame in &self.frames {
            self.step_into(&mut task, frame, frame.next - 1);
            if let Some(step) = task.steps.last_mut().filter(|_| frame.next < frame.end) {
                *step = Step::Try(step.option(), task.share * (frame.end - frame.next) as f64);
            }
        }
        task
    }

    /// The share of the whole tree that is left of its task, if all branches were equally large.
    pub fn share_left(&self) -> f64 {
        let (mut left, mut share) = (0.0, self.task.share);
        for frame in &self.frames {
            share /= frame.branches as f64;
            left += share * (frame.end - frame.next) as f64;
        }
        left + share
    }

    /// The options of the branches at its root that it has finished.
    pub fn finished_at_root(&self) -> &[OptionId] {
        self.frames
            .first()
            .map_or(&[], |root| &self.options_of(root)[..root.next.saturating_sub(1)])
    }

    /// The shares of the tree that it has searched itself, in all its tasks.
    pub fn share_done(&self) -> f64 {
        self.share_taken - self.share_left()
    }

    /// Gives up the untried branches nearest to the root. Returns their level, and them as a task.
    pub fn give_away(&mut self) -> Option<(usize, Task)> {
        let level = self.frames.iter().position(|frame| frame.next < frame.end)?;
        let (mut task, frame) = (self.path_to(level), &self.frames[level]);
        self.skip_before(&mut task, frame, frame.next);
        task.share *= (frame.end - frame.next) as f64 / frame.branches as f64;
        self.frames[level].end = frame.next;
        self.share_taken -= task.share;
        Some((level, task))
    }

    pub fn branch_count(&self) -> usize {
        self.frames.last().map_or(0, |frame| frame.branches)
    }

    /// A task for each branch of the node just expanded. Once they hold `most_steps` steps, one last
    /// task takes all the other branches.
    pub fn branches(&self, most_steps: usize) -> Vec<Task> {
        let Some(frame) = self.frames.last() else { return Vec::new() };
        let (path, mut tasks, mut steps) = (self.path_to(self.frames.len() - 1), Vec::new(), 0);
        for branch in 0..frame.branches {
            let mut task = path.clone();
            if steps >= most_steps {
                self.skip_before(&mut task, frame, branch);
                tasks.push(task);
                break;
            }
            self.step_into(&mut task, frame, branch);
            steps += task.steps.len();
            tasks.push(task);
        }
        tasks
    }

    fn skip_before(&self, task: &mut Task, frame: &Frame, branch: usize) {
        task.steps
            .extend(self.options_of(frame)[..branch].iter().map(|&option| Step::Skip(option)));
    }

    fn path_to(&self, level: usize) -> Task {
        let mut task = self.task.clone();
        self.frames[..level]
            .iter()
            .for_each(|frame| self.step_into(&mut task, frame, frame.next - 1));
        task
    }

    /// Extends a path by one branch. Forced moves need no step: they follow from the others.
    fn step_into(&self, task: &mut Task, frame: &Frame, branch: usize) {
        // Exclusive options need skipping only if the search comes back to skip this one too.
        if !frame.exclusive || (frame.next > 0 && frame.next < frame.end) {
            self.skip_before(task, frame, branch);
        }
        task.steps.extend(self.options_of(frame).get(branch).map(|&option| Step::Take(option)));
        task.share /= frame.branches as f64;
    }

    fn options_of(&self, frame: &Frame) -> &[OptionId] {
        &self.options[frame.first..][..frame.option_count]
    }
}
