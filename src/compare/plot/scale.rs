//! From values to pixels.

use crate::compare::numbers::{amount, time};
use std::ops::Range;

/// The least room for a tick's label.
const TICK_GAP: f64 = 44.0;

/// Spreads whole powers of ten over some pixels.
pub(super) struct LogScale {
    powers: Range<i32>,
    pixels: Range<f64>,
}

impl LogScale {
    pub fn new(values: Range<f64>, pixels: Range<f64>) -> Self {
        let low = values.start.log10().floor() as i32;
        Self { powers: low..(values.end.log10().ceil() as i32).max(low + 1), pixels }
    }

    pub fn at(&self, value: f64) -> f64 {
        let share = (value.log10() - f64::from(self.powers.start)) / self.powers.len() as f64;
        self.pixels.start + (self.pixels.end - self.pixels.start) * share.clamp(0.0, 1.0)
    }

    pub fn ticks(&self) -> impl Iterator<Item = f64> {
        let room = ((self.pixels.end - self.pixels.start).abs() / TICK_GAP) as usize;
        let digits: &[f64] = if 4 * self.powers.len() <= room { &[1.0, 2.0, 5.0] } else { &[1.0] };
        let Range { start, end } = self.powers;
        let powers = (start..=end).step_by(self.powers.len().div_ceil(room));
        powers.flat_map(move |power| {
            let digits = if power == end { &[1.0] } else { digits };
            digits.iter().map(move |digit| digit * 10f64.powi(power))
        })
    }
}

/// The label of a tick in seconds, which would not be round in minutes or hours.
pub(super) fn time_tick(seconds: f64) -> String {
    if seconds < 1.0 { time(seconds) } else { amount(seconds) + " s" }
}

/// A round distance between ticks, for an axis from 0 to `most`.
pub(super) fn round_step(most: usize) -> usize {
    let mut steps = (0..).flat_map(|power| [1, 2, 5].map(|digit| digit * 10usize.pow(power)));
    steps.find(|step| most / step < 8).unwrap_or(most)
}
