//! ISO dates and times, with or without an offset from UTC.

use super::day_at_start;

const MINUTES_A_DAY: i64 = 1440;
/// From 1 March of the year 0 to 1 January 1970. A year that starts in March has its leap day last.
const DAYS_BEFORE_1970: i64 = 719_468;
const DAYS_IN_400_YEARS: i64 = 146_097;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Timestamp<'a> {
    /// The wall-clock time, in minutes since 1970.
    pub(super) clock: i64,
    /// The seconds as written, such as `:07.5`. They may be empty.
    pub(super) seconds: &'a str,
    /// The UTC offset in minutes, if the text has one.
    pub offset: Option<i64>,
}

impl<'a> Timestamp<'a> {
    /// Reads `YYYY-MM-DD`, then `HH:MM` and any seconds, and then any of `Z`, `UTC`, `+HH`, `+HHMM` and `+HH:MM`.
    pub fn parse(text: &'a str) -> Option<Self> {
        let (day, time) = day_at_start(text)?;
        let midnight = day_number(day)? * MINUTES_A_DAY;
        if time.is_empty() {
            return Some(Self { clock: midnight, seconds: "", offset: None });
        }
        let (hour, rest) = time.split_at_checked(2)?;
        let (minute, rest) = rest.strip_prefix(':')?.split_at_checked(2)?;
        let (seconds, zone) = rest.split_at(rest.bytes().take_while(|byte| matches!(byte, b'0'..=b':' | b'.')).count());
        if !matches!(seconds.as_bytes(), [] | [b':', b'0'..=b'6', b'0'..=b'9'] | [b':', b'0'..=b'6', _, b'.', ..]) {
            return None;
        }
        let offset = match zone.trim_ascii() {
            "" => None,
            "Z" | "z" | "UTC" => Some(0),
            signed => Some(read_offset(signed)?),
        };
        Some(Self { clock: midnight + minutes(hour, minute)?, seconds, offset })
    }

    /// Returns the wall-clock time in milliseconds since 1970, as if it were UTC.
    pub fn clock_millis(self) -> f64 {
        let mut millis = (self.clock * 60_000) as f64;
        let mut place = 10_000.0;
        for digit in self.seconds.bytes().filter(u8::is_ascii_digit) {
            millis += f64::from(digit - b'0') * place;
            place /= 10.0;
        }
        millis
    }

    /// Formats the wall-clock time as `YYYY-MM-DD HH:MM` and any seconds, with no offset.
    pub(super) fn write_clock(self) -> String {
        let [year, month, day] = calendar_day(self.clock.div_euclid(MINUTES_A_DAY));
        let minute = self.clock.rem_euclid(MINUTES_A_DAY);
        format!("{year:04}-{month:02}-{day:02} {:02}:{:02}{}", minute / 60, minute % 60, self.seconds)
    }
}

/// Returns the days since 1970 of `YYYY-MM-DD`.
pub(crate) fn day_number(day: &str) -> Option<i64> {
    let month = number(day.get(5..7)?)?;
    let year = number(day.get(..4)?)? - i64::from(month <= 2);
    let days_before_month = (153 * ((month + 9) % 12) + 2) / 5;
    Some(days_before_year(year) + days_before_month + number(day.get(8..10)?)? - 1 - DAYS_BEFORE_1970)
}

/// Returns the year, month and day of a [`day_number`].
fn calendar_day(day_number: i64) -> [i64; 3] {
    let days = day_number + DAYS_BEFORE_1970;
    let latest_year = days * 400 / DAYS_IN_400_YEARS + 1;
    let year = (0..=latest_year).rfind(|&year| days_before_year(year) <= days).unwrap_or_default();
    let day_of_year = days - days_before_year(year);
    let months_since_march = (5 * day_of_year + 2) / 153;
    let month = (months_since_march + 2) % 12 + 1;
    [year + i64::from(month <= 2), month, day_of_year - (153 * months_since_march + 2) / 5 + 1]
}

fn days_before_year(year: i64) -> i64 {
    365 * year + year / 4 - year / 100 + year / 400
}

fn read_offset(text: &str) -> Option<i64> {
    let (sign, digits) = text.split_at_checked(1)?;
    let (hour, minute) = digits.split_at_checked(2)?;
    let size = minutes(hour, if minute.is_empty() { "00" } else { minute.strip_prefix(':').unwrap_or(minute) })?;
    match sign {
        "+" => Some(size),
        "-" => Some(-size),
        _ => None,
    }
}

fn minutes(hour: &str, minute: &str) -> Option<i64> {
    let hour = number(hour).filter(|&hour| hour <= 24)?;
    Some(hour * 60 + number(minute).filter(|&number| minute.len() == 2 && number < 60)?)
}

fn number(digits: &str) -> Option<i64> {
    digits.parse::<u32>().ok().map(i64::from)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn day_numbers_count_the_days_of_the_calendar_in_both_directions() {
        let days =
            (1899..2102).flat_map(|year| (1..=12).flat_map(move |month| (1..=31).map(move |day| [year, month, day])));
        let mut expected = -25_932;
        for [year, month, day] in days {
            let text = format!("{year}-{month:02}-{day:02}");
            if day_at_start(&text).is_some() {
                assert_eq!(day_number(&text), Some(expected), "{text}");
                assert_eq!(calendar_day(expected), [year, month, day]);
                expected += 1;
            }
        }
    }

    #[test]
    fn a_timestamp_is_read_whole_or_not_at_all() {
        for (text, read) in [
            ("1970-01-02", Some((86_400_000.0, None))),
            ("1970-01-01T00:01:02.5Z", Some((62_500.0, Some(0)))),
            ("1970-01-01 01:00 -0530", Some((3_600_000.0, Some(-330)))),
            ("1970-01-01 00:00:00+01", Some((0.0, Some(60)))),
            ("1970-01-01 10am", None),
            ("1970-01-01 10:00 PM", None),
            ("1970-01-01 10:00+1", None),
            ("1970-01-01 10:61", None),
        ] {
            assert_eq!(Timestamp::parse(text).map(|stamp| (stamp.clock_millis(), stamp.offset)), read, "{text}");
        }
    }
}
