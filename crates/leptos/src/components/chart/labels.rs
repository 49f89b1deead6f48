//! Formats a chart's values as text.

use leptos::prelude::*;

use super::data::Axis;
use super::ticks::DAY;
use super::{ChartData, ChartPoint};
use crate::Format;
use crate::locale::plain;
use crate::words::Phrase;

/// A fraction with more characters is rounded.
const MAX_FRACTION_LENGTH: usize = 11;

#[derive(Clone, Copy)]
pub(super) struct Labels {
    pub format: Format,
    pub x: Option<Callback<f64, String>>,
    pub y: Option<Callback<f64, String>>,
    pub tooltip: Option<Callback<ChartPoint, String>>,
    pub total: Phrase,
}

impl Labels {
    /// A tooltip's heading.
    pub fn position(self, data: &ChartData, at: usize) -> String {
        let format = self.format;
        let position = data.xs[at];
        match (&data.axis, self.x) {
            (Axis::Category(names), _) => names[at].clone(),
            (_, Some(own)) => own.run(position),
            // A whole number may be an id, so its digits are not grouped.
            (Axis::Number, _) if position.fract() == 0.0 => format.locale().symbols().write(&plain(position)),
            (Axis::Number, _) => self.number(position),
            (Axis::Time, _) if ((position + format.utc_offset(position)) / DAY).fract() == 0.0 => {
                format.time_with(position, r#"{"dateStyle":"medium"}"#)
            }
            (Axis::Time, _) => format.time(position),
        }
    }

    /// A value in a tooltip, where `None` is a gap.
    pub fn value(self, point: Option<ChartPoint>) -> String {
        let Some(point) = point else { return "–".into() };
        self.tooltip.map_or_else(|| self.amount(point.y), |own| own.run(point))
    }

    /// A value or a sum of values.
    pub fn amount(self, value: f64) -> String {
        self.y.map_or_else(|| self.number(value), |own| own.run(value))
    }

    /// A share from 0 to 1, as a percentage.
    pub fn share(self, share: f64) -> String {
        self.format.number_with(share, r#"{"style":"percent","maximumFractionDigits":1}"#)
    }

    /// Formats a number, with `≈` in front if it is rounded.
    pub fn number(self, value: f64) -> String {
        if value.fract() == 0.0 || value.is_infinite() || plain(value).len() <= MAX_FRACTION_LENGTH {
            return self.format.whole_number(value);
        }
        let options =
            if value.abs() < 1000.0 { r#"{"maximumSignificantDigits":6}"# } else { r#"{"useGrouping":"min2"}"# };
        format!("≈{}", self.format.number_with(value, options))
    }
}

/// Labels ticks in the author's format, if there is one.
pub(super) fn relabel(mut ticks: Vec<(f64, String)>, own: Option<Callback<f64, String>>) -> Vec<(f64, String)> {
    if let Some(own) = own {
        for (value, label) in &mut ticks {
            *label = own.run(*value);
        }
    }
    ticks
}
