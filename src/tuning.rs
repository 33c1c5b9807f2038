//! The tuned constants that several files share, each with the benchmark that sets it. None of them can change an answer.
//!
//! The instances are those of the benchmarks in `benches/`. Costs are in [`Work`](crate::work::Work).

/// Choosing an engine. Set by `race`, and by strips of dominoes for the large side.
pub(crate) mod engine {
    use crate::work::Work;

    /// The most memory that the bit engine takes when it is chosen automatically.
    pub const BITS_MEMORY: usize = 128 << 20;
    /// A state of up to this many vectors always suits the bit engine.
    pub const SMALL_STATE: usize = 64;
    /// A larger one does if it has at most this many vectors for each entry that a move touches.
    pub const VECTORS_PER_ENTRY: f64 = 8.0;
    /// A table that is read at random stays quick up to this size.
    pub const CACHE_BYTES: usize = 512 << 10;
    /// What a branch costs in any engine, before the work that depends on the problem.
    pub const BRANCH: Work = 50;
    /// Unlinking an entry and linking it again.
    pub const UNLINK: Work = 8;
    /// Listing an open item, and asking a heuristic for its score.
    pub const SCORE: Work = 3;
    /// The bit engine moves subtrees to shorter bitsets if its own have this many vectors, and it
    /// stands to gain this many times what that costs. Set by the word squares and crew pairings.
    pub const SHRINK_FROM: usize = 4;
    pub const SHRINK_MARGIN: Work = 2;
    /// That cost, in any case and for each entry.
    pub const REBUILD: Work = 10_000;
    pub const REBUILD_ENTRY: usize = 25;
    /// It is considered for subtrees whose first branches took this much work.
    pub const LONG_SUBTREE: Work = 10_000;
}

/// Looking one move ahead. Tilings and motley dissections set its gain, and `race` its trials.
pub(crate) mod lookahead {
    use crate::work::{Terms, Work};

    /// It looks at the items that have just lost options, and have at most this many branches.
    pub const MOST_BRANCHES: i16 = 100;
    /// What it costs for each such item, before the work that depends on the problem.
    pub const ITEM: Work = 10;
    /// A branch that it spares is worth this many average moves, and so many other options one move.
    pub const BRANCH_GAIN: Work = 4;
    pub const OPTIONS_PER_MOVE: Work = 8;
    pub const TERMS: Terms = Terms { trial: 100_000, one_in: 100, most: 2_000_000 };
    /// A move is first tested on the items of this many recent dead ends.
    pub const CULPRITS: usize = 3;
}

/// When the endgame takes over. Set by `race`: queens want it early, pentominoes late.
pub(crate) mod endgame {
    use crate::work::Terms;

    /// The size of the remainders that it starts with, in options.
    pub const FIRST_REACH: usize = 64;
    /// That size is reconsidered after this many remainders.
    pub const WINDOW: u32 = 48;
    /// A larger tree is given up and searched piecemeal, so that limits and threads get their turn.
    pub const MOST_NODES: u64 = 1 << 20;
    /// A visit starts to use it after this many nodes, so that a short one keeps to the plain order.
    pub const VISIT_NODES: u64 = 20_000;
    /// sudoku-25 and edges-7x7, whose remainders are too short-lived, set the share.
    pub const TERMS: Terms = Terms { trial: 500_000, one_in: 200, most: 2_000_000 };
}

/// How often a walk pauses. Set by `race`, where pausing stays under a percent.
pub(crate) mod pause {
    /// The limits are looked at after this many open nodes, dead ends in a row, or nodes in all.
    pub const OPEN_NODES: u32 = 32;
    pub const DEAD_ENDS: usize = 64;
    pub const NODES: u64 = 1 << 16;
    /// And after this many solutions that the endgame has listed, since a visitor may be slow.
    pub const LISTED: u64 = 128;
}

/// The memo and components in a count. Queens, where they are useless, set the shares; dominoes and
/// chains of squares, where they are everything, set the trials.
pub(crate) mod memo {
    use crate::work::{Terms, Work};

