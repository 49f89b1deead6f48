//! SQLite's [mathematical functions](https://sqlite.org/lang_mathfunc.html). The bundled library is compiled without
//! them, and only an environment variable could change that.

use std::f64::consts::PI;

use rusqlite::Connection;
use rusqlite::functions::FunctionFlags;
use rusqlite::types::{Value, ValueRef};

type Unary = fn(f64) -> f64;
type Binary = fn(f64, f64) -> f64;

const UNARY: &[(&str, Unary)] = &[
    ("acos", f64::acos),
    ("acosh", f64::acosh),
    ("asin", f64::asin),
    ("asinh", f64::asinh),
    ("atan", f64::atan),
    ("atanh", f64::atanh),
    ("cos", f64::cos),
    ("cosh", f64::cosh),
    ("degrees", f64::to_degrees),
    ("exp", f64::exp),
    ("ln", |x| positive(x).ln()),
    ("log", |x| positive(x).log10()),
    ("log10", |x| positive(x).log10()),
    ("log2", |x| positive(x).log2()),
    ("radians", f64::to_radians),
    ("sin", f64::sin),
    ("sinh", f64::sinh),
    ("sqrt", f64::sqrt),
    ("tan", f64::tan),
    ("tanh", f64::tanh),
];
/// The rounding functions, which return an integer argument unchanged.
const ROUNDING: &[(&str, Unary)] =
    &[("ceil", f64::ceil), ("ceiling", f64::ceil), ("floor", f64::floor), ("trunc", f64::trunc)];
const BINARY: &[(&str, Binary)] = &[
    ("atan2", f64::atan2),
    ("log", |base, x| positive(x).ln() / positive(base.ln())),
    ("mod", |x, y| x % y),
    ("pow", f64::powf),
    ("power", f64::powf),
];

/// Registers the functions. They return NULL for an argument that is not a number. They also do so for one outside
/// their domain, since SQLite stores NaN as NULL.
pub fn register(connection: &Connection) -> rusqlite::Result<()> {
    // Only an innocuous function may be used by a view, since the schema is not trusted.
    let flags = FunctionFlags::SQLITE_UTF8 | FunctionFlags::SQLITE_DETERMINISTIC | FunctionFlags::SQLITE_INNOCUOUS;
    connection.create_scalar_function("pi", 0, flags, |_| Ok(PI))?;
    for &(name, function) in UNARY {
        connection.create_scalar_function(name, 1, flags, move |call| Ok(real(call.get_raw(0)).map(function)))?;
    }
    for &(name, function) in ROUNDING {
        connection.create_scalar_function(name, 1, flags, move |call| {
            Ok(match numeric(call.get_raw(0)) {
                Value::Real(x) => Value::Real(function(x)),
                other => other,
            })
        })?;
    }
    for &(name, function) in BINARY {
        connection.create_scalar_function(name, 2, flags, move |call| {
            Ok(real(call.get_raw(0)).zip(real(call.get_raw(1))).map(|(x, y)| function(x, y)))
        })?;
    }
    Ok(())
}

fn positive(x: f64) -> f64 {
    if x > 0.0 { x } else { f64::NAN }
}

fn real(value: ValueRef<'_>) -> Option<f64> {
    match numeric(value) {
        Value::Integer(x) => Some(x as f64),
        Value::Real(x) => Some(x),
        _ => None,
    }
}

/// Text that spells a number counts as that number.
fn numeric(value: ValueRef<'_>) -> Value {
    match (value, value.as_str().map(str::trim_ascii)) {
        (ValueRef::Integer(x), _) => Value::Integer(x),
        (ValueRef::Real(x), _) => Value::Real(x),
        // The text must have a digit, because Rust would also parse `inf` and `nan`.
        (_, Ok(text)) if text.contains(|character: char| character.is_ascii_digit()) => {
            text.parse().map(Value::Integer).or_else(|_| text.parse().map(Value::Real)).unwrap_or(Value::Null)
        }
        _ => Value::Null,
    }
}
