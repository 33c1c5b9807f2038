//! Random tilings.
//!
//! Where the tilings can be counted quickly, one is drawn uniformly. Otherwise short searches try
//! the placements in random order. On a large board those get stuck, so the last resort is to take
//! any tiling, and to draw small patches of it afresh many times over.

use crate::tiling::classes::symmetry::Symmetry;
use crate::tiling::error::TilingError;
use crate::tiling::model::encoding::placed;
use crate::tiling::model::item::{Choice, Item, PlacementId};
use crate::tiling::model::puzzle::Puzzle;
use crate::tiling::picture::tiled::Tiling;
use crate::tiling::settings::Settings;
use crate::{Builder, Problem, Solver};
use indexmap::IndexSet;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{Rng, RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::BTreeSet;

/// The nodes in which a uniform draw must succeed: a few seconds' worth on a small board. A
/// larger one is quick to count only if it is narrow, and then takes few.
const UNIFORM_NODES: [u64; 2] = [16_000_000, 200_000];
const SMALL_CELLS: usize = 400;

/// The most cells in all the tilings that one count draws.
const BATCH_CELLS: usize = 1_000_000;

/// The nodes of each search in random order.
const RESTARTS: [u64; 6] = [20_000, 20_000, 40_000, 80_000, 160_000, 320_000];

/// Beyond this many cells, patches are quicker than restarts that mostly fail.
const RESTART_CELLS: usize = 2500;

/// The most cells in a patch, the nodes for drawing it, and how often patches cover the board.
const PATCH_CELLS: usize = 48;
const PATCH_NODES: u64 = 5000;
const SWEEPS: usize = 6;

impl Puzzle {
    /// A random tiling, if there is any. The same seed gives the same one.
    ///
    /// All tilings are equally likely if the puzzle can be counted in a few seconds.
    /// [`Solver::sample`] guarantees that for any puzzle, at the cost of a full count.
    ///
    /// ```
    /// use excover::tiling::{Puzzle, Rules, Settings, Shape, soma};
    ///
    /// let puzzle = Puzzle::new(&Shape::cuboid(3, 3, 3)?, &soma(), Rules::default())?;
    /// let tiling = puzzle.random(7, &Settings::default())?.expect("a tiling");
    /// assert_eq!(tiling.pieces().len(), 7);
    /// # Ok::<(), excover::tiling::TilingError>(())
    /// ```
    pub fn random(&self, seed: u64, settings: &Settings) -> Result<Option<Tiling>, TilingError> {
        self.randoms(seed, 1, settings).next().transpose()
    }

    /// `count` independent tilings as [`random`](Self::random) draws them, or none if there is no
    /// tiling. Uniform draws share the work of counting. An error ends the iterator.
    pub fn randoms<'s>(
        &'s self,
        seed: u64,
        count: u64,
        settings: &'s Settings,
    ) -> impl Iterator<Item = Result<Tiling, TilingError>> + 's {
        let mut chance = Chance::new(self, seed, settings);
        chance.uniform =
            Uniform::Untried(UNIFORM_NODES[usize::from(self.board.cells.len() > SMALL_CELLS)]);
        let mut left = count;
        std::iter::from_fn(move || {
            let found = (left > 0).then(|| chance.tiling(left))?.transpose()?;
            left = if found.is_ok() { left - 1 } else { 0 };
            Some(found.map(|placements| self.tiling(&placements)))
        })
    }
}

enum Uniform {
    /// With the nodes that it may take.
    Untried(u64),
    /// With the tilings that are drawn and not yet used.
    Quick(Vec<Vec<PlacementId>>),
    Slow,
}

/// Random choices for one puzzle.
pub(crate) struct Chance<'c> {
    puzzle: &'c Puzzle,
    settings: &'c Settings,
    pub rng: ChaCha8Rng,
    uniform: Uniform,
}

impl<'c> Chance<'c> {
    pub fn new(puzzle: &'c Puzzle, seed: u64, settings: &'c Settings) -> Self {
        Self {
            puzzle,
            settings,
            rng: ChaCha8Rng::seed_from_u64(seed),
            uniform: Uniform::Untried(UNIFORM_NODES[1]),
        }
    }

    /// A solver whose answers depend on nothing but the seed.
    pub fn solver<I>(&mut self, problem: &Problem<I, Choice>) -> Solver<Choice> {
        self.settings.apply(Solver::new(problem)).threads(1).seed(self.rng.next_u64())
    }

    /// The next of the tilings that are still `wanted`.
    pub fn tiling(&mut self, wanted: u64) -> Result<Option<Vec<PlacementId>>, TilingError> {
        let (settings, cells) = (self.settings, self.puzzle.board.cells.len());
        if let Uniform::Quick(drawn) = &mut self.uniform
            && !drawn.is_empty()
        {
            return settings.check().map(|()| drawn.pop());
        }
        let problem = self.puzzle.problem_within(settings)?;
        let (nodes, batch) = match self.uniform {
            Uniform::Untried(nodes) if cells <= RESTART_CELLS => (nodes, 1),
            Uniform::Quick(_) => {
                (u64::MAX, wanted.min((BATCH_CELLS / cells.max(1)) as u64) as usize)
            }
            _ => (0, 0),
        };
        if batch > 0
            && let (Some(drawn), _) =
                settings.attempt(self.solver(&problem), nodes, |it| it.sample(batch))?
        {
            let mut drawn: Vec<_> = drawn.iter().map(placed).collect();
            let first = drawn.pop();
            self.uniform = Uniform::Quick(drawn);
            return Ok(first);
        }
        self.uniform = Uniform::Slow;
        for nodes in RESTARTS.into_iter().filter(|_| cells <= RESTART_CELLS) {
            let shuffled = self.shuffled()?;
            if let (Some(found), _) =
                settings.attempt(self.solver(&shuffled), nodes, Solver::first)?
            {
                return Ok(found.as_ref().map(placed));
            }
        }
        let Some(any) = settings.run(self.solver(&problem), Solver::first)? else {
            return Ok(None);
        };
        self.mixed(placed(&any)).map(Some)
    }

