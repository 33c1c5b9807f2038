//! An oracle for some hundreds of options: a plain backtracker that shares nothing with the solver,
//! and seeded problems for it.

use crate::oracle::Cover;
use excover::{Builder, Problem};
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

#[derive(Clone, Debug, Default)]
pub struct Row {
    pub primary: Vec<usize>,
    /// Secondary items, each with its colour.
    pub secondary: Vec<(usize, Option<u8>)>,
}

#[derive(Clone, Debug, Default)]
pub struct Model {
    pub bounds: Vec<(usize, usize)>,
    pub secondary: usize,
    pub rows: Vec<Row>,
}

impl Model {
    /// Secondary item `n` is called `bounds.len() + n`.
    pub fn problem(&self) -> Problem<usize, ()> {
        self.costed(&vec![0; self.rows.len()])
    }

    pub fn costed(&self, costs: &[i64]) -> Problem<usize, ()> {
        let (mut builder, first) = (Builder::new(), self.bounds.len());
        for (item, &(min, max)) in self.bounds.iter().enumerate() {
            builder.primary([item]).times(min..=max);
        }
        builder.secondary(first..first + self.secondary);
        for (row, &cost) in self.rows.iter().zip(costs) {
            let mut option = builder.option((), row.primary.iter().copied());
            option.cost(cost);
            for &(item, color) in &row.secondary {
                match color {
                    Some(color) => option.color(first + item, color),
                    None => option.item(first + item),
                };
            }
        }
        builder.build().unwrap()
    }

    /// Both problems side by side.
    pub fn beside(mut self, other: &Self) -> Self {
        self.rows.extend(other.rows.iter().map(|row| Row {
            primary: row.primary.iter().map(|item| item + self.bounds.len()).collect(),
            secondary:
                row.secondary.iter().map(|&(it, color)| (it + self.secondary, color)).collect(),
        }));
        self.bounds.extend(&other.bounds);
        self.secondary += other.secondary;
        self
    }

    /// Every solution, ascending, unless the search is too long for a quick test.
    pub fn covers(&self) -> Option<Vec<Cover>> {
        let (mut covers, live) = (Vec::new(), Vec::from_iter(0..self.rows.len()));
        let covered = vec![0; self.bounds.len()];
        self.extend(&mut Vec::new(), &covered, live, &mut covers, &mut 20_000)?;
        covers.sort();
        Some(covers)
    }

    fn extend(
        &self,
        path: &mut Vec<usize>,
        covered: &[usize],
        mut live: Vec<usize>,
        covers: &mut Vec<Cover>,
        steps: &mut usize,
    ) -> Option<()> {
        *steps = steps.checked_sub(1)?;
        live.retain(|&n| self.rows[n].primary.iter().all(|&it| covered[it] < self.bounds[it].1));
        let mut users = vec![Vec::new(); covered.len()];
        live.iter().for_each(|&n| self.rows[n].primary.iter().for_each(|&it| users[it].push(n)));
        let short = (0..covered.len()).filter(|&item| covered[item] < self.bounds[item].0);
        let next =
            short.map(|item| users[item].clone()).min_by_key(Vec::len).unwrap_or_else(|| {
                covers.push(path.iter().copied().collect());
                live.clone()
            });
        for option in next {
            live.retain(|&n| n != option);
            let (row, mut covered) = (&self.rows[option], covered.to_vec());
            row.primary.iter().for_each(|&item| covered[item] += 1);
            let agrees = |&other: &usize| {
                self.rows[other].secondary.iter().all(|&(item, color)| {
                    row.secondary
                        .iter()
                        .all(|&own| own.0 != item || (color.is_some() && own.1 == color))
                })
            };
            path.push(option);
            self.extend(
                path,
                &covered,
                live.iter().copied().filter(agrees).collect(),
                covers,
                steps,
            )?;
            path.pop();
        }
        Some(())
    }
}

