//! The depth-first search that every query is built on.
//!
//! The caller pulls nodes with [`Walk::next`], and enters an open one with [`Walk::expand`]; a node
//! that is not expanded is skipped. The stack is a vector, so depth is bounded only by memory.

mod depths;
mod endgame;
mod helpers;
mod paths;

use crate::engine::{
    self, Backend, Demand, Endgame, Engine, ForcedMoves, Lookahead, OpenItem, Simd, Status,
};
use crate::heuristic::{Branches, Candidate, Chooser, Consult, DeadEnd, Heuristic, Mrv};
use crate::model::{AnyPruner, ItemId, Literal, Matrix, OptionId};
use crate::proof::Path;
use crate::runtime::meter::Meter;
use crate::runtime::task::{Givens, Step, Task};
use crate::solver::stats::Stats;
use crate::tuning::engine::{LONG_SUBTREE, SCORE};
use crate::tuning::pause;
use crate::work::Work;
use depths::Depths;
use helpers::Completion;
use std::sync::Arc;

/// An item with a multiplicity comes up again and again on one path. Its frames hold at most this
/// many options, or their memory would be quadratic.
const MOST_REPEATED_OPTIONS: usize = 64;

/// If it has more branches than this, a heuristic does not see its other options either.
const MOST_ORDERED_OPTIONS: u32 = 1000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Node {
    Solution,
    Open,
    /// Time to check the limits, as after many dead ends in a row. The node is yet to be dealt with.
    Pause,
}

/// Any node, for those who want to see dead ends too.
pub(crate) enum Visited {
    Node(Node),
    /// With the item that has no branch, unless the pruner objected or no helpers fit.
    DeadEnd(Option<ItemId>),
}

/// An expanded node. Branch `n` takes its option `n` and skips the earlier ones. A branch past the
/// options takes none.
struct Frame {
    /// `None` for a frame that only marks a level.
    item: Option<ItemId>,
    /// Where its options are in `Walk::options`.
    first: usize,
    option_count: usize,
    branches: usize,
    /// The branches from `next` up to `end` are still to come.
    next: usize,
    end: usize,
    chosen: usize,
    /// Whether the options exclude one another, so that skipping them takes no work.
    exclusive: bool,
    /// Whether these are all of the item's options. If not, it stays open when none is taken.
    whole: bool,
    saved: bool,
    /// The engine's work before its first branch, if the engine can shrink.
    work: Work,
}

/// What [`Walk::unnest`] needs.
pub(crate) struct Nest {
    floor: usize,
    chosen: usize,
}

pub(crate) struct Walk {
    matrix: Arc<Matrix>,
    engine: Box<dyn Backend>,
    shrinks: bool,
    simd: Simd,
    /// The engine's work before this query.
    earlier_work: Work,
    endgame: Endgame,
    /// The number of chosen options at the node whose solutions the endgame is handing out.
    listed_below: Option<usize>,
    chooser: Box<dyn Chooser>,
    consult: Consult,
    /// Whether the heuristic itself lets the endgame take over.
    hands_over: bool,
    /// Whether the endgame may take over even though the heuristic wants to be consulted.
    pub yields_to_endgame: bool,
    /// Set if the engine may rule out more options than those that clash with a chosen one.
    pub lookahead: Option<Lookahead>,
    /// The work of consulting the heuristic.
    scoring: Work,
    /// The items that allow no option at all.
    barred: Vec<ItemId>,
    task: Task,
    /// The shares of the tasks that it has begun, without what it has given away.
    share_taken: f64,
    frames: Vec<Frame>,
    /// The walk ends when only this many frames are left.
    floor: usize,
    options: Vec<OptionId>,
    chosen: Vec<OptionId>,
    /// How many of them have stayed since [`Self::mark_chosen`].
    marked: usize,
    /// Whether the engine stands at a node that `next` has yet to report.
    unreported: bool,
    fewest: OpenItem,
    open_items: Vec<OpenItem>,
    /// The nodes that [`Self::sum_up`] has yet to add to the statistics by depth.
    depths: Depths,
    pub pruner: Option<Box<dyn AnyPruner>>,
    /// Set if it proves its finished branches. Its task must then be the root.
    pub proof: Option<Box<Path>>,
    /// Whether solutions that differ only in their helpers are one. It starts so if there are any.
    pub merges_helpers: bool,
    visible: Vec<u64>,
    completion: Option<Box<Completion>>,
    /// How many walks of their own are under way, each over a part of a node.
    nests: usize,
    is_confined: bool,
    pub stats: Stats,
}

