use std::collections::HashMap;
use std::sync::Arc;

use crate::format::plain;

/// One value of a [`Column`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Cell<'a> {
    /// No value.
    Null,
    /// A number, never NaN.
    Number(f64),
    /// Text.
    Text(&'a str),
}

/// A named column of numbers or of text, any of which may be null.
#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    name: String,
    pub(super) values: Values,
}

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Values {
    /// NaN stands for null.
    Numbers(Vec<f64>),
    Texts(Texts),
}

/// Each distinct text is kept once, so that it is also searched and ranked once.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct Texts {
    /// For each row a position in `distinct`, or one past any for null.
    pub codes: Vec<u32>,
    pub distinct: Vec<Arc<str>>,
    known: HashMap<Arc<str>, u32>,
}

impl Texts {
    fn code(&mut self, text: &str) -> u32 {
        self.known.get(text).copied().unwrap_or_else(|| {
            let (code, text) = (self.distinct.len() as u32, Arc::<str>::from(text));
            self.distinct.push(text.clone());
            self.known.insert(text, code);
            code
        })
    }
}

const NULL_CODE: u32 = u32::MAX;

impl Column {
    /// A column of `f64` or `Option<f64>`. NaN counts as null.
    pub fn numbers(name: impl Into<String>, values: impl IntoIterator<Item: Into<Option<f64>>>) -> Self {
        let numbers = values.into_iter().map(|value| value.into().unwrap_or(f64::NAN)).collect();
        Self { name: name.into(), values: Values::Numbers(numbers) }
    }

    /// A column of text.
    pub fn texts(name: impl Into<String>, values: impl IntoIterator<Item: AsRef<str>>) -> Self {
        Self::optional_texts(name, values.into_iter().map(Some))
    }

    /// A column of text with nulls.
    pub fn optional_texts<S: AsRef<str>>(name: impl Into<String>, values: impl IntoIterator<Item = Option<S>>) -> Self {
        let mut texts = Texts::default();
        texts.codes = values.into_iter().map(|text| text.map_or(NULL_CODE, |text| texts.code(text.as_ref()))).collect();
        Self { name: name.into(), values: Values::Texts(texts) }
    }

    /// Its heading.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether it holds numbers.
    pub fn is_numeric(&self) -> bool {
        matches!(self.values, Values::Numbers(_))
    }

    /// The value in a row. Past the end it is null.
    pub fn get(&self, row: u32) -> Cell<'_> {
        let cell = match &self.values {
            Values::Numbers(numbers) => numbers.get(row as usize).filter(|n| !n.is_nan()).copied().map(Cell::Number),
            Values::Texts(Texts { codes, distinct, .. }) => {
                codes.get(row as usize).and_then(|&code| distinct.get(code as usize)).map(|text| Cell::Text(text))
            }
        };
        cell.unwrap_or(Cell::Null)
    }

    pub(super) fn len(&self) -> usize {
        match &self.values {
            Values::Numbers(numbers) => numbers.len(),
            Values::Texts(texts) => texts.codes.len(),
        }
    }

    pub(super) fn greatest_magnitude(&self) -> Option<f64> {
        let Values::Numbers(numbers) = &self.values else { return None };
        Some(numbers.iter().fold(0.0, |greatest, number| if number.abs() > greatest { number.abs() } else { greatest }))
    }

    pub(super) fn pad(&mut self, rows: usize) {
        match &mut self.values {
            Values::Numbers(numbers) => numbers.resize(rows, f64::NAN),
            Values::Texts(texts) => texts.codes.resize(rows, NULL_CODE),
        }
    }

    pub(super) fn append(&mut self, more: &Self) {
        match (&mut self.values, &more.values) {
            (Values::Numbers(numbers), Values::Numbers(more)) => numbers.extend_from_slice(more),
            (Values::Texts(texts), Values::Texts(more)) => {
                let recoded: Vec<_> = more.distinct.iter().map(|text| texts.code(text)).collect();
                texts.codes.extend(more.codes.iter().map(|&code| *recoded.get(code as usize).unwrap_or(&NULL_CODE)));
            }
            (Values::Numbers(_), _) => {
                *self = self.to_texts();
                self.append(more);
            }
            (Values::Texts(_), _) => self.append(&more.to_texts()),
        }
    }

    fn to_texts(&self) -> Self {
        let text = |row| match self.get(row) {
            Cell::Number(number) => Some(plain(number)),
            _ => None,
        };
        Self::optional_texts(&self.name, (0..self.len() as u32).map(text))
    }

    pub(super) fn pick(&self, rows: &[u32]) -> Self {
        let text = |&row| match self.get(row) {
            Cell::Text(text) => Some(text),
            _ => None,
        };
        match &self.values {
            Values::Numbers(numbers) => Self::numbers(&self.name, rows.iter().map(|&row| numbers[row as usize])),
            Values::Texts(_) => Self::optional_texts(&self.name, rows.iter().map(text)),
        }
    }
}
