//! A parsed filter, and the code that finds the matching rows.

use std::cmp::Ordering;

use crate::components::table::SLICE_ROWS;
use crate::components::table::cell::Number;
use crate::reactive::pause;
use crate::{Column, Dataset};

pub(super) enum Condition {
    All(Vec<Condition>),
    Any(Vec<Condition>),
    Column(usize, Test),
}

/// The values of one column that match a term.
#[derive(Default)]
pub(super) struct Test {
    pub null: bool,
    pub numbers: Option<(Operator, Number)>,
    /// Whether each of the column's texts matches. The list may be empty if none does.
    pub texts: Vec<bool>,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Operator {
    Contains,
    Equal,
    NotEqual,
    Less,
    LessOrEqual,
    Greater,
    GreaterOrEqual,
}

impl Operator {
    pub fn parse(text: &str) -> Option<Self> {
        Some(match text {
            ":" => Self::Contains,
            "=" | "==" => Self::Equal,
            "!=" | "<>" | "≠" => Self::NotEqual,
            "<" => Self::Less,
            "<=" | "≤" => Self::LessOrEqual,
            ">" => Self::Greater,
            ">=" | "≥" => Self::GreaterOrEqual,
            _ => return None,
        })
    }

    pub fn is_ordering(self) -> bool {
        !matches!(self, Self::Contains | Self::Equal | Self::NotEqual)
    }

    /// Returns the least and the greatest float that the operator accepts. Does not apply to `NotEqual`.
    fn range_around(self, value: f64) -> (f64, f64) {
        match self {
            Self::Less => (f64::NEG_INFINITY, value.next_down()),
            Self::LessOrEqual => (f64::NEG_INFINITY, value),
            Self::Greater => (value.next_up(), f64::INFINITY),
            Self::GreaterOrEqual => (value, f64::INFINITY),
            _ => (value, value),
        }
    }

    pub fn accepts(self, order: Ordering) -> bool {
        match self {
            Self::Contains | Self::Equal => order.is_eq(),
            Self::NotEqual => order.is_ne(),
            Self::Less => order.is_lt(),
            Self::LessOrEqual => order.is_le(),
            Self::Greater => order.is_gt(),
            Self::GreaterOrEqual => order.is_ge(),
        }
    }
}

impl Condition {
    /// Returns the matching rows among `rows`. `None` stands for all rows, which avoids listing them.
    pub async fn narrow(&self, data: &Dataset, mut rows: Option<Vec<u32>>) -> Vec<u32> {
        match self {
            Self::Column(at, test) => {
                // One pass over a column is quick enough to need no pause of its own.
                if data.len() > SLICE_ROWS {
                    pause().await;
                }
                test.narrow(&data.columns()[*at], rows)
            }
            Self::Any(parts) if parts.len() != 1 => {
                let mut meets = vec![false; data.len()];
                for part in parts {
                    for row in Box::pin(part.narrow(data, rows.clone())).await {
                        meets[row as usize] = true;
                    }
                }
                keep(&meets, rows, |meets| meets)
            }
            Self::All(parts) | Self::Any(parts) => {
                for part in parts {
                    rows = Some(Box::pin(part.narrow(data, rows)).await);
                }
                rows.unwrap_or_else(|| (0..data.len() as u32).collect())
            }
        }
    }
}

impl Test {
    pub const EVERY_NUMBER: (Operator, Number) = (Operator::LessOrEqual, Number::float(f64::INFINITY));

    fn narrow(&self, column: &Column, rows: Option<Vec<u32>>) -> Vec<u32> {
        match self.numbers {
            None if !self.null && !self.texts.contains(&true) => Vec::new(),
            _ if column.has_only_texts() => {
                // The last entry is for nulls, whose code is greater than all others.
                let mut by_code = self.texts.clone();
                by_code.resize(column.texts.len(), false);
                let last = by_code.len();
                by_code.push(self.null);
                let by_code = &by_code[..];
                keep(
                    &column.codes,
                    rows,
                    #[inline(always)]
                    move |code| by_code[if (code as usize) < last { code as usize } else { last }],
                )
            }
            // A null is NaN, which matches no comparison.
            Some((Operator::NotEqual, Number { rounded, remainder: 0 })) if column.has_only_floats() => keep(
                &column.numbers,
                rows,
                #[inline(always)]
                move |number| (number < rounded) | (number > rounded),
            ),
            Some((operator, Number { rounded, remainder: 0 })) if column.has_only_floats() && rounded.is_finite() => {
                let (low, high) = operator.range_around(rounded);
                keep(
                    &column.numbers,
                    rows,
                    #[inline(always)]
                    move |number| (number >= low) & (number <= high),
                )
            }
            _ => {
                let meets: Vec<_> = (0..column.len() as u32).map(|row| self.meets(column, row)).collect();
                keep(&meets, rows, |meets| meets)
            }
        }
    }

    fn meets(&self, column: &Column, row: u32) -> bool {
        let code = column.code(row);
        let number = column.number(row);
        if code < column.texts.len() {
            return self.texts.get(code) == Some(&true);
        }
        if number.rounded.is_nan() {
            return self.null;
        }
        self.numbers
            .is_some_and(|(operator, wanted)| number.partial_cmp(&wanted).is_some_and(|it| operator.accepts(it)))
    }
}

/// Filters rows without branching: every row is written, and only matches advance the cursor. A branch on the data
/// would often be mispredicted. The loops are plain, because a size-optimized build does not inline iterator steps or
/// unmarked closures.
#[inline(never)]
fn keep<T: Copy>(values: &[T], rows: Option<Vec<u32>>, meets: impl Fn(T) -> bool) -> Vec<u32> {
    let is_all = rows.is_none();
    let mut rows = rows.unwrap_or_else(|| vec![0; values.len()]);
    let mut kept = 0;
    let slots = rows.as_mut_slice();
    if is_all {
        let mut row = 0;
        while row < values.len() {
            slots[kept] = row as u32;
            kept += usize::from(meets(values[row]));
            row += 1;
        }
    } else {
        for at in 0..slots.len() {
            let row = slots[at];
            slots[kept] = row;
            kept += usize::from(meets(values[row as usize]));
        }
    }
    rows.truncate(kept);
    rows
}
