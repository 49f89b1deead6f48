use wasm_bindgen::prelude::*;

use super::Locale;

#[wasm_bindgen(module = "/js/intl.js")]
extern "C" {
    #[wasm_bindgen(js_name = writeDay)]
    fn write_day(locale: Option<&str>, iso: &str, is_numeric: bool) -> String;
    #[wasm_bindgen(js_name = dayPattern)]
    fn day_pattern(locale: Option<&str>, year: &str, month: &str, day: &str) -> String;
    #[wasm_bindgen(js_name = readDay)]
    fn read_day(locale: Option<&str>, text: &str) -> Option<String>;
}

/// Splits `YYYY-MM-DD` from the time after it, if `text` is such a day and has nothing else after it.
pub(crate) fn day_at_start(text: &str) -> Option<(&str, &str)> {
    let (day, rest) = text.split_at_checked(10)?;
    let [b'1'..=b'9', _, _, _, b'-', b'0'..=b'1', _, b'-', b'0'..=b'3', _] = day.as_bytes() else { return None };
    let [year, month, date] = [&day[..4], &day[5..7], &day[8..]].map(|digits| digits.parse::<u32>().ok());
    let is_leap = year? % 4 == 0 && (year? % 100 != 0 || year? % 400 == 0);
    let length = match month? {
        2 => 28 + u32::from(is_leap),
        4 | 6 | 9 | 11 => 30,
        1..=12 => 31,
        _ => return None,
    };
    let is_time = matches!(rest.as_bytes(), [] | [b'T' | b' ', b'0'..=b'2', ..]);
    ((1..=length).contains(&date?) && is_time).then(|| (day, rest.get(1..).unwrap_or_default()))
}

impl Locale {
    /// Formats a date in digits, followed by its unchanged time. Other text is returned as it is.
    pub fn numeric_day(&self, iso: &str) -> String {
        match day_at_start(iso) {
            Some((day, "")) => write_day(self.tag(), day, true),
            Some((day, time)) => write_day(self.tag(), day, true) + " " + time,
            None => iso.into(),
        }
    }

    /// A day with its month's name, in the same calendar. Other text is returned as it is.
    pub fn worded_day(&self, iso: &str) -> String {
        day_at_start(iso).map_or_else(|| iso.into(), |(day, _)| write_day(self.tag(), day, false))
    }

    /// Returns an example date whose year, month and day cannot be confused.
    pub fn sample_day(&self) -> String {
        self.numeric_day("2033-11-22")
    }

    /// Returns the locale's date pattern, such as `MM/DD/YYYY`.
    pub fn day_pattern(&self, [year, month, day]: [String; 3]) -> String {
        day_pattern(self.tag(), &year, &month, &day)
    }

    /// Parses a date into `YYYY-MM-DD`. All of `text` must be one date.
    pub fn read_day(&self, text: &str) -> Option<String> {
        read_day(self.tag(), &self.symbols().to_ascii(text))
    }
}

#[cfg(test)]
mod tests {
    use super::day_at_start;

    #[test]
    fn only_a_day_of_the_calendar_is_one() {
        assert_eq!(day_at_start("2032-02-29T10:00Z"), Some(("2032-02-29", "10:00Z")));
        for text in [
            "2031-02-29",
            "2100-02-29",
            "2031-13-01",
            "2031-04-31",
            "2031-01-00",
            "2031-01-01x",
            "2031-1-1",
            "20é-01-01",
        ] {
            assert_eq!(day_at_start(text), None, "{text}");
        }
    }
}
