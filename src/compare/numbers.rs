//! Short forms of numbers, for tables and charts.

use itertools::Itertools;

/// Three digits and a prefix: `950`, `12.3k`, `4.5M`.
pub(super) fn amount(value: f64) -> String {
    scaled(value, &[(1.0, ""), (1e3, "k"), (1e6, "M"), (1e9, "G"), (1e12, "T")])
        .unwrap_or_else(|| format!("{value:.0e}"))
}

/// Three digits and a unit: `12.3 ms`, `4.5 h`.
pub(super) fn time(seconds: f64) -> String {
    const YEAR: f64 = 365.25 * 86400.0;
    let units = [
        (1e-9, " ns"),
        (1e-6, " µs"),
        (1e-3, " ms"),
        (1.0, " s"),
        (60.0, " min"),
        (3600.0, " h"),
        (86400.0, " days"),
        (YEAR, " years"),
    ];
    scaled(seconds, &units).unwrap_or_else(|| format!("{:.0e} years", seconds / YEAR))
}

/// The value in the first unit that needs no more than three digits before the point.
fn scaled(value: f64, units: &[(f64, &str)]) -> Option<String> {
    let (value, unit) =
        units.iter().map(|(size, unit)| (value / size, unit)).find(|(v, _)| *v < 999.5)?;
    let decimals = usize::from(value < 99.95) + usize::from(value < 9.995);
    let rounded: f64 = format!("{value:.decimals$}").parse().ok()?;
    Some(format!("{rounded}{unit}"))
}

/// A ratio: `0.0042`, `0.98`, `12.3`.
pub(super) fn factor(value: f64) -> String {
    match value {
        ..1e-4 => format!("{value:.0e}"),
        1e-4..0.01 => format!("{value:.4}"),
        0.01..9.995 => format!("{value:.2}"),
        _ => amount(value),
    }
}

/// Every digit, in groups of three.
pub(super) fn grouped(number: impl ToString) -> String {
    let digits: Vec<char> = number.to_string().chars().collect();
    digits.rchunks(3).rev().map(String::from_iter).join(",")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_are_rounded_to_three_digits() {
        assert_eq!(
            [0.0, 999.4, 999.6, 12_345.0, 3e20].map(amount),
            ["0", "999", "1k", "12.3k", "3e20"]
        );
        assert_eq!([0.001, 0.01234, 90.0, 72e3].map(time), ["1 ms", "12.3 ms", "90 s", "20 h"]);
        assert_eq!([7, 1000, 1_234_567].map(grouped), ["7", "1,000", "1,234,567"]);
    }
}
