//! Random small problems, and brute force to judge them by.

use excover::format::{Document, write_dlx};
use excover::{Builder, ItemId, Multiplicity, OptionId, Problem};
use rand::seq::SliceRandom;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use std::collections::BTreeSet;

pub type Sample = Problem<String, ()>;

pub fn read(text: &str) -> Document {
    Document::read(text.as_bytes()).unwrap_or_else(|error| panic!("{error} in:\n{text}"))
}

pub fn error(text: &str) -> String {
    Document::read(text.as_bytes()).expect_err(text).to_string()
}

pub fn dlx<C>(problem: &Problem<String, C>) -> String {
    let mut text = Vec::new();
    write_dlx(problem, &mut text).unwrap();
    String::from_utf8(text).unwrap()
}

pub fn spellings(document: &Document) -> Vec<String> {
    document.problem().options().map(|option| document.spelling(option.id()).to_string()).collect()
}

/// Empty for an option without one.
pub fn labels(document: &Document) -> Vec<&str> {
    document.problem().options().map(|option| document.label(option.id()).unwrap_or("")).collect()
}

/// Everything about a problem but its choices.
pub fn contents<C>(problem: &Problem<String, C>) -> String {
    let items: Vec<_> =
        problem.items().map(|(id, name)| (name, problem.multiplicity(id))).collect();
    let options: Vec<_> = problem
        .options()
        .map(|it| (Vec::from_iter(it.items().zip(it.weights())), it.cost()))
        .collect();
    format!("{items:?} {options:?}")
}

pub fn rng(seed: u64) -> ChaCha8Rng {
    ChaCha8Rng::seed_from_u64(seed)
}

/// A problem with bounds, weights, colours and costs, or if `plain` without them and without secondary items.
pub fn sample_named(rng: &mut ChaCha8Rng, names: &[String], plain: bool) -> Sample {
    let primary_count = rng.random_range(1..=names.len().min(5));
    let (primary, rest) = names.split_at(primary_count);
    let secondary = &rest[..if plain { 0 } else { rng.random_range(0..=rest.len().min(3)) }];
    let mut builder = Builder::new();
    for name in primary {
        let min = rng.random_range(0..=2);
        let times = match rng.random_range(0..8) {
            _ if plain => Multiplicity::ONCE,
            0..=2 => (min..=min + rng.random_range(0..=2)).into(),
            3 => (min..).into(),
            _ => Multiplicity::ONCE,
        };
        builder.primary([name.clone()]).times(times);
    }
    builder.secondary(secondary.iter().cloned());
    let has_weights = !plain && rng.random_bool(0.3);
    let density = rng.random_range(0.05..0.5);
    for _ in 0..rng.random_range(1..=9) {
        let anchor = &primary[rng.random_range(0..primary.len())];
        let all = primary.iter().chain(secondary);
        let mut items: Vec<_> =
            all.filter(|&it| it == anchor || rng.random_bool(density)).collect();
        // A matrix does not keep the order within an option.
        if !secondary.is_empty() {
            items.shuffle(rng);
        }
        let mut option = builder.option((), []);
        for item in items {
            match rng.random_range(0..3) {
                color @ 1.. if secondary.contains(item) => option.color(item.clone(), color),
                1 if has_weights => option.weight(item.clone(), rng.random_range(2..=3)),
                _ => option.item(item.clone()),
            };
        }
        if !plain && rng.random_bool(0.5) {
            option.cost(rng.random_range(-9..=9));
        }
    }
    builder.build().unwrap()
}

pub fn sample(seed: u64) -> Sample {
    let names: Vec<_> = ('a'..='h').map(String::from).collect();
    sample_named(&mut rng(seed), &names, seed.is_multiple_of(4))
}

fn subsets<C>(problem: &Problem<String, C>) -> impl Iterator<Item = Vec<OptionId>> {
    let count = problem.options().len();
    (0..1u32 << count)
        .map(move |bits| (0..count).filter(|at| bits >> at & 1 == 1).map(OptionId::new).collect())
}

/// Every set of options within all upper bounds, and within the lower bounds of `required` items.
pub fn covers<C>(
    problem: &Problem<String, C>,
    required: impl Fn(ItemId) -> bool,
) -> BTreeSet<Vec<OptionId>> {
    let uses = |(id, name): (ItemId, &String)| {
        let uses =
            problem.options().map(|it| it.items().zip(it.weights()).find(|it| it.0.0 == name));
        (
            id,
            uses.map(|it| it.map(|((_, color), weight)| (color, weight as usize)))
                .collect::<Vec<_>>(),
        )
    };
    let columns: Vec<_> = problem.items().map(uses).collect();
    let is_cover = |options: &Vec<OptionId>| {
        columns.iter().all(|(id, column)| {
            let uses = options.iter().filter_map(|option| column[option.index()]);
            let (sum, mut uses) = (uses.clone().map(|it| it.1).sum(), uses.map(|it| it.0));
            match problem.multiplicity(*id) {
                Some(times) if required(*id) => (times.min()..=times.max()).contains(&sum),
                Some(times) => sum <= times.max(),
                None => uses.next().is_none_or(|first| uses.all(|it| it.is_some() && it == first)),
            }
        })
    };
    subsets(problem).filter(is_cover).collect()
}

pub fn solutions<C>(problem: &Problem<String, C>) -> BTreeSet<Vec<OptionId>> {
    covers(problem, |_| true)
}

/// `holes + 1` pigeons, each of which needs a hole of its own: no solution, and slow to refute.
pub fn pigeons(holes: usize) -> String {
    let names = |prefix: char, count: usize| (0..count).map(move |n| format!("{prefix}{n}"));
    let mut text: Vec<_> = names('p', holes + 1).chain(["|".into()]).collect();
    text.extend(names('h', holes));
    for pigeon in names('p', holes + 1) {
        text.extend(names('h', holes).map(|hole| format!("\n{pigeon} {hole}")));
    }
    text.join(" ")
}

/// Too many pigeons, each of which gives its hole a colour of its own and avoids a few holes. No
/// counting argument sees colours, and the gaps leave no symmetry.
pub fn jealous_pigeons(holes: usize) -> String {
    let header = pigeons(holes).lines().next().unwrap_or_default().to_owned();
    let pairs = (0..=holes).flat_map(|pigeon| (0..holes).map(move |hole| (pigeon, hole)));
    let allowed = pairs.filter(|(pigeon, hole)| {
        (pigeon * pigeon * 31 + hole * hole * 7 + pigeon * hole) % 53 < 50
    });
    allowed.fold(header, |text, (pigeon, hole)| format!("{text}\np{pigeon} h{hole}:{pigeon}"))
}
