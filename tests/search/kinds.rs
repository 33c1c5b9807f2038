//! Seeded problems of the kinds that learning and proofs treat specially, and a plain oracle for them.

use crate::oracle::Cover;
use excover::{Builder, Problem};
use rand::seq::{IndexedRandom, index::sample};
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

#[derive(Clone, Debug, Default)]
pub struct Row {
    /// Primary items with their weights, and secondary items with a colour or none.
    pub weights: Vec<(usize, u64)>,
    pub colors: Vec<(usize, Option<u8>)>,
    pub cost: i64,
}

#[derive(Clone, Debug, Default)]
pub struct Instance {
    pub bounds: Vec<(usize, usize)>,
    pub secondary: usize,
    pub rows: Vec<Row>,
}

type Rng = ChaCha8Rng;

fn row(
    primary: impl IntoIterator<Item = usize>,
    secondary: impl IntoIterator<Item = usize>,
) -> Row {
    let (weights, colors) =
        (primary.into_iter().map(|it| (it, 1)), secondary.into_iter().map(|it| (it, None)));
    Row { weights: weights.collect(), colors: colors.collect(), cost: 0 }
}

/// Everything at once: ranges, colours, and weights on some items.
pub fn mixed(rng: &mut Rng) -> Instance {
    let (items, weighted) = (rng.random_range(4..14), rng.random_range(0..3));
    let mut bound = |item| match rng.random_range(0..8) {
        _ if item < weighted => {
            Some(rng.random_range(4..20)).map(|it| (it, it + rng.random_range(0..4))).unwrap()
        }
        0 => (0, rng.random_range(1..3)),
        1 => (1, rng.random_range(2..4)),
        2 => (2, 2),
        _ => (1, 1),
    };
    let bounds = (0..items).map(&mut bound).collect();
    let option = |_| {
        let (size, colored) = (rng.random_range(1..4), rng.random_range(0..3));
        let mut row = row(sample(rng, items, size), sample(rng, 5, colored));
        row.weights
            .iter_mut()
            .filter(|it| it.0 < weighted)
            .for_each(|it| it.1 = rng.random_range(1..9));
        row.colors.iter_mut().for_each(|it| {
            it.1 = (it.0 > 0).then(|| rng.random_range(0..it.0 as u8)).filter(|&it| it < 3)
        });
        row
    };
    Instance { bounds, secondary: 5, rows: (0..3 * items).map(option).collect() }
}

/// Set partitioning, where the relaxation is fractional and a parity often fails.
pub fn partitions(rng: &mut Rng) -> Instance {
    let (items, size) = (rng.random_range(10..22), rng.random_range(2..4));
    let sizes = size..=size + rng.random_range(0..3);
    let option = |_| {
        let size = rng.random_range(sizes.clone());
        row(sample(rng, items, size), [])
    };
    Instance {
        bounds: vec![(1, 1); items],
        secondary: 0,
        rows: (0..4 * items).map(option).collect(),
    }
}

/// The colourings of a graph, whose colours are interchangeable.
pub fn colorings(rng: &mut Rng) -> Instance {
    let (vertices, colors) = (rng.random_range(10..22), rng.random_range(3..5));
    let edges: Vec<_> = (0..vertices * colors * colors * 2 / 7)
        .map(|_| sample(rng, vertices, 2).into_vec())
        .collect();
    let option = |at: usize| {
        let touching = (0..edges.len()).filter(|&edge| edges[edge].contains(&(at / colors)));
        row([at / colors], touching.map(|edge| edge * colors + at % colors))
    };
    let rows = (0..vertices * colors).map(option).collect();
    Instance { bounds: vec![(1, 1); vertices], secondary: edges.len() * colors, rows }
}

/// Jobs that each hold a machine for a while, and one of a few tools.
pub fn jobs(rng: &mut Rng) -> Instance {
    let (count, horizon, mut rows) = (rng.random_range(4..8), rng.random_range(9..14), Vec::new());
    for job in 0..count {
        let (length, machine, tool) =
            (rng.random_range(2..6), rng.random_range(0..2), rng.random_range(2..4));
        for start in (0..=horizon - length).filter(|_| rng.random_bool(0.9)) {
            let times = || start..start + length;
            let held =
                times().map(|it| it * 4 + machine).chain(times().skip(1).map(|it| it * 4 + tool));
            rows.push(row([job], held));
        }
    }
    Instance { bounds: vec![(1, 1); count], secondary: 4 * horizon, rows }
}