impl Walk {
    pub fn new(matrix: &Arc<Matrix>, engine: Engine, simd: Simd) -> Self {
        let backend = engine.build(matrix, simd);
        Self {
            matrix: matrix.clone(),
            shrinks: backend.can_shrink(),
            engine: backend,
            simd,
            earlier_work: 0,
            endgame: Endgame::new(matrix, simd),
            listed_below: None,
            yields_to_endgame: false,
            lookahead: None,
            scoring: 0,
            chooser: Box::new(Mrv),
            consult: Mrv.consult(),
            hands_over: false,
            barred: engine::barred_items(matrix).collect(),
            task: Task::ROOT,
            share_taken: 0.0,
            frames: Vec::new(),
            floor: 0,
            options: Vec::new(),
            chosen: Vec::new(),
            marked: 0,
            unreported: false,
            fewest: OpenItem { item: ItemId::new(0), branches: 0 },
            open_items: Vec::new(),
            depths: Depths::default(),
            pruner: None,
            proof: None,
            merges_helpers: matrix.has_helpers(),
            visible: helpers::visible_words(matrix),
            completion: None,
            nests: 0,
            is_confined: false,
            stats: Stats::new(engine, simd.instruction_set()),
        }
    }

    /// Something that makes more walks like this one, each ready for a query.
    pub fn maker(&self) -> impl Fn(Box<dyn Chooser>) -> Self + Sync + use<> {
        let (matrix, engine, simd) = (self.matrix.clone(), self.stats.engine, self.simd);
        let pruner = self.pruner.as_ref().map(|pruner| pruner.boxed_clone());
        let (yields_to_endgame, looks_ahead) = (self.yields_to_endgame, self.lookahead.is_some());
        move |chooser| {
            let lookahead = looks_ahead.then(Lookahead::new);
            let mut walk =
                Self { yields_to_endgame, lookahead, ..Self::new(&matrix, engine, simd) };
            walk.pruner = pruner.as_ref().map(|pruner| pruner.boxed_clone());
            walk.begin_query(chooser);
            walk
        }
    }

    /// Forgets all earlier queries.
    pub fn begin_query(&mut self, chooser: Box<dyn Chooser>) {
        self.set_chooser(chooser);
        (self.scoring, self.share_taken) = (0, 0.0);
        self.endgame.reset();
        self.earlier_work = self.engine.work();
        self.depths.clear();
        self.stats.clear();
    }

    pub fn set_chooser(&mut self, chooser: Box<dyn Chooser>) {
        self.consult = chooser.wants();
        self.hands_over = chooser.hands_over();
        self.chooser = chooser;
    }

    /// The heuristic, with all that it has learnt.
    pub fn chooser(&self) -> Box<dyn Chooser> {
        self.chooser.boxed_clone()
    }

    /// The work of this query so far.
    #[inline]
    pub fn work(&self) -> Work {
        self.engine.work() - self.earlier_work + self.endgame.work() + self.scoring
    }

    /// Completes the statistics.
    pub fn sum_up(&mut self) -> &mut Stats {
        self.depths.drain_into(&mut self.stats.nodes_by_depth);
        &mut self.stats
    }

    /// Goes to the end of a task's path.
    pub fn start(&mut self, givens: &Givens, task: Task) {
        self.engine.reset();
        self.proof.iter_mut().for_each(|proof| proof.abandon());
        (self.listed_below, self.completion) = (None, None);
        self.frames.clear();
        self.options.clear();
        self.keep_chosen(0);
        (self.floor, self.nests, self.is_confined) = (0, 0, givens.scope.is_some());
        self.barred.iter().for_each(|&item| self.engine.dismiss(item));
        self.unreported = givens.forbidden.iter().all(|&option| self.follow(Step::Skip(option)))
            && givens.assumed.iter().all(|&option| self.follow(Step::Take(option)))
            && givens.scope.as_ref().is_none_or(|scope| self.confine(scope))
            && task.steps.iter().all(|&step| self.follow(step));
        self.share_taken += task.share;
        self.task = task;
    }

