use super::SLICE_TEXTS;
use super::cell::{Cell, Number};
use super::texts::{Texts, is_blank};
use crate::locale::{Timestamp, Zone};
use crate::reactive::in_slices;

/// A named column of a [`Dataset`](crate::Dataset), which holds numbers, text or both, and may have nulls.
///
/// If all of its text is `YYYY-MM-DD`, with or without a time, the column is shown and filtered as dates. A time with a
/// UTC offset is shown in the host's time zone.
#[derive(Clone, Debug, PartialEq)]
pub struct Column {
    name: String,
    pub(super) format: Option<String>,
    len: usize,
    // Each of these three lists either has an entry for every row, or is empty because no row needs it.
    /// NaN where a row has no number.
    pub(super) numbers: Vec<f64>,
    /// The difference between each integer and its nearest float.
    pub(super) remainders: Vec<i16>,
    /// Each row's index in `texts`, or an out-of-range index if the row has no text.
    pub(super) codes: Vec<u32>,
    pub(super) texts: Texts,
    pub(super) number_count: usize,
    /// The number of rows with text that is not blank.
    pub(super) word_count: usize,
    was_made_of_numbers: bool,
}

/// A column's numbers, for a loop that should not look them up at each row.
#[derive(Clone, Copy, Default)]
pub(super) struct NumberSlices<'a> {
    rounded: &'a [f64],
    remainders: &'a [i16],
}

impl NumberSlices<'_> {
    #[inline(always)]
    pub fn get(self, row: u32) -> Number {
        let row = row as usize;
        let rounded = if row < self.rounded.len() { self.rounded[row] } else { f64::NAN };
        Number { rounded, remainder: if row < self.remainders.len() { self.remainders[row] } else { 0 } }
    }
}

const NO_TEXT: u32 = u32::MAX;

impl Column {
    /// Creates a column of `f64` or `Option<f64>`. NaN counts as null.
    pub fn numbers(name: impl Into<String>, values: impl IntoIterator<Item: Into<Option<f64>>>) -> Self {
        Self::of_floats(name.into(), values.into_iter().map(|value| value.into().unwrap_or(f64::NAN)).collect())
    }

    fn of_floats(name: String, numbers: Vec<f64>) -> Self {
        let number_count = numbers.iter().filter(|number| !number.is_nan()).count();
        Self { len: numbers.len(), numbers, number_count, was_made_of_numbers: true, ..Self::empty(name) }
    }

    /// Creates a column of text.
    pub fn texts(name: impl Into<String>, values: impl IntoIterator<Item: AsRef<str>>) -> Self {
        Self::optional_texts(name, values.into_iter().map(Some))
    }

    /// Creates a column of text with nulls.
    pub fn optional_texts<S: AsRef<str>>(name: impl Into<String>, values: impl IntoIterator<Item = Option<S>>) -> Self {
        let mut column = Self::empty(name.into());
        for text in values {
            column.push(text.as_ref().map_or(Cell::Null, |text| Cell::Text(text.as_ref())));
        }
        column
    }

