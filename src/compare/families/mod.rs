//! A small set of generated problems to compare heuristics on, with nothing to download.
//!
//! | Family | Counts | Size | Seeded |
//! |---|---|---|---|
//! | `queens` | Placements of queens | The board's side | |
//! | `langford` | Langford pairings | The largest number | |
//! | `transversals` | Transversals of an addition table | Its side | |
//! | `cubic` | Labelled cubic graphs, with multiplicities | The vertices | |
//! | `pentomino` | Tilings of a rectangle of 60 cells | Its rows | |
//! | `sudoku` | Completions of a 25x25 Sudoku | The empty cells | Yes |
//! | `edges` | Edge-matching puzzles, with colours | The board's side | Yes |
//! | `words` | Squares of five-letter words, with colours | The words of the dictionary | Yes |
//! | `nonogram` | Pictures that fit the clues, with colours | The picture's side | Yes |
//!
//! Items have names such as `rank_3`. Those that someone who knows the puzzle might fill first start
//! with `#`. An option's choice is its position.

mod classic;
mod random;

use super::SetupError;
use crate::{Builder, NewOption, Problem};
use std::ops::RangeInclusive;

/// A generated problem. It has the same type as one that is read from a file.
pub type Instance = Problem<String, usize>;

#[derive(Clone, Copy)]
enum Generator {
    Fixed(fn(usize) -> Instance),
    Seeded(fn(usize, u64) -> Instance),
}

struct Family {
    name: &'static str,
    generator: Generator,
    sizes: RangeInclusive<usize>,
    /// The sizes and seeds of the standard set, which a good heuristic counts within a second.
    standard: &'static [&'static str],
}

const fn family(
    name: &'static str,
    generator: Generator,
    sizes: RangeInclusive<usize>,
    standard: &'static [&'static str],
) -> Family {
    Family { name, generator, sizes, standard }
}

const FAMILIES: [Family; 9] = {
    use Generator::{Fixed, Seeded};
    [
        family("queens", Fixed(classic::queens), 1..=1000, &["11", "12"]),
        family("langford", Fixed(classic::langford), 1..=1000, &["10", "11"]),
        family("transversals", Fixed(classic::transversals), 1..=1000, &["10", "11"]),
        family("cubic", Fixed(classic::cubic_graphs), 1..=1000, &["8"]),
        family("pentomino", Fixed(classic::pentomino), 3..=6, &["3", "4"]),
        family("sudoku", Seeded(random::sudoku), 0..=625, &["313-7", "313-8"]),
        family("edges", Seeded(random::edge_matching), 2..=16, &["6-1", "6-2"]),
        family("words", Seeded(random::word_squares), 1..=100_000, &["200-1", "300-1"]),
        family("nonogram", Seeded(random::nonogram), 2..=50, &["11-1", "12-1"]),
    ]
};

/// The standard problems of every family, with their names.
pub fn all() -> Vec<(String, Instance)> {
    FAMILIES.iter().flat_map(Family::standard_set).collect()
}

/// The problems that a name stands for, each with its own name.
///
/// `all` is [`all`], and `queens` is that family's share of it. `queens-14` is one problem of that
/// size, and `edges-7-2` one with a size and a seed. A missing seed is 1.
///
/// ```
/// let (name, problem) = excover::compare::families::select("queens-8")?.remove(0);
/// assert_eq!(excover::Solver::new(&problem).count()?, 92, "{name}");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn select(name: &str) -> Result<Vec<(String, Instance)>, SetupError> {
    if name == "all" {
        return Ok(all());
    }
    let (stem, numbers) = name.split_once('-').map_or((name, None), |it| (it.0, Some(it.1)));
    let family = FAMILIES.iter().find(|it| it.name == stem).ok_or_else(|| {
        let choices = ["all"].into_iter().chain(FAMILIES.iter().map(|it| it.name));
        let choices = choices.map(String::from).collect();
        SetupError::UnknownName { what: "family", name: stem.into(), choices }
    })?;
    let Some(numbers) = numbers else { return Ok(family.standard_set().collect()) };
    family.generate(numbers).map(|problem| vec![problem]).ok_or_else(|| {
        let seed = if matches!(family.generator, Generator::Seeded(_)) { "-SEED" } else { "" };
        let (least, most) = (family.sizes.start(), family.sizes.end());
        let form = format!("{stem}-SIZE{seed}, with a size from {least} to {most}");
        SetupError::NoSuchProblem { name: name.into(), form }
    })
}

impl Family {
    fn standard_set(&self) -> impl Iterator<Item = (String, Instance)> {
        self.standard.iter().map(|numbers| self.generate(numbers).expect("a size in range"))
    }

    /// From `SIZE` or `SIZE-SEED`.
    fn generate(&self, numbers: &str) -> Option<(String, Instance)> {
        let (size, seed) = numbers.split_once('-').map_or((numbers, None), |it| (it.0, Some(it.1)));
        let size = size.parse().ok().filter(|size| self.sizes.contains(size))?;
        match (self.generator, seed) {
            (Generator::Fixed(make), None) => Some((format!("{}-{size}", self.name), make(size))),
            (Generator::Fixed(_), Some(_)) => None,
            (Generator::Seeded(make), seed) => {
                let seed = seed.unwrap_or("1").parse().ok()?;
                Some((format!("{}-{size}-{seed}", self.name), make(size, seed)))
            }
        }
    }
}

/// A builder that numbers its options.
#[derive(Default)]
struct Encoding {
    builder: Builder<String, usize>,
    options: usize,
}

impl Encoding {
    fn option(&mut self, items: impl IntoIterator<Item = String>) -> NewOption<'_, String, usize> {
        self.options += 1;
        self.builder.option(self.options - 1, items)
    }

    fn finish(self) -> Instance {
        self.builder.build().expect("a valid encoding")
    }
}

/// The name of an item: `cell_2_7`.
fn item<const N: usize>(kind: &str, indices: [usize; N]) -> String {
    indices.iter().fold(kind.into(), |name, index| format!("{name}_{index}"))
}

/// Every pair of a row and a column, in reading order.
fn grid(rows: usize, columns: usize) -> impl Iterator<Item = [usize; 2]> + Clone {
    (0..rows).flat_map(move |row| (0..columns).map(move |column| [row, column]))
}
