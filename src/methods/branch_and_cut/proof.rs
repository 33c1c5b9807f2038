//! Branch and cut that writes a proof. The cheapest solution is known by then, so it needs no
//! heuristics, and the order of its nodes makes no difference. It takes them depth-first.

use super::Tree;
use super::explorer::Style;
use super::node::{Decision, Question};
use crate::model::{Entry, Literal};
use crate::proof::Combination;

impl Tree {
    pub(super) fn prove(&mut self) {
        if self.root.consider_cuts() {
            return;
        }
        self.admit_waiting();
        let Some(node) = self.open.pop_deepest() else { return };
        let children = self.explorer.expand(node, Style::Proof);
        match &children[..] {
            [] => self.close_branch(),
            [_, first] => first.path.last().into_iter().for_each(|&it| self.open_branch(it)),
            _ => {}
        }
        self.open.extend(children);
    }

    fn open_branch(&mut self, (question, answer): Decision) {
        let domain = &self.explorer.domain;
        let literals: Vec<_> = match question {
            Question::Option(option) if answer => vec![Literal::chosen(option)],
            Question::Option(option) => vec![!Literal::chosen(option)],
            Question::Pair(item, entry) => {
                let holders = domain.matrix.holders(Entry(item.index() as u32)).iter().copied();
                let contradicts = |&it: &_| {
                    domain.is_free(it) && domain.matrix.row(it).contains(&entry) != answer
                };
                holders.filter(contradicts).map(|option| !Literal::chosen(option)).collect()
            }
        };
        self.explorer.relaxation.proof.iter_mut().for_each(|proof| proof.open(&literals));
    }

    /// The next node is the other answer to the question that this refutes.
    fn close_branch(&mut self) {
        let Some(proof) = &mut self.explorer.relaxation.proof else { return };
        let nogood = proof.close();
        if let Some(&(Question::Pair(item, _), _)) =
            self.open.deepest().and_then(|it| it.path.last())
        {
            // One of the options that were ruled out is needed, so the item has no room for others.
            let mut sum = Combination::default();
            sum.add(nogood, 1, 0);
            sum.add(proof.log.row(item, false), 1, 0);
            proof.add(&sum);
        }
    }
}