    /// Goes to the root and makes its forced moves, whatever the heuristic. Tells whether that is no
    /// dead end.
    pub fn start_settled(&mut self, givens: &Givens) -> bool {
        self.start(givens, Task::ROOT);
        self.unreported && self.make_forced_moves()
    }

    fn make_forced_moves(&mut self) -> bool {
        !matches!(self.engine.settle(ForcedMoves::Make, &mut self.chosen), Status::DeadEnd(_))
    }

    /// Makes the forced moves, and drops the open items outside `scope`.
    fn confine(&mut self, scope: &[ItemId]) -> bool {
        if !self.make_forced_moves() {
            return false;
        }
        self.open_items.clear();
        self.engine.open_items(u32::MAX, &mut self.open_items);
        let outside =
            self.open_items.iter().filter(|open| scope.binary_search(&open.item).is_err());
        outside.for_each(|open| self.engine.dismiss(open.item));
        true
    }

    /// Applies a step, and tells whether it agrees with the earlier ones.
    fn follow(&mut self, step: Step) -> bool {
        let (option, skip) = (step.option(), matches!(step, Step::Skip(_)));
        if !self.engine.is_live(option) {
            return skip || self.chosen.contains(&option);
        }
        if skip {
            self.engine.exclude(option);
        } else {
            self.engine.take(option);
            self.chosen.push(option);
        }
        true
    }

    /// Moves to the next node that is no dead end.
    #[inline]
    pub fn next(&mut self) -> Option<Node> {
        for _ in 0..pause::DEAD_ENDS {
            if let Visited::Node(node) = self.visit_next()? {
                return Some(node);
            }
        }
        let depth = self.advance()?;
        self.count_nodes(depth);
        self.unreported = true;
        Some(Node::Pause)
    }

    /// Moves to the next node, and makes its forced moves.
    #[inline(always)]
    pub fn visit_next(&mut self) -> Option<Visited> {
        let unreported = std::mem::take(&mut self.unreported);
        if self.merges_helpers
            && let Some(completion) = self.completion.take()
        {
            return Some(self.complete(completion));
        }
        let depth = if unreported { self.chosen.len() } else { self.advance()? };
        let before_forced = self.chosen.len();
        let status = match (self.consult, &mut self.lookahead) {
            (Consult::Always | Consult::Leftmost, _) => {
                self.engine.settle(ForcedMoves::Leave, &mut self.chosen)
            }
            (_, Some(lookahead)) => {
                lookahead.note_move(self.engine.work() - self.earlier_work + self.endgame.work());
                self.engine.settle_ahead(lookahead, &mut self.chosen)
            }
            (_, None) => self.engine.settle(ForcedMoves::Make, &mut self.chosen),
        };
        self.count_nodes(depth);
        if let Status::DeadEnd(item) = status {
            let (depth, branched_on) =
                (self.chosen.len(), self.frames.last().and_then(|it| it.item));
            self.stats.dead_ends += 1;
            let forced_moves = depth - before_forced;
            self.chooser.failed(&DeadEnd { item, branched_on, forced_moves, depth });
            self.consult = self.chooser.wants();
            return Some(Visited::DeadEnd(Some(item)));
        }
        if let Some(pruner) = &mut self.pruner
            && !pruner.allows(&self.chosen, status == Status::Solved)
        {
            self.stats.dead_ends += 1;
            return Some(Visited::DeadEnd(None));
        }
        if let Status::Open(fewest) = status {
            self.fewest = fewest;
            let completed = self.merges_helpers.then(|| self.begin_completion()).flatten();
            return completed.or(Some(Visited::Node(Node::Open)));
        }
        self.stats.solutions += 1;
        Some(Visited::Node(Node::Solution))
    }