    /// A lookup and the store that follows it, and each word that its key is made from.
    pub const LOOKUP: Work = 300;
    pub const KEY_WORD: Work = 2;
    /// Lookups come in runs of this many, so that neighbouring nodes can meet.
    pub const TRIAL_LOOKUPS: u64 = 500;
    /// The runs take one part in this many of the work, and the nodes near the root another.
    pub const ONE_IN: Work = 50;
    /// How many levels count as near the root is reconsidered after this many open nodes.
    pub const REVIEW_EVERY: usize = 128;
    /// Once the memo saves this many times the real work, it beats the endgame on small trees too.
    pub const DOMINANCE: Work = 8;
    /// Looking for components, for each entry that is left.
    pub const SPLIT_ENTRY: Work = 8;
    pub const SPLIT_TERMS: Terms = Terms { trial: 1, one_in: 66, most: 1 };
    /// Threads and checkpoints take this many components one by one, and all smaller ones together.
    pub const MOST_STAGES: usize = 16;
    /// Up to this many words, shortening a key takes longer than comparing it.
    pub const SHORT_KEY: usize = 16;
}

/// Replaying solutions in a visit. Set by `sudoku grids --method search`. The unit of its account is
/// a lookup, and the main work is solutions.
pub(crate) mod replay {
    use crate::work::Terms;

    /// It starts after this many solutions.
    pub const FIRST_REST: u64 = 64;
    /// Subproblems with more live options than this seldom repeat.
    pub const MOST_LIVE: usize = 256;
    /// Everything is forgotten when this many options are logged or subproblems known: a few MiB.
    pub const MOST_LOGGED: usize = 1 << 19;
    pub const MOST_KNOWN: usize = 1 << 13;
    pub const TERMS: Terms = Terms { trial: 500, one_in: 32, most: 16_000 };
}

/// When [`Adaptive`](crate::heuristic::Adaptive) turns to weights. Set by sudoku-25 in `heuristics`.
pub(crate) mod adaptive {
    /// The mean number of forced moves before a dead end, above which weights pay.
    pub const LONG_CHAIN: f32 = 4.0;
    /// The mean is taken over about this many of the latest dead ends.
    pub const MEMORY: u64 = 256;
    /// With more branches than this for each dead end, there is too little to learn from.
    pub const RARE: u64 = 6;
}

/// Sharing a search. Set by 16 queens, on two threads and in 1,000 parts.
pub(crate) mod sharing {
    /// A search shorter than this is never shared, and so keeps the order of a single thread.
    pub const SOLO_NODES: u64 = 2000;
    /// A worker sends its solutions on when they hold this many options, or when it pauses.
    pub const BATCH_OPTIONS: usize = 1 << 12;
    /// Splitting makes this many subtrees for each part, and sizes each by this many probes.
    pub const SUBTREES_PER_PART: usize = 32;
    pub const PROBES: usize = 24;
}

/// Estimates. Set so that the true value lies in the range nineteen times in twenty, over `race`.
pub(crate) mod estimate {
    /// A real search of this many nodes measures the speed, and settles small problems exactly.
    pub const TRIAL_NODES: u64 = 200_000;
    /// The default count gets this many nodes, and its methods then this much work to show their pace.
    pub const COUNT_NODES: u64 = 5_000_000;
    pub const METHOD_WORK: u64 = 200_000_000;
    /// How far what they predict may be off.
    pub const METHOD_SPREAD: f64 = 5.0;
    /// The range for the solutions is trusted if the probes are worth so many of equal weight.
    pub const LEAST_EFFECTIVE: f64 = 12.0;
    /// The spread, in standard errors. Probes are skewed: most fall short, and a rare one makes up
    /// for it. A sample that lacks the rare ones also looks too certain, so the upper side is wider.
    pub const ERRORS_BELOW: f64 = 3.0;
    pub const ERRORS_ABOVE: f64 = 7.0;
    /// A probe and the endgame make forced moves in different orders, and so count differently.
    pub const NODE_SPREAD: f64 = 1.1;
    /// How far the speed in the rest of the tree may differ from that of the trial.
    pub const SPEED_SPREAD: f64 = 2.0;
}

