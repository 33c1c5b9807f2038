//! Learns how early the endgame should take over.
//!
//! Starting early means fewer renumberings, but wider boards and so dearer nodes. The best point
//! balances the two. Costs are modelled, in about nanoseconds, and never timed, so that a search
//! repeats exactly.

const MOST_OPTIONS: usize = 512;
const FEWEST_OPTIONS: usize = 64;

/// The reach is reconsidered after this many remainders.
const WINDOW: u32 = 48;

/// Where the endgame does not pay at all, it lets this many remainders pass before it tries again.
const REST: u32 = 400 * WINDOW;

/// The size of one remainder.
#[derive(Clone, Copy)]
pub(super) struct Size {
    pub options: usize,
    pub words: usize,
    pub vectors: usize,
}

#[derive(Default)]
struct Window {
    runs: u32,
    nodes: u64,
    loading: u64,
    sweeping: u64,
}

pub(super) struct Policy {
    /// Remainders of up to this many options are taken.
    reach: usize,
    resting: u32,
    window: Window,
    /// What a node costs outside the endgame.
    engine_node: u64,
    entries_per_option: usize,
}

impl Policy {
    pub fn new(options: usize, entries: usize) -> Self {
        let (engine_node, entries_per_option) =
            (120 + options.min(2000) as u64 / 5, entries / options.max(1));
        Self {
            reach: FEWEST_OPTIONS,
            resting: 0,
            window: Window::default(),
            engine_node,
            entries_per_option,
        }
    }

    pub fn reset(&mut self) {
        self.resting = 0;
        self.set_reach(FEWEST_OPTIONS);
    }

    #[inline]
    pub fn wants(&mut self, options: usize) -> bool {
        if options > self.reach {
            return false;
        }
        self.resting = self.resting.saturating_sub(1);
        self.resting == 0
    }

    /// The remainder's tree was too large to finish in one go.
    pub fn gave_up(&mut self, size: Size) {
        self.set_reach(size.options * 3 / 4);
    }

    pub fn finished(&mut self, Size { options, words, vectors }: Size, nodes: u64) {
        let window = &mut self.window;
        window.runs += 1;
        window.nodes += nodes;
        window.loading +=
            (200 + options * (self.entries_per_option * (8 + words) / 4 + 3 * vectors)) as u64;
        window.sweeping += nodes * (8 + 5 * words * vectors) as u64;
        if window.runs < WINDOW {
            return;
        }
        let overhead = window.loading + 2 * u64::from(WINDOW) * self.engine_node;
        let reach = if overhead > window.sweeping && self.reach < MOST_OPTIONS {
            (self.reach + 1).next_power_of_two()
        } else if 6 * overhead < window.sweeping && self.reach > FEWEST_OPTIONS {
            self.reach.next_power_of_two() / 2
        } else {
            if window.loading + window.sweeping > window.nodes * self.engine_node {
                self.resting = REST;
            }
            self.reach
        };
        self.set_reach(reach);
    }

    fn set_reach(&mut self, reach: usize) {
        (self.reach, self.window) = (reach, Window::default());
    }
}
