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
        let mut rows: Vec<_> = (0..self.len() as u32).collect();
        for term in parse(&fold(query), &names) {
            let columns = term.column.map_or(self.columns(), |at| &self.columns()[at..=at]);
            let mut meets = vec![false; rows.len()];
            columns.iter().for_each(|column| term.mark(column, &rows, &mut meets));
            let mut meets = meets.into_iter();
            rows.retain(|_| meets.next() == Some(true));
        }
        rows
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
    fn mark(&self, column: &Column, rows: &[u32], meets: &mut [bool]) {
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
        let marks = meets.iter_mut().zip(rows);
        match &column.values {
            Values::Numbers(numbers) => {
                let wanted = wasm_bindgen::JsValue::from(self.value).unchecked_into_f64();
                for (meets, &row) in marks {
                    *meets |= match numbers[row as usize] {
                        number if number.is_nan() => null_meets,
                        number => number.partial_cmp(&wanted).map_or(value_meets, compares),
                    };
                }
            }
            Values::Texts(texts) => {
                let text_meets = |text: &str| match self.operator {
                    _ if asks_for_null => value_meets,
                    CONTAINS => fold(text).contains(self.value),
                    _ => compares(fold(text).as_str().cmp(self.value)),
                };
                let by_code: Vec<_> = texts.distinct.iter().map(|text| text_meets(text)).collect();
                for (meets, &row) in marks {
                    *meets |= *by_code.get(texts.codes[row as usize] as usize).unwrap_or(&null_meets);
                }
            }
        }
    }
}