/// The cheapest solutions. Set by `cheapest`, and by the airline problems of OR-Library.
pub(crate) mod cheapest {
    use crate::work::Work;

    /// The simplex pauses after this much work, or after this much for each entry if that is more.
    pub const STEP: Work = 30_000_000;
    pub const STEP_PASSES: Work = 100;
    /// A method's turn is a sixteenth of the work so far, within these limits.
    pub const SHORTEST_TURN: Work = 200_000;
    pub const LONGEST_TURN: Work = 40_000_000;
    /// A component keeps the turn until it has had this much, so that few are under way at once.
    pub const FIRST_VISIT: Work = 1_000_000;
    /// A search with less work than this stays on one thread.
    pub const SOLO_WORK: Work = 20_000_000;

    /// Branch and cut has done about this power of the share of the gap that it has closed.
    pub const GAP_POWER: i32 = 3;

    /// What elimination gets beside the other methods, before its promise counts.
    pub const ELIMINATION_SHARE: f64 = 0.12;

    /// What learning gets, and what it gets if this share of the options is free, since its nogoods
    /// about costs are then short. It must first earn its price, in any case and for each entry.
    pub const LEARNING_SHARE: [f64; 2] = [0.005, 0.4];
    pub const MOSTLY_FREE: f64 = 0.4;
    pub const LEARNING_PRICE: Work = 300_000;
    pub const LEARNING_PRICE_ENTRY: Work = 100;

    /// Without a solution after this much work, and this much more for each entry, the methods that
    /// know no costs get half of the rest.
    pub const FINDER_PATIENCE: Work = 30_000_000;
    pub const FINDER_PASSES: Work = 10_000;

    /// Subgradient steps at the start of a task, and at each node below. The first ones together
    /// read at most about so many entries.
    pub const FIRST_STEPS: usize = 200;
    pub const LATER_STEPS: usize = 12;
    pub const FIRST_ENTRIES: usize = 50_000_000;

    /// Rounds of cuts end after this many, or with one that adds less than this share to their gain.
    pub const CUT_ROUNDS: u32 = 20;
    pub const LEAST_CUT_GAIN: f64 = 0.05;
    /// They begin again once only this share of the options is left.
    pub const CUT_AGAIN_AT: f64 = 0.7;

    /// Strong branching tries this many questions in the proof, and in a heuristic's tree, with this
    /// many pivots for each answer. It gives up after so many in a row that are no better.
    pub const TRIALS: usize = 16;
    pub const QUICK_TRIALS: usize = 2;
    pub const TRIAL_PIVOTS: u64 = 30;
    pub const LOOKAHEAD: usize = 6;
    /// Pseudocosts are trusted after this many observations.
    pub const RELIABLE: u32 = 2;
    /// Of a long option, only this many items are paired with others.
    pub const PAIRED_ITEMS: usize = 12;
    /// "Yes" is searched first if the fractional answer is above `LIKELY`, or unless it raises the
    /// bound this many times as much as "no".
    pub const YES_BIAS: f64 = 2.0;
    pub const LIKELY: f64 = 0.7;
    /// The search stays in a subtree while its bound is within this share of the gap.
    pub const PLUNGE: f64 = 0.3;

    /// The heuristics' work beside that of the proof, when they fail and when they succeed.
    pub const HEURISTIC_SHARE: [f64; 2] = [0.1, 1.0];
    /// A heuristic's tree is given up after this many leaves.
    pub const LEAVES: u32 = 10;
    /// The first core has this many options for each one in the fractional solution.
    pub const FIRST_CORE: f64 = 3.0;
    /// The first region frees this share of the incumbent.
    pub const FIRST_REGION: f64 = 0.3;

