//! Brings a puzzle to a wanted number of givens.

use super::dig::{Digger, Draft};
use super::symmetry::Orbit;
use super::{Generator, Rng, Symmetry};
use crate::sudoku::{Difficulty, SudokuError};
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
    Err(SudokuError::Givens { cause })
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
    Err(SudokuError::Givens { cause })
}

pub fn not_found(
    range: &RangeInclusive<usize>,
    difficulty: Option<Difficulty>,
    tries: usize,
) -> SudokuError {
    let kind = difficulty.map_or(String::new(), |difficulty| format!("{difficulty} "));
    let cause = format!(
        "gave up after {tries} tries: no {kind}puzzle had {} givens; widen the range",
        describe(range)
    );
    SudokuError::Givens { cause }
}

fn describe(range: &RangeInclusive<usize>) -> String {
    let (least, most) = (range.start(), range.end());
    if least == most { least.to_string() } else { format!("{least} to {most}") }
}

/// One attempt at a puzzle whose givens are in `range`.
pub struct Fit<'f> {
    pub generator: &'f Generator,
    pub range: &'f RangeInclusive<usize>,
    pub digger: &'f mut Digger,
    pub rng: &'f mut Rng,
    pub tries: &'f mut usize,
}

impl Fit<'_> {
    /// Digs the draft, and returns whether it is known to be minimal. It may miss the range.
    pub fn run(&mut self, draft: &mut Draft, orbits: &[Orbit]) -> Result<bool, SudokuError> {
        let most = draft.givens.min(*self.range.end());
        let target = self.rng.random_range(*self.range.start() as u32..=most as u32) as usize;
        // Few puzzles with many givens are hard. So those are dug to the end, and filled up again.
        let hard = self.generator.difficulty.filter(|&level| level > Difficulty::Easy);
        let floor = if hard.is_some() { 0 } else { target };
        let mut is_minimal = self.digger.dig(self.generator, draft, orbits, floor)?;
        let exchanges = if draft.puzzle.size().width() > 9 { 10 } else { 1000 };
        for _ in 0..exchanges {
            if draft.givens <= most {
                break;
            }
            *self.tries += 1;
            is_minimal = self.exchange(draft, orbits, floor)?.unwrap_or(is_minimal);
        }
        if let Some(level) = hard
            && draft.givens < target
            && draft.grade()? == level
        {
            *self.tries += RESTORING_TRIES;
            for orbit in orbits {
                if draft.givens < target
                    && !draft.is_given(orbit)
                    && draft.givens + orbit.len() <= most
                {
                    self.generator.check_cancelled()?;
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

    /// Puts two orbits back and digs again, those last. If that leaves no more givens than before,
    /// it keeps the result and returns whether it is minimal.
    fn exchange(
        &mut self,
        draft: &mut Draft,
        orbits: &[Orbit],
        floor: usize,
    ) -> Result<Option<bool>, SudokuError> {
        let mut orbits = orbits.to_vec();
        orbits.shuffle(self.rng);
        let (mut given, blank): (Vec<_>, Vec<_>) =
            orbits.into_iter().partition(|orbit| draft.is_given(orbit));
        let mut next = draft.clone();
        for orbit in blank.into_iter().take(2) {
            next.toggle(&orbit);
            given.push(orbit);
        }
        let is_minimal = self.digger.dig(self.generator, &mut next, &given, floor)?;
        if next.givens > draft.givens {
            return Ok(None);
        }
        *draft = next;
        Ok(Some(is_minimal))
    }
}
