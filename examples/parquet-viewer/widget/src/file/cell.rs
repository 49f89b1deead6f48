//! Turns a stored value into the text that the viewer shows, and the number that it plots.

use std::fmt::{self, Write};

use jiff::Timestamp;
use jiff::tz::Offset;
use num_bigint::{BigInt, Sign};
use parquet::basic::{ConvertedType, LogicalType, TimeUnit, Type};
use parquet::data_type::Int96;
use parquet::schema::types::ColumnDescriptor;

const MAX_CHARACTERS: usize = 200;
const NANOS_PER_DAY: i128 = 86_400_000_000_000;
/// The Julian day of 1970-01-01.
const UNIX_EPOCH_DAY: i128 = 2_440_588;

/// The default is a null.
#[derive(Clone, Default)]
pub struct Cell {
    pub text: Option<String>,
    pub number: Option<f64>,
}

/// A value as the file stores it.
pub enum Raw<'a> {
    Bool(bool),
    Int(i128),
    Float(f32),
    Double(f64),
    Bytes(&'a [u8]),
}

/// What a column's values mean.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Bool,
    Integer {
        bits: u32,
        is_signed: bool,
    },
    Float {
        bits: u32,
    },
    Decimal {
        precision: i32,
        scale: u8,
    },
    Date,
    /// The unit is in nanoseconds.
    Time {
        unit: i128,
    },
    Timestamp {
        unit: i128,
        is_utc: bool,
    },
    Text,
    Binary,
}

impl Raw<'_> {
    pub fn of_int96(value: &Int96) -> Raw<'_> {
        let [low, high, day] = [0, 1, 2].map(|at| i128::from(value.data()[at]));
        Raw::Int((day - UNIX_EPOCH_DAY) * NANOS_PER_DAY + (high << 32 | low))
    }
}

impl Kind {
    /// The crate derives a column's older, converted type from its logical one, so most kinds need only that.
    pub fn of(column: &ColumnDescriptor) -> Self {
        use ConvertedType::*;
        let nanos = |unit: &TimeUnit| match unit {
            TimeUnit::MILLIS => 1_000_000,
            TimeUnit::MICROS => 1000,
            TimeUnit::NANOS => 1,
        };
        match (column.logical_type_ref(), column.converted_type(), column.physical_type()) {
            (Some(LogicalType::Timestamp(it)), ..) => {
                Self::Timestamp { unit: nanos(&it.unit), is_utc: it.is_adjusted_to_u_t_c }
            }
            (Some(LogicalType::Time(it)), ..) => Self::Time { unit: nanos(&it.unit) },
            (Some(LogicalType::Float16), ..) => Self::Float { bits: 16 },
            (_, TIMESTAMP_MILLIS, _) => Self::Timestamp { unit: 1_000_000, is_utc: true },
            (_, TIMESTAMP_MICROS, _) => Self::Timestamp { unit: 1000, is_utc: true },
            (_, TIME_MILLIS, _) => Self::Time { unit: 1_000_000 },
            (_, TIME_MICROS, _) => Self::Time { unit: 1000 },
            (_, DATE, _) => Self::Date,
            (_, DECIMAL, _) => match u8::try_from(column.type_scale()) {
                Ok(scale) => Self::Decimal { precision: column.type_precision(), scale },
                Err(_) => Self::Binary,
            },
            (_, UTF8 | ENUM | JSON, _) => Self::Text,
            (_, it @ (INT_8 | UINT_8), _) => Self::Integer { bits: 8, is_signed: it == INT_8 },
            (_, it @ (INT_16 | UINT_16), _) => Self::Integer { bits: 16, is_signed: it == INT_16 },
            (_, UINT_32, _) => Self::Integer { bits: 32, is_signed: false },
            (_, UINT_64, _) => Self::Integer { bits: 64, is_signed: false },
            (.., Type::BOOLEAN) => Self::Bool,
            (.., Type::INT32) => Self::Integer { bits: 32, is_signed: true },
            (.., Type::INT64) => Self::Integer { bits: 64, is_signed: true },
            (.., Type::INT96) => Self::Timestamp { unit: 1, is_utc: false },
            (.., Type::FLOAT) => Self::Float { bits: 32 },
            (.., Type::DOUBLE) => Self::Float { bits: 64 },
            (.., Type::BYTE_ARRAY | Type::FIXED_LEN_BYTE_ARRAY) => Self::Binary,
        }
    }