    /// The depth-first search's share of the work. Pentominoes set the first, crews the last.
    pub mod walk_share {
        /// If it seems nearer its end than the tree, and at its recent pace within `NEAR` times
        /// the work so far.
        pub const LEADING: f64 = 0.85;
        pub const NEAR: f64 = 300.0;
        /// If it finds solutions, during the first work, when those estimates say little.
        pub const CONTENDING: f64 = 0.5;
        pub const EARLY_WORK: f64 = 2.5e8;
        /// Otherwise, until there are enough solutions.
        pub const UNSOLVED: f64 = 0.2;
        /// After that, if its end seems within `FAR` times the work so far, and if not.
        pub const TRAILING: f64 = 0.15;
        pub const FAR: f64 = 1e4;
        pub const HOPELESS: f64 = 0.04;
        /// Wherever there are weights. Rosters set it.
        pub const BLIND: f64 = 0.01;
    }
}

/// Symmetry. Set by the `symmetry` benchmark.
pub(crate) mod symmetry {
    use crate::work::Work;

    /// A step of the search for automorphisms, and the steps for each vertex and edge of a new graph.
    pub const STEP: Work = 3;
    pub const GRAPH_STEPS: u64 = 3;
    /// The first look at a problem, for each of its entries.
    pub const DETECTION_ENTRY: Work = 80;
    /// The plain count's first turn, and the length of the reduction's turns.
    pub const FIRST_TURN: Work = 1_000_000;
    /// Where the plain count has no first turn, one of this many nodes shows whether the memo pays.
    pub const TRIAL_NODES: u64 = 20_000;
    /// The memo pays if it saves this many times the real work. Dominoes are above, pentominoes below.
    pub const MEMO_GAIN: f64 = 2.0;
    /// A search that finds no symmetry may take this much, or else one part in `ONE_IN` of the work.
    pub const FREE_DETECTION: Work = 3_000_000;
    pub const ONE_IN: Work = 40;
    /// A reduction that has gained gets this many times the work of the plain count.
    pub const PROMISE: f64 = 16.0;
    pub const PROMISE_WITH_MEMO: f64 = 2.0;
    /// Where the plain count has no first turn, the reduction has this much for its first gain.
    pub const HEAD_START: Work = 50_000_000;
    /// After this much, a reduction that has gained goes on alone, and can be saved.
    pub const LONGEST_RACE: Work = 500_000_000;
    /// A split leaves the rest of the reduction to its parts after this much.
    pub const SPLIT_REDUCTION: Work = 3_000_000_000;
    /// A remainder may take this many times the work that the root's group took.
    pub const REMAINDER_FACTOR: Work = 8;
    /// A node of a probe, besides the engine's work.
    pub const PROBE_NODE: Work = 100;
    /// The plain count spends this share of what a probe does on a node, because of the endgame.
    pub const PLAIN_PACE: f64 = 0.15;
    /// A node is expanded if counting it would cost this many times as much: with symmetries of its
    /// own, and without. Cyclic transversals set the latter.
    pub const SYMMETRY_MARGIN: Work = 4;
    pub const MERGE_MARGIN: Work = 30;
    /// Without symmetries of its own, it must also have this many images for each that it stands for.
    pub const LEAST_UNUSED_ORDER: f64 = 8.0;
    /// The reduction ends at this many tasks.
    pub const MOST_TASKS: usize = 500_000;
    /// Up to this order, ways to branch are compared by probes: this many items that the group
    /// fixes, and as many that it moves. Pentominoes and queens set them.
    pub const LARGEST_SMALL_GROUP: f64 = 64.0;
    pub const CANDIDATES: usize = 3;
    /// The probes take this share of the work that is at stake, within a limit.
    pub const TRIAL_SHARE: f64 = 0.02;
    pub const MOST_TRIAL: f64 = 3e7;
    /// The most branches for subsets of orbits, and for an item that takes several options.
    pub const MOST_SUBSET_BRANCHES: usize = 1024;
    pub const MOST_LAYERS: usize = 64;
    pub const MOST_LAYER_SETS: usize = 4096;
    /// The longest search for symmetries in a refutation, where it cannot be interrupted.
    pub const MOST_REFUTING_DETECTION: Work = 100_000_000;
    /// A search for the cheapest solution looks for symmetries after this much work, for at most a
    /// part of that, and makes about this many tasks with them.
    pub const CHEAPEST_PATIENCE: Work = 200_000_000;
    pub const CHEAPEST_ONE_IN: Work = 4;
    pub const MOST_ORBITAL_TASKS: usize = 500;
    /// A count for Burnside's lemma takes at least as long as listing so many solutions.
    pub const LISTED_PER_COUNT: u64 = 300;
    /// The steps for a group that the user has asked for.
    pub const GROUP_STEPS: u64 = 2_000_000_000;
    /// A group is listed if its order times the options is at most this, or if nothing else will do.
    pub const MOST_LISTED_POINTS: usize = 1 << 22;
    pub const MOST_SUPPLIED_POINTS: usize = 1 << 26;
}