    /// Counts the options that were chosen after the first `depth`.
    #[inline]
    fn count_nodes(&mut self, depth: usize) {
        self.stats.nodes += (self.chosen.len() - depth) as u64;
        self.depths.add(depth, self.chosen.len());
    }

    /// Like [`Self::next`], but an open node at which the meter is due is a pause, and comes again.
    #[inline]
    pub fn next_metered(&mut self, meter: &mut Meter) -> Option<Node> {
        match self.next()? {
            Node::Open if meter.is_due(self.stats.nodes) => {
                self.revisit();
                Some(Node::Pause)
            }
            node => Some(node),
        }
    }

    /// Enters the next branch, backtracking as needed. Returns the depth that it started from.
    #[inline]
    fn advance(&mut self) -> Option<usize> {
        loop {
            let frame = self.frames[self.floor..].last_mut()?;
            if frame.next == frame.end {
                self.pop();
                continue;
            }
            let options = &self.options[frame.first..];
            if frame.saved {
                self.engine.restore();
                self.proof.as_mut().map(|proof| proof.close());
                let spent = if self.shrinks { self.engine.work() - frame.work } else { 0 };
                if spent > LONG_SUBTREE {
                    self.engine
                        .expect(spent / frame.next as Work * (frame.end - frame.next) as Work);
                }
                if !frame.exclusive {
                    self.engine.exclude(options[frame.next - 1]);
                }
            }
            let option = options.get(frame.next);
            frame.next += 1;
            // The last branch may spoil the state: the frame above restores it.
            frame.saved = frame.next < frame.end;
            if frame.saved {
                self.engine.save();
                if let (Some(proof), Some(&option)) = (&mut self.proof, option) {
                    proof.open(&[Literal::chosen(option)]);
                }
            }
            let (option, item, whole, depth) =
                (option.copied(), frame.item, frame.whole, frame.chosen);
            self.keep_chosen(depth);
            match (option, item) {
                (Some(option), _) => {
                    self.chosen.push(option);
                    self.engine.take(option);
                }
                (None, Some(item)) if whole => self.engine.dismiss(item),
                (None, _) => {}
            }
            return Some(depth);
        }
    }

    #[inline]
    fn keep_chosen(&mut self, depth: usize) {
        self.chosen.truncate(depth);
        self.marked = self.marked.min(depth);
        if let Some(pruner) = &mut self.pruner {
            pruner.rewind(depth);
        }
    }

    fn pop(&mut self) {
        if let Some(frame) = self.frames.pop() {
            self.options.truncate(frame.first);
            if frame.saved {
                self.engine.restore();
            }
        }
    }

    /// Has `next` report the current open node again.
    pub fn revisit(&mut self) {
        self.unreported = true;
    }

    /// Chooses an item at the current open node, so that `next` goes through its branches.
    /// Returns their options, which the caller may reorder.
    #[inline]
    pub fn expand(&mut self) -> &mut [OptionId] {
        let chosen = self.choose();
        self.chooser.branched(&chosen);
        self.consult = self.chooser.wants();
        let (item, first) = (chosen.item, self.options.len());
        if self.merges_helpers && self.expand_beside_helpers(chosen) {
            return &mut self.options[first..];
        }
        let demand = self.engine.demand(item);
        let all = if demand == Demand::ONE || chosen.branches < MOST_ORDERED_OPTIONS {
            self.engine.options_of(item, &mut self.options);
            self.options.len() - first
        } else {
            self.engine.first_options(item, MOST_REPEATED_OPTIONS, &mut self.options)
        };
        self.chooser.arrange(&chosen, &mut Branches(&mut self.options[first..]));
        if demand == Demand::ONE {
            self.engine.focus(item);
        }
        self.push_frame(Some(item), first, all, demand);
        &mut self.options[first..]
    }

    /// Gives the current open node one child: itself without `items` and their options.
    pub fn expand_without(&mut self, items: &[ItemId]) {
        self.dismiss(items);
        self.push_frame(None, self.options.len(), 0, Demand::CLOSED);
    }

