//! The statistics of one group.

use super::cell::{FIRST_INEXACT, Number};
use super::column::NumberSlices;

#[derive(Clone, Copy)]
pub(super) struct Totals {
    /// Any of the group's rows.
    pub row: u32,
    pub count: u32,
    measured: u32,
    sum: f64,
    /// The accumulated rounding error of `sum`, which makes a sum of integers exact.
    error: f64,
    /// The sum of the absolute values.
    magnitude: f64,
    min: Number,
    max: Number,
}

impl Totals {
    pub const NONE: Self = Self {
        row: 0,
        count: 0,
        measured: 0,
        sum: 0.0,
        error: 0.0,
        magnitude: 0.0,
        min: Number::float(f64::INFINITY),
        max: Number::float(f64::NEG_INFINITY),
    };

    #[inline(always)]
    pub fn add(&mut self, row: u32, measures: NumberSlices<'_>) {
        (self.row, self.count) = (row, self.count + 1);
        let number @ Number { rounded, remainder } = measures.get(row);
        if rounded.is_nan() {
            return;
        }
        // Knuth's two-sum.
        let sum = self.sum + rounded;
        let added = sum - self.sum;
        self.error += (self.sum - (sum - added)) + (rounded - added) + f64::from(remainder);
        self.measured += 1;
        self.sum = sum;
        self.magnitude += rounded.abs();
        // The first comparison is the quick one, and is seldom true.
        if rounded <= self.min.rounded && number < self.min {
            self.min = number;
        }
        if rounded >= self.max.rounded && number > self.max {
            self.max = number;
        }
    }

    /// Returns the sum, the mean, the least and the greatest.
    pub fn statistics(&self) -> [Number; 4] {
        if self.measured == 0 {
            return [Number::NONE; 4];
        }
        let sum = if self.error.is_finite() { self.sum + self.error } else { self.sum };
        // A single value has gained no noise, and may have more than 15 digits.
        let sum = if self.measured > 1 { without_noise(sum, self.magnitude) } else { sum };
        let integer = (self.sum as i128).saturating_add(self.error as i128);
        let count = self.measured;
        // Where floats are further apart than integers, the integer result is more precise.
        let nearest = |float: f64, integer: i128| match i64::try_from(integer) {
            Ok(integer) if float.abs() >= FIRST_INEXACT && self.error.fract() == 0.0 => Number::integer(integer),
            _ => Number::float(float),
        };
        [nearest(sum, integer), nearest(sum / f64::from(count), integer / i128::from(count)), self.min, self.max]
    }
}

/// Rounds a sum to the digits that its terms can vouch for, so that 1.1 + 2.2 shows as 3.3.
///
/// A float is true to 15 digits. `magnitude`, the sum of the terms' absolute values, tells where those digits end.
fn without_noise(sum: f64, magnitude: f64) -> f64 {
    // Up to 1e22, a power of ten is an exact float.
    let mut scales = std::iter::successors(Some(1.0), |scale| Some(scale * 10.0)).take(23);
    match scales.find(|scale| magnitude * scale >= 1e14) {
        Some(scale) if scale > 1.0 => (sum * scale).round() / scale,
        _ => sum,
    }
}