/// How the search methods share the work. Set by `find`, and the patient side by `race`.
pub(crate) mod schedule {
    use crate::work::Work;

    /// One turn of a method, and the first ones of the finders.
    pub const TURN: Work = 1_000_000;
    pub const FIRST_TURN: Work = 100_000;
    /// The depth-first work that is reported to the other methods at a time.
    pub const REPORT: Work = 200_000;
    /// What starting the methods costs, in any case and for each entry of the matrix.
    pub const SETUP: Work = 300_000;
    pub const SETUP_ENTRY: Work = 100;
    /// A query for a few solutions asks for help after this much depth-first work without one. The
    /// other methods then get this share of that work.
    pub const HEAD_START: Work = 1_000_000;
    pub const EAGER_SHARE: f64 = 2.0;
    /// After so much depth-first work, that shrinks in step with the share below, once that is under this.
    pub const FIRST_PACE: Work = 30_000_000;
    pub const END_IN_SIGHT: f64 = 0.05;
    /// Otherwise, and for a count's trials, the share is `HELP` over the part of its remaining tree
    /// that the depth-first search did of late. It is at least the least share, and at most 1.
    pub const HELP: f64 = 0.001;
    pub const LEAST_SHARE: f64 = 0.01;
    /// They stop when the depth-first search has this many solutions, or when those that they have
    /// found themselves hold this many options.
    pub const MOST_WALKED: usize = 64;
    pub const MOST_KNOWN_OPTIONS: usize = 1 << 22;

    /// The most learners that work on one query.
    pub const MOST_LEARNERS: usize = 8;

    /// A method's weight within its group, during its first `EARLY_WORK` and after that.
    #[derive(Clone, Copy)]
    pub struct Weight {
        pub early: f64,
        pub late: f64,
    }

    impl Weight {
        pub const EVEN: Self = Self { early: 1.0, late: 1.0 };
    }

    pub const EARLY_WORK: Work = 50_000_000;

    pub mod weight {
        use super::Weight;

        pub const RESTARTS: Weight = Weight { early: 7.0, late: 6.0 };
        pub const LEARNING: Weight = Weight { early: 10.0, late: 12.0 };
        /// A learner draws more from colours than the engines do.
        pub const LEARNING_WITH_COLORS: Weight = Weight { early: 40.0, late: 18.0 };
        /// Local search mostly wins soon or never.
        pub const LOCAL_SEARCH: Weight = Weight { early: 5.0, late: 2.0 };
        pub const ARGUMENT: Weight = Weight { early: 2.0, late: 2.0 };
        /// For counting arguments where items have multiplicities, which learning is poor at.
        pub const COUNTING: Weight = Weight { early: 16.0, late: 4.0 };
        pub const SYMMETRY: Weight = Weight { early: 2.0, late: 1.0 };
        /// For all methods on the components, beside learning on the whole.
        pub const BY_COMPONENT: Weight = Weight { early: 40.0, late: 48.0 };
    }
}

