//! The terms of Burnside's sum, when some symmetries apply to only some tilings.
//!
//! A reflection applies to a tiling only if the puzzle has the mirrored pieces, and so it is with
//! every motion that pieces cannot make. The number of classes is then the sum, over the tilings,
//! of the symmetries that leave a tiling unchanged divided by those that apply to it. Which apply
//! depends only on the copies that a tiling uses. So the ranges of copies are cut down in every way
//! that the symmetries call for, and each such *part* corrects the share that wider parts gave its
//! tilings. If every symmetry applies to every tiling, there is one part, and this is the lemma.

use super::symmetry::Symmetry;
use crate::Multiplicity;
use crate::tiling::error::{TilingError, at_most};
use crate::tiling::settings::Settings;
use indexmap::{IndexMap, IndexSet};
use num_bigint::BigInt;

/// The least multiple of 1 to 48, so that every share of it is a whole number.
pub(crate) const WHOLE: u128 = 442_720_643_463_713_815_200;

/// There are at most two parts, unless pieces stay as drawn.
const MAX_PARTS: usize = 4096;

type Copies = Vec<Multiplicity>;

/// The tilings with these copies that a symmetry leaves unchanged, each worth `factor / WHOLE`.
pub(crate) struct Term<'s> {
    pub symmetry: &'s Symmetry,
    pub copies: Copies,
    pub factor: BigInt,
}

/// What is subtracted comes first, so that the sum so far is a lower bound if it is positive.
pub(crate) fn of<'s>(
    symmetries: &'s [Symmetry],
    copies: &Copies,
    settings: &Settings,
) -> Result<Vec<Term<'s>>, TilingError> {
    let mut factors = IndexMap::<(usize, Copies), BigInt>::new();
    for (part, share) in shares(symmetries, copies, settings)? {
        settings.check()?;
        for symmetry in symmetries {
            let Some(part) = unchanged_by(symmetry, &part) else { continue };
            // Conjugate symmetries leave equally many tilings unchanged.
            let group = Symmetry::keeping(symmetries, &part);
            let first = symmetries.iter().position(|other| symmetry.is_conjugate(other, &group));
            *factors.entry((first.expect("itself"), part)).or_default() += &share;
        }
    }
    factors.retain(|_, factor| *factor != BigInt::ZERO);
    factors.sort_by_cached_key(|_, factor| *factor > BigInt::ZERO);
    let term = |((index, copies), factor)| Term { symmetry: &symmetries[index], copies, factor };
    Ok(factors.into_iter().map(term).collect())
}

/// The parts, with shares that add up to one over the symmetries that apply to a tiling.
fn shares(
    symmetries: &[Symmetry],
    copies: &Copies,
    settings: &Settings,
) -> Result<Vec<(Copies, BigInt)>, TilingError> {
    let domains: Vec<_> =
        symmetries.iter().filter_map(|symmetry| symmetry.preimage(copies)).collect();
    let mut parts = IndexSet::from([copies.clone()]);
    for domain in &domains {
        let narrower: Vec<_> = parts.iter().filter_map(|part| common(part, domain)).collect();
        parts.extend(narrower);
        at_most(MAX_PARTS, "cases of which pieces have a turned counterpart", parts.len())?;
    }
    let width = |part: &Copies| part.iter().map(|range| range.max() - range.min()).sum::<usize>();
    parts.sort_by_cached_key(width);
    let mut shares: Vec<(Copies, BigInt)> = Vec::new();
    for part in parts.into_iter().rev() {
        settings.check()?;
        let applying = domains.iter().filter(|domain| lies_in(&part, domain)).count();
        let wider = shares.iter().filter(|(wider, _)| lies_in(&part, wider));
        let share = BigInt::from(WHOLE) / applying - wider.map(|(_, share)| share).sum::<BigInt>();
        shares.push((part, share));
    }
    Ok(shares)
}

/// The copies that an unchanged tiling can have: it uses a kind and its image equally often.
fn unchanged_by(symmetry: &Symmetry, copies: &Copies) -> Option<Copies> {
    let narrower = common(copies, &symmetry.preimage(copies)?)?;
    if narrower == *copies { Some(narrower) } else { unchanged_by(symmetry, &narrower) }
}

fn common(one: &Copies, other: &Copies) -> Option<Copies> {
    let both = |(&a, &b): (&Multiplicity, &Multiplicity)| {
        let range = a.min().max(b.min())..=a.max().min(b.max());
        (!range.is_empty()).then(|| range.into())
    };
    one.iter().zip(other).map(both).collect()
}

fn lies_in(inner: &Copies, outer: &Copies) -> bool {
    inner.iter().zip(outer).all(|(a, b)| b.min() <= a.min() && a.max() <= b.max())
}