    /// Creates a column of mixed values, each of which keeps its type.
    ///
    /// Use this for integers, which stay exact, and for data from a database or a spreadsheet.
    ///
    /// ```
    /// # use mcp_widget_leptos::{Cell, Column};
    /// let ids = Column::cells("id", [7, 9_007_199_254_740_993].map(Cell::Integer));
    /// let speeds = Column::cells("speed", [Cell::Number(-5.0), Cell::Text(""), Cell::Null]);
    /// assert!(speeds.is_numeric());
    /// ```
    pub fn cells<'a>(name: impl Into<String>, values: impl IntoIterator<Item = Cell<'a>>) -> Self {
        let mut column = Self::empty(name.into());
        for cell in values {
            column.push(cell);
        }
        column
    }

    /// Formats the column's numbers with `Intl.NumberFormat` options, written as JSON.
    ///
    /// For example, use `{"style":"currency","currency":"EUR"}`, or `{}` to group digits. By default, a number is shown
    /// with all its digits and no grouping. Filters and exports use the unrounded value, and a filter on a percentage
    /// needs the `%` sign.
    ///
    /// # Panics
    ///
    /// A table that shows the column panics if `options` is not valid JSON, or if `Intl.NumberFormat` rejects it.
    #[must_use]
    pub fn format(self, options: impl Into<String>) -> Self {
        Self { format: Some(options.into()), ..self }
    }

    /// Returns the column's name, which is also its heading.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Returns whether the column is numeric, meaning that it has at least as many numbers as non-blank texts.
    pub fn is_numeric(&self) -> bool {
        match (self.number_count, self.word_count) {
            (0, 0) => self.was_made_of_numbers,
            (numbers, words) => numbers >= words,
        }
    }

    /// Returns the value in a row, or [`Cell::Null`] if the row is out of range.
    pub fn get(&self, row: u32) -> Cell<'_> {
        let code = self.code(row);
        if code < self.texts.len() { Cell::Text(self.texts.get(code)) } else { self.number(row).to_cell() }
    }

    #[inline(always)]
    pub(super) fn number(&self, row: u32) -> Number {
        self.number_slices().get(row)
    }

    #[inline(always)]
    pub(super) fn number_slices(&self) -> NumberSlices<'_> {
        NumberSlices { rounded: &self.numbers, remainders: &self.remainders }
    }

    #[inline(always)]
    pub(super) fn code(&self, row: u32) -> usize {
        let row = row as usize;
        let codes = &self.codes[..];
        (if row < codes.len() { codes[row] } else { NO_TEXT }) as usize
    }

    /// Returns whether every value is in `numbers`.
    pub(super) fn has_only_floats(&self) -> bool {
        self.numbers.len() == self.len && self.codes.is_empty() && self.remainders.is_empty()
    }

    /// Returns whether every value is in `codes`.
    pub(super) fn has_only_texts(&self) -> bool {
        self.codes.len() == self.len && self.number_count == 0
    }

    /// Marks the column as numeric, even while it has no values.
    pub(super) fn taken_for_numbers(self) -> Self {
        Self { was_made_of_numbers: true, ..self }
    }

    pub(super) fn holds_days(&self) -> bool {
        self.number_count == 0 && self.word_count > 0 && !self.texts.has_other_than_days
    }

    /// Returns a key for each text that sorts as the text does: chronologically in a date column, else alphabetically.
    pub(super) async fn text_keys(&self) -> Vec<f64> {
        match self.moments().await {
            Some(moments) => moments,
            None => self.texts.ranks().await,
        }
    }

    /// Returns the moment of each text of a date column. Blank text comes first.
    async fn moments(&self) -> Option<Vec<f64>> {
        if !self.holds_days() {
            return None;
        }
        let mut has_offsets = false;
        let mut is_readable = |text: &str| {
            let stamp = Timestamp::parse(text);
            has_offsets |= stamp.is_some_and(|stamp| stamp.offset.is_some());
            stamp.is_some() || is_blank(text)
        };
        if self.texts.test(&mut is_readable).await.contains(&false) {
            return None;
        }
        let zone = has_offsets.then(Zone::current);
        let moment = |code| match (Timestamp::parse(self.texts.get(code)), &zone) {
            (Some(stamp), Some(zone)) => zone.moment(stamp),
            (Some(stamp), None) => Timestamp::clock_millis(stamp),
            (None, _) => f64::NEG_INFINITY,
        };
        let mut moments = Vec::with_capacity(self.texts.len());
        in_slices(self.texts.len(), SLICE_TEXTS, &mut |codes| moments.extend(codes.map(moment))).await;
        Some(moments)
    }

    pub(super) fn len(&self) -> usize {
        self.len
    }

    fn empty(name: String) -> Self {
        Self {
            name,
            format: None,
            len: 0,
            numbers: Vec::new(),
            remainders: Vec::new(),
            codes: Vec::new(),
            texts: Texts::default(),
            number_count: 0,
            word_count: 0,
            was_made_of_numbers: false,
        }
    }

    pub(super) fn push(&mut self, cell: Cell<'_>) {
        let (number, code) = match cell {
            Cell::Null => (Number::NONE, NO_TEXT),
            Cell::Number(number) => (Number::float(number), NO_TEXT),
            Cell::Integer(integer) => (Number::integer(integer), NO_TEXT),
            Cell::Text(text) => {
                self.word_count += usize::from(!is_blank(text));
                (Number::NONE, self.texts.add(text))
            }
        };
        let is_number = !number.rounded.is_nan();
        if is_number || !self.numbers.is_empty() {
            extend(&mut self.numbers, self.len, f64::NAN, &[number.rounded]);
        }
        if number.remainder != 0 || !self.remainders.is_empty() {
            extend(&mut self.remainders, self.len, 0, &[number.remainder]);
        }
        if code != NO_TEXT || !self.codes.is_empty() {
            extend(&mut self.codes, self.len, NO_TEXT, &[code]);
        }
        self.number_count += usize::from(is_number);
        self.len += 1;
    }

    pub(super) fn pad(&mut self, rows: usize) {
        self.len = rows;
        pad(&mut self.numbers, rows, f64::NAN);
        pad(&mut self.remainders, rows, 0);
        pad(&mut self.codes, rows, NO_TEXT);
    }

    pub(super) fn append(&mut self, more: &Self) {
        let recoded: Vec<_> = (0..more.texts.len()).map(|code| self.texts.add(more.texts.get(code))).collect();
        let codes: Vec<_> = more.codes.iter().map(|&code| *recoded.get(code as usize).unwrap_or(&NO_TEXT)).collect();
        extend(&mut self.numbers, self.len, f64::NAN, &more.numbers);
        extend(&mut self.remainders, self.len, 0, &more.remainders);
        extend(&mut self.codes, self.len, NO_TEXT, &codes);
        self.number_count += more.number_count;
        self.word_count += more.word_count;
        self.pad(self.len + more.len);
    }

    /// Returns a column with no rows that has this one's name, format and kind.
    pub(super) fn without_rows(&self) -> Self {
        Self { format: self.format.clone(), was_made_of_numbers: self.is_numeric(), ..Self::empty(self.name.clone()) }
    }
}

/// Adds `more` after `rows` rows.
#[inline(always)]
fn extend<T: Copy>(list: &mut Vec<T>, rows: usize, absent: T, more: &[T]) {
    if !more.is_empty() {
        if list.len() < rows {
            list.resize(rows, absent);
        }
        list.extend_from_slice(more);
    }
}

fn pad<T: Copy>(list: &mut Vec<T>, rows: usize, absent: T) {
    if !list.is_empty() {
        list.resize(rows, absent);
    }
}