/// Restarts. Set by the tilings and Sudokus of `find`.
pub(crate) mod restarts {
    /// The unit of Luby's sequence, for runs from the root and from a part of the deepest path.
    pub const DEAD_ENDS: u64 = 200;
    pub const PARTIAL_DEAD_ENDS: u64 = 100;
    /// A run may replace that path by one that is shorter by one part in this many.
    pub const SETBACK_ONE_IN: usize = 20;
}

/// Conflict-driven learning. Set by the nonograms and graph colourings of `find`.
pub(crate) mod learning {
    /// Nogoods over at most this many levels stay for good, and longer when they were used.
    pub const CORE_GLUE: u32 = 2;
    pub const USEFUL_GLUE: u32 = 6;
    /// Learners on several threads share the nogoods up to this glue, and keep so many literals of them.
    pub const SHARED_GLUE: u32 = 3;
    pub const MOST_SHARED_LITERALS: usize = 1 << 20;
    /// Lists of rivals have this many entries in all. One is made where a literal's sets overlap, or
    /// have at most `SHORT_SET` members on average.
    pub const MOST_RIVALS: usize = 1 << 22;
    pub const SHORT_SET: usize = 12;
    /// What building a learner costs for each entry, at least.
    pub const SETUP_ENTRY: u64 = 60;
    /// Only a table of at most this many options is turned into clauses, and at most so many.
    pub const MOST_TABLE_OPTIONS: usize = 32;
    pub const MOST_TABLE_CLAUSES: usize = 32;
    /// Unless its rows have one literal each, it may have only this many variables.
    pub const MOST_TABLE_VARIABLES: usize = 7;
    /// What a subset costs for each other one of its choice, and for each option. There are none if
    /// that adds up to more than the limit.
    pub const SUBSET_PAIR: u64 = 16;
    pub const SUBSET_OPTION: u64 = 10;
    pub const MOST_SUBSET_WORK: u64 = 500_000_000;
    /// The search for the cheapest solution stops looking for cores after this many conflicts without one.
    pub const CORE_CONFLICTS: u64 = 20_000;
    /// After this much work without a better solution, its share falls, down to this part of it.
    pub const IMPROVING_PATIENCE: u64 = 15_000_000;
    pub const LEAST_IMPROVING: f64 = 0.1;
    /// The conflicts before nogoods are first dropped. Later spans grow as a square root.
    pub const REDUCE_EVERY: u64 = 500;
    /// A nogood of the core survives this many of those without being used.
    pub const CORE_GRACE: u32 = 30;
    /// The search for symmetries gets one part for this many of the learner's.
    pub const SYMMETRY_ONE_IN: u64 = 4;
    /// Vivification gets one part in this many of the work.
    pub const VIVIFY_ONE_IN: u64 = 7;
    /// The conflicts before the variables' values are first reset. Later spans grow linearly.
    pub const REPHASE_EVERY: u64 = 5000;
    /// What each conflict leaves of the earlier activity.
    pub const DECAY: f64 = 0.95;
    /// The conflicts of the first focused mode. A stable one gets this many times the work.
    pub const FIRST_MODE: u64 = 1000;
    pub const STABLE_SHARE: u64 = 2;
    /// The focused mode restarts when recent nogoods span this many times the usual levels.
    pub const GLUE_MARGIN: f64 = 1.1;
    /// The unit of Luby's sequence in the stable mode.
    pub const STABLE_CONFLICTS: u64 = 256;
    /// The clauses that tie a colour to an item take at most this many literals for each entry.
    pub const SUPPORT_LITERALS: usize = 4;

    /// How many times its usual share a learner gets.
    pub mod promise {
        /// It is 1 at this mean glue, and goes with the inverse square.
        pub const EVEN_GLUE: f64 = 35.0;
        /// It grows by this many times the share of the variables that nogoods have decided.
        pub const DECIDED: f64 = 30.0;
        pub const LEAST: f64 = 0.2;
        pub const MOST: f64 = 10.0;
    }
}