    #[inline]
    fn push_frame(&mut self, item: Option<ItemId>, first: usize, all: usize, demand: Demand) {
        let exclusive = demand == Demand::ONE;
        let option_count =
            if exclusive { all } else { (self.options.len() - first).min(MOST_REPEATED_OPTIONS) };
        self.options.truncate(first + option_count);
        let branches = (all + 1 - demand.need as usize).min(option_count + 1);
        self.frames.push(Frame {
            item,
            first,
            option_count,
            branches,
            next: 0,
            end: branches,
            chosen: self.chosen.len(),
            exclusive,
            whole: option_count == all,
            saved: false,
            work: if self.shrinks { self.engine.work() } else { 0 },
        });
    }

    #[inline]
    pub fn choose(&mut self) -> Candidate {
        let depth = self.chosen.len() as u32;
        let candidate =
            |&OpenItem { item, branches }: &OpenItem| Candidate { item, branches, depth };
        let most_branches = match self.consult {
            Consult::Never => return candidate(&self.fewest),
            Consult::Leftmost => match self.engine.leftmost_open() {
                Some(leftmost) => return candidate(&leftmost),
                None => u32::MAX,
            },
            Consult::OnTies => self.fewest.branches,
            Consult::OnBranches | Consult::Always => u32::MAX,
        };
        self.open_items.clear();
        self.engine.open_items(most_branches, &mut self.open_items);
        self.scoring += SCORE * self.open_items.len() as Work;
        self.chooser.choose(&self.open_items, depth).unwrap_or(candidate(&self.fewest))
    }

    /// Keeps one branch of the node just expanded, picked from their number. Returns that number.
    pub fn keep_one_branch(&mut self, pick: impl FnOnce(usize) -> usize) -> usize {
        let Some(frame) = self.frames.last_mut() else { return 0 };
        frame.next = pick(frame.branches);
        frame.end = frame.next + 1;
        if !frame.exclusive {
            self.options[frame.first..][..frame.next]
                .iter()
                .for_each(|&option| self.engine.exclude(option));
        }
        frame.branches
    }

    /// Starts a walk of its own over the current open node without `items` and their options.
    pub fn nest(&mut self, items: &[ItemId]) -> Nest {
        self.engine.save();
        self.dismiss(items);
        self.revisit();
        self.nests += 1;
        Nest {
            floor: std::mem::replace(&mut self.floor, self.frames.len()),
            chosen: self.chosen.len(),
        }
    }

    /// Returns to the node at which `nest` was called, which stays open.
    pub fn unnest(&mut self, nest: Nest) {
        while self.frames.len() > self.floor {
            self.pop();
        }
        self.engine.restore();
        self.floor = nest.floor;
        self.nests -= 1;
        self.keep_chosen(nest.chosen);
        (self.unreported, self.completion) = (false, None);
        self.resettle();
    }

    /// Brings the engine up to date without making a move.
    pub fn resettle(&mut self) {
        if let Status::Open(fewest) = self.engine.settle(ForcedMoves::Leave, &mut self.chosen) {
            self.fewest = fewest;
        }
    }

    fn dismiss(&mut self, items: &[ItemId]) {
        items.iter().for_each(|&item| self.engine.dismiss(item));
    }

    /// How many expanded nodes lie above the current one.
    pub fn level(&self) -> usize {
        self.frames.len()
    }

    /// Whether its solutions are those of the whole problem, and not of some components.
    pub fn is_whole(&self) -> bool {
        self.nests == 0 && !self.is_confined
    }

    pub fn matrix(&self) -> &Arc<Matrix> {
        &self.matrix
    }

    pub fn simd(&self) -> Simd {
        self.simd
    }

    pub fn chosen(&self) -> &[OptionId] {
        &self.chosen
    }

    /// How many of the chosen options have stayed in place since the last call.
    pub fn mark_chosen(&mut self) -> usize {
        std::mem::replace(&mut self.marked, self.chosen.len())
    }

    /// Has the next mark report that none has stayed.
    pub fn unmark_chosen(&mut self) {
        self.marked = 0;
    }

    pub fn engine(&mut self) -> &mut dyn Backend {
        &mut *self.engine
    }
}
