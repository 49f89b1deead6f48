//! Works out which values of a column a term means, from what the column holds.

use super::FilterProblem;
use super::condition::{Operator, Test};
use super::day_search::DaySearch;
use super::tokens::Token;
use crate::Column;
use crate::components::table::cell::Number;
use crate::fold::{Needle, fold};
use crate::locale::{Locale, Symbols, Zone, day_at_start};
use crate::words::{self, Word};

pub(super) struct Resolver<'a> {
    locale: &'a Locale,
    symbols: Symbols,
    zone: Zone,
    pub note: Option<FilterProblem>,
}

impl<'a> Resolver<'a> {
    pub fn new(locale: &'a Locale) -> Self {
        Self { locale, symbols: locale.symbols(), zone: Zone::current(), note: None }
    }

    /// Adds a warning, unless there already is one.
    pub fn add_note(&mut self, word: Word, subjects: &[&str]) {
        self.note.get_or_insert_with(|| FilterProblem::note(word, subjects));
    }

    pub fn is_value_with_spaces(&self, column: &Column, text: &str) -> bool {
        if column.holds_days() {
            return self.read_period(text).is_some();
        }
        column.number_count > 0 && self.symbols.groups_with_spaces() && self.read_number(column, text).is_some()
    }

    /// The texts that contain `value`, as they are stored or shown, and the numbers that equal it.
    pub async fn search(&self, column: &Column, value: &str) -> Test {
        let folded = fold(value);
        let mut days = column.holds_days().then(|| DaySearch::new(self.locale, &self.zone, &folded)).flatten();
        let mut needle = Needle::new(value);
        let mut contains = |text: &str| match &mut days {
            Some(days) => days.finds(text),
            None => needle.is_in(text),
        };
        let texts = column.texts.test(&mut contains).await;
        Test { null: false, numbers: self.read_number(column, value).map(|number| (Operator::Equal, number)), texts }
    }

    /// Returns the comparison if it is valid and the column has that kind of value. Adds no warning.
    pub async fn comparison_if_apt(&mut self, column: &Column, operator: Operator, value: &Token<'_>) -> Option<Test> {
        let note = self.note.take();
        let test = self.comparison(column, operator, value).await;
        self.note = note;
        let has_numbers = |test: &Test| test.numbers.is_some() && column.number_count > 0;
        let is_day = operator == Operator::Equal && column.holds_days();
        test.ok().filter(|test| is_day || test.null || has_numbers(test) || test.texts.contains(&true))
    }

    pub async fn comparison(
        &mut self,
        column: &Column,
        operator: Operator,
        value: &Token<'_>,
    ) -> Result<Test, FilterProblem> {
        let text = &*value.text;
        let count = column.texts.len();
        let is_null = !value.is_quoted && text.eq_ignore_ascii_case("null");
        match operator {
            Operator::Equal if is_null => Ok(Test { null: true, ..Test::default() }),
            Operator::NotEqual if is_null => {
                Ok(Test { null: false, numbers: Some(Test::EVERY_NUMBER), texts: vec![true; count] })
            }
            Operator::Contains => {
                let test = self.search(column, text).await;
                let is_understood = !column.is_numeric() || test.numbers.is_some() || test.texts.contains(&true);
                if is_understood { Ok(test) } else { Err(self.not_a_number(column, text)) }
            }
            _ if is_null => Err(FilterProblem::refusal(words::FILTER_NULL_ORDER, &[])),
            _ if column.holds_days() && !text.is_empty() => self.compare_days(column, operator, text).await,
            _ if operator.is_ordering() => self.compare_order(column, operator, text).await,
            _ => self.compare_equality(column, operator, text).await,
        }
    }

    async fn compare_equality(
        &mut self,
        column: &Column,
        operator: Operator,
        value: &str,
    ) -> Result<Test, FilterProblem> {
        let number = self.read_number(column, value);
        let mut needle = Needle::new(value);
        let equal = column.texts.test(&mut |text| needle.equals_trimmed(text)).await;
        let is_number = number.is_some() && (column.number_count > 0 || column.is_numeric());
        if !is_number && !equal.contains(&true) {
            if column.is_numeric() && !value.is_empty() {
                return Err(self.not_a_number(column, value));
            }
            self.add_note(words::FILTER_NO_SUCH_VALUE, &[value, column.name()]);
        }
        let is_negated = operator == Operator::NotEqual;
        let numbers = number.map(|number| (operator, number)).or(is_negated.then_some(Test::EVERY_NUMBER));
        Ok(Test { null: false, numbers, texts: equal.into_iter().map(|is_equal| is_equal != is_negated).collect() })
    }