    pub fn is_number(self) -> bool {
        matches!(self, Self::Integer { .. } | Self::Float { .. } | Self::Decimal { .. })
    }

    pub fn cell(self, raw: Raw<'_>) -> Cell {
        let text = match (self, raw) {
            (Self::Integer { bits, is_signed: false }, Raw::Int(value)) => value.rem_euclid(1 << bits).to_string(),
            (Self::Decimal { scale, .. }, Raw::Int(value)) => decimal(&value.into(), scale),
            (Self::Decimal { scale, .. }, Raw::Bytes(bytes)) => decimal(&BigInt::from_signed_bytes_be(bytes), scale),
            (Self::Float { .. }, Raw::Bytes(&[low, high])) => half::f16::from_le_bytes([low, high]).to_string(),
            (Self::Text, Raw::Bytes(bytes)) => shorten(String::from_utf8_lossy(bytes).chars()),
            (_, Raw::Int(value)) => self.moment(value).unwrap_or_else(|| value.to_string()),
            (_, Raw::Bool(value)) => value.to_string(),
            (_, Raw::Float(value)) => format!("{value:?}"),
            (_, Raw::Double(value)) => format!("{value:?}"),
            (_, Raw::Bytes(bytes)) => hexadecimal(bytes),
        };
        Cell { number: self.is_number().then(|| text.parse().ok()).flatten(), text: Some(text) }
    }

    /// Returns `None` for any other kind, and for a moment outside the years -9999 to 9999.
    fn moment(self, value: i128) -> Option<String> {
        let civil =
            |unit: i128| Some(Offset::UTC.to_datetime(Timestamp::from_nanosecond(value.checked_mul(unit)?).ok()?));
        Some(match self {
            Self::Date => civil(NANOS_PER_DAY)?.date().to_string(),
            Self::Time { unit } => civil(unit)?.time().to_string(),
            Self::Timestamp { unit, is_utc } => {
                let moment = civil(unit)?;
                format!("{} {}{}", moment.date(), moment.time(), if is_utc { " UTC" } else { "" })
            }
            _ => return None,
        })
    }
}

impl fmt::Display for Kind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Bool => f.write_str("boolean"),
            Self::Integer { bits, is_signed } => write!(f, "{}int{bits}", if is_signed { "" } else { "u" }),
            Self::Float { bits } => write!(f, "float{bits}"),
            Self::Decimal { precision, scale } => write!(f, "decimal({precision}, {scale})"),
            Self::Date => f.write_str("date"),
            Self::Time { .. } => f.write_str("time"),
            Self::Timestamp { is_utc, .. } => f.write_str(if is_utc { "timestamp in UTC" } else { "timestamp" }),
            Self::Text => f.write_str("text"),
            Self::Binary => f.write_str("binary"),
        }
    }
}

impl Cell {
    pub fn list(elements: impl Iterator<Item = Cell>) -> Self {
        let texts: Vec<_> = elements.map(|element| element.text.unwrap_or_else(|| "null".into())).collect();
        Self { text: Some(shorten(format!("[{}]", texts.join(", ")).chars())), number: None }
    }
}

fn decimal(unscaled: &BigInt, scale: u8) -> String {
    let scale = usize::from(scale);
    let digits = format!("{:0>width$}", unscaled.magnitude().to_string(), width = scale + 1);
    let (whole, fraction) = digits.split_at(digits.len() - scale);
    let sign = if unscaled.sign() == Sign::Minus { "-" } else { "" };
    format!("{sign}{whole}{}{fraction}", if scale > 0 { "." } else { "" })
}

fn hexadecimal(bytes: &[u8]) -> String {
    let mut text = String::from("0x");
    bytes.iter().take(MAX_CHARACTERS).for_each(|byte| _ = write!(text, "{byte:02x}"));
    shorten(text.chars())
}

/// Makes one line of limited length.
fn shorten(mut characters: impl Iterator<Item = char>) -> String {
    let line: String =
        characters.by_ref().take(MAX_CHARACTERS).map(|it| if it.is_control() { ' ' } else { it }).collect();
    if characters.next().is_some() { line + "…" } else { line }
}
