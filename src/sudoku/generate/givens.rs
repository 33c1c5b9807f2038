//! Brings a puzzle to a wanted number of givens.

use super::dig::Draft;
use super::symmetry::Orbit;
use super::{Generator, Rng, Symmetry};
use crate::sudoku::{Difficulty, SudokuError, SudokuSolver};
use rand::RngExt;
use rand::seq::SliceRandom;
use std::ops::RangeInclusive;

/// The proven least number of givens of a proper puzzle with plain rules, by its side.
const LEAST_GIVENS: [(usize, usize); 4] = [(4, 4), (6, 8), (8, 14), (9, 17)];

/// Putting givens back grades the puzzle so often that it counts as this many tries.
const RESTORING_TRIES: usize = 10;

/// Refuses a range that no puzzle can meet.
pub fn check(generator: &Generator, orbits: &[Orbit]) -> Result<(), SudokuError> {
    let (rules, size) = (&generator.rules, generator.rules.size());
    let counted = generator.pattern.as_ref().map(|it| it.givens().len()..=it.givens().len());
    let Some(range) = counted.as_ref().or(generator.givens.as_ref()) else { return Ok(()) };
    let least = match LEAST_GIVENS.iter().find(|(side, _)| *side == size.side()) {
        _ if generator.draws_cages || !rules.allows_relabelling() => 0,
        Some(&(_, least)) if rules.is_plain() => least,
        // Two digits that are both missing could be exchanged.
        _ => size.side() - 1,
    };
    let most: usize = orbits.iter().map(Orbit::len).sum();
    let mut is_reachable = vec![false; size.cells() + 1];
    is_reachable[0] = true;
    for orbit in orbits {
        for count in (orbit.len()..=size.cells()).rev() {
            is_reachable[count] |= is_reachable[count - orbit.len()];
        }
    }
    let cause = if range.is_empty() {
        format!("no number of givens is from {} to {}", range.start(), range.end())
    } else if *range.start() > most {
        format!("a {size} puzzle has at most {most} givens")
    } else if *range.end() < least {
        format!("a {size} puzzle with one solution has at least {least} givens")
    } else if !(least..=size.cells()).any(|count| is_reachable[count] && range.contains(&count)) {
        format!("no {size} puzzle with this symmetry has {} givens", describe(range))
    } else {
        return Ok(());
    };
    Err(SudokuError::Invalid { cause })
}

/// Refuses a pattern that does not fit the grid or the other settings.
pub fn check_pattern(generator: &Generator) -> Result<(), SudokuError> {
    let (Some(pattern), size) = (&generator.pattern, generator.rules.size()) else { return Ok(()) };
    let cause = if pattern.size().cells() != size.cells() {
        format!("the pattern is {}, but the rules are for {size}", pattern.size())
    } else if let Some(&hole) = pattern.givens().iter().find(|&&cell| !size.has_cell(cell)) {
        format!("the pattern has a given in {}, which lies between the grids", size.name(hole))
    } else if generator.givens.is_some()
        || generator.symmetry != Symmetry::None
        || generator.draws_cages
    {
        "a pattern excludes a number of givens, a symmetry and new cages".into()
    } else {
        return Ok(());
    };
    Err(SudokuError::Invalid { cause })
}

pub fn not_found(
    range: &RangeInclusive<usize>,
    difficulty: Option<Difficulty>,
    tries: usize,
) -> SudokuError {
    let kind = difficulty.map_or(String::new(), |difficulty| format!("{difficulty} "));
    let count = describe(range);
    let cause =
        format!("gave up after {tries} tries: no {kind}puzzle had {count} givens; widen the range");
    SudokuError::Invalid { cause }
}

fn describe(range: &RangeInclusive<usize>) -> String {
    let (least, most) = (range.start(), range.end());
    if least == most { least.to_string() } else { format!("{least} to {most}") }
}

/// Digs a draft for a number of givens in `range`, which it may miss. Returns whether it is known
/// to be minimal.
pub fn fit(
    draft: &mut Draft,
    solver: &mut SudokuSolver,
    orbits: &[Orbit],
    range: &RangeInclusive<usize>,
    rng: &mut Rng,
    tries: &mut usize,
) -> Result<bool, SudokuError> {
    let most = draft.givens.min(*range.end());
    let target = rng.random_range(*range.start() as u32..=most as u32) as usize;
    // Few puzzles with many givens are hard. So those are dug to the end, and filled up again.
    let hard = draft.generator.difficulty.filter(|&level| level > Difficulty::Easy);
    let floor = if hard.is_some() { 0 } else { target };
    let mut is_minimal = draft.dig(solver, orbits, floor)?;
    let exchanges = if draft.puzzle.size().width() > 9 { 10 } else { 1000 };
    for _ in 0..exchanges {
        if draft.givens <= most {
            break;
        }
        *tries += 1;
        let (mut next, given) = with_two_more(draft, orbits, rng);
        let is_next_minimal = next.dig(solver, &given, floor)?;
        if next.givens <= draft.givens {
            (*draft, is_minimal) = (next, is_next_minimal);
        }
    }
    if let Some(level) = hard
        && draft.givens < target
        && draft.grade()? == level
    {
        *tries += RESTORING_TRIES;
        for orbit in orbits {
            if draft.givens < target && !draft.is_given(orbit) && draft.givens + orbit.len() <= most
            {
                draft.generator.check_cancelled()?;
                draft.toggle(orbit);
                if draft.grade()? == level {
                    is_minimal = false;
                } else {
                    draft.toggle(orbit);
                }
            }
        }
    }
    Ok(is_minimal)
}

/// The draft with two random orbits put back, and all its orbits in a random order, those last.
fn with_two_more<'d>(
    draft: &Draft<'d>,
    orbits: &[Orbit],
    rng: &mut Rng,
) -> (Draft<'d>, Vec<Orbit>) {
    let (mut next, mut orbits) = (draft.clone(), orbits.to_vec());
    orbits.shuffle(rng);
    let (mut given, blank): (Vec<_>, Vec<_>) =
        orbits.into_iter().partition(|it| draft.is_given(it));
    for orbit in blank.into_iter().take(2) {
        next.toggle(&orbit);
        given.push(orbit);
    }
    (next, given)
}
