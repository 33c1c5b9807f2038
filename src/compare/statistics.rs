//! Means and confidence intervals.

use std::f64::consts::FRAC_PI_2;

/// The share of samples whose interval holds the true mean.
const CONFIDENCE: f64 = 0.95;

pub(super) fn mean(values: impl IntoIterator<Item = f64>) -> Option<f64> {
    let (sum, count) = values.into_iter().fold((0.0, 0.0), |(sum, n), it| (sum + it, n + 1.0));
    (count > 0.0).then(|| sum / count)
}

/// The geometric mean of the values plus `shift`, less `shift`. Neither the largest values nor the
/// tiniest dominate it.
pub(super) fn shifted_geometric_mean(
    values: impl IntoIterator<Item = f64>,
    shift: f64,
) -> Option<f64> {
    mean(values.into_iter().map(|value| (value / shift).ln_1p())).map(|it| it.exp_m1() * shift)
}

/// Half the width of Student's interval for the mean of a sample of two values or more.
pub(super) fn margin(sample: &[f64]) -> Option<f64> {
    let freedom = sample.len().checked_sub(1).filter(|&it| it > 0)?;
    let center = mean(sample.iter().copied())?;
    let variance = sample.iter().map(|it| (it - center).powi(2)).sum::<f64>() / freedom as f64;
    Some(critical_t(freedom) * (variance / sample.len() as f64).sqrt())
}

/// The value that Student's t stays within with probability [`CONFIDENCE`], by bisection.
fn critical_t(freedom: usize) -> f64 {
    let (mut low, mut high) = (0.0, FRAC_PI_2);
    for _ in 0..50 {
        let angle = (low + high) / 2.0;
        *if probability_within(angle, freedom) < CONFIDENCE { &mut low } else { &mut high } = angle;
    }
    low.tan() * (freedom as f64).sqrt()
}

/// The probability that |t| is below `tan(angle) * sqrt(freedom)`. For whole degrees of freedom it
/// is a finite series in the cosine.
fn probability_within(angle: f64, freedom: usize) -> f64 {
    let ((sin, cos), is_odd) = (angle.sin_cos(), freedom % 2 == 1);
    let (mut term, mut sum) = (if is_odd { cos } else { 1.0 }, 0.0);
    for power in (freedom % 2..freedom - 1).step_by(2) {
        sum += term;
        term *= cos * cos * (power + 1) as f64 / (power + 2) as f64;
    }
    if is_odd { (angle + sin * sum) / FRAC_PI_2 } else { sin * sum }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn critical_values_are_those_of_the_tables() {
        let table =
            [(1, 12.7062), (2, 4.3027), (3, 3.1824), (4, 2.7764), (9, 2.2622), (1000, 1.9623)];
        for (freedom, t) in table {
            assert!((critical_t(freedom) - t).abs() < 1e-4, "{freedom}");
        }
    }

    #[test]
    fn means_and_margins_match_worked_values() {
        // The cube root of 10 * 100 * 1000 is 100.
        assert!((shifted_geometric_mean([0.0, 90.0, 990.0], 10.0).unwrap() - 90.0).abs() < 1e-9);
        assert_eq!(shifted_geometric_mean([], 10.0), None);
        // The variance is 2.5, so the margin is 2.7764 * sqrt(2.5 / 5).
        assert!((margin(&[1.0, 2.0, 3.0, 4.0, 5.0]).unwrap() - 1.9632).abs() < 1e-4);
        assert_eq!([margin(&[]), margin(&[1.0])], [None, None]);
    }
}