/// Tables of allowed colours, for three variables each. A few also use up an item.
pub fn tables(rng: &mut Rng) -> Instance {
    let (variables, mut rows) = (rng.random_range(8..16), Vec::new());
    let count = variables * rng.random_range(2..5);
    for table in 0..count {
        let scope = sample(rng, variables, 3).into_vec();
        let size = |variable: usize| if variable < 2 { 3 } else { 2 };
        for tuple in 0..27u8 {
            let colors: Vec<_> = scope
                .iter()
                .zip([1, 3, 9])
                .map(|(&it, unit)| (it, Some(tuple / unit % 3)))
                .collect();
            if colors.iter().all(|it| it.1 < Some(size(it.0))) && rng.random_bool(0.83) {
                let used = (table < 3 && rng.random_bool(0.5)).then_some((variables, None));
                rows.push(Row {
                    colors: colors.into_iter().chain(used).collect(),
                    ..row([table], [])
                });
            }
        }
    }
    Instance { bounds: vec![(1, 1); count], secondary: variables + 1, rows }
}

/// Each kind in turn, with costs of several sorts. Some have two components.
pub fn instances(seed: u64) -> impl Iterator<Item = Instance> {
    let mut rng = Rng::seed_from_u64(seed);
    [mixed, partitions, colorings, mixed, jobs, tables].into_iter().cycle().map(move |kind| {
        let mut instance = kind(&mut rng);
        if rng.random_bool(0.15) {
            instance.append(partitions(&mut rng));
        }
        let (range, unit, offset) = [
            (0..1, 1, 0),
            (0..2, 1, 0),
            (1..100, 1, 0),
            (-20..20, 6, 0),
            (0..30, 1, 100_000),
            (0..i64::MAX / 2, 1, 0),
        ]
        .choose(&mut rng)
        .cloned()
        .unwrap();
        for row in &mut instance.rows {
            row.cost = unit * rng.random_range(range.clone()) + offset * row.weights.len() as i64;
        }
        instance
    })
}

impl Instance {
    fn append(&mut self, mut other: Self) {
        other
            .rows
            .iter_mut()
            .flat_map(|row| &mut row.weights)
            .for_each(|it| it.0 += self.bounds.len());
        self.bounds.extend(other.bounds);
        self.rows.extend(other.rows);
    }

    pub fn problem(&self) -> Problem<usize, ()> {
        let (mut builder, items) = (Builder::new(), self.bounds.len());
        for (item, &(min, max)) in self.bounds.iter().enumerate() {
            builder.primary([item]).times(min..=max);
        }
        builder.secondary(items..items + self.secondary);
        for row in &self.rows {
            let mut option = builder.option((), []);
            row.weights.iter().for_each(|&(item, weight)| _ = option.weight(item, weight));
            for &(item, color) in &row.colors {
                match color {
                    Some(color) => option.color(items + item, color),
                    None => option.item(items + item),
                };
            }
            option.cost(row.cost);
        }
        builder.build().unwrap()
    }

    pub fn cost(&self, cover: &Cover) -> i128 {
        cover.iter().map(|&option| i128::from(self.rows[option].cost)).sum()
    }

    /// Every solution, ascending, unless there are very many or the search is long.
    pub fn covers(&self) -> Option<Vec<Cover>> {
        let mut covers = Vec::new();
        self.extend(&mut Cover::new(), (0..self.rows.len()).collect(), &mut covers, &mut 0)?;
        covers.sort();
        Some(covers)
    }

    /// Takes or leaves the first open option of the item that is short and has the fewest.
    fn extend(
        &self,
        chosen: &mut Cover,
        mut open: Vec<usize>,
        covers: &mut Vec<Cover>,
        nodes: &mut u32,
    ) -> Option<()> {
        *nodes = Some(*nodes + 1).filter(|&nodes| nodes < 8000)?;
        let mut sums = vec![0; self.bounds.len()];
        chosen
            .iter()
            .flat_map(|&it| &self.rows[it].weights)
            .for_each(|it| sums[it.0] += it.1 as usize);
        open.retain(|&it| {
            self.rows[it].weights.iter().all(|it| sums[it.0] + it.1 as usize <= self.bounds[it.0].1)
        });
        let mut holders = vec![Vec::new(); sums.len()];
        open.iter().for_each(|&option| {
            self.rows[option].weights.iter().for_each(|it| holders[it.0].push(option))
        });
        let short = (0..sums.len()).filter(|&item| sums[item] < self.bounds[item].0);
        let option = match short.min_by_key(|&item| holders[item].len()) {
            Some(item) if holders[item].is_empty() => return Some(()),
            Some(item) => holders[item][0],
            None if open.is_empty() => {
                covers.push(chosen.clone());
                return (covers.len() <= 500).then_some(());
            }
            None => open[0],
        };
        open.retain(|&other| other != option);
        let agrees = |&other: &usize| {
            let fits = |a: &(usize, Option<u8>)| {
                self.rows[other].colors.iter().all(|b| a.0 != b.0 || (a.1.is_some() && a.1 == b.1))
            };
            self.rows[option].colors.iter().all(fits)
        };
        chosen.insert(option);
        self.extend(chosen, open.iter().copied().filter(agrees).collect(), covers, nodes)?;
        chosen.remove(&option);
        self.extend(chosen, open, covers, nodes)
    }
}