    fn shuffled(&mut self) -> Result<Problem<Item, Choice>, TilingError> {
        let mut order: Vec<_> = self.puzzle.placements.ids().collect();
        order.shuffle(&mut self.rng);
        self.puzzle.problem_of(order.into_iter(), self.settings)
    }

    /// Draws patches afresh, and then turns the whole by a symmetry of the board.
    fn mixed(&mut self, tiling: Vec<PlacementId>) -> Result<Vec<PlacementId>, TilingError> {
        let Puzzle { board, placements, copies, .. } = self.puzzle;
        let (mut owners, mut used) = (vec![None; board.cells.len()], vec![0; copies.len()]);
        let place = |id, owners: &mut [Option<PlacementId>], used: &mut [usize]| {
            placements.cells(id).iter().for_each(|&cell| owners[cell as usize] = Some(id));
            used[placements.kind(id)] += 1;
        };
        tiling.into_iter().for_each(|id| place(id, &mut owners, &mut used));
        let (mut size, mut cells_to_draw) = (PATCH_CELLS, SWEEPS * owners.len());
        while cells_to_draw > 0 {
            let old = self.patch(&owners, size);
            old.iter().for_each(|&id| used[placements.kind(id)] -= 1);
            let new = self.redrawn(&old, &used)?;
            // Patches shrink until their tilings can be counted.
            match new {
                None if size > 1 => size -= size.div_ceil(8),
                _ => cells_to_draw = cells_to_draw.saturating_sub(size),
            }
            let new = new.unwrap_or(old);
            new.into_iter().for_each(|id| place(id, &mut owners, &mut used));
        }
        let tiling = BTreeSet::from_iter(owners.into_iter().flatten());
        let symmetries = self.puzzle.symmetries(self.settings)?;
        let group = Symmetry::keeping(&symmetries, copies);
        let symmetry = group.choose(&mut self.rng).expect("the identity");
        Ok(tiling.into_iter().filter_map(|id| self.puzzle.image(symmetry, id)).collect())
    }

    /// The pieces nearest to a random cell, with `size` cells or a few more.
    fn patch(&mut self, owners: &[Option<PlacementId>], size: usize) -> Vec<PlacementId> {
        let board = &self.puzzle.board;
        let mut near = IndexSet::from([self.rng.random_range(0..owners.len() as u32)]);
        let (mut pieces, mut area, mut next) = (IndexSet::new(), 0, 0);
        while let Some(&cell) = near.get_index(next).filter(|_| area < size) {
            if let Some(id) = owners[cell as usize].filter(|&id| pieces.insert(id)) {
                area += self.puzzle.placements.cells(id).len();
            }
            let around = board.shape.grid.neighbours(board.cells[cell as usize]);
            near.extend(around.filter_map(|cell| board.numbers.get(cell)));
            next += 1;
        }
        pieces.into_iter().collect()
    }

    /// A uniform draw among the ways to cover the cells of `old`, given the copies `used` elsewhere.
    fn redrawn(
        &mut self,
        old: &[PlacementId],
        used: &[usize],
    ) -> Result<Option<Vec<PlacementId>>, TilingError> {
        let Puzzle { placements, copies, .. } = self.puzzle;
        let cells: BTreeSet<u32> =
            old.iter().flat_map(|&id| placements.cells(id)).copied().collect();
        let (mut builder, mut kinds) = (Builder::new(), BTreeSet::new());
        // The items are the kinds, and then the cells.
        let item = |&cell: &u32| copies.len() + cell as usize;
        builder.primary(cells.iter().map(item));
        for id in cells.iter().flat_map(|&cell| placements.starting_at(cell)) {
            let (kind, own) = (placements.kind(id), placements.cells(id));
            if own.iter().all(|cell| cells.contains(cell)) {
                let (min, max) = (copies[kind].min(), copies[kind].max());
                let left = min.saturating_sub(used[kind])..=max - used[kind];
                let binds = *left.start() > 0 || *left.end() < cells.len() / own.len();
                if binds && kinds.insert(kind) {
                    builder.primary([kind]).times(left);
                }
                builder.option(Choice(Some(id)), own.iter().map(item).chain(binds.then_some(kind)));
            }
        }
        let problem = builder.build().map_err(crate::Error::from)?;
        let (drawn, _) =
            self.settings.attempt(self.solver(&problem), PATCH_NODES, |s| s.sample(1))?;
        Ok(drawn.and_then(|drawn| drawn.first().map(placed)))
    }
}