    /// Compares by order. A number is compared only with numbers, and text only with text.
    async fn compare_order(&mut self, column: &Column, operator: Operator, value: &str) -> Result<Test, FilterProblem> {
        let number = self.read_number(column, value).filter(|_| column.number_count > 0 || column.is_numeric());
        if let Some(number) = number {
            if column.word_count > 0 {
                self.add_note(words::FILTER_TEXT_LEFT_OUT, &[column.name()]);
            }
            return Ok(Test { numbers: Some((operator, number)), ..Test::default() });
        }
        if column.is_numeric() {
            return Err(self.not_a_number(column, value));
        }
        if column.number_count > 0 || value.contains(char::is_numeric) {
            self.add_note(words::FILTER_BY_LETTER, &[column.name(), value]);
        }
        let mut needle = Needle::new(value);
        let mut signs = column.texts.compare(self.locale, value).await.into_iter();
        let mut meets = |text: &str| {
            let order = signs.next().unwrap_or_default().cmp(&0);
            operator.accepts(if needle.equals(text) { std::cmp::Ordering::Equal } else { order })
        };
        Ok(Test { texts: column.texts.test(&mut meets).await, ..Test::default() })
    }

    /// Compares dates. A value covers its whole period, so `day <= 2031-03` includes the end of March.
    async fn compare_days(&self, column: &Column, operator: Operator, value: &str) -> Result<Test, FilterProblem> {
        let Some(period) = self.read_period(&self.zone.localize(value)) else {
            return Err(FilterProblem::refusal(words::FILTER_NOT_A_DATE, &[value, &self.locale.sample_day()]));
        };
        let mut meets = |text: &str| match day_at_start(&self.zone.localize(text)) {
            Some((day, time)) => {
                // A day without a time starts at midnight.
                let padding = "00:00:00".get(time.len()..).unwrap_or_default();
                let moment = day.bytes().chain(*b" ").chain(time.bytes()).chain(padding.bytes());
                operator.accepts(moment.take(period.len()).cmp(period.bytes()))
            }
            None => operator == Operator::NotEqual,
        };
        Ok(Test { texts: column.texts.test(&mut meets).await, ..Test::default() })
    }

    /// The start of an ISO date: a year, a month, a day, or a day and its time to the minute or second.
    fn read_period(&self, text: &str) -> Option<String> {
        let is_time = |time: &str| {
            let shape = time.bytes().map(|sign| if sign.is_ascii_digit() { b'0' } else { sign });
            matches!(&shape.collect::<Vec<_>>()[..], b"00:00" | b"00:00:00")
        };
        if let Some((day, time)) = text.rsplit_once([' ', 'T']).filter(|(_, time)| is_time(time)) {
            return Some(self.locale.read_day(day)? + " " + time);
        }
        let completes = |end: &str| text.len() + end.len() == 10 && day_at_start(&format!("{text}{end}")).is_some();
        if completes("-01-01") || completes("-01") { Some(text.into()) } else { self.locale.read_day(text) }
    }

    /// Parses a number as the column's cells format it, with or without group separators.
    fn read_number(&self, column: &Column, text: &str) -> Option<Number> {
        let text = self.symbols.to_ascii(text).to_ascii_lowercase();
        let (text, scale) = if is_percentage(column) { (text.strip_suffix('%')?, -2) } else { (&*text, 0) };
        let (digits, exponent) = match text.split_once('e') {
            Some((digits, exponent)) => (digits, exponent.parse::<i16>().ok()?),
            None => (text, 0),
        };
        let plain = match digits {
            "∞" => return Some(Number::float(f64::INFINITY)),
            "-∞" => return Some(Number::float(f64::NEG_INFINITY)),
            _ => self.symbols.read(digits)?,
        };
        Some(match (plain.parse(), i32::from(exponent) + scale) {
            (Ok(integer), 0) => Number::integer(integer),
            (_, exponent) => Number::float(js_sys::parse_float(&format!("{plain}e{exponent}"))),
        })
    }

    fn not_a_number(&self, column: &Column, value: &str) -> FilterProblem {
        let sample = self.symbols.write(if is_percentage(column) { "12.5%" } else { "12.5" });
        FilterProblem::refusal(words::FILTER_NOT_A_NUMBER, &[value, &sample])
    }
}

/// Returns whether the column is formatted as a percentage, so that 0.5 is shown as 50%.
fn is_percentage(column: &Column) -> bool {
    column.format.as_ref().is_some_and(|options| options.replace(' ', "").contains(r#""style":"percent""#))
}