/// A problem with about so many primary items, and bounds and colours by chance. If it is
/// `planted`, it has a solution.
pub fn random_model(rng: &mut ChaCha8Rng, items: usize, planted: bool) -> Model {
    let (has_bounds, secondary) = (rng.random_bool(0.5), *[0, 3, items / 2].choose(rng).unwrap());
    let colors: Vec<u8> = (0..secondary).map(|_| rng.random_range(0..3)).collect();
    let (mut model, mut demand) = (Model { secondary, ..Model::default() }, Vec::new());
    for item in 0..items {
        let times = if has_bounds { *[0, 1, 1, 1, 1, 2, 2, 3].choose(rng).unwrap() } else { 1 };
        let mut slack = || usize::from(has_bounds && rng.random_bool(0.12));
        model.bounds.push((times - slack().min(times), times + slack()));
        demand.extend(vec![item; times]);
    }
    if has_bounds && rng.random_bool(0.2) {
        model.bounds[0].1 = usize::MAX;
    }
    let (width, all) = (rng.random_range(2..=5), Vec::from_iter(0..items.max(secondary)));
    demand.shuffle(rng);
    while planted && !demand.is_empty() {
        let mut row = Row::default();
        while let Some(item) =
            demand.pop_if(|it| row.primary.len() < width && !row.primary.contains(it))
        {
            row.primary.push(item);
        }
        row.secondary = all[..secondary].sample(rng, 2).map(|&it| (it, Some(colors[it]))).collect();
        model.rows.push(row);
    }
    for _ in 0..rng.random_range(items..=items * width) {
        let (length, uses) = (rng.random_range(width - 1..=width), rng.random_range(0..=2));
        let primary = all[..items].sample(rng, length).copied().collect();
        let used: Vec<_> = all[..secondary].sample(rng, uses).copied().collect();
        let color = |item| (item, Some(rng.random_range(0..4)).filter(|&color| color < 3));
        model.rows.push(Row { primary, secondary: used.into_iter().map(color).collect() });
    }
    model.rows.shuffle(rng);
    model
}

/// Problems with their solutions. Every other one is planted.
pub fn solved_models(
    seed: u64,
    items: std::ops::RangeInclusive<usize>,
) -> impl Iterator<Item = (Model, Vec<Cover>)> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    [true, false].into_iter().cycle().filter_map(move |planted| {
        let items = rng.random_range(items.clone());
        let model = random_model(&mut rng, items, planted);
        let covers = model.covers()?;
        assert!(!planted || !covers.is_empty());
        Some((model, covers))
    })
}

/// Models whose options nearly all have the same number of items, so that remainders decide much.
pub fn even_models(seed: u64) -> impl Iterator<Item = (Model, Vec<Cover>)> {
    let mut rng = ChaCha8Rng::seed_from_u64(seed);
    let model = move || {
        let (items, width) = (rng.random_range(5..12), rng.random_range(2..=3));
        let bounds =
            (0..items).map(|_| if rng.random_bool(0.2) { (2, 2) } else { (1, 1) }).collect();
        let row = |_| {
            let width = width - usize::from(rng.random_bool(0.02));
            let primary = rand::seq::index::sample(&mut rng, items, width).into_vec();
            Row { primary, secondary: Vec::new() }
        };
        let model = Model { bounds, secondary: 0, rows: (0..3 * items).map(row).collect() };
        model.covers().map(|covers| (model, covers))
    };
    std::iter::repeat_with(model).flatten()
}

/// The model behind a first choice, and its solutions there. The first option of that choice leads
/// to 2^40 free decisions, which have the fewest options, and only then to five pigeons in four holes.
pub fn behind_a_trap(model: &Model, covers: &[Cover]) -> (Model, Vec<Cover>) {
    let (pigeons, free) = (1..=5, 6..46);
    let row = |primary, secondary| Row { primary, secondary };
    let mut rows = vec![row(vec![0], vec![]), row((0..free.end).collect(), vec![])];
    for pigeon in pigeons {
        rows.extend((0..4).map(|hole| row(vec![pigeon], vec![(hole, None)])));
    }
    rows.extend(free.clone().flat_map(|item| [row(vec![item], vec![]), row(vec![item], vec![])]));
    let shifted = |cover: &Cover| cover.iter().map(|n| n + rows.len()).chain([1]).collect();
    let covers = covers.iter().map(shifted).collect();
    (Model { bounds: vec![(1, 1); free.end], secondary: 4, rows }.beside(model), covers)
}
