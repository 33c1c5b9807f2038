//! The current state and the saved ones.

use super::state::State;
use bytemuck::Zeroable;

/// A save copies nothing: the next change goes to a place of its own.
#[derive(Default)]
pub(super) struct Stack {
    /// Save `n` lies at place `n` or earlier, so the place after the last save is always free.
    states: Vec<State>,
    saves: Vec<usize>,
    current: usize,
}

impl Stack {
    pub fn start(&mut self, root: State) {
        self.saves.clear();
        self.states.resize(self.states.len().max(1), root);
        self.replace(root);
    }

    #[inline(always)]
    pub fn current(&self) -> &State {
        &self.states[self.current]
    }

    #[inline(always)]
    pub fn replace(&mut self, state: State) {
        self.current = self.saves.len();
        self.states[self.current] = state;
    }

    #[inline]
    pub fn save(&mut self) {
        self.saves.push(self.current);
        if self.saves.len() == self.states.len() {
            self.states.push(State::zeroed());
        }
    }

    #[inline]
    pub fn has_saves(&self) -> bool {
        !self.saves.is_empty()
    }

    #[inline]
    pub fn restore(&mut self) {
        self.current = self.saves.pop().unwrap_or(self.current);
    }
}
