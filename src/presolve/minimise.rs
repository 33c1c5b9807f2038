//! Shrinks a set of demands that cannot be met together.

use std::hash::Hash;

/// Whether some demands can be met together. If they can, so can any subset.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Verdict {
    Possible,
    Impossible,
    Unknown,
}

/// Drops from an impossible list what it is impossible without, later members first. A member that
/// proves to be needed is added to `needed`. Once all are there, the list is minimal.
pub(crate) fn drop_needless<T: Copy + Eq + Hash, E>(
    list: &mut Vec<T>,
    needed: &mut foldhash::HashSet<T>,
    mut judge: impl FnMut(&[T]) -> Result<Verdict, E>,
) -> Result<(), E> {
    // Most conflicts are local, and short prefixes are cheap to try however large the whole.
    for length in crate::work::rising_limits(1, 2).map(|length| length as usize) {
        if length >= list.len() || judge(&list[..length])? == Verdict::Impossible {
            list.truncate(length);
            break;
        }
    }
    let mut stride = list.len();
    loop {
        stride = stride.div_ceil(2).max(1);
        let mut end = list.len();
        while end > 0 {
            let start = end.saturating_sub(stride);
            if !list[start..end].iter().any(|member| needed.contains(member)) {
                let rest = [&list[..start], &list[end..]].concat();
                match judge(&rest)? {
                    Verdict::Impossible => *list = rest,
                    Verdict::Possible if end - start == 1 => _ = needed.insert(list[start]),
                    _ => {}
                }
            }
            end = start;
        }
        if stride == 1 {
            return Ok(());
        }
    }
}