/// Local search. Set by the queens, Langford pairs, rosters and Sudokus of `find`.
pub(crate) mod local {
    /// The most options that one move weighs.
    pub const CANDIDATES: usize = 100;
    /// A dropped option stays out for up to this many moves.
    pub const TABU: u64 = 10;
}

/// Trials of other heuristics during a count. Slitherlink sets their share, and `race` its limits.
pub(crate) mod trials {
    use crate::work::Work;

    /// What they must earn before their first turn, in any case and for each entry.
    pub const FIRST_TURN: Work = 2_000_000;
    pub const SETUP_ENTRY: Work = 100;
    /// They get at least this share of the count's first work, when its pace still says little.
    pub const EARLY_SHARE: f64 = 0.06;
    pub const EARLY_WORK: Work = 200_000_000;
    /// They get nothing while the count takes less than this for each solution.
    pub const SOLUTION_WORK: Work = 2000;
    /// One is ahead when it has done this much of its tree, and seems this many times nearer its end.
    pub const LEAST_DONE: f64 = 0.02;
    pub const LEAD: f64 = 8.0;
    /// It then gets this many times the count's work, and wins if it stays ahead while its own work
    /// grows by this factor and past this amount. Pentominoes, where the lead is false, set them.
    pub const LEADING_SHARE: f64 = 4.0;
    pub const PROVEN_GROWTH: Work = 4;
    pub const PROVEN_WORK: Work = 200_000_000;
}

/// Elimination. Set by the `structure` benchmark, and its patience by `race` and `symmetry`.
pub(crate) mod elimination {
    use crate::work::Work;

    /// What it must earn before its first turn, in any case and for each entry.
    pub const SETUP: Work = 500_000;
    pub const SETUP_ENTRY: Work = 1000;
    /// Beginning a task, for each entry.
    pub const TASK_ENTRY: Work = 80;
    /// The first try at a decomposition, in any case and for each entry.
    pub const FIRST_TRY: Work = 100_000;
    pub const TRY_ENTRY: Work = 300;
    /// It gives up after so many tries have met a boundary of so many bits.
    pub const TRIES: u32 = 4;
    pub const MOST_BITS: f32 = 160.0;
    /// The longest try takes about this many times the first.
    pub const MOST_SCALE: usize = 1 << 16;
    /// Planning takes up to this share of the work that seems left, and this many times that of the passes.
    pub const PLANNING: f64 = 0.15;
    pub const PLANNING_LEAD: Work = 8;
    /// A step, and each pair that it joins.
    pub const STEP: Work = 1000;
    pub const PAIR: Work = 14;
    /// Until a table shows otherwise, it has this share of its expected bits.
    pub const FIRST_DENSITY: f64 = 0.8;
    /// Threads share the steps of tables with so many rows.
    pub const SHARED_ROWS: usize = 20_000;
    /// Slicing to less memory than this would only make work.
    pub const LEAST_MEMORY: usize = 16 << 10;
    /// It gets as much as its rivals once the work that seems left is this many times that so far,
    /// and a state stands for about 2 to this power of partial solutions.
    pub const PATIENCE: f64 = 200.0;
    pub const MERGED_BITS: f64 = 4.0;
    /// Or once even full tables would take only this many times that work.
    pub const SURE: f64 = 8.0;
    pub const LEAST_PROMISE: f64 = 0.01;
    pub const MOST_PROMISE: f64 = 32.0;
    /// Its promise until it has a decomposition, and a table that shows its density.
    pub const UNPLANNED: f64 = 0.3;
    /// It turns to what symmetry has left if it seems to need this many times its work so far.
    pub const HOPELESS: f64 = 1e4;
    /// A split gives it this much to show whether it is the quicker method.
    pub const SPLIT_WORK: Work = 100_000_000;
}
