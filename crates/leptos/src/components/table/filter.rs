//! The language of a table's filter box.

use std::cmp::Ordering;

use super::column::Values;
use super::{Column, Dataset};
use crate::fold::fold;

/// Longer ones first, since the first that fits is taken.
const OPERATORS: [&str; 7] = [">=", "<=", "!=", ">", "<", "=", ":"];
const CONTAINS: &str = ":";

struct Term<'a> {
    /// `None` for any.
    column: Option<usize>,
    operator: &'a str,
    value: &'a str,
}

impl Dataset {
    /// The rows that meet every term of `query`. Case and accents do not matter.
    ///
    /// | Term | Meets |
    /// |---|---|
    /// | `oslo`, `"new york"` | Any text that contains it, or any number that equals it |
    /// | `city:os` | That column's text contains it |
    /// | `delay > 30` | A comparison with `=`, `!=`, `<`, `<=`, `>` or `>=` |
    /// | `delay = null`, `delay != null` | The column has no value, or has one |
    pub fn filter(&self, query: &str) -> Vec<u32> {
        let names: Vec<_> = self.columns().iter().map(|column| fold(column.name())).collect();
        // `None` stands for all, which need not be listed.
        let mut rows = None;
        for term in parse(&fold(query), &names) {
            rows = Some(match term.column {
                Some(at) => term.narrow(&self.columns()[at], rows),
                None => {
                    let mut meets = vec![false; self.len()];
                    for column in self.columns() {
                        term.narrow(column, rows.clone()).into_iter().for_each(|row| meets[row as usize] = true);
                    }
                    keep(&meets, rows, |meets| meets)
                }
            });
        }
        rows.unwrap_or_else(|| (0..self.len() as u32).collect())
    }
}

fn parse<'a>(query: &'a str, names: &[String]) -> Vec<Term<'a>> {
    let (mut terms, mut rest) = (Vec::new(), query.trim_start());
    while !rest.is_empty() {
        let comparison = names.iter().enumerate().find_map(|(column, name)| {
            let after = rest.strip_prefix(&**name)?.trim_start();
            OPERATORS.iter().find_map(|&operator| Some((Some(column), operator, after.strip_prefix(operator)?)))
        });
        let (column, operator, after) = comparison.unwrap_or((None, CONTAINS, rest));
        let after = after.trim_start();
        let (value, after) = match after.strip_prefix('"') {
            Some(quoted) => quoted.split_once('"').unwrap_or((quoted, "")),
            None => after.split_once(char::is_whitespace).unwrap_or((after, "")),
        };
        // A term that is still being typed hides nothing.
        if !value.is_empty() {
            terms.push(Term { column, operator, value });
        }
        rest = after.trim_start();
    }
    terms
}

impl Term<'_> {
    fn narrow(&self, column: &Column, rows: Option<Vec<u32>>) -> Vec<u32> {
        let asks_for_null = self.value == "null" && matches!(self.operator, "=" | "!=");
        let (null_meets, value_meets) = (asks_for_null && self.operator == "=", self.operator == "!=");
        let [below, equal, above] = ['<', '=', '>'].map(|sign| match self.operator {
            "!=" => sign != '=',
            CONTAINS => sign == '=',
            operator => operator.contains(sign),
        });
        let compares = |order| match order {
            Ordering::Less => below,
            Ordering::Equal => equal,
            Ordering::Greater => above,
        };
        match &column.values {
            Values::Numbers(numbers) => {
                let wanted = wasm_bindgen::JsValue::from(self.value).unchecked_into_f64();
                // A null is NaN, which meets no comparison.
                match wanted.is_nan() {
                    true if null_meets => keep(numbers, rows, f64::is_nan),
                    true if !value_meets => Vec::new(),
                    true => keep(numbers, rows, |number| !number.is_nan()),
                    false if value_meets => keep(numbers, rows, |number| (number < wanted) | (number > wanted)),
                    false => {
                        let low = if below {
                            f64::NEG_INFINITY
                        } else if equal {
                            wanted
                        } else {
                            wanted.next_up()
                        };
                        let high = if above {
                            f64::INFINITY
                        } else if equal {
                            wanted
                        } else {
                            wanted.next_down()
                        };
                        keep(numbers, rows, move |number| (number >= low) & (number <= high))
                    }
                }
            }
            Values::Texts(texts) => {
                let text_meets = |text: &str| match self.operator {
                    _ if asks_for_null => value_meets,
                    CONTAINS => fold(text).contains(self.value),
                    _ => compares(fold(text).as_str().cmp(self.value)),
                };
                let by_code: Vec<_> = texts.distinct.iter().map(|text| text_meets(text)).collect();
                keep(&texts.codes, rows, |code| *by_code.get(code as usize).unwrap_or(&null_meets))
            }
        }
    }
}

/// Every row is written and only those that meet are counted, since a branch on the data is often mispredicted.
#[inline(never)]
fn keep<T: Copy>(values: &[T], rows: Option<Vec<u32>>, meets: impl Fn(T) -> bool) -> Vec<u32> {
    let is_all = rows.is_none();
    let (mut rows, mut kept) = (rows.unwrap_or_else(|| vec![0; values.len()]), 0);
    let slots = rows.as_mut_slice();
    if is_all {
        for (row, &value) in values.iter().enumerate() {
            slots[kept] = row as u32;
            kept += usize::from(meets(value));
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
