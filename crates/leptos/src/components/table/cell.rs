use std::fmt;

use crate::locale::plain;

/// The first magnitude at which an `f64` cannot hold every integer.
pub(super) const FIRST_INEXACT: f64 = (1u64 << 53) as f64;
const PAST_I64: f64 = (1u64 << 63) as f64;

/// One value of a [`Column`](crate::Column). `Display` writes it without localization, and null as empty text.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cell<'a> {
    /// No value.
    Null,
    /// A number, never NaN.
    Number(f64),
    /// Text.
    Text(&'a str),
    /// An exact integer. A column returns it as a `Number` if an `f64` can hold it exactly.
    Integer(i64),
}

impl fmt::Display for Cell<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Null => Ok(()),
            Self::Text(text) => f.write_str(text),
            Self::Integer(integer) => integer.fmt(f),
            // JavaScript would print these numbers with trailing zeros in place of their real digits.
            Self::Number(number) if number.abs() >= FIRST_INEXACT && (-PAST_I64..PAST_I64).contains(&number) => {
                (number as i64).fmt(f)
            }
            Self::Number(number) if (PAST_I64..1e21).contains(&number.abs()) => {
                let sign = if number < 0.0 { "-" } else { "" };
                let digits = plain(number.abs());
                let first = &digits[..1];
                let rest = digits[1..].trim_end_matches('0');
                write!(f, "{sign}{first}{}{rest}e+{}", if rest.is_empty() { "" } else { "." }, digits.len() - 1)
            }
            Self::Number(number) => f.write_str(&plain(number)),
        }
    }
}

/// Any `f64` or `i64`, exactly. The derived order is that of the values.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) struct Number {
    /// NaN stands for no number.
    pub rounded: f64,
    pub remainder: i16,
}

impl Number {
    pub const NONE: Self = Self::float(f64::NAN);

    pub const fn float(rounded: f64) -> Self {
        Self { rounded, remainder: 0 }
    }

    pub fn integer(integer: i64) -> Self {
        let rounded = integer as f64;
        Self { rounded, remainder: (i128::from(integer) - rounded as i128) as i16 }
    }

    pub fn to_cell(self) -> Cell<'static> {
        match self.remainder {
            _ if self.rounded.is_nan() => Cell::Null,
            0 => Cell::Number(self.rounded),
            remainder => Cell::Integer((self.rounded as i128 + i128::from(remainder)) as i64),
        }
    }
}
